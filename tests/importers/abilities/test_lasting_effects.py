"""Effects that are tied to other effects, to an aura, to a kind of target or to another ability."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole

SAVE = "One creature within 30 feet must succeed at a DC 20 Will save or "
AURA = "Gloom (aura) 20 feet. A creature that starts its turn in the aura must succeed at a DC 20 Will save or "
BREATH = "Surge [two-actions] Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). "
BLEED = "1d6 persistent bleed"


@pytest.mark.parametrize(
    ("outcome", "failure"),
    [
        ("be dazzled for 1 minute or until it takes damage.", ["dazzled for 1 minute or until it takes damage"]),
        (
            "take 1d6 persistent bleed damage and be clumsy 1 until the bleeding stops.",
            [BLEED, "clumsy 1 while persistent-damage"],
        ),
        (
            "take 1d6 persistent bleed damage and be dazzled. This condition ends with the persistent damage.",
            [BLEED, "dazzled while persistent-damage"],
        ),
        (
            "take 1d6 persistent bleed damage. If a creature taking this damage attempts a concentrate action, "
            "it must succeed at a DC 5 flat check or lose the action.",
            [BLEED, "distracted while persistent-damage"],
        ),
        ("be slowed 1 by terror for 1 minute.", ["slowed 1 for 1 minute"]),
        ("be unable to regain Hit Points for 1 minute.", ["no-healing for 1 minute"]),
        ("be clumsy 1 if living, or sickened 1 if undead.", ["if living: clumsy 1", "if undead: sickened 1"]),
        ("take a -2 penalty to Stealth checks for 1 hour.", ["-2 to stealth for 1 hour"]),
        (
            "be sickened 1 and slowed 1. As long as it is sickened, this slowed condition can't be reduced below 1.",
            ["sickened 1", "slowed 1 while sickened"],
        ),
    ],
)
def test_what_a_failure_brings(outcome, failure):
    assert whole(action(SAVE + outcome), "failure") == {"failure": failure}


@pytest.mark.parametrize(
    "outcome",
    [
        "be clumsy 1 and unable to regain Hit Points except by magic.",
        "be prone, and dazzled as long as it is bleeding.",
        "be prone, and dazzled while it remains in the area.",
        "be prone, and dazzled while it is doomed.",
    ],
)
def test_what_cannot_be_tied_to_anything_is_listed(outcome):
    creature = action(SAVE + outcome)
    assert creature.not_modelled
    assert not any(
        "while" in phrase or "no-healing" in phrase for power in creature.power for phrase in power.phrases()
    )


def test_one_condition_can_take_the_place_of_another():
    creature = action(SAVE + "be dazzled for 1 round (blinded instead of dazzled on a critical failure).")
    assert degrees(creature)[2:] == [["dazzled for 1 round"], ["blinded for 1 round"]]


def test_a_result_in_a_later_sentence_survives_words_that_are_not_played():
    creature = action(SAVE + "fall under a curse of the fen. The creature becomes drained 1.")
    assert degrees(creature)[2] == ["drained 1"]
    assert creature.not_modelled == ("Surge: fall under a curse of the fen",)


def test_a_kind_of_target_saves_one_degree_worse():
    creature = action(SAVE + "fall prone. Undead treat their result as one degree of success worse.")
    assert "worse-for-undead" in whole(creature, "traits")["traits"]


def test_the_user_pays_a_price_whatever_the_save():
    text = BREATH + "A creature that fails is dazzled for 1 round. After using this ability, the warden is fatigued."
    assert whole(warden(text), "effects") == {"effects": ["self: fatigued"]}


@pytest.mark.parametrize(
    ("text", "requires"),
    [
        ("A paralyzed or unconscious creature takes 2d6 void damage.", ["target paralyzed or unconscious"]),
        ("Each creature that can cast spells within 30 feet takes 2d6 void damage.", ["target spellcaster"]),
    ],
)
def test_whom_it_works_on(text, requires):
    assert whole(action(text), "requires") == {"requires": requires}


def test_an_auras_effect_can_last_while_its_target_stays():
    creature = warden(defensive=AURA + "be dazzled as long as it remains in the aura.")
    assert whole(creature, "failure") == {"failure": ["dazzled while near the user"]}


def test_an_aura_can_keep_fear_from_falling():
    text = AURA + "be frightened 1. Creatures can't reduce their frightened value below 1 while in the aura."
    creature = warden(defensive=text)
    assert creature.not_modelled == ()
    assert creature.power[1].effects == ("if frightened: stays-frightened until the end of its next turn",)


def test_a_held_creature_suffers_as_its_turn_starts():
    creature = warden(
        defensive="Thorns A creature that starts its turn grabbed by the warden takes 2d6 piercing damage."
    )
    assert whole(creature, "trigger", "requires") == {"trigger": "aura", "requires": ["holding"]}


def test_a_disease_can_keep_its_victim_sickened_and_hinder_healing():
    text = (
        "Fen Rot (disease) The sickened condition from fen rot can't be reduced until the disease is cured. "
        "Saving Throw DC 20 Fortitude; Stage 1 sickened 1 (1 day); "
        "Stage 2 regains half as many Hit Points from healing (1 day)"
    )
    creature = warden(text, rider="fen rot")
    assert creature.not_modelled == ()
    assert creature.affliction[0].stages == (
        ("sickened 1", "for 1 day", "stays-sickened"),
        ("half-healing", "for 1 day"),
    )


def test_a_critical_hit_recharges_an_ability_that_is_printed_later():
    momentum = "Rush Whenever the warden critically hits, it recharges its Surge.\n"
    creature = warden(momentum + BREATH + "It can't use Surge again for 1d4 rounds.")
    assert creature.not_modelled == ()
    assert creature.power[1].effects == ("recharge Surge",)
    assert [attack.on_critical for attack in creature.attack] == [("Rush",), ("Rush",)]


def test_two_abilities_that_bar_each_other_share_a_recharge():
    wait = "The warden can't use Surge or Flood again for 1d4 rounds."
    creature = warden(f"{BREATH}{wait}\n{BREATH.replace('Surge', 'Flood')}{wait}")
    assert creature.not_modelled == ()
    assert [power.recharge_group for power in creature.power] == ["Flood or Surge"] * 2


def test_a_check_against_each_target_can_count_as_two_attacks():
    text = (
        "(attack) The warden attempts an Athletics check against the Reflex DC of each creature in its space. "
        "This counts as two attacks for its multiple attack penalty.\nSuccess The creature falls prone."
    )
    assert keys(action(text), "counts_as") == {"counts_as": 2}


def test_a_longer_duration_on_a_critical_failure_is_for_all_that_shared_the_first():
    creature = action(SAVE + "be clumsy 1 and slowed 1 for 1 round (1 minute on a critical failure).")
    assert degrees(creature)[3] == ["clumsy 1 for 1 minute", "slowed 1 for 1 minute"]


def test_extra_damage_on_a_critical_hit_is_dealt_once_and_only_then():
    creature = warden("Embers On a critical hit, the warden's claw Strike also deals 1d6 persistent fire damage.")
    assert whole(creature, "effects") == {"effects": ["1d6 persistent fire"]}
    assert [(attack.on_hit, attack.on_critical) for attack in creature.attack] == [((), ()), ((), ("Embers",))]


def test_a_basic_save_can_be_against_a_strikes_damage():
    text = "The warden sweeps a 20-foot line, dealing claw damage to each creature in it (DC 20 basic Reflex save)."
    assert whole(action(text), "damage", "type") == {"damage": "2d6+6", "type": "slashing"}


def test_a_basic_save_whose_damage_is_not_understood_says_so():
    text = "Mud deals its usual damage in a 20-foot line (DC 20 basic Reflex save). A creature that fails falls prone."
    assert action(text).not_modelled == ("Surge: the damage of its basic save",)


def test_a_critical_failure_can_be_permanent():
    creature = action(SAVE + "be blinded for 1 round (permanently on a critical failure).")
    assert degrees(creature)[2:] == [["blinded for 1 round"], ["blinded"]]


@pytest.mark.parametrize(
    "text",
    [
        "In darkness, the warden's claw Strike deals an additional 1d6 fire damage.",
        "The warden's second claw Strike each turn deals an additional 1d6 fire damage.",
        "The warden's allies deal an additional 1d6 fire damage with their claw Strikes.",
        "When the warden hits with its jaws after Striding, the target is frightened 1.",
        "A creature hit by two of the warden's claw Strikes must succeed at a DC 20 Reflex save or fall prone.",
    ],
)
def test_what_follows_only_some_hits_is_not_added_to_every_hit(text):
    creature = warden(f"Embers {text}")
    assert creature.not_modelled
    assert not any(attack.on_hit for attack in creature.attack)


@pytest.mark.parametrize("price", ["This kills the warden", "The warden is destroyed in the blast"])
def test_the_users_own_end_is_listed(price):
    assert warden(f"{BREATH}{price}.").not_modelled == (f"Surge: {price}",)


@pytest.mark.parametrize(
    "text",
    [
        "Gloom (aura) 20 feet. In dim light, a creature that starts its turn in the aura takes 2d6 void damage.",
        "Gloom (aura) 20 feet. A creature that ends its turn in the aura without moving takes 2d6 void damage.",
        "Surge [two-actions] Each creature marked by its brand takes 2d6 fire damage (DC 20 basic Reflex save).",
        "Surge [two-actions] The warden deals 2d6 fire damage twice to one creature (DC 20 basic Reflex save).",
        "Surge [two-actions] The warden makes a claw Strike, then makes a jaws Strike on a hit.",
        f"Surge [two-actions] {SAVE}be dazzled for 1 round, then blinded for 1 round.",
        f"{BREATH}Undead treat a failure as one degree worse.",
        f"{AURA}be frightened 1. Allies can't reduce their frightened value below 1 while in the aura.",
        BREATH.replace("Mud deals", "The warden sacrifices itself, dealing"),
    ],
)
def test_a_limit_in_ordinary_words_is_not_passed_over(text):
    assert warden(text).not_modelled
