"""The few sentences that mean something only as a whole, because they change what other sentences say."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.changed_saves import read_change_of_dc, read_limit
from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.rising_conditions import read_rise
from scathe.importers.abilities.parsing.stated_outcomes import first, outcome_of
from scathe.importers.abilities.parsing.target_clauses import area_in
from scathe.importers.abilities.parsing.tied_effects import read_own_duration, read_tie, read_usual_duration
from scathe.importers.abilities.scanning.harmless_wording import is_harmless
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import (
    ATTACK,
    CONDITION,
    NOUN,
    PERSISTENT_DAMAGE,
    THE_PERSISTENT_DAMAGE,
    TYPE,
)
from scathe.roster import words

_SMALLER_AREA = re.compile(
    r"(?:when|if) .{0,60}reduced to .{0,50}(?:decreases|is reduced|shrinks|becomes) (?:to )?an? "
    r"(?P<area>\d{1,3}-foot [a-z]+)"
)
_WORSE_ON_A_CRITICAL = re.compile(
    rf"(?:if (?:the|this|that|user's) (?:[a-z]{{3,12}} )?{ATTACK} (?:is|was) a critical (?:hit|success)"
    r"|on a critical hit), [a-z' ]{0,60}(?:one (?:degree|step)(?: of success)? worse|worsened (?:by )?one degree)"
    r"[a-z' ]{0,50}"
)
_IN_THIS_WAY = r"(?:by this (?:ability|effect|aura)|(?:in )?this way)"
_COMPANION = re.compile(
    rf"(?:(?:while|as long as) (?:(?:an?|the) {NOUN} is |it is )?(?P<while>{CONDITION})(?: {_IN_THIS_WAY})?, "
    rf"(?:it|they|(?:the |an? )?{NOUN})|(?:an? )?{NOUN} (?P<being>{CONDITION}) {_IN_THIS_WAY}"
    rf"|(?:while|as long as) (?:(?:it|an? {NOUN}) (?:is taking|takes|has)|taking) {THE_PERSISTENT_DAMAGE}, "
    rf"(?:it|(?:the|an?) {NOUN}))"
    r" (?:also )?(?:is|are|takes?)(?: also)? (?P<what>.{5,100})"
)
_DIES_AT_ZERO = re.compile(
    r"(?:if |an?y? )[a-z ]{3,30}reduced to 0 hp [a-z, ]{3,80}(?:dies|slain|killed)(?: [a-z]+ly)?"
)
_CHOICE_OF_TYPE = re.compile(
    r"(?:(?:the|this) (?:type of )?damage(?: type| this ability deals)? (?:is|can be)(?: either)?"
    rf"|user (?:can )?chooses? the damage type(?: each time)?:) {TYPE}(?:,? (?:or )?{TYPE}){{1,8}}(?: damage)?"
    r"(?:, (?:as chosen by|depending on which) [a-z' ]{3,60})?"
)


def read_whole(reading: Reading, plain: str, scope: Scope, is_passive: bool) -> bool:
    """Read the sentence if it is one of these, and say whether it was."""
    if (smaller := _SMALLER_AREA.fullmatch(plain)) and reading.area:
        return area_in(smaller["area"]).targets == reading.area.targets
    if (
        _WORSE_ON_A_CRITICAL.fullmatch(plain)
        and reading.save
        and (reading.strikes or (reading.rides_on and is_passive))
    ):
        reading.traits += ("worse-on-critical",)
        return True
    if (companion := _COMPANION.fullmatch(plain)) and scope == "always" and reading.has_check:
        token, *others = scan(companion["what"])
        if (token.kind in ("condition", "modifier") or "end of each" in token.text) and not others:
            reading.companions += ((companion["while"] or companion["being"] or PERSISTENT_DAMAGE, outcome_of(token)),)
            return True
    if scope == "always" and (read_usual_duration(reading, plain) or _read_choice_of_type(reading, plain)):
        return True
    if reading.is_death_effect and _DIES_AT_ZERO.fullmatch(plain):
        return True
    return (
        read_rise(reading, plain, scope)
        or read_change_of_dc(reading, plain, scope)
        or read_tie(reading, plain)
        or read_own_duration(reading, plain, scope)
        or read_limit(reading, plain, scope)
        or is_harmless(plain)
    )


def _read_choice_of_type(reading: Reading, plain: str) -> bool:
    """Read `the damage is acid, cold or fire, as it chooses`. The user always picks the first."""
    untyped = [index for index, outcome in enumerate(reading.outcomes) if outcome.kind == "damage" and not outcome.name]
    if not untyped or not _CHOICE_OF_TYPE.fullmatch(plain):
        return False
    for index in untyped:
        reading.outcomes[index] = reading.outcomes[index].of_type(words.word(first(TYPE, plain)))
    return True


def add_companions(reading: Reading) -> None:
    """Play `while it is frightened by this ability, it is off-guard`, once every degree has been read."""
    if reading.recovery_penalty and reading.dc:
        harder = f"(DC {reading.dc + reading.recovery_penalty})"  # The penalty is played as a higher DC.
        reading.outcomes = [
            replace(outcome, note=outcome.note or harder) if outcome.name == "sickened" else outcome
            for outcome in reading.outcomes
        ]
    for condition, companion in reading.companions:
        causes = [
            outcome
            for outcome in reading.outcomes
            if condition == (PERSISTENT_DAMAGE if outcome.kind == "persistent" else outcome.name)
            and not outcome.on_user
        ]
        reading.outcomes += [
            replace(companion, scope=cause.scope, only_if=cause.only_if, duration=f"while {condition}")
            for cause in causes
        ]
        if not causes:
            reading.leave_out(f"what comes with being {condition}")
