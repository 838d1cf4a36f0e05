"""Abilities that add damage to Strikes for a while, against some targets, or when the GM says so."""

import pytest

from tests.importers.abilities.blocks import action, keys, warden, whole


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        (
            "Until the end of its next turn, the warden deals an extra 1d6 damage.",
            "+1d6 damage until the end of your next turn",
        ),
        ("The warden's next Strike deals an extra 1d6 damage.", "+1d6 damage for 10 minutes or until it attacks"),
        (
            "The warden designates a creature it can see as its prey. The first time the warden hits its prey in a "
            "round, it deals an extra 1d8 precision damage.",
            "self: +1d8 precision damage once a round against the target",
        ),
    ],
)
def test_damage_for_any_strike_is_an_effect_on_the_user(text, effect):
    assert whole(action(text), "effects") == {"effects": [effect]}


def test_damage_for_one_strike_is_a_rider_that_needs_the_power_to_last():
    creature = action("Until the end of its next turn, the warden's jaws deal an extra 1d6 fire damage.")
    surge, rider = creature.power
    assert surge.lasts == "until the end of your next turn"
    assert (rider.requires, rider.effects) == (("under Surge",), ("1d6 fire",))
    assert [(strike.on_hit, strike.on_critical) for strike in creature.attack] == [((rider.name,),) * 2, ((), ())]


def test_damage_of_no_stated_type_is_of_each_strikes_own():
    creature = warden("Gore The warden's Strikes deal an extra 1d6 damage to prone creatures.")
    riders = {power.name: power.effects for power in creature.power}
    assert [riders[strike.on_hit[0]] for strike in creature.attack] == [("1d6 piercing",), ("1d6 slashing",)]


def test_an_activitys_damage_to_some_targets_is_doubled_by_a_critical_hit():
    text = "The warden makes a jaws Strike. If the target is prone, the Strike deals an extra 1d6 damage."
    surge, *riders = action(text).power
    assert (len(surge.success), len(surge.critical_success)) == (1, 2)
    assert {(rider.requires, rider.effects) for rider in riders} == {(("target prone",), ("1d6 piercing",))}


def test_damage_that_depends_on_the_place_is_added_by_hand():
    creature = warden("Undertow While under water, the warden deals an extra 1d8 damage.")
    assert keys(creature, "trigger", "effects") == {"trigger": "other", "effects": ["1d8 piercing"]}
    assert creature.not_modelled[0].startswith("Undertow: when it applies")


def test_a_limit_after_two_amounts_is_that_of_both():
    creature = warden("Gore Its jaws deal 1d6 extra fire damage and 1d4 extra cold damage to prone creatures.")
    riders = {power.name: (power.requires, power.effects) for power in creature.power}
    assert riders == {"Gore": (("target prone",), ("1d6 fire",)), "Gore (cold)": (("target prone",), ("1d4 cold",))}
