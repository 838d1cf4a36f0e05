"""What must be so before a power can be used, such as `two hits` or `target prone`."""

import re
from typing import NamedTuple

from scathe.errors import ScatheError, quoted
from scathe.roster import words

SITUATIONS = ("hit", "two hits", "holding", "marked")
"""The user's last action hit the target; its last two did; it holds the target; it has an effect against the target."""


class Requirement(NamedTuple):
    name: str
    """One of `SITUATIONS`, a condition, or the name of a power whose effect the user is `under`."""
    of_target: bool = False
    absent: bool = False
    under: bool = False
    choices: tuple[str, ...] = ()
    """From `target prone or slowed`, the conditions of which any one will do."""


def parse_requirement(written: str) -> Requirement:
    text = " ".join(written.lower().split())
    if text in SITUATIONS:
        return Requirement(text)
    if text.startswith("under "):
        return Requirement(text.removeprefix("under "), under=True)
    if " or " in text:
        if not re.fullmatch(r"target (?!not )[\w-]+(?: or [\w-]+)+", text):
            raise ScatheError(f'{quoted(written)} is not a requirement; write a choice like "target prone or slowed"')
        choices = tuple(map(words.word, text.removeprefix("target ").split(" or ")))
        return Requirement(" or ".join(choices), of_target=True, choices=choices)
    found = re.fullmatch(r"(target )?(not )?([^\W\d][\w -]*)", text)
    if not found:
        raise ScatheError(f'{quoted(written)} is not a requirement; write one like "holding" or "target prone"')
    return Requirement(words.word(found[3]), of_target=bool(found[1]), absent=bool(found[2]))
