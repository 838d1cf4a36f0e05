"""Makes the variants of an encounter or a day that a comparison plays: other rules, options or tactics."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod

from scathe.encounters import Encounter
from scathe.errors import ScatheError, located, unknown
from scathe.lab.simulation.setup import sides_of
from scathe.roster.combatant import PARTY
from scathe.roster.values import key_name
from scathe.rulesets import Options

Days = dict[str, tuple[Encounter, ...]]

MAX_VARIANTS = 100
_UNITS = {"soak": "a rating", "mm3": "a rank", "true20": "a rank"}

_USUAL_TACTICS: dict[str, tuple[bool, dict[str, object]]] = {
    "foes gang up": (False, {"targeting": "weakest"}),
    "foes finish the fallen": (False, {"finish_fallen": True}),
    "foes flee at half": (False, {"flee": "half"}),
    "party spreads its attacks": (True, {"targeting": "random"}),
    "party never heals": (True, {"heal": "never"}),
}
"""For each variant, whether it applies to the party or to the other sides, and the tactics that it sets."""


def with_setting(day: Sequence[Encounter], key: str, value: object) -> tuple[Encounter, ...]:
    """The day with an option of the rules set or, if `key` is like `foes.targeting`, one of a side's tactics."""
    side, dot, name = key.rpartition(".")
    side, name = side.strip().lower(), key_name(name)
    if dot and side not in sides_of(day):
        raise unknown("side", side, sides_of(day))
    if not dot:
        return tuple(encounter.under(encounter.ruleset.with_options({name: value})) for encounter in day)
    with located(key):
        return tuple(
            encounter.with_tactics(side, **{name: value}) if side in encounter.sides else encounter for encounter in day
        )


def varied(days: Days, values: Mapping[str, Sequence[object]]) -> Days:
    """Each day with every combination of `values`, whose keys are as for `with_setting`."""
    if len(days) * prod(map(len, values.values())) > MAX_VARIANTS:
        raise ScatheError(f"that makes more than {MAX_VARIANTS} variants; vary fewer values")
    rulesets = {encounter.ruleset.name: encounter.ruleset.family for day in days.values() for encounter in day}
    played = {option for family in rulesets.values() for option in Options.used_by(family)}
    if idle := [key for key in map(key_name, values) if key in Options.keys_known() - played]:
        raise ScatheError(
            f"{idle[0]} changes nothing under {' or '.join(rulesets)}; vary an option that `scathe rules NAME` "
            "lists, or choose other --rules"
        )
    variants = {}
    for (name, day), combination in product(days.items(), product(*values.values())):
        settings = dict(zip(values, combination, strict=True))
        for key, value in settings.items():
            day = with_setting(day, key, value)
        label = [f"{key}={value}" for key, value in settings.items()]
        if len(days) > 1 or not values:
            label.insert(0, name)
        variants[", ".join(label)] = day
    return variants


def across_tactics(day: Sequence[Encounter]) -> Days:
    """The day as written, and then with one side's tactics changed in each of the usual ways."""
    variants = {"as written": tuple(day)}
    sides = sides_of(day)
    for name, (of_the_party, changes) in _USUAL_TACTICS.items():
        changed = tuple(day)
        affected = [side for side in sides if (side == PARTY) == of_the_party]
        for side, (key, value) in product(affected, changes.items()):
            changed = with_setting(changed, f"{side}.{key}", value)
        variants[name] = changed
    return variants


def check_units(days: Days) -> None:
    """Refuses damage that is a plain number if one ruleset would read it as points and another as a rating."""
    read_as: dict[tuple[str, str, int], str] = {}
    for encounter in (encounter for day in days.values() for encounter in day):
        unit = _UNITS.get(encounter.ruleset.family, "points")
        for who in encounter.combatants:
            for attack in (attack.restated(encounter.ruleset.is_pathfinder) for attack in who.attack):
                if not isinstance(attack.damage, int) or (unit == "a rank" and attack.damage_rank is not None):
                    continue
                if (other := read_as.setdefault((who.name, attack.name, attack.damage), unit)) != unit:
                    raise ScatheError(
                        f"combatant {who.name!r}, attack {attack.name!r}: damage = {attack.damage} is {other} to one "
                        f'of these rulesets and {unit} to another; write it as dice, like "1d8", which each converts'
                    )
