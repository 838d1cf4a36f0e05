"""The words that can follow a command's targets, in any order, and the dice after its colon."""

from collections.abc import Callable
from typing import Any, get_args

from scathe.errors import ScatheError
from scathe.rules.attack_roll import OFF_GUARD_PENALTY
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.modifiers import Number
from scathe.table.shorthand.reader import Reader

Keys = dict[str, Any]
Taker = Callable[[Reader, Keys], bool]
"""Takes the next words into the keys if they are its own."""

_NUMBERS = {name: name for name in get_args(Number)}
_NUMBERS |= {
    "ac": "defense",
    "def": "defense",
    "dmg": "damage",
    "soak": "check",
    "toughness": "check",
    "init": "initiative",
}
_CIRCUMSTANCES = {
    "flanked": ("off-guard", -OFF_GUARD_PENALTY),
    "cover": ("cover", 2),
    "lesser-cover": ("lesser cover", 1),
    "greater-cover": ("greater cover", 4),
}
_OUTCOMES = {"miss": ("attack", "miss"), "lands": ("attack", "lands"), "crit": ("attack", "critical")}
_OUTCOMES |= {"success": ("degree", "success"), "failure": ("degree", "failure")}
_OUTCOMES |= {"crit-success": ("degree", "critical success"), "crit-failure": ("degree", "critical failure")}
_ROLLING_FLAGS = {"block": "shield_block", "hero": "hero_points"}
_MINUTES_IN = {"minutes": 1, "hours": 60, "days": 1440}


def take_all(reader: Reader, keys: Keys, *takers: Taker) -> Keys:
    while any(taker(reader, keys) for taker in takers):
        pass
    if not reader.done:
        raise reader.refusal("an option, or the end of the line,")
    return keys


def flags(**words: str) -> Taker:
    """Each word sets its key to true."""

    def take(reader: Reader, keys: Keys) -> bool:
        if word := reader.keyword(words, least=3):
            keys[words[word]] = True
        return bool(word)

    return take


def choice(key: str, words: tuple[str, ...]) -> Taker:
    def take(reader: Reader, keys: Keys) -> bool:
        if word := key not in keys and reader.keyword(words, key, least=3):
            keys[key] = word
        return bool(word)

    return take


damage_type = choice("type", DAMAGE_TYPES)


def modifier(main: str) -> Taker:
    """`ac+2` or `attack=23`. A bare `+2` goes to the `main` number."""

    def take(reader: Reader, keys: Keys) -> bool:
        found = reader.match(rf"({'|'.join(_NUMBERS)})?([+-][0-9]{{1,4}})|({'|'.join(_NUMBERS)})=(-?[0-9]{{1,5}})")
        if found and found[2]:
            added = {"to": _NUMBERS[found[1] or main], "value": int(found[2])}
            kind = reader.keyword(("status", "circumstance", "item"), least=4)
            keys.setdefault("modifiers", []).append(added | ({"kind": kind} if kind else {}))
        elif found:
            keys.setdefault("override", {})[_NUMBERS[found[3]]] = int(found[4])
        return bool(found)

    return take


def circumstance(reader: Reader, keys: Keys) -> bool:
    if word := reader.keyword(_CIRCUMSTANCES, least=4):
        label, value = _CIRCUMSTANCES[word]
        keys.setdefault("modifiers", []).append(
            {"to": "defense", "value": value, "label": label, "kind": "circumstance"}
        )
    return bool(word)


def _outcome(reader: Reader, keys: Keys) -> bool:
    if found := reader.match("=(.+)"):
        key, value = _OUTCOMES.get(found[1], ("row", found[1]))
        keys.setdefault("outcome", {})[key] = value
    return bool(found)


def _ask(reader: Reader, keys: Keys) -> bool:
    if asks := reader.keyword(("ask", "ask-all"), least=4):
        keys |= {"ask": ["party" if asks == "ask" else "all"], "ask_choices": True}
    return bool(asks)


def typed_dice(reader: Reader) -> list[Any]:
    """`23` is a total, `n17` a face, `23n20` a total with its natural 20, and `_` a roll left to the table."""
    dice: list[Any] = []
    while not reader.done:
        if reader.match("nat|natural") and (face := reader.number()) is not None:
            dice.append(face)
        elif found := reader.match(r"(-?[0-9]{1,5})?(?:n(?:at)?([0-9]{1,3}))?"):
            total, natural = found.groups()
            dice.append(
                int(natural)
                if total is None
                else {"total": int(total)} | ({"natural": int(natural)} if natural else {})
            )
        elif reader.match("_|roll"):
            dice.append(None)
        elif not reader.match(","):
            raise reader.refusal("a total like 23, a face like n17, or _")
    return dice


def dice(reader: Reader, keys: Keys) -> bool:
    if found := reader.match(":"):
        keys["dice"] = typed_dice(reader)
    return bool(found)


def rolling(main: str) -> tuple[Taker, ...]:
    """What any command that rolls can take."""
    return dice, modifier(main), _outcome, _ask, flags(**_ROLLING_FLAGS)


def minutes(reader: Reader) -> int | None:
    """`10`, `10 min` or `2 hours`."""
    count = reader.number()
    return None if count is None else count * _MINUTES_IN[reader.keyword(_MINUTES_IN, least=1) or "minutes"]


def duration(reader: Reader, keys: Keys) -> bool:
    """`for 3 rounds`, `for 10 minutes`, or `until end ogre`."""
    word = reader.keyword(("for", "until"), least=3)
    if word == "until":
        edge = reader.keyword(("start", "end"), least=1)
        if edge is None:
            raise reader.refusal("start or end")
        reader.match("of")
        keys["until"] = {"edge": edge} | ({} if reader.done else {"of": reader.combatant().name})
    elif word:
        count, unit = reader.number(), reader.keyword(("rounds", *_MINUTES_IN), least=1)
        if count is None:
            raise ScatheError("'for' needs a length; write it like: for 3 rounds")
        keys |= {"rounds": count} if unit in (None, "rounds") else {"minutes": count * _MINUTES_IN[unit or ""]}
    return bool(word)
