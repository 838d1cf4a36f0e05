"""Who is in a fight, and the working space that the rules need while they play it."""

from dataclasses import dataclass, field

from scathe.rules.dice import NONE
from scathe.rules.hints import Long, Scratch
from scathe.rules.powers.records import Affects, Trigger
from scathe.rules.state import State, effects_of
from scathe.rules.stats import Rules, Stats
from scathe.rules.tags import DAMAGE_TYPES

STACKING_GROUPS = 6
"""The bonuses and the penalties of each type of modifier that does not stack."""


@dataclass(frozen=True, slots=True)
class Strongest:
    """The strongest modifier that has been found so far in each stacking group."""

    amounts: list[int] = field(default_factory=lambda: Scratch([0] * STACKING_GROUPS))
    labels: list[str] = field(default_factory=lambda: Scratch([""] * STACKING_GROUPS))


@dataclass(frozen=True, slots=True)
class Watchers:
    """Those who may react to what a member of one side does or suffers."""

    strikers: tuple[int, ...] = ()
    """Enemies whom it can provoke."""
    auras: tuple[int, ...] = ()
    """Those with an aura that is meant for it."""
    protectors: tuple[int, ...] = ()
    """Allies who can react when it is damaged."""


@dataclass(slots=True)
class Fighter:
    who: int
    """Its index in `Fight.fighters`, which never changes."""
    stats: Stats
    state: State
    side: int = 0
    present: bool = True
    """It has joined the fight, and has not left."""
    master: int = NONE
    """For a companion, the fighter that commands it."""
    initiative: int = 0
    before: int = NONE
    after: int = NONE
    """Its neighbours in the turn order."""

    # There is no map. A simulated fight keeps these in place of one, and the table asks the GM instead.
    foe: int = NONE
    """The enemy that it has closed with."""
    attackers: int = 0
    """How many have closed with it."""
    nearness: int = NONE
    """An area that catches `n` catches those for whom this is below `n`."""

    watchers: Watchers = field(default=Watchers())
    affected_from: int = 0
    affected_to: int = 0
    """Every effect that depends on it or on its turn is on a fighter in this range."""
    changed: bool = False
    """It is listed in `Fight.changed`."""
    triggers: int = 0
    triggered_by: int = NONE
    """What has happened to it in the present action that it may answer, and who did it."""
    owed: int = NONE
    """A reaction that it has begun, and that it finishes after the present action."""
    degree: int = NONE
    """The degree of its save against an area, while the other targets roll theirs."""
    strongest: Strongest = field(default_factory=Strongest)
    known_sums: list[Long] = field(default_factory=list)
    """Room in which the simulator remembers sums of modifiers, which everyone in the fight shares."""


def _for_each_type() -> list[int]:
    return Scratch([0] * len(DAMAGE_TYPES))


@dataclass(slots=True)
class Blow:
    """One blow on its way from the attack roll to the wound."""

    # Set by the caller
    flanked: bool = False
    sneak: bool = False
    """Sneak attack applies even if the target is not off-guard."""
    pack: bool = False
    """Two of the attacker's allies are on the target too."""

    shared: bool = False
    """The damage was rolled once for several targets, into `rolled`."""
    missiles: int = 1
    degree: int = 0
    landed: bool = False
    critical: bool = False
    off_guard: bool = False
    halves: int = 2
    """The share of the damage roll that it deals, in halves."""
    margin: int = 0
    harms: bool = False
    """It has anything left to test the target with."""
    damage: int = 0
    healing: int = 0
    stops_regeneration: bool = False
    uses_precision: bool = False
    combined: bool = False
    resisted: int = 0
    """It follows a hit with which it is combined, and this much was resisted then."""
    rolled: list[int] = field(default_factory=_for_each_type)
    dealt: list[int] = field(default_factory=_for_each_type)
    spared: list[int] = field(default_factory=_for_each_type)
    spared_by: list[int] = field(default_factory=_for_each_type)
    """For each of `Attack.parts`: the shared roll, this target's share, and how much of it is resisted by what."""
    severities: list[int] = field(default_factory=_for_each_type)
    """For each of `Attack.persistent`."""


@dataclass(slots=True)
class Fight:
    """The order is a chain, so that a move in it disturbs nobody else. Call `connect` whenever fighters are added."""

    rules: Rules
    fighters: list[Fighter]
    first: int = NONE
    last: int = NONE
    turn: int = NONE
    round: int = 0

    attacks: int = 0
    other_checks: int = 0
    blasts: int = 0
    """Counts of attack rolls, of saves and skill checks, and of blows that had no attack roll."""
    damage_dealt: int = 0
    """What the power in use has dealt to its present target."""
    overflowed: int = NONE
    """A fighter that had no slot left for an effect. The result is then not to be used."""

    reacting: bool = False
    """A reaction is under way, which sets off no other."""
    changed_count: int = 0
    changed: list[int] = field(default_factory=list)
    """Everyone to whom something has happened since the caller last looked."""
    reaction_targets: list[int] = field(default_factory=list)
    reaction_blow: Blow = field(default_factory=Blow)
    second_blow: Blow = field(default_factory=Blow)
    """For a rider or an outcome, while the blow that brought it is still in use."""


def is_own_turn(fight: Fight, fighter: Fighter) -> bool:
    """Of a fighter who is acting. Without abilities, nobody acts in another's turn."""
    return not fight.rules.abilities or fight.turn == fighter.who


def note_change(fight: Fight, fighter: Fighter) -> None:
    if not fighter.changed:
        fighter.changed = True
        fight.changed[fight.changed_count] = fighter.who
        fight.changed_count += 1


def note_affected(fighter: Fighter, who: int) -> None:
    """Remember that `who` has an effect which depends on the fighter."""
    fighter.affected_from = min(fighter.affected_from, who) if fighter.affected_to else who
    fighter.affected_to = max(fighter.affected_to, who + 1)


def connect(fight: Fight) -> None:
    """Work out what the fighters need to know of each other. This is not compiled."""
    count = len(fight.fighters)
    fight.changed = Scratch([*fight.changed, *[NONE] * (count - len(fight.changed))])
    fight.reaction_targets = Scratch([NONE] * count)
    watching = [fighter for fighter in fight.fighters if fighter.stats.triggers]
    watchers = {side: _watchers_of(side, watching) for side in {fighter.side for fighter in fight.fighters}}
    for fighter in fight.fighters:
        fighter.watchers = watchers[fighter.side]
        for effect in effects_of(fighter.state):
            for other in {effect.whose, effect.source} - {NONE}:
                note_affected(fight.fighters[other], fighter.who)


def _watchers_of(side: int, watching: list[Fighter]) -> Watchers:
    return Watchers(
        strikers=tuple(f.who for f in watching if f.side != side and f.stats.triggers & Trigger.PROVOKED),
        auras=tuple(f.who for f in watching if _has_aura_for(f.stats, enemies=f.side != side)),
        protectors=tuple(f.who for f in watching if f.side == side and f.stats.triggers & Trigger.ALLY_DAMAGED),
    )


def _has_aura_for(stats: Stats, enemies: bool) -> bool:
    powers = (stats.powers[index] for index in stats.triggered)
    return any(power.trigger == Trigger.AURA and (power.affects == Affects.ENEMIES) == enemies for power in powers)
