"""A character's class features and feats, from Foundry and from Pathbuilder."""

import json

import pytest

from scathe.encounters import read_encounter
from tests.importers.actors import character, item, pathbuilder, read, read_all, weapon


def in_foundry(*features):
    feats = [item("feat", name, category="class", actionType={"value": "action"}) for name in features]
    return character(weapon("Longsword", "d8"), weapon("Shortsword", "d6", "piercing", ["agile", "finesse"]), *feats)


def in_pathbuilder(*features):
    weapons = [{"name": name, "prof": "martial"} for name in ("Longsword", "Shortsword")]
    return pathbuilder(weapons=weapons, feats=[[name, None, "Class Feat"] for name in features])


@pytest.mark.parametrize("export", [in_foundry, in_pathbuilder])
def test_known_feats_are_played_with_the_characters_numbers_and_the_rest_are_listed(export):
    hero = read(export("Rage", "Power Attack", "Double Slice", "Attack of Opportunity", "Whirling Pirouette"))
    powers = {power.name: power for power in hero.power}
    assert powers["Rage"].effects == ("8 temp hp",)
    assert (powers["Vicious Swing"].damage, powers["Double Slice"].strikes) == ("1d8", ("Longsword", "Shortsword"))
    assert (hero.reactions, hero.not_modelled) == (("reactive strike",), ("Whirling Pirouette",))


def test_an_edge_that_follows_a_colon_changes_hunt_prey():
    (hunt,) = read(pathbuilder(specials=["Hunt Prey", "Hunter's Edge: Precision"])).power
    assert any("1d8 precision" in phrase for phrase in hunt.effects)


def test_a_pathbuilder_monk_with_a_weapon_still_has_a_fist_to_flurry_with():
    monk = read(pathbuilder(weapons=[{"name": "Staff"}], specials=["Flurry of Blows", "Powerful Fist"]))
    assert (monk.attack[1].damage, monk.power[0].strikes) == ("1d6+4", ("Fist", "Fist"))


def test_a_played_features_own_rules_do_not_add_its_damage_twice():
    precise = item("feat", "Precise Strike", rules=[{"key": "FlatModifier", "selector": "strike-damage", "value": 3}])
    assert read(character(weapon("Axe", "d8"), precise)).attack[0].damage == "1d8+4"


def test_a_passive_feature_is_listed_only_if_it_depends_on_circumstances():
    rule = {"key": "FlatModifier", "selector": "will", "value": 1}
    always = item("feat", "Steady", category="classfeature", rules=[rule])
    sometimes = item("feat", "Defiant", category="classfeature", rules=[rule | {"predicate": ["origin:trait:fiend"]}])
    assert read(character(always, sometimes)).not_modelled == ("Defiant",)


RANGER = character(item("feat", "Animal Companion (Ranger)"))
WOLF = character(class_="Animal Companion") | {"name": "Ash"}


def test_a_companion_belongs_to_the_one_hero_who_has_one():
    wolf, *_ = read_all([WOLF, RANGER, character() | {"name": "Bo"}]).combatants
    assert (wolf.companion_of, wolf.not_modelled) == (RANGER["name"], ())


@pytest.mark.parametrize("heroes", [[], [RANGER, RANGER | {"name": "Bo"}]])
def test_a_companion_whose_master_is_in_doubt_says_so(heroes):
    wolf, *_ = read_all([WOLF, *heroes]).combatants
    assert wolf.companion_of is None
    assert "companion_of" in wolf.not_modelled[0]


def test_a_pathbuilder_companion_is_listed():
    hero = read(pathbuilder(pets=[{"type": "Animal Companion", "name": "Young Bear"}]))
    assert hero.not_modelled == ("Young Bear (a companion, whose numbers are not in the export)",)


def test_an_encounter_joins_a_companion_and_a_master_from_separate_files(tmp_path):
    for name, actor in {"wolf.json": WOLF, "ranger.json": RANGER}.items():
        (tmp_path / name).write_text(json.dumps(actor))
    entries = [{"from": "wolf.json"}, {"from": "ranger.json", "name": "Ilse"}, {"from": "library: brute 3"}]
    assert read_encounter({"combatant": entries}, folder=tmp_path).combatants[0].companion_of == "Ilse"
