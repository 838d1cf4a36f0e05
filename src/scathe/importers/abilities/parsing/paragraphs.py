"""Accounting for every sentence of an ability: it is played, or it is harmless, or it is left out."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.parsing.clauses import read_clauses
from scathe.importers.abilities.parsing.conditions_of_use import limit_in
from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.parsing.unread_words import PLAYED, cut_at, is_conditional, narrows_target, split_unread
from scathe.importers.abilities.parsing.whole_sentences import read_whole
from scathe.importers.abilities.scanning.sentences import Owner, Sentence
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token, scan
from scathe.importers.abilities.scanning.vocabulary import SPAN

_IS_ABOUT_THE_SAME_TARGET = re.compile(r"(?:in addition, |then,? )?(?:it|they|user|he|she|the|this|that)\b")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{2,20}(?: [A-Z][a-z]{2,20}){1,3}\b(?!')")
_SETS_A_CONDITION = re.compile(r"(?:if|unless) (?!(?:it|they|he|she|user) (?:ends?|moves?|moved|dies|hits?)\b)")
_MAX_TRIES = 3
_OCCASIONS = {"aura", "enters", "rider", "retaliates", "hurt", "dies"}
_SAYS_WHAT_HAPPENS = {*OUTCOMES, "unaffected", "as_degree", "new_duration", "dice"}
_RESTRICTS_USE = re.compile(
    r"can't (?:use|do|activate) (?:this|it|so|that|the)\b|\bonly (?:once|if|when|while|works)|can (?:use"
    r"|do) [^.]{0,40}(?:only|if)"
    r"|no effect (?:if|unless|outside)|is (?:then )?no longer|can only(?! have)"
)
_ONLY_ONCE = re.compile(
    r"(?:during which time [a-z ]{2,20} can't use this ability$|can't use this ability again until)"
)
_OFFERS_OPTIONS = re.compile(r"\b(?:one of (?:two|three|its (?:two|three|four)|the following)|chooses one|options)")
_ROLLS_FOR_AN_OPTION = re.compile(r"\broll \dd\d")
_MAY_BE_A_RECHARGE = rf"(?:can't|recharg|wait)[^.;]{{0,80}}?(?:\dd\d rounds|(?:again|this ability) for {SPAN})"
_MAY_END_EARLY = re.compile(
    r"\b(?:until|as long as|while|ends?\b(?! (?:its|their|of))|lasts?|persists?|recover|new (?:[a-z]+ )?save|duration)"
)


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
        self.lost_a_save = False

    def read(self, sentences: Sequence[Sentence], scope: Scope = "always") -> None:
        """Raises `UnreadableError` if something that the whole ability depends on cannot be played."""
        self._depends_on_unread, self._has_proviso, carried = False, False, scope
        notes = len(self.reading.left_out)
        for sentence in sentences:
            if not read_whole(self.reading, sentence.plain, scope, self._is_passive):
                carried = self._read_sentence(sentence, scope, carried)
            self._depends_on_unread |= self._offers_options and self.reading.has_check and self.reading.does_anything
        says_nothing = scope != "always" and not self.reading.following(scope) and len(self.reading.left_out) == notes
        if says_nothing and sentences and not re.search("unaffected|no (?:ill )?effect|carrier", sentences[0].plain):
            self.reading.leave_out(sentences[0].printed)

    def _read_sentence(self, sentence: Sentence, scope: Scope, carried: Scope) -> Scope:
        """Returns the result of the check that the sentence ended on, which the next one may go on about."""
        tokens, before = list(scan(sentence.plain)), self.reading
        kinds = {token.kind for token in tokens}
        is_opening = not (before.has_check or before.does_anything) and scope == "always"
        if is_opening and before.trigger == "other":
            tokens = _without_occasion(tokens)
        elif is_opening and self._has_unread_occasion(tokens):
            raise UnreadableError
        goes_on = kinds & {"condition", "damage", "modifier"} and not kinds & {
            "save",
            "degree",
            "hit",
            "strike",
            "harmed",
        }
        if goes_on and carried != scope:
            self._depends_on_unread |= not _IS_ABOUT_THE_SAME_TARGET.match(sentence.plain)
            scope = carried
        self._depends_on_unread |= bool(goes_on) and self._has_proviso and "proviso" not in kinds
        usable, unread = split_unread(tokens, is_opening, is_result=scope != "always")
        if self._depends_on_unread and kinds & {*PLAYED} - {"immune"}:
            usable, unread = [], tokens
        if unread or not self._lists_degrees:
            usable, unread = self._up_to_its_result(usable, unread, tokens)
        played, ended_on = self._play(usable, scope)
        unread = sorted({*unread, *usable} - {*played}, key=lambda token: token.start)
        if not unread and (named := _other_name_in(sentence, tokens)):
            self.reading.leave_out(f"what it says of {named}")
        if not (unread or kinds & {*PLAYED, *_OCCASIONS}) and is_opening and _SETS_A_CONDITION.match(sentence.plain):
            self.reading.leave_out(sentence.printed)
        if unread:
            self._note_unread(unread, len(before.outcomes), scope)
            self.reading.leave_out(self._quote(sentence, unread) if played else sentence.printed)
        self._has_proviso = ("degree" in kinds and not played) or any(
            outcome.only_if for outcome in self.reading.outcomes[len(before.outcomes) :]
        )
        return ended_on if played else carried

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
            state = SentenceState(self.reading.copy(), self._owner, self._is_passive, scope)
            try:
                read_clauses(state, tokens)
            except UnreadableError:
                tokens = cut_at(tokens, state.position)[0]
                tokens = [] if _lacks_its_result(tokens) else tokens
            else:
                self.reading = state.reading
                return tokens, state.scope
        return [], scope

    def _has_unread_occasion(self, tokens: list[Token]) -> bool:
        """Whether an opening sentence says when or on whom the ability works, in words that are not understood."""
        if any(narrows_target(tokens, index) for index in range(len(tokens)) if not self.reading.rides_on):
            return not any(token.kind in PLAYED for token in tokens) and not self._is_passive
        opens_with_condition = bool(tokens) and bool(re.match(r"(?:when|whenever|if|while)\b", tokens[0].text))
        return opens_with_condition and self._is_passive and not any(token.kind in _OCCASIONS for token in tokens)

    def _quote(self, sentence: Sentence, unread: list[Token]) -> str:
        words = sentence.plain[unread[0].start : unread[-1].start + len(unread[-1].text)].strip(" ,;")
        return re.sub(r"\buser\b", lambda _: self._owner.name, words)

    def _note_unread(self, unread: list[Token], start: int, scope: Scope) -> None:
        """Make sure that what is played is no stronger for the lack of these words."""
        reading, kinds = self.reading, {token.kind for token in unread}
        words = " ".join(token.text for token in unread)
        if recharge := first(_MAY_BE_A_RECHARGE, words):
            reading.limit = limit_in(recharge) | reading.limit
        elif _ONLY_ONCE.search(words):
            reading.limit = reading.limit or {"uses": 1}
        elif _RESTRICTS_USE.search(words) and first(r"\b(?:user|this ability|it can't)\b", words):
            reading.is_restricted = True
        has_save = "save" in kinds or bool(re.search(r"\bdc \d+ basic", words))
        needs_a_save = has_save or any(token.kind == "degree" and "save" in token.text for token in unread)
        if needs_a_save and not (reading.save or reading.strikes):
            raise UnreadableError
        if has_save and not reading.save and "basic" in words:
            del reading.outcomes[start:]
        if _MAY_END_EARLY.search(words):
            reading.uncertain_ends |= {scope}
        if _ROLLS_FOR_AN_OPTION.search(words) and not reading.does_anything:
            raise UnreadableError
        self._offers_options |= bool(_OFFERS_OPTIONS.search(words))
        self.lost_a_save |= has_save
        if reading.has_check or reading.does_anything:
            self._depends_on_unread |= has_save or bool(kinds & {"strike", "skill", *_OCCASIONS} or "check" in words)
        elif reading.trigger != "other":
            sets_up = kinds & {"strike", "skill", *_OCCASIONS} or re.search(
                r"\b(?:check|hits?|attempts?|chooses?(?! one))\b", words
            )
            self._depends_on_unread |= bool(sets_up) or is_conditional(words)


def _other_name_in(sentence: Sentence, tokens: list[Token]) -> str:
    """The name of a spell, a creature or another ability, which has rules of its own, in otherwise harmless words."""
    words = " ".join(token.text for token in tokens if token.kind in ("words", "harmless"))
    return next((name for name in _NAME.findall(sentence.printed) if name.split()[-1].lower() in words.split()), "")


def _lacks_its_result(tokens: list[Token]) -> bool:
    """Whether the sentence names a result of a save, and then says what follows in words that are not understood."""
    names_result = any(
        token.kind == "degree" or (token.kind == "save" and token.text.endswith(" or")) for token in tokens
    )
    return names_result and not any(token.kind in _SAYS_WHAT_HAPPENS for token in tokens)


def _without_occasion(tokens: list[Token]) -> list[Token]:
    """Drop the words that say when it happens, which the GM judges. Whom it happens to is kept."""
    start = next((index for index, token in enumerate(tokens) if token.kind in ("save", "damage", "strike")), None)
    if start is None:
        return tokens
    if any(
        token.kind in ("degree", "share") or re.search(r"\bstrike$", token.text)
        for token in tokens[:start]
        if token.kind != "rider"
    ):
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
