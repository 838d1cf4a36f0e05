"""The campaign's rules are one setting, which changes only when the GM says so."""

import pytest

from scathe.encounters import load_encounter
from scathe.errors import ScatheError
from scathe.table import PreparedFight
from scathe.table.scenes.opening_fights import adopted
from tests.table.cast import Table, encounter, pathfinder, table


def prepare(t, rules, name="Cellar"):
    plan = PreparedFight.read({"name": name, "ruleset": rules, "combatants": [pathfinder("Rat", "foes")]})
    t.prepared.keep(adopted(plan, t.party))


@pytest.fixture
def t():
    made = table()
    made.play("bo bloodied 1", "end")
    return made


def test_a_fight_under_other_options_does_not_change_the_campaigns(t):
    t.open(encounter(options={"lethality": 3}))
    t.play("end")
    assert t.party.ruleset.title == "toughness"


def test_a_fight_prepared_under_another_family_is_not_opened_without_a_choice(t):
    prepare(t, "pf2e-hp")
    with pytest.raises(ScatheError, match="`open Cellar, own rules`"):
        t.play("open cellar")
    t.play("open cellar, campaign rules")
    assert (t.board.ruleset.name, t.on("Bo")) == ("toughness", {"bloodied": 1})


def test_only_a_death_comes_home_from_another_family_of_rules(t):
    prepare(t, "pf2e-hp")
    t.play("open cellar, own rules", "dmg bo 10", "ada dead", "end")
    assert (t.party.ruleset.name, t.on("Bo"), t.on("Ada")) == ("toughness", {"bloodied": 1}, {"dead": 1})


def test_rules_chosen_in_a_fight_hold_for_the_campaign_and_its_prepared_fights(t):
    prepare(t, "toughness")
    t.play("open cellar", "dmg rat 40", "rules lethality=2", "end", "open cellar")
    assert (t.board.ruleset.options.lethality, t.party.ruleset.options.lethality) == (2, 2)


@pytest.mark.parametrize("rules", ["toughness", "pf2e-hp"])
def test_rules_chosen_in_the_first_fight_hold_for_the_next(rules):
    t = Table()
    prepare(t, rules)
    t.open(encounter(rules))
    t.play("dmg foes 40", "rules lethality=2", "end", "open cellar")
    assert (t.board.ruleset.name, t.board.ruleset.options.lethality) == (rules, 2)


def test_undoing_a_choice_of_rules_takes_it_back_everywhere(t):
    prepare(t, "toughness")
    t.play("open cellar", "rules lethality=2", "undo", "open cellar")
    assert t.board.ruleset.title == t.party.ruleset.title == "toughness"


def test_a_fight_does_not_take_the_campaign_into_another_family(t):
    t.open(encounter("soak"))
    t.play("rules soak-harsh", "end")
    assert (t.party.ruleset.name, t.on("Bo")) == ("toughness", {"bloodied": 1})


def test_rules_can_be_chosen_for_one_fight_alone(t):
    t.open(encounter())
    t.do("rules", options={"lethality": 2}, this_fight_only=True)
    t.play("end")
    assert t.party.ruleset.title == "toughness"


def test_a_file_that_names_rules_which_the_campaign_has_left_is_played_by_them(t):
    t.play("rules toughness-balanced")
    prepare(t, "toughness")
    t.play("open cellar")
    assert t.board.ruleset.name == "toughness"


@pytest.mark.parametrize("example", ["bridge", "ambush"])
def test_an_example_changes_neither_the_party_nor_the_rules(t, example):
    before = t.party.texts
    t.open(load_encounter(example))
    t.play("end")
    assert t.party.texts == before


def test_an_examples_heroes_join_when_they_are_kept_and_one_undo_sends_them_away():
    t = Table()
    t.open(load_encounter("bridge"), trial=True)
    t.play("dame hits 2", "end", "keep")
    assert (t.party.ruleset.name, t.on("Dame Ysolt")) == ("soak-harsh", {"hits": 2})
    with pytest.raises(ScatheError, match="no heroes who are new"):
        t.play("keep")
    t.play("undo")
    assert (t.party.ruleset.name, t.order) == (Table().party.ruleset.name, [])
