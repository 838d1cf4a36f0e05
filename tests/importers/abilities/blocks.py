"""A made-up creature that can be given any ability as pasted text."""

from tests.importers.actors import read

BLOCK = """Bog Warden Creature 6
Perception +12
Skills Athletics +15
Str +4, Dex +2, Con +3, Int +0, Wis +1, Cha +0
AC 22; Fort +14, Ref +11, Will +10{saves}
HP 90
{defensive}
Speed 25 feet
Melee [one-action] jaws +15, Damage 2d8+6 piercing{rider}
Melee [one-action] claw +15 (agile), Damage 2d6+6 slashing
{offensive}
"""


def warden(offensive="", defensive="", rider="", saves=""):
    return read(BLOCK.format(offensive=offensive, defensive=defensive, rider=rider and f" plus {rider}", saves=saves))


def action(text):
    """The creature, with a two-action ability called Surge."""
    return warden(f"Surge [two-actions] {text}")


def keys(creature, *names):
    """Those of the named keys that its only power has."""
    (power,) = creature.power
    return {key: value for key, value in power.as_table().items() if key in names}


def whole(creature, *names):
    """The same, for a creature of which nothing may be left out."""
    assert creature.not_modelled == ()
    return keys(creature, *names)


def degrees(creature):
    """The phrases of its only power, from a critical success down."""
    (power,) = creature.power
    return [list(phrases) for phrases in reversed(power.phrases_by_degree())]
