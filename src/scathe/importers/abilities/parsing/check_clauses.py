"""The wording of saves and skill checks, and of the results that outcomes depend on."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.provisos import proviso_in
from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, first
from scathe.importers.abilities.scanning.tokens import Token

_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_MANEUVERS = {"grapple": ("fortitude", "grabbed"), "trip": ("reflex", "prone"), "shove": ("fortitude", "pushed")}
_NEGATED = ("condition", "modifier", "exposed", "persistent")
_JOINS_CLAUSES = re.compile(r"(?:,|\band|\bbut|\bplus)$")


def note_save(state: SentenceState, token: Token) -> None:
    reading, text = state.reading, token.text
    save, dc = _SAVES[first("fort|ref|will", text)], int(first(r"\d+", text))
    if reading.rides_on and state.scope == "critical_hit":
        if reading.outcomes:
            raise UnreadableError
        reading.needs_critical, state.scope = True, "always"
    if state.only_if and reading.strikes and not (reading.save or state.only_if.endswith("by this")):
        reading.save_requires, state.only_if = (f"target {state.only_if}",), ""
    is_another = reading.save and ((save, dc) != (reading.save, reading.dc) or state.scope != "always")
    if is_another or reading.skill or state.only_if or _is_rolled_by_the_user(state, text):
        raise UnreadableError
    if reading.strikes:
        reading.save_follows = "critical_hit" if state.scope == "critical_hit" else "hit"
        state.scope = state.carried = "always"
        if "basic" in text:
            state.rescope("always", state.sentence_start)
    reading.save, reading.dc, reading.is_basic = save, dc, reading.is_basic or "basic" in text
    if text.startswith(("unless", "on a failed")):
        state.rescope_the_targets("failure", state.clause_start)
    elif text.endswith((" or", "avoid", "resist")) or "fail" in text:
        state.scope, state.subject, reading.has_own_result = "failure", "target", True
        state.carried = state.scope
    state.start_clause()


def note_same_save(state: SentenceState, token: Token) -> None:
    """Read `must succeed at the Will save or`, where the text has opened with that save's DC."""
    reading = state.reading
    if not reading.save or reading.save not in token.text or reading.does_anything:
        raise UnreadableError
    note_save(state, token._replace(text=token.text.replace(reading.save, f"dc {reading.dc} {reading.save}")))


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
    if maneuver := _MANEUVERS.get(token.text.split()[-1]):
        reading.skill, (reading.against, condition) = "athletics", maneuver
        reading.outcomes.append(Outcome("condition", condition, scope="success"))
        reading.traits += ("attack", "melee")
        reading.leave_out(f"what a critical result of the {token.text.split()[-1].title()} adds")
    else:
        reading.skill, reading.against = token.text.split()[2], token.text.split()[-2]


def note_result(state: SentenceState, token: Token) -> None:
    """`on a failure` governs what follows it, unless it closes a clause, as in `slowed 2 on a failure`."""
    scope = _scope_of(token, state.reading)
    if token.kind == "hit" and state.is_last and not state.clause_has_outcomes and len(state.reading.strikes) > 1:
        raise UnreadableError  # The later Strike depends on the earlier one.
    state.reading.saves_once |= token.text.startswith("if either") and token.kind == "hit"
    if token.kind == "hit" and "living" in token.text:
        state.reading.require("target living")
    if state.clause_has_outcomes and token.text.startswith(("on", "if")) and not _JOINS_CLAUSES.search(state.words):
        state.rescope(scope, state.clause_start)
        state.offers_choice = False
    else:
        state.adds, state.carried = False, state.carried if state.brackets else scope
    state.scope, state.subject = scope, "target"
    state.start_clause()


def _scope_of(token: Token, reading: Reading) -> Scope:
    critical = "critical_" if "critical" in token.text and " or " not in token.text else ""
    if token.kind == "degree" and (reading.save or reading.skill):
        return critical + ("failure" if "fail" in token.text else "success")
    if token.kind == "miss" and reading.strikes and not reading.save:
        return "miss"
    if token.kind == "miss" or reading.save or "fail" in token.text or not (reading.strikes or reading.rides_on):
        raise UnreadableError
    return f"{critical}hit"


def note_same_as(state: SentenceState, token: Token) -> None:
    """Read `as failure` or `as stage 2`."""
    reading, scope = state.reading, re.sub(r"^as (?:on |with )?(?:a )?", "", token.text).replace(" ", "_")
    if scope == "failure" and not reading.following(scope) and reading.left_out:
        raise UnreadableError  # It changes something that is not played.
    reading.outcomes += [replace(outcome, scope=state.scope) for outcome in reading.following(scope)]
    state.clause_start = state.sentence_start = len(reading.outcomes)


def note_harmed(state: SentenceState, _: Token) -> None:
    reading = state.reading
    is_certain = not reading.has_check and any(outcome.is_harm for outcome in reading.outcomes)
    follows_damage = state.is_last and any(outcome.is_harm for outcome in reading.outcomes[state.clause_start :])
    if not (reading.is_basic or is_certain) or state.scope != "always" or follows_damage:
        raise UnreadableError
    state.scope = state.carried = "always" if is_certain else "harmed"
    if state.is_last:
        state.rescope(state.scope, state.clause_start)
    state.start_clause()


def note_proviso(state: SentenceState, token: Token) -> None:
    """Read `if it is already frightened,`. What follows depends on it, or what came before if it ends the sentence."""
    is_trailing = state.clause_has_outcomes and not re.search(r"\b(?:and|but|plus)\b", state.words)
    reading = state.reading
    if state.only_if or not (reading.save or reading.strikes or reading.outcomes):
        raise UnreadableError
    if not (only_if := proviso_in(token.text)):
        raise UnreadableError
    if is_trailing:
        # In `it is slowed 1, or stunned 1 if it is undead`, the one takes the place of the other.
        is_alone = len(reading.outcomes) == state.clause_start + 1 and not (state.offers_choice or state.brackets)
        if not (is_alone and state.is_last and state.can_depend(reading.outcomes[-1])):
            raise UnreadableError
        reading.outcomes[-1] = replace(reading.outcomes[-1], only_if=only_if)
        return
    if state.is_last:
        raise UnreadableError
    state.only_if = only_if
    state.subject = "target"
    state.start_clause()


def note_kind(state: SentenceState, token: Token) -> None:
    """Read the end of each half of `drained 1 if living, or stunned 1 if undead`."""
    outcomes = state.reading.outcomes
    is_alone = len(outcomes) == state.clause_start + 1 and not (state.offers_choice or state.brackets or state.words)
    if not (is_alone and outcomes[-1].kind == "condition") or state.only_if:
        raise UnreadableError
    outcomes[-1] = replace(outcomes[-1], only_if=token.text.removeprefix("if "))
    state.start_clause()


def note_other_check(state: SentenceState, token: Token) -> None:
    """Read the end of `a Reflex save or Acrobatics check`."""
    if state.previous != "save":
        raise UnreadableError
    state.reading.leave_out(f"that {token.text.split(' check')[0].split()[-1].title()} can replace the save")


def note_negation(state: SentenceState, _: Token) -> None:
    """In `it is slowed 1 (DC 20 Will negates)`, what came before the save needs a failure."""
    reading = state.reading
    if state.previous == "save" and not (reading.is_basic or reading.strikes):
        reading.outcomes = [
            replace(outcome, scope="failure") if outcome.scope == "always" and outcome.kind in _NEGATED else outcome
            for outcome in reading.outcomes
        ]
        state.scope = "success" if reading.following("failure") and not state.brackets else state.scope


def note_any_result(state: SentenceState, _: Token) -> None:
    state.scope = state.carried = "always"
