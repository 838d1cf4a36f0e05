"""The parties that drawn encounters are fought by."""

from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from scathe import library
from scathe.lab.tuning.threat import PARTY_SIZE
from scathe.roster.combatant import Combatant

STRIKES = 2
_MARTIALS = ("barbarian", "champion", "fighter", "fighter", "fighter", "ranger", "rogue")
_HEALERS, _BLASTERS = ("cleric", "druid", "oracle"), ("sorcerer", "witch", "wizard")
Party = Callable[[int, Random], list[Combatant]]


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
