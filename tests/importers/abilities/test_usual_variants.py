"""Wording that bestiaries use in place of the commonest, and near misses that must not be taken for it."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole

SAVE = "Each creature within 30 feet must attempt a DC 20 Will save."


@pytest.mark.parametrize(
    ("text", "failure", "critical_failure"),
    [
        (
            "On a failure, it is sickened 1. On a critical failure, it is slowed 1 as long as it is sickened.",
            ["sickened 1"],
            ["sickened 1", "slowed 1 while sickened"],
        ),
        (
            "On a failure, it is clumsy 1 for 1 minute (clumsy 2 and also dazzled for 1 round on a critical failure).",
            ["clumsy 1 for 1 minute"],
            ["clumsy 2 for 1 minute", "dazzled for 1 round"],
        ),
        (
            "On a failure, it is doomed 1. A critical failure increases this condition to doomed 2.",
            ["doomed 1"],
            ["doomed 2"],
        ),
        (
            "The effect lasts 1 minute. Failure It is enfeebled 1. Critical Failure It is enfeebled 2 for 1 hour.",
            ["enfeebled 1 for 1 minute"],
            ["enfeebled 2 for 1 hour"],
        ),
        ("Failure It is teleported 20 feet. Critical Failure The creature is slain.", ["pushed"], ["dead"]),
    ],
)
def test_what_each_failure_brings(text, failure, critical_failure):
    creature = action(f"{SAVE} {text}")
    assert (degrees(creature)[2:], creature.not_modelled) == ([failure, critical_failure], ())


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("is fascinated by the warden for 1 minute", "fascinated for 1 minute"),
        ("is drained 1 until it receives healing of any kind", "drained 1 until it is healed"),
        ("is drained 1 or increases its drained value by one, to a maximum of drained 3", "drained 1 up to 3"),
        ("is frightened 1 (or increases the value by 1 if already frightened)", "frightened 1 up to 10"),
        (
            "is paralyzed. It can attempt a new save at the end of each of its turns, "
            "and the DC decreases by 1 each round",
            "paralyzed until it saves at a falling DC",
        ),
    ],
)
def test_a_failure_in_other_words(text, phrase):
    assert whole(action(f"{SAVE} On a failure, it {text}."), "failure") == {"failure": [phrase]}


@pytest.mark.parametrize(
    "sentence",
    [
        "A creature is affected only once, even if the mist passes it again.",
        "A creature slain by the mist can't be returned to life except by a wish.",
        "The warden is immune to its own mist (see Mist Body above).",
    ],
)
def test_a_sentence_that_changes_no_fight_is_not_listed(sentence):
    assert whole(action(f"{SAVE} On a failure, it is slowed 1 for 1 round. {sentence}"), "dc") == {"dc": 20}


@pytest.mark.parametrize(
    "sentence",
    [
        "Creatures standing in mud treat their result as one step worse.",
        "The mist is suppressed in sunlight.",
        "The mist is inactive after a gust.",
        "On a success, the slowed condition and other effects end.",
    ],
)
def test_a_sentence_that_is_not_played_is_listed_and_brings_nothing(sentence):
    creature = action(f"{SAVE} On a failure, it is slowed 1 for 1 round. {sentence}")
    assert (degrees(creature)[:2], len(creature.not_modelled)) == ([[], []], 1)


def test_extra_damage_for_later_strikes_is_not_a_blast():
    creature = action(
        "Until its next turn, its Strikes gain the holy trait and deal an additional 1d6 damage to fiends."
    )
    assert (creature.power, creature.not_modelled) == ((), ("Surge",))


def test_the_first_of_a_choice_of_damage_types_is_played():
    blast = "A 15-foot cone deals 3d6 damage (DC 20 basic Reflex save). The damage is either cold or fire damage."
    assert whole(action(blast), "type") == {"type": "cold"}


def test_one_creature_is_one_target_whatever_the_description_says():
    text = "The warden glares at its foes. One creature within 30 feet must succeed at a DC 20 Will save or fall prone."
    assert whole(action(text), "targets") == {}


def test_a_dying_burst_at_one_creature_catches_one():
    text = (
        "Thorn When the warden dies, it shoots an adjacent creature, dealing 2d6 fire damage (DC 20 basic Reflex save)."
    )
    assert whole(warden(defensive=text), "trigger", "targets") == {"trigger": "dies"}


@pytest.mark.parametrize(("held", "trigger"), [("its claw", {}), ("a lit torch", {"trigger": "other"})])
def test_only_a_weapon_is_taken_to_be_in_hand(held, trigger):
    creature = action(f"Requirements The warden is holding {held}; Effect {SAVE} On a failure, it falls prone.")
    assert keys(creature, "trigger") == trigger


def test_a_blow_to_something_else_is_not_a_blow_to_the_user():
    text = "Embers [reaction] Trigger The altar takes damage; Effect The attacker takes 2d6 fire damage."
    assert keys(warden(defensive=text), "trigger") == {"trigger": "other"}


def test_a_new_total_for_a_strike_adds_the_difference():
    creature = action("The warden makes a jaws Strike. If it hits, it deals 4d8+8 piercing damage.")
    assert whole(creature, "damage") == {"damage": "2d8+2"}


def test_all_that_follows_additional_is_added_to_the_strike():
    creature = action("The warden makes a jaws Strike that deals an additional 1d4 cold and 2 persistent bleed damage.")
    assert whole(creature, "damage", "persistent", "success") == {"damage": "1d4", "persistent": {"bleed": 2}}


def test_a_reactive_strike_against_concentration_disrupts():
    creature = warden(
        defensive="Reactive Strike [reaction] The warden can also strike when a creature within its reach uses a "
        "concentrate action. Any hit disrupts, and not only a critical hit."
    )
    assert whole(creature, "trigger", "traits") == {"trigger": "provoked", "traits": ["disrupts"]}


def test_an_aura_of_fear_frightens_before_its_save():
    creature = warden(
        defensive="Dread (aura) 30 feet. Living creatures are frightened 1 while in the aura. A creature that enters "
        "the aura must succeed at a DC 20 Will save (after taking the penalty from being frightened) or fall prone."
    )
    assert [(power.name, power.save) for power in creature.power] == [("Dread (no save)", None), ("Dread", "will")]


def test_what_a_failure_adds_after_the_list_of_degrees_comes_with_a_critical_failure_too():
    listed = (
        "\nFailure It is frightened 2.\nCritical Failure It is frightened 3. A creature that fails also falls prone."
    )
    assert degrees(action(SAVE + listed))[2:] == [["frightened 2", "prone"], ["prone", "frightened 3"]]


def test_a_failure_can_be_worse_for_a_target_that_already_has_a_condition():
    worse = "If a creature is already slowed when it fails its save, it becomes paralyzed for 1 round."
    creature = action(f"{SAVE} On a failure, it is slowed 1 for 1 round. {worse}")
    assert whole(creature, "failure") == {"failure": ["slowed 1 for 1 round", "if slowed: paralyzed for 1 round"]}


@pytest.mark.parametrize(
    "text",
    [
        "The warden Strides twice. If they move at least 10 feet, each enemy in a 5-foot emanation takes {}.",
        "The warden Strides, ignoring difficult terrain. Each enemy in a 5-foot emanation takes {}.",
        "It Strides with a +10-foot circumstance bonus to its Speed. Each enemy within 5 feet takes {}.",
        "The warden hurls mud in a 10-foot burst within 30 feet. This attack deals {}.",
        "The warden Strides. Each enemy whose space it entered takes {}. It can affect each creature only once.",
    ],
)
def test_the_way_to_an_area_does_not_hide_its_damage(text):
    creature = action(text.format("2d6 acid damage (DC 20 basic Reflex save)"))
    assert whole(creature, "damage", "save") == {"damage": "2d6", "save": "reflex"}


@pytest.mark.parametrize(
    "text",
    [
        "Reek (aura) 30 feet. DC 20 Will. An enemy that starts its turn in the aura must succeed at the Will save or "
        "be sickened 1.",
        "Reek [two-actions] A creature in a 30-foot cone becomes sickened 1 if it fails a DC 20 Will save.",
    ],
)
def test_a_save_can_stand_before_or_after_what_it_prevents(text):
    assert whole(warden(text), "dc", "failure") == {"dc": 20, "failure": ["sickened 1"]}


def test_a_trample_can_have_dice_of_its_own():
    creature = warden("Trample [three-actions] Large or smaller, 2d6+2 bludgeoning, DC 20 basic Reflex")
    assert whole(creature, "damage", "largest") == {"damage": "2d6+2", "largest": "large"}


def test_poison_immunity_does_not_stop_a_power_that_deals_other_damage():
    spit = "Spit [two-actions] (poison) Spray deals 4d6 {} damage in a 30-foot line (DC 20 basic Reflex save)."
    assert ["poison" in warden(spit.format(kind)).power[0].traits for kind in ("poison", "acid")] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "Constrict [one-action] Requirements The warden is coiled; Effect 2d6 bludgeoning, DC 20",
        "Hot Iron The warden's Strikes deal 1d10 additional fire damage (included above).",
        "Surge [two-actions] Each enemy in a 5-foot emanation takes 2d6 acid damage (DC 20 basic Reflex save). A "
        "creature that is prone is clumsy 2 for this attack.",
    ],
)
def test_a_limit_or_a_claim_that_does_not_hold_is_listed(text):
    creature = warden(text)
    assert len(creature.not_modelled) == 1
    assert not any(power.effects for power in creature.power)


def test_stench_is_shaken_off_at_its_own_dc_and_then_no_longer_affects_the_victim():
    creature = warden(defensive="Stench (aura, olfactory) 30 feet, DC 18")
    assert whole(creature, "effects", "failure") == {"effects": ["immune for 1 minute"], "failure": ["sickened 1"]}


def test_a_trait_that_describes_the_user_does_not_limit_its_targets():
    text = "Bile pours from its humanoid mouth, dealing 4d6 acid damage in a 15-foot cone (DC 20 basic Reflex save)."
    assert whole(action(text), "requires") == {}


def test_damage_to_the_user_is_not_added_to_its_targets():
    text = "Each enemy in a 5-foot emanation takes 2d6 acid damage (DC 20 basic Reflex save). It also deals 1d4 "
    creature = action(f"{text}fire damage to the warden.")
    assert (keys(creature, "damage", "plus"), len(creature.not_modelled)) == ({"damage": "2d6"}, 1)


def test_unarmed_strikes_are_not_made_with_a_weapon():
    creature = warden(
        "Melee [one-action] fist +15, Damage 1d6+6 bludgeoning\n"
        "Flurry [one-action] The warden makes two unarmed Strikes."
    )
    assert whole(creature, "strikes") == {"strikes": ["Fist", "Fist"]}


def test_a_penalty_to_the_save_can_be_for_either_of_two_kinds():
    text = SAVE.replace("save.", "save (a plant or fungus takes a -2 circumstance penalty to this save).")
    creature = action(f"{text} On a failure, it is frightened 1.")
    assert whole(creature, "dc_higher_for") == {"dc_higher_for": {"plant": 2, "fungus": 2}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Frequency once (until it finds more mud); Effect The warden splashes a hapless foe for 2d6 acid damage.",
            {"uses": 1},
        ),
        (
            "Requirements The warden has a creature grabbed; Effect The creature takes 2d6 acid damage. The grab ends.",
            {"effects": ["release"]},
        ),
        (
            "The target takes 2d6 acid damage (DC 20 basic Reflex save). A creature that gets a critical failure falls "
            "prone. The mud turns the floor into difficult terrain for 1d4 rounds.",
            {"critical_failure": ["prone"]},
        ),
    ],
)
def test_rarer_wordings_of_limits_and_results(text, expected):
    assert whole(action(text), "uses", "effects", "critical_failure") == expected
