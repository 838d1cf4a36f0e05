"""Finds a character's weapons, and the unarmed attacks that its rules give."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from scathe.importers.formats.foundry.actor import Item, slug
from scathe.importers.formats.foundry.derived_sheet import Sheet
from scathe.importers.json_access import Table, keyword, keywords, table, text, texts, whole
from scathe.importers.text.damage_lines import Part, part
from scathe.library.weapons import STRIKING_DICE, Weapon, weapon_named
from scathe.roster.words import folded


@dataclass(frozen=True)
class CarriedWeapon:
    """A weapon or an unarmed attack, with its runes and the words that rules know it by."""

    name: str
    stats: Weapon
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
    """How many the character has, if it is used up like a bomb."""
    tags: frozenset[str] = frozenset()

    @property
    def reach(self) -> str:
        return "ranged" if self.stats.is_ranged else "melee"

    def options(self) -> set[str]:
        own = {self.reach, f"category:{self.category}", f"group:{self.group}", f"base:{self.base}", f"id:{self.id}"}
        return {f"item:{option}" for option in own | self.tags | {f"trait:{trait}" for trait in self.stats.traits}}

    def selectors(self, roll: str) -> set[str]:
        """Foundry's names for this Strike's `attack` or `damage`."""
        kind = "unarmed" if self.category == "unarmed" else "weapon"
        owners = ("strike", kind, self.reach, f"{self.reach}-strike", f"{self.group}-weapon-group", self.id, self.base)
        names = {roll, *(f"{owner}-{roll}" for owner in (*owners, slug(self.name)))}
        return names | {f"{name}-roll" for name in names}


def grips_of(carried: CarriedWeapon) -> list[CarriedWeapon]:
    """A weapon with the two-hand trait makes a second Strike, unless it is held so already."""
    die = next(
        (whole(trait.removeprefix("two-hand-d")) for trait in carried.stats.traits if "two-hand-d" in trait), None
    )
    if not die:
        return [carried]
    in_two = replace(carried, stats=carried.stats._replace(die=die))
    return (
        [in_two] if "hands-held:2" in carried.tags else [carried, replace(in_two, name=f"{carried.name} (two hands)")]
    )


def weapons_of(sheet: Sheet) -> list[CarriedWeapon]:
    items = [
        weapon for weapon in sheet.actor.of_type("weapon") if keyword(weapon.system, "equipped.carryType") != "dropped"
    ]
    wraps = [weapon for weapon in items if "handwraps" in weapon.slug]
    wielded = [
        _wielded(weapon, sheet) for weapon in items if weapon not in wraps and whole(weapon.system, "quantity") != 0
    ]
    unarmed = list(_natural(sheet))
    if (fist := weapon_named("fist")) and not unarmed and (wraps or not wielded or sheet.features.class_ == "monk"):
        unarmed = [
            CarriedWeapon("Fist", fist._replace(die=6) if sheet.features.has("powerful fist") else fist, base="fist")
        ]
    if wraps:
        runed = _wielded(wraps[0], sheet)
        unarmed = [replace(attack, dice=runed.dice, potency=runed.potency, runes=runed.runes) for attack in unarmed]
    return list({weapon.name: weapon for weapon in wielded + unarmed}.values())


def _natural(sheet: Sheet) -> Iterator[CarriedWeapon]:
    for item, rule in sheet.elements.active("Strike"):
        base = table(rule, "damage.base")
        if base and "improvised" not in keywords(rule, "otherTags"):
            traits = (*keywords(rule, "traits"), *(["ranged"] if rule.get("range") else []))
            weapon = Weapon(sides_of(text(base, "die")), keyword(base, "damageType"), traits)
            category, group = keyword(rule, "category") or "unarmed", keyword(rule, "group")
            yield CarriedWeapon(item.strike_name(rule), weapon, category, group, dice=whole(base, "dice") or 1)


def _wielded(item: Item, sheet: Sheet) -> CarriedWeapon:
    system = item.system
    base = keyword(system, "baseItem") or slug(item.name.partition("(")[0])
    # The older layout gives a range to a melee weapon that can be thrown.
    is_thrown, known = any(trait.startswith("thrown-") for trait in item.traits), weapon_named(base)
    is_ranged = whole(system, "range") and (not is_thrown or (known and known.is_ranged))
    traits = (*item.traits, *(["ranged"] if is_ranged else []))
    kind = keyword(system, "damage.damageType")
    striking = whole(system, "runes.striking") or STRIKING_DICE.get(folded(text(system, "strikingRune")), 1) - 1
    favored = [weapon for deity in sheet.actor.of_type("deity") for weapon in keywords(deity.system, "weapons")]
    tags = {f"hands-held:{whole(system, 'equipped.handsHeld')}", *(["deity-favored"] if base in favored else [])}
    if material := keyword(system, "material.type", "preciousMaterial"):
        tags.add(f"material:{material}")
    older_runes = filter(None, (text(system, f"propertyRune{number}") for number in "1234"))
    return CarriedWeapon(
        name=item.name,
        stats=Weapon(sides_of(text(system, "damage.die")), kind, traits),
        category=keyword(system, "category", "weaponType"),
        group=keyword(system, "group"),
        base=base,
        id=item.id,
        dice=(whole(system, "damage.dice") or 1) + striking,
        potency=whole(system, "runes.potency", "potencyRune") or 0,
        item_bonus=whole(system, "bonus") or 0,
        runes=tuple(texts(system, "runes.property") or older_runes),
        extras=tuple(_extras(system, kind)),
        stock=whole(system, "quantity") if "consumable" in traits and "infused" not in traits else None,
        tags=frozenset(tags),
    )


def _extras(system: Table, kind: str) -> Iterator[Part]:
    if splash := whole(system, "splashDamage"):
        yield part(str(splash), kind, "splash")
    for flat in (whole(system, "bonusDamage"), whole(system, "damage.modifier")):
        if flat and flat > 0:
            yield part(str(flat), kind)
    if number := whole(lasting := table(system, "damage.persistent"), "number"):
        faces = whole(lasting, "faces")
        yield part(f"{number}d{faces}" if faces else str(number), text(lasting, "type"), "persistent")


def sides_of(die: str) -> int:
    """A weapon with no die deals a point for each die that it would have."""
    return whole(keyword(die).removeprefix("d")) or 1
