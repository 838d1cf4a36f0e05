"""The wording of how long outcomes last."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import NEAR_THE_USER, PERMANENTLY, duration_of, first, span_in
from scathe.importers.abilities.scanning.tokens import Token
from scathe.importers.abilities.scanning.vocabulary import CANNOT_BE_ASKED_FOR

_OPENS_CLAUSE = re.compile(",? ?and|in addition,")


def _lasting(state: SentenceState, start: int) -> list[int]:
    """The indexes of the outcomes from `start` on that can have a duration."""
    outcomes = state.reading.outcomes
    return [index for index in range(start, len(outcomes)) if outcomes[index].can_last]


def note_duration(state: SentenceState, token: Token) -> None:
    """A duration applies to the outcome before it, and to earlier ones that the game gives no end of their own."""
    outcomes, text = state.reading.outcomes, token.text
    if re.match("for (?:the same|that|the duration)", text):
        _note_same_duration(state)
        return
    if re.search("damage|bleed", text) and not any(outcome.kind == "persistent" for outcome in outcomes):
        raise UnreadableError  # The damage may come later, or from something else.
    if any(word in CANNOT_BE_ASKED_FOR for word in text.split()):
        raise UnreadableError
    is_around_the_user = state.reading.trigger == "aura" or text.endswith("space")
    if duration_of(text, on_user=False) == NEAR_THE_USER and not is_around_the_user:
        raise UnreadableError  # The area may stay behind, or last only a moment.
    start = state.brackets[-1].start if state.brackets else state.sentence_start
    waiting = [index for index in _lasting(state, start) if not outcomes[index].duration]
    opens_clause = text == PERMANENTLY or (bool(_OPENS_CLAUSE.fullmatch(state.words)) and not state.is_last)
    if not waiting or (opens_clause and state.words):
        if state.previous and not opens_clause:
            raise UnreadableError
        state.duration = duration_of(text, on_user=not state.reading.has_target)
        return
    last = outcomes[waiting[-1]]
    for index in waiting:
        outcome = outcomes[index]
        duration = duration_of(text, outcome.on_user)
        if state.reading.trigger == "aura" and re.fullmatch("until the end of (?:its|their) turn", text):
            duration = "until the end of this turn"
        # In `(stupefied 2 and also paralyzed for 1 round`, the first keeps the duration of the milder result.
        keeps_its_own = last.is_extra and any(other.key == outcome.key and other.duration for other in outcomes[:start])
        if (
            outcome.key == last.key or (outcome.is_open_ended and not keeps_its_own)
        ) and duration != f"while {outcome.name}":
            outcomes[index] = replace(outcome, duration=duration)


def _note_same_duration(state: SentenceState) -> None:
    outcomes = state.reading.outcomes
    stated = [outcomes[index].duration for index in _lasting(state, 0) if outcomes[index].duration]
    earlier = [outcome.name for outcome in outcomes[:-1] if outcome.name in ("sickened", "frightened")]
    if not (stated or earlier):
        raise UnreadableError
    outcomes[-1] = replace(outcomes[-1], duration=stated[-1] if stated else f"while {earlier[-1]}")


def note_new_duration(state: SentenceState, token: Token) -> None:
    """Read `on a critical failure, the duration is 1 minute`."""
    reading, span = state.reading, span_in(token.text)
    duration = f"for {span}" if span else PERMANENTLY
    milder = reading.following(state.scope) or reading.following(state.scope.removeprefix("critical_"))
    timed = [outcome for outcome in milder if outcome.can_last and (outcome.duration or outcome.is_open_ended)]
    if "penalty" in token.text:
        milder = [*reading.following(state.scope.removeprefix("critical_")), *milder]
        timed = [outcome for outcome in milder if outcome.kind == "modifier"]
    if not timed or state.scope == "always":
        raise UnreadableError
    reading.outcomes += [replace(outcome, scope=state.scope, duration=duration) for outcome in timed]


def note_end_on_damage(state: SentenceState, _: Token) -> None:
    outcomes = state.reading.outcomes
    if state.previous != "duration" or not (outcomes and outcomes[-1].duration.startswith("for")):
        raise UnreadableError
    stated = outcomes[-1].duration
    for index in _lasting(state, state.clause_start):
        if outcomes[index].duration == stated:
            outcomes[index] = replace(outcomes[index], duration=f"{stated} or until it takes damage")


def note_escape(state: SentenceState, token: Token) -> None:
    outcomes, dc = state.reading.outcomes, first(r"\d+", token.text) or state.reading.dc
    lasting = _lasting(state, state.sentence_start if state.position else 0)
    holds = [index for index in lasting if outcomes[index].name in ("grabbed", "immobilized", "restrained")]
    if not lasting:
        raise UnreadableError
    if not holds:
        state.reading.leave_out("that it can be Escaped")
        state.reading.uncertain_ends |= {state.scope}
    for index in holds:
        outcomes[index] = replace(outcomes[index], note=f"(DC {dc})" if dc else "")


def note_repeated_save(state: SentenceState, token: Token) -> None:
    outcomes = state.reading.outcomes
    until = "until it saves at a falling DC" if " by 1" in token.text else "until it saves"
    lasting = [index for index in _lasting(state, 0) if state.scope in ("always", outcomes[index].scope)]
    has_another_dc = first(r"(?<=dc )\d+", token.text) not in ("", str(state.reading.dc))
    has_another_save = first("fortitude|reflex|will", token.text) not in ("", state.reading.save)
    has_another_end = any(outcomes[index].duration.endswith("takes damage") for index in lasting)
    if not lasting or has_another_dc or has_another_save or has_another_end:
        raise UnreadableError
    for index in lasting:
        outcome = outcomes[index]
        if outcome.is_open_ended:
            outcomes[index] = replace(outcome, duration=until)
        elif outcome.duration.startswith("for") and "until" not in outcome.duration:
            outcomes[index] = replace(outcome, duration=f"{outcome.duration} or {until}")
