"""Shorthand for attacks, powers and damage."""

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rules.stats import NONE
from scathe.rules.tags import QUALITIES
from scathe.table.records import Member
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, flags, take_all
from scathe.table.shorthand.reader import Reader

_SAVES = ("fortitude", "reflex", "will")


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


def _means(combatant: Combatant) -> options.Taker:
    attacks, powers = [each.name for each in combatant.attack], [each.name for each in combatant.power]

    def take(reader: Reader, keys: Keys) -> bool:
        if keys.keys() & {"attack", "power"}:
            return False
        asked = reader.match("with|casts?|uses?")
        name = reader.one_of(list(dict.fromkeys(attacks + powers)), "attack")
        if name:
            keys["attack" if name in attacks else "power"] = name
        elif asked:
            raise reader.refusal(f"one of {', '.join(attacks + powers) or 'its attacks'}")
        return bool(name)

    return take


def attack(reader: Reader) -> Keys:
    """`[ATTACKERS] [attack] > TARGETS [attack] [options] [: dice]`"""
    attackers = [whose_turn(reader)] if reader.peek() == ">" else reader.combatants()
    keys: Keys = {}
    means = _means(reader.board.combatant(attackers[0]))
    means(reader, keys)
    if not reader.match(">"):
        raise reader.refusal(">")
    reader.friendly_side = attackers[0].side
    targets = reader.combatants()
    take_all(reader, keys, *STRIKE_OPTIONS, means)
    if len(attackers) > 1:
        return {"do": "volley", "attackers": [each.name for each in attackers]} | aimed(targets) | keys
    if "power" in keys:
        return {"do": "power", "user": attackers[0].name} | aimed(targets) | keys
    targets = [each for each in targets if not each.state.unconscious] or targets
    if len(targets) > 1:
        raise ScatheError(f"the target could be {' or '.join(each.name for each in targets[:5])}; name one")
    return {"do": "attack", "attacker": attackers[0].name, "target": targets[0].name} | keys


def _save(reader: Reader, keys: Keys) -> bool:
    if save := reader.keyword(_SAVES, "save", least=3):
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
    keys, amount = aimed(reader.combatants()), reader.amount()
    if amount is None:
        raise reader.refusal("an amount, like 12 or 2d6,")
    keys["amount"] = int(amount) if amount.isdecimal() else amount
    own = (flags(critical="critical", nonlethal="nonlethal"), options.damage_type, _save, _further_damage, _trait)
    return take_all(reader, keys, *options.rolling("damage"), *own)


def fall(reader: Reader) -> Keys:
    keys = aimed(reader.combatants()) | {"feet": reader.number()}
    reader.match("feet|ft")
    return take_all(reader, keys, *options.rolling("check"))
