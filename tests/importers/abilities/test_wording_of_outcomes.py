"""The many ways of saying who suffers what. None of them may lose anything without a note."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole
from tests.importers.actors import read

SAVE = "One creature within 30 feet must succeed at a DC 20 Will save or "
BLAST = "Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). "


@pytest.mark.parametrize(
    ("outcome", "failure", "critical"),
    [
        ("be shoved back 5 feet and knocked prone.", *[["pushed", "prone"]] * 2),
        ("be thrown 10 feet.", *[["pushed"]] * 2),
        ("be blown away (and knocked prone on a critical failure).", ["pushed"], ["pushed", "prone"]),
        ("be unable to use reactions for 1 round.", *[["no-reactions for 1 round"]] * 2),
        ("be sickened 1 and off-guard until no longer sickened.", *[["sickened 1", "off-guard while sickened"]] * 2),
        ("be drained 1, or increase its drained value by 1, to a maximum of 3.", *[["drained 1 up to 3"]] * 2),
        (
            "take a -1 status penalty to AC for 1 round (-3 on a critical failure).",
            ["-1 status to ac for 1 round"],
            ["-3 status to ac for 1 round"],
        ),
        ("take a -10 foot penalty to its Speeds for 1 round.", *[["-10 to speed for 1 round"]] * 2),
        ("fall prone. On a critical failure, it is instead sickened 2.", ["prone"], ["sickened 2"]),
        ("fall prone (and be pushed 10 feet on a critical failure).", ["prone"], ["prone", "pushed"]),
        (
            "be slowed 1. At the end of its turn, it can attempt another DC 20 Will save to shake off the effect.",
            *[["slowed 1 until it saves"]] * 2,
        ),
        ("be immobilized. The DC to Escape is 24.", *[["immobilized (DC 24)"]] * 2),
        (
            "be sickened 1 (plus slowed 1 for the same duration on a critical failure).",
            ["sickened 1"],
            ["sickened 1", "slowed 1 while sickened"],
        ),
    ],
)
def test_results_in_running_text(outcome, failure, critical):
    creature = action(SAVE + outcome)
    assert (degrees(creature), creature.not_modelled) == ([[], [], failure, critical], ())


@pytest.mark.parametrize(
    ("worse", "critical"),
    [
        ("but the condition's value is 3", ["clumsy 3 for 1 round", "1d4 persistent acid"]),
        ("but the persistent damage increases to 3d4", ["clumsy 1 for 1 round", "3d4 persistent acid"]),
        ("but it is paralyzed for 1 round instead of clumsy", ["1d4 persistent acid", "paralyzed for 1 round"]),
    ],
)
def test_a_critical_failure_can_change_part_of_a_failure(worse, critical):
    creature = action(
        "One creature must attempt a DC 20 Will save.\n"
        "Failure It is clumsy 1 for 1 round and takes 1d4 persistent acid damage.\n"
        f"Critical Failure As failure, {worse}."
    )
    assert (degrees(creature)[3], creature.not_modelled) == (critical, ())


@pytest.mark.parametrize(
    "text",
    [
        "The target is stunned 1 (DC 20 Will negates).",
        "The target is stunned 1 on a failed DC 20 Will save.",
        "The target is stunned 1. It can attempt a DC 20 Will save to resist this effect.",
    ],
)
def test_a_save_that_is_named_after_its_outcome_still_decides_it(text):
    assert degrees(action(text)) == [[], [], ["stunned 1"], ["stunned 1"]]


def test_the_target_saves_only_against_its_own_part():
    text = (
        "The warden gains 5 temporary Hit Points, and the target is drained 1 unless it succeeds at a DC 20 Will save."
    )
    assert whole(action(text), "effects", "failure") == {"effects": ["self: 5 temp hp"], "failure": ["drained 1"]}


@pytest.mark.parametrize(
    ("outcome", "failure", "note"),
    [
        ("drop its torch and be off-guard for 1 round.", "off-guard for 1 round", "drop its torch"),
        ("spend its next action kneeling.", "slowed 1 until the end of its next turn", "what the target must spend"),
    ],
)
def test_the_rest_of_a_result_is_played_around_what_is_left_out(outcome, failure, note):
    creature = action(SAVE + outcome)
    assert degrees(creature)[2] == [failure]
    assert creature.not_modelled[0].startswith(f"Surge: {note}")


@pytest.mark.parametrize(
    "text",
    [
        "Mud deals 4d6 acid damage to one creature (DC 20 basic Reflex save; no damage to cloth).",
        BLAST + "A creature that fails is prone and slides 15 feet.",
        BLAST + "Boots prevent this.",
        BLAST + "The warden regains 10 Hit Points. Each creature in the cone sees it swell.",
    ],
)
def test_a_rule_in_plain_words_is_listed(text):
    creature = action(text.replace("Mud deals 4d6 acid damage in", "Mud deals 4d6 acid damage to all creatures in"))
    assert keys(creature, "damage", "save", "effects") == {"damage": "4d6", "save": "reflex"}
    assert creature.not_modelled[0].startswith("Surge: ")


@pytest.mark.parametrize(
    "more",
    [
        "A creature can attempt a DC 20 Will save every 24 hours to forget the smell.",
        "Unattended objects in the cone are ruined for 1 minute.",
        "If a creature is slain by the mud, its soul sinks into the bog.",
        "A creature can't be affected more than once by the same mud.",
    ],
)
def test_what_changes_no_fight_is_not_listed(more):
    assert whole(action(BLAST + more), "damage") == {"damage": "4d6"}


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("Each creature within 30 feet that can hear it", {"traits": ["area-damage", "ranged", "auditory"]}),
        ("A creature that isn't already prone", {"requires": ["target not prone"]}),
        ("A creature without the air trait", {"requires": ["target not air"]}),
        ("Creatures other than elves or orcs", {"requires": ["target not elf", "target not orc"]}),
        ("Each creature it has grabbed", {"requires": ["holding"], "targets": 4}),
        ("The warden targets one creature within 30 feet. That creature", {"traits": ["ranged"]}),
    ],
)
def test_the_words_about_its_targets_are_played(who, expected):
    assert whole(action(f"{who} must succeed at a DC 20 Will save or be sickened 1."), *expected) == expected


def test_a_glossary_aura_keeps_the_sense_that_it_needs():
    creature = warden(defensive="Frightful Presence (auditory, aura, emotion, fear, mental) 30 feet, DC 20")
    assert "auditory" in whole(creature, "traits")["traits"]


@pytest.mark.parametrize("first", [BLAST, "The warden makes a jaws Strike. "])
def test_a_move_afterwards_does_not_take_the_user_to_its_target(first):
    assert "move" not in whole(action(first + "The warden then Strides."), "traits").get("traits", ())


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (
            ", dealing 1d6 extra damage, but takes a -2 penalty to AC for 1 round.",
            {"effects": ["self: -2 to ac for 1 round"], "damage": "1d6"},
        ),
        (". On a miss, the target takes 5 piercing damage.", {"failure": ["5 piercing"]}),
        (". On a hit, it deals an extra 1d6 persistent bleed damage.", {"persistent": {"bleed": "1d6"}}),
        (
            ". On a hit, the target is sickened 1, or sickened 2 on a critical hit. The Strike deals 1d4 extra damage.",
            {"damage": "1d4", "success": ["sickened 1"], "critical_success": ["sickened 2"]},
        ),
        (" against a creature that's grabbed. If it hits, the target is no longer grabbed.", {"success": ["release"]}),
    ],
)
def test_what_comes_with_a_strike(more, expected):
    assert whole(action(f"The warden makes a jaws Strike{more}"), *expected) == expected


def test_extra_damage_does_not_depend_on_the_save_that_follows_it():
    activity, save = action(
        "The warden makes a jaws Strike. If it hits, the target takes an extra 2d6 damage "
        "and must attempt a DC 20 Reflex save, falling prone on a failure."
    ).power
    assert (activity.damage, save.failure) == ("2d6", ("prone",))


def test_a_rider_with_a_save_lists_what_only_a_critical_hit_brings():
    creature = warden(
        "Jolt A creature hit by the warden's jaws is clumsy 1 for 1 round (clumsy 2 on a critical hit). "
        "A successful DC 20 Will save negates this effect."
    )
    assert degrees(creature)[2] == ["clumsy 1 for 1 round"]
    assert creature.not_modelled[0].startswith("Jolt: clumsy 2")


def test_a_named_creature_can_be_called_by_its_kind():
    creature = read(
        "Old Mabb Creature 6\nPerception +12\nAC 22\nHP 90\nSpeed 25 feet\nMelee jaws +15, Damage 2d8 piercing\n"
        "Maul [two-actions] The crone makes a jaws Strike. The crone is then slowed 1 for 1 round."
    )
    assert keys(creature, "effects") == {"effects": ["self: slowed 1 for 1 round"]}


def test_a_creatures_own_kind_is_not_taken_for_the_creature():
    creature = read(
        "Bog Hulk Creature 6\nLarge Plant\nPerception +12\nAC 22\nHP 90\nSpeed 25 feet\n"
        f"Surge [two-actions] {BLAST}Plants are immune."
    )
    assert keys(creature, "requires") == {"requires": ["target not plant"]}


def test_a_size_is_never_taken_for_the_creatures_own_name():
    creature = read(
        "Bog Eel Creature 6\nMedium Animal\nPerception +12\nAC 22\nHP 90\nSpeed 25 feet\n"
        "Melee jaws +15, Damage 2d8 piercing\nSwallow Whole [one-action] Medium, 2d6 bludgeoning, Rupture 15"
    )
    assert keys(creature, "largest") == {"largest": "medium"}


def test_instead_can_end_the_sentence_about_a_critical_failure():
    creature = action(
        "One creature must succeed at a DC 20 Will save or be dazzled for 1 round. "
        "On a critical failure, it is blinded for 1 round instead."
    )
    assert whole(creature, "critical_failure") == {"critical_failure": ["blinded for 1 round"]}


def test_an_ability_for_those_who_hear_it_is_auditory():
    creature = action(
        "Each creature within 30 feet that hears the croak must succeed at a DC 20 Will save or fall prone."
    )
    assert "auditory" in whole(creature, "traits")["traits"]


def test_a_save_can_follow_damage_that_needs_no_roll():
    creature = action(
        "The warden deals 2d6 acid damage to each adjacent creature. "
        "A creature damaged this way must succeed at a DC 20 Reflex save or fall prone."
    )
    assert whole(creature, "effects", "failure") == {"effects": ["2d6 acid"], "failure": ["prone"]}


def test_a_creature_that_is_only_mentioned_is_not_the_target():
    creature = action(
        "The warden hurls bones that it has taken from a sleeping foe, dealing 4d6 piercing damage in a 30-foot cone "
        "(DC 20 basic Reflex save)."
    )
    assert whole(creature, "actions", "requires") == {"actions": 2}


def test_strikes_can_be_combined_if_more_than_one_hits():
    creature = action(
        "The warden makes three claw Strikes against one target. If more than one Strike hits, combine damage for "
        "the purpose of resistances and weaknesses."
    )
    assert whole(creature, "combined") == {"combined": True}


def test_a_named_strike_can_count_as_two_attacks():
    creature = action(
        "The warden makes a claw Strike that deals an extra 1d6 damage. "
        "This claw Strike counts as two attacks for its multiple attack penalty."
    )
    assert whole(creature, "counts_as") == {"counts_as": 2}


@pytest.mark.parametrize("opening", ["The warden's croak alarms those who hear it.", "At the end of this movement,"])
def test_an_opening_that_sets_no_condition_leaves_the_ability_in_simulations(opening):
    creature = action(f"{opening} Each creature within 10 feet must succeed at a DC 20 Will save or fall prone.")
    assert whole(creature, "actions", "trigger") == {"actions": 2}


@pytest.mark.parametrize(
    ("outcome", "failure", "critical_failure"),
    [
        ("be pulled adjacent to the warden.", "pulled", "pulled"),
        ("be unable to speak for 1 round.", *["speechless for 1 round"] * 2),
        ("spend its next action sneezing.", *["slowed 1 until the end of its next turn"] * 2),
        ("be slowed 1 for 1 round (stunned 2 on a critical failure).", "slowed 1 for 1 round", "stunned 2"),
    ],
)
def test_a_failure_and_a_critical_failure_each_have_one_result(outcome, failure, critical_failure):
    expected = {"failure": [failure], "critical_failure": [critical_failure]}
    assert whole(action(SAVE + outcome), *expected) == expected


def test_a_condition_that_is_denied_is_not_given():
    assert degrees(action(SAVE + "be dazzled for 1 round but not blinded."))[2] == ["dazzled for 1 round"]
