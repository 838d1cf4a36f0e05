"""Sentences that say how long other sentences' effects last: a stated time, as long as another, or while in an aura."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import NEAR_THE_USER, Outcome, duration_of, first
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import (
    CONDITION,
    DESCRIBED_CONDITIONS,
    NOUN,
    PERSISTENT_DAMAGE,
    SPAN,
    THE_AURA,
    THE_PERSISTENT_DAMAGE,
)

_STAYS = rf"(?:{DESCRIBED_CONDITIONS['stays-frightened']}|{DESCRIBED_CONDITIONS['stays-sickened']})"
_IN_THE_AURA = rf"(?:as long as|while) (?:(?:it|they|(?:an?|the) {NOUN}) (?:is|are|remains?) )?(?:with)?in {THE_AURA}"
_STAYS_IN_THE_AURA = re.compile(
    rf"(?:an? |the )?{NOUN} {_STAYS} {_IN_THE_AURA}|{_IN_THE_AURA}, (?:it|they|(?:an? )?{NOUN}) {_STAYS}"
    r"|[a-z' ]{0,14}(?:frightened|sickened) (?:condition|value)(?: from this (?:aura|ability))? "
    rf"(?:can't be reduced|doesn't (?:reduce|decrease))(?: below 1)? {_IN_THE_AURA}"
)
_DISTRACTS = re.compile(
    rf"(?:if|when(?:ever)?) (?:an?|the) {NOUN} (?P<hurt>taking (?:this damage|{THE_PERSISTENT_DAMAGE}) )?"
    r"attempts [a-z ]{0,30}concentrate (?:or manipulate )?(?:action|trait)(?P<affected> while affected)?, it must "
    r"succeed at a dc 5 flat(?: check)?,? or (?:the action is (?:lost|disrupted|wasted)|lose the action)"
    r"(?:; roll the check after [a-z, ]{3,80})?"
)
_ENDS_WITH_THE_DAMAGE = re.compile(
    r"(?:this|the) (?:[a-z-]{3,12} )?(?:reduction|penalty|condition) (?:ends (?:with|when)|lasts (?:as long as|until)) "
    rf"{THE_PERSISTENT_DAMAGE}(?: does| ends)?"
)
_LASTS_WHILE = re.compile(
    rf"as long as (?:it|the {NOUN}) (?:is|remains) (?P<cause>sickened|frightened), this (?P<name>{CONDITION}) "
    r"condition(?: value)? can't be reduced below 1"
)
_USUAL_DURATION = re.compile(
    rf"(?:the|this|these|both) effects?(?: of this ability)? lasts? (?P<duration>(?:for )?{SPAN}"
    r"|until the (?:start|end) of user's next turn)(?:, (?P<more>but .*))?"
)
_LASTS = re.compile(
    r"(?P<what>(?:this|the|these) (?:[a-z-]{3,12} )?(?:condition|effect|penalt(?:y|ie)|blindness|paralysis)s? "
    rf"(?:lasts?|persists?|remains?)|(?:it|they|(?:the |an? )?{NOUN}) remains? {CONDITION}) (?P<duration>.{{5,100}})"
)
_AFRAID_IN_THE_AURA = re.compile(
    rf"(?P<living>living )?creatures are frightened (?P<value>\d) (?:{_IN_THE_AURA}|while in user's .* aura)"
)
_STAYS_AFRAID = re.compile(rf"they can't naturally recover from this fear {_IN_THE_AURA} but [a-z ]{{10,90}}")


def read_usual_duration(reading: Reading, plain: str) -> bool:
    """Read a sentence that says how long all of an ability's effects last."""
    if not (reading.save and (found := _USUAL_DURATION.fullmatch(plain))):
        return False
    reading.usual_duration = duration_of(found["duration"], on_user=False)
    if found["more"]:
        reading.leave_out("how its user makes it last longer")
    return True


def read_own_duration(reading: Reading, plain: str, scope: Scope) -> bool:
    """Read a sentence such as `this condition lasts until it is healed`, about effects that have no end yet."""
    found = _LASTS.fullmatch(plain)
    if (
        not found
        or [token.kind for token in scan(f"it {found['duration']}")[1:]] != ["duration"]
        or "the same" in plain
    ):
        return False
    duration, named = duration_of(found["duration"], on_user=False), first(CONDITION, found["what"])
    has_a_cause = any(outcome.kind == "persistent" for outcome in reading.outcomes) or PERSISTENT_DAMAGE not in duration
    if not has_a_cause or (duration == NEAR_THE_USER and reading.trigger != "aura"):
        return False
    endless = [
        index
        for index, outcome in enumerate(reading.outcomes)
        if outcome.is_open_ended
        and not outcome.on_user
        and scope in ("always", outcome.scope)
        and named in ("", outcome.name)
        and (outcome.kind == "modifier" or "penalt" not in found["what"])
    ]
    for index in endless:
        reading.outcomes[index] = replace(reading.outcomes[index], duration=duration)
    return bool(endless)


def _last_while(reading: Reading, tied: Outcome, cause: str) -> None:
    """Give the end to that outcome under every result."""
    reading.outcomes = [
        replace(outcome, duration=f"while {cause}") if outcome.key == tied.key and outcome.is_open_ended else outcome
        for outcome in reading.outcomes
    ]


def read_tie(reading: Reading, plain: str) -> bool:
    """Read a sentence that ties one effect to another, or to an aura."""
    is_persistent = any(outcome.kind == "persistent" for outcome in reading.outcomes)
    last = next((outcome for outcome in reversed(reading.outcomes) if outcome.can_last and not outcome.on_user), None)
    distracts = _DISTRACTS.fullmatch(plain)
    if distracts and distracts["hurt"] and is_persistent:
        reading.companions += ((PERSISTENT_DAMAGE, Outcome("condition", "distracted")),)
    elif distracts and distracts["affected"] and last and last.kind == "condition":
        reading.companions += ((last.name, Outcome("condition", "distracted")),)
    elif is_persistent and last and last.is_open_ended and _ENDS_WITH_THE_DAMAGE.fullmatch(plain):
        _last_while(reading, last, PERSISTENT_DAMAGE)
    elif last and last.is_open_ended and (tied := _LASTS_WHILE.fullmatch(plain)) and tied["name"] == last.name:
        _last_while(reading, last, tied["cause"])
    elif (
        reading.trigger == "aura" and not re.search(r"\ball(?:y|ies)\b", plain) and _STAYS_IN_THE_AURA.fullmatch(plain)
    ):
        name = "frightened" if "frightened" in plain else "sickened"
        lasts = "until the end of its next turn"  # The next turn's aura must find the condition still there.
        reading.in_the_aura += (Outcome("condition", f"stays-{name}", duration=lasts, only_if=name),)
    elif reading.trigger == "aura" and (afraid := _AFRAID_IN_THE_AURA.fullmatch(plain)):
        reading.require(*["target living"] * bool(afraid["living"]))
        reading.in_the_aura += (Outcome("condition", "frightened", afraid["value"]),)
    else:
        # The aura frightens its target again as each turn starts.
        return bool(reading.in_the_aura and _STAYS_AFRAID.fullmatch(plain))
    return True
