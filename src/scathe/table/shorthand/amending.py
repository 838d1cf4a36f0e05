"""Shorthand for `amend` and `reroll`, which play the last command again."""

from scathe.table.engine.amend import number_rolled
from scathe.table.model.command_keys import CommandKeys, without
from scathe.table.model.events import Story
from scathe.table.shorthand import options
from scathe.table.shorthand.activities import activity_options
from scathe.table.shorthand.options import aimed, flags, take_all
from scathe.table.shorthand.reader import Reader

_ROLLS = ("attack", "damage", "check", "save", "recovery", "medicine")
_AMOUNTS = {"damage": "damage", "area": "damage", "heal": "healing"}
"""In these commands a bare `+2` changes the amount, whatever else they roll."""


def amend(reader: Reader) -> CommandKeys:
    change = aimed(reader.combatants()) if reader.match(">") else {}
    own = flags(critical="critical"), options.damage_type
    return _with_ask_lifted(take_all(reader, change, *activity_options(_main_number(reader.context.last)), *own))


def _with_ask_lifted(change: CommandKeys) -> CommandKeys:
    """`ask` belongs to the amendment itself, and is not a change to the last command."""
    return {"change": without(change, "ask", "ask_choices")} | ({"ask": change["ask"]} if "ask" in change else {})


def _main_number(last: Story | None) -> str:
    """The number that a bare `+2` goes to. It is the last command's attack roll, or else its first check."""
    if last is None:
        return "attack"
    checks = [number_rolled(answer) for answer in last.answers if answer.ask.is_check]
    if "attack" in checks:
        return "attack"
    # A flat check to find the target comes first, but is not the roll that the command is about.
    checks.sort(key=lambda number: number == "flat")
    return _AMOUNTS.get(last.command["do"]) or next(iter(checks), "attack")


def reroll(reader: Reader) -> CommandKeys:
    parsers = options.dice, options.ask, flags(hero="hero_point"), options.choice("roll", _ROLLS), _roller
    return without(take_all(reader, {}, *parsers), "ask_choices")


def _roller(reader: Reader, keys: CommandKeys) -> bool:
    if "who" in keys or not reader.is_at_a_combatant():
        return False
    keys["who"] = reader.combatant().name
    return True
