"""How names are compared, and how a name that is taken is made unique."""

import re
from collections.abc import Iterator
from itertools import count

from scathe.library import short_name
from scathe.roster.values import LONGEST_NAME


def without_level(name: str) -> str:
    """The part of a name that stays the same when a character is exported at another level."""
    return normalized_name(short_name(name))


def normalized_name(name: str) -> str:
    """The form in which names are compared, which ignores letter case and extra spaces."""
    return " ".join(name.split()).casefold()


def numbered_names(name: str, suffix: str = " {}") -> Iterator[str]:
    """`Grim`, `Grim 2`, `Grim 3` and so on. A long name is shortened to make room for the number."""
    yield name
    for ending in map(suffix.format, count(2)):
        yield name[: LONGEST_NAME - len(ending)].rstrip() + ending


_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")


def split_number(name: str) -> tuple[str, int]:
    """The name without the number that ends it, and that number, which is 0 if there is none."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, 0)
