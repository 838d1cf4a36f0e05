"""Encounters at every level and threat, drawn at random, on which thresholds are fitted and judged."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from scathe import library
from scathe.encounters import Encounter
from scathe.encounters.threat import BUDGETS, WORTH
from scathe.errors import ScatheError
from scathe.lab.tuning.parties import Party, martials, plain_creature, with_casters
from scathe.roster.combatant import Combatant
from scathe.roster.values import ByIdentity
from scathe.rulesets import load_ruleset

THREATS = ("moderate", "severe", "extreme")
_MAX_FOES = 8
_LINE_UPS = [
    counts
    for kinds in (1, 2)
    for counts in product(product(WORTH, range(1, _MAX_FOES + 1)), repeat=kinds)
    if sum(count for _, count in counts) <= _MAX_FOES and (kinds == 1 or counts[0][0] > counts[1][0])
]
"""Every group of one or two kinds of foe. Each kind is given by its level relative to the party and its count."""


class Case(NamedTuple):
    level: int
    threat: str
    encounter: Encounter


class SuiteKind(NamedTuple):
    party: Party
    plain_foes: bool
    """Whether the foes have only their first Strike."""


MARTIAL, WHOLE = "Martial parties, plain Strikes", "Whole stat blocks, with a healer and a blaster"
SUITES = {MARTIAL: SuiteKind(martials, plain_foes=True), WHOLE: SuiteKind(with_casters, plain_foes=False)}


def suite(creatures: Iterable[Combatant], kind: SuiteKind, encounters: int, seed: int) -> list[Case]:
    """Draw `encounters` hit-point encounters for every party level and threat that the creatures can fill.

    Every third encounter may mix two kinds of foe.
    """
    dice, rules = Random(seed), load_ruleset("pf2e-hp")
    by_level = defaultdict(list)
    for creature in creatures:
        by_level[creature.level].append(creature)
    cases = []
    for level, threat in product(library.HERO_LEVELS, THREATS):
        possible = [line_up for line_up in _line_ups(threat) if all(level + above in by_level for above, _ in line_up)]
        alike = [line_up for line_up in possible if len(line_up) == 1] or possible
        for number in range(encounters if possible else 0):
            heroes = [_numbered(ByIdentity(hero), index) for index, hero in enumerate(kind.party(level, dice))]
            plain_strikes = heroes[0].strikes if kind.plain_foes else None
            foes = [
                _foe(dice.choice(by_level[level + above]), f"Foe {index}:", count, plain_strikes)
                for index, (above, count) in enumerate(dice.choice(possible if number % 3 == 2 else alike))
            ]
            cases.append(Case(level, threat, Encounter(ruleset=rules, combatants=(*heroes, *foes))))
    if not cases:
        raise ScatheError("--creatures: none of them suits a party of level 1 to 20; name more creatures")
    return cases


@lru_cache(maxsize=1024)
def _numbered(hero: ByIdentity[Combatant], index: int) -> Combatant:
    """Encounters share the copy, so that its abilities are read only once."""
    return hero.value.model_copy(update={"name": f"Hero {index}"})


def _foe(creature: Combatant, name: str, count: int, plain_strikes: int | None) -> Combatant:
    """A foe for a drawn encounter. With `plain_strikes`, it has no abilities and makes that many Strikes a turn."""
    foe = plain_creature(creature, plain_strikes) if plain_strikes else creature
    return foe.model_copy(update={"name": name, "count": count, "rank": "front"})


@cache
def _line_ups(threat: str) -> list[tuple[tuple[int, int], ...]]:
    return [
        line_up for line_up in _LINE_UPS if sum(WORTH[above] * count for above, count in line_up) == BUDGETS[threat]
    ]
