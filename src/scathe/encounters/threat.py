"""Pathfinder's rating of how dangerous an encounter was meant to be."""

from collections.abc import Iterable
from typing import NamedTuple

from scathe.encounters.encounter import Encounter
from scathe.roster.combatant import Combatant

BUDGETS = {"trivial": 40, "low": 60, "moderate": 80, "severe": 120, "extreme": 160}
"""Experience points, for four heroes."""
_BUDGET_FOR_EACH_HERO = {"trivial": 10, "low": 20, "moderate": 20, "severe": 30, "extreme": 40}
"""How much a budget changes for each hero above or below four."""
WORTH = dict(zip(range(-4, 5), (10, 15, 20, 30, 40, 60, 80, 120, 160), strict=True))
"""A creature's experience points, by how far its level is above the party's."""
PARTY_SIZE = 4


class ThreatRating(NamedTuple):
    threat: str
    """The threat whose budget is nearest to `points`."""
    points: int
    budget: int
    heroes: int
    party_level: int
    is_off_the_scale: bool
    """The foes are worth more than an extreme budget, or one is of too high a level to have a worth."""


def threat_rating(combatants: Iterable[Combatant]) -> ThreatRating | None:
    """The threat rating, or `None` if a side is empty or somebody has no level. Companions do not count."""
    counted = [combatant for combatant in combatants if not combatant.companion_of]
    heroes, foes = [who for who in counted if who.is_hero], [who for who in counted if not who.is_hero]
    if not (heroes and foes) or any(who.level is None for who in counted):
        return None
    size = sum(hero.headcount for hero in heroes)
    level = round(sum((hero.level or 0) * hero.headcount for hero in heroes) / size)
    gaps = [((foe.level or 0) - level, foe.headcount) for foe in foes]
    points = sum(count * WORTH.get(min(gap, max(WORTH)), 0) for gap, count in gaps)
    budgets = {name: budget + (size - PARTY_SIZE) * _BUDGET_FOR_EACH_HERO[name] for name, budget in BUDGETS.items()}
    threat = min(budgets, key=lambda name: abs(budgets[name] - points))
    is_off_the_scale = points > budgets["extreme"] or max(gaps)[0] > max(WORTH)
    return ThreatRating(threat, points, budgets[threat], size, level, is_off_the_scale)


def threat_of(encounter: Encounter) -> str | None:
    rating = threat_rating(encounter.combatants)
    return rating.threat if rating else None
