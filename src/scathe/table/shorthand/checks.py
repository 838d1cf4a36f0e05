"""Shorthand for checks, plain rolls, afflictions, temporary Hit Points and offers."""

from scathe.errors import ScatheError
from scathe.rules.conditions import afflictions_of
from scathe.rules.stats import Save
from scathe.rulesets.skills import SKILLS
from scathe.table.shorthand import options
from scathe.table.shorthand.options import Keys, aimed, flags, take_all
from scathe.table.shorthand.reader import Reader
from scathe.table.wording import first_few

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


def temporary_hit_points(reader: Reader) -> Keys:
    keys = aimed(reader.combatants())
    if reader.match("off"):
        return keys | {"amount": 0, "exactly": True}
    if (amount := reader.amount()) is None:
        raise reader.refusal("an amount, like 8 or 2d6,")
    return take_all(reader, keys | {"amount": amount}, options.dice)


def _affliction(reader: Reader, keys: Keys, must_be_caught: bool) -> Keys:
    """Read an affliction's name, which can be left out if only one is possible."""
    board, targets = reader.board, reader.combatants()
    caught = [name for target in targets for name in afflictions_of(target.state)]
    written = [affliction.name for member in board.present() for affliction in board.combatant(member).affliction]
    known = list(dict.fromkeys(caught if must_be_caught else caught + written))
    if not known:
        raise ScatheError(
            f"{targets[0].name} has no affliction" + ("" if must_be_caught else ", nor has any stat block")
        )
    reader.match("to|of")
    name = reader.one_of(known, "affliction") or (known[0] if len(known) == 1 else None)
    if name is None:
        raise reader.refusal(first_few(known, " or "))
    return aimed(targets) | {"name": name} | keys


def expose(reader: Reader) -> Keys:
    return take_all(reader, _affliction(reader, {}, must_be_caught=False), *options.rolling("save"))


def cure(reader: Reader) -> Keys:
    return _affliction(reader, {"stage": 0}, must_be_caught=True)


def stage(reader: Reader) -> Keys:
    keys = _affliction(reader, {}, must_be_caught=False)
    if (number := reader.number()) is None:
        raise reader.refusal("the stage")
    return take_all(reader, keys | {"stage": number}, options.dice)


def offer(reader: Reader) -> Keys:
    """The command of one of the last command's offers, by its words or its number, with any dice for it."""
    offers = reader.context.offers
    labels = [offer.label for offer in offers]
    if not offers:
        raise ScatheError("nothing is on offer; give a command")
    if (number := reader.number()) is None:
        label = reader.one_of(list(dict.fromkeys(labels)), "offer")
        number = 1 if len(offers) == 1 else labels.index(label) + 1 if label and labels.count(label) == 1 else 0
    if not 1 <= number <= len(offers):
        numbered = [f"`yes {number}` for {label}" for number, label in enumerate(labels, 1)]
        raise ScatheError(f"say which offer: {first_few(numbered)}")
    command = dict(offers[number - 1].command)
    if command["do"] != "amend":
        return take_all(reader, command, options.dice, options.ask)
    # A reaction's rolls fall among those that the command has already made, so they can only be asked for.
    reader.form = "yes [OFFER] [ask | ask-all]"
    asked = take_all(reader, {}, options.ask)
    return command | ({"ask": asked["ask"]} if asked else {})
