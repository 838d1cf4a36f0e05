"""The report's exact evidence: what single blows do."""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from scathe import library
from scathe.lab.claims import soak_fighters
from scathe.lab.matchups import chance_to_drop, one_blow
from scathe.lab.tuning.parties import plain_hero
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset

_GRID_LEVELS = (1, 3, 5, 8, 11, 14, 17, 20)
_CLASSES = ("wizard", "rogue", "fighter", "barbarian")
_CLASS_LEVEL = 10
_WEAPONS = ("Dagger", "Short sword", "Longsword", "Greatsword")
_ARMOR = ("Padded", "Leather", "Chain shirt", "Chainmail", "Full plate")
_GOBLIN = {"name": "Goblin", "level": -1, "ac": 16, "hp": 6, "constitution": 1, "fortitude": 5}


class Grid(NamedTuple):
    title: str
    attackers: list[str]
    defenders: list[str]
    values: list[list[float]]
    """The mean number of attacks that it takes to drop each defender, with a row for each attacker."""


def rows_by_level(ruleset: Ruleset) -> dict[str, list[float]]:
    """For each row of the ladder and each level, its share of the blows that a fighter lands on an unhurt twin."""
    shares: dict[str, list[float]] = {}
    for level in library.HERO_LEVELS:
        fighter = plain_hero("fighter", level)
        rows = dict(one_blow(fighter, fighter, ruleset).rows)
        landing = 1 - rows.pop("miss")
        for name, chance in rows.items():
            shares.setdefault(name, []).append(chance / landing)
    return shares


def goblin_drop(ruleset: Ruleset) -> float:
    """The chance that a level 5 fighter's sword, on a hit that is not critical, drops a goblin with 6 hit points."""
    found = one_blow(plain_hero("fighter", 5), Combatant.read(_GOBLIN | {"immunities": ["critical-hits"]}), ruleset)
    return chance_to_drop(found) / (1 - found.outcomes["miss"])


def level_grid(ruleset: Ruleset) -> Grid:
    def by_level(title: str, made: Callable[[int], Combatant]) -> dict[str, Combatant]:
        return {f"{title} {level}": made(level) for level in _GRID_LEVELS}

    fighters = by_level("fighter", lambda level: plain_hero("fighter", level))
    return _grid(ruleset.title, fighters, by_level("brute", lambda level: library.creature("brute", level)), ruleset)


def class_grid(ruleset: Ruleset) -> Grid:
    creatures = {role: library.creature(role, _CLASS_LEVEL) for role in library.roles()}
    return _grid(ruleset.title, creatures, {name: plain_hero(name, _CLASS_LEVEL) for name in _CLASSES}, ruleset)


def armory_grid(ruleset: Ruleset) -> Grid:
    armed = {weapon: soak_fighters.fighter(weapon, 1, 2, weapon, []) for weapon in _WEAPONS}
    armored = {armor: soak_fighters.fighter(armor, 1, 2, "Dagger", [armor]) for armor in _ARMOR}
    return _grid(ruleset.title, armed, armored, ruleset)


def _grid(
    title: str, attackers: Mapping[str, Combatant], defenders: Mapping[str, Combatant], rules: Ruleset | str
) -> Grid:
    values = [
        [one_blow(attacker, defender, rules).mean_attacks_to_drop or inf for defender in defenders.values()]
        for attacker in attackers.values()
    ]
    return Grid(title, list(attackers), list(defenders), values)
