"""Shorthand for attacks, powers and damage."""

from typing import get_args

from scathe.errors import ScatheError
from scathe.roster.attacks import Save
from scathe.rules.stats import NONE
from scathe.rules.tags import QUALITIES
from scathe.table.model.records import Member
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, flags, take_all
from scathe.table.shorthand.reader import Reader
from scathe.table.wording import first_few

_ATTACKING = "NAME > TARGET [ATTACK] [OPTIONS] [: TOTALS]"
_CASTING = "NAME casts POWER on TARGETS"


def aimed(targets: list[Member]) -> Keys:
    return {"target": targets[0].name} if len(targets) == 1 else {"targets": [each.name for each in targets]}


def whose_turn(reader: Reader) -> Member:
    if reader.board.scene.turn == NONE:
        raise ScatheError("it is nobody's turn yet; put a name first, or start the fight")
    return reader.board.members[reader.board.scene.turn]


def _extra(reader: Reader, keys: Keys) -> bool:
    if found := reader.match(r"(?:dmg|damage)?\+([0-9]*d[0-9][0-9d+-]*)"):
        keys["extra"] = found[1]
    elif found := reader.match(r"map([0-2])"):
        keys["attacks_made"] = int(found[1])
    return bool(found)


STRIKE_OPTIONS = (
    *(_extra, *options.rolling("attack"), options.circumstance),
    flags(sneak="sneak", nonlethal="nonlethal", reaction="reaction"),
)


def _means(reader: Reader, wielder: Member, keys: Keys, needed: bool = False) -> bool:
    """One of its attacks or powers."""
    if keys.keys() & {"attack", "power"}:
        return False
    combatant = reader.board.combatant(wielder)
    attacks, powers = [each.name for each in combatant.attack], [each.name for each in combatant.power]
    needed |= bool(reader.match("with|casts?|uses?"))
    name = reader.one_of(list(dict.fromkeys(attacks + powers)), "attack")
    if name:
        keys["attack" if name in attacks else "power"] = name
    elif needed:
        raise ScatheError(
            f"{wielder.name} has {first_few(powers + attacks) or 'no attack or power'}; name one, as in `{_CASTING}`, "
            "or give the numbers, as in `area TARGETS 6d6 fire reflex 20`"
        )
    return bool(name)


def attack(reader: Reader, attackers: list[Member]) -> Keys:
    """What follows the attackers: `[ATTACK] > TARGETS`, `attacks TARGETS` or `casts POWER on TARGETS`, and options."""
    keys: Keys = {}
    wielder, reader.form = attackers[0], _ATTACKING
    if reader.match("casts?|uses?"):
        reader.form = _CASTING
        _means(reader, wielder, keys, needed=True)
        reader.match(">|on|at")
    elif reader.match("attacks?"):
        reader.match(">")
    else:
        _means(reader, wielder, keys)
        if not reader.match(">"):
            raise reader.refusal(">")
    reader.friendly_side = wielder.side
    targets = reader.combatants()
    take_all(reader, keys, *STRIKE_OPTIONS, lambda reader, keys: _means(reader, wielder, keys))
    if len(attackers) > 1:
        return {"do": "volley", "attackers": [each.name for each in attackers]} | aimed(targets) | keys
    if "power" in keys:
        return {"do": "power", "user": wielder.name} | aimed(targets) | keys
    targets = [each for each in targets if not each.state.unconscious] or targets
    if len(targets) > 1:
        raise ScatheError(f"the target could be {first_few([each.name for each in targets], ' or ')}; name one")
    return {"do": "attack", "attacker": wielder.name, "target": targets[0].name} | keys


def _save(reader: Reader, keys: Keys) -> bool:
    if save := reader.keyword(get_args(Save), "save", least=3):
        reader.match("dc")
        dc = reader.match("(?:dc)?([0-9]{1,4})")
        if dc is None:
            raise reader.refusal("the save's DC")
        keys |= {"save": save, "dc": int(dc[1])}
    return bool(save)


def _further_damage(reader: Reader, keys: Keys) -> bool:
    """`plus 1d6 fire`, or `persistent 2 bleed`."""
    if key := reader.keyword(("plus", "persistent"), least=4):
        amount, kind = reader.amount(), Keys()
        if amount is None or not options.damage_type(reader, kind):
            raise reader.refusal("an amount and a damage type")
        keys.setdefault(key, {})[kind["type"]] = amount
    return bool(key)


def _trait(reader: Reader, keys: Keys) -> bool:
    if trait := reader.keyword(QUALITIES, "trait", least=5):
        keys.setdefault("traits", []).append(trait)
    return bool(trait)


def damage(reader: Reader) -> Keys:
    keys = aimed(reader.combatants())
    reader.match("takes")
    amount = reader.amount()
    if amount is None:
        raise reader.refusal("an amount, like 12 or 2d6,")
    keys["amount"] = int(amount) if amount.isdecimal() else amount
    own = (flags(critical="critical", nonlethal="nonlethal"), options.damage_type, _save, _further_damage, _trait)
    return take_all(reader, keys, *options.rolling("damage"), *own, lambda reader, _: bool(reader.match("damage")))


def fall(reader: Reader) -> Keys:
    keys = aimed(reader.combatants())
    keys["feet"], _ = reader.measure(("feet", "ft"))
    return take_all(reader, keys, *options.rolling("check"))
