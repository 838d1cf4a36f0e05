"""Shorthand for saves, skill checks, flat checks and plain rolls."""

from scathe.rules.stats import Save
from scathe.rulesets.skills import SKILLS
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand import options
from scathe.table.shorthand.options import aimed, flags, take_all
from scathe.table.shorthand.reader import Reader

CHECKS = (*(save.name.lower() for save in Save), "perception", "flat", *SKILLS)


def _trait(reader: Reader, keys: CommandKeys) -> bool:
    if found := reader.match("against|vs"):
        keys.setdefault("traits", []).append(reader.text())
    return bool(found)


def check(reader: Reader) -> CommandKeys:
    """Reads `save troll will 19`, and also `troll rolls will 19`."""
    targets = reader.combatants()
    reader.match("saves|rolls")
    own = (skill for target in targets for skill in reader.board.combatant(target).skills)
    name = reader.keyword(dict.fromkeys([*CHECKS, *own]), "check", min_letters=3)
    if name is None:
        raise reader.refusal("a save, a skill, perception or flat")
    reader.match("save|check")
    main = "save" if name.upper() in Save.__members__ else name if name in ("flat", "perception") else "skill"
    return take_all(reader, aimed(targets) | {"check": name}, options.dc_or_number, _trait, *options.rolling(main))


def flat_check(reader: Reader) -> CommandKeys:
    return take_all(
        reader, aimed(reader.combatants()) | {"check": "flat"}, options.dc_or_number, *options.rolling("flat")
    )


def roll(reader: Reader) -> CommandKeys:
    """Read either dice to roll or the name of a check."""
    if (amount := reader.amount()) is None:
        if not reader.is_at_a_combatant():
            raise reader.refusal("dice like 2d6+3, or a combatant,")
        return {"do": "check"} | check(reader)
    return take_all(reader, {"amount": amount}, flags(public="public"), options.dice)
