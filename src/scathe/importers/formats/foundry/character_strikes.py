"""A character's Strikes, worked out from its weapons, proficiencies, runes and feats."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from scathe.dice.notation import DiceSum
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import slug
from scathe.importers.formats.foundry.character_weapons import CarriedWeapon, grips_of, sides_of, weapons_of
from scathe.importers.formats.foundry.derived_sheet import Sheet, stacked
from scathe.importers.formats.foundry.formulas import holds
from scathe.importers.json_access import Table, keyword, text, whole
from scathe.importers.text.damage_lines import Part, part
from scathe.library.arithmetic import proficiency
from scathe.library.features import is_known_feature
from scathe.library.weapons import attack_attribute, rune_damage


class _Strike(NamedTuple):
    carried: CarriedWeapon
    bonus: int
    parts: list[Part]

    @property
    def score(self) -> float:
        return self.bonus + sum(roll.dice.mean for roll in self.parts)


def add_strikes(draft: Draft, sheet: Sheet) -> None:
    """An inventory has no order of strength, so the strongest comes first. Bombs are powers, since they run out."""
    class_dc = sheet.proficiency(f"proficiencies.classDCs.{sheet.features.class_}")
    sheet.features.add_elemental_blasts(draft, class_dc + sheet.attribute("con") + sheet.bonus(["impulse-attack-roll"]))
    by_weapon = [[_strike(sheet, grip) for grip in grips_of(carried)] for carried in weapons_of(sheet)]
    by_weapon.sort(key=lambda strikes: -strikes[0].score)
    for carried, bonus, parts in chain.from_iterable(by_weapon):
        material = [tag.removeprefix("material:") for tag in carried.tags if tag.startswith("material:")]
        traits = [*carried.stats.traits_with(carried.dice, carried.potency > 0 or "magical" in carried.tags), *material]
        draft.add_strike(carried.name, bonus, parts, traits + (["unarmed"] if carried.category == "unarmed" else []))
        draft.add_runes(carried.runes)
        if carried.stock is not None:
            draft.powers.append(_as_power(draft.attacks.pop(), carried.stock))


def _as_power(bomb: Table, stock: int) -> Table:
    """A power has no `splash`, so that is damage of its own on a miss, a hit and a critical hit."""
    power = {key: value for key, value in bomb.items() if key != "splash"} | {"actions": 1, "uses": stock}
    if "splash" in bomb:
        power |= {degree: [f"{bomb['splash']} {bomb['type']}"] for degree in ("failure", "success")}
    return power


def _strike(sheet: Sheet, carried: CarriedWeapon) -> _Strike:
    rank = _rank(sheet, carried)
    options = carried.options() | {f"item:proficiency:rank:{rank}"}
    sheet.elements.known["weapon.damage.dice"] = carried.dice
    bonus = (
        proficiency(rank, sheet.level)
        + attack_attribute(carried.stats.traits, sheet.attribute("str"), sheet.attribute("dex"))
        + sheet.bonus(carried.selectors("attack"), max(carried.potency, carried.item_bonus), options)
    )
    return _Strike(carried, bonus, _damage(sheet, carried, rank, options))


def _damage(sheet: Sheet, carried: CarriedWeapon, rank: int, options: set[str]) -> list[Part]:
    flats = [("ability", carried.stats.damage_attribute(sheet.attribute("str")))]
    if sheet.features.has("thief racket") and "finesse" in carried.stats.traits and not carried.stats.is_ranged:
        flats.append(("ability", sheet.attribute("dex")))
    extras = [*carried.extras, *(part(dice, kind) for dice, kind in rune_damage(carried.runes))]
    for rule, value in sheet.modifiers(carried.selectors("damage"), options):
        # Rage and specialization are counted below, as they are for every format.
        if keyword(rule, "slug") in ("rage", "weapon-specialization") or not _is_on_every_hit(rule):
            continue
        if keyword(rule, "damageType") in ("", carried.stats.type):
            flats.append((keyword(rule, "type"), value))
    flat = stacked(flats) + sheet.features.specialization(rank) + sheet.features.rage(carried.stats.traits)
    dice = (
        DiceSum(((carried.dice, carried.stats.die),), flat)
        if carried.stats.die > 1
        else DiceSum(flat=max(carried.dice + flat, 1))
    )
    return [part(str(dice), carried.stats.type), *extras, *_added_dice(sheet, carried, options)]


def _added_dice(sheet: Sheet, carried: CarriedWeapon, options: set[str]) -> Iterator[Part]:
    for item, rule in sheet.elements.active("DamageDice", options, carried.selectors("damage")):
        count, sides = sheet.elements.number(rule.get("diceNumber"), item), sides_of(text(rule, "dieSize"))
        if count and sides > 1 and _is_on_every_hit(rule) and not is_known_feature(item.name):
            yield part(f"{count}d{sides}", text(rule, "damageType") or "precision")


def _is_on_every_hit(rule: Table) -> bool:
    return not rule.get("critical") and keyword(rule, "damageCategory", "category") != "persistent"


def _rank(sheet: Sheet, carried: CarriedWeapon) -> int:
    def of(name: str) -> int:
        return sheet.number(f"proficiencies.attacks.{name}.rank")

    ranks = [of(carried.category), of(f"weapon-base-{carried.base}"), of(f"weapon-group-{carried.group}")]
    if "deity-favored" in carried.tags:
        ranks.append(sheet.number("flags.pf2e.favoredWeaponRank"))
    for item, rule in sheet.elements.active("MartialProficiency"):
        if holds(rule.get("definition"), carried.options()):
            given = (
                of(keyword(rule, "sameAs")) if "sameAs" in rule else sheet.elements.number(rule.get("value", 1), item)
            )
            ranks += [given or 0, of(keyword(rule, "slug"))]
    # The older layout has an item for each proficiency, named for its weapons or their group.
    for item in sheet.actor.of_type("martial"):
        if {slug(name) for name in item.name.split(",")} & {carried.base, carried.group}:
            ranks.append(whole(item.system, "proficient") or 0)
    return max(ranks)
