"""An ability's text, cut into sentences and brought to one spelling, with its owner called `user`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scathe.importers.abilities.scanning.aliases import aliases_in
from scathe.importers.abilities.scanning.paraphrases import paraphrased
from scathe.importers.abilities.scanning.vocabulary import kind_named
from scathe.importers.json_access import Table

_END_OF_SENTENCE = re.compile(
    r"[ \n](?:(?<=\n)|(?=[A-Z\d(])(?:(?<=[.!?] )(?<!\bvs\. )(?<!\bft\. )"
    r"|(?:(?<=[\d)] )|(?<=Will |flex |tude ))"
    r"(?=(?:The|An?|No|Creatures|When|While|On|If|Each|Any|It|This) [a-z])))"
)
"""Foundry's paragraphs do not always end in a full stop."""
_WORD = re.compile(r"[^\W\d][\w-]*")
_PUNCTUATION = "(),.;:!?"
_MOST_WORDS_IN_A_NAME = 6
_ARTICLES = ("the", "a", "an", "this", "that")
_NOT_NAMES = {
    *_ARTICLES,
    *("of", "and", "creature", "target", "hit", "will", "strike", "attack", "aura", "damage"),
    *("tiny", "small", "medium", "large", "huge", "gargantuan", "holy", "unholy", "good", "evil", "lawful", "chaotic"),
}
_DESCRIBED_NOUNS = {
    *("strike", "strikes", "attack", "creature", "creatures", "damage", "effect", "target", "spell", "enemy", "trait"),
}
"""A word of the owner's name that stands before one of these describes it, as in `a fire effect`."""
_SEES_THROUGH_SMOKE = re.compile(r"ignores? (?:the )?[Cc]onceal(?:ed|ment)|doesn't impair")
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
    "that's ": "that is ",
    "the this ability": "this ability",
    "they're ": "they are ",
    "armor class": "ac",
    "—": ", ",
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_SPACED_DICE = re.compile(r"(\d) ?([+-]) (?=\d)")
_PAGE_OF = r"(?:page|pg\.?|p\.|(?:Pathfinder )?(?:Core Rulebook|(?:Player|GM|Monster) Core|Bestiary(?: \d)?))"
_NOT_RULES = re.compile(
    rf" ?\((?:(?:see )?{_PAGE_OF} \d{{1,3}}|see (?:[\w ]{{1,40}} )?(?:above|below|sidebar)"
    r"|after taking the penalty from [a-z\d ]{3,30})\)"
    rf"|See {_PAGE_OF} \d{{1,3}}[^.]{{0,80}}\.| Note: .*|^{_PAGE_OF} \d{{1,3}}\.?$|\[[1-3]\] (?:to|or) \[[1-3]\]"
)
"""A cross-reference, a reminder, an editor's note, or a range of action icons."""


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
    unarmed: tuple[str, ...] = ()
    """Those of its Strikes that are unarmed attacks, if it has others too."""
    sees_through_smoke: bool = False
    afflictions: tuple[str, ...] = ()

    @classmethod
    def named(cls, name: str, traits: Iterable[str], attacks: Sequence[Table], texts: Sequence[str]) -> "Owner":
        """`texts` are those of its abilities, which may have other names for it."""
        words = {
            word.lower() for word in _WORD.findall(" ".join([name, "monster", *traits, *aliases_in(texts)]))
        } - _NOT_NAMES
        forms = {form for word in words for form in (word, f"{word}s", f"{word}es", word.removesuffix("s"))}
        strikes = tuple(attack["name"] for attack in attacks)
        unarmed = tuple(attack["name"] for attack in attacks if _is_unarmed(attack))
        sees_through_smoke = any(map(_SEES_THROUGH_SMOKE.search, texts))
        return cls(name, frozenset(forms - _NOT_NAMES), strikes, unarmed * (unarmed != strikes), sees_through_smoke)

    def strikes_in(self, wording: str) -> list[str]:
        """The names of its Strikes that the wording mentions, best match first."""
        said = {word.removesuffix("s") for word in _WORD.findall(wording.replace("bitten", "jaws bite"))}
        said |= {"jaw"} if "bite" in said else set()
        shared = {name: len(said & _stems(name)) for name in self.strikes}
        whole = [name for name in shared if shared[name] == len(_stems(name)) > 0]
        return sorted(whole or [name for name in shared if shared[name]], key=lambda name: -shared[name])


def _is_unarmed(attack: Table) -> bool:
    return "unarmed" in attack["traits"] or attack["name"].lower() == "fist"


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in _WORD.findall(name.lower())} - _NOT_NAMES


@lru_cache(maxsize=64)
def sentences(text: str, ability_name: str, owner: Owner) -> tuple[Sentence, ...]:
    printed = (sentence.strip() for sentence in _END_OF_SENTENCE.split(_NOT_RULES.sub("", text)))
    return tuple(
        Sentence(sentence, plain)
        for sentence in filter(None, printed)
        for plain in paraphrased(_plain(sentence, ability_name, owner))
    )


def _plain(sentence: str, ability_name: str, owner: Owner) -> str:
    name = ability_name.partition(" (")[0].rstrip("!")
    if " " in name:
        for written in [form for form in (name, name.lower()) if form in sentence]:
            sentence = re.sub(rf"{re.escape(written)}s?(?![a-z])", "this ability", sentence)
    else:
        sentence = sentence.replace(f" {name} ", " this ability ")
    sentence = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], _with_owner(sentence, owner).lower())
    return _SPACED_DICE.sub(r"\1\2", sentence).rstrip(" .;")


def _with_owner(sentence: str, owner: Owner) -> str:
    """Replace `the fire scamp`, or a name with a capital, by `user`."""
    printed = sentence.split()
    bare = [word.strip(_PUNCTUATION).partition("'")[0] for word in sentence.lower().split()]
    end = -1
    for start in [index for index, word in enumerate(bare) if word in owner.words]:
        has_article = start > 0 and printed[start - 1].lower().lstrip("(") in _ARTICLES
        joints = (["or"],) if has_article else (["are"], ["and"])
        is_a_kind = kind_named(bare[start]) and bare[start + 1 : start + 2] in joints and bare[start - 1] != "the"
        if start <= end or is_a_kind or not (has_article or printed[start][0].isupper()):
            continue
        end = _end_of_name(printed, bare, start, owner)
        following = printed[end + 1].rstrip(_PUNCTUATION) if end + 1 < len(printed) else ""
        is_described = following in _DESCRIBED_NOUNS or (
            has_article and following in ("Strike", "Strikes") and printed[start - 1].lower() != "the"
        )
        if not (is_described and printed[end][-1].isalpha() and "'" not in printed[end]):
            first = start - has_article
            opening = "(" * printed[first].startswith("(")
            closing = printed[end][len(printed[end].rstrip(_PUNCTUATION)) :]
            printed[first : end + 1] = [""] * (end - first) + [
                opening + ("user's" if "'" in printed[end] else "user") + closing
            ]
    return " ".join(filter(None, printed))


def _end_of_name(printed: list[str], bare: list[str], start: int, owner: Owner) -> int:
    """The index of the last word of the owner's name, which begins at `start`."""
    end = start
    for index in range(start + 1, min(start + _MOST_WORDS_IN_A_NAME, len(bare))):
        is_possessive = "'" in printed[index - 1] and printed[index - 1].lower() not in owner.name.lower().split()
        if not printed[index - 1][-1].isalpha() or is_possessive:
            break
        if bare[index] in owner.words:
            end = index
        elif bare[index] not in ("of", "the"):
            break
    return end
