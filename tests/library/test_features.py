import pytest

from scathe.library.data import data_file
from scathe.library.features import Character, feature_keys, is_known_feature
from scathe.roster.combatant import Combatant

MODIFIERS = {"str": 2, "dex": 3, "con": 1, "int": 4, "wis": 0, "cha": -1}
SWORD = {"name": "Sword", "bonus": 9, "damage": "1d8+2", "type": "slashing"}
KNIFE = {"name": "Knife", "bonus": 9, "damage": "1d4+2", "type": "piercing", "traits": ["agile", "finesse"]}
FIST = {"name": "Fist", "bonus": 9, "damage": "1d4+2", "type": "bludgeoning", "traits": ["agile", "unarmed"]}
BOW = {"name": "Bow", "bonus": 9, "damage": "1d6", "type": "piercing", "traits": ["ranged"]}
SPARK = {"name": "Spark", "bonus": 7, "damage": "3d4", "type": "fire", "traits": ["spells"]}
ATTACKS = (SWORD, KNIFE, FIST, BOW)


def keys_of(*features, level=5, attacks=ATTACKS, spells=(SPARK,)):
    return feature_keys(Character(level, features, MODIFIERS, attacks, spells))


@pytest.mark.parametrize("level", [1, 10, 20])
def test_every_feature_gives_a_stat_block_that_can_be_read(level):
    keys = keys_of(*data_file("features"), level=level)
    hero = Combatant.read({"name": "Everyone", "attack": ATTACKS, **keys})
    assert len(hero.power) > 25
    assert not [note for note in hero.not_modelled if "it has no" in note]


def test_rage_gives_the_level_and_constitution_as_temporary_hit_points():
    (rage,) = keys_of("Rage")["power"]
    assert (rage["actions"], rage["effects"]) == (1, ["6 temp hp"])
    assert keys_of("Rage", "Quick-Tempered")["power"][0]["trigger"] == "fight starts"


@pytest.mark.parametrize(("level", "damage"), [(9, "1d8"), (10, "2d8"), (18, "3d8")])
def test_power_attack_is_vicious_swing_with_the_main_weapons_die(level, damage):
    (swing,) = keys_of("Power Attack", level=level)["power"]
    assert (swing["name"], swing["damage"], swing["type"]) == ("Vicious Swing", damage, "slashing")


def test_hunt_prey_takes_the_edge_that_the_ranger_has():
    (hunt,) = keys_of("Hunt Prey", "Precision", level=11)["power"]
    assert hunt["effects"][1:] == ["self: +2d8 precision damage once a round against the target"]


def test_a_stratagem_adds_only_what_intelligence_gains_over_the_usual_attribute():
    assert "self: +2 to attack" in keys_of("Devise a Stratagem", "Strategic Strike")["power"][0]["effects"][1]
    strong = Character(5, ["Devise a Stratagem", "Strategic Strike"], MODIFIERS | {"str": 4}, ATTACKS)
    assert not any("to attack" in phrase for phrase in feature_keys(strong)["power"][0]["effects"])


def test_spellstrike_carries_each_attack_spell_and_has_to_be_recharged():
    strike, recharge = keys_of("Spellstrike")["power"]
    assert (strike["name"], strike["damage"], strike["type"]) == ("Spellstrike with Spark", "3d4", "fire")
    assert strike["requires"] == recharge["effects"]


def test_double_slice_takes_another_weapon_and_prefers_an_agile_one():
    axe, two_hands = SWORD | {"name": "Axe"}, SWORD | {"name": "Sword (two hands)"}
    assert keys_of("Double Slice", attacks=[SWORD, axe, KNIFE])["power"][0]["strikes"] == ["Sword", "Knife"]
    heavy = keys_of("Double Slice", attacks=[SWORD, two_hands, axe])
    assert (heavy["power"][0]["strikes"], heavy["power"][0]["strike_bonus"]) == (["Sword", "Axe"], -1)
    assert heavy["not_modelled"]


def test_a_feature_that_the_character_cannot_use_is_listed():
    assert keys_of("Double Slice", attacks=[SWORD]) == {"not_modelled": ["Double Slice (it has no suitable weapon)"]}
    assert "power" not in keys_of("Spellstrike", spells=())


def test_a_feature_is_known_by_an_older_name_or_with_a_choice_in_brackets():
    assert is_known_feature("attack of opportunity")
    assert is_known_feature("Hunter's Edge (Flurry)")
    assert not is_known_feature("Basket Weaving")
