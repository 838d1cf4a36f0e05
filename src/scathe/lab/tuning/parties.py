"""The parties that fight the drawn encounters, and plain versions of heroes and creatures."""

import re
from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

from scathe import library
from scathe.encounters.threat import PARTY_SIZE
from scathe.roster.combatant import Combatant

_MARTIALS = ("barbarian", "champion", "fighter", "fighter", "monk", "ranger", "rogue")
_HEALERS, _BLASTERS = ("cleric", "druid", "oracle"), ("sorcerer", "witch", "wizard")
Party = Callable[[int, Random], list[Combatant]]


class Build(NamedTuple):
    """How a martial hero differs from the ready-made one of its class."""

    frailty: int = 0
    """A penalty to Constitution."""
    edge: int = 0
    """A bonus to attack and AC. It stands in for flanking and feats, which make an extreme encounter an even match."""
    runes: bool = False
    """Whether the hero keeps the runes that add damage of another type."""
    die: int | None = None
    """The size of the weapon's dice, if that differs from the ready-made hero's."""
    strikes: int = 2


_PLAINEST = Build()


def martials(level: int, dice: Random) -> list[Combatant]:
    """Four heroes who only Strike. Their blows vary in size, so that thresholds are fitted to a range of damage."""
    edge, runes, strikes = dice.choice((0, 1, 2)), dice.choice((False, True, True)), dice.choice((2, 2, 3))
    builds = (
        Build(dice.choice((0, 0, 1, 1, 2)), edge, runes, dice.choice((4, 6, 8, 8, 10, 12, 12)), strikes)
        for _ in range(PARTY_SIZE)
    )
    return [plain_hero(dice.choice(_MARTIALS), level, build) for build in builds]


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
        on_hit=(),
        on_critical=(),
        bonus=first.bonus + build.edge,
        damage=re.sub(r"d\d+", f"d{build.die}", str(first.damage)) if build.die else first.damage,
        plus=first.plus if build.runes else {},
    )
    return Combatant.read(
        hero.model_dump(include=kept)
        | {
            "ac": (hero.ac or 0) + build.edge,
            "hp": (hero.hp or 0) - build.frailty * level,
            "constitution": hero.constitution - build.frailty,
            "fortitude": (hero.fortitude or 0) - build.frailty,
            "strikes": build.strikes,
            "attack": [strike],
        }
    )


def plain_creature(creature: Combatant, strikes: int) -> Combatant:
    """A creature with its defenses and its first Strike, and no abilities."""
    first = creature.attack[0].model_copy(update={"on_hit": (), "on_critical": ()})
    abilities = ("power", "speed", "skills", "features", "reactions", "affliction", "conditions", "modifiers")
    without = {key: Combatant.model_fields[key].get_default(call_default_factory=True) for key in abilities}
    return creature.model_copy(update=without | {"attack": (first,), "strikes": strikes})
