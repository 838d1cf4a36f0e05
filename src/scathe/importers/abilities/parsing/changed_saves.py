"""Sentences about a save that has been read: who is spared it, and for whom it is harder or easier."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.provisos import proviso_in
from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.scanning.vocabulary import NOUN, SAVE, STATE, THE_AURA, THE_DC_FALLS, trait_named
from scathe.roster.powers import CRITICAL_HIT

_SPARED = re.compile(
    r"(?:creatures with the (?P<trait>[a-z]{3,12}) trait|(?P<kinds>[a-z, ]{3,60}?)(?: creatures)?)"
    r" are (?:immune|unaffected)(?: (?:to|by) (?:this|the|these) (?:ability|effects?|aura|disease|poison|curse))?"
    r"|this (?:ability|effect|aura) (?:doesn't affect|has no effect on) (?P<others>[a-z, ]{3,60}?)(?: creatures)?"
)
_ONLY_FOR = re.compile(
    r"(?:this (?:ability|curse|disease|poison|effect)) (?:affects only|only affects) (?P<who>[a-z ]{3,30})"
)
_HARDER_TO_RECOVER = re.compile(
    rf"while (?:(?:with)?in|inside) (?:{THE_AURA}|range of [a-z' ]{{3,30}}), [a-z ]{{0,20}}{NOUN}"
    r" (?:also )?takes? a -(?P<penalty>\d) circumstance"
    r" penalty to (?:saves (?:against (?P<against>disease|fear|poison)s? and )?to )?recover from the sickened condition"
)
_IMMUNE_IF = re.compile(
    rf"(?:if the {NOUN} is already|an? {NOUN} (?:that is )?already) (?P<state>{STATE}),? (?:it )?is "
    r"(?:immune|unaffected)(?: (?:to|by) this (?:ability|effect))?"
)
_WORSE_FOR_A_KIND = re.compile(
    rf"(?:an? )?(?P<kind>[a-z]{{3,12}})(?: {NOUN})? (?:uses?|gets?|treats?) (?!an? (?:crit|fail|succ))[a-z' ]{{0,40}}"
    r"one (?:degree|step)(?: of success)? worse(?: than [a-z ]{3,50})?"
)
_SAVE_NEGATES = re.compile(
    r"a successful save negates (?:the|this) "
    r"(?:(?P<exposed>(?:[a-z]{5,8} )?exposure)|(?:persistent )?bleed(?: damage)?)"
)
_DC_ON_A_CRITICAL = re.compile(r"the dc is (?P<sign>\+?)(?P<amount>\d\d?) on a critical hit")
_SAVE_MODIFIER = re.compile(
    r"(?P<who>[a-z', -]{3,60}?)(?:, (?:it|they))? (?:takes?|gains?|gets?|ha(?:s|ve)) an? (?P<amount>[+-]\d) "
    rf"(?:circumstance |status )?(?:penalty|bonus) (?:to|on) (?:(?:(?:this|the|its|their) )(?:{SAVE} )?saves?"
    rf"(?: against this (?:ability|effect|aura))?|(?:{SAVE} )?saves? against this (?:ability|effect|aura))"
)
_DC_FALLS = re.compile(rf"{THE_DC_FALLS} (?:on|with|for) each [a-z ]{{4,20}}")


def read_change_of_dc(reading: Reading, plain: str, scope: Scope) -> bool:
    """Read a sentence that makes the save harder or easier for some targets, or as it is repeated."""
    if not reading.dc:
        return False
    repeated = [index for index, outcome in enumerate(reading.outcomes) if outcome.duration.endswith("until it saves")]
    if repeated and _DC_FALLS.fullmatch(plain):
        for index in repeated:
            outcome = reading.outcomes[index]
            reading.outcomes[index] = replace(outcome, duration=f"{outcome.duration} at a falling DC")
    elif scope != "always":
        return False
    elif (critical := _DC_ON_A_CRITICAL.fullmatch(plain)) and (reading.strikes or reading.rides_on):
        reading.dc_higher_for += ((CRITICAL_HIT, int(critical["amount"]) - (0 if critical["sign"] else reading.dc)),)
    elif modifier := _SAVE_MODIFIER.fullmatch(plain):
        provisos = [proviso_in(who) for who in re.split(" (?:or|and) (?!smaller|larger)", modifier["who"])]
        if not all(provisos) or any(" " in proviso for proviso in provisos):
            return False
        reading.dc_higher_for += tuple((proviso, -int(modifier["amount"])) for proviso in provisos)
    else:
        return False
    return True


def read_limit(reading: Reading, plain: str, scope: Scope) -> bool:
    """Read a sentence about who is spared, or about how hard the effect is to shake off."""
    if scope != "always" or not reading.save or reading.strikes:
        return False
    if spared := traits_spared(plain):
        reading.require(*(f"target not {trait}" for trait in spared))
    elif needed := trait_needed(plain):
        reading.require(f"target {needed}")
    elif immune := _IMMUNE_IF.fullmatch(plain):
        reading.require(f"target not {immune['state']}")
    elif harder := _HARDER_TO_RECOVER.fullmatch(plain):
        reading.recovery_penalty = int(harder["penalty"])
        if harder["against"]:
            saves, amount = f"saves against {harder['against']}", f"-{harder['penalty']} circumstance"
            reading.in_the_aura += (Outcome("modifier", saves, amount, "until the start of its next turn"),)
    elif (worse := _WORSE_FOR_A_KIND.fullmatch(plain)) and (trait := trait_named(worse["kind"])):
        reading.traits += (f"worse-for-{trait}",)
    elif negated := _SAVE_NEGATES.fullmatch(plain):
        return _needs_a_failure(reading, "exposed" if negated["exposed"] else "persistent")
    else:
        return False
    return True


def _needs_a_failure(reading: Reading, kind: str) -> bool:
    negated = [outcome for outcome in reading.following("always") if outcome.kind == kind]
    reading.outcomes = [outcome for outcome in reading.outcomes if outcome not in negated]
    reading.outcomes += [replace(outcome, scope="failure") for outcome in negated]
    return bool(negated)


def traits_spared(plain: str) -> list[str]:
    """The traits in a sentence such as `plants and fungi are immune`. It has none if any of its words is unknown."""
    if not (spared := _SPARED.fullmatch(plain)):
        return []
    nouns = re.split(",? (?:and|or) |, ", spared["kinds"] or spared["others"] or "")
    # An area catches only the user's enemies, so the user is spared anyway.
    traits = [spared["trait"] or trait_named(noun) or "" for noun in nouns if noun != "user"]
    return traits if all(traits) else []


def trait_needed(plain: str) -> str:
    """The trait in a sentence such as `this curse affects only humanoids`."""
    proviso = proviso_in(found["who"]) if (found := _ONLY_FOR.fullmatch(plain)) else ""
    return proviso if trait_named(proviso) else ""
