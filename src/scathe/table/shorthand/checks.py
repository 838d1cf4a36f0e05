"""Shorthand for checks, plain rolls, afflictions, temporary Hit Points and offers."""

from scathe.rules.stats import Save
from scathe.rulesets.skills import SKILLS
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, aimed, flags, take_all
from scathe.table.shorthand.reader import Reader

_CHECKS = (*(save.name.lower() for save in Save), "perception", "flat", *SKILLS)


def _dc(reader: Reader, keys: Keys) -> bool:
    """Here a bare number is the DC."""
    if "dc" not in keys and (found := reader.match("[0-9]{1,4}")):
        keys["dc"] = int(found[0])
        return True
    return options.dc(reader, keys)


def _trait(reader: Reader, keys: Keys) -> bool:
    if found := reader.match("against|vs"):
        keys.setdefault("traits", []).append(reader.text())
    return bool(found)


def check(reader: Reader) -> Keys:
    targets = reader.combatants()
    own = (skill for target in targets for skill in reader.board.combatant(target).skills)
    name = reader.keyword(dict.fromkeys([*_CHECKS, *own]), "check", least=3)
    if name is None:
        raise reader.refusal("a save, a skill, perception or flat")
    reader.match("save|check")
    main = "save" if name.upper() in Save.__members__ else name if name in ("flat", "perception") else "skill"
    return take_all(reader, aimed(targets) | {"check": name}, _dc, _trait, *options.rolling(main))


def flat_check(reader: Reader) -> Keys:
    return take_all(reader, aimed(reader.combatants()) | {"check": "flat"}, _dc, *options.rolling("flat"))


def roll(reader: Reader) -> Keys:
    """Read either dice to roll or the name of a check."""
    if (amount := reader.amount()) is None:
        return {"do": "check"} | check(reader)
    return take_all(reader, {"amount": amount}, flags(public="public"), options.dice)
