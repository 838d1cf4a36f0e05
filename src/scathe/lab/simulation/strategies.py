"""How each stat block of an encounter will behave, from its side's tactics and what it has to use."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.simulation.expected_damage import mean_of
from scathe.lab.simulation.planning import NO_PLAN, Planner, is_healing
from scathe.lab.simulation.power_values import changes_of
from scathe.roster.combatant import Combatant
from scathe.roster.values import ByIdentity
from scathe.roster.words import folded
from scathe.rules.battle.battle_state import Strategy, Targeting, TargetPlan
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Mark
from scathe.rules.powers.power_record import Power
from scathe.rules.stats import Rules, Stats
from scathe.rulesets.repertoire import action_of, common_actions

MAX_PLANS = 100_000
_ENCOUNTERS_KEPT = 4


def _lines(encounter: Encounter) -> list[tuple[str, str]]:
    """Each rank of each side that has anybody in it, the front ranks first."""
    lines = dict.fromkeys((combatant.side, combatant.rank) for combatant in encounter.combatants)
    return sorted(lines, key=lambda line: line[1] == "back")


def screens_of(encounter: Encounter) -> list[int]:
    """For each line, the one that stands in front of it."""
    indexes = {line: index for index, line in enumerate(_lines(encounter))}
    return [indexes.get((side, "front"), NONE) if rank == "back" else NONE for side, rank in indexes]


def moves(encounter: Encounter, combatant: Combatant) -> bool:
    """Only Pathfinder counts movement in actions."""
    return bool(combatant.speed) and encounter.ruleset.is_pathfinder


def tactical_actions(encounter: Encounter, combatant: Combatant) -> Iterator[str]:
    """The common actions that this stat block will consider against its enemies: those that it is trained in."""
    if encounter.tactics_of(combatant.side).abilities == "damage":
        return
    house_actions = {action.name for action in encounter.ruleset.action}
    for action in common_actions(encounter.ruleset).values():
        is_trained = action.skill in combatant.skills and encounter.ruleset.is_pathfinder and action.affects != "allies"
        if is_trained or (action.name in house_actions and action.skill in (None, *combatant.skills)):
            yield action.name


@cached(LRUCache(_ENCOUNTERS_KEPT), key=lambda encounter, rules: (ByIdentity(encounter), rules.abilities), lock=Lock())
def strategies_of(encounter: Encounter, rules: Rules) -> list[Strategy]:
    """They are kept, because a table asks for a forecast of the same encounter after each command."""
    with_choices = sum(rules.abilities or len(stats.attacks) > 1 for stats in encounter.stats)
    if with_choices * len(encounter.stats) > MAX_PLANS:
        raise ScatheError(f"{encounter.name}: it has too many different stat blocks to simulate; use 'count' for twins")
    builder = _StrategyBuilder(encounter, rules)
    return [builder.strategy(kind) for kind in range(len(encounter.combatants))]


class _StrategyBuilder:
    def __init__(self, encounter: Encounter, rules: Rules) -> None:
        self._encounter, self._rules, self._lines = encounter, rules, _lines(encounter)
        self._planner = Planner(encounter, rules)
        self._tactics = {side: encounter.tactics_of(side) for side in encounter.sides}
        self._has_ranks = any(screen != NONE for screen in screens_of(encounter))
        self._reaches_the_fallen = rules.abilities or any(tactics.finish_fallen for tactics in self._tactics.values())
        self._has_sleep = rules.abilities and any(map(_puts_to_sleep, encounter.stats))
        self._masters = {folded(who.companion_of) for who in encounter.combatants if who.companion_of}

    def strategy(self, kind: int) -> Strategy:
        encounter, rules = self._encounter, self._rules
        who, stats = encounter.combatants[kind], encounter.stats[kind]
        tactics = self._tactics[who.side]
        ranged = [index for index, attack in enumerate(stats.attacks) if attack.ranged]
        shoots = self._has_ranks and bool(ranged) and (who.rank == "back" or ranged[0] == 0)
        powers = (*stats.powers, *self._common_actions(who, stats.powers)) if rules.abilities else ()
        common = {power.name: index for index, power in enumerate(powers) if power.index == NONE}
        has_choices = rules.abilities or len(stats.attacks) > 1
        plans = self._plans(kind, powers, ranged if shoots else list(range(len(stats.attacks)))) if has_choices else ()
        enemy_lines = tuple(index for index, (side, _) in enumerate(self._lines) if side != who.side)
        healing = {index: mean_of(power.healing) for index, power in enumerate(powers) if is_healing(power)}
        heals = tuple(sorted(healing, key=lambda index: -healing[index])) if tactics.heal != "never" else ()
        medicine = who.medicine
        gives_aid = medicine is not None and tactics.heal != "never"
        return Strategy(
            kind=kind,
            line=self._lines.index((who.side, who.rank)),
            enemy_lines=enemy_lines,
            targeting=Targeting[str(who.targeting or tactics.targeting).upper()],
            shoots=shoots,
            looks_around=len(enemy_lines) > 1 and (shoots or len(encounter.sides) > 2),
            plans=plans,
            changes_attack=any(any(plan.attacks) or plan.finisher for plan in plans),
            can_rise=stats.always_rolls or self._reaches_the_fallen or stats.fast_healing > 0,
            looks_to_allies=bool(heals or gives_aid or self._has_sleep or tactics.flee != "never"),
            has_extra_dice=bool(stats.sneak_attack or stats.pack_attack),
            finishes_fallen=tactics.finish_fallen,
            reinforcements_each=who.reinforcements.each if who.reinforcements else 0,
            powers=powers,
            boosts=self._planner.boosts(kind, powers),
            heals=heals,
            heals_the_hurt=tactics.heal == "hurt"
            and bool(heals)
            and self._planner.is_worth_a_turn(kind, healing[heals[0]]),
            wakes_sleepers=self._has_sleep and tactics.heal != "never",
            medic=medicine is not None,
            gives_aid=gives_aid,
            medicine=medicine or 0,
            escape=common.get("Escape", NONE),
            retch=common.get("Retch", NONE),
            sustain=common.get("Sustain", NONE),
            moves=moves(encounter, who),
            stays_on_target=moves(encounter, who) or any(p.requires.hits or p.requires.holding for p in powers),
            casts=sum(power.spell and power.attack.harms for power in powers) > 1,
            uses_holds=any(power.requires.holding for power in powers),
        )

    def _common_actions(self, combatant: Combatant, own: tuple[Power, ...]) -> Iterator[Power]:
        names = [*tactical_actions(self._encounter, combatant), "Escape", "Retch"]
        if any(change.duration.sustained for power in own for outcome in power.outcomes for change in outcome.changes):
            names.append("Sustain")
        if folded(combatant.name) in self._masters:
            names.append("Command")
        return (action_of(self._encounter.ruleset, combatant, name) for name in dict.fromkeys(names))

    def _plans(self, kind: int, powers: tuple[Power, ...], usable: list[int]) -> tuple[TargetPlan, ...]:
        side = self._encounter.combatants[kind].side
        best = self._tactics[side].attacks == "best"
        return tuple(
            NO_PLAN if other.side == side else self._planner.plan(kind, enemy, powers, usable, best)
            for enemy, other in enumerate(self._encounter.combatants)
        )


def _puts_to_sleep(stats: Stats) -> bool:
    changes = (*stats.starts_with, *(change for power in stats.powers for change in changes_of(power)))
    return any(change.condition.mark == Mark.ASLEEP for change in changes)
