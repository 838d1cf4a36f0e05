"""The wording of saves and skill checks, and of the results that outcomes depend on."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.scanning.tokens import Token
from scathe.importers.abilities.scanning.vocabulary import STATE

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_JOINS_CLAUSES = re.compile(r"(?:,|\band|\bbut|\bplus)$")


def note_save(state: SentenceState, token: Token) -> None:
    reading, text = state.reading, token.text
    save, dc = _SAVES[first("fort|ref|will", text)], int(first(r"\d+", text))
    is_another = reading.save and ((save, dc) != (reading.save, reading.dc) or state.scope != "always")
    if is_another or reading.skill or state.only_if or _is_rolled_by_the_user(state, text):
        raise UnreadableError
    if reading.strikes:
        reading.save_follows = "critical_hit" if state.scope == "critical_hit" else "hit"
        state.scope = "always"
        if "basic" in text:
            state.rescope("always", state.sentence_start)
    reading.save, reading.dc, reading.is_basic = save, dc, reading.is_basic or "basic" in text
    if text.startswith("unless"):
        state.rescope("failure", state.clause_start)
    elif text.endswith((" or", "avoid", "resist")) or "fail" in text:
        state.scope, state.subject, reading.has_own_result = "failure", "target", True
        state.start_clause()


def _is_rolled_by_the_user(state: SentenceState, text: str) -> bool:
    if not text.startswith(("must", "can", "attempt")):
        return False
    follows_the_user = state.previous == "user" or (state.previous == "pronoun" and not state.reading.is_crowd)
    is_users = state.subject == "user" and (follows_the_user or state.first_subject == "user")
    return not state.reading.has_target or (is_users and not state.words.endswith(("and", "who", "which")))


def note_skill_check(state: SentenceState, token: Token) -> None:
    reading = state.reading
    if reading.has_check or reading.does_anything:
        raise UnreadableError
    reading.skill, reading.against = token.text.split()[2], token.text.split()[-2]


def note_result(state: SentenceState, token: Token) -> None:
    """`on a failure` governs what follows it, unless it closes a clause, as in `slowed 2 on a failure`."""
    scope = _scope_of(token, state.reading)
    if state.clause_has_outcomes and token.text.startswith(("on", "if")) and not _JOINS_CLAUSES.search(state.words):
        state.rescope(scope, state.clause_start)
        state.offers_choice = False
    else:
        state.adds = False
    state.scope, state.subject = scope, "target"
    state.start_clause()


def _scope_of(token: Token, reading: Reading) -> Scope:
    critical = "critical_" if "critical" in token.text and " or " not in token.text else ""
    if token.kind == "degree" and (reading.save or reading.skill):
        return critical + ("failure" if "fail" in token.text else "success")
    if reading.save or "fail" in token.text or not (reading.strikes or reading.rides_on):
        raise UnreadableError
    return f"{critical}hit"


def note_same_as(state: SentenceState, token: Token) -> None:
    """Read `as failure` or `as stage 2`."""
    reading, scope = state.reading, re.sub(r"^as (?:on |with )?(?:a )?", "", token.text).replace(" ", "_")
    reading.outcomes += [replace(outcome, scope=state.scope) for outcome in reading.following(scope)]
    state.clause_start = state.sentence_start = len(reading.outcomes)


def note_harmed(state: SentenceState, _: Token) -> None:
    if not state.reading.is_basic or state.scope != "always":
        raise UnreadableError
    state.scope = "harmed"
    state.start_clause()


def note_proviso(state: SentenceState, token: Token) -> None:
    """Read `if it is already frightened,`. What follows in the sentence depends on it."""
    is_trailing = state.clause_has_outcomes and not re.search(r"\b(?:and|but|plus)\b", state.words)
    if is_trailing or state.only_if or not (state.reading.save or state.reading.outcomes):
        raise UnreadableError
    state.only_if = first(rf"\b{STATE}\b", token.text) + " by this" * bool(re.search("(?:by|from) this", token.text))
    state.subject = "target"
    state.start_clause()


def note_any_result(state: SentenceState, _: Token) -> None:
    state.scope = "always"
