"""How stat blocks, house ladders and house rules come to thresholds."""

from pathlib import Path

import pytest

from scathe import read_encounter
from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rulesets import house_rules, load_ruleset, rules_of, stats_of
from scathe.rulesets.conversions import conversions_of
from scathe.rulesets.explaining import rule_in_sentences
from scathe.rulesets.tracks import thresholds_at, usual_hit_points
from tests.making import foe, hero

BALANCED = load_ruleset("toughness-balanced")
ROUND = {"extends": "toughness-balanced", "thresholds": {"bruised": 0.1, "bloodied": 0.28, "down": 0.8}}


def thresholds(block, **house):
    ruleset = house_rules(ROUND | house)
    return thresholds_at(rules_of(ruleset), stats_of(ruleset, Combatant.read(block)), steps=0)


def test_an_encounter_that_names_no_rules_plays_by_thresholds():
    assert read_encounter({"combatant": [hero(), foe()]}).ruleset == BALANCED


def test_the_whole_rule_is_six_sentences():
    assert [sentence.count(". ") for sentence in rule_in_sentences(BALANCED)] == [0] * 6


@pytest.mark.parametrize(
    ("keys", "hit_points"),
    [
        ({"class": "wizard", "level": 1, "constitution": 1}, 15),
        ({"class": "barbarian", "level": 10, "constitution": 4}, 168),
        ({"side": "party", "level": 3, "constitution": 2}, 38),
        ({"level": -1}, 8),
        ({"level": 8}, 135),
        ({"level": 8, "constitution": 6}, 149),
    ],
)
def test_a_stat_block_without_hit_points_gets_the_usual_figure_and_says_so(keys, hit_points):
    block = {"name": "Someone", "ac": 15} | keys
    assert usual_hit_points(Combatant.read(block)) == hit_points
    assert thresholds(block) == thresholds(block | {"hp": hit_points})
    assert f"the usual {hit_points} Hit Points" in "".join(conversions_of(BALANCED, Combatant.read(block)))


def test_the_hero_bonus_and_an_adjustment_are_shares_of_hit_points():
    house = {"options": {"hero_bonus": 10}, "adjustments": {"foe": -10}}
    assert thresholds(hero(hp=100), **house) == [15, 42, 120]
    assert thresholds(foe(hp=100), **house) == [5, 14, 40]


def test_a_house_ladders_rows_lie_between_the_thresholds_as_their_margins_do():
    ladder = [{"from": margin, "bruised": 1} for margin in (-14, -9, -4, 5, 20)]
    assert thresholds(foe(hp=100), ladder=ladder) == [5, 10, 20, 54, 132]


def test_armor_given_up_and_fortitude_change_the_hit_points():
    block = foe(hp=100, level=5, armor_check=5, fortitude=15)
    assert thresholds(block, options={"resist_with": "armor"}) == thresholds(block | {"hp": 130})
    assert thresholds(block, options={"resist_with": "fortitude"}) == thresholds(block | {"hp": 110})


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"scale": {"trust_in_hit_points": 0}}, r"delete \[scale\]"),
        ({"options": {"check": "bell"}}, 'check = "rolled"'),
        ({"thresholds": {"bruised": 0.5}}, "must rise in that order"),
        ({"thresholds": {"down": float("nan")}}, "down"),
        ({"thresholds": {"healing": 0}}, "healing"),
        ({"extends": "soak", "thresholds": BALANCED.thresholds.as_table()}, "soak has none"),
    ],
)
def test_house_rules_that_cannot_be_played_are_refused_with_the_fix(table, complaint):
    with pytest.raises(ScatheError, match=complaint):
        house_rules({"extends": "toughness-balanced"} | table)


def test_the_manual_gives_the_rule_as_it_is_played():
    manual = " ".join((Path(__file__).parents[2] / "docs" / "balance.md").read_text(encoding="utf-8").split())
    assert all(sentence in manual for sentence in rule_in_sentences(BALANCED))
