"""Other people's files, which are no part of the project."""

import json

import pytest

from scathe.dice.notation import parse_dice
from scathe.encounters import read_encounter
from scathe.importers import import_paths
from scathe.lab.simulation.replay import play_fight


def by_name(*paths):
    return {each.name: each for each in import_paths(paths).combatants}


@pytest.mark.parametrize(
    ("folder", "count", "refused", "cause"),
    [
        ("monster-core", 492, 0, ""),
        ("foundry-old", 26, 0, ""),
        ("foundry-pc", 60, 3, "is a familiar"),
        ("foundry-hazards", 32, 22, "disabled, not fought"),
        ("pathbuilder", 13, 0, ""),
        ("pf2etools", 413, 1, "LICENSE.md"),
        ("statblocks", 12, 1, "FRAGMENT"),
        ("d20-srd", 12, 0, ""),
    ],
)
def test_every_file_is_read_or_refused_for_a_true_cause(real_data, folder, count, refused, cause):
    imported = import_paths([real_data / folder])
    assert (len(imported.combatants), len(imported.refusals)) == (count, refused)
    assert all(cause in each for each in imported.refusals)
    assert all(None not in (each.level, each.ac, each.hp, each.defense) for each in imported.combatants)


def test_creatures_have_the_numbers_in_their_files(real_data):
    for path in (real_data / "monster-core").iterdir():
        actor, (creature,) = json.loads(path.read_bytes()), import_paths([path]).combatants
        stored = actor["system"]["attributes"]
        assert (creature.ac, creature.hp) == (stored["ac"]["value"], stored["hp"]["max"])
        strikes = [each["system"] for each in actor["items"] if each["type"] == "melee"]
        has_damage_rules = "DamageDice" in json.dumps(actor["items"])
        has_strike_rules = '"key": "Strike"' in json.dumps(actor["items"])
        assert len(creature.attack) >= len(strikes), creature.name
        for strike, attack in zip(strikes, creature.attack, strict=bool(strikes) and not has_strike_rules):
            dice = [*attack.dice_by_type().values(), *map(parse_dice, attack.persistent.values())]
            stated = [parse_dice(roll["damage"]) for roll in strike["damageRolls"].values()]
            assert attack.bonus == strike["bonus"]["value"]
            assert has_damage_rules or sum(each.mean for each in dice) + attack.splash == sum(
                each.mean for each in stated
            )


def test_derived_characters_have_the_hit_points_stored_in_their_files(real_data):
    for path in (real_data / "foundry-pc").iterdir():
        for hero in import_paths([path]).combatants:
            assert hero.hp == json.loads(path.read_bytes())["system"]["attributes"]["hp"]["value"], path.name


@pytest.mark.parametrize("folder", ["foundry-pc", "foundry-old/pc"])
def test_the_level_five_fighter(real_data, folder):
    (fighter,) = import_paths([real_data / folder / "valeros-level-5.json"]).combatants
    assert (fighter.ac, fighter.hp, fighter.fortitude, fighter.perception) == (23, 78, 12, 10)
    assert (fighter.attack[0].bonus, fighter.attack[0].damage) == (16, "2d8+4")
    assert (fighter.skills["athletics"], "medicine" in fighter.skills) == (13, False)


@pytest.mark.parametrize("folder", ["foundry-old/npc", "statblocks"])
def test_one_creature_agrees_across_formats(real_data, folder):
    def numbers(who):
        strikes = [(each.bonus, each.damage, each.type, each.plus, each.persistent) for each in who.attack]
        return who.level, who.ac, who.hp, who.fortitude, who.initiative, who.constitution, set(who.immunities), strikes

    bestiary, others = by_name(real_data / "pf2etools"), by_name(real_data / folder)
    shared = bestiary.keys() & others.keys()
    assert len(shared) >= 7
    assert {name: numbers(others[name]) for name in shared} == {name: numbers(bestiary[name]) for name in shared}


@pytest.mark.parametrize("rules", ["toughness", "soak"])
def test_everything_that_imports_can_fight(real_data, rules):
    for each in import_paths([real_data]).combatants:
        entries = [each.as_table() | {"side": "foes"}, {"from": "library: fighter 20"}]
        assert play_fight(read_encounter({"rules": rules, "combatant": entries}), seed=1).entries, each.name


def test_a_hero_can_demoralize_untrained_with_its_charisma(real_data):
    bard = import_paths(real_data / "foundry-pc" / "lem-level-3.json").combatants[0]
    assert bard.skills["intimidation"] == 4
