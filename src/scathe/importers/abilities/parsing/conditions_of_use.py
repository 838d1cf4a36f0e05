"""An ability's frequency, trigger and requirements."""

import re

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, span_in
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import CONDITION, SIZE, TYPE, TYPES, count_in
from scathe.roster.durations import ROUNDS_IN

_FREQUENCY = re.compile(r"(once|twice|[a-z\d]{1,5} times) (?:per|every|a|each) (\d{1,3} |\dd\d{1,2} )?([a-z]+?)s?")
_WHO = r"(?:user|it|they|he|she|the [a-z-]{2,20}(?: [a-z-]{2,20})?)"
_FOE = r"(?:an? (?:adjacent )?(?:creature|enemy|foe|opponent)(?: (?:with)?in [a-z\d' ]{5,40}?| adjacent to user)?)"
_FOE_SEEN = rf"{_FOE}(?: (?:that )?{_WHO} can see)?"
_BLOW = r"(?:an?|any) (?:melee )?(?:attack|strike)(?: roll)?"
_SEEN = rf"(?:,? and (?:{_WHO} )?can see the attacker| (?:made )?(?:by|from) {_FOE_SEEN})?"
_TRIGGERS = {
    "aura": rf"{_FOE_SEEN} (?:starts|begins|ends) its turn(?: (?:adjacent to|within|in) [a-z\d' ]{{3,40}})?",
    "provoked": rf"{_FOE} uses a (?:manipulate action or a )?move action.{{0,160}}",
    "targeted": rf"{_WHO} is (?:targeted|hit(?: or critically hit)?) (?:by|with) an? (?:attack|strike){_SEEN}"
    rf"|{_FOE_SEEN} targets {_WHO} with an? (?:attack|strike){_SEEN}",
    "hit": rf"{_WHO} is (?:hit|damaged) (?:by|with) {_BLOW}{_SEEN}"
    rf"|{_FOE_SEEN} (?:successfully )?(?:hits|damages)(?: or touches)? {_WHO}(?: with {_BLOW})?",
    "critically hit": rf"{_WHO} is critically hit (?:by|with) {_BLOW}{_SEEN}"
    rf"|{_FOE_SEEN} (?:critically hits|scores a critical hit (?:on|against)) {_WHO}(?: with {_BLOW})?",
    "critically missed": rf"{_FOE_SEEN} critically (?:fails|misses) (?:{_WHO} with )?{_BLOW}"
    r"(?: (?:against|to hit) [a-z]{2,9})?"
    rf"|{_FOE} (?:attempts|makes) {_BLOW} against {_WHO} and (?:critically fails"
    rf"|the attack roll is a critical failure)",
    "missed": rf"{_FOE_SEEN} (?:misses {_WHO} with {_BLOW}|(?:fails|misses)(?: or critically fails)? {_BLOW}"
    rf" against {_WHO})",
    "damaged": rf"{_WHO} (?:takes|would take|is dealt) (?:{TYPES} )?damage"
    rf"(?: from (?:a hostile source|{_BLOW}|{_FOE}))?"
    rf"|{_FOE_SEEN} deals (?:{TYPES} )?damage to {_WHO}",
    "ally damaged": rf"{_FOE} damages (?:user's|an|one of user's) all(?:y|ies).{{0,60}}",
    "dies": rf"{_WHO} (?:dies|is (?:reduced to 0 hp|killed|destroyed|slain))",
    "fight starts": rf"{_WHO} (?:rolls|is about to roll)(?: for)? initiative",
}
_HOLDING = re.compile(
    rf"(?:{_WHO} (?:has|have|is) (?:a|an|at least one|one)|an?) (?:{SIZE} or smaller |living )?"
    r"(?:creature|foe|target|enemy)"
    r" (?:is )?(?:grabbed|restrained|grappled)(?: or (?:grabbed|restrained))?(?: (?:in|with|by) [a-z' ]{3,30})?"
)
_HIT = re.compile(
    rf"(?:{_WHO}'s|its|their|his|her) (?:last|previous|most recent) action (?:this turn )?was a "
    r"(?:success with an? |successful )"
    rf"[a-z' -]{{0,30}}strike(?: against a {SIZE} or smaller [a-z]{{3,8}})?"
    rf"|(?:{_WHO}'s|its|their|his|her) (?:last|previous|most recent) action was an? [a-z' -]{{0,30}}strike that "
    r"(?:hit|damaged|dealt damage)(?: (?:to )?(?:the|its|a) (?:target|creature))?"
    rf"|{_WHO} (?:hit|damaged)(?: an? [a-z]{{3,8}})? with [a-z' -]{{3,40}} (?:on|in|with|as) (?:its|their|his|her)"
    r" (?:most recent|previous|last) action(?: this turn)?"
)
_TWO_HITS = re.compile(
    rf"{_WHO} hits? the same [a-z]{{3,8}} with two consecutive [a-z ]{{0,30}}strikes in the same round"
)
_TARGET_IS = re.compile(rf"{_FOE} is ({CONDITION})(?: within [a-z\d' ]{{5,30}})?")
_ANY_OF = rf"{CONDITION}(?:,? (?:or )?{CONDITION}){{1,4}}"
_HELPLESS = re.compile(
    rf"an? {_ANY_OF} creature is within [a-z' ]{{3,30}}|{_WHO} is adjacent to an? (?:{_ANY_OF} creature"
    rf"|creature that is {_ANY_OF})"
)
_USER_IS_NOT = re.compile(rf"user (?:isn't|is not) ({CONDITION})")
_BETWEEN_REQUIREMENTS = re.compile(r",? and (?=user |it |they |he |she |is |has )")
_ALWAYS_MET = re.compile(
    rf"(?:{_WHO} )?(?:(?:is wielding|must be wielding|wields|is unarmored|(?:has|must have) (?:a|one|two) "
    r"(?:free hands?|hands? free))(?:(?! and )[a-z ,'-]){0,60}|is adjacent to an? (?:enemy|foe|creature))"
)
"""A creature is taken to hold the gear that its stat block gives it."""


def limit_in(wording: str) -> dict[str, int | str]:
    """The `uses` or `recharge` for `once per minute` or `can't use it again for 1d4 rounds`."""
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


def note_trigger(reading: Reading, wording: str, owner: Owner) -> None:
    own_hit = rf"{_WHO} (critically )?(?:hits|damages) an? (?:creature|target|foe|enemy) with [a-z' -]{{3,40}}"
    if (found := re.fullmatch(own_hit, wording)) and (named := owner.strikes_in(wording)):
        reading.rides_on, reading.needs_critical = tuple(named), bool(found[1])
        return
    alternatives = [wording, wording.partition(" or ")[0]]
    for index, alternative in enumerate(alternatives):
        if trigger := next((key for key, pattern in _TRIGGERS.items() if re.fullmatch(pattern, alternative)), None):
            reading.trigger = trigger
            if trigger == "damaged":
                note_damage_that_triggers(reading, alternative)
            if trigger == "critically hit" and not re.search("melee|adjacent|reach", alternative):
                reading.leave_out("that a ranged attack sets it off too")
            if index:
                reading.leave_out("the second half of its trigger")
            return
    raise UnreadableError


def note_damage_that_triggers(reading: Reading, wording: str) -> None:
    types = re.findall(rf"\b{TYPE}\b", wording.replace("physical", "bludgeoning piercing slashing"))
    reading.damaged_by = tuple(types)
    reading.traits += ("melee",) * bool(re.search("adjacent|melee|reach", wording))


def note_requirements(reading: Reading, wording: str, owner: Owner) -> None:
    for requirement in _BETWEEN_REQUIREMENTS.split(wording):
        _note_requirement(reading, requirement, owner)
    reading.largest = first(rf"{SIZE}(?= or smaller)", wording) or None


def _note_requirement(reading: Reading, wording: str, owner: Owner) -> None:
    if _HOLDING.fullmatch(wording):
        reading.require("holding", *["target living"] * ("living" in wording))
    elif _HIT.fullmatch(wording) or _TWO_HITS.fullmatch(wording):
        reading.require("two hits" if "two consecutive" in wording else "hit")
        reading.rides_on = tuple(owner.strikes_in(wording))
    elif found := _TARGET_IS.fullmatch(wording):
        reading.require(f"target {found[1]}")
    elif _HELPLESS.fullmatch(wording) and "grabbed" in wording:
        reading.require("holding")
        reading.leave_out("its use on a creature that is helpless but not grabbed")
    elif found := _USER_IS_NOT.fullmatch(wording):
        reading.require(f"not {found[1]}")
    elif not _ALWAYS_MET.fullmatch(wording):
        raise UnreadableError
