"""Reads one sentence's tokens from left to right, and hands each to the function for its kind."""

import re
from collections.abc import Callable

from scathe.importers.abilities.parsing import check_clauses, duration_clauses, outcome_clauses, strike_clauses
from scathe.importers.abilities.parsing.conditions_of_use import limit_in
from scathe.importers.abilities.parsing.reading import SHARES_A_RECHARGE, UnreadableError
from scathe.importers.abilities.parsing.sentence_state import OpenBracket, SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, first
from scathe.importers.abilities.parsing.target_clauses import (
    MOST_HELD,
    area_in,
    note_target,
    requirements_in,
    singled_out,
)
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token
from scathe.importers.abilities.scanning.vocabulary import NOUN, STATE, kind_named

_ADDS = re.compile(r"\b(?:also|plus|as well|addition)\b")
_PREPOSITION = re.compile(r"\b(?:of|to|from|by|with|around|at|on|near)$")
_BEFORE_A_VERB = re.compile(r"(?:^|,|\b(?:and|then|or|can|to|[a-z]{3,12}ly))$")
"""This tells `it flies` from `a cloud of flies`."""
_TAKEN_FROM = re.compile(r"\b(?:has|have|had) [a-z]{3,12} from$")
_FOR_ONE_ATTACK = re.compile(r"for (?:this|that|the) (?:attack|strike)")
_REACH = 5


def read_clauses(state: SentenceState, tokens: list[Token]) -> None:
    """Add the sentence to `state.reading`. If it raises `UnreadableError`, `state.position` is the token at fault."""
    state.subject = state.first_subject = "" if state.scope == "always" else "target"
    state.sentence_start = state.clause_start = len(state.reading.outcomes)
    for index, token in enumerate(tokens):
        state.position, state.is_last = index, index == len(tokens) - 1
        if token.kind == "words":
            state.words = token.text
            state.adds |= bool(_ADDS.search(token.text))
            state.duration = "" if "but" in token.text else state.duration
            continue
        if state.previous in ("condition", "modifier") and _FOR_ONE_ATTACK.fullmatch(token.text):
            raise UnreadableError
        if token.kind not in ("harmless", "distance"):
            _READERS[token.kind](state, token)
        state.words, state.previous = "", token.kind
        state.first_subject = state.first_subject or state.subject
    if state.offers_choice or any(state.reading.outcomes[index].scope == "always" for index in state.needing_a_result):
        raise UnreadableError


def _punctuation(state: SentenceState, token: Token) -> None:
    if token.kind == "(":
        state.brackets.append(OpenBracket(state.scope, state.clause_start, len(state.reading.outcomes)))
        state.adds = False
    if token.kind != ")":
        state.start_clause()
    elif state.brackets:
        state.scope, state.clause_start, _ = state.brackets.pop()


def _subject(state: SentenceState, token: Token) -> None:
    match token.kind:
        case "target" if proviso := singled_out(state.reading, token.text, opens_sentence=not state.first_subject):
            state.only_if, state.subject, state.reading.has_target = proviso, "target", True
        case "target" if _is_part_of_a_description(state, token):
            pass
        case "target":
            if state.words.endswith(" or") and not state.reading.has_target and first(STATE, token.text):
                state.reading.leave_out(f"its use on any but {token.text}")
            if state.words == "and" and state.previous == state.first_subject in ("user", "pronoun"):
                state.reading.leave_out("that it affects its user too")
            note_target(state.reading, token.text)
            state.subject = "target"
        case "prey":
            state.reading.leave_out("that its target must be its prey")
        case "held":
            _held(state, token)
        case "pronoun":
            state.subject = (state.first_subject if state.words.endswith(",") else state.subject) or "pronoun"


def _user(state: SentenceState, _: Token) -> None:
    if state.previous == "damage" and state.words == "to":
        state.reading.outcomes.pop()
        state.reading.leave_out("the damage to its user")
    elif not _PREPOSITION.search(state.words) and (state.words or state.previous != "harmless"):
        state.subject = "user"


def _held(state: SentenceState, token: Token) -> None:
    """Read `a creature that it has grabbed`, or `a creature that starts its turn grabbed by it`."""
    reading = state.reading
    if reading.rides_on and state.is_passive and token.text.startswith(("each", "all")):
        raise UnreadableError  # A rider reaches only the creature that was hit.
    reading.require("holding", *requirements_in(first(rf".*?\b{NOUN}", token.text)))
    reading.has_target = True
    reading.targets = MOST_HELD if token.text.startswith(("each", "all", "any number")) else reading.targets
    if " turn" in token.text:
        state.subject = "target"
        _aura(state, token)


def _is_part_of_a_description(state: SentenceState, token: Token) -> bool:
    """Whether creatures are only mentioned, as in `it hurls the bones that it took from a slain foe`."""
    reading = state.reading
    if token.text == "humanoid" and not state.words.endswith(" or"):
        return True  # It describes something, as in `its humanoid mouth`.
    is_opening = state.first_subject == "user" and not (reading.has_check or reading.does_anything)
    return is_opening and bool(_TAKEN_FROM.search(state.words))


def _exceptions(state: SentenceState, token: Token) -> None:
    """Read the end of `creatures other than goblins`."""
    if state.previous != "target" or state.reading.has_check:
        raise UnreadableError
    state.reading.require(
        *(f"target not {kind}" for word in token.text.split() if (kind := kind_named(word.strip(","))))
    )


def _place(state: SentenceState, token: Token) -> None:
    reading = state.reading
    if token.kind == "area":
        reading.area = max(filter(None, [reading.area, area_in(token.text)]), key=lambda area: area.targets)
    elif token.kind == "within":
        feet = int(first(r"\d+", token.text) or _REACH)
        is_radius = state.previous == "target" and reading.is_crowd and not reading.has_check and feet > _REACH
        reading.feet = feet if is_radius or reading.feet in (None, _REACH) else reading.feet
    elif state.previous in ("target", "area", "within", "damage") or reading.has_check:
        raise UnreadableError  # Without a map, nobody is known to be beside the target.


def _traits(state: SentenceState, token: Token) -> None:
    reading = state.reading
    if token.kind == "unprovoking":
        reading.traits = tuple(trait for trait in reading.traits if trait != "move")
    elif token.kind == "perceives":
        reading.traits += ("auditory" if "hear" in token.text else "visual",) * (" or " not in token.text)
    elif token.kind == "move":
        is_a_verb = token.text == "strides" or _BEFORE_A_VERB.search(state.words)
        is_users = state.subject != "target" and state.scope == "always" and is_a_verb
        # The trait takes the user to its target, which a move after its check does not.
        reading.traits += ("move",) if is_users and not reading.has_check else ()
    elif not any(outcome.is_harm for outcome in reading.outcomes):
        # Beside damage, the traits are those of a condition alone, and must not make anyone immune to the damage.
        reading.traits += tuple(re.findall("[a-z]+", token.text))


def _aura(state: SentenceState, token: Token) -> None:
    """Read `that starts its turn in the aura` or `that enters the aura`."""
    reading = state.reading
    is_lasting_area = not (state.is_passive or reading.trigger or reading.outcomes) and reading.area
    # An aura's text may open with its save, as in `30 feet. DC 20 Will.`
    follows_a_check = reading.has_check and not (reading.trigger == "aura" and not reading.outcomes)
    if follows_a_check or not (is_lasting_area or (state.is_passive and reading.trigger in (None, "aura"))):
        raise UnreadableError
    if is_lasting_area:
        reading.is_crowd, reading.limit = True, reading.limit or {"recharge": 0}
        reading.leave_out("that its area lasts (played as catching those in it once)")
        return
    if any(outcome.is_harm for outcome in reading.outcomes[: state.sentence_start]):
        raise UnreadableError
    reading.trigger = "aura"
    reading.targets = MOST_HELD if "holding" in reading.requires else reading.targets
    if token.kind == "enters":
        reading.outcomes.append(Outcome("immune", duration="for 1 minute"))  # A creature enters once in a fight.
        state.clause_start = state.sentence_start = len(reading.outcomes)


def _each_round(state: SentenceState, _: Token) -> None:
    if state.reading.trigger not in ("aura", "other"):
        raise UnreadableError


def _recharge(state: SentenceState, token: Token) -> None:
    if state.subject == "target" and not re.search("this ability|again", token.text):
        raise UnreadableError
    is_once_a_round = token.text.endswith((" turn", "this round"))
    state.reading.limit = state.reading.limit | ({"recharge": 0} if is_once_a_round else limit_in(token.text))
    if " or " in token.text:
        state.reading.leave_out(SHARES_A_RECHARGE)


_READERS: dict[str, Callable[[SentenceState, Token], None]] = {
    **dict.fromkeys("();", _punctuation),
    **dict.fromkeys(("target", "prey", "held", "pronoun"), _subject),
    **dict.fromkeys(("area", "within", "others"), _place),
    **dict.fromkeys(("traits", "move", "unprovoking", "perceives"), _traits),
    **dict.fromkeys(("aura", "enters"), _aura),
    **dict.fromkeys(OUTCOMES, outcome_clauses.note_outcome),
    **dict.fromkeys(("degree", "hit", "critical_hit", "miss"), check_clauses.note_result),
    **dict.fromkeys(strike_clauses.DETAILS, strike_clauses.note_detail),
    "user": _user,
    "each_round": _each_round,
    "recharge": _recharge,
    "frequency": _recharge,
    "exceptions": _exceptions,
    "other_check": check_clauses.note_other_check,
    "save": check_clauses.note_save,
    "same_save": check_clauses.note_same_save,
    "skill": check_clauses.note_skill_check,
    "harmed": check_clauses.note_harmed,
    "proviso": check_clauses.note_proviso,
    "if_kind": check_clauses.note_kind,
    "as_degree": check_clauses.note_same_as,
    "regardless": check_clauses.note_any_result,
    "strike": strike_clauses.note_strike,
    "extra_dice": strike_clauses.note_extra_dice,
    "unaffected": outcome_clauses.note_unaffected,
    "reduces": outcome_clauses.note_reduction,
    "new_amount": outcome_clauses.note_new_amount,
    "instead": outcome_clauses.note_instead,
    "instead_of": outcome_clauses.note_instead_of,
    "negates": check_clauses.note_negation,
    "duration": duration_clauses.note_duration,
    "new_duration": duration_clauses.note_new_duration,
    "until_damaged": duration_clauses.note_end_on_damage,
    "escape": duration_clauses.note_escape,
    "repeat_save": duration_clauses.note_repeated_save,
}
