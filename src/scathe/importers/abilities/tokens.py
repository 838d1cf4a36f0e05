"""Cutting a sentence into set phrases and the words between them."""

import re
from functools import cache
from typing import NamedTuple

from scathe.importers.abilities.set_phrases import SET_PHRASES

OUTCOMES = ("damage", "condition", "modifier", "share", "immune", "pushed", "death", "healing", "temp_hp", "exposed")
"""The kinds of token that say what happens to a creature."""


class Token(NamedTuple):
    kind: str
    """A key of `SET_PHRASES`, a bracket or semicolon, or `words` for the text between two set phrases."""
    text: str
    start: int


@cache
def _scanner() -> re.Pattern[str]:
    phrases = "|".join(f"(?P<{kind}>{'|'.join(wordings)})" for kind, wordings in SET_PHRASES.items())
    return re.compile(rf"(?<![\w'-])(?=[\w+-])(?:{phrases})(?:(?![\w-])|(?<=[ )]))|[();]")


def scan(sentence: str) -> list[Token]:
    tokens, end = [], 0
    for found in _scanner().finditer(sentence):
        tokens += _words_between(sentence, end, found.start())
        tokens.append(Token(found.lastgroup or found[0], found[0].strip(), found.start()))
        end = found.end()
    return tokens + _words_between(sentence, end, len(sentence))


def _words_between(sentence: str, start: int, end: int) -> list[Token]:
    words = sentence[start:end].strip()
    return [Token("words", words, sentence.index(words, start))] if words else []
