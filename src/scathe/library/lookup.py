"""Searching combatants by name, level and trait."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scathe.dice.notation import plain
from scathe.errors import ScatheError, quoted
from scathe.roster import words
from scathe.roster.combatant import Combatant

_LEVELS = re.compile(r"(?P<low>-?\d{1,3})(?:(?:-|\.\.|to)(?P<high>-?\d{1,3}))?")
"""Matches a level or a range of them: `3`, `2-5`, `-1..2` or `3to5`."""
_LEVEL_IN_A_NAME = re.compile(r"[ ,(-]*\b(?:level|lvl|lv)\.? ?\d+\)?$", re.IGNORECASE)
"""Matches ` (Level 5)` or `, lvl. 5` at the end of a name."""


def search(
    combatants: Iterable[Combatant], name: str = "", level: int | str | None = None, trait: str = ""
) -> list[Combatant]:
    """The combatants with every word of `name` in their name or class, that level, and every trait listed.

    `level` can be a range, such as `2-5`. Case and accents do not matter, and a number must match a whole number.
    Names that begin with `name` come first.
    """
    found = list(combatants)
    if level is not None and str(level).strip():
        wanted = _level_range(level)
        found = [combatant for combatant in found if combatant.level in wanted]
    for word in filter(None, map(words.word, trait.split(","))):
        found = [combatant for combatant in found if word in combatant.traits or word == combatant.class_]
    query = searchable(name).strip()
    for word in set(query.split()):
        pattern = _pattern_of(word)
        found = [combatant for combatant in found if pattern.search(_name_and_class(combatant))]
    return sorted(found, key=lambda combatant: not searchable(combatant.name).startswith(query))


def _name_and_class(combatant: Combatant) -> str:
    return searchable(f"{combatant.name} {combatant.class_ or ''}")


def _pattern_of(word: str) -> re.Pattern[str]:
    is_a_number = word.removeprefix("-").isdecimal()
    return re.compile(rf"(?<![\d-]){word}(?!\d)" if is_a_number else re.escape(word))


def _level_range(typed: int | str) -> range:
    bounds = _LEVELS.fullmatch(plain(str(typed)).lstrip("+"))
    if bounds is None:
        raise ScatheError(f"level: {quoted(typed)} is not a level; write one level, or a range like 2-5")
    low, high = sorted((int(bounds["low"]), int(bounds["high"] or bounds["low"])))
    return range(low, high + 1)


def searchable(text: str) -> str:
    """Text without its case and accents."""
    return text.lower() if text.isascii() else _unaccented(text)


@lru_cache(maxsize=2**15)
def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def short_name(name: str) -> str:
    """A name without the level that ends it: `Ilse (Level 5)` is `Ilse`."""
    return _LEVEL_IN_A_NAME.sub("", name) or name
