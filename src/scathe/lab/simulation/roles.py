"""How each stat block of an encounter will behave, from its side's tactics and what it has to use."""

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.simulation.expected_damage import NO_PLAN, plan_against
from scathe.rules.battle.records import Plan, Role, Targeting
from scathe.rules.stats import NONE, Stats
from scathe.rulesets import rules_of
from scathe.rulesets.attacks import dice_of

MAX_PLANS = 100_000


def _lines(encounter: Encounter) -> list[tuple[str, str]]:
    """Each rank of each side that has anybody in it, the front ranks first."""
    lines = dict.fromkeys((each.side, each.rank) for each in encounter.combatants)
    return sorted(lines, key=lambda line: line[1] == "back")


def screens_of(encounter: Encounter) -> list[int]:
    """For each line, the one that stands in front of it."""
    places = {line: place for place, line in enumerate(_lines(encounter))}
    return [places.get((side, "front"), NONE) if rank == "back" else NONE for side, rank in places]


def _has_choices(stats: Stats) -> bool:
    return len(stats.attacks) > 1 or bool(stats.powers)


def roles_of(encounter: Encounter) -> list[Role]:
    if sum(map(_has_choices, encounter.stats)) * len(encounter.stats) > MAX_PLANS:
        raise ScatheError(f"{encounter.name}: it has too many different stat blocks to simulate; use 'count' for twins")
    casting = _Casting(encounter)
    return [casting.role(kind) for kind in range(len(encounter.combatants))]


class _Casting:
    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._rules, self._lines = encounter, rules_of(encounter.ruleset), _lines(encounter)
        self._tactics = {side: encounter.tactics_of(side) for side in encounter.sides}
        self._has_ranks = any(screen != NONE for screen in screens_of(encounter))
        self._healed = {who.side for who in encounter.combatants for power in who.power if power.heal is not None}

    def role(self, kind: int) -> Role:
        encounter = self._encounter
        who, stats = encounter.combatants[kind], encounter.stats[kind]
        tactics = self._tactics[who.side]
        ranged = [place for place, attack in enumerate(stats.attacks) if attack.ranged]
        shoots = self._has_ranks and bool(ranged) and (who.rank == "back" or ranged[0] == 0)
        plans = self._plans(kind, ranged if shoots else list(range(len(stats.attacks)))) if _has_choices(stats) else ()
        enemy_lines = tuple(place for place, (side, _) in enumerate(self._lines) if side != who.side)
        healing = {place: dice_of(power.healing).mean for place, power in enumerate(stats.powers) if power.heals}
        gives_aid = who.medicine is not None and tactics.heal != "never"
        return Role(
            kind=kind,
            side=encounter.sides.index(who.side),
            line=self._lines.index((who.side, who.rank)),
            enemy_lines=enemy_lines,
            targeting=Targeting[str(who.targeting or tactics.targeting).upper()],
            shoots=shoots,
            looks_around=len(enemy_lines) > 1 and (shoots or len(encounter.sides) > 2),
            plans=plans,
            changes_attack=any(any(plan.attacks) or plan.finisher for plan in plans),
            first_round=1 if encounter.surprise in (None, who.side) else 2,
            can_rise=stats.always_rolls or who.side in self._healed,
            resourceful=bool(stats.powers or gives_aid or tactics.flee != "never"),
            heals=tuple(sorted(healing, key=lambda place: -healing[place])) if tactics.heal != "never" else (),
            heals_the_hurt=tactics.heal == "hurt",
            medic=who.medicine is not None,
            gives_aid=gives_aid,
            medicine=who.medicine or 0,
            sneaks=who.sneak_attack is not None and self._rules.rolls_damage,
            finishes_fallen=tactics.finish_fallen,
            reinforcements_each=who.reinforcements.each if who.reinforcements else 0,
        )

    def _plans(self, kind: int, usable: list[int]) -> tuple[Plan, ...]:
        side, stats = self._encounter.combatants[kind].side, self._encounter.stats[kind]
        best = self._tactics[side].attacks == "best"
        return tuple(
            NO_PLAN if other.side == side else plan_against(self._rules, stats, target, usable, best)
            for other, target in zip(self._encounter.combatants, self._encounter.stats, strict=True)
        )
