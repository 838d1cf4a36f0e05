"""Finds numbers in running text."""

import re

SIGNED = r"[+-] ?\d+|\d+"
_THOUSANDS = r"[1-9][,.'’ ]\d{3}(?!\w)"
"""A number such as `1,050`, with the thousands separator of any country."""
_MINUS_SIGNS = re.compile("[‐‑‒–−]")


def with_plain_minus(wording: str) -> str:
    """Books print a minus sign as any dash but the long one, which stands for "none"."""
    return _MINUS_SIGNS.sub("-", wording)


def signed(typed: str) -> int:
    return int(re.sub(r"[,.'’ ]", "", typed))


def number_in(pattern: str, wording: str) -> int | None:
    """The number in the pattern's first group. Letter case is ignored."""
    found = re.search(pattern, wording, re.IGNORECASE)
    return signed(found[1]) if found else None


def number_after(label: str, wording: str) -> int | None:
    """The 7 of `Fort +7` or `Fort: 7`. The label is a pattern."""
    return number_in(rf"\b{label}[:.]? ?({_THOUSANDS}|{SIGNED})", wording)


def ordinal(number: int) -> str:
    """`1st`, `2nd` and so on, for the rank of a spell."""
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(number, 'th')}"
