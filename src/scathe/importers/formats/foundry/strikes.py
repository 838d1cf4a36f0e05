"""A character's Strikes, worked out from its weapons, proficiencies, runes and feats."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from scathe.dice.notation import DiceSum
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.foundry.actor import slug
from scathe.importers.formats.foundry.arms import Arm, arms_of, grips_of, sides_of
from scathe.importers.formats.foundry.formulas import holds
from scathe.importers.formats.foundry.sheet import Sheet, stacked
from scathe.importers.json_access import Table, keyword, text, whole
from scathe.importers.text.damage import Part, part
from scathe.library.arithmetic import proficiency
from scathe.library.weapons import attack_attribute, rune_damage


class _Strike(NamedTuple):
    arm: Arm
    bonus: int
    parts: list[Part]

    @property
    def merit(self) -> float:
        return self.bonus + sum(each.dice.mean for each in self.parts)


def add_strikes(draft: Draft, sheet: Sheet) -> None:
    """An inventory has no order of merit, so the strongest comes first. Bombs are powers, since they run out."""
    class_dc = sheet.proficiency(f"proficiencies.classDCs.{sheet.features.class_}")
    sheet.features.add_elemental_blasts(draft, class_dc + sheet.attribute("con") + sheet.bonus(["impulse-attack-roll"]))
    by_arm = [[_strike(sheet, grip) for grip in grips_of(arm)] for arm in arms_of(sheet)]
    by_arm.sort(key=lambda strikes: -strikes[0].merit)
    for arm, bonus, parts in chain.from_iterable(by_arm):
        material = [tag.removeprefix("material:") for tag in arm.tags if tag.startswith("material:")]
        traits = [*arm.weapon.traits_with(arm.dice, arm.potency > 0 or "magical" in arm.tags), *material]
        draft.add_strike(arm.name, bonus, parts, traits)
        draft.add_runes(arm.runes)
        if arm.stock is not None:
            draft.powers.append(draft.attacks.pop() | {"actions": 1, "uses": arm.stock})


def _strike(sheet: Sheet, arm: Arm) -> _Strike:
    rank = _rank(sheet, arm)
    options = arm.options() | {f"item:proficiency:rank:{rank}"}
    sheet.elements.known["weapon.damage.dice"] = arm.dice
    bonus = (
        proficiency(rank, sheet.level)
        + attack_attribute(arm.weapon.traits, sheet.attribute("str"), sheet.attribute("dex"))
        + sheet.bonus(arm.selectors("attack"), max(arm.potency, arm.item_bonus), options)
    )
    return _Strike(arm, bonus, _damage(sheet, arm, rank, options))


def _damage(sheet: Sheet, arm: Arm, rank: int, options: set[str]) -> list[Part]:
    flats = [("ability", arm.weapon.damage_attribute(sheet.attribute("str")))]
    if sheet.features.has("thief racket") and "finesse" in arm.weapon.traits and not arm.weapon.is_ranged:
        flats.append(("ability", sheet.attribute("dex")))
    extras = [*arm.extras, *(part(dice, kind) for dice, kind in rune_damage(arm.runes))]
    for rule, value in sheet.modifiers(arm.selectors("damage"), options):
        # Rage and specialization are counted below, as they are for every format.
        if keyword(rule, "slug") in ("rage", "weapon-specialization") or not _is_on_every_hit(rule):
            continue
        if keyword(rule, "damageType") in ("", arm.weapon.type):
            flats.append((keyword(rule, "type"), value))
    flat = stacked(flats) + sheet.features.specialization(rank) + sheet.features.rage(arm.weapon.traits)
    dice = DiceSum(((arm.dice, arm.weapon.die),), flat) if arm.weapon.die > 1 else DiceSum(flat=max(arm.dice + flat, 1))
    return [part(str(dice), arm.weapon.type), *extras, *_added_dice(sheet, arm, options)]


def _added_dice(sheet: Sheet, arm: Arm, options: set[str]) -> Iterator[Part]:
    for item, rule in sheet.elements.active("DamageDice", options, arm.selectors("damage")):
        count, sides = sheet.elements.number(rule.get("diceNumber"), item), sides_of(text(rule, "dieSize"))
        if count and sides > 1 and _is_on_every_hit(rule):
            yield part(f"{count}d{sides}", text(rule, "damageType") or "precision")


def _is_on_every_hit(rule: Table) -> bool:
    return not rule.get("critical") and keyword(rule, "damageCategory", "category") != "persistent"


def _rank(sheet: Sheet, arm: Arm) -> int:
    def of(name: str) -> int:
        return sheet.number(f"proficiencies.attacks.{name}.rank")

    ranks = [of(arm.category), of(f"weapon-base-{arm.base}"), of(f"weapon-group-{arm.group}")]
    if "deity-favored" in arm.tags:
        ranks.append(sheet.number("flags.pf2e.favoredWeaponRank"))
    for item, rule in sheet.elements.active("MartialProficiency"):
        if holds(rule.get("definition"), arm.options()):
            given = (
                of(keyword(rule, "sameAs")) if "sameAs" in rule else sheet.elements.number(rule.get("value", 1), item)
            )
            ranks += [given or 0, of(keyword(rule, "slug"))]
    # The older layout has an item for each proficiency, named for its weapons or their group.
    for item in sheet.actor.of_type("martial"):
        if {slug(each) for each in item.name.split(",")} & {arm.base, arm.group}:
            ranks.append(whole(item.system, "proficient") or 0)
    return max(ranks)
