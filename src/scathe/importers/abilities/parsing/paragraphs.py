"""Accounting for every sentence of an ability: it is played, or it is harmless, or it is left out."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.parsing.clauses import read_clauses
from scathe.importers.abilities.parsing.concealment import read_concealment
from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.triggers import without_its_trigger
from scathe.importers.abilities.parsing.unread_risks import Unread
from scathe.importers.abilities.parsing.unread_words import (
    OCCASIONS,
    PLAYED,
    cut_at,
    names_a_result,
    narrows_target,
    split_unread,
)
from scathe.importers.abilities.parsing.whole_sentences import read_whole
from scathe.importers.abilities.scanning.sentences import Owner, Sentence
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token, scan
from scathe.importers.abilities.scanning.vocabulary import KINDS

_IS_ABOUT_THE_SAME_TARGET = re.compile(r"(?:in addition, |then,? )?(?:it|they|user|he|she|the|this|that)\b")
_NAME = re.compile(r"(?<=[a-z] )(?<!the )[A-Z][a-z]{2,20}(?: [A-Z][a-z]{2,20}){1,3}\b(?!')")
_BORROWS_RULES = re.compile(
    r"\b(?:(?:same )?effects? (?:as|of)|(?:works?|functions?) (?:as|like)|as (?:if by|per))(?: an?| the)? "
    r"(?!this|user|that|if|though)([a-z][a-z' -]{2,40})"
)
_SETS_A_CONDITION = re.compile(r"(?:if|unless) (?!(?:it|they|he|she|user) (?:ends?|moves?|moved|dies|hits?)\b)")
_NEEDS_ANOTHER = re.compile(
    rf"\b(?:toward another [a-z]{{3,12}}|activates the next time|(?:on|at) an? (?:{'|'.join(KINDS)}) or [a-z]{{3,12}})$"
)
"""The ability needs a second creature of some kind, or waits for one to come."""
_DOES_NOTHING = re.compile("unaffected|no (?:[a-z]+ ){0,2}effect|carrier|nothing happens")
_NAMES_A_SCOPE = {"save", "same_save", "degree", "hit", "critical_hit", "miss", "strike", "harmed", "regardless"}
_MAX_TRIES = 3
_SAYS_WHAT_HAPPENS = {*OUTCOMES, "unaffected", "as_degree", "new_duration", "new_amount"}


class ParagraphReader:
    """Reads the sentences of an effect, a degree or a stage into `reading`."""

    def __init__(self, reading: Reading, owner: Owner, is_passive: bool, lists_degrees: bool = False) -> None:
        self.reading, self._owner, self._is_passive = reading, owner, is_passive
        self._lists_degrees = lists_degrees
        self._depends_on_unread = False
        """An earlier sentence set up something that is not played, and later ones may depend on it."""
        self._offers_options = False
        """The user picks one of several effects. Only the first is played."""
        self._has_proviso = False
        """The last sentence was only about some targets, and the next may go on about them."""
        self._is_only_for_a_time = False
        """An opening sentence that is not played says when the ability works, as in `after it breathes, ...`."""
        self.lost_a_save = False

    def read(self, sentences: Sequence[Sentence], scope: Scope = "always") -> None:
        """Raises `UnreadableError` if something that the whole ability depends on cannot be played."""
        self._depends_on_unread, self._has_proviso, carried = False, False, scope
        notes = len(self.reading.left_out)
        for sentence in sentences:
            is_smoke = scope == "always" and read_concealment(self.reading, sentence.plain, self._owner)
            if not (is_smoke or read_whole(self.reading, sentence.plain, scope, self._is_passive)):
                carried = self._read_sentence(sentence, scope, carried)
            self._depends_on_unread |= self._offers_options and self.reading.has_check and self.reading.does_anything
        says_nothing = scope != "always" and not self.reading.following(scope) and len(self.reading.left_out) == notes
        is_resisted = self.reading.save and scope.endswith("success")
        if says_nothing and sentences and not (is_resisted or _DOES_NOTHING.search(sentences[0].plain)):
            self.reading.leave_out(sentences[0].printed)

    def _read_sentence(self, sentence: Sentence, scope: Scope, carried: Scope) -> Scope:
        """Returns the result of the check that the sentence ended on, which the next one may go on about."""
        before = self.reading
        is_opening = not (before.has_check or before.does_anything) and scope == "always"
        sentence, tokens = self._without_occasion(sentence) if is_opening else (sentence, list(scan(sentence.plain)))
        kinds = {token.kind for token in tokens}
        if kinds & {"condition", "damage", "modifier"} and not kinds & _NAMES_A_SCOPE:
            # It goes on about the result that the last sentence named.
            self._depends_on_unread |= carried != scope and not _IS_ABOUT_THE_SAME_TARGET.match(sentence.plain)
            self._depends_on_unread |= self._has_proviso and "proviso" not in kinds
            scope = carried
        if is_opening and self._is_passive and kinds & {*OCCASIONS} and not self._is_only_for_a_time:
            self._depends_on_unread = False
        played, unread, ended_on = self._play_what_is_understood(tokens, scope, is_opening)
        if not unread:
            self._note_hidden_rules(sentence, tokens, is_opening)
        elif not (played and read_whole(self.reading, _words_of(sentence, unread), scope, self._is_passive)):
            self._allow_for(Unread(unread), len(before.outcomes), scope)
            self._is_only_for_a_time |= is_opening and sentence.plain.startswith(("after ", "once ", "until "))
            self.reading.leave_out(self._quote(sentence, unread) if played else sentence.printed)
        self._has_proviso = (bool(kinds & {"degree", "hit"}) and not played) or any(
            outcome.only_if for outcome in self.reading.outcomes[len(before.outcomes) :]
        )
        return ended_on if played else carried

    def _without_occasion(self, sentence: Sentence) -> tuple[Sentence, list[Token]]:
        """An opening sentence and its tokens, less any words that say when the ability is set off."""
        if self.reading.trigger == "other":
            return sentence, _from_its_effect(list(scan(sentence.plain)))
        if self._is_passive and (rest := without_its_trigger(self.reading, sentence.plain, self._owner)):
            sentence = sentence._replace(plain=rest)
        tokens = list(scan(sentence.plain))
        if self._has_unread_occasion(tokens):
            raise UnreadableError
        return sentence, tokens

    def _play_what_is_understood(
        self, tokens: list[Token], scope: Scope, is_opening: bool
    ) -> tuple[list[Token], list[Token], Scope]:
        """Returns the tokens that were played, those that were not, and the result that the sentence ended on."""
        if self._depends_on_unread and any(token.kind in PLAYED and token.kind != "immune" for token in tokens):
            return [], tokens, scope
        usable, unread = split_unread(tokens, is_opening, is_result=scope != "always")
        if unread or not self._lists_degrees:
            usable, unread = self._up_to_its_result(usable, unread, tokens)
        played, ended_on = self._play(usable, scope)
        return played, sorted({*unread, *usable} - {*played}, key=lambda token: token.start), ended_on

    def _note_hidden_rules(self, sentence: Sentence, tokens: list[Token], is_opening: bool) -> None:
        """A sentence of ordinary words can still name something that has rules, or set a condition on the rest."""
        if named := _other_name_in(sentence, tokens, self._owner):
            self.reading.leave_out(f"what it says of {named}")
        is_description = not any(token.kind in (*PLAYED, *OCCASIONS) for token in tokens)
        if is_opening and is_description and _SETS_A_CONDITION.match(sentence.plain):
            self.reading.leave_out(sentence.printed)

    def _up_to_its_result(
        self, usable: list[Token], unread: list[Token], tokens: list[Token]
    ) -> tuple[list[Token], list[Token]]:
        """If what a result brings is not understood, only a first save stands. Later sentences may say more."""
        if not _lacks_its_result(usable):
            return usable, unread
        last_save = max((index + 1 for index, token in enumerate(usable) if token.kind == "save"), default=0)
        kept = [] if self.reading.has_check else usable[:last_save]
        return kept, tokens[len(kept) :]

    def _play(self, tokens: list[Token], scope: Scope) -> tuple[list[Token], Scope]:
        """Play the tokens, less any clause that makes no sense. Returns those played and the scope that they end in."""
        for _ in range(_MAX_TRIES):
            state = SentenceState(self.reading.copy(), self._owner, self._is_passive, scope, carried=scope)
            try:
                read_clauses(state, tokens)
            except UnreadableError:
                tokens = cut_at(tokens, state.position)[0]
                tokens = [] if _lacks_its_result(tokens) else tokens
            else:
                self.reading = state.reading
                return tokens, state.carried
        return [], scope

    def _has_unread_occasion(self, tokens: list[Token]) -> bool:
        """Whether an opening sentence says when or on whom the ability works, in words that are not understood."""
        if any(_NEEDS_ANOTHER.search(token.text) for token in tokens if token.kind == "words"):
            return True
        if any(narrows_target(tokens, index) for index in range(len(tokens)) if not self.reading.rides_on):
            return not any(token.kind in PLAYED for token in tokens) and not self._is_passive
        opens_with_condition = bool(tokens) and bool(re.match(r"(?:when|whenever|if|while)\b", tokens[0].text))
        is_description = self.reading.rides_on and not any(token.kind in (*PLAYED, "target") for token in tokens)
        return (
            opens_with_condition
            and self._is_passive
            and not is_description
            and not any(token.kind in OCCASIONS for token in tokens)
        )

    def _quote(self, sentence: Sentence, unread: list[Token]) -> str:
        return re.sub(r"\buser\b", lambda _: self._owner.name, _words_of(sentence, unread))

    def _allow_for(self, unread: Unread, first_outcome: int, scope: Scope) -> None:
        unread.weaken(self.reading, first_outcome, scope)
        self._offers_options |= unread.offers_options
        self.lost_a_save |= unread.has_save
        self._depends_on_unread |= unread.governs_what_follows(self.reading)


def _words_of(sentence: Sentence, tokens: list[Token]) -> str:
    return sentence.plain[tokens[0].start : tokens[-1].start + len(tokens[-1].text)].strip(" ,;")


def _other_name_in(sentence: Sentence, tokens: list[Token], owner: Owner) -> str:
    """The name of a spell, a creature or another ability, which has rules of its own, in otherwise harmless words."""
    words = " ".join(token.text for token in tokens if token.kind in ("words", "harmless"))
    if borrowed := _BORROWS_RULES.search(words):
        return re.split(r" (?:but|in|on|to|with)\b", borrowed[1])[0].strip()
    names = (name for name in _NAME.findall(sentence.printed) if name.split()[-1].lower() in words.split())
    return next(names, "") or next((name for name in owner.afflictions if name.lower() in words), "")


def _lacks_its_result(tokens: list[Token]) -> bool:
    """Whether the sentence names a result of a save, and then says what follows in words that are not understood."""
    return any(map(names_a_result, tokens)) and not any(token.kind in _SAYS_WHAT_HAPPENS for token in tokens)


def _from_its_effect(tokens: list[Token]) -> list[Token]:
    """Drop the words that say when it happens, which the GM judges. Whom it happens to is kept."""
    start = next((index for index, token in enumerate(tokens) if token.kind in ("save", "damage", "strike")), None)
    if start is None:
        return tokens
    if any(token.kind in ("degree", "share") or re.search(r"\bstrike$", token.text) for token in tokens[:start]):
        return tokens
    lead = [
        token
        for index, token in enumerate(tokens[:start])
        if token.kind in ("target", "user", "pronoun", "area", "within", "hit")
        and not (token.kind == "user" and index and tokens[index - 1].text == "of")
    ]
    if sum(token.kind == "target" for token in lead) > 1:
        lead = [token for token in lead if token.kind != "user"]
    verb = [
        Token("words", token.text.split()[-1], token.start)
        for token in tokens[start - 1 : start]
        if token.kind == "words" and tokens[start].kind == "damage"
    ]
    return [*lead, *verb, *tokens[start:]]
