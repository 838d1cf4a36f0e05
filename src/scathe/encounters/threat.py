"""Pathfinder's measure of how dangerous an encounter was meant to be."""

from scathe.encounters import Encounter

BUDGETS = {"trivial": 40, "low": 60, "moderate": 80, "severe": 120, "extreme": 160}
"""Experience points, for four heroes."""
WORTH = dict(zip(range(-4, 5), (10, 15, 20, 30, 40, 60, 80, 120, 160), strict=True))
"""A creature's experience points, by how far its level is above the party's."""
PARTY_SIZE = 4


def threat_of(encounter: Encounter) -> str | None:
    """The threat whose budget is nearest. None if there is no party, or somebody has no level."""
    heroes = [each for each in encounter.combatants if each.is_hero]
    if not heroes or any(each.level is None for each in encounter.combatants):
        return None
    size = sum(each.headcount for each in heroes)
    level = round(sum((each.level or 0) * each.headcount for each in heroes) / size)
    foes = (each for each in encounter.combatants if not each.is_hero)
    points = sum(each.headcount * WORTH.get(min((each.level or 0) - level, max(WORTH)), 0) for each in foes)
    return min(BUDGETS, key=lambda threat: abs(BUDGETS[threat] - points * PARTY_SIZE / size))
