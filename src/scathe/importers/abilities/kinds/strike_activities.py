"""An activity of Strikes, with the further powers for whatever follows their hits."""

from dataclasses import replace

from scathe.importers.abilities.kinds.power_keys import (
    as_extra,
    both_hit_keys,
    check_keys,
    first_strike,
    on_a_critical_hit,
    strike_keys,
)
from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table


def strike_activity(draft: Draft, power: Table, reading: Reading) -> list[Table]:
    """`power` has the activity's name, its cost and its targets."""
    powers = _with_strikes(draft, power, _without_dependent_damage(reading))
    return powers + _dependent_damage(powers[0], reading, draft.attacks)


def _with_strikes(draft: Draft, power: Table, reading: Reading) -> list[Table]:
    """A power has one kind of check, so a save that follows a hit is a second power that the first one names."""
    if not draft.attacks:
        raise UnreadableError
    largest = power.pop("largest", None) if reading.save else None
    own = [outcome for outcome in reading.outcomes if outcome.on_user and outcome.scope == "always"]
    others = [outcome for outcome in reading.outcomes if outcome not in own]
    activity = power | strike_keys(replace(reading, outcomes=own) if reading.needs_both else reading, draft.attacks)
    if reading.needs_both:
        suffix, keys = "both hit", {"requires": ["two hits"], **both_hit_keys(reading, draft.attacks)}
    elif reading.save and any(map(_follows_the_save, others)):
        saved = replace(reading, outcomes=others)
        suffix, keys = "save", {"requires": ["hit", *reading.save_requires], **check_keys(saved)}
        keys |= {"recharge": 0} if reading.saves_once else {}
    else:
        return [activity]
    traits = [trait for trait in power.get("traits", ()) if trait not in ("move", "flourish", "attack", "precision")]
    follow_up = {"name": label(f"{power['name']} ({suffix})"), "actions": 0, **keys}
    follow_up |= {key: value for key, value in (("largest", largest), ("traits", traits)) if value}
    activity["traits"] = [trait for trait in power.get("traits", ()) if trait not in traits]
    for degree in ("critical_success", "success")[: 1 if reading.save_follows == "critical_hit" else 2]:
        activity[degree] = [*activity.get(degree, ()), follow_up["name"]]
    return [activity, follow_up]


def _follows_the_save(outcome: Outcome) -> bool:
    return outcome.scope not in ("hit", "critical_hit", "miss") and outcome.kind != "immune"


def _without_dependent_damage(reading: Reading) -> Reading:
    on_a_hit = (*reading.following("hit"), *reading.following("critical_hit"))
    dependent = [outcome for outcome in on_a_hit if outcome.is_harm and outcome.only_if]
    return replace(reading, outcomes=[outcome for outcome in reading.outcomes if outcome not in dependent])


def _dependent_damage(activity: Table, reading: Reading, attacks: list[Table]) -> list[Table]:
    """Extra damage to some targets is a rider of the activity. A critical hit brings a second one, which doubles it."""
    riders: list[Table] = []
    for outcome in reading.following("hit"):
        if outcome.is_harm and outcome.only_if:
            damage = as_extra(replace(outcome, only_if=""), first_strike(reading.strikes, attacks))
            keys = {"actions": 0, "requires": [f"target {outcome.only_if}"], "effects": [damage.phrase()]}
            names = [label(f"{activity['name']} ({outcome.only_if}{suffix})") for suffix in ("", ", critical")]
            second = on_a_critical_hit(damage)
            riders += [{"name": names[0], **keys}, {"name": names[1], **keys, "effects": [second.phrase()]}]
            activity["success"] = [*activity.get("success", ()), names[0]]
            activity["critical_success"] = [*activity.get("critical_success", ()), *names]
    return riders
