"""Who is in a fight, and the working space that the rules need while they play it."""

from dataclasses import dataclass, field

from scathe.rules.dice import NONE
from scathe.rules.hints import Long, Scratch
from scathe.rules.powers.power_record import Affects, Trigger
from scathe.rules.state import State, effects_of
from scathe.rules.stats import Rules, Stats
from scathe.rules.tags import DAMAGE_TYPES

STACKING_GROUPS = 6
"""Status, circumstance and item modifiers each form two groups, one of bonuses and one of penalties."""


@dataclass(frozen=True, slots=True)
class Strongest:
    """The strongest modifier that has been found so far in each stacking group."""

    amounts: list[int] = field(default_factory=lambda: Scratch([0] * STACKING_GROUPS))
    labels: list[str] = field(default_factory=lambda: Scratch([""] * STACKING_GROUPS))


@dataclass(frozen=True, slots=True)
class Watchers:
    """The fighters who may react to what a member of one side does or suffers."""

    strikers: tuple[int, ...] = ()
    """The enemies who have a Reactive Strike or a similar reaction."""
    auras: tuple[int, ...] = ()
    """The fighters who have an aura that affects this side."""
    protectors: tuple[int, ...] = ()
    """The allies who can react when a member of this side is damaged."""


@dataclass(slots=True)
class Fighter:
    who: int
    """The fighter's index in `Fight.fighters`, which never changes."""
    stats: Stats
    state: State
    side: int = 0
    present: bool = True
    """Whether the fighter has joined the fight and has not left it."""
    master: int = NONE
    """For a companion, the fighter that commands it."""
    initiative: int = 0
    before: int = NONE
    after: int = NONE
    """The fighter's neighbours in the turn order."""

    # There is no map. A simulated fight keeps the next three fields instead, and the table asks the GM.
    foe: int = NONE
    """The enemy that the fighter has moved next to."""
    attackers: int = 0
    """The number of fighters whose `foe` this one is."""
    nearness: int = NONE
    """The fighter's distance from the front of its side. An area for `n` targets reaches it if this is below `n`."""

    watchers: Watchers = field(default=Watchers())
    affected_from: int = 0
    affected_to: int = 0
    """The range of indexes of the fighters who have an effect that depends on this fighter or on its turn."""
    changed: bool = False
    """Whether the fighter is listed in `Fight.changed`."""
    triggers: int = 0
    triggered_by: int = NONE
    """The `Trigger`s that the present action has set off for this fighter, and who set them off."""
    owed: int = NONE
    """The index of a reaction that the fighter has begun, and will finish after the present action."""
    degree: int = NONE
    """The degree of the fighter's save against an area, which is kept while the other targets roll theirs."""
    strongest: Strongest = field(default_factory=Strongest)
    known_sums: list[Long] = field(default_factory=list)
    """The simulator's cache of sums of modifiers. All the fighters in a fight share one list."""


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
    """Whether two of the attacker's allies are next to the target, as Pack Attack requires."""

    shared: bool = False
    """The damage was rolled once for several targets, into `rolled`."""
    missiles: int = 1
    degree: int = 0
    landed: bool = False
    critical: bool = False
    off_guard: bool = False
    halves: int = 2
    """The share of the damage roll that is dealt, in halves: 1 is half, 2 is full and 4 is double."""
    margin: int = 0
    harms: bool = False
    """Whether the blow can still harm the target, after immunities and reactions."""
    damage: int = 0
    healing: int = 0
    stops_regeneration: bool = False
    uses_precision: bool = False
    combined: bool = False
    """Whether this hit's damage is combined with an earlier hit's, as in Flurry of Blows."""
    resisted: int = 0
    """The damage that was resisted in that earlier hit."""
    rolled: list[int] = field(default_factory=_for_each_type)
    dealt: list[int] = field(default_factory=_for_each_type)
    spared: list[int] = field(default_factory=_for_each_type)
    spared_by: list[int] = field(default_factory=_for_each_type)
    """These lists have an entry for each of `Attack.parts`.

    They hold the shared roll, this target's damage, the amount that is resisted, and the index of the resistance that
    applied.
    """
    severities: list[int] = field(default_factory=_for_each_type)
    """The severity of each of `Attack.persistent`."""


@dataclass(slots=True)
class Fight:
    """The fighters and their turn order. Call `connect` whenever fighters are added.

    The order is a linked list, so moving one fighter disturbs nobody else.
    """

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
    """The fighter, if any, that had no slot left for an effect. If there is one, the fight's result is invalid."""

    reacting: bool = False
    """Whether a reaction is under way. One reaction cannot trigger another."""
    changed_count: int = 0
    changed: list[int] = field(default_factory=list)
    """The fighters whose state has changed since the caller last cleared this list."""
    reaction_targets: list[int] = field(default_factory=list)
    reaction_blow: Blow = field(default_factory=Blow)
    second_blow: Blow = field(default_factory=Blow)
    """A spare blow for the damage of a rider or an outcome, since the blow that caused it is still in use."""


def is_own_turn(fight: Fight, fighter: Fighter) -> bool:
    """Whether the acting fighter is in its own turn. In a fight without abilities, it always is."""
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
    """Work out who can react to whom, and whose effects depend on whom. This is not compiled."""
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
