"""Wording that makes an effect depend on the target, the hit or the damage."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole
from tests.making import encounter, hero

SAVE = "One creature within 30 feet must succeed at a DC 20 Will save or become "
BLAST = "Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). "


def by_name(creature):
    assert encounter("pf2e-hp", hero(), creature.as_table() | {"side": "foes"}).stats
    return {power.name: power for power in creature.power}


@pytest.mark.parametrize(
    ("more", "failure"),
    [
        ("Holy creatures that fail are also dazzled for 1 round.", "if holy: dazzled for 1 round"),
        (
            "If the target was already slowed by this ability, a failed save causes it to be prone.",
            "if slowed by this: prone",
        ),
        ("While a creature is frightened by this ability, it is off-guard.", "off-guard while frightened"),
        ("Further failures increase the value by 1, to a maximum of 4.", "if frightened: frightened 1 up to 4"),
    ],
)
def test_a_later_sentence_adds_to_a_failure(more, failure):
    creature = action(f"{SAVE}frightened 2. {more}")
    assert (degrees(creature)[2], creature.not_modelled) == (["frightened 2", failure], ())
    assert by_name(creature)


@pytest.mark.parametrize(
    "more",
    [
        "On a failure, a creature is also hexed. It is prone.",
        "If a creature is already doomed, it falls prone.",
        "If a creature is undead, it takes 1d6 fire damage.",
        "It affects no more than two of them.",
        "On a critical failure, it gives permanent warts.",
    ],
)
def test_what_depends_on_something_unplayed_is_listed_and_not_played(more):
    creature = action(BLAST + more)
    assert degrees(creature) == [[], [], [], []]
    assert creature.not_modelled[0].startswith("Surge: ")


@pytest.mark.parametrize(
    "more",
    [
        "The area becomes difficult terrain for 1 minute.",
        "A creature slain by the mud turns to clay and can't be restored to life.",
        "The warden can choose to exclude any number of creatures.",
    ],
)
def test_what_changes_no_fight_is_not_listed(more):
    assert whole(action(BLAST + more), "damage") == {"damage": "4d6"}


def test_a_creature_that_rises_during_the_fight_is_listed():
    assert action(BLAST + "A creature slain by the mud rises as a mudling after 1d4 rounds.").not_modelled


def test_whoever_takes_damage_is_every_degree_but_a_critical_success():
    assert degrees(action(BLAST + "A creature that takes damage is sickened 1.")) == [[], *[["sickened 1"]] * 3]


def test_creatures_that_are_immune_are_no_targets():
    assert whole(action(BLAST + "Plants are immune."), "requires") == {"requires": ["target not plant"]}


def test_a_penalty_to_recover_raises_the_dc_to_retch():
    more = "While within the aura, a creature takes a -2 circumstance penalty to saves to recover from the sickened"
    assert degrees(action(f"{SAVE}sickened 1. {more} condition."))[2] == ["sickened 1 (DC 22)"]


def test_a_condition_in_the_opening_description_is_listed():
    assert action("If the tide is in, the bog churns. " + BLAST).not_modelled == (
        "Surge: If the tide is in, the bog churns",
    )


def test_damage_in_brackets_is_not_kept_without_its_result():
    creature = action(
        BLAST + "A creature that fails is prone (9d6 acid damage and permanent warts on a critical failure)."
    )
    assert degrees(creature)[2:] == [["prone"], ["prone"]]


def test_the_means_of_an_attack_is_no_limit_on_its_targets():
    text = "The warden blasts one creature with a jet of mud that deals 2d6 acid damage (DC 20 basic Reflex save)."
    assert whole(action(text), "damage", "trigger") == {"damage": "2d6"}


def test_the_user_can_pay_a_price():
    creature = action(BLAST + "The warden is then slowed 1 for 1 round.")
    assert whole(creature, "effects") == {"effects": ["self: slowed 1 for 1 round"]}


def test_the_user_heals_by_the_damage_to_one_target():
    text = "One creature takes 2d6 void damage, and the warden regains Hit Points equal to the damage dealt."
    assert whole(action(text), "effects") == {"effects": ["self: heal the damage dealt"]}


def test_a_swarm_of_flies_is_no_move():
    assert "move" not in keys(action("The warden spits out biting flies. " + BLAST), "traits")["traits"]
    assert "move" in keys(action("The warden flies. " + BLAST), "traits")["traits"]


def test_what_follows_two_hits_is_a_rider_of_its_own():
    powers = by_name(action("The warden makes two claw Strikes. If both hit, the target takes an extra 1d6 damage."))
    rider = powers["Surge (both hit)"]
    assert (powers["Surge"].success, powers["Surge"].damage) == ((rider.name,), None)
    assert (rider.requires, rider.damage, rider.type) == (("two hits",), "1d6", "slashing")


@pytest.mark.parametrize(
    "more",
    [
        "If the target is prone, the Strike deals an extra 1d8 damage.",
        "It deals an extra 1d8 damage if the target is prone.",
    ],
)
def test_an_activitys_extra_damage_can_depend_on_the_target(more):
    creature = action(f"The warden makes a claw Strike. {more}")
    surge, rider, doubling = by_name(creature).values()
    assert (surge.damage, surge.success, surge.critical_success) == (None, (rider.name,), (rider.name, doubling.name))
    assert (rider.requires, rider.effects, creature.not_modelled) == (("target prone",), ("1d8 slashing",), ())


def test_a_critical_hit_can_worsen_a_riders_save():
    text = (
        "Jolt A creature hit by the warden's jaws must succeed at a DC 20 Will save or fall prone. "
        "If the Strike was a critical hit, the result is one degree worse."
    )
    assert whole(warden(text), "traits") == {"traits": ["worse-on-critical"]}


def test_a_passive_ability_can_answer_some_types_of_damage():
    text = (
        "Hot Sap Whenever an adjacent creature deals slashing damage to the warden, the attacker takes 1d6 fire damage."
    )
    played = whole(warden(defensive=text), "trigger", "damaged_by", "traits")
    assert played == {"trigger": "damaged", "damaged_by": ["slashing"], "traits": ["melee"]}


def test_an_extra_reaction_is_a_second_reactive_strike():
    text = (
        "Reactive Strike The warden gains an extra reaction each round that it can use only to make a Reactive Strike."
    )
    creature = warden(defensive=text)
    assert whole(creature, "trigger", "recharge") == {"trigger": "provoked", "recharge": 0}
    assert creature.reactions == ("reactive strike",)


def test_greater_constrict_still_damages_a_creature_that_it_cannot_knock_out():
    first, second = by_name(warden("Greater Constrict [one-action] 2d6+4 bludgeoning, DC 22")).values()
    assert (first.failure, first.success) == (("unconscious",), ("immune for 1 minute",))
    assert (second.damage, list(second.phrases())) == ("2d6+4", [])


def test_a_gaze_can_repeat_an_aura_on_one_creature():
    aura = "Dull Eyes (aura, visual) 30 feet. A creature that ends its turn in the aura "
    aura += "must succeed at a DC 20 Will save or be sickened 1."
    gaze = "Stare [one-action] The warden stares at a creature. The target must attempt a Will save against dull eyes."
    stare = by_name(warden(gaze, aura))["Stare"]
    assert (stare.actions, stare.targets, stare.trigger, stare.dc, stare.failure) == (1, 1, None, 20, ("sickened 1",))


def test_extra_damage_to_either_of_two_conditions_is_dealt_once_and_doubled_on_a_critical_hit():
    creature = warden("Bully The warden's jaws deal 1d6 extra damage to creatures that are prone or sickened.")
    assert [power.requires for power in creature.power] == [("target prone",), ("target sickened", "target not prone")]
    assert creature.attack[0].on_hit == creature.attack[0].on_critical == tuple(by_name(creature))


def test_an_action_can_add_to_the_users_strikes_for_a_while():
    creature = action("Until the end of its next turn, the warden deals an extra 1d6 damage with its melee Strikes.")
    assert whole(creature, "effects") == {"effects": ["+1d6 melee damage until the end of your next turn"]}


def test_a_size_that_limits_one_result_does_not_limit_the_damage():
    creature = action(BLAST + "Small or smaller creatures that fail are knocked prone.")
    assert whole(creature, "largest", "failure") == {"failure": ["if small-or-smaller: prone"]}


def test_a_penalty_to_the_save_for_some_targets_is_a_higher_dc():
    creature = action(BLAST + "Plant creatures take a -2 circumstance penalty to this save.")
    assert whole(creature, "dc_higher_for") == {"dc_higher_for": {"plant": 2}}


def test_a_riders_dc_can_be_higher_on_a_critical_hit():
    text = "Jolt The target must succeed at a DC 20 Fortitude save (DC 22 on a critical hit) or be stunned 1."
    assert whole(warden(text, rider="jolt"), "dc", "dc_higher_for") == {"dc": 20, "dc_higher_for": {"critical-hit": 2}}


def test_a_rising_condition_can_kill_at_its_worst():
    more = "If it is already drained, the value increases by 1, to a maximum of 4. If this would make a creature "
    creature = action(f"{SAVE}drained 1. {more}drained 5, it dies.")
    assert whole(creature, "failure") == {"failure": ["drained 1 up to 4", "if drained 4: dead"]}


def test_an_affliction_spares_the_kinds_that_are_immune():
    text = "Rot (disease) Plants are immune. Saving Throw DC 20 Fortitude; Stage 1 sickened 1 (1 day)"
    creature = warden(text, rider="rot")
    assert (creature.affliction[0].spares, creature.not_modelled) == (("plant",), ())


def test_a_werecreatures_bite_marks_its_victim_as_cursed():
    text = (
        "Moonbite (curse) This curse affects only humanoids. Saving Throw DC 17 Fortitude. On each full moon, it turns."
    )
    assert whole(warden(text, rider="moonbite"), "requires", "failure") == {
        "requires": ["target not cursed", "target humanoid"],
        "failure": ["cursed"],
    }
