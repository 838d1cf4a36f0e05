"""The many ways in which an activity says which Strikes it makes, at what penalty, and with what result."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, whole

TWO_CLAWS = "The warden makes two claw Strikes. "


@pytest.mark.parametrize(
    ("text", "strikes"),
    [
        (
            "The warden makes a Strike with its jaws, claw, and claw, each targeting a different creature.",
            ["Jaws", "Claw", "Claw"],
        ),
        (
            "The warden makes a claw Strike, jaws Strike, and claw Strike. Each must target a different creature.",
            ["Claw", "Jaws", "Claw"],
        ),
        (
            "The warden Strikes once with its claw and once with its jaws, each against a separate foe.",
            ["Claw", "Jaws"],
        ),
        (TWO_CLAWS + "No creature can be targeted by more than one of these Strikes.", ["Claw", "Claw"]),
        (TWO_CLAWS + "It can't Strike the same creature more than once.", ["Claw", "Claw"]),
    ],
)
def test_strikes_on_different_creatures(text, strikes):
    assert whole(action(text), "strikes", "targets") == {"strikes": strikes, "targets": len(strikes)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Apply the warden's multiple attack penalty to both Strikes normally.", {}),
        ("The attacks take the normal multiple attack penalty.", {}),
        ("These Strikes count as only one attack for its multiple attack penalty.", {"counts_as": 1}),
        ("The multiple attack penalty applies to each attack but increases only after both.", {"counts_as": 2}),
        (
            "Both Strikes use its current multiple attack penalty, but each Strike takes a –2 penalty.",
            {"counts_as": 2, "strike_bonus": -2},
        ),
    ],
)
def test_the_multiple_attack_penalty(text, expected):
    assert whole(action(TWO_CLAWS + text), "counts_as", "strike_bonus") == expected


@pytest.mark.parametrize(
    ("text", "strike", "damage"),
    [
        ("The warden makes a melee Strike. If it hits, it deals an extra die of weapon damage.", "Jaws", "1d8"),
        ("The warden makes a claw Strike. On a hit, it deals two extra weapon damage dice.", "Claw", "2d6"),
        ("The warden Strides and makes a claw Strike with a +3 circumstance bonus to damage.", "Claw", 3),
    ],
)
def test_extra_damage_suits_the_weapon(text, strike, damage):
    assert whole(action(text), "strikes", "damage") == {"strikes": [strike], "damage": damage}


def test_any_miss_can_release_the_target():
    text = "The warden makes a jaws Strike against a creature it has grabbed. If it fails, it releases the creature."
    assert degrees(action(text)) == [[], [], ["release"], ["release"]]


def test_a_strike_is_kept_beside_what_its_user_gains():
    text = "The warden Strikes once and gains a +1 circumstance bonus to AC until the start of its next turn."
    assert whole(action(text), "strikes", "effects") == {
        "strikes": ["any"],
        "effects": ["self: +1 circumstance to ac until the start of your next turn"],
    }


def test_an_activity_that_is_used_by_hand_keeps_its_cost_and_its_penalty():
    creature = action("Requirements The warden is under water; Effect " + TWO_CLAWS)
    assert keys(creature, "trigger", "actions", "counts_as") == {"trigger": "other", "actions": 2}
