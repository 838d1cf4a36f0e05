"""The exception for input that scathe refuses, and helpers for wording its messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_LONGEST_QUOTE = 60
_MAX_CHOICES_LISTED = 20


class ScatheError(ValueError):
    """Input that scathe refuses. The message says where, what, and how to fix it."""


@contextmanager
def located(location: object) -> Iterator[None]:
    """Puts `location`, such as a file's name, in front of the message of any `ScatheError` raised inside."""
    try:
        yield
    except ScatheError as error:
        if not str(error).startswith(f"{location}: "):  # Avoids "attack: attack:" for that command's key.
            error.args = (f"{location}: {error}",)
        raise


def quoted(value: object) -> str:
    """A user's value, quoted for a message: shortened, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` most likely misspells."""
    by_folded = {choice.casefold(): choice for choice in known}
    matches = get_close_matches(word.casefold()[:_LONGEST_QUOTE], by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def unknown(kind: str, word: object, known: Iterable[str]) -> ScatheError:
    """The error for a word that is not one of `known`. It suggests the nearest spelling, or lists the choices."""
    choices = list(known)
    if guess := nearest(str(word), choices):
        advice = f"did you mean {guess!r}?"
    elif choices:
        more = ", …" if len(choices) > _MAX_CHOICES_LISTED else ""
        advice = f"use one of: {', '.join(choices[:_MAX_CHOICES_LISTED])}{more}"
    else:
        advice = "there is none to choose from"
    return ScatheError(f"unknown {kind} {quoted(word)}; {advice}")
