"""Foundry's creatures and hazards, whose files hold their totals."""

import re
from collections.abc import Iterator

from scathe.importers.abilities import add_abilities
from scathe.importers.builder.adding_defenses import add_healing
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.hazards import make_hazard
from scathe.importers.formats.foundry.ability_items import ability_text, glossary_entry
from scathe.importers.formats.foundry.actor import SAVES, Actor, Item, slug
from scathe.importers.formats.foundry.actor_defenses import add_carried_shield, add_defenses
from scathe.importers.formats.foundry.damage_rules import DamageRules
from scathe.importers.formats.foundry.markup import plain_text
from scathe.importers.formats.foundry.rule_elements import RuleElements
from scathe.importers.formats.foundry.spellcasting import add_spells
from scathe.importers.json_access import Table, at, keyword, keywords, table, tables, text, texts, whole
from scathe.importers.text.ability_text import AbilityText
from scathe.importers.text.damage_lines import Part, part, parts_and_effects
from scathe.importers.text.statistics import save_bonuses_in
from scathe.library.arithmetic import proficiency
from scathe.library.weapons import attack_attribute
from scathe.roster.words import folded


def read_creature(actor: Actor) -> Table:
    draft, elements, abilities = _begin(actor, "Foundry creature")
    draft.add_skills(actor.stored_skills())
    draft.keys["temp_hp"] = whole(actor.system, "attributes.hp.temp") or None
    draft.keys["adjust"] = text(actor.system, "attributes.adjustment") or None
    _add_own_healing(draft, actor, elements)
    _add_strikes_from_rules(draft, elements)
    if not draft.attacks:
        _add_weapons(draft, actor)
    if not save_bonuses_in("; ".join(ability.name for ability in abilities)):
        abilities = save_bonuses_in(text(actor.system, "attributes.allSaves")) + abilities
    add_abilities(draft, abilities)
    add_carried_shield(draft, actor, draft.has_ability("shield block"))
    add_spells(draft, actor, lambda entry: (whole(entry.system, "spelldc.dc"), whole(entry.system, "spelldc.value")))
    return draft.table()


def read_hazard(actor: Actor) -> Table:
    draft, _, abilities = _begin(actor, "Foundry hazard")
    # A hazard's sheet holds 0 for a number that it lacks, and a default AC where it cannot be hurt.
    draft.keys |= {key: draft.keys[key] or None for key in ("ac", *SAVES)}
    if at(actor.system, "attributes.hasHealth") is False:
        draft.keys |= {"ac": None, "hp": None}
    draft.keys["initiative"] = whole(actor.system, "attributes.stealth")
    details = {
        key: plain_text(text(actor.system, f"details.{key}")) for key in ("description", "disable", "routine", "reset")
    }
    for name, wording in details.items():
        if wording and name != "routine":
            draft.keep_text(name, wording)
    add_abilities(draft, [*make_hazard(draft, details["routine"]), *abilities])
    return draft.table()


def _begin(actor: Actor, source: str) -> tuple[Draft, RuleElements, list[AbilityText]]:
    """Read what creatures and hazards have in common. The abilities are returned, to be added last."""
    draft = Draft(actor.name, source, actor.stored_totals(), [*actor.size, *actor.traits])
    for note in actor.unknown_items():
        draft.leave_out(note)
    elements = RuleElements(actor)
    elements.switch_on_options()
    add_defenses(draft, actor, elements)
    rules = DamageRules(actor)
    for item in actor.of_type("melee"):
        with draft.listing_if_unreadable(item.name):
            _add_strike(draft, actor, item, rules)
    for note in rules.unplayed:
        draft.leave_out(note)
    abilities = [ability_text(item, damage_is_in_strikes=item in rules.applied) for item in actor.of_type("action")]
    return draft, elements, abilities


def _rider_name(actor: Actor, effect: str) -> str:
    """A Strike refers to an ability by its slug, which has lost the punctuation and numbers of the name."""
    return next((item.name for item in actor.of_type("action") if item.slug == effect), effect)


def _add_strike(draft: Draft, actor: Actor, item: Item, rules: DamageRules) -> None:
    # A creature's thrown Strike is listed apart from its melee Strike with the same weapon.
    ranged = (
        bool(whole(item.system, "range.increment", "range.max"))
        or keyword(item.system, "weaponType") == "ranged"
        or any(trait.startswith("thrown") for trait in item.traits)
    )
    parts, effects = [], [_rider_name(actor, effect) for effect in keywords(item.system, "attackEffects")]
    for roll in tables(item.system, "damageRolls"):
        kind = keyword(roll, "damageType")
        category = "persistent" if kind.startswith("persistent") else keyword(roll, "category")
        dice, others = parts_and_effects(text(roll, "damage"))
        parts += [part(str(worded.dice), kind.removeprefix("persistent") or worded.type, category) for worded in dice]
        effects += others
    traits = [*item.traits, *rules.traits(item, ranged)]
    draft.add_strike(item.name, whole(item.system, "bonus"), rules.changed(item, ranged, parts), traits, ranged)
    draft.add_effects(effects)


def _weapon_damage(damage: Table, bonus: int = 0) -> Part:
    flat = bonus + (whole(damage, "modifier") or 0)
    return part(f"{whole(damage, 'dice') or 1}{keyword(damage, 'die')}{flat:+}", text(damage, "damageType"))


def _add_strikes_from_rules(draft: Draft, elements: RuleElements) -> None:
    """The Strikes of its present shape, such as a werewolf's jaws, are rules and not items."""
    listed = {folded(attack["name"]) for attack in draft.attacks}
    for item, rule in elements.active("Strike"):
        name, bonus = item.strike_name(rule), whole(rule, "attackModifier")
        if folded(name) not in listed:
            with draft.listing_if_unreadable(name):
                damage = _weapon_damage(table(rule, "damage.base"))
                draft.add_strike(name, bonus, [damage], texts(rule, "traits"), bool(rule.get("range")))
                draft.add_effects(_riders_in_notes(elements, keyword(rule, "slug") or slug(name)))


def _riders_in_notes(elements: RuleElements, strike: str) -> Iterator[str]:
    """Such a Strike has no list of riders. A note on its rolls shows each one's text."""
    for item, note in elements.active("Note", selectors={f"{strike}-attack", f"{strike}-damage"}):
        is_on_any_hit = "success" in (texts(note, "outcome") or ["success"])
        if is_on_any_hit and (name := glossary_entry(text(note, "text")) or (not text(note, "text") and item.name)):
            yield name


def _add_weapons(draft: Draft, actor: Actor) -> None:
    """Strikes for a creature that has none."""
    if actor.level is None:
        return
    strength, dexterity = draft.keys["strength"] or 0, draft.keys["dexterity"] or 0
    for weapon in actor.of_type("weapon"):
        ranged = bool(whole(weapon.system, "range"))
        attribute = attack_attribute(["ranged"] if ranged else weapon.traits, strength, dexterity)
        damage = _weapon_damage(table(weapon.system, "damage"), 0 if ranged else strength)
        draft.add_strike(weapon.name, proficiency(1, actor.level) + attribute, [damage], weapon.traits, ranged)
        draft.conversions.append(f"{weapon.name}: the file has no Strike with it, so its wielder counts as trained.")


def _add_own_healing(draft: Draft, actor: Actor, elements: RuleElements) -> None:
    details = text(actor.system, "attributes.hp.details")
    add_healing(draft, details)
    is_stated = re.search(r"(?:fast healing|regeneration) \d", details, re.IGNORECASE)
    for item, rule in elements.active("FastHealing"):
        amount, stopped_by = elements.number(rule.get("value"), item), texts(rule, "deactivatedBy")
        if is_stated:
            if (regeneration := draft.keys.get("regeneration")) and not regeneration["stopped_by"]:
                regeneration["stopped_by"] = stopped_by
        elif not amount or rule.get("details"):
            draft.leave_out(item.name)
        elif stopped_by or keyword(rule, "type") == "regeneration":
            draft.keys["regeneration"] = {"amount": amount, "stopped_by": stopped_by}
        else:
            draft.keys["fast_healing"] = amount
