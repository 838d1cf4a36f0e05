"""Toughness by thresholds, with round shares so that each figure can be checked by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.rules.care import heal, remove_ranks
from scathe.rules.persistent import gain_persistent
from scathe.rules.rest import short_rest
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rules.thresholds import row_for_damage, steps_of
from scathe.rules.turns import end_turn, start_turn
from scathe.rulesets import house_rules
from scathe.rulesets.tracks import thresholds_at
from tests.rules.arena import Arena

SHARES = {"bruised": 0.1, "bloodied": 0.3, "down": 0.8, "bruised_step": 0.01, "bloodied_step": 0.02, "down_step": 0.08}
ROUND = house_rules(
    {"extends": "toughness-balanced", "options": {"wounds": False}, "thresholds": SHARES | {"healing": 0.1}}
)
LANDS, STAYS, ENDS = 15, 14, 15
DOWN = {"bloodied": 1, "dying": 1, "unconscious": 1, "prone": 1}


def arena(damage=1, hp=100, target=None, **options):
    return Arena(ROUND, {"damage": damage}, {"hp": hp} | (target or {}), **options)


def thresholds(fight):
    return thresholds_at(fight.rules, fight.target.stats, steps_of(fight.target.state))


def wounded(bruised=0, bloodied=0, **keys):
    fight = arena(**keys)
    fight.target.state.bruised, fight.target.state.bloodied = bruised, bloodied
    return fight


def set_alight(fight, severity):
    fight.play(lambda dice, _: gain_persistent(dice, fight.target, DAMAGE_TYPES.index("fire"), 0, 0, severity, 1))
    return fight


@pytest.mark.parametrize(
    ("damage", "conditions"),
    [(9, {}), (10, {"bruised": 1}), (29, {"bruised": 1}), (30, {"bloodied": 1}), (79, {"bloodied": 1}), (80, DOWN)],
)
def test_damage_that_meets_a_threshold_gives_its_row_with_no_further_roll(damage, conditions):
    assert arena(damage).strike(LANDS) == conditions


def test_bruised_is_one_step_and_bloodied_is_three():
    assert thresholds(wounded(bruised=1)) == [9, 28, 72]
    assert thresholds(wounded(bloodied=1)) == thresholds(wounded(bruised=3)) == [7, 24, 56]


def test_a_threshold_is_rounded_after_the_steps_come_off():
    assert [thresholds(wounded(bruised=steps, hp=6))[-1] for steps in range(5)] == [5, 4, 4, 3, 3]


def test_at_the_end_of_the_track_any_damage_is_down():
    assert thresholds(wounded(bruised=10)) == [1, 1, 1]
    assert "dying" in wounded(bruised=10).strike(LANDS)


@given(hp=st.integers(1, 600), steps=st.integers(0, 14), lethality=st.integers(-25, 25), fifth=st.booleans())
def test_each_threshold_is_the_least_damage_that_gives_its_row(hp, steps, lethality, fifth):
    fight = wounded(bruised=steps, hp=hp, lethality=lethality, fifth_outcome=fifth)
    fight.play(lambda *_: None)
    for row, least in enumerate(thresholds(fight), 1):
        assert row_for_damage(fight.dice, fight.rules, fight.target, least, steps) >= row
        assert row_for_damage(fight.dice, fight.rules, fight.target, least - 1, steps) < row


@pytest.mark.parametrize("hp", [20, 400])
def test_a_point_of_lethality_is_a_twentieth_of_hit_points_at_every_level(hp):
    assert thresholds(arena(hp=hp, lethality=10)) == thresholds(arena(hp=hp // 2))
    assert thresholds(arena(hp=hp, target={"toughness_bonus": 10})) == thresholds(arena(hp=hp * 3 // 2))


def test_the_fifth_outcome_takes_more_to_go_down():
    assert thresholds(arena(fifth_outcome=True)) == [10, 30, 80, 105]


@pytest.mark.parametrize(("face", "least_down"), [(2, 64), (7, 72), (8, 80), (12, 80), (13, 88), (19, 104)])
def test_a_rolled_check_reads_one_step_away_for_each_full_three(face, least_down):
    assert "dying" in arena(least_down, check="rolled").strike(LANDS, face)
    assert "dying" not in arena(least_down - 1, check="rolled").strike(LANDS, face)


def test_a_natural_one_or_twenty_moves_the_result_a_row():
    assert arena(40, check="rolled").strike(LANDS, 1) == DOWN
    assert arena(40, check="rolled").strike(LANDS, 20) == {"bruised": 1}


def test_a_critical_hit_starts_dying_at_two_only_by_the_option():
    assert arena(40).strike(20)["dying"] == 1
    assert arena(40, critical_dying=True).strike(20)["dying"] == 2


@pytest.mark.parametrize(("amount", "steps_left"), [(1, 4), (19, 4), (20, 3), (30, 2), (500, 0)])
def test_healing_gives_back_at_least_one_step_and_leaves_the_bloodied_rank(amount, steps_left):
    fight = wounded(bruised=2, bloodied=1)
    assert fight.play(heal, fight.target, amount)["bloodied"] == 1
    assert steps_of(fight.target.state) == steps_left


def test_healing_counts_from_the_end_of_the_track():
    fight = wounded(bruised=8, bloodied=2)
    fight.play(heal, fight.target, 1)
    assert thresholds(fight)[-1] == 8


def test_a_treated_rank_leaves_no_healing_in_hand():
    fight = wounded(bloodied=1, damage=30)
    fight.play(heal, fight.target, 500)
    remove_ranks(fight.target.state, 1, 0)
    fight.strike(LANDS)
    assert steps_of(fight.target.state) == 3


def test_fast_healing_builds_up_to_whole_steps():
    fight = wounded(bruised=3, target={"fast_healing": 4})
    assert [fight.run(start_turn, fight.target)["bruised"] for _ in range(5)] == [3, 3, 2, 2, 1]


def test_small_persistent_damage_builds_up_until_it_lands():
    fight = set_alight(arena(), 4)
    assert [fight.run(end_turn, fight.target, faces=[STAYS]) for _ in range(3)] == [{}, {}, {"bruised": 1}]
    assert fight.target.state.built_up == 0


def test_a_flat_check_ends_persistent_damage_and_a_rest_forgets_what_built_up():
    fight = set_alight(arena(), 4)
    fight.run(end_turn, fight.target, faces=[ENDS])
    assert (fight.target.state.persistent_count, fight.target.state.built_up) == (0, 4)
    fight.run(short_rest, fight.target)
    assert fight.target.state.built_up == 0


def test_any_persistent_damage_raises_dying():
    fight = arena(80, target={"important": True})
    fight.strike(LANDS)
    assert set_alight(fight, 1).run(end_turn, fight.target, faces=[STAYS])["dying"] == 2


def test_a_blow_that_glances_off_still_sets_alight_and_stops_regeneration():
    troll = {"hp": 100, "regeneration": {"amount": 10, "stopped_by": ["fire"]}}
    fight = Arena(ROUND, {"damage": 1, "type": "fire", "persistent": {"fire": 3}}, troll)
    assert fight.strike(LANDS) == {}
    assert (fight.target.state.persistent_count, fight.target.state.regeneration_off) == (1, 1)
