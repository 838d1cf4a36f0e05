"""What words that are left out may have meant for the rest, so that nothing is played as stronger than it is."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.parsing.conditions_of_use import limit_in
from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.parsing.unread_words import OCCASIONS
from scathe.importers.abilities.scanning.tokens import Token
from scathe.importers.abilities.scanning.vocabulary import NOUN, SPAN

_MAY_BE_A_RECHARGE = re.compile(
    rf"(?:can't(?! be (?:affected|targeted))|recharg|wait)[^.;]{{0,80}}?"
    rf"(?:\dd\d rounds|(?:again|this ability) for {SPAN})"
)
_ONLY_ONCE = re.compile(
    r"during which time [a-z ]{2,20} can't use this ability$|can't use this ability again until"
    r"|can't be used again(?:$| until)|goes dormant|loses (?:its|their|his|her) this ability"
)
_RESTRICTS_USE = re.compile(
    r"can't (?:use|do|activate) (?:this|it|so|that|the)\b|\bonly (?:once|if|when|while|works)"
    r"|can (?:use|do) [^.]{0,40}(?:only|if)|no effect (?:if|unless|outside)|is (?:then )?no longer|can only(?! have)"
)
_RESTRICTS_TARGET = re.compile(rf"the {NOUN} must (?:have [a-z]+ed|be)\b")
_IS_ABOUT_THE_USER = re.compile(r"\b(?:user|this ability|it can't)\b")
_MAY_END_EARLY = re.compile(
    r"\b(?:until|as long as|while|ends?\b(?! (?:its|their|of))|lasts?|persists?|escapes|recover|decreases by"
    r"|new (?:[a-z]+ )?save|duration)"
)
_ROLLS_FOR_AN_OPTION = re.compile(r"\broll \dd\d")
_OFFERS_OPTIONS = re.compile(r"\b(?:one of (?:two|three|its (?:two|three|four)|the following)|chooses one|options)")
_A_FURTHER_CHECK = re.compile("check|attempts? .*save")
_A_FIRST_CHECK = re.compile(r"\b(?:check|hits?|attempts?|chooses?(?! one))\b")
_SETS_A_TIME = re.compile(r"(?:if|when(?:ever)?|while|after|once|until|for)\b|.*\b(?:next|later|instead)\b")


class Unread:
    """The tokens of one sentence that are not played."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._kinds = {token.kind for token in tokens}
        self._words = " ".join(token.text for token in tokens)
        self.has_save = "save" in self._kinds or bool(re.search(r"\bdc \d+ basic", self._words))
        self.offers_options = bool(_OFFERS_OPTIONS.search(self._words))

    def weaken(self, reading: Reading, first_outcome: int, scope: Scope) -> None:
        """Allow for what these words may take away. `first_outcome` is the index of the sentence's first outcome."""
        words = self._words
        if recharge := _MAY_BE_A_RECHARGE.search(words):
            reading.limit = limit_in(recharge[0]) | reading.limit
        elif _ONLY_ONCE.search(words):
            reading.limit = reading.limit or {"uses": 1}
        elif _RESTRICTS_TARGET.match(words) or (_RESTRICTS_USE.search(words) and _IS_ABOUT_THE_USER.search(words)):
            reading.is_restricted = True
        needs_a_save = self.has_save or any(token.kind == "degree" and "save" in token.text for token in self._tokens)
        if needs_a_save and not (reading.save or reading.strikes):
            raise UnreadableError
        if self.has_save and not reading.save and "basic" in words:
            del reading.outcomes[first_outcome:]
        if "temporarily immune" in words and not any(own.is_harm or own.kind == "immune" for own in reading.outcomes):
            reading.outcomes.append(Outcome("immune", duration="for 1 minute", scope=scope))
        if _MAY_END_EARLY.search(words):
            reading.uncertain_ends |= {scope}
        if _ROLLS_FOR_AN_OPTION.search(words) and not reading.does_anything:
            raise UnreadableError

    def governs_what_follows(self, reading: Reading) -> bool:
        """Whether these words bring in a check or an occasion that later sentences may be about."""
        has_check = bool(self._kinds & {"strike", "skill", *OCCASIONS})
        if reading.has_check or reading.does_anything:
            return self.has_save or has_check or bool(_A_FURTHER_CHECK.search(self._words))
        sets_a_time = _SETS_A_TIME.match(self._words) and not reading.rides_on
        return reading.trigger != "other" and bool(has_check or sets_a_time or _A_FIRST_CHECK.search(self._words))
