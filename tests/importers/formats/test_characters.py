import pytest

from tests.importers.actors import character, item, pathbuilder, read, refusal, weapon

PLATE = item(
    "armor",
    "Plate",
    category="heavy",
    acBonus=5,
    dexCap=1,
    equipped={"inSlot": True},
    runes={"potency": 1, "resilient": 1},
)


def feat(name, *rules, **system):
    return item("feat", name, rules=list(rules), **system)


def first_strike(*items, **keys):
    attack = read(character(*items, **keys)).attack[0]
    return attack.bonus, attack.damage


def test_a_foundry_character_is_derived_from_its_items():
    toughness = feat("Toughness", {"key": "FlatModifier", "selector": "hp", "value": "@actor.level"})
    ilse = read(character(PLATE, toughness, feat("Bravery", subfeatures={"proficiencies": {"will": {"rank": 2}}})))
    assert (ilse.side, ilse.class_, ilse.strength, ilse.dexterity, ilse.constitution) == ("party", "fighter", 4, 2, 3)
    assert (ilse.hp, ilse.ac, ilse.armor_check) == (10 + 5 * 13 + 5, 10 + 1 + 7 + 6, 13)
    assert (ilse.fortitude, ilse.reflex, ilse.will, ilse.initiative, ilse.recovery_bonus) == (13, 12, 12, 11, 1)


@pytest.mark.parametrize(("level", "strength", "constitution"), [(4, 4, 2), (5, 4, 3), (9, 4, 3), (10, 5, 4)])
def test_boosts_come_with_the_level_and_count_half_from_four(level, strength, constitution):
    ilse = read(character(level=level))
    assert (ilse.strength, ilse.constitution) == (strength, constitution)


def test_armor_in_the_pack_gives_nothing():
    assert read(character(item("armor", "Plate", category="heavy", acBonus=5, equipped={"inSlot": False}))).ac == 19


def test_runes_add_to_a_strike():
    runes = {"potency": 2, "striking": 2, "property": ["greaterFlaming", "ghostTouch", "keen"]}
    ilse = read(character(weapon("Glaive", "d8", traits=["deadly-d8"], runes=runes, material={"type": "silver"})))
    (glaive,) = ilse.attack
    assert (glaive.bonus, glaive.damage, glaive.plus) == (9 + 4 + 2, "3d8+4", {"fire": "1d6"})
    assert set(glaive.traits) == {"deadly-2d8", "magical", "ghost-touch", "silver"}
    assert ilse.not_modelled == ("Keen rune",)


@pytest.mark.parametrize(("traits", "damage"), [([], "1d6"), (["propulsive"], "1d6+2"), (["thrown"], "1d6+4")])
def test_a_ranged_weapon_uses_dexterity_and_adds_strength_by_its_traits(traits, damage):
    assert first_strike(weapon("Launcher", "d6", traits=traits, range=30)) == (11, damage)


def test_mastery_of_a_chosen_group_and_specialization():
    choice = {"key": "ChoiceSet", "flag": "group", "selection": "axe"}
    mastery = {
        "key": "MartialProficiency",
        "definition": ["item:group:{item|flags.pf2e.rulesSelections.group}"],
        "value": 3,
    }
    feats = feat("Mastery", choice, mastery), feat("Weapon Specialization")
    assert first_strike(weapon("Axe", "d8", group="axe"), *feats) == (15, "1d8+7")
    assert first_strike(weapon("Sword", "d8", group="sword"), *feats) == (13, "1d8+6")


def test_rage_adds_to_melee_and_half_to_agile():
    rage = feat("Rage"), feat("Dragon Instinct")
    assert first_strike(weapon("Axe", "d8"), *rage, class_="Barbarian")[1] == "1d8+8"
    assert first_strike(weapon("Hatchet", "d6", traits=["agile"]), *rage, class_="Barbarian")[1] == "1d6+6"
    assert first_strike(weapon("Bow", "d6", range=60), *rage, class_="Barbarian")[1] == "1d6"


def test_the_strongest_weapon_comes_first_and_bombs_run_out():
    bomb = weapon("Bomb", "d8", "fire", ["consumable", "splash"], range=20, quantity=3, splashDamage={"value": 1})
    ilse = read(character(bomb, weapon("Knife", "d4"), weapon("Sword", "d8", traits=["two-hand-d12"])))
    assert [(each.name, each.damage) for each in ilse.attack] == [
        ("Sword", "1d8+4"),
        ("Sword (two hands)", "1d12+4"),
        ("Knife", "1d4+4"),
    ]
    assert [(each.damage, each.uses) for each in ilse.power] == [("1d8", 3)]


def test_only_one_with_shield_block_blocks():
    shield = item("shield", "Shield", acBonus=2, hardness=5, hp={"max": 20})
    assert [read(character(shield, *feats)).shield.hardness for feats in ([], [feat("Shield Block")])] == [0, 5]


def test_a_passing_effect_is_not_part_of_the_character():
    assert (
        read(character(item("effect", "Cover", rules=[{"key": "FlatModifier", "selector": "ac", "value": 2}]))).ac == 19
    )


def test_the_oldest_layout_stores_its_totals():
    data = {
        "details": {"level": {"value": 2}, "class": {"value": "Rogue"}},
        "abilities": {"str": {"mod": 1}, "dex": {"mod": 4}},
        "attributes": {"ac": {"value": 19}, "hp": {"max": 26}, "perception": {"value": 7}},
        "martial": {"martial": {"rank": 1}},
    }
    rapier = {"weaponType": {"value": "martial"}, "potencyRune": {"value": "1"}, "traits": {"value": ["finesse"]}}
    items = [
        {"type": "weapon", "name": "Rapier", "data": rapier | {"damage": {"die": "d6", "damageType": "piercing"}}},
        {"type": "feat", "name": "Sneak Attack", "data": {}},
    ]
    wren = read({"name": "Wren", "type": "character", "data": data, "items": items})
    assert (wren.ac, wren.hp, wren.sneak_attack, wren.attack[0].bonus, wren.attack[0].damage) == (
        19,
        26,
        "1d6",
        9,
        "1d6+1",
    )


def test_pathbuilder_totals_count_the_resilient_rune_once():
    worn = [{"name": "Plate", "worn": True, "res": "resilient"}]
    old, new = read(pathbuilder(armor=worn)), read(pathbuilder(armor=worn, mods={"Fortitude": {"Item Bonus": 1}}))
    assert (new.hp, new.ac, new.initiative, new.fortitude, old.fortitude) == (80, 23, 11, 13, 13)


def test_pathbuilder_weapons_get_their_traits_and_old_exports_their_totals():
    old = {"name": "Rapier", "prof": "martial", "die": "d6", "pot": 1, "str": "striking", "runes": ["Frost"]}
    new = old | {"attack": 14, "damageBonus": 4, "damageType": "P", "extraDamage": ["1d6 Cold"]}
    (derived,), (stated,) = (read(pathbuilder(weapons=[each])).attack for each in (old, new))
    assert derived == stated
    assert (stated.damage, stated.plus, "deadly-d8" in stated.traits) == ("2d6+4", {"cold": "1d6"}, True)


def test_an_unknown_pathbuilder_weapon_says_that_its_traits_are_missing():
    ilse = read(
        pathbuilder(weapons=[{"name": "Moonhook", "die": "d8", "attack": 13, "damageBonus": 4, "damageType": "S"}])
    )
    assert ilse.not_modelled == ("Traits of the Moonhook",)


def test_pathbuilder_spells_and_stray_spaces():
    spells = [{"spellLevel": 0, "list": ["Ignition"]}, {"spellLevel": 3, "list": ["Soothe", "Soothe", "Fly"]}]
    casters = [
        {"ability": "wis", "proficiency": 2, "spellcastingType": "prepared", "perDay": [5, 3, 3, 3], "spells": spells}
    ]
    cleric = read(pathbuilder(**{"spell Casters": casters, "class": " Cleric"}))
    assert [(each.damage or each.heal, each.bonus, each.uses) for each in cleric.power] == [
        ("4d4", 9, None),
        ("3d10+12", None, 2),
    ]
    assert (cleric.class_, cleric.not_modelled) == ("cleric", ("Spells (Fly)",))


def test_a_pathbuilder_export_without_a_number_is_refused_by_name():
    assert "has no 'ac'" in refusal(pathbuilder(acTotal=None))
    assert "has no 'level'" in refusal(pathbuilder(level="n/a"))


@pytest.mark.parametrize(
    ("shield", "numbers"),
    [
        ({"name": "Sturdy Shield (Moderate)"}, (13, 104)),
        ({"name": "Sturdy Shield (Minor)"}, (8, 64)),
        ({"name": "Steel Shield", "runes": ["Reinforcing (Lesser)"]}, (8, 72)),
        ({"name": "Dragon Scale Shield"}, (0, None)),
    ],
)
def test_a_pathbuilder_shield_has_the_numbers_of_its_grade(shield, numbers):
    armor = [shield | {"prof": "shield"}]
    hero = read(pathbuilder(armor=armor, specials=["Shield Block"], acTotal={"acTotal": 23, "shieldBonus": 2}))
    assert (hero.shield.hardness, hero.shield.hp) == numbers


def test_a_kickback_firearm_deals_one_more_and_is_concussive():
    (gun,) = read(pathbuilder(weapons=[{"name": "Arquebus", "prof": "martial"}])).attack
    assert (gun.damage, "concussive" in gun.traits) == ("1d8+1", True)
