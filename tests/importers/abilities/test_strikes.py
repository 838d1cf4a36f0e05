import pytest

from tests.importers.abilities.blocks import action, keys, warden, whole

VENOM = (
    "Bog Venom (poison) Saving Throw DC 21 Fortitude; Maximum Duration 6 rounds; Stage 1 1d6 poison damage (1 round); "
    "Stage 2 2d6 poison damage and clumsy 1 (1 round); Stage 3 as stage 2, except clumsy 2 (1 hour)"
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The warden makes two claw Strikes and one jaws Strike in any order.", {"strikes": ["Claw", "Claw", "Jaws"]}),
        (
            "The warden makes three claw Strikes at a –2 penalty, each against a different target. Its multiple attack "
            "penalty doesn't increase until after all of them.",
            {"strikes": ["Claw"] * 3, "strike_bonus": -2, "targets": 3, "counts_as": 3},
        ),
        (
            "The warden makes a claw Strike. If it hits, it deals an extra 1d8 damage and the target is knocked prone.",
            {"strikes": ["Claw"], "damage": "1d8", "type": "slashing", "success": ["prone"]},
        ),
        (
            "The warden Strides and makes a jaws Strike. The Strike's damage increases to 4d8+8.",
            {"strikes": ["Jaws"], "damage": "2d8+2", "type": "piercing"},
        ),
    ],
)
def test_an_activity_makes_its_strikes(text, expected):
    assert (
        whole(action(text), "strikes", "strike_bonus", "targets", "counts_as", "damage", "type", "success") == expected
    )


def test_a_save_after_a_strike_needs_a_hit():
    creature = action(
        "The warden makes a jaws Strike. On a hit, the target must succeed at a DC 20 Reflex save or fall prone."
    )
    activity, save = creature.power
    assert (activity.success, save.requires, save.dc, save.failure) == ((save.name,), ("hit",), 20, ("prone",))


def test_an_affliction_rides_on_the_strike_that_lists_it():
    creature = warden(VENOM, rider="bog venom and Improved Grab")
    (venom,) = creature.affliction
    assert (venom.dc, venom.rounds, venom.traits) == (21, 6, ("poison",))
    assert venom.stages == (("1d6 poison",), ("2d6 poison", "clumsy 1"), ("2d6 poison", "clumsy 2", "for 1 hour"))
    assert [attack.on_hit for attack in creature.attack] == [("Bog Venom", "improved grab"), ()]
    assert creature.not_modelled == ()


def test_an_affliction_that_nothing_inflicts_says_so():
    assert warden(VENOM).not_modelled == ("Bog Venom: what exposes a creature to it",)


@pytest.mark.parametrize(
    "result", ["be exposed to bog venom", "be subjected to its bog venom", "be stung, exposing victims to bog venom"]
)
def test_a_power_can_expose_its_targets(result):
    spit = f"\nSpit [one-action] The target must succeed at a DC 20 Reflex save or {result}."
    assert whole(warden(VENOM + spit), "failure") == {"failure": ["Bog Venom"]}


def test_an_affliction_that_is_named_but_not_inflicted_is_listed():
    spit = "\nSpit [one-action] The target must succeed at a DC 20 Reflex save or fall prone. It reeks of bog venom."
    assert "Spit: what it says of Bog Venom" in warden(VENOM + spit).not_modelled


def test_precision_damage_against_the_off_guard_or_prone_is_sneak_attack():
    creature = warden("Mauler The warden deals 2d6 extra precision damage to off-guard or prone creatures.")
    assert (creature.sneak_attack, creature.not_modelled) == ("2d6", ())


def test_a_rider_finds_its_strike_from_its_own_text():
    creature = warden(
        "Rake A creature critically hit by the warden's claw must succeed at a DC 20 Will save or be stunned 1."
    )
    assert [(attack.on_hit, attack.on_critical) for attack in creature.attack] == [((), ()), ((), ("Rake",))]
    assert whole(creature, "actions", "failure") == {"actions": 0, "failure": ["stunned 1"]}


def test_a_rider_never_makes_a_free_strike():
    creature = warden("Snap The warden makes a jaws Strike.", rider="snap")
    assert (creature.attack[0].on_hit, creature.not_modelled) == ((), ("Snap",))


def test_a_rider_that_names_nothing_is_listed():
    assert warden(rider="marsh curse").not_modelled == ("Marsh curse",)


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("Constrict [one-action] 1d8+5 bludgeoning, DC 21", {"damage": "1d8+5", "dc": 21, "requires": ["holding"]}),
        ("Rend [one-action] claw", {"damage": "2d6+6", "requires": ["two hits"]}),
        ("Trample [three-actions] Small or smaller, claw, DC 22", {"damage": "2d6+6", "dc": 22, "largest": "small"}),
        (
            "Swallow Whole [one-action] (attack) Medium, 2d6 acid, Rupture 12",
            {"requires": ["holding"], "largest": "medium", "rupture": 12},
        ),
        ("Engulf [two-actions] DC 19, 2d6 acid, Escape DC 20, Rupture 7", {"dc": 19, "rupture": 7}),
        ("Frightful Presence (aura, fear) 60 feet, DC 23", {"dc": 23, "trigger": "aura"}),
        ("Stench (aura, olfactory) 30 feet, DC 18", {"dc": 18, "trigger": "aura"}),
    ],
)
def test_the_glossary_gives_rules_to_an_entrys_numbers(entry, expected):
    assert whole(warden(entry), "damage", "dc", "requires", "largest", "rupture", "trigger") == expected


def test_what_an_entry_adds_to_the_glossary_is_listed():
    creature = warden("Constrict [one-action] 1d8 bludgeoning, DC 21. The target can't cast spells.")
    assert keys(creature, "damage") == {"damage": "1d8"}
    assert creature.not_modelled == ("Constrict: The target can't cast spells",)


def test_passive_abilities_become_keys():
    creature = warden(
        "Pack Attack Its Strikes deal 1d4 extra damage to creatures within reach of at least two of its allies.",
        defensive="Attack of Opportunity [reaction]\nFerocity [reaction]",
        saves="; +1 status to all saves vs. magic",
    )
    assert (creature.pack_attack, creature.reactions) == ("1d4", ("reactive strike", "ferocity"))
    assert (creature.modifiers, creature.not_modelled) == (("+1 status to saves against magical",), ())


def test_a_reactive_strike_can_be_limited_to_one_strike():
    creature = warden(defensive="Reactive Strike [reaction] Jaws only.")
    assert whole(creature, "trigger", "strikes") == {"trigger": "provoked", "strikes": ["Jaws"]}
    assert creature.reactions == ()


def test_one_swing_at_two_foes_is_a_strike_at_each():
    creature = action(
        "The warden makes a claw Strike and compares the result to the ACs of two foes, each of whom must be within "
        "its reach. Roll damage only once and apply it to each creature hit. "
        "A Surge counts as two attacks for its multiple attack penalty."
    )
    assert whole(creature, "strikes", "targets", "counts_as") == {"strikes": ["Claw"] * 2, "targets": 2, "counts_as": 2}


def test_a_charge_can_add_something_if_it_critically_hits():
    creature = action(
        "The warden Strides and makes a claw Strike at the end of that movement. "
        "If it critically hits a creature with this Strike, that creature is knocked prone."
    )
    assert whole(creature, "strikes", "success", "critical_success") == {
        "strikes": ["Claw"],
        "critical_success": ["prone"],
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("makes a claw Strike against up to two different targets", {"targets": 2}),
        ("makes two claw Strikes, ignoring the multiple attack penalty until after the second", {"counts_as": 2}),
    ],
)
def test_other_ways_to_word_two_strikes(text, expected):
    creature = action(f"The warden {text}.")
    assert whole(creature, "strikes", "targets", "counts_as") == {"strikes": ["Claw", "Claw"], **expected}


@pytest.mark.parametrize(
    ("text", "second"),
    [
        ("makes two claw Strikes. A creature hit by both claw Strikes also takes 1d4 fire damage", "both hit"),
        (
            "Strides and makes a claw Strike at the end of its move. On a hit, the creature takes damage as normal and "
            "must succeed at a DC 20 Will save or fall prone",
            "save",
        ),
    ],
)
def test_what_follows_the_strikes_is_a_second_power(text, second):
    creature = action(f"The warden {text}.")
    assert ([power.name for power in creature.power], creature.not_modelled) == (["Surge", f"Surge ({second})"], ())


def with_stages(save, stage):
    return warden(f"Bog Venom (poison) Saving Throw {save}; Stage 1 {stage} (1 round)", rider="bog venom")


@pytest.mark.parametrize(
    ("save", "stage", "played", "note"),
    [
        ("DC 21 Fortitude", "confused and quickened", ("confused", "quickened"), None),
        ("DC 21 Fortitude", "weakness 5 to fire and clumsy 1", ("clumsy 1",), "weakness 5 to fire and clumsy 1"),
        ("DC 21 Fortitude (DC 23 against prone targets)", "clumsy 1", ("clumsy 1",), "its other DC"),
    ],
)
def test_a_stage_falls_on_its_victim_and_what_is_lost_is_listed(save, stage, played, note):
    creature = with_stages(save, stage)
    assert creature.affliction[0].stages == (played,)
    assert creature.not_modelled == ((f"Bog Venom: {note}",) if note else ())


def test_damage_to_the_swallowed_creature_needs_one():
    creature = action("The swallowed creature takes 2d6 acid damage.")
    assert whole(creature, "requires") == {"requires": ["holding", "target swallowed"]}
