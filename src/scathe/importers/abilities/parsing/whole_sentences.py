"""The few sentences that mean something only as a whole, because they change what other sentences say."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.provisos import proviso_in
from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import PERMANENTLY, Outcome, first, outcome_of
from scathe.importers.abilities.parsing.target_clauses import area_in
from scathe.importers.abilities.parsing.tied_effects import read_own_duration, read_tie, read_usual_duration
from scathe.importers.abilities.scanning.harmless_wording import is_harmless
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import (
    ATTACK,
    CANNOT_BE_ASKED_FOR,
    CONDITION,
    NOUN,
    PERSISTENT_DAMAGE,
    SAVE,
    STATE,
    THE_AURA,
    THE_PERSISTENT_DAMAGE,
    TYPE,
    VALUED,
    trait_named,
)
from scathe.roster import words
from scathe.roster.powers import CRITICAL_HIT

_STACKS = re.compile(
    r"(?:if|further|each time|additional|(?:on each )?subsequent|multiple exposures)\b.{0,160}\bincreas.{0,120}"
    r"\bmaximum (?:value )?of (?:[a-z]+ )?(?P<most>\d\d?)\)?(?: for both)?"
)
_STACKS_ON_SOMETHING_ELSE = re.compile(r"gains the|\bturn\b|\bround\b|\bdies\b")
_ADDS_UP = re.compile(rf"further failed saves against [a-z ]{{3,30}} increases? the {CONDITION} condition")
_AT_ITS_WORST = re.compile(
    r"if this would make (?:a|the) [a-z]{6,8} drained (\d), (?:it|the [a-z]{6,8}) dies"
    r"|once a creature's actions are reduced to 0 by [a-z ]{3,30}, (?:it|that creature) becomes petrified"
    r"(?:, except [a-z ]{3,40} instead of stone)?"
)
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
    rf"|(?:while|as long as) (?:(?:it|an? {NOUN}) (?:is taking|takes|has)|taking) {THE_PERSISTENT_DAMAGE}, (?:it|(?:the|an?) {NOUN}))"
    r" (?:also )?(?:is|are|takes?)(?: also)? (?P<what>.{5,100})"
)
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
_DIES_AT_ZERO = re.compile(
    r"(?:if |an?y? )[a-z ]{3,30}reduced to 0 hp [a-z, ]{3,80}(?:dies|slain|killed)(?: [a-z]+ly)?"
)
_IMMUNE_IF = re.compile(
    rf"(?:if the {NOUN} is already|an? {NOUN} (?:that is )?already) (?P<state>{STATE}),? (?:it )?is "
    r"(?:immune|unaffected)(?: (?:to|by) this (?:ability|effect))?"
)
_WORSE_FOR_A_KIND = re.compile(
    rf"(?:an? )?(?P<kind>[a-z]{{3,12}})(?: {NOUN})? (?:uses?|gets?|treats?) (?!an? (?:crit|fail|succ))[a-z' ]{{0,40}}"
    r"one (?:degree|step)(?: of success)? worse(?: than [a-z ]{3,50})?"
)
_CHOICE_OF_TYPE = re.compile(
    r"(?:(?:the|this) (?:type of )?damage(?: type| this ability deals)? (?:is|can be)(?: either)?"
    rf"|user (?:can )?chooses? the damage type(?: each time)?:) {TYPE}(?:,? (?:or )?{TYPE}){{1,8}}(?: damage)?"
    r"(?:, (?:as chosen by|depending on which) [a-z' ]{3,60})?"
)
_SAVE_NEGATES = re.compile(
    r"a successful save negates (?:the|this) (?:(?P<exposed>(?:[a-z]{5,8} )?exposure)|(?:persistent )?bleed(?: damage)?)"
)
_DC_ON_A_CRITICAL = re.compile(r"the dc is (?P<sign>\+?)(?P<amount>\d\d?) on a critical hit")
_SAVE_MODIFIER = re.compile(
    r"(?P<who>[a-z', -]{3,60}?)(?:, (?:it|they))? (?:takes?|gains?|gets?|ha(?:s|ve)) an? (?P<amount>[+-]\d) "
    rf"(?:circumstance |status )?(?:penalty|bonus) (?:to|on) (?:(?:(?:this|the|its|their) )(?:{SAVE} )?saves?"
    rf"(?: against this (?:ability|effect|aura))?|(?:{SAVE} )?saves? against this (?:ability|effect|aura))"
)
_DC_FALLS = re.compile(
    r"the (?:save )?dc (?:cumulatively )?(?:decreases|is reduced) by 1 (?:on|with|for) each [a-z ]{4,20}"
)


def read_whole(reading: Reading, plain: str, scope: Scope, is_passive: bool) -> bool:
    """Read the sentence if it is one of these, and say whether it was."""
    if (smaller := _SMALLER_AREA.fullmatch(plain)) and reading.area:
        return area_in(smaller["area"]).targets == reading.area.targets
    if (stacks := _STACKS.fullmatch(plain)) and not _STACKS_ON_SOMETHING_ELSE.search(plain):
        return "stunned" not in plain and _stack(reading, stacks["most"], plain, scope)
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
    if (worst := _AT_ITS_WORST.fullmatch(plain)) and scope == "always":
        return _add_last_step(
            reading, *(("drained", int(worst[1]), "dead") if worst[1] else ("slowed", 3, "petrified"))
        )
    if _ADDS_UP.fullmatch(plain):
        return _stack(reading, "10", plain, scope)
    if reading.is_death_effect and _DIES_AT_ZERO.fullmatch(plain):
        return True
    return (
        _read_change_of_dc(reading, plain, scope)
        or read_tie(reading, plain)
        or read_own_duration(reading, plain, scope)
        or _read_limit(reading, plain, scope)
        or is_harmless(plain)
    )


def _read_change_of_dc(reading: Reading, plain: str, scope: Scope) -> bool:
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
        proviso = proviso_in(modifier["who"])
        if not proviso or " " in proviso:
            return False
        reading.dc_higher_for += ((proviso, -int(modifier["amount"])),)
    else:
        return False
    return True


def _read_choice_of_type(reading: Reading, plain: str) -> bool:
    """Read `the damage is acid, cold or fire, as it chooses`. The user always picks the first."""
    untyped = [index for index, outcome in enumerate(reading.outcomes) if outcome.kind == "damage" and not outcome.name]
    if not untyped or not _CHOICE_OF_TYPE.fullmatch(plain):
        return False
    for index in untyped:
        reading.outcomes[index] = reading.outcomes[index].of_type(words.word(first(TYPE, plain)))
    return True


def _read_limit(reading: Reading, plain: str, scope: Scope) -> bool:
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


def _stack(reading: Reading, most: str, plain: str, scope: Scope) -> bool:
    """Make each valued condition add to the one that the target has, by the steps that the sentence gives."""
    steps, named = re.findall(r"by (\d)", plain), [name for name in VALUED if name in plain.partition("increas")[2]]
    stacking = {
        index: replace(
            outcome,
            amount=steps[-1 if outcome.scope == "critical_failure" else 0] if steps else outcome.amount,
            note=f"up to {most}",
        )
        for index, outcome in enumerate(reading.outcomes)
        if outcome.name in (named or VALUED) and scope in ("always", outcome.scope)
    }
    is_always_the_same = all(step.amount == reading.outcomes[index].amount for index, step in stacking.items())
    if not is_always_the_same and any(step.name in CANNOT_BE_ASKED_FOR for step in stacking.values()):
        return False
    for index, step in stacking.items():
        if is_always_the_same:
            reading.outcomes[index] = step
        else:
            reading.outcomes.append(replace(step, only_if=step.name))
    return bool(stacking)


def _add_last_step(reading: Reading, rising: str, value: int, result: str) -> bool:
    """Give `result` to a target whose `rising` condition is about to reach `value`."""
    steps = [step for step in reading.outcomes if step.name == rising and step.note.startswith("up to")]
    if not all(step.amount.isdigit() and int(step.amount) < value for step in steps):
        return False
    reading.outcomes += [
        Outcome(
            "condition", result, duration=PERMANENTLY, scope=step.scope, only_if=f"{rising} {value - int(step.amount)}"
        )
        for step in steps
    ]
    return bool(steps)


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
