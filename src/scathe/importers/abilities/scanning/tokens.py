"""Cuts a sentence into tokens: the phrases that have a meaning in the game, and the words between them."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from scathe.importers.abilities.scanning.token_patterns import TOKEN_PATTERNS

OUTCOMES = (
    *("damage", "condition", "modifier", "share", "immune", "pushed", "pulled", "death", "exposed"),
    *("healing", "temp_hp", "drain", "raises", "lost_actions", "released"),
)
"""The kinds of token that say what happens to a creature."""


class Token(NamedTuple):
    kind: str
    """A key of `TOKEN_PATTERNS`, a bracket or semicolon, or `words` for the text between two other tokens."""
    text: str
    start: int


_KINDS = [kind for kind, wordings in TOKEN_PATTERNS.items() for _ in wordings]


@cache
def _scanner() -> re.Pattern[str]:
    """Each wording ends in an empty group, whose number says which matched. That is faster than a group around it."""
    phrases = "|".join(f"{wording}()" for wordings in TOKEN_PATTERNS.values() for wording in wordings)
    return re.compile(rf"(?<![\w'-])(?=[\w+-])(?:{phrases})(?:(?![\w-])|(?<=[ )]))|[();]")


@lru_cache(maxsize=4096)
def scan(sentence: str) -> tuple[Token, ...]:
    tokens, end = [], 0
    for found in _scanner().finditer(sentence):
        tokens += _words_between(sentence, end, found.start())
        tokens.append(
            Token(_KINDS[found.lastindex - 1] if found.lastindex else found[0], found[0].strip(), found.start())
        )
        end = found.end()
    return (*tokens, *_words_between(sentence, end, len(sentence)))


def _words_between(sentence: str, start: int, end: int) -> list[Token]:
    words = sentence[start:end].strip()
    return [Token("words", words, sentence.index(words, start))] if words else []
