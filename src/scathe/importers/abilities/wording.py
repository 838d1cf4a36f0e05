"""An ability's text, cut into sentences and brought to one spelling, with its owner called `user`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_END_OF_SENTENCE = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bft\.) (?=[A-Z\d(])|\n")
_WORD = re.compile(r"[^\W\d][\w-]*")
_PIECE = re.compile(r"[^\W\d][\w-]*(?:'s?)?|.", re.DOTALL)
_ARTICLES = ("the", "a", "an", "this", "that")
_NOT_NAMES = {*_ARTICLES, "of", "and", "creature", "target", "hit", "will", "strike", "attack", "aura", "damage"}
_DESCRIBED_NOUNS = {"strike", "strikes", "attack", "creature", "creatures", "damage", "effect", "target", "spell"}
"""A word of the owner's name that stands before one of these describes it, as in `a fire effect`."""
_SPELLINGS = {
    "flat-footed": "off-guard",
    "flatfooted": "off-guard",
    "saving throws": "saves",
    "saving throw": "save",
    "hit points": "hp",
    "hit point": "hp",
    "points of damage": "damage",
    "points of ": "",
    "cannot": "can't",
    "does not": "doesn't",
    "do not": "don't",
    "it's ": "it is ",
    "they're ": "they are ",
    "armor class": "ac",
    "—": ", ",
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_SPACED_DICE = re.compile(r"(?<=\d) ?([+-]) (?=\d)")
_NOT_RULES = re.compile(r" ?\((?:see )?(?:page|pg\.?|p\.) \d{1,3}\)| Note: .*|\[[1-3]\] (?:to|or) \[[1-3]\]")
"""A page reference, an editor's note, or a range of action icons."""


class Sentence(NamedTuple):
    printed: str
    plain: str
    """In lower case, without its full stop, and with `user` and `this ability` in place of the two names."""


class Owner(NamedTuple):
    """The creature whose abilities are being read."""

    name: str
    words: frozenset[str]
    """The words that its text may call it by."""
    strikes: tuple[str, ...]
    afflictions: tuple[str, ...]

    @classmethod
    def named(cls, name: str, traits: Iterable[str], strikes: Iterable[str], afflictions: Iterable[str]) -> "Owner":
        words = {word.lower() for word in _WORD.findall(" ".join([name, *traits]))} - _NOT_NAMES
        return cls(name, frozenset(words), tuple(strikes), tuple(afflictions))

    def strikes_in(self, wording: str) -> list[str]:
        """The names of its Strikes that the wording mentions, best match first."""
        said = {word.removesuffix("s") for word in _WORD.findall(wording.replace("bitten", "jaws bite"))}
        said |= {"jaw"} if "bite" in said else set()
        shared = {name: len(said & _stems(name)) for name in self.strikes}
        whole = [name for name in shared if shared[name] == len(_stems(name)) > 0]
        return sorted(whole or [name for name in shared if shared[name]], key=lambda name: -shared[name])


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(name.lower())} - _NOT_NAMES


def sentences(text: str, ability_name: str, owner: Owner) -> list[Sentence]:
    printed = (sentence.strip() for sentence in _END_OF_SENTENCE.split(_NOT_RULES.sub("", text)))
    return [Sentence(sentence, _plain(sentence, ability_name, owner)) for sentence in printed if sentence]


def _plain(sentence: str, ability_name: str, owner: Owner) -> str:
    name = ability_name.partition(" (")[0].rstrip("!")
    if " " in name:
        sentence = _with_owner(sentence.replace(name, "this ability").replace(name.lower(), "this ability"), owner)
    else:
        sentence = _with_owner(sentence[:1] + sentence[1:].replace(f" {name} ", " this ability "), owner)
    sentence = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], sentence.lower())
    return " ".join(_SPACED_DICE.sub(r"\1", sentence).split()).rstrip(" .;")


def _with_owner(sentence: str, owner: Owner) -> str:
    """Replace `the fire scamp`, or a name with a capital, by `user`."""
    pieces = _PIECE.findall(sentence)
    result, index = [], 0
    while index < len(pieces):
        piece = pieces[index]
        has_article = piece.lower() in _ARTICLES
        end = _end_of_name(pieces, index + 2 * has_article, owner) if has_article or piece[0].isupper() else None
        if end is None:
            result.append(piece)
        else:
            result.append("user's" if "'" in pieces[end] else "user")
        index = (index if end is None else end) + 1
    return "".join(result)


def _end_of_name(pieces: list[str], start: int, owner: Owner) -> int | None:
    """The index of the last word of the owner's name, if its name begins at `start`."""
    end = None
    for index in range(start, min(start + 12, len(pieces)), 2):
        word = pieces[index].lower().partition("'")[0]
        if word in owner.words or word.removesuffix("s") in owner.words:
            end = index
            if "'" in pieces[index] or pieces[index + 1 : index + 2] != [" "]:
                break
        elif end is None or word not in ("of", "the"):
            return None if word in _DESCRIBED_NOUNS and pieces[index].islower() and word != "attack" else end
    return end
