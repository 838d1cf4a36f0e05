"""How often an ability can be used, and what its `Requirements` ask for."""

import re

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, span_in
from scathe.importers.abilities.parsing.target_clauses import any_of, note_target
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import ATTACK, CONDITION, ITS, NOUN, QUALIFIER, TYPE, count_in
from scathe.roster.durations import ROUNDS_IN

_FREQUENCY = re.compile(r"(once|twice|[a-z\d]{1,5} times) (?:per|every|a|each) (\d{1,3} |\dd\d{1,2} )?([a-z]+?)s?")
_WHO = r"(?:user|it|they|he|she|the [a-z-]{2,20}(?: [a-z-]{2,20})?)"
_FOE = rf"(?:an?|the|one|at least one|one or more) (?:{QUALIFIER},? ){{0,3}}{NOUN}"
_HELD = r"(?:either )?(?:grabbed|restrained|grappled|grabbing|grappling)(?: or (?:grabbed|restrained|restraining))?"
_NEAR = r"(?:(?:with)?in [a-z\d' ]{5,30}?|adjacent(?: to user)?)"
_HOLDING = re.compile(
    rf"(?:(?:{_WHO} (?:has|have|must have) )?{_FOE} (?:is )?{_HELD}|{_WHO} (?:has|have|is|are) {_HELD} {_FOE})"
    r"(?: (?:in|with|by|from) [a-z' ]{3,30})?"
)
_HAS_SWALLOWED = re.compile(rf"{_WHO} (?:has|have) (?:{_FOE} (?:engulfed|swallowed)|(?:engulfed|swallowed) {_FOE})")
_LAST_ACTION = r"(?:last|previous|most recent|prior) (?:action|attack)(?: this (?:turn|round))?"
_HIT = re.compile(
    rf"(?:{_WHO}'s|{ITS}) {_LAST_ACTION} (?:was|must have been) (?:an? (?:success with|hit with|successful) "
    rf"[a-z' -]{{0,30}}{ATTACK}(?: (?:against|on) {_FOE})?(?: with {ITS} [a-z -]{{3,30}})?"
    rf"|an? [a-z' -]{{0,30}}strike that (?:hit|damaged|dealt (?:{TYPE} )?damage)(?: (?:to )?(?:{_FOE}|its target))?)"
    rf"|{_WHO} (?:has )?(?:just )?(?:successfully )?(?:hit|damaged|struck|dealt damage to)(?: {_FOE})?"
    rf"(?: earlier this turn)? with [a-z' -]{{3,40}}?"
    rf"(?: (?:on|in|with|as|during) (?:{ITS}|a) {_LAST_ACTION}| (?:earlier )?this (?:turn|round)"
    r"|(?<=strike)|(?<=melee attack))"
)
_TWO_HITS = re.compile(
    rf"{_WHO} hits? the same [a-z]{{3,8}} with two (?:consecutive )?[a-z ]{{0,30}}strikes "
    r"(?:in the same round|this turn)"
)
_ANY_OF = rf"{CONDITION}(?:,? (?:or )?{CONDITION}){{0,4}}(?:,? or willing)?"
_TARGET_IS = re.compile(
    rf"{_FOE}(?: {_NEAR})? is {_ANY_OF}(?: (?:and )?{_NEAR})?"
    rf"|(?:an? {_ANY_OF} (?:living )?{NOUN} is {_NEAR})"
    rf"|{_WHO} is adjacent to (?:an? {_ANY_OF} (?:living )?{NOUN}|{_FOE} (?:that|who) is {_ANY_OF})"
)
_USER_IS_NOT = re.compile(rf"user (?:isn't|is not) ({CONDITION})")
_BETWEEN_REQUIREMENTS = re.compile(r",? and (?=user |it |they |he |she |is |has )")
_ALWAYS_MET = re.compile(
    rf"(?:{_WHO} )?(?:(?:is wielding|must be wielding|wields|is holding a loaded|is unarmored|(?:has|have|must have) "
    rf"(?:a|one|two) "
    r"(?:free hands?|hands? free))(?:(?! and )[a-z\d ,'-]){0,60}"
    r"|(?:is|must be) (?:adjacent to|within \d{1,3} feet of) (?:an?|at least one) "
    r"(?:enemy|foe|creature))"
    rf"|{_WHO} (?:has|is carrying) (?:an?|{ITS}) [a-z]{{3,12}} weapon"
    rf"|{_WHO} (?:is|are|must be) flying|{_WHO} (?:isn't|is not) (?:flying|using {ITS} wings to fly)"
    rf"|{_WHO} (?:is|are|must be) (?:standing )?on (?:the ground|a [a-z]{{4,12}} surface)"
    rf"|(?:{_WHO}'s|{ITS}) [a-z ]{{0,30}}aura is active"
    rf"|an? (?:enemy|foe|creature) is {_NEAR}|is still adjacent to (?:it|them)"
    rf"|{_WHO} (?:is|are) in (?:dim or bright|bright or dim) light"
)
"""A creature is taken to hold the gear that its stat block gives it, to fly or land as it needs, and to have light."""
_HOLDS = re.compile(rf"{_WHO} is holding (?:an?|{ITS}) [a-z -]{{3,40}}")
"""This is met only by a weapon, since the ability may use anything else up."""


def limit_in(wording: str) -> dict[str, int | str]:
    """The `uses` or `recharge` for `once per minute` or `can't use it again for 1d4 rounds`."""
    if wording.startswith("once (until "):
        return {"uses": 1}
    often = _FREQUENCY.fullmatch(first(r"\b(?:once|twice|[a-z\d]{1,5} times) .*", wording))
    times = (count_in(often[1]) or 1) if often else 1
    count, unit = ((often[2] or "1").strip(), often[3]) if often else span_in(wording).partition(" ")[::2]
    rounds = (ROUNDS_IN | {"turn": 1, "month": 432_000, "year": 5_256_000}).get(unit.removesuffix("s"))
    if rounds is None:
        raise UnreadableError
    if not count.isdigit():
        # A minute already outlasts a fight, so dice of minutes or hours count as one.
        return {"recharge": count if rounds == 1 else min(rounds, ROUNDS_IN["hour"])}
    if (rounds := rounds * int(count)) > ROUNDS_IN["hour"] or (times > 1 and rounds > 1):
        return {"uses": times}
    return {"recharge": rounds - 1 if often else rounds}


def note_requirements(reading: Reading, wording: str, owner: Owner) -> None:
    for requirement in _BETWEEN_REQUIREMENTS.split(wording):
        _note_requirement(reading, requirement, owner)


def _note_foe(reading: Reading, wording: str) -> None:
    """The creature that a requirement is about is the target."""
    note_target(reading, re.sub("^(?:at least one|one or more|the)", "a", first(_FOE, wording) or "a creature"))


def _note_requirement(reading: Reading, wording: str, owner: Owner) -> None:
    if _HOLDING.fullmatch(wording):
        reading.require("holding")
        _note_foe(reading, wording)
    elif _HAS_SWALLOWED.fullmatch(wording):
        reading.require("holding", "target swallowed")
        _note_foe(reading, wording)
    elif (needs_two := _TWO_HITS.fullmatch(wording)) or _HIT.fullmatch(wording):
        reading.require("two hits" if needs_two else "hit")
        reading.rides_on = tuple(owner.strikes_in(wording) or re.findall("melee|ranged", wording)[:1])
        _note_foe(reading, wording)
    elif _TARGET_IS.fullmatch(wording):
        reading.require(any_of(re.findall(CONDITION, wording)))
        reading.has_target = True
        reading.require(*(f"target {trait}" for trait in ("living", "humanoid") if trait in wording))
    elif found := _USER_IS_NOT.fullmatch(wording):
        reading.require(f"not {found[1]}")
    elif not (_ALWAYS_MET.fullmatch(wording) or (_HOLDS.fullmatch(wording) and owner.strikes_in(wording))):
        raise UnreadableError
