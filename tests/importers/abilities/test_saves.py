import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole

BLAST = "Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). "
SAVE = "Each creature within 30 feet must succeed at a DC 20 Will save or "
LISTED = "Each creature in a 30-foot cone must attempt a DC 20 Will save.\n"


def test_an_area_with_a_basic_save_is_played_whole():
    assert whole(action(BLAST), "damage", "type", "save", "dc", "targets", "actions") == {
        **{"damage": "4d6", "type": "acid", "save": "reflex", "dc": 20, "targets": 3, "actions": 2}
    }


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (BLAST, {}),
        (BLAST + "The warden can’t use Surge again for 1d6 rounds.", {"recharge": "1d6"}),
        (BLAST + "It can't do so again for 1 minute.", {"recharge": 10}),
        (BLAST + "The warden can't use Surge again for 24 hours.", {"uses": 1}),
        (
            "Frequency twice per day; Effect " + BLAST + "It can't Surge again for 1d4 rounds.",
            {"uses": 2, "recharge": "1d4"},
        ),
        ("Frequency once per round; Effect " + BLAST, {"recharge": 0}),
        ("Frequency once per 10 minutes; Effect " + BLAST, {"recharge": 99}),
        ("Frequency three times per day; Effect " + BLAST, {"uses": 3}),
    ],
)
def test_frequency_and_recharge_are_read(text, limit):
    assert whole(action(text), "uses", "recharge") == limit


def test_a_recharge_in_odd_words_still_limits_the_power():
    creature = action(BLAST + "Its gland then has to recharge, which takes it 1d4 rounds.")
    assert keys(creature, "recharge") == {"recharge": "1d4"}


@pytest.mark.parametrize(
    ("outcome", "failure", "critical"),
    [
        (
            "be blinded for 1 round, or for 1 minute on a critical failure.",
            ["blinded for 1 round"],
            ["blinded for 1 minute"],
        ),
        ("fall prone.", ["prone"], ["prone"]),
        ("be sickened 1 (sickened 2 on a critical failure).", ["sickened 1"], ["sickened 2"]),
        (
            "be slowed 1 (or slowed 2 on a critical failure) for 1 round.",
            ["slowed 1 for 1 round"],
            ["slowed 2 for 1 round"],
        ),
        ("be dazzled for 1 round (1 minute on a critical failure).", ["dazzled for 1 round"], ["dazzled for 1 minute"]),
        ("be dazzled for 1 round (blinded on a critical failure).", ["dazzled for 1 round"], ["blinded for 1 round"]),
        ("be frightened 1, or frightened 3 on a critical failure.", ["frightened 1"], ["frightened 3"]),
        ("be flat-footed until the end of its next turn.", *[["off-guard until the end of its next turn"]] * 2),
        ("be immobilized until it Escapes (DC 22).", *[["immobilized (DC 22)"]] * 2),
        ("take 2d6 cold damage (double damage on a critical failure).", ["2d6 cold"], ["4d6 cold"]),
        (
            "be sickened 1. On a critical failure, it's also slowed 1 for as long as it is sickened.",
            ["sickened 1"],
            ["sickened 1", "slowed 1 while sickened"],
        ),
        (
            "be paralyzed. It can attempt a new save at the end of each of its turns.",
            *[["paralyzed until it saves"]] * 2,
        ),
        (
            "be drained 1. If it is already drained, the value increases by 1, to a maximum of drained 4.",
            *[["drained 1 up to 4"]] * 2,
        ),
    ],
)
def test_results_in_running_text(outcome, failure, critical):
    creature = action(SAVE + outcome)
    assert (degrees(creature), creature.not_modelled) == ([[], [], failure, critical], ())


def test_each_degree_has_its_own_dice():
    creature = action(
        LISTED + "Critical Success The creature is unaffected.\nSuccess The creature takes 3d6 sonic damage.\n"
        "Failure The creature takes 6d6 sonic damage and is deafened for 1 round.\n"
        "Critical Failure As failure, but it takes 12d6 sonic damage."
    )
    deafened = "deafened for 1 round"
    assert degrees(creature) == [[], ["3d6 sonic"], ["6d6 sonic", deafened], ["12d6 sonic", deafened]]
    assert whole(creature, "damage") == {}


def test_degrees_share_out_the_damage_as_they_say():
    creature = action(
        "Hail deals 8d6 cold damage in a 30-foot cone. " + LISTED + "Success The creature is unaffected.\n"
        "Failure The creature takes half damage.\nCritical Failure The creature takes full damage and is stunned 1."
    )
    assert degrees(creature) == [["no damage"], ["no damage"], ["half damage"], ["full damage", "stunned 1"]]


def test_immunity_follows_the_result_that_gives_it():
    always = action(SAVE + "fall prone. Regardless of the result, it is then temporarily immune for 1 hour.")
    on_success = action(SAVE + "fall prone. On a success, it is temporarily immune for 1 hour.")
    assert whole(always, "effects") == {"effects": ["immune for 1 hour"]}
    assert degrees(on_success) == [["immune for 1 hour"]] * 2 + [["prone"]] * 2


def test_the_kind_of_creature_that_it_catches_is_required():
    creature = action("Each living non-troll creature within 30 feet must succeed at a DC 20 Will save or fall prone.")
    assert whole(creature, "requires") == {"requires": ["target not troll", "target living"]}


def test_a_troop_has_a_flourish_for_each_number_of_actions():
    troop = warden(
        "Jab [one-action] to [three-actions] Frequency once per round; Effect The warden attacks each enemy"
        " within 5 feet (DC 21 basic Reflex save). The damage depends on the number of actions.\n"
        "[one-action] 1d8 piercing damage\n"
        "[two-actions] 2d8+7 piercing damage\n[three-actions] 3d8+10 piercing damage"
    )
    assert [(power.actions, power.damage, power.dc) for power in troop.power] == [
        (1, "1d8", 21),
        (2, "2d8+7", 21),
        (3, "3d8+10", 21),
    ]
    assert all("flourish" in power.traits for power in troop.power)
    assert troop.not_modelled == ()


def test_a_skill_check_is_against_the_targets_dc():
    creature = action(
        "The warden attempts an Athletics check against the target's Reflex DC. On a success, the target falls prone."
    )
    assert whole(creature, "skill", "against", "success") == {
        "skill": "athletics",
        "against": "reflex",
        "success": ["prone"],
    }


def test_benefits_fall_on_the_user_or_on_its_allies():
    own = action("The warden gains 10 temporary Hit Points and a +2 status bonus to AC for 1 minute.")
    shared = action("Each ally within 30 feet regains 2d8 Hit Points.")
    assert whole(own, "affects", "effects") == {
        "affects": "self",
        "effects": ["self: 10 temp hp", "self: +2 status to ac for 1 minute"],
    }
    assert whole(shared, "affects", "effects") == {"affects": "allies", "effects": ["heal 2d8"]}
