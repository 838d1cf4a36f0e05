"""The forms that an ability can take in a stat block: an action, a reaction, an aura, a rider, or a troop's attack."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from scathe.importers.abilities.kinds.borrowed_effects import as_a_spell, with_strike_damage_spelt_out
from scathe.importers.abilities.kinds.empowered_strikes import empowered_strikes
from scathe.importers.abilities.kinds.extra_damage import extra_damage_by_hand
from scathe.importers.abilities.kinds.gazes import repeats_an_aura
from scathe.importers.abilities.kinds.power_keys import (
    as_extra,
    both_hit_keys,
    check_keys,
    first_strike,
    power_keys,
    strike_keys,
    twice,
)
from scathe.importers.abilities.kinds.recharges import in_recharge_group
from scathe.importers.abilities.kinds.several_effects import named_effects
from scathe.importers.abilities.kinds.two_parts import TwoParts, ways_to_split
from scathe.importers.abilities.parsing.bare_effects import read_bare_effect
from scathe.importers.abilities.parsing.reading import Played, Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, phrases
from scathe.importers.abilities.parsing.whole_ability import read_ability, read_for_the_gm
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import CONDITIONS
from scathe.importers.abilities.stated_rolls import rolls_in
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Cost, Timing

_LINE_OF_DAMAGE = re.compile(r"\n\[([1-3])\] (\d[^\n.]{0,200})\.?")
_HAS_AN_OCCASION = re.compile(
    r"DC|dc |aura|takes? |damage to|enter|(?:its|their) turn|dies|destroyed|killed|slain|to 0 H|hits? |struck"
    r"|damage[ds]|bitten|deals [a-z ]{0,40}damage|strikes "
)
"""A passive ability needs something to set it off."""
_COULD_BE_PLAYED = re.compile(
    rf"dc \d|\dd\d|[+-]\d|\d (?:[a-z]+ ){{0,3}}(?:damage|hit points|hp)|resistance \d|save against|strike"
    rf"|expos|push|reactions|flat-footed|{'|'.join(CONDITIONS)}"
)
_FIRST_SAVE = re.compile(r"DC \d[^.\n]{0,200}\.?")
_MOST_SPLITS = 2
_SET_OFF = re.compile(r"\baura\b|^When")
_ACTIONS_OF_A_ROUTINE = re.compile(r"^\(\d+ actions?[^()]{0,40}\) ?")


def played_forms(draft: Draft, ability: AbilityText, owner: Owner, listed_by: tuple[str, ...]) -> Played:
    """Raises `UnreadableError` if none of the ability can be played. `listed_by` names the Strikes that list it."""
    if empowered := empowered_strikes(draft, ability, owner):
        return empowered
    if ability.name != "Routine" and not _may_do_anything(ability, is_listed=bool(listed_by)):
        raise UnreadableError
    if "hazard" in draft.traits and not listed_by:
        if ability.name == "Routine":
            return _routine(draft, ability, owner)
        if ability.cost.timing in (Timing.REACTION, Timing.FREE):
            return _sprung_once(draft, ability, owner)
    if len(ability.cost.actions) > 1 and _LINE_OF_DAMAGE.search(ability.effect):
        return _by_actions_spent(draft, ability, owner)
    if ability.may_lack_icon and not (listed_by or ability.trigger or _SET_OFF.search(ability.text)):
        return _with_assumed_cost(draft, ability, owner)
    ability = with_strike_damage_spelt_out(ability, owner, draft.attacks)
    with suppress(UnreadableError):
        if ability.cost.timing is Timing.ACTION and (effects := named_effects(ability)):
            return _one_power_each(draft, ability.name, effects, owner)
    with suppress(UnreadableError):
        return repeats_an_aura(draft, ability, owner) or _in_one_or_two_parts(draft, ability, owner, listed_by)
    with suppress(UnreadableError):
        return _played(draft, ability, read_for_the_gm(ability, owner))
    if "DC" in ability.effect and (spell := as_a_spell(draft, ability, owner)):
        return spell
    with suppress(UnreadableError):
        return _played(draft, ability, read_bare_effect(ability, owner))
    if by_hand := extra_damage_by_hand(draft, ability, owner):
        return by_hand
    raise UnreadableError


def _in_one_or_two_parts(draft: Draft, ability: AbilityText, owner: Owner, listed_by: tuple[str, ...]) -> Played:
    """Of the ways to play the ability, the one that leaves out the least."""
    ways: list[Played] = []
    with suppress(UnreadableError):
        ways.append(_played(draft, ability, read_ability(ability, owner, listed_by)))
    for parts in () if ways and not ways[0].left_out else islice(ways_to_split(ability, owner), _MOST_SPLITS):
        with suppress(UnreadableError):
            ways.append(_in_two_parts(draft, parts, owner))
    if not ways:
        raise UnreadableError
    return min(ways, key=lambda played: len(played.left_out))


def _in_two_parts(draft: Draft, parts: TwoParts, owner: Owner) -> Played:
    """The second part can be used only while the first one lasts."""
    name, reading = label(parts.first.name), read_ability(parts.first, owner)
    if reading.does_anything or reading.has_check or reading.requires:
        first = _played(draft, parts.first, reading)
    else:
        alone = {"name": name, **_cost(parts.first, reading), **reading.limit, "affects": "self"}
        first = Played([alone], reading.left_out)
    reading = read_ability(parts.second, owner)
    reading.require(f"under {name}")
    second = _played(draft, replace(parts.second, name=f"{name} ({parts.suffix})"), reading)
    lasting = first.powers[0] | {"lasts": parts.lasts}
    if second.conditions and "emanation" in parts.second.effect.partition("\n")[0]:
        lasting["effects"] = [*lasting.get("effects", ()), f"self: concealed {parts.lasts}"]
    powers = [lasting, *first.powers[1:], *second.powers]
    return first._replace(powers=powers, left_out=(*first.left_out, *second.left_out))


def _may_do_anything(ability: AbilityText, is_listed: bool) -> bool:
    """Most abilities have no part in a fight, and this finds that out sooner than reading them does."""
    is_unprompted = ability.cost.timing is Timing.PASSIVE and not (is_listed or ability.trigger or ability.requirements)
    return bool(
        (not is_unprompted or _HAS_AN_OCCASION.search(ability.text)) and _COULD_BE_PLAYED.search(ability.text.lower())
    )


def _played(draft: Draft, ability: AbilityText, reading: Reading) -> Played:
    name = label(ability.name)
    if not (reading.does_anything or (reading.conceals_the_user and not reading.save)):
        raise UnreadableError
    power = {"name": name, **_cost(ability, reading), **power_keys(reading, ability.traits)}
    if reading.strikes:
        powers = _with_strikes(draft, power, _without_dependent_damage(reading))
        powers += _dependent_damage(powers[0], reading, draft.attacks)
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


def _cost(ability: AbilityText, reading: Reading) -> Table:
    timing = ability.cost.timing
    if timing is Timing.ACTION and not reading.trigger:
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


def _with_strikes(draft: Draft, power: Table, reading: Reading) -> list[Table]:
    """A power has one kind of check, so a save that follows a hit is a second power that the first one names."""
    if not draft.attacks:
        raise UnreadableError
    largest = power.pop("largest", None) if reading.save else None
    own = [outcome for outcome in reading.outcomes if outcome.on_user and outcome.scope == "always"]
    activity = power | strike_keys(replace(reading, outcomes=own) if reading.needs_both else reading, draft.attacks)
    if reading.needs_both:
        suffix, keys = "both hit", {"requires": ["two hits"], **both_hit_keys(reading, draft.attacks)}
    elif reading.save and any(outcome.scope not in ("hit", "critical_hit", "miss") for outcome in reading.outcomes):
        saved = replace(reading, outcomes=[outcome for outcome in reading.outcomes if outcome not in own])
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
            # Persistent damage does not add up, so the second rider has a larger amount.
            second = damage if damage.kind == "damage" else replace(damage, amount=twice(damage.amount))
            riders += [{"name": names[0], **keys}, {"name": names[1], **keys, "effects": [second.phrase()]}]
            activity["success"] = [*activity.get("success", ()), names[0]]
            activity["critical_success"] = [*activity.get("critical_success", ()), *names]
    return riders


def _by_actions_spent(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A troop's attack is one power for each number of actions. They are flourishes, so it uses one in a turn."""
    shared = _LINE_OF_DAMAGE.sub("", ability.effect)
    after_save = save.end() if (save := _FIRST_SAVE.search(shared)) else len(shared)
    powers: list[Table] = []
    left_out: dict[str, None] = {}
    for count, damage in _LINE_OF_DAMAGE.findall(ability.effect)[:3]:
        name = f"{ability.name} ({count} action{'s' * (count != '1')})"
        if chosen := first(r"(?<=choice of )(?:bludgeoning|piercing|slashing)", shared):
            damage = re.sub(r"(?<=\d) damage", f" {chosen} damage", damage)
        effect = f"{shared[:after_save]}\nIt deals {damage}.\n{shared[after_save:]}"
        single = replace(ability, cost=Cost.of_actions(int(count)), effect=effect, traits=(*ability.traits, "flourish"))
        played = _played(draft, replace(single, name=name), read_ability(single, owner))
        if not played.powers[0].get("damage"):
            raise UnreadableError
        powers += played.powers
        left_out |= dict.fromkeys(played.left_out)
    return Played(powers, tuple(left_out))


def _one_power_each(draft: Draft, name: str, effects: dict[str, AbilityText], owner: Owner) -> Played:
    """A choice of effects is a power for each, and they recharge together."""
    powers: list[Table] = []
    left_out: list[str] = []
    for option, ability in effects.items():
        try:
            played = _played(draft, replace(ability, name=f"{name} ({option})"), read_ability(ability, owner))
        except UnreadableError:
            left_out.append(option)
        else:
            powers += in_recharge_group(played.powers, name)
            left_out += played.left_out
    if not powers or any("uses" in power for power in powers):
        raise UnreadableError  # Each power would have all the uses.
    return Played(powers, tuple(dict.fromkeys(left_out)))


def _with_assumed_cost(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """Copies often drop the action icons. An area attack then takes the usual two actions, and a swarm's one."""
    actions = 1 if "swarm" in ability.text else 2
    costed = replace(ability, cost=Cost.of_actions(actions))
    try:
        reading = read_ability(costed, owner)
    except UnreadableError:
        reading = Reading()
    if not (reading.save and (reading.area or reading.is_crowd)):
        return _played(draft, ability, read_ability(ability, owner))
    played = _played(draft, costed, reading)
    draft.conversions.append(
        f"{label(ability.name)}: the text shows no count of actions, so it is taken to be {actions}."
    )
    return played


def _routine(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A hazard's routine is used once each turn. If it only makes Strikes, the hazard's own Strikes play it."""
    effect = _ACTIONS_OF_A_ROUTINE.sub("", ability.effect)
    routine = replace(ability, cost=Cost.of_actions(1), effect=effect, frequency="once per round")
    try:
        reading = read_ability(routine, owner)
        return Played([], reading.left_out) if reading.strikes else _played(draft, routine, reading)
    except UnreadableError:
        return Played([], ("all but its Strikes",)) if draft.attacks else _damage_alone(draft, routine, owner)


def _damage_alone(draft: Draft, routine: AbilityText, owner: Owner) -> Played:
    """The first save and damage of a routine whose other wording cannot be read, so that the hazard still harms."""
    rolls = rolls_in(routine.effect)
    save = next((stated for stated in rolls.checks if stated.check in ("fortitude", "reflex", "will")), None)
    dice = next((stated for stated in rolls.dice if stated.damage_type and "d" in stated.dice), None)
    if not (save and (dice or routine.degrees)):
        raise UnreadableError
    check = f"a DC {save.dc} {'basic ' * save.is_basic}{save.check} save"
    degrees = {} if save.is_basic else routine.degrees  # Beside a basic save, they belong to some other check.
    depends_on_the_save = not degrees or "half damage" in " ".join(degrees.values())
    damage = f" takes {dice.dice} {dice.damage_type} damage and" if dice and depends_on_the_save else ""
    effect = f"Each creature{damage.replace(' untyped', '')} must attempt {check}."
    played = _played(draft, routine, read_ability(replace(routine, effect=effect, degrees=degrees), owner))
    return played._replace(left_out=("all but its first save and damage, which catch each creature", *played.left_out))


def _sprung_once(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A hazard's reaction is sprung on its first turn. Every hazard lists its trigger as not played."""
    sprung = replace(ability, cost=Cost.of_actions(1), trigger="", frequency="once per day")
    return _played(draft, sprung, read_ability(sprung, owner))
