"""Counts and lists as the log writes them."""

from collections.abc import Sequence, Sized

_MAX_LISTED = 6


def first_few(words: Sequence[str], between: str = ", ") -> str:
    return between.join(words[:_MAX_LISTED]) + (", …" if len(words) > _MAX_LISTED else "")


def verbatim(words: str) -> str:
    """A user's words for a line of the log, so that a `{}` in them is not taken for a combatant's name."""
    return words.replace("{}", "{{}}")


def listing(members: Sized) -> str:
    """A `{}` for each of the first few members, as `CommandContext.say` fills them in."""
    names = ["{}"] * min(len(members), _MAX_LISTED)
    if len(members) > _MAX_LISTED:
        names.append(f"{len(members) - _MAX_LISTED} more")
    *first, last = names
    return f"{', '.join(first)} and {last}" if first else last


def listing_that(members: Sized, verb: str) -> str:
    """Such as `{} falls`, or `{} and {} fall`."""
    return f"{listing(members)} {verb}s" if len(members) == 1 else f"{listing(members)} {verb}"
