"""Shorthand for poisons and diseases."""

from scathe.errors import ScatheError
from scathe.rules.state_in_words import afflictions_of
from scathe.table.log_wording import first_few
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand import options
from scathe.table.shorthand.options import aimed, take_all
from scathe.table.shorthand.reader import Reader


def _affliction(reader: Reader, keys: CommandKeys, must_be_caught: bool, prefers_caught: bool = False) -> CommandKeys:
    """Read an affliction's name. It can be left out if only one is possible, or if the target has only one."""
    board, targets = reader.board, reader.combatants()
    caught = [name for target in targets for name in afflictions_of(target.state)]
    written = [affliction.name for member in board.present() for affliction in board.combatant(member).affliction]
    known = list(dict.fromkeys(caught if must_be_caught else caught + written))
    if not known:
        raise ScatheError(
            f"{targets[0].name} has no affliction" + ("" if must_be_caught else ", nor has any stat block")
        )
    reader.match("to|of")
    likely = list(dict.fromkeys(caught)) if prefers_caught and caught else known
    name = reader.one_of(known, "affliction") or (likely[0] if len(likely) == 1 else None)
    if name is None:
        raise reader.refusal(first_few(known, " or "))
    return aimed(targets) | {"name": name} | keys


def expose(reader: Reader) -> CommandKeys:
    return take_all(reader, _affliction(reader, {}, must_be_caught=False), *options.rolling("save"))


def cure(reader: Reader) -> CommandKeys:
    return _affliction(reader, {"stage": 0}, must_be_caught=True)


def stage(reader: Reader) -> CommandKeys:
    keys = _affliction(reader, {}, must_be_caught=False, prefers_caught=True)
    if (number := reader.number()) is None:
        raise reader.refusal("the stage")
    return take_all(reader, keys | {"stage": number}, options.dice)
