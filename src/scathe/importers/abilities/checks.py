"""The wording of saves and skill checks, and of the results that outcomes depend on."""

import re
from dataclasses import replace

from scathe.importers.abilities.outcomes import first
from scathe.importers.abilities.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.sentence_state import SentenceState
from scathe.importers.abilities.tokens import Token

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_JOINS_CLAUSES = re.compile(r"(?:,|\band|\bbut|\bplus)$")


def note_save(state: SentenceState, token: Token) -> None:
    reading, text = state.reading, token.text
    save, dc = _SAVES[first("fort|ref|will", text)], int(first(r"\d+", text))
    is_another = reading.save and ((save, dc) != (reading.save, reading.dc) or state.scope != "always")
    if is_another or reading.skill or _is_rolled_by_the_user(state, text):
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
    return not state.reading.has_target or (
        state.subject == "user" and not state.words.endswith(("and", "who", "which"))
    )


def note_skill_check(state: SentenceState, token: Token) -> None:
    reading, words = state.reading, token.text.split()
    if reading.has_check or reading.does_anything:
        raise UnreadableError
    reading.skill, reading.against = words[2], words[-2]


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


def note_any_result(state: SentenceState, _: Token) -> None:
    state.scope = "always"
