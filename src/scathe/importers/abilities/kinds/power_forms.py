"""Choosing the form that an ability takes in a stat block: one power, several, or one that is used only by hand."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from scathe.importers.abilities.kinds.borrowed_effects import as_a_spell, with_strike_damage_spelt_out
from scathe.importers.abilities.kinds.empowered_strikes import empowered_strikes
from scathe.importers.abilities.kinds.extra_damage import extra_damage_by_hand
from scathe.importers.abilities.kinds.from_reading import as_powers, cost_keys
from scathe.importers.abilities.kinds.gazes import repeats_an_aura
from scathe.importers.abilities.kinds.hazard_actions import played_routine, sprung_once
from scathe.importers.abilities.kinds.recharges import in_recharge_group
from scathe.importers.abilities.kinds.several_effects import named_effects
from scathe.importers.abilities.kinds.two_parts import TwoParts, ways_to_split
from scathe.importers.abilities.parsing.bare_effects import read_bare_effect
from scathe.importers.abilities.parsing.reading import Played, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.parsing.whole_ability import read_ability, read_for_the_gm
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.vocabulary import CONDITIONS, DICE
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Cost, Timing

_LINE_OF_DAMAGE = re.compile(r"\n\[([1-3])\] (\d[^\n.]{0,200})\.?")
_HAS_AN_OCCASION = re.compile(
    r"DC|dc |aura|takes? |damage to|enter|(?:its|their) turn|dies|destroyed|killed|slain|to 0 H|hits? |struck"
    r"|damage[ds]|bitten|deals [a-z\d ]{0,40}damage|strikes "
)
"""A passive ability needs something to set it off."""
_COULD_BE_PLAYED = re.compile(
    rf"dc \d|\dd\d|[+-]\d|\d (?:[a-z]+ ){{0,3}}(?:damage|hit points|hp)|resistance \d|save against|strike"
    rf"|expos|push|conceal|reactions|flat-footed|{'|'.join(CONDITIONS)}"
)
_FIRST_SAVE = re.compile(r"DC \d[^.\n]{0,200}\.?")
_MOST_SPLITS = 2
_SET_OFF = re.compile(r"\baura\b|^When")


def played_forms(draft: Draft, ability: AbilityText, owner: Owner, listed_by: tuple[str, ...]) -> Played:
    """Raises `UnreadableError` if none of the ability can be played. `listed_by` names the Strikes that list it."""
    if empowered := empowered_strikes(draft, ability, owner):
        return empowered
    if ability.name != "Routine" and not _may_do_anything(ability, is_listed=bool(listed_by)):
        raise UnreadableError
    if "hazard" in draft.traits and not listed_by:
        if ability.name == "Routine":
            return played_routine(draft, ability, owner)
        if ability.cost.timing in (Timing.REACTION, Timing.FREE):
            return sprung_once(draft, ability, owner)
    if len(ability.cost.actions) > 1 and _LINE_OF_DAMAGE.search(ability.effect):
        return _by_actions_spent(draft, ability, owner)
    if ability.may_lack_icon and not (listed_by or ability.trigger or _SET_OFF.search(ability.text)):
        with suppress(UnreadableError):
            return _with_assumed_cost(draft, ability, owner)
    ability = with_strike_damage_spelt_out(ability, owner, draft.attacks)
    with suppress(UnreadableError):
        if ability.cost.timing is Timing.ACTION and (effects := named_effects(ability)):
            return _one_power_each(draft, ability.name, effects, owner)
    with suppress(UnreadableError):
        return repeats_an_aura(draft, ability, owner) or _in_one_or_two_parts(draft, ability, owner, listed_by)
    return _by_hand(draft, ability, owner)


def _by_hand(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """As much as can be played of an ability whose occasion is not understood."""
    with suppress(UnreadableError):
        return as_powers(draft, ability, read_for_the_gm(ability, owner))
    if "DC" in ability.effect and (spell := as_a_spell(draft, ability, owner)):
        return spell
    with suppress(UnreadableError):
        return as_powers(draft, ability, read_bare_effect(ability, owner))
    if by_hand := extra_damage_by_hand(draft, ability, owner):
        return by_hand
    raise UnreadableError


def _in_one_or_two_parts(draft: Draft, ability: AbilityText, owner: Owner, listed_by: tuple[str, ...]) -> Played:
    """Of the ways to play the ability, the one that leaves out the least."""
    ways: list[Played] = []
    with suppress(UnreadableError):
        ways.append(as_powers(draft, ability, read_ability(ability, owner, listed_by)))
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
        first = as_powers(draft, parts.first, reading)
    else:
        alone = {"name": name, **cost_keys(parts.first, reading), **reading.limit, "affects": "self"}
        first = Played([alone], reading.left_out)
    reading = read_ability(parts.second, owner)
    reading.require(f"under {name}")
    second = as_powers(draft, replace(parts.second, name=f"{name} ({parts.suffix})"), reading)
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


def _by_actions_spent(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A troop's attack is one power for each number of actions. They are flourishes, so it uses one in a turn."""
    shared = _LINE_OF_DAMAGE.sub("", ability.effect)
    after_save = save.end() if (save := _FIRST_SAVE.search(shared)) else len(shared)
    powers: list[Table] = []
    left_out: dict[str, None] = {}
    for count, damage in _LINE_OF_DAMAGE.findall(ability.effect)[:3]:
        name = f"{ability.name} ({count} action{'s' * (count != '1')})"
        damage += " damage" * bool(re.fullmatch(DICE, damage.strip()))
        if chosen := first(r"(?<=choice of )(?:bludgeoning|piercing|slashing)", shared):
            damage = re.sub(r"(?<=\d) damage", f" {chosen} damage", damage)
        effect = f"{shared[:after_save]}\nIt deals {damage}.\n{shared[after_save:]}"
        single = replace(ability, cost=Cost.of_actions(int(count)), effect=effect, traits=(*ability.traits, "flourish"))
        played = as_powers(draft, replace(single, name=name), read_ability(single, owner))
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
            played = as_powers(draft, replace(ability, name=f"{name} ({option})"), read_ability(ability, owner))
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
    reading = read_ability(costed, owner)
    if not (reading.save and (reading.area or reading.is_crowd)):
        raise UnreadableError
    played = as_powers(draft, costed, reading)
    draft.conversions.append(
        f"{label(ability.name)}: the text shows no count of actions, so it is taken to be {actions}."
    )
    return played
