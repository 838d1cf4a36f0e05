"""Reading a whole ability: its conditions of use, its effect and its degrees of success."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.conditions_of_use import limit_in, note_requirements
from scathe.importers.abilities.parsing.degree_outcomes import (
    extend_to_critical_failure,
    resolve_inline_results,
    resolve_listed_degrees,
)
from scathe.importers.abilities.parsing.paragraphs import ParagraphReader
from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.parsing.triggers import note_trigger
from scathe.importers.abilities.parsing.whole_sentences import add_companions
from scathe.importers.abilities.scanning.sentences import Owner, sentences
from scathe.importers.text.ability_text import AbilityText, Timing

_HARMS_A_CREATURE = re.compile(r"\b(?:[Cc]reature|attacker|target)s? (?:(?!the |they )[^.,]){0,120}takes? \d")
_ADJACENT_FEET = 5
JUDGED_BY_THE_GM = "when it applies, so it is used only by hand"


def read_ability(ability: AbilityText, owner: Owner, rides_on: tuple[str, ...] = ()) -> Reading:
    """Raises `UnreadableError` if it cannot be played. `rides_on` names the Strikes that list it."""
    is_passive = ability.cost.timing is Timing.PASSIVE
    reading = Reading(rides_on=rides_on if is_passive else (), has_target=bool(rides_on))
    reading.is_death_effect = "death" in ability.traits
    if is_passive and "aura" in ability.traits:
        reading.trigger = "aura"
    if ability.trigger:
        note_trigger(reading, _plain(ability.trigger, ability, owner), owner)
    if ability.requirements:
        note_requirements(reading, _plain(ability.requirements, ability, owner), owner)
    reading = _with_effect(reading, ability, owner)
    _settle_trigger(reading)
    has_no_radius = (
        reading.trigger == "aura"
        and is_passive
        and not (reading.area or reading.feet or "aura" in ability.traits or "holding" in reading.requires)
    )
    if has_no_radius or (reading.is_restricted and not reading.limit):
        raise UnreadableError
    return reading


def read_for_the_gm(ability: AbilityText, owner: Owner) -> Reading:
    """Read what an ability does, and leave it to the GM to say when. It is then never offered or simulated."""
    is_labelled = bool(ability.trigger or ability.requirements)
    harms_a_creature = ability.cost.timing is Timing.PASSIVE and _HARMS_A_CREATURE.search(ability.effect)
    if not (is_labelled or harms_a_creature or "DC" in ability.effect):
        raise UnreadableError
    reading = _with_effect(Reading(trigger="other", left_out=[JUDGED_BY_THE_GM]), ability, owner)
    harms_nobody_named = any(outcome.is_harm for outcome in reading.outcomes) and not reading.has_target
    if not (reading.has_check or ((is_labelled or harms_a_creature) and not harms_nobody_named)):
        raise UnreadableError
    return reading


def _settle_trigger(reading: Reading) -> None:
    """Before an attack is rolled the user can only guard itself, and afterwards it is too late for that."""
    guards = any(outcome.duration == "until it is attacked" for outcome in reading.outcomes)
    if reading.trigger == "hit" and guards:
        reading.trigger = "targeted"
    elif reading.trigger == "hit" and reading.reduces:
        reading.trigger = "damaged"
        reading.traits += ("melee",) * (not reading.answers_ranged_attacks)
    elif reading.answers_ranged_attacks and reading.feet != _ADJACENT_FEET:
        reading.leave_out("that a ranged attack sets it off too")
    is_close = (reading.area.feet if reading.area else reading.feet) in (_ADJACENT_FEET, 2 * _ADJACENT_FEET)
    reading.traits += ("melee",) * (reading.trigger == "damaged" and is_close)  # It cannot reach a distant attacker.
    if reading.trigger == "targeted" and (reading.has_check or not all(own.on_user for own in reading.outcomes)):
        raise UnreadableError


def _plain(text: str, ability: AbilityText, owner: Owner) -> str:
    return ", ".join(sentence.plain for sentence in sentences(text, ability.name, owner))


def _with_effect(reading: Reading, ability: AbilityText, owner: Owner) -> Reading:
    if ability.frequency:
        reading.limit = limit_in(_plain(ability.frequency, ability, owner))
    reader = ParagraphReader(reading, owner, ability.cost.timing is Timing.PASSIVE, bool(ability.degrees))
    reader.read(sentences(ability.effect, ability.name, owner))
    resolve_inline_results(reader.reading)
    if ability.degrees and reader.lost_a_save and reader.reading.is_basic:
        reader.reading.leave_out("the results of its second save")
    elif ability.degrees:
        if reader.lost_a_save or not (reader.reading.save or reader.reading.skill):
            raise UnreadableError
        listed = {label.lower().replace(" ", "_"): text for label, text in ability.degrees.items()}
        for scope in sorted(listed, key=lambda degree: "critical" in degree):
            failure = reader.reading.following("failure")
            reader.read(sentences(listed[scope], ability.name, owner), scope)
            if scope == "critical_failure":
                extend_to_critical_failure(reader.reading, failure)
        resolve_listed_degrees(reader.reading, listed)
    reader.reading.outcomes = [_with_usual_end(outcome, reader.reading) for outcome in reader.reading.outcomes]
    _settle_durations(reader.reading)
    add_companions(reader.reading)
    if _hinders_too_freely(reader.reading):
        raise UnreadableError
    return reader.reading


def _hinders_too_freely(reading: Reading) -> bool:
    """With no check, a condition may be the user's own, or may depend on words that were left out."""
    hinders = any(outcome.kind in ("condition", "modifier") and not outcome.on_user for outcome in reading.outcomes)
    if not hinders or reading.has_check or reading.trigger not in (None, "other"):
        return False
    is_limited = reading.trigger or reading.rides_on or reading.requires or reading.helps_allies
    return not reading.has_target or bool(reading.left_out and not is_limited)


def _with_usual_end(outcome: Outcome, reading: Reading) -> Outcome:
    """A grab lasts through the user's next turn, and an aura that needs no save lasts until it next applies."""
    if outcome.name in ("grabbed", "restrained") and not (outcome.duration or outcome.note):
        return replace(outcome, duration="until the end of your next turn")
    if reading.usual_duration and outcome.is_open_ended and not outcome.on_user:
        return replace(outcome, duration=reading.usual_duration)
    if reading.trigger == "aura" and outcome.scope == "always" and outcome.is_open_ended:
        return replace(outcome, duration="until the start of its next turn")
    return outcome


def _settle_durations(reading: Reading) -> None:
    """If words that may end a condition early were left out, it lasts one round. A benefit needs a stated end."""
    scopes = reading.uncertain_ends

    def is_uncertain(outcome: Outcome) -> bool:
        is_long = outcome.is_open_ended or (outcome.can_last and "minute" in outcome.duration)
        if outcome.scope == "critical_failure" and (milder := replace(outcome, scope="failure")) in reading.outcomes:
            return is_uncertain(milder)
        return is_long and bool(scopes & {"always", outcome.scope, outcome.scope.removeprefix("critical_")})

    if endless := [outcome for outcome in reading.outcomes if outcome.is_benefit and outcome.is_open_ended]:
        reading.outcomes = [outcome for outcome in reading.outcomes if outcome not in endless]
        reading.leave_out(endless[0].phrase().removeprefix("self: "))
    if uncertain := list(filter(is_uncertain, reading.outcomes)):
        reading.outcomes = [
            replace(outcome, duration="for 1 round") if outcome in uncertain else outcome
            for outcome in reading.outcomes
        ]
        reading.left_out.insert(0, f"how long {uncertain[0].name} lasts (played as 1 round)")
