"""What changes during a fight."""

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter

from scathe.rules.stats import NONE, Rules, Stats
from scathe.rules.tags import DAMAGE_TYPES


@dataclass(slots=True)
class Persistent:
    """One type of persistent damage: (dice + flat) × times. Under Toughness `flat` alone is the severity."""

    type: int = NONE
    count: int = 0
    sides: int = 0
    flat: int = 0
    times: int = 1
    rounds_left: int = 0


@dataclass(slots=True)
class State:
    """A fighter's wounds and what it has spent. The dead and the sleeping are also `unconscious`."""

    hits: int = 0
    injuries: int = 0
    maimed: int = 0
    bruised: int = 0
    bloodied: int = 0
    dazed: int = 0
    hurt: int = 0
    damage: int = 0
    """Hit points lost."""
    dying: int = 0
    wounded: int = 0
    doomed: int = 0
    impaired: bool = False
    impairment_ending: bool = False
    """This is the turn at whose end a fading impairment goes."""
    staggered: bool = False
    disabled: bool = False
    loses_turn: bool = False
    turn_lost: bool = False
    unconscious: bool = False
    asleep: bool = False
    prone: bool = False
    dead: bool = False
    fell: bool = False
    """Has yet to be moved in the order for going down."""

    attacks_made: int = 0
    """In its own present turn."""
    hero_points: int = 0
    shield_raised: bool = False
    shield_damage: int = 0
    reaction_used: bool = False
    regeneration_off: int = 0
    """Ends of its own turn to pass before it regenerates again."""
    mended: int = 0
    """Steps of the track that healing has given back for Bloodied ranks that are still untreated."""
    built_up: int = 0
    """Persistent damage, less fast healing, that has so far been too little to move the track."""

    persistent_count: int = 0
    persistent: list[Persistent] = field(default_factory=list)
    """The first `persistent_count` are in force, as applied. Rules cannot grow a list, so the rest is room."""
    spent: list[int] = field(default_factory=list)
    """For each of `Stats.pools`."""
    waits: list[int] = field(default_factory=list)
    """For each of `Stats.powers`, the starts of its own turn to pass before it is ready."""


@dataclass(slots=True)
class Fighter:
    who: int
    """Its place in `Fight.fighters`, which never changes."""
    stats: Stats
    state: State
    initiative: int = 0
    before: int = NONE
    """Its neighbours in the turn order."""
    after: int = NONE


@dataclass(slots=True)
class Blow:
    """One blow on its way from the attack roll to the wound."""

    sneak: bool = False
    """Set by the caller: sneak attack applies."""
    shared: bool = False
    """The damage was rolled once for several targets, into `amounts`."""
    landed: bool = False
    critical: bool = False
    halves: int = 2
    """The share of the damage roll that it deals, in halves."""
    margin: int = 0
    harms: bool = False
    """It has anything left to test the target with."""
    damage: int = 0
    stops_regeneration: bool = False
    amounts: list[int] = field(default_factory=lambda: [0] * len(DAMAGE_TYPES))
    """For each of `Attack.parts`."""
    severities: list[int] = field(default_factory=lambda: [0] * len(DAMAGE_TYPES))
    """For each of `Attack.persistent`."""


@dataclass(slots=True)
class Fight:
    """Who is in a fight and whose turn it is. The order is a chain, so that a move in it disturbs nobody else."""

    rules: Rules
    fighters: list[Fighter]
    first: int = NONE
    last: int = NONE
    turn: int = NONE
    round: int = 0


SCALAR_FIELDS = tuple(each.name for each in fields(State) if each.name not in ("persistent", "spent", "waits"))
scalars_of = attrgetter(*SCALAR_FIELDS)


def fresh_state(stats: Stats) -> State:
    return State(hero_points=stats.hero_points, spent=[0] * len(stats.pools), waits=[0] * len(stats.powers))


def copy_state(state: State, room: int = 0) -> State:
    """An independent copy, with room for `room` more types of persistent damage."""
    copy = State(*scalars_of(state))
    copy.persistent = [replace(each) for each in state.persistent[: state.persistent_count]]
    copy.persistent += [Persistent() for _ in range(room)]
    copy.spent, copy.waits = state.spent.copy(), state.waits.copy()
    return copy
