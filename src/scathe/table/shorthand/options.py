"""The words that can follow a command's targets, in any order, and the dice after its colon."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, get_args

from scathe.errors import ScatheError
from scathe.roster import words
from scathe.rules.numbers import NUMBERS_BY_WORD
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.model.command_keys import CommandKeys
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import OTHER_NAMES_OF_NUMBERS, BonusKind, NumberWord
from scathe.table.shorthand.reader import Reader

OptionParser = Callable[[Reader, CommandKeys], bool]
"""An option parser. If it recognises the next words, it consumes them, stores them in the keys and returns true."""

_NUMBERS = {name: name for name in get_args(NumberWord)} | OTHER_NAMES_OF_NUMBERS
_ANY_NUMBER = "|".join(_NUMBERS)
_COVER = {"cover": 2, "lesser-cover": 1, "greater-cover": 4}
_OUTCOMES = {"miss": ("attack", "miss"), "lands": ("attack", "lands"), "crit": ("attack", "critical")}
_OUTCOMES |= {"success": ("degree", "success"), "failure": ("degree", "failure")}
_OUTCOMES |= {"crit-success": ("degree", "critical success"), "crit-failure": ("degree", "critical failure")}
_ROLLING_FLAGS = {"block": "shield_block", "hero": "hero_points"}
_MINUTES_IN = {"minutes": 1, "hours": 60, "days": 1440}


def aimed(targets: list[Member]) -> CommandKeys:
    """The `target` or `targets` key of a command that is aimed at these members."""
    return {"target": targets[0].name} if len(targets) == 1 else {"targets": [target.name for target in targets]}


def take_all(reader: Reader, keys: CommandKeys, *parsers: OptionParser) -> CommandKeys:
    """Read options, in any order, into `keys`. The line is refused if anything is left that no parser knows."""
    while any(parser(reader, keys) for parser in parsers):
        pass
    if not reader.done:
        raise reader.refusal("an option, or the end of the line,")
    return keys


def flags(**keys_by_word: str) -> OptionParser:
    """A parser for options that are single words. Each word sets its key to true."""

    def take(reader: Reader, keys: CommandKeys) -> bool:
        if word := reader.keyword(keys_by_word, min_letters=3):
            keys[keys_by_word[word]] = True
        return bool(word)

    return take


def choice(key: str, choices: tuple[str, ...]) -> OptionParser:
    def take(reader: Reader, keys: CommandKeys) -> bool:
        if word := key not in keys and reader.keyword(choices, key, min_letters=3):
            keys[key] = word
        return bool(word)

    return take


def damage_type(reader: Reader, keys: CommandKeys) -> bool:
    """Read a damage type, given as a prefix or as an alias that stat blocks use: `slash`, `s`, `lightning`."""
    if "type" in keys:
        return False
    if kind := reader.keyword(DAMAGE_TYPES, "type", min_letters=3):
        keys["type"] = kind
    elif reader.peek().isalpha():
        with suppress(ScatheError):
            keys["type"] = words.damage_type(reader.peek())
            reader.at += 1
    return "type" in keys


def dc(reader: Reader, keys: CommandKeys) -> bool:
    """Read `dc 20` or `dc20`."""
    if found := reader.match("dc([0-9]{1,4})?"):
        keys["dc"] = int(found[1]) if found[1] else reader.number()
        if keys["dc"] is None:
            raise reader.refusal("the DC")
    return bool(found)


def dc_or_number(reader: Reader, keys: CommandKeys) -> bool:
    """Reads a DC, for a command in which a bare number can mean nothing else."""
    if "dc" not in keys and (found := reader.match("[0-9]{1,4}")):
        keys["dc"] = int(found[0])
        return True
    return dc(reader, keys)


def word_for(number: int) -> str:
    """The word with which a command's modifier names this `Number`."""
    return next(word for word in _NUMBERS.values() if NUMBERS_BY_WORD[word] & number)


def modifier(main: str, whose: str | None = None) -> OptionParser:
    """A parser for `ac+2` and `attack=23`. A bare `+2` goes to the `main` number, for `whose` roll if that is given."""

    def take(reader: Reader, keys: CommandKeys) -> bool:
        if found := reader.match(f"({_ANY_NUMBER})?([+-][0-9]{{1,4}})"):
            added = {"to": _NUMBERS[found[1]] if found[1] else main, "value": int(found[2])}
            added |= {"who": whose} if whose and not found[1] else {}
            kind = reader.keyword(get_args(BonusKind), min_letters=4)
            keys.setdefault("modifiers", []).append(added | ({"kind": kind} if kind else {}))
        elif found := reader.match(f"({_ANY_NUMBER})=(-?[0-9]{{1,5}})"):
            keys.setdefault("override", {})[_NUMBERS[found[1]]] = int(found[2])
        return bool(found)

    return take


def circumstance(reader: Reader, keys: CommandKeys) -> bool:
    if reader.match("flanking|flat-?footed") or reader.keyword(("flanked", "off-guard"), min_letters=4):
        keys["flanked"] = True
        return True
    if word := reader.keyword(_COVER, min_letters=4):
        added = {"to": "defense", "value": _COVER[word], "label": word.replace("-", " "), "kind": "circumstance"}
        keys.setdefault("modifiers", []).append(added)
    return bool(word)


def _outcome(reader: Reader, keys: CommandKeys) -> bool:
    if found := reader.match("=(.+)"):
        key, value = _OUTCOMES.get(found[1], ("row", found[1]))
        keys.setdefault("outcome", {})[key] = value
    return bool(found)


def ask(reader: Reader, keys: CommandKeys) -> bool:
    if asks := reader.keyword(("ask", "ask-all"), min_letters=4):
        keys |= {"ask": ["party" if asks == "ask" else "all"], "ask_choices": True}
    return bool(asks)


def typed_dice(reader: Reader) -> list[Any]:
    """`23` is a total, `n17` a face, `23n20` a total with its natural 20, and `_` a roll left to the table."""
    dice: list[Any] = []
    while not reader.done:
        if reader.match("nat|natural") and (face := reader.number()) is not None:
            dice.append(face)
        elif found := reader.match("n(?:at)?([0-9]{1,3})"):
            dice.append(int(found[1]))
        elif found := reader.match("(-?[0-9]{1,5})n(?:at)?([0-9]{1,3})"):
            dice.append({"total": int(found[1]), "natural": int(found[2])})
        elif found := reader.match("-?[0-9]{1,5}"):
            dice.append({"total": int(found[0])})
        elif reader.match("_|roll"):
            dice.append(None)
        elif not reader.match(","):
            raise reader.refusal("a total like 23, a face like n17, or _")
    return dice


def dice(reader: Reader, keys: CommandKeys) -> bool:
    if found := reader.match(":"):
        keys["dice"] = typed_dice(reader)
    return bool(found)


def rolling(main: str, whose: str | None = None) -> tuple[OptionParser, ...]:
    """The option parsers shared by every command that rolls dice."""
    return dice, modifier(main, whose), _outcome, ask, flags(**_ROLLING_FLAGS)


def minutes(reader: Reader) -> int:
    """Read a time such as `10`, `10 min` or `2 hours`, and return it in minutes."""
    count, unit = reader.measure(_MINUTES_IN)
    return count * _MINUTES_IN[unit or "minutes"]


def duration(reader: Reader, keys: CommandKeys) -> bool:
    """Read `for 3 rounds`, `for 10 minutes`, or `until end ogre`."""
    word = reader.keyword(("for", "until"), min_letters=3)
    if word == "until":
        edge = reader.keyword(("start", "end"), min_letters=1)
        if edge is None:
            raise reader.refusal("start or end")
        reader.match("of")
        if reader.peek() in ("turn", "next"):
            raise reader.refusal("a combatant's name")
        keys["until"] = {"edge": edge} | ({} if reader.done else {"of": reader.combatant().name})
    elif word:
        count, unit = reader.measure(("rounds", *_MINUTES_IN))
        keys |= {"rounds": count} if unit is None or unit == "rounds" else {"minutes": count * _MINUTES_IN[unit]}
    return bool(word)
