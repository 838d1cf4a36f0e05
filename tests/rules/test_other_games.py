"""The target's Defense is 15 and the attack is +10, so a face of 5 lands."""

import pytest

from scathe.rules.turns import actions_of, end_turn, start_turn
from tests.rules.arena import Arena

DYING = {"dying": 1, "unconscious": 1}


def missing_by(rules, margin, **attack):
    return Arena(rules, {"damage_rank": margin - 5} | attack)


@pytest.mark.parametrize(
    ("margins", "after"),
    [
        ((0,), {}),
        ((1, 5), {"bruised": 1}),
        ((6, 10), {"bruised": 1, "dazed": 1}),
        ((11, 15), {"bruised": 1, "staggered": 1}),
        ((16, 40), {"unconscious": 1}),
    ],
)
def test_mm3_each_side_of_each_threshold(margins, after):
    assert [missing_by("mm3", margin).strike(5, 10) for margin in margins] == [after] * len(margins)


def test_mm3_staggered_twice_is_incapacitated_then_dying_then_dead():
    arena = missing_by("mm3", 11)
    after = [arena.strike(5, 10) for _ in range(4)]
    assert [set(each) - {"bruised", "staggered"} for each in after] == [set(), {"unconscious"}, set(DYING), {"dead"}]


def test_mm3_a_natural_20_adds_5_unless_a_minion_rolls_it():
    assert missing_by("mm3", -4).strike(20, 10) == {"bruised": 1}
    assert Arena("mm3", {"damage_rank": -9}, attacker={"template": "minion"}).strike(20, 10) == {}


@pytest.mark.parametrize(
    ("margins", "lethal", "nonlethal"),
    [
        ((1, 4), {"hurt": 1, "bruised": 1}, {"bruised": 1}),
        ((5, 9), {"wounded": 1, "dazed": 1}, {"dazed": 1}),
        ((10, 14), {"disabled": 1, "staggered": 1}, {"staggered": 1}),
        ((15, 40), DYING, {"unconscious": 1}),
    ],
)
def test_true20_each_side_of_each_threshold(margins, lethal, nonlethal):
    for margin in margins:
        assert missing_by("true20", margin).strike(5, 10) == lethal
        assert missing_by("true20", margin, traits=["nonlethal"]).strike(5, 10) == nonlethal


def test_true20_dazed_loses_one_turn():
    arena, actions = missing_by("true20", 5), []
    arena.strike(5, 10)
    for _ in range(2):
        arena.run(start_turn, arena.target)
        actions.append(actions_of(arena.rules, arena.target))
        arena.run(end_turn, arena.target)
    assert actions == [0, 1]


@pytest.mark.parametrize("rules", ["mm3", "true20"])
def test_a_minion_drops_on_any_failure(rules):
    assert "unconscious" in Arena(rules, {"damage_rank": -4}, {"template": "minion"}).strike(5, 10)


def test_d20_a_confirmed_threat_rolls_its_damage_again():
    arena = Arena("d20-hp", {"traits": ["threat-19", "critical-x3"]}, attacker={"strength": 2})
    assert [arena.damage(18, 4), arena.damage(19, 2, 4), arena.damage(19, 3, 4, 5, 6)] == [6, 6, 21]


@pytest.mark.parametrize(
    ("damage", "after"), [(9, {}), (10, {"disabled": 1}), (11, DYING), (19, DYING), (20, {"dead": 1})]
)
def test_d20_disabled_at_0_and_dead_at_minus_10(damage, after):
    assert Arena("d20-hp", {"damage": damage}, {"hp": 10}).strike(5) == after


def test_d20_a_blow_of_50_calls_for_a_save():
    assert Arena("d20-hp", {"damage": 49}, {"hp": 99}).strike(5) == {}
    assert [Arena("d20-hp", {"damage": 50}, {"hp": 99}).strike(5, face) for face in (14, 15)] == [{"dead": 1}, {}]
