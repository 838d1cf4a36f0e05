"""A character's Strikes, worked out from its weapons, proficiencies, runes and feats."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scathe.dice.notation import DiceSum
from scathe.importers.draft import Draft
from scathe.importers.features import proficiency
from scathe.importers.foundry.actor import Item, slug
from scathe.importers.foundry.creatures import rule_strike_name
from scathe.importers.foundry.formulas import holds
from scathe.importers.foundry.sheet import Sheet, stacked
from scathe.importers.loose import Table, table, text, texts, whole
from scathe.importers.prose.damage import Part, part
from scathe.library.data import folded
from scathe.library.weapons import STRIKING_DICE, Weapon, rune_damage, weapon_named


@dataclass(frozen=True)
class _Arm:
    """Something to Strike with."""

    name: str
    weapon: Weapon
    category: str = "unarmed"
    group: str = "brawling"
    base: str = ""
    id: str = ""
    dice: int = 1
    potency: int = 0
    item_bonus: int = 0
    runes: tuple[str, ...] = ()
    extras: tuple[Part, ...] = ()
    stock: int | None = None
    """How many there are, of something that is used up."""
    tags: frozenset[str] = field(default_factory=frozenset)

    @property
    def reach(self) -> str:
        return "ranged" if self.weapon.is_ranged else "melee"

    def options(self) -> set[str]:
        own = {self.reach, f"category:{self.category}", f"group:{self.group}", f"base:{self.base}", f"id:{self.id}"}
        return {f"item:{each}" for each in own | self.tags | {f"trait:{trait}" for trait in self.weapon.traits}}

    def selectors(self, roll: str) -> set[str]:
        """Foundry's names for this Strike's `attack` or `damage`."""
        kind = "unarmed" if self.category == "unarmed" else "weapon"
        owners = ("strike", kind, self.reach, f"{self.reach}-strike", f"{self.group}-weapon-group", self.id, self.base)
        names = {roll, *(f"{owner}-{roll}" for owner in (*owners, slug(self.name)))}
        return names | {f"{name}-roll" for name in names}


def add_strikes(draft: Draft, sheet: Sheet) -> None:
    """An inventory has no order of merit, so the strongest comes first. Bombs are powers, since they run out."""
    class_dc = sheet.proficiency(f"proficiencies.classDCs.{sheet.features.class_}")
    sheet.features.add_elemental_blasts(draft, class_dc + sheet.attribute("con") + sheet.bonus(["impulse-attack-roll"]))
    grips = [[_strike(sheet, grip) for grip in _grips(arm)] for arm in _arms(sheet)]
    grips.sort(key=lambda each: -each[0][1] - sum(roll.dice.mean for roll in each[0][2]))
    for arm, bonus, parts in (strike for each in grips for strike in each):
        material = [tag.removeprefix("material:") for tag in arm.tags if tag.startswith("material:")]
        traits = [*arm.weapon.traits_with(arm.dice, arm.potency > 0 or "magical" in arm.tags), *material]
        draft.add_strike(arm.name, bonus, parts, traits)
        draft.add_runes(arm.runes)
        if arm.stock is not None:
            draft.powers.append(draft.attacks.pop() | {"actions": 1, "uses": arm.stock})


def _grips(arm: _Arm) -> list[_Arm]:
    die = next((whole(each.removeprefix("two-hand-d")) for each in arm.weapon.traits if "two-hand-d" in each), None)
    if not die:
        return [arm]
    in_two = replace(arm, weapon=arm.weapon._replace(die=die))
    return [in_two] if "hands-held:2" in arm.tags else [arm, replace(in_two, name=f"{arm.name} (two hands)")]


def _arms(sheet: Sheet) -> list[_Arm]:
    carried = [each for each in sheet.actor.of_type("weapon") if text(each.system, "equipped.carryType") != "dropped"]
    wraps = [each for each in carried if "handwraps" in each.slug]
    arms = [_wielded(each, sheet) for each in carried if each not in wraps and whole(each.system, "quantity") != 0]
    unarmed = list(_natural(sheet))
    if (fist := weapon_named("fist")) and not unarmed and (wraps or not arms or sheet.features.class_ == "monk"):
        unarmed = [_Arm("Fist", fist._replace(die=6) if sheet.features.has("powerful fist") else fist, base="fist")]
    if wraps:
        runed = _wielded(wraps[0], sheet)
        unarmed = [replace(each, dice=runed.dice, potency=runed.potency, runes=runed.runes) for each in unarmed]
    return list({arm.name: arm for arm in arms + unarmed}.values())


def _natural(sheet: Sheet) -> Iterator[_Arm]:
    for item, rule in sheet.elements.active("Strike"):
        base = table(rule, "damage.base")
        if base and "improvised" not in texts(rule, "otherTags"):
            traits = (*texts(rule, "traits"), *(["ranged"] if rule.get("range") else []))
            weapon = Weapon(_sides(text(base, "die")), text(base, "damageType"), traits)
            category, group = text(rule, "category") or "unarmed", text(rule, "group")
            yield _Arm(rule_strike_name(item, rule), weapon, category, group, dice=whole(base, "dice") or 1)


def _wielded(item: Item, sheet: Sheet) -> _Arm:
    system = item.system
    base = text(system, "baseItem") or slug(item.name.partition("(")[0])
    # The older layout gives a range to a melee weapon that can be thrown.
    is_thrown, known = any(trait.startswith("thrown-") for trait in item.traits), weapon_named(base)
    is_ranged = whole(system, "range") and (not is_thrown or (known and known.is_ranged))
    traits = (*item.traits, *(["ranged"] if is_ranged else []))
    kind = text(system, "damage.damageType")
    striking = whole(system, "runes.striking") or STRIKING_DICE.get(folded(text(system, "strikingRune")), 1) - 1
    favored = [each for deity in sheet.actor.of_type("deity") for each in texts(deity.system, "weapons")]
    tags = {f"hands-held:{whole(system, 'equipped.handsHeld')}", *(["deity-favored"] if base in favored else [])}
    if material := text(system, "material.type", "preciousMaterial"):
        tags.add(f"material:{material}")
    return _Arm(
        item.name,
        Weapon(_sides(text(system, "damage.die")), kind, traits),
        text(system, "category", "weaponType"),
        text(system, "group"),
        base,
        item.id,
        (whole(system, "damage.dice") or 1) + striking,
        whole(system, "runes.potency", "potencyRune") or 0,
        whole(system, "bonus") or 0,
        tuple(texts(system, "runes.property") or filter(None, (text(system, f"propertyRune{n}") for n in "1234"))),
        tuple(_extras(system, kind)),
        whole(system, "quantity") if "consumable" in traits and "infused" not in traits else None,
        frozenset(tags),
    )


def _extras(system: Table, kind: str) -> Iterator[Part]:
    for flat in (whole(system, "splashDamage"), whole(system, "bonusDamage"), whole(system, "damage.modifier")):
        if flat and flat > 0:
            yield part(str(flat), kind)
    if number := whole(lasting := table(system, "damage.persistent"), "number"):
        faces = whole(lasting, "faces")
        yield part(f"{number}d{faces}" if faces else str(number), text(lasting, "type"), persistent=True)


def _sides(die: str) -> int:
    """A weapon with no die deals a point for each die that it would have."""
    return whole(die.removeprefix("d")) or 1


def _strike(sheet: Sheet, arm: _Arm) -> tuple[_Arm, int, list[Part]]:
    rank = _rank(sheet, arm)
    options = arm.options() | {f"item:proficiency:rank:{rank}"}
    sheet.elements.known["weapon.damage.dice"] = arm.dice
    bonus = (
        proficiency(rank, sheet.level)
        + arm.weapon.attack_attribute(sheet.attribute("str"), sheet.attribute("dex"))
        + sheet.bonus(arm.selectors("attack"), max(arm.potency, arm.item_bonus), options)
    )
    flats = [("ability", arm.weapon.damage_attribute(sheet.attribute("str")))]
    if sheet.features.has("thief racket") and "finesse" in arm.weapon.traits and not arm.weapon.is_ranged:
        flats.append(("ability", sheet.attribute("dex")))
    parts = [*arm.extras, *(part(dice, kind) for dice, kind in rune_damage(arm.runes))]
    for rule, value in sheet.modifiers(arm.selectors("damage"), options):
        # Rage and specialization are counted below, as they are for every format.
        if rule.get("slug") in ("rage", "weapon-specialization") or not _is_on_every_hit(rule):
            continue
        if text(rule, "damageType") in ("", arm.weapon.type):
            flats.append((text(rule, "type"), value))
    flat = stacked(flats) + sheet.features.specialization(rank) + sheet.features.rage(arm.weapon.traits)
    dice = DiceSum(((arm.dice, arm.weapon.die),), flat) if arm.weapon.die > 1 else DiceSum(flat=max(arm.dice + flat, 1))
    return arm, bonus, [part(str(dice), arm.weapon.type), *parts, *_added_dice(sheet, arm, options)]


def _added_dice(sheet: Sheet, arm: _Arm, options: set[str]) -> Iterator[Part]:
    for item, rule in sheet.elements.active("DamageDice", options, arm.selectors("damage")):
        count, sides = sheet.elements.number(rule.get("diceNumber"), item), _sides(text(rule, "dieSize"))
        if count and sides > 1 and _is_on_every_hit(rule):
            yield part(f"{count}d{sides}", text(rule, "damageType") or "precision")


def _is_on_every_hit(rule: Table) -> bool:
    return not rule.get("critical") and text(rule, "damageCategory", "category") != "persistent"


def _rank(sheet: Sheet, arm: _Arm) -> int:
    def of(name: str) -> int:
        return sheet.number(f"proficiencies.attacks.{name}.rank")

    ranks = [of(arm.category), of(f"weapon-base-{arm.base}"), of(f"weapon-group-{arm.group}")]
    if "deity-favored" in arm.tags:
        ranks.append(sheet.number("flags.pf2e.favoredWeaponRank"))
    for item, rule in sheet.elements.active("MartialProficiency"):
        if holds(rule.get("definition"), arm.options()):
            given = of(text(rule, "sameAs")) if "sameAs" in rule else sheet.elements.number(rule.get("value", 1), item)
            ranks += [given or 0, of(text(rule, "slug"))]
    # The older layout has an item for each proficiency, named for its weapons or their group.
    for item in sheet.actor.of_type("martial"):
        if {slug(each) for each in item.name.split(",")} & {arm.base, arm.group}:
            ranks.append(whole(item.system, "proficient") or 0)
    return max(ranks)
