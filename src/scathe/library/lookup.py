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
"""`3`, `2-5`, `-1..2` or `3to5`."""
_LEVEL_IN_A_NAME = re.compile(r"[ ,(-]*\b(?:level|lvl|lv)\.? ?\d+\)?$", re.IGNORECASE)
"""` (Level 5)` or `, lvl. 5`, at the end."""


def search(
    combatants: Iterable[Combatant], name: str = "", level: int | str | None = None, trait: str = ""
) -> list[Combatant]:
    """Those with every word of `name` in their name or class, of that level (or range, like `2-5`) and traits.

    Case and accents do not matter, and a number matches only whole. Names that begin with `name` come first.
    """
    found = list(combatants)
    if level is not None and str(level).strip():
        wanted = _level_range(level)
        found = [each for each in found if each.level is not None and each.level in wanted]
    for word in filter(None, map(words.word, trait.split(","))):
        found = [each for each in found if word in each.traits or word == each.class_]
    query = searchable(name).strip()
    for word in set(query.split()):
        holds = _pattern_of(word).search
        found = [each for each in found if holds(searchable(f"{each.name} {each.class_ or ''}"))]
    return sorted(found, key=lambda each: not searchable(each.name).startswith(query)) if query else found


def _pattern_of(word: str) -> re.Pattern[str]:
    is_a_number = word.removeprefix("-").isdecimal()
    return re.compile(rf"(?<![\d-]){word}(?!\d)" if is_a_number else re.escape(word))


def _level_range(typed: int | str) -> range:
    bounds = _LEVELS.fullmatch(plain(str(typed)).lstrip("+"))
    if bounds is None:
        raise ScatheError(f"level: {quoted(typed)} will not do; write one level, or a range like 2-5")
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
