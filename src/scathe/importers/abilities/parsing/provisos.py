"""Wording that picks out some of the targets, such as `small or smaller creatures` or `if it is undead`."""

import re

from scathe.importers.abilities.scanning.vocabulary import (
    CANNOT_BE_ASKED_FOR,
    CONDITIONS,
    NOUN,
    SIZES_FROM,
    trait_named,
)

_SAYS_NOTHING = re.compile(
    rf"\b(?:an?|any|each|all|the|if|it|they|that|who|is|are|was|were|already|with|has|have|condition|(?!non-|humanoid){NOUN})\b"
)
_NEGATION = re.compile(r"\b(?:isn't|aren't|not|without|lacks?)\b|\bnon-?")
_BY_THIS = re.compile(r" (?:by|from) this (?:ability|effect)")
_EARLIER = re.compile(r" (?:before attempting (?:its|the) save|when user used this ability)")


def proviso_in(wording: str) -> str:
    """What a phrase would have after `if`. It is empty unless the wording asks for exactly one known thing."""
    wording, by_this = _BY_THIS.subn("", _EARLIER.sub("", wording))
    wording, negations = _NEGATION.subn(" ", wording)
    word = " ".join(_SAYS_NOTHING.sub("", wording).split())
    if re.fullmatch(SIZES_FROM, word):
        name = word.replace(" and ", " or ").replace(" ", "-")
    elif re.fullmatch("[a-z]+ trait", word):
        name = word.removesuffix(" trait")
    elif word in CONDITIONS:
        name = "" if word in CANNOT_BE_ASKED_FOR else word
    else:
        name = trait_named(word) or ""
    return f"{'not ' * negations}{name}{' by this' * by_this}" if name and negations < 2 else ""
