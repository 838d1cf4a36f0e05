"""Turning one `Reading` into an action, a reaction, an aura or a rider."""

from dataclasses import replace

from scathe.importers.abilities.kinds.power_keys import check_keys, power_keys
from scathe.importers.abilities.kinds.strike_activities import strike_activity
from scathe.importers.abilities.parsing.reading import Played, Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import phrases
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Timing


def as_powers(draft: Draft, ability: AbilityText, reading: Reading) -> Played:
    name = label(ability.name)
    if not (reading.does_anything or (reading.conceals_the_user and not reading.save)):
        raise UnreadableError
    power = {"name": name, **cost_keys(ability, reading), **power_keys(reading, ability.traits)}
    if reading.strikes:
        if reading.trigger and not power.get("actions"):
            reading.counts_as = 0
        powers = strike_activity(draft, power, reading)
    elif reading.rides_on and power.get("actions") == 0 and not (reading.save or reading.requires or reading.limit):
        return _as_phrases(reading)
    else:
        powers = [power | check_keys(_after_the_hit(reading))]
    powers = _with_second_aura(powers, power, reading)
    if len(ability.cost.actions) > 1:
        reading.leave_out("what spending more actions does")
    on_hit, on_critical = ([], [name]) if reading.needs_critical else ([name], [])
    conditions = ["concealed"] * reading.conceals_the_user
    return Played(powers, reading.left_out, reading.rides_on, on_hit, on_critical, conditions=conditions)


def _with_second_aura(powers: list[Table], aura: Table, reading: Reading) -> list[Table]:
    """What needs no save is a second aura, because the first passes over those who are temporarily immune to it."""
    if reading.in_the_aura and reading.trigger != "aura":
        reading.leave_out("what it does to everyone in its aura")
    elif reading.in_the_aura:
        second = aura | {"name": label(f"{aura['name']} (no save)"), "effects": phrases(reading.in_the_aura)}
        if not reading.does_anything:
            return [second | {"name": aura["name"]}]
        hinders_the_save = any(outcome.name == "frightened" for outcome in reading.in_the_aura)
        return [second, *powers] if hinders_the_save else [*powers, second]
    return powers


def _after_the_hit(reading: Reading) -> Reading:
    """A rider's power is used only once its Strike has hit, and it cannot tell a critical hit from another."""
    on_hit = {outcome.phrase() for outcome in reading.following("hit")}
    if more := [outcome for outcome in reading.following("critical_hit") if outcome.phrase() not in on_hit]:
        reading.leave_out(f"{', '.join(phrases(more))} on a critical hit")
    outcomes = [replace(outcome, scope="always") if outcome.scope == "hit" else outcome for outcome in reading.outcomes]
    return replace(reading, outcomes=outcomes)


def cost_keys(ability: AbilityText, reading: Reading) -> Table:
    timing = ability.cost.timing
    if timing is Timing.ACTION and reading.trigger in (None, "other"):
        return {"actions": ability.cost.actions[0]}
    if reading.rides_on and reading.strikes:
        raise UnreadableError  # A free Strike that follows a hit could follow itself without end.
    if reading.trigger == "aura" and timing is Timing.REACTION:
        reading.targets, reading.limit = 1, reading.limit or {"recharge": 0}
    if reading.rides_on and timing is Timing.REACTION:
        reading.limit = reading.limit or {"recharge": 0}
    if reading.trigger in ("aura", "dies", "fight starts") or (reading.trigger and timing is Timing.REACTION):
        return {}
    if reading.trigger or reading.rides_on or (timing is Timing.FREE and reading.limit):
        return {"actions": 0}
    raise UnreadableError


def _as_phrases(reading: Reading) -> Played:
    """A rider with no save needs no power."""
    if any(outcome.kind == "damage" and (outcome.is_extra or not outcome.name) for outcome in reading.outcomes):
        raise UnreadableError  # That is part of the Strike's own damage.
    always = phrases([*reading.following("always"), *reading.following("hit")])
    critical = [phrase for phrase in phrases(reading.following("critical_hit")) if phrase not in always]
    if reading.needs_critical:
        always, critical = [], always
    return Played([], reading.left_out, reading.rides_on, always, critical)
