"""Shorthand for damage that has no attack roll."""

from typing import get_args

from scathe.roster.attacks import Save
from scathe.rules.tags import QUALITIES
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand import options
from scathe.table.shorthand.options import aimed, flags, take_all
from scathe.table.shorthand.reader import Reader


def _save(reader: Reader, keys: CommandKeys) -> bool:
    if save := reader.keyword(get_args(Save), "save", min_letters=3):
        reader.match("dc")
        dc = reader.match("(?:dc)?([0-9]{1,4})")
        if dc is None:
            raise reader.refusal("the save's DC")
        keys |= {"save": save, "dc": int(dc[1])}
    return bool(save)


def _further_damage(reader: Reader, keys: CommandKeys) -> bool:
    """Read `plus 1d6 fire`, or `persistent 2 bleed`."""
    if key := reader.keyword(("plus", "persistent"), min_letters=4):
        amount, kind = reader.amount(), CommandKeys()
        if amount is None or not options.damage_type(reader, kind):
            raise reader.refusal("an amount and a damage type")
        keys.setdefault(key, {})[kind["type"]] = amount
    return bool(key)


def _trait(reader: Reader, keys: CommandKeys) -> bool:
    if trait := reader.keyword(QUALITIES, "trait", min_letters=5):
        keys.setdefault("traits", []).append(trait)
    return bool(trait)


def damage(reader: Reader) -> CommandKeys:
    keys = aimed(reader.combatants())
    reader.match("takes")
    options.damage_type(reader, keys)  # The type may come before the amount.
    amount = reader.amount()
    if amount is None:
        raise reader.refusal("an amount, like 12 or 2d6,")
    keys["amount"] = int(amount) if amount.isdecimal() else amount
    own = (flags(critical="critical", nonlethal="nonlethal"), options.damage_type, _save, _further_damage, _trait)
    return take_all(reader, keys, *options.rolling("damage"), *own, _the_word_damage)


def _the_word_damage(reader: Reader, _: CommandKeys) -> bool:
    """Skip the last word of `bran takes 12 fire damage`."""
    return bool(reader.match("damage"))


def fall(reader: Reader) -> CommandKeys:
    keys = aimed(reader.combatants())
    keys["feet"], _ = reader.measure(("feet", "ft"))
    return take_all(reader, keys, *options.rolling("check"))
