"""One fighter's state: its wounds, its effects, and what it has spent."""

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import NO_CONDITION, NO_CONDITIONS, Condition, Conditions, Edge, UsedUp
from scathe.rules.hints import Long, Scratch
from scathe.rules.stats import Stats
from scathe.rules.tags import NO_TAGS, Tags

MAX_EFFECTS = 40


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
class Effect:
    """One source of a condition, a modifier or an affliction."""

    condition: Condition = NO_CONDITION
    value: int = 1
    """Stunned has the value 0 when a duration stands in for it. An affliction's value is its stage."""
    name: str = ""
    origin: int = 0
    """The name and the key of the ability that caused the effect."""
    source: int = NONE
    versus: int = NONE
    """If this is set, the effect applies only against that fighter."""
    dc: int = 0
    """The DC to end the effect. With 0, the DC is worked out from the source."""

    edge: Edge = Edge.NEVER
    whose: int = NONE
    turns: int = 0
    """The effect ends at this `edge` of the turn of `whose`, once that fighter has begun `turns` more turns."""
    sustained: bool = False
    used_up: UsedUp = UsedUp.NEVER
    repeats_save: int = NONE
    dc_falls: bool = False
    needs: Conditions = NO_CONDITIONS
    of_stage: bool = False
    """Whether the effect lasts only for the present stage of the affliction that caused it."""
    rank: int = 0
    """For a wound, the rank of Bloodied or Maimed that it came with. The wound lasts as long as that rank does."""

    next_save: int = 0
    """For an affliction, the rounds until its stage or its onset is over."""
    dormant: bool = False
    """The affliction is still in its onset."""
    saved_once: bool = False
    """The last save against a virulent affliction was a success."""

    due: bool = False
    ended: bool = False
    """Rules set these flags while they loop over the effects, because removing one then would move the others."""


@dataclass(slots=True)
class State:
    """All that can change about a fighter. The dead and the sleeping also count as `unconscious`."""

    hits: int = 0
    injuries: int = 0
    maimed: int = 0
    bruised: int = 0
    bloodied: int = 0
    dazed: int = 0
    hurt: int = 0
    damage: int = 0
    """Hit points lost, including those that Drained took."""
    drained_hp: int = 0
    """Hit points that Drained has taken off the maximum."""
    temp_hp: int = 0
    dying: int = 0
    wounded: int = 0
    doomed: int = 0
    impaired: bool = False
    impairment_ending: bool = False
    """Whether an impairment that lasts one round ends with this turn."""
    staggered: bool = False
    disabled: bool = False
    loses_turn: bool = False
    turn_lost: bool = False
    unconscious: bool = False
    asleep: bool = False
    prone: bool = False
    dead: bool = False
    fell: bool = False
    """Whether the fighter has gone down and has yet to be moved in the turn order for it."""
    regeneration_off: int = 0
    """How many of the fighter's turns must end before it regenerates again."""
    mended: int = 0
    """Steps of the track that healing has given back for Bloodied ranks that are still untreated."""
    built_up: int = 0
    """Persistent damage, less fast healing, that has so far been too little to move the track."""

    hero_points: int = 0
    shield_raised: bool = False
    shield_damage: int = 0
    reaction_used: bool = False
    has_burst: bool = False
    """Whether the fighter has had its one chance to use a power that its death triggers."""
    precision_used: bool = False
    """Whether the fighter has dealt the extra damage that it can deal only once a round."""

    # These fields describe the fighter's present turn.
    attacks_made: int = 0
    actions_spent: int = 0
    stunned_for: int = 0
    """The actions that Stunned has taken from this turn."""
    flourished: bool = False
    finished: bool = False
    """Whether the fighter has used a finisher, after which it makes no more attacks."""
    hits_in_a_row: int = 0
    last_target: int = NONE
    last_attack: int = NONE
    """The fighter's latest actions were `hits_in_a_row` hits on `last_target` with `last_attack`."""

    # These fields summarise the effects. `refresh` works them out, so they need not be stored.
    conditions: Conditions = NO_CONDITIONS
    modified: int = 0
    """Every `Number` that some modifier touches."""
    origins: Long = 0
    """A bit for the origin of each effect. If an ability's bit is clear, a search for its effects can be skipped."""
    modifiers_hash: Long = 0
    """A hash of all the fighter's modifiers, under which the simulator caches their sums."""
    immunities: Tags = NO_TAGS
    behaviour: int = 0
    actions_lost: int = 0
    actions_gained: int = 0
    moments: int = 0
    """Every `Moment` at which some effect needs attention."""
    out_of_the_fight: bool = False
    """Whether an effect keeps the fighter from acting for its side and will not end by itself."""
    will_wake: bool = False

    persistent_count: int = 0
    effect_count: int = 0
    persistent: list[Persistent] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    """Compiled rules cannot grow a list, so the two counts say how many entries are in force, oldest first."""
    spent: list[int] = field(default_factory=list)
    """The uses that have been spent from each of `Stats.pools`."""
    waits: list[int] = field(default_factory=list)
    """For each of `Stats.powers`, how many of the fighter's turns must start before it has recharged."""


SCALAR_FIELDS = tuple(member.name for member in fields(State) if member.default_factory is not list)
scalars_of = attrgetter(*SCALAR_FIELDS)
_effect_fields_of = attrgetter(*(member.name for member in fields(Effect)))


def fresh_state(stats: Stats) -> State:
    """The state of an unhurt fighter. `begin_with_conditions` adds any conditions that its stat block lists."""
    return State(
        temp_hp=stats.temp_hp,
        hero_points=stats.hero_points,
        modified=stats.innate.numbers,
        moments=stats.innate.moments,
        modifiers_hash=stats.innate.modifiers_hash,
        spent=[0] * len(stats.pools),
        waits=[0] * len(stats.powers),
    )


def copy_state(state: State, room: int = 0, slots: int = 0) -> State:
    """An independent copy, with room for `room` more types of persistent damage and for `slots` effects in all."""
    copy = State(*scalars_of(state))
    persistent = [replace(damage) for damage in state.persistent[: state.persistent_count]]
    effects = [Effect(*_effect_fields_of(effect)) for effect in effects_of(state)]
    copy.persistent = (list if persistent else Scratch)(persistent + [Persistent() for _ in range(room)])
    copy.effects = (list if effects else Scratch)(effects + [Effect() for _ in range(slots - len(effects))])
    copy.spent, copy.waits = state.spent.copy(), state.waits.copy()
    return copy


def effects_of(state: State) -> list[Effect]:
    """The effects that are in force. This is not compiled."""
    return state.effects[: state.effect_count]


def is_knocked_out(state: State) -> bool:
    return state.unconscious and not state.asleep


def wound_ranks(state: State) -> int:
    """The ranks of Bloodied or Maimed, each of which can carry a wound. No family of rules has both."""
    return state.bloodied + state.maimed


def clear_turn_state(state: State) -> None:
    state.attacks_made, state.actions_spent, state.stunned_for, state.hits_in_a_row = 0, 0, 0, 0
    state.flourished, state.finished = False, False
