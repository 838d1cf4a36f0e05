import pytest

from scathe.dice.notation import parse_dice
from scathe.rules.turns import start_turn
from scathe.rulesets.ratings import rating_of
from tests.rules.arena import Arena

DOWN = {"dying": 1, "unconscious": 1}


def failing_by(margin, rules="soak", **target):
    """A face of 5 lands with no margin, and the check is a bare 10."""
    return Arena(rules, {"damage": 10 + margin}, target).strike(5, 10)


@pytest.mark.parametrize(
    ("margins", "soak", "harsh", "gritty"),
    [
        ((0,), {}, {}, {}),
        ((1, 4), {"hits": 1}, {"hits": 1}, {"injuries": 1}),
        ((5, 9), {"hits": 1}, {"hits": 1, "injuries": 1}, {"injuries": 2}),
        ((10, 14), {"hits": 1} | DOWN, {"hits": 1, "injuries": 1} | DOWN, {"injuries": 2} | DOWN),
        (
            (15, 19),
            {"hits": 1} | DOWN,
            {"hits": 1, "injuries": 1, "maimed": 1} | DOWN,
            {"injuries": 2, "maimed": 1} | DOWN,
        ),
        ((20, 500), {"dead": 1}, {"dead": 1}, {"dead": 1}),
    ],
)
def test_each_side_of_each_threshold(margins, soak, harsh, gritty):
    for margin in margins:
        assert [failing_by(margin, rules) for rules in ("soak", "soak-harsh", "soak-gritty")] == [soak, harsh, gritty]


def test_a_minion_dies_from_five_and_one_of_a_horde_from_one():
    assert [failing_by(margin, template="minion") for margin in (4, 5)] == [{"hits": 1}, {"dead": 1}]
    assert [failing_by(margin, template="horde") for margin in (0, 1)] == [{}, {"dead": 1}]


@pytest.mark.parametrize(("dice", "rating"), [("1d4", 9), ("1d6", 11), ("1d8", 13), ("2d6", 15), ("10d6", 25), (7, 7)])
def test_dice_become_a_rating(dice, rating):
    assert rating_of(parse_dice(dice)) == rating


def test_a_natural_1_misses_and_a_natural_20_lands_with_no_negative_margin():
    assert Arena("soak", {"bonus": 50}).strike(1) == {}
    assert Arena("soak", {"bonus": -50, "damage": 11}).strike(20, 10) == {"hits": 1}


def test_an_exploding_20_adds_one_more_die():
    arena = Arena("soak", {"bonus": 0, "damage": 1}, explode=True)
    arena.strike(20, 20, 20)
    assert arena.blow.margin == 25


def test_strength_adds_to_the_dc_unless_the_attack_is_mechanical():
    assert Arena("soak", {"damage": 10}, attacker={"strength": 1}).strike(5, 10) == {"hits": 1}
    assert Arena("soak", {"damage": 10, "traits": ["mechanical"]}, attacker={"strength": 1}).strike(5, 10) == {}


def test_damage_reduction_helps_against_weapons_only():
    assert Arena("soak", {"damage": 11}, {"damage_reduction": 1}).strike(5, 10) == {}
    assert Arena("soak", {"damage": 11, "type": "fire"}, {"damage_reduction": 1}).strike(5, 10) == {"hits": 1}


def test_nonlethal_damage_means_nothing_special():
    assert Arena("soak", {"damage": 20, "traits": ["nonlethal"]}).strike(5, 10) == {"hits": 1} | DOWN


def test_the_unconscious_have_defense_5_and_a_failed_check_raises_dying():
    arena = Arena("soak", {"damage": 20, "bonus": 0})
    arena.strike(15, 10)
    assert arena.strike(4) == {"hits": 1} | DOWN
    assert arena.strike(5, 20) == {"hits": 2, "dying": 2, "unconscious": 1}


def test_a_sleeper_who_fails_a_check_is_dying():
    arena = Arena("soak", {"damage": 1})
    arena.target.state.unconscious = arena.target.state.asleep = True
    assert arena.strike(5, 10) == {"hits": 1} | DOWN


@pytest.mark.parametrize(
    ("dying", "face", "after"),
    [(1, 18, {"dying": 2, "unconscious": 1}), (9, 19, {"unconscious": 1}), (9, 18, {"dead": 1})],
)
def test_the_dying_are_stable_on_19_and_dead_at_10(dying, face, after):
    arena = Arena("soak")
    arena.target.state.dying, arena.target.state.unconscious = dying, True
    assert arena.run(start_turn, arena.target, faces=[face]) == after
