"""The wording of activities that make Strikes."""

import re

from scathe.importers.abilities.parsing.reading import UnreadableError
from scathe.importers.abilities.parsing.sentence_state import SentenceState
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, first
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.tokens import Token
from scathe.importers.abilities.scanning.vocabulary import DICE, count_in

DETAILS = (
    *("penalty_waits", "counts", "counts_as", "combined", "one_roll", "both_hit"),
    *("strike_bonus", "damage_becomes", "this_strike"),
)
"""The kinds of token that say more about the Strikes of an activity."""
_GENERAL_WORDS = re.compile(
    r"\b(?:makes?|making|attempts?|and|then|up|to|an?|one|two|three|four|five|six|once|twice|again|single|strikes?"
    r"|attacks?|with|melee|ranged|weapon|unarmed|bound|or|its|their|his|her|user's|user|when|whenever|if|each|time"
    r"|that|who|is|takes|damage[sd]?|hits?|struck|by|from|critically|critical|scores|creature|living|target|foe|any"
    r"|of|deals?|the|also)\b|[^a-z]"
)
_THE_USERS_STRIKES = re.compile(
    r"user(?:'s)?|it|they|he|she|its|their|his|her|the|an?|all|any|of|and|or|strikes?|attacks?|melee|ranged|weapons?"
    r"|unarmed"
)


def strikes_named(wording: str, owner: Owner) -> tuple[str, ...]:
    """The Strikes that the wording names, or `melee`, `ranged` or `any` if it names none."""
    if named := owner.strikes_in(wording):
        return tuple(named)
    if _GENERAL_WORDS.sub("", wording):
        raise UnreadableError
    if "unarmed" in wording and owner.unarmed and not re.search(r"\b(?:weapons?|or|and (?!an? |two ))\b", wording):
        return owner.unarmed
    return (first("melee|ranged", wording) or "any",)


def names_only_strikes(wording: str, owner: Owner) -> bool:
    """Whether the wording names the user or its Strikes, and says nothing more."""
    others = [word for word in re.findall(r"[a-z'-]+", wording) if not _THE_USERS_STRIKES.fullmatch(word)]
    return all(owner.strikes_in(word) or word in owner.words for word in others)


def note_strike(state: SentenceState, token: Token) -> None:
    reading = state.reading
    comes_first = not (reading.save or reading.skill) and all(outcome.on_user for outcome in reading.outcomes)
    count_is_unclear = state.words.endswith("or") or re.search(r"(?:one|two) or |with each", token.text)
    if count_is_unclear or not comes_first or state.scope != "always":
        raise UnreadableError
    reading.strikes += strikes_named(token.text, state.owner)[:1] * (count_in(token.text) or 1)


def _need_both_to_hit(state: SentenceState) -> None:
    reading = state.reading
    is_one_attack_twice = len(reading.strikes) == 2 and len(set(reading.strikes)) == 1
    if not is_one_attack_twice or reading.targets or reading.save or reading.following("hit"):
        raise UnreadableError
    reading.needs_both, state.scope, state.carried = True, "hit", "hit"


def note_detail(state: SentenceState, token: Token) -> None:
    reading, text = state.reading, token.text
    counts_checks = token.kind == "counts_as" and reading.skill
    is_an_area = token.kind == "this_strike" and reading.area and not reading.has_check
    if not (reading.strikes or counts_checks or is_an_area) or (
        token.kind == "damage_becomes" and reading.following("hit")
    ):
        raise UnreadableError
    match token.kind:
        case "penalty_waits" if reading.counts_as is None:
            reading.counts_as = len(reading.strikes)
        case "counts_as":
            reading.counts_as = count_in(text)
        case "combined":
            reading.combined = True
            if text.startswith("if both") and not state.is_last:
                _need_both_to_hit(state)
        case "both_hit":
            _need_both_to_hit(state)
        case "strike_bonus":
            reading.strike_bonus = int(first(r"[+-]\d", text))
        case "one_roll":
            # A roll for each target gives each the same odds as one roll for all.
            reading.targets = count_in(text) or 1
            reading.strikes, reading.counts_as = reading.strikes[:1] * reading.targets, 1
        case "damage_becomes":
            reading.outcomes.append(Outcome("total", amount=first(DICE, text), scope="hit"))


def note_extra_dice(state: SentenceState, token: Token) -> None:
    """Read `it deals an extra die of weapon damage`. The size of the die is found later, from the Strike."""
    reading = state.reading
    if not reading.strikes or reading.save or state.only_if or state.scope not in ("always", "hit"):
        raise UnreadableError
    reading.outcomes.append(Outcome("dice", amount=str(count_in(token.text) or 1), scope="hit"))
