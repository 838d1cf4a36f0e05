"""Recording an outcome, once it is clear that the sentence puts it on the target and does not merely mention it."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import (
    PERMANENTLY,
    Outcome,
    duration_of,
    first,
    outcome_of,
    span_in,
)
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token
from scathe.importers.abilities.scanning.vocabulary import DESCRIBED_CONDITIONS, DICE, TYPE, VALUED

_INFLICTS = re.compile(r"\b(?:deal|inflict|caus|knock|mak|leav|render|giv|bit|expos|for$|plus$|against$)")
_SUFFERS = re.compile(
    r"\b(?:takes?|taking|is|are|be|being|becomes?|becoming|fall(?:s|ing)?|drops?|land(?:s|ing)|gains?|suffers?"
    r"|knocked)\b"
)
_BEFALLS = re.compile(r"(?:then |also )?(?:is|becomes|takes)(?: then| also)?")
_BUT_SUFFERS = re.compile(r",? ?but (?:then )?(?:is|becomes|takes)")
_DOES_MORE_THAN_WASTE_TIME = re.compile(
    "attack|strik|mov|strid|step|fl[ey]|kneel|prone|drop|releas|cast|descend|approach|toward|seek|eat|drink|each|if "
    "|until|as user|command|obey|help|aid|defend|stand|remov|clear|wip"
)
_ANOTHER_NAME_GAINS = re.compile(r"\bthe [a-z -]{2,30} (?:gains?|is|becomes?)$")
_NEGATED = re.compile(r"(?:\bnot|n't|\bnever|\bpartially)(?: (?:be|become|fall|knocked|take|gain))*$")
_OTHER_SUBJECT = re.compile(
    r"(?:^|[,;] |and |or )(?:the|its|their|user's) [a-z' -]{2,30} (?:takes?|is|becomes?)(?: an?)?$"
)


def note_outcome(state: SentenceState, token: Token) -> None:
    reading = state.reading
    outcome = _exposure(token.text, state.owner) if token.kind == "exposed" else outcome_of(token)
    _note_manner(reading, token.text, outcome)
    if not _can_be_played(state, token, outcome):
        raise UnreadableError
    if _is_another_choice_of_type(state, outcome):
        return
    if token.kind == "raises" and _adds_to_the_last(state, outcome):
        return
    is_an_alternative = token.kind == "raises" and (not outcome.name or state.words.endswith("or"))
    if is_an_alternative or state.words.endswith("maximum of"):
        raise UnreadableError
    follows_outcome = state.previous in (*OUTCOMES, "duration") and state.clause_has_outcomes
    is_after_a_basic_save = state.previous in (")", "save") and reading.is_basic and state.words in ("and", "plus")
    follows_outcome |= is_after_a_basic_save and outcome.kind == "persistent" and state.scope == "always"
    if follows_outcome and re.search(r"\bor\b", state.words):
        state.offers_choice = True
        state.start_clause()
    on_user = _helps_the_user(state, outcome) or _hinders_the_user(state, outcome, follows_outcome)
    if not (outcome.is_benefit or on_user or _is_inflicted(state, token, outcome, follows_outcome)) or _restates_damage(
        state, outcome
    ):
        raise UnreadableError
    follows_a_save = reading.save and not reading.is_basic and outcome.kind in ("condition", "modifier")
    if outcome.kind == "share" or (follows_a_save and not on_user):
        state.needing_a_result.append(len(reading.outcomes))
    # In `an additional 1d4 fire and 1d4 cold damage`, both amounts are additional.
    is_also_extra = outcome.is_harm and state.previous == "damage" and follows_outcome and reading.outcomes[-1].is_extra
    needs_a_hit = reading.strikes and not reading.save and state.scope == "always" and not on_user
    reading.outcomes.append(
        replace(
            outcome,
            scope="hit" if needs_a_hit else state.scope,
            on_user=on_user,
            only_if=state.only_if,
            is_extra=outcome.is_extra or ((state.adds or is_also_extra) and not state.offers_choice),
            is_instead="instead" in state.words,
            duration=outcome.duration or (state.duration if outcome.can_last else ""),
        )
    )


def _note_manner(reading: Reading, text: str, outcome: Outcome) -> None:
    """Precision is a trait of the whole power, so it can be played only where all its damage is of that kind."""
    if "precision" in text and reading.strikes and not any(earlier.is_harm for earlier in reading.outcomes):
        reading.traits += ("precision",)
    elif "precision" in text or (outcome.is_harm and "precision" in reading.traits):
        reading.leave_out("that its extra damage is precision damage")
    if " action" in text and _DOES_MORE_THAN_WASTE_TIME.search(text):
        reading.leave_out("what the target must spend its actions on (played as slowed)")
    if "nonlethal" in text:
        reading.leave_out("that some of its damage is nonlethal")


def _can_be_played(state: SentenceState, token: Token, outcome: Outcome) -> bool:
    reading = state.reading
    if state.only_if and not state.can_depend(outcome):
        return False
    match token.kind:
        case "drain":
            return _can_drain(state)
        case "healing":  # With several targets, the user would heal once for each.
            return not reading.is_crowd or reading.helps_allies or state.scope != "always"
        case "lost_actions":
            return state.subject == "target" and not state.words.endswith("can")
        case "share":  # A share applies to all of the damage, and not to one type among several.
            return not first(TYPE, token.text) or len({harm.key for harm in reading.outcomes if harm.is_harm}) < 2
    return True


def _can_drain(state: SentenceState) -> bool:
    """Whether the damage that the user gains from is this ability's own, dealt to one target."""
    reading = state.reading
    deals_damage = any(earlier.kind == "damage" for earlier in reading.outcomes)
    return deals_damage and state.subject == "user" and not (reading.strikes or reading.is_crowd or reading.area)


def _helps_the_user(state: SentenceState, outcome: Outcome) -> bool:
    """Raises `UnreadableError` for a benefit to others that cannot be played."""
    if not outcome.is_benefit or state.reading.helps_allies:
        return False
    if state.scope == "always":
        if state.subject == "target" or state.previous == "area" or (state.reading.feet and not state.subject):
            raise UnreadableError
    elif outcome.kind in ("condition", "modifier"):
        return state.subject == "user" or bool(_ANOTHER_NAME_GAINS.search(state.words))
    elif state.previous == "target" and " " not in state.words:
        raise UnreadableError  # As in `the target regains 2d6 hp`.
    return True


def _hinders_the_user(state: SentenceState, outcome: Outcome, follows_outcome: bool) -> bool:
    """Whether this is a price that the user pays, as in `the warden is then slowed 1`."""
    reading = state.reading
    if not (outcome.kind in ("condition", "modifier") and outcome.can_last and reading.has_check):
        return False
    if reading.save and state.scope != "always" and (reading.trigger == "other" or reading.is_crowd or reading.area):
        return False  # A result that falls on the user is likelier to be that of the user's own save.
    if state.first_subject == "user" and _BUT_SUFFERS.fullmatch(state.words):
        return True
    if follows_outcome:
        return reading.outcomes[-1].on_user and not reading.outcomes[-1].is_benefit
    return state.previous == state.subject == "user" and bool(_BEFALLS.fullmatch(state.words))


def _is_another_choice_of_type(state: SentenceState, outcome: Outcome) -> bool:
    """In `2d6 cold or 2d6 fire damage`, the user always picks the first."""
    if state.words != "or" or state.previous != "damage":
        return False
    last = state.reading.outcomes[-1]
    return last.name != outcome.name and last.of_type(outcome.name).phrase() == outcome.phrase()


def _adds_to_the_last(state: SentenceState, outcome: Outcome) -> bool:
    """Read the second half of `drained 1, or increases its drained value by 1, to a maximum of 4`."""
    outcomes = state.reading.outcomes
    if not (state.words.endswith("or") and outcomes):
        return False
    if outcomes[-1].phrase() != f"{outcome.name or outcomes[-1].name} {outcome.amount}":
        return False
    outcomes[-1] = replace(outcomes[-1], note=outcome.note)
    return True


def _restates_damage(state: SentenceState, outcome: Outcome) -> bool:
    """Whether this is a second main damage, or a degree's total. Adding either to the first would be too much."""
    if not outcome.is_harm:
        return False
    outcomes = state.reading.outcomes
    if state.scope == "always":
        return any(earlier.is_harm and earlier.scope == "always" for earlier in outcomes[: state.sentence_start])
    is_repeated = any(earlier.key == outcome.key and earlier.scope == "always" for earlier in outcomes)
    return is_repeated and not (outcome.is_extra or state.adds)


def _is_inflicted(state: SentenceState, token: Token, outcome: Outcome, follows_outcome: bool) -> bool:
    words = state.words
    if _NEGATED.search(words) or _OTHER_SUBJECT.search(words) or (outcome.name == "dead" and state.scope == "always"):
        return False
    if token.kind == "condition" and re.search(r"(?:^|, |from )the$|of (?:its|their)$", words) and not follows_outcome:
        return False  # As in `on a success, the fascinated condition ends`.
    needs_no_verb = (
        outcome.kind == "exposed"
        or outcome.name in ("pushed", "pulled", "release")
        or outcome.duration.endswith("turn")
    )
    needs_no_verb |= state.subject == "target" and (
        token.kind == "raises" or " take " in token.text or outcome.name in DESCRIBED_CONDITIONS
    )
    if follows_outcome or needs_no_verb or _INFLICTS.search(words):
        return True
    if state.brackets and state.brackets[-1].start > state.sentence_start and words in ("", "or"):
        return True  # `enfeebled 1 (or enfeebled 2 on a critical hit)`
    if state.subject == "user" or (state.first_subject == "user" and not state.reading.has_target):
        return False
    if outcome.is_harm and "take" in words and not state.reading.has_target and state.scope == "always":
        return False  # Some word that is not known names whoever takes it.
    stands_alone = outcome.is_harm and len(words) < 5
    return bool(_SUFFERS.search(words)) or state.scope != "always" or stands_alone


def _exposure(text: str, owner: Owner) -> Outcome:
    named = set(re.split(r" to |^plus ", text)[1].split()) - {"the", "its", "their", "his", "her", "user", "user's"}
    matches = [name for name in owner.afflictions if named and named <= set(name.lower().split())]
    if len(matches) != 1:
        raise UnreadableError
    return Outcome("exposed", matches[0])


def note_unaffected(state: SentenceState, _: Token) -> None:
    if state.reading.save:
        state.reading.outcomes.append(Outcome("share", amount="no", scope=state.scope))


def note_reduction(state: SentenceState, token: Token) -> None:
    state.reading.reduces = int(first(r"\d+", token.text))


def note_instead(state: SentenceState, _: Token) -> None:
    """Read the end of `on a critical failure, it is stunned 2 instead`."""
    outcomes = state.reading.outcomes
    if not (state.clause_has_outcomes and state.scope.startswith("critical")) or state.only_if or state.adds:
        raise UnreadableError
    outcomes[state.clause_start :] = [replace(outcome, is_instead=True) for outcome in outcomes[state.clause_start :]]


def note_instead_of(state: SentenceState, token: Token) -> None:
    """Read the end of `as failure, but paralyzed instead of confused`."""
    reading, name = state.reading, outcome_of(token._replace(kind="condition")).name
    if not state.clause_has_outcomes or state.only_if:
        raise UnreadableError
    *earlier, last = reading.outcomes
    if state.brackets:  # The result that it belongs to is still to come.
        reading.outcomes[-1] = replace(last, is_instead=True)
        return
    kept = [outcome for outcome in earlier if (outcome.name, outcome.scope) != (name, state.scope) or name == last.name]
    reading.outcomes = [*kept, replace(last, is_instead=True)]
    state.sentence_start = state.clause_start = len(kept)
    state.needing_a_result.clear()


def _note_new_value(state: SentenceState, value: str) -> None:
    """Read the end of `as failure, but the condition's value is 2`."""
    valued = [outcome for outcome in state.reading.following(state.scope) if outcome.name in VALUED]
    if not valued or state.previous != "as_degree":
        raise UnreadableError
    state.reading.outcomes += [replace(outcome, amount=value) for outcome in valued]


def note_new_amount(state: SentenceState, token: Token) -> None:
    """Read `(2 rounds on a critical failure)` or `the penalty is -2` as an earlier outcome with that change."""
    outcomes, text = state.reading.outcomes, token.text
    span = duration_of(text, on_user=False) if span_in(text) or text == PERMANENTLY else ""
    if span:
        earlier = [outcome for outcome in outcomes[-1:] if outcome.can_last]
    elif "value" in text:
        _note_new_value(state, first(r"\d", text))
        return
    elif "-" in text:
        earlier = [outcome for outcome in outcomes if outcome.kind == "modifier"]
    else:
        is_persistent = "persistent" in text or "bleed" in text
        earlier = [
            outcome for outcome in outcomes if outcome.kind == "persistent" or (outcome.is_harm and not is_persistent)
        ]
    if not earlier or (not span and earlier[-1].scope == "always" and state.reading.save):
        raise UnreadableError
    last = earlier[-1]
    state.start_clause()
    state.needing_a_result.append(len(outcomes))
    if span:
        timed = [
            outcome
            for outcome in outcomes[state.sentence_start : -1]
            if last.duration and (outcome.duration, outcome.scope) == (last.duration, last.scope)
        ]
        outcomes += [replace(outcome, duration=span, scope=state.scope) for outcome in (*timed, last)]
        return
    if last.kind == "modifier":
        changed = replace(last, amount=re.sub(r"-\d+", first(r"-\d+", text), last.amount))
    else:
        changed = replace(last, amount=first(DICE, text))
    outcomes.append(replace(changed, scope=state.scope))
