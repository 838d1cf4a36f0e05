"""What cannot be played is listed, and never makes an ability stronger than its text."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.importers.abilities import add_abilities
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.stated_rolls import StatedCheck, StatedDice, rolls_in
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.hazards import make_hazard
from tests.importers.abilities.blocks import BLOCK, action, degrees, keys, warden
from tests.importers.actors import read

BLAST = "Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). "


def test_a_sentence_that_is_not_played_is_quoted():
    creature = action(BLAST + "If a creature wears metal armor, it takes an extra 2d6 fire damage.")
    assert keys(creature, "damage", "plus", "effects") == {"damage": "4d6"}
    assert creature.not_modelled == ("Surge: If a creature wears metal armor, it takes an extra 2d6 fire damage",)


@pytest.mark.parametrize(
    "text",
    [
        "Requirements The warden is under water; Effect " + BLAST,
        "Each sleeping creature within 30 feet takes 4d6 mental damage (DC 20 basic Will save).",
        "A creature within the aura who casts a spell must succeed at a DC 20 Will save or be slowed 1 for 1 round.",
        "If the moon is full, each creature within 30 feet takes 4d6 cold damage (DC 20 basic Will save).",
        "Each occupant takes 4d6 bludgeoning damage (DC 20 basic Reflex save).",
        "Creatures in the water within 30 feet take 4d6 cold damage (DC 20 basic Reflex save).",
        "Creatures in a 30-foot cone that are carrying iron take 4d6 cold damage (DC 20 basic Reflex save).",
        "The warden glares at an animal or beast. The creature must succeed at a DC 20 Will save or fall prone.",
        "Each lamp bursts, dealing 4d6 fire damage to all creatures adjacent to the lamp (DC 20 basic Reflex save).",
        "Flying creatures within 30 feet must succeed at a DC 20 Reflex save or fall prone.",
    ],
)
def test_a_power_with_an_unread_condition_is_used_only_by_hand(text):
    creature = action(text)
    assert keys(creature, "trigger") == {"trigger": "other"}
    assert creature.not_modelled[0].startswith("Surge: when it applies")


@pytest.mark.parametrize(
    "text",
    [
        "The warden takes 2d6 fire damage.",
        "The warden must succeed at a DC 20 Will save or be slowed 1.",
        "The target must succeed at a DC 20 Reflex save or its weapon takes 2d6 acid damage.",
        "The target must succeed at a DC 20 Will save or be clumsy 2 or enfeebled 2.",
        "Cords fill a 10-foot burst. A square is cleared by any attack that deals at least 5 slashing damage.",
        "The warden gains a +2 status bonus to AC.",
        "Its next Strike deals an extra 2d6 fire damage.",
    ],
)
def test_damage_or_a_condition_that_is_not_the_targets_is_not_played(text):
    creature = action(text)
    assert (creature.power, creature.not_modelled) == ((), ("Surge",))


def test_a_creature_or_spell_that_it_names_is_listed():
    assert action(BLAST + "The mud becomes a Mire Imp.").not_modelled == ("Surge: what it says of Mire Imp",)


def test_a_condition_whose_end_is_not_understood_lasts_a_round():
    creature = action("The target must succeed at a DC 20 Will save or be paralyzed until it hears a bell.")
    assert degrees(creature)[2] == ["paralyzed for 1 round"]
    assert "how long paralyzed lasts" in creature.not_modelled[0]


def test_an_ability_with_absurd_numbers_does_not_cost_the_creature():
    creature = warden(
        "Surge [two-actions] Mud deals 999d999 acid damage (DC 20 basic Reflex save).\nSpit [one-action] " + BLAST
    )
    assert ([power.name for power in creature.power], creature.not_modelled) == (["Spit"], ("Surge",))


def test_an_endless_sentence_is_listed():
    creature = action(BLAST + "It also " + "(1 round) " * 350 + "stinks.")
    assert (keys(creature, "damage"), len(creature.not_modelled)) == ({"damage": "4d6"}, 1)


WORDS = st.sampled_from(
    [
        *("the warden", "each creature", "the target", "it", "takes", "is", "and", "or", "(", ")", ";", ".", ","),
        *("2d6 fire damage", "0 cold damage", "slowed 1", "grabbed", "half damage", "for 1 round", "for 0 rounds"),
        *("must succeed at a DC 20 Will save or", "DC 20 basic Reflex", "on a critical failure", "if it hits"),
        *("makes two claw Strikes", "4d6", "permanently", "until it Escapes", "for the same duration", "As failure"),
        *("\nFailure", "\nStage 1", "Saving Throw DC 9 Will", "can't use it again", "regains 5 Hit Points", "unless"),
    ]
)


@settings(max_examples=150)
@given(st.lists(WORDS, min_size=1, max_size=14), st.sampled_from(["[one-action]", "[reaction]", "(aura)"]))
def test_any_text_is_played_or_listed_and_is_kept(words, cost):
    creature = warden(f"Surge {cost} Then {' '.join(words)}")
    played = [part.name for part in (*creature.power, *creature.affliction)]
    assert any(name.startswith("Surge") for name in (*played, *creature.not_modelled)) or creature.attack[0].on_hit
    assert "Surge" in [ability.name for ability in creature.abilities]


@pytest.mark.parametrize(
    "unit", ["can't use ", "hit by the a ", "when it hits with ", "makes a b ", "+1 bonus to ac, "]
)
def test_scanning_takes_time_in_proportion_to_the_text(unit):
    def seconds(repeats):
        start = time.process_time()
        scan(unit * repeats)
        return time.process_time() - start

    seconds(1)
    assert seconds(4000) < 40 * max(seconds(400), 0.001)


def test_the_checks_and_dice_of_any_text_can_be_found():
    rolls = rolls_in(
        "It deals 2d6 + 3 fire and 1d4 persistent acid damage (DC 20 basic Reflex save) for 1d4 rounds. "
        "A Will save (DC 18) or a DC 25 Medicine check ends it, 30 feet away."
    )
    assert rolls.checks == (
        StatedCheck(20, "reflex", True),
        StatedCheck(18, "will", False),
        StatedCheck(25, "medicine", False),
    )
    assert rolls.dice == (
        StatedDice("2d6+3", "fire", False),
        StatedDice("1d4", "acid", True),
        StatedDice("1d4", None, False),
    )


def test_a_hazard_deals_the_damage_of_a_routine_that_cannot_be_read_whole():
    routine = "(2 actions) Roll 1d4 to see which sluice opens. It deals 3d6 cold damage (DC 21 basic Reflex save)."
    draft = Draft("Sluice", "")
    add_abilities(draft, make_hazard(draft, routine))
    assert [(power["damage"], power["save"], power["dc"]) for power in draft.powers] == [("3d6", "reflex", 21)]
    assert draft.not_modelled[-1].startswith("Routine: all but its first save and damage")


@pytest.mark.parametrize(
    ("line", "listed"),
    [
        (
            "Surge [two-actions] It has the same effect as marsh fog (DC 20 Will) in a 15-foot cone. "
            "A creature that fails is also dazzled for 1 round.",
            "Surge: what it says of marsh fog",
        ),
        (
            "Surge [two-actions] Creatures in a 15-foot cone take 4d6 acid damage (DC 20 basic Reflex save). "
            "The warden and each creature that fails take 1d6 persistent acid damage.",
            "Surge: that it affects its user too",
        ),
        ("Engulf [two-actions] DC 22, 2d6 acid damage and bog rot, Escape DC 20, Rupture 9", "Engulf: and bog rot"),
        ("Constrict [one-action] 2d6 bludgeoning", "Constrict"),
        ("Reactive Strike [reaction] Underwater only.", "Reactive Strike: underwater only"),
    ],
)
def test_a_few_words_that_change_the_rules_are_not_passed_over(line, listed):
    assert warden(line).not_modelled == (listed,)


BURST = "Each enemy in a 5-foot emanation must succeed at a DC 20 Will save or be slowed 1"


@pytest.mark.parametrize(
    ("more", "key", "expected"),
    [
        (
            " for 1 round. If it can hear a bell, it is temporarily immune for 1 day.",
            "effects",
            ["immune for 1 minute"],
        ),
        (" for 1 round. The gland then goes dormant until the warden uses Molt.", "uses", 1),
        (". Each time it ends its turn, its slowed value decreases by 1.", "failure", ["slowed 1 for 1 round"]),
    ],
)
def test_a_limit_that_is_left_out_still_holds_the_power_back(more, key, expected):
    creature = action(BURST + more)
    assert (keys(creature, key), len(creature.not_modelled)) == ({key: expected}, 1)


def test_a_condition_that_is_only_partial_is_not_given():
    assert action("One creature must succeed at a DC 20 Will save or be partially petrified for 1 minute.").power == ()


def test_a_trap_that_waits_for_its_victim_is_used_by_hand():
    text = "The trap activates the next time a creature comes. The creature takes 1d6 fire damage (DC 20 basic Reflex)."
    assert keys(action(text), "trigger") == {"trigger": "other"}


@pytest.mark.parametrize(
    "text",
    [
        "The warden takes root in the mud. It's immobilized.",
        "The warden curls up. It takes a –2 penalty to attack rolls for 1 round.",
        "The warden hums, causing all other wardens in a 60-foot emanation to become quickened for 1 round.",
        "The warden wails. Each other warden within 10 feet of the warden is quickened for 1 round.",
        "The warden oils its claws. Creatures struck by them are slowed 1, and can end this with an action.",
        "The warden makes a claw Strike against a living tree. If it hits, the warden regains 50 Hit Points.",
        "The warden eats. The foe must have died today. The warden gains 10 temporary Hit Points.",
    ],
)
def test_an_effect_is_not_given_to_the_wrong_creature_or_for_nothing(text):
    creature = action(text)
    assert (creature.power, creature.not_modelled) == ((), ("Surge",))


def test_what_befalls_the_user_when_it_is_hit_is_not_given_to_the_attacker():
    creature = warden(defensive="Soft Eyes When the warden is critically hit, it becomes dazzled for 1 round.")
    assert (creature.power, creature.not_modelled) == ((), ("Soft Eyes",))


def test_a_critical_failure_is_not_built_on_a_failure_that_was_left_out():
    creature = action(
        BLAST + "Failure The creature is frightened 1 each time it eats. Critical Failure As failure, but frightened 2."
    )
    assert degrees(creature) == [[], [], [], []]


def test_a_limit_that_ends_in_unread_words_allows_one_use():
    creature = action("The warden regains 30 Hit Points. This ability can't be used again until the tide turns.")
    assert keys(creature, "uses", "effects") == {"uses": 1, "effects": ["self: heal 30"]}


@pytest.mark.parametrize(
    ("text", "is_listed"),
    [
        ("Away from mud, the warden is slowed 1.", True),
        ("Its allies gain a +1 status bonus to attack rolls.", True),
        ("The warden gains a +2 circumstance bonus to Survival checks.", False),
    ],
)
def test_an_ability_above_the_defenses_is_listed_if_it_could_change_a_fight(text, is_listed):
    creature = read(
        BLOCK.format(offensive="", defensive="", rider="", saves="").replace("AC 22", f"Mud Bond {text}\nAC 22")
    )
    assert creature.not_modelled == ("Mud Bond",) * is_listed
