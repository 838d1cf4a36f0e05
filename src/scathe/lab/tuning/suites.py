"""Encounters at every level and threat, drawn at random, on which a scale is fitted and judged."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from scathe import library
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.importers import import_paths
from scathe.lab.tuning.threat import BUDGETS, PARTY_SIZE, WORTH
from scathe.roster.combatant import Combatant
from scathe.rulesets import load_ruleset

THREATS = ("moderate", "severe", "extreme")
STRIKES = 2
_MARTIALS = ("barbarian", "champion", "fighter", "fighter", "fighter", "ranger", "rogue")
_HEALERS, _BLASTERS = ("cleric", "druid", "oracle"), ("sorcerer", "witch", "wizard")
_MOST_FOES = 8
_LINE_UPS = [
    counts
    for kinds in (1, 2)
    for counts in product(product(WORTH, range(1, _MOST_FOES + 1)), repeat=kinds)
    if sum(count for _, count in counts) <= _MOST_FOES and (kinds == 1 or counts[0][0] > counts[1][0])
]
"""One or two kinds of foe, each as its level above the party's and its number."""

Party = Callable[[int, Random], list[Combatant]]


class Case(NamedTuple):
    level: int
    threat: str
    encounter: Encounter


class Bestiary(NamedTuple):
    fitted: list[Combatant]
    held_out: list[Combatant]


def bestiary(paths: Sequence[Path] = ()) -> Bestiary:
    """The creatures in `paths`, or else the built-in ones, in two halves.

    They are dealt out in turn, by level and then by name. Versions of one creature, which differ only after a comma in
    the name, stay together.
    """
    built_in = (library.creature(role, level) for role in library.roles() for level in library.CREATURE_LEVELS)
    imported = import_paths(paths)
    families = defaultdict(list)
    for each in imported.combatants if paths else built_in:
        if each.level is not None and each.ac and each.hp and each.attack and not each.is_hero:
            families[each.level, re.split("[,)]", each.name)[0]].append(each)
    if len(families) < 2:
        found = "".join(f"\n  {refusal}" for refusal in imported.refusals[:3])
        raise ScatheError(f"--creatures: there are no two Pathfinder creatures here; name a bestiary's folder{found}")
    dealt = [families[key] for key in sorted(families)]
    return Bestiary(*([each for family in dealt[first::2] for each in family] for first in (0, 1)))


class Build(NamedTuple):
    """How a martial hero differs from the ready one of its class."""

    frailty: int = 0
    """Taken off Constitution."""
    edge: int = 0
    """Added to attack and AC. It stands for flanking and feats, without which an extreme encounter is no even match."""
    runes: bool = False
    """It keeps the runes that add damage of another type."""
    die: int = 8
    """The size that a d8 weapon is traded for."""


_PLAINEST = Build()
_BUILDS = [Build(*each) for each in product((0, 0, 1, 1, 2), (0, 1, 2), (False, True, True), (8, 10, 12, 12))]


def martials(level: int, dice: Random) -> list[Combatant]:
    """Four heroes of one build, who do nothing but Strike."""
    build = dice.choice(_BUILDS)
    return [plain_hero(dice.choice(_MARTIALS), level, build) for _ in range(PARTY_SIZE)]


def with_casters(level: int, dice: Random) -> list[Combatant]:
    """Two martial heroes, a healer and a blaster, with all of their spells, shields and tactics."""
    return [_hero(dice.choice(classes), level) for classes in (_MARTIALS, _MARTIALS, _HEALERS, _BLASTERS)]


_hero = cache(library.hero)


@cache
def plain_hero(class_: str, level: int, build: Build = _PLAINEST) -> Combatant:
    """A ready hero with one Strike and nothing else."""
    hero = _hero(class_, level)
    kept = {"name", "side", "class_", "level", "initiative", "dexterity", "reflex", "will", "armor_check"}
    first = hero.attack[0]
    strike = first.changed(
        bonus=first.bonus + build.edge,
        damage=str(first.damage).replace("d8", f"d{build.die}"),
        plus=first.plus if build.runes else {},
    )
    return Combatant.read(
        hero.model_dump(include=kept)
        | {
            "ac": (hero.ac or 0) + build.edge,
            "hp": (hero.hp or 0) - build.frailty * level,
            "constitution": hero.constitution - build.frailty,
            "fortitude": (hero.fortitude or 0) - build.frailty,
            "strikes": STRIKES,
            "attack": [strike],
        }
    )


def suite(creatures: Iterable[Combatant], party: Party, each: int, seed: int) -> list[Case]:
    """`each` encounters for every party level and threat that the creatures can fill, under hit points.

    In every other one the foes have only their first Strike, and every third may mix two kinds of foe.
    """
    dice, rules = Random(seed), load_ruleset("pf2e-hp")
    by_level = defaultdict(list)
    for creature in creatures:
        by_level[creature.level].append(creature)
    cases = []
    for level, threat in product(library.HERO_LEVELS, THREATS):
        possible = [up for up in _line_ups(threat) if all(level + above in by_level for above, _ in up)]
        alike = [line_up for line_up in possible if len(line_up) == 1] or possible
        for nth in range(each * bool(possible)):
            foes = [
                _foe(dice.choice(by_level[level + above]), f"Foe {place}:", count, is_plain=nth % 2 == 0)
                for place, (above, count) in enumerate(dice.choice(possible if nth % 3 == 2 else alike))
            ]
            heroes = [hero.model_copy(update={"name": f"Hero {n}"}) for n, hero in enumerate(party(level, dice))]
            cases.append(Case(level, threat, Encounter(ruleset=rules, combatants=(*heroes, *foes))))
    if not cases:
        raise ScatheError("--creatures: none of them suits a party of level 1 to 20; name more creatures")
    return cases


def _foe(creature: Combatant, name: str, count: int, is_plain: bool) -> Combatant:
    keys = {"name": name, "count": count, "strikes": STRIKES, "rank": "front"}
    return creature.model_copy(update=keys | ({"power": (), "attack": creature.attack[:1]} if is_plain else {}))


@cache
def _line_ups(threat: str) -> list[tuple[tuple[int, int], ...]]:
    return [each for each in _LINE_UPS if sum(WORTH[above] * count for above, count in each) == BUDGETS[threat]]
