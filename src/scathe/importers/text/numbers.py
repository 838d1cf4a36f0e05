"""Numbers in running text."""

import re

SIGNED = r"[+-] ?\d+|\d+"
_MINUS_SIGNS = str.maketrans(dict.fromkeys("‐‑‒–−", "-"))


def with_plain_minus(wording: str) -> str:
    """Books print a minus sign as any dash but the long one, which stands for "none"."""
    return wording.translate(_MINUS_SIGNS)


def signed(typed: str) -> int:
    return int(typed.replace(" ", ""))


def number_in(pattern: str, wording: str) -> int | None:
    """The pattern's first group, whatever the letter case."""
    found = re.search(pattern, wording, re.IGNORECASE)
    return signed(found[1]) if found else None


def number_after(label: str, wording: str) -> int | None:
    """The 7 of `Fort +7` or `Fort: 7`. The label is a pattern."""
    return number_in(rf"\b{label}:? ?({SIGNED})", wording)
