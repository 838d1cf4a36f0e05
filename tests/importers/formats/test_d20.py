import textwrap

import pytest

from scathe.library import soak_armor
from scathe.rulesets import attack_of, load_ruleset
from scathe.rulesets.attack_builder import dice_of
from tests.importers.actors import SAMPLES, read, read_all, refusal

TABLE = (SAMPLES / "moor-giant.txt").read_text(encoding="utf-8")
ABILITIES = "\nAbilities: Str 10, Dex 10, Con 10"
GIANT, SKIRMISHER = read_all(TABLE).combatants


def test_each_column_is_a_creature():
    assert [(each.name, each.level, each.hp, each.initiative) for each in (GIANT, SKIRMISHER)] == [
        ("Moor Giant", 4, 37, -1),
        ("Moor Giant Skirmisher", -1, 13, 3),
    ]


def test_armor_shield_and_natural_armor_leave_defense_and_a_ring_does_not():
    assert [(each.defense, each.armor) for each in (GIANT, SKIRMISHER)] == [(8, 11), (14, 3)]
    assert GIANT.armor_penalty == soak_armor()["Chainmail"].penalty + soak_armor()["Heavy shield"].penalty > 0


def test_strength_leaves_the_attack_and_the_damage_but_magic_stays():
    assert [(each.bonus, each.damage) for each in GIANT.attack] == [
        (9 - 4 - 1, "3d6+1"),
        (2, "2d8"),
        (3 - 4 - 1, "1d6"),
    ]
    assert [each.traits for each in GIANT.attack[:2]] == [("critical-x3",), ("threat-19", "mechanical", "ranged")]
    assert "Soak: +1 greataxe +9 for 3d6+7 becomes +4 for 3d6+1, without Strength." in GIANT.conversions


def test_a_finesse_attack_already_uses_dexterity():
    (rapier,) = SKIRMISHER.attack
    assert (rapier.bonus, rapier.damage, rapier.type, SKIRMISHER.strength) == (5, "1d8", "piercing", -1)


def test_special_qualities():
    assert (GIANT.damage_reduction, GIANT.immunities, SKIRMISHER.sneak_attack) == (5, ("cold",), "1d6")
    assert {"Rock throwing", "Full attack"} <= set(GIANT.not_modelled)
    assert any("are assumed" in note for note in GIANT.not_modelled)
    told = read_all(TABLE + "Regeneration (Ex): Sonic and cold deal normal damage to it.").combatants[0]
    assert told.regeneration.stopped_by == ("sonic", "cold")


def test_pathfinder_adds_the_level_to_the_printed_numbers():
    assert (GIANT.ac, GIANT.attack[0].pathfinder.as_table()) == (19 + 4, {"bonus": 9 + 4, "damage": "3d6+7"})


def test_tables_one_after_another_and_one_without_tabs():
    assert [each.name for each in read_all(TABLE + TABLE).combatants] == [GIANT.name, SKIRMISHER.name] * 2
    newt = read(
        "Newt\nSize/Type: Tiny Animal\nHit Dice: 1d8 (4 hp)\n"
        "Armor Class: 13 (+2 size, +1 natural)\nAttack: Bite +1 melee (1d3)" + ABILITIES
    )
    assert (newt.name, newt.defense, newt.armor, newt.attack[0].damage) == ("Newt", 12, 1, "1d3")


def test_an_empty_cell_does_not_shift_the_columns():
    giant, skirmisher = read_all(TABLE.replace("Rock throwing", "")).combatants
    assert (giant.sneak_attack, skirmisher.sneak_attack) == (None, "1d6")


def test_a_swarm_needs_no_attack_roll():
    swarm = read("Midges\nHit Dice:\t2d8 (9 hp)\nArmor Class:\t16\nAttack:\tSwarm (1d6 plus itching)" + ABILITIES)
    assert (swarm.power[0].damage, swarm.power[0].bonus, "Itching" in swarm.not_modelled) == ("1d6", None, True)


HOUND = """Ash Hound
Medium Outsider
Hit Dice: 4d8+4 (22 hp)
Initiative: +5
Armor Class: 16 (+1 Dex, +5 natural), touch 11, flat-footed 15
Attack: Bite +5 melee (1d8+1/19-20 plus 1d6 fire) or spit +5 ranged (1d4/x3)
Special Qualities: Darkvision 60 ft., immunity to fire, damage reduction 5/magic
Saves: Fort +5, Ref +5, Will +4
Abilities: Str 13, Dex 13, Con 13, Int 6, Wis 10, Cha 6
Challenge Rating: 3
Packs of 12 roam the ash, with immunity to cold.
"""


@pytest.mark.parametrize(
    "typed", [HOUND.upper(), HOUND.lower(), "\n".join(textwrap.fill(line, 34) for line in HOUND.splitlines())]
)
def test_a_stat_block_loses_nothing_by_its_case_or_by_being_wrapped(typed):
    hound = read(typed)
    bite, spit = hound.attack
    assert (hound.hp, hound.armor, hound.damage_reduction, hound.immunities) == (22, 5, 5, ("fire",))
    assert (bite.damage, bite.plus, bite.traits) == ("1d8", {"fire": "1d6"}, ("threat-19",))
    assert spit.traits == ("critical-x3", "ranged")


def test_columns_that_lost_their_tabs_are_refused_and_not_run_into_one_creature():
    assert "no tabs between" in refusal(TABLE.replace("\t", "    "))


@pytest.mark.parametrize(
    ("attack", "bonus", "damage"),
    [
        ("Maul +8 melee (2d8+7)", 8, "2d8+7"),
        ("Javelin +1 ranged (1d8+5)", 1, "1d8+5"),
        ("Bite +3 melee (1d6+2)", 3, "1d6+2"),
        ("Crossbow +2 ranged (1d10)", 2, "1d10"),
        ("Nip +4 melee (1)", 4, "1d1"),
    ],
)
def test_under_d20_hit_points_an_attack_has_its_printed_numbers(attack, bonus, damage):
    brute = read(f"Brute\nHit Dice: 4d8 (18 hp)\nArmor Class: 12\nAttack: {attack}\nAbilities: Str 21, Dex 8, Con 10")
    played = attack_of(load_ruleset("d20-hp"), brute.attack[0], brute.strength)
    assert (played.bonus, str(dice_of(played.parts[0]))) == (bonus, damage)


@pytest.mark.parametrize("colon", [" :\t", " : ", "\xa0:\t", "\u200e: "])
def test_a_space_or_an_invisible_mark_before_the_colon_changes_nothing(colon):
    assert read(HOUND.replace(": ", colon)) == read(HOUND)
