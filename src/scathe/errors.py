"""The one error that users are meant to see, and help with wording it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_QUOTE = 60
_MAX_CHOICES_LISTED = 20


class ScatheError(ValueError):
    """Input that scathe refuses. The message says where, what, and how to fix it."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place` in front of any refusal raised inside, keeping the refusal's class."""
    try:
        yield
    except ScatheError as error:
        error.args = (f"{place}: {error}",)
        raise


def quoted(value: object) -> str:
    """A user's value as it can stand in a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` most likely misspells."""
    by_folded = {each.casefold(): each for each in known}
    matches = get_close_matches(word.casefold()[:_LONGEST_QUOTE], by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def unknown(kind: str, word: object, known: Iterable[str]) -> ScatheError:
    """The refusal of a word that is not one of `known`, with the nearest spelling or else the choices."""
    choices = list(known)
    if guess := nearest(str(word), choices):
        cure = f"did you mean {guess!r}?"
    elif choices:
        more = ", …" if len(choices) > _MAX_CHOICES_LISTED else ""
        cure = f"use one of: {', '.join(choices[:_MAX_CHOICES_LISTED])}{more}"
    else:
        cure = "there is none to choose from"
    return ScatheError(f"unknown {kind} {quoted(word)}; {cure}")
