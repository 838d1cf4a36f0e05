"""Speeds, skills, sizes and splash damage, in every format."""

import pytest

from scathe.importers.exporting import exported
from scathe.importers.text.statistics import speed_in
from scathe.roster.combatant import Combatant
from tests.importers.actors import character, item, npc, pathbuilder, pf2etools_lurker, read, strike, weapon

PASTED = """Mire Lurker Creature 4
Large Aberration
Skills Athletics +12 (+14 to Swim), Medicine +8, Swamp Lore +6
AC 20
HP 66
Speed 20 feet, swim 30 feet
Ranged flask +9, Damage 1d8 fire plus 2 fire splash damage"""
SHEET = """Name,AC,Traits,Speed,Skills,Attack
Mire Lurker,20,"large, aberration",20 feet,"Athletics +12, Medicine 8",Flask +9 1d8 fire plus 2 splash fire"""


def in_foundry(is_old):
    flask = strike("Flask", 9, ("2", "fire", "splash"), ("1d8", "fire"))
    lore = [item("lore", "Athletics", mod={"value": 12}), item("lore", "Medicine", mod={"value": "8"})]
    speed = {"value": "20 feet" if is_old else 20, "otherSpeeds": [{"type": "swim", "value": 30}]}
    actor = npc(flask, *(lore if is_old else []), traits=["aberration"], speed=speed)
    actor["system"]["traits"]["size"] = {"value": "lg"}
    actor["system"]["skills"] = {} if is_old else {"athletics": {"base": 12}, "medicine": {"base": 8}}
    return actor


IN_PF2ETOOLS = pf2etools_lurker()["creature"][0] | {
    "traits": ["large", "aberration"],
    "speed": {"swim": 30, "walk": 20},
    "skills": {"athletics": {"std": 12, "to Swim": 14}, "medicine": {"std": 8}},
    "attacks": [{"name": "flask", "attack": 9, "damage": "{@damage 1d8} fire plus 2 fire {@trait splash}"}],
}


@pytest.mark.parametrize(
    "content",
    [PASTED, SHEET, in_foundry(is_old=False), in_foundry(is_old=True), IN_PF2ETOOLS],
    ids=["pasted", "sheet", "foundry", "old foundry", "pf2etools"],
)
def test_every_format_gives_speed_skills_size_and_splash(content):
    lurker = read(content)
    assert (lurker.speed, lurker.traits) == (20, ("large", "aberration"))
    assert lurker.skills == {"athletics": 12, "medicine": 8}
    assert (lurker.attack[0].damage, lurker.attack[0].type, lurker.attack[0].splash) == ("1d8", "fire", 2)


@pytest.mark.parametrize(
    ("wording", "feet"),
    [("Speed fly 60 feet, swim 20 feet", 60), ("0 feet, swim 40 feet", 40), ("0 feet", 0), ("none", None)],
)
def test_a_creature_that_cannot_walk_has_its_fastest_other_speed(wording, feet):
    assert speed_in(wording) == feet


def test_splash_of_another_type_is_listed():
    lurker = read(PASTED.replace("2 fire splash", "2 cold splash"))
    assert (lurker.attack[0].plus, lurker.attack[0].splash) == ({"cold": 2}, 0)
    assert "Flask (its splash damage is played as ordinary damage)" in lurker.not_modelled


def test_a_foundry_creature_keeps_its_temporary_hit_points():
    assert read(npc(hp={"max": 30, "temp": 10})).temp_hp == 10


@pytest.mark.parametrize(("strength", "athletics", "speed"), [(4, 13, 25), (5, 10, 20)])
def test_armor_hampers_a_character_less_if_it_is_strong_enough(strength, athletics, speed):
    numbers = {"strength": strength, "checkPenalty": -3, "speedPenalty": -10}
    plate = item("armor", "Plate", category="heavy", equipped={"inSlot": True}, **numbers)
    fleet = item("feat", "Fleet", rules=[{"key": "FlatModifier", "selector": "land-speed", "value": 5}])
    actor = character(plate, fleet)
    actor["items"][0]["system"]["speed"] = 25
    actor["system"]["skills"] = {"athletics": {"rank": 2}, "nature": {"rank": 1}, "stealth": {"rank": 0}}
    assert (read(actor).skills, read(actor).speed) == ({"athletics": athletics, "nature": 9}, speed)


def test_a_pathbuilder_character_has_its_speed_and_trained_skills():
    export = pathbuilder()
    export["build"]["attributes"] |= {"speed": 25, "speedBonus": -5}
    export["build"]["proficiencies"] |= {"athletics": 4, "stealth": 0}
    assert (read(export).skills, read(export).speed) == ({"athletics": 13}, 20)


def test_a_characters_bomb_splashes_on_a_miss_and_a_hit():
    flask = weapon("Flask", "d8", "fire", ["consumable", "splash"], splashDamage=2, quantity=3, range=20)
    (bomb,) = read(character(flask)).power
    assert (bomb.damage, bomb.uses) == ("1d8", 3)
    assert bomb.phrases_by_degree() == ((), ("2 fire",), ("2 fire",), ("2 fire",))


@pytest.mark.parametrize("form", ["csv", "xlsx", "ods"])
def test_riders_and_afflictions_survive_a_spreadsheet(form):
    keys = {"name": "Adder", "ac": 15, "defense": 12, "speed": 20, "skills": {"stealth": 6}}
    keys |= {"conditions": ["prone", "frightened 1"], "features": ["ferocity", "grab"]}
    keys["affliction"] = [{"name": "Venom, Weak", "dc": 15, "stages": [["1d6 poison"]]}]
    keys["attack"] = [{"name": "Fangs", "bonus": 6, "damage": "1d4", "on_hit": ["Venom, Weak", "grab"]}]
    adder = Combatant.read(keys)
    assert read(exported([adder], form)) == adder
