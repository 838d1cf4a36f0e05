"""Class features and feats, as stat block keys with a character's own numbers in them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from scathe.dice.notation import parse_dice
from scathe.library.data import data_file
from scathe.library.templates import Keys, Values, filled, merged, reached
from scathe.library.weapons import attack_attribute
from scathe.roster.words import folded

_SPELL_KEYS_OF_A_SPELLSTRIKE = ("damage", "type", "plus", "persistent", "slot", "uses", "success", "critical_success")


@dataclass(frozen=True)
class Character:
    """What a feature needs to know of the one who has it."""

    level: int
    features: Collection[str]
    """The names of its class features and feats. Those that the library does not know are passed over."""
    modifiers: Mapping[str, int]
    """Its attribute modifiers, under `str`, `dex`, `con`, `int`, `wis` and `cha`."""
    attacks: Sequence[Keys] = ()
    """Its Strikes, with the main one first."""
    spells: Sequence[Keys] = ()
    """The powers that its spells have become."""
    medicine_rank: int = 1
    """Its proficiency rank, where trained is 1 and legendary is 4."""


def is_known_feature(name: str) -> bool:
    """Whether `feature_keys` deals with it, either by playing it or by listing it under `not_modelled`."""
    return _key(name) in _names()


def feature_keys(character: Character) -> Keys:
    """What the character's features add to its stat block. Each value is a list, to be joined to the one it has."""
    owned = {_names()[_key(name)] for name in character.features if is_known_feature(name)}
    values = _values_of(character)
    keys: Keys = {}
    for name, entry in data_file("features").items():
        if name in owned:
            keys = merged(keys, _keys_of(name, entry, owned, character, values))
    return keys


def _keys_of(name: str, entry: Keys, owned: set[str], character: Character, values: Values) -> Keys:
    power = entry.get("power", {})
    for other, changes in entry.get("with", {}).items():
        if other in owned:
            power = merged(power, changes)
    for kind, changes in entry.get("without", {}).items():
        if kind not in values:
            power = merged(power, changes)
    values = {
        **values,
        **{key: reached(steps, character.level) for key, steps in entry.get("by_level", {}).items()},
        **{key: reached(steps, character.medicine_rank) for key, steps in entry.get("by_medicine", {}).items()},
    }
    try:
        power = filled(power, values)
    except KeyError:
        return {"not_modelled": [f"{name} (it has no suitable weapon)"]}
    not_played = power.pop("not_played", entry.get("not_played"))
    powers = [{"name": name} | power] if power else []
    if entry.get("carries_a_spell"):
        powers = [_carrying(powers[0], spell) for spell in character.spells if _can_be_carried(spell)]
        if not powers:
            return {"not_modelled": [f"{name} (it has no spell that makes an attack roll)"]}
    keys: Keys = {"power": powers} if powers else {}
    if not_played:
        keys["not_modelled"] = [f"{name} ({not_played})"]
    return merged(keys, filled(entry.get("keys", {}), values))


def _can_be_carried(spell: Keys) -> bool:
    return "bonus" in spell and "damage" in spell and spell.get("actions", 2) <= 2 and spell.get("targets", 1) == 1


def _carrying(strike: Keys, spell: Keys) -> Keys:
    carried = {key: spell[key] for key in _SPELL_KEYS_OF_A_SPELLSTRIKE if key in spell}
    return strike | carried | {"name": f"{strike['name']} with {spell['name']}"}


def _values_of(character: Character) -> Values:
    """What a placeholder can name. A kind of weapon that the character lacks is left out."""
    values: dict[str, int | str] = {"level": character.level, "half_level": character.level // 2, **character.modifiers}
    strikes = [strike for strike in character.attacks if "damage" in strike]
    ranged = [strike for strike in strikes if "ranged" in strike.get("traits", ())]
    melee = [strike for strike in strikes if strike not in ranged]
    weapons = [strike for strike in melee if "unarmed" not in strike.get("traits", ())]
    # A sheet lists the same weapon again for another grip, with that in brackets.
    others = [strike for strike in weapons if _key(strike["name"]) != _key(weapons[0]["name"])]
    agile_others = [strike for strike in others if "agile" in strike.get("traits", ())]
    kinds = {
        "melee": melee,
        "ranged": ranged,
        "unarmed": [strike for strike in melee if strike not in weapons],
        "weapon": weapons,
        "second_weapon": agile_others or others,
        "agile_second_weapon": agile_others,
        "finesse": [strike for strike in melee if {"agile", "finesse"} & set(strike.get("traits", ()))],
    }
    for kind, strike in ((kind, found[0]) for kind, found in kinds.items() if found):
        values |= {kind: strike["name"], f"{kind}_type": strike.get("type", "untyped")}
        if groups := parse_dice(strike["damage"]).groups:
            values[f"{kind}_die"] = groups[0][1]
    if strikes:
        modifiers = character.modifiers
        usual = attack_attribute(strikes[0].get("traits", ()), modifiers["str"], modifiers["dex"])
        values["gain_from_int"] = max(modifiers["int"] - usual, 0)
    return values


def _key(name: str) -> str:
    """Character sheets put a choice in brackets after a name, which makes no difference here."""
    return folded(name.partition("(")[0])


@cache
def _names() -> dict[str, str]:
    """The name of each feature in the table, under every name that it goes by."""
    entries = data_file("features").items()
    return {_key(alias): name for name, entry in entries for alias in (name, *entry.get("also", ()))}
