"""What sets an ability off, and what must be so before it is used."""

import pytest

from tests.importers.abilities.blocks import action, degrees, keys, warden, whole

BURN = "takes 2d6 fire damage."
TOPPLE = "must succeed at a DC 20 Reflex save or fall prone."


@pytest.mark.parametrize(
    ("text", "trigger"),
    [
        ("(aura) 10 feet. 2d6 fire damage, DC 20 basic Reflex", "aura"),
        (f"(aura) 10 feet. When a creature ends its turn in the aura, it {BURN}", "aura"),
        (f"(aura) 10 feet. A creature that moves into the hot aura or starts its turn there {BURN}", "aura"),
        ("(aura) 10 feet. Heat deals 2d6 fire damage to any creature that starts its turn in the aura.", "aura"),
        (f"(aura) 10 feet. A creature in the aura at the end of its turn {BURN}", "aura"),
        ("When the warden dies, it bursts, dealing 2d6 fire damage to each creature within 10 feet.", "dies"),
        (f"Upon being destroyed, the warden flares. Each creature within 10 feet {BURN}", "dies"),
        (f"A creature that hits the warden with a melee Strike {BURN}", "hit"),
        (f"Anyone who touches the warden or hits it with an unarmed attack or a melee weapon {BURN}", "hit"),
        (f"Whenever a foe within reach hits the warden, that foe {BURN}", "hit"),
        (f"[reaction] Trigger The warden is hit by a melee Strike; Effect The attacker {BURN}", "hit"),
        (f"[reaction] Trigger The warden takes damage; Effect The attacker {BURN}", "damaged"),
        (f"When a creature damages the warden, it {BURN}", "damaged"),
        (f"When a creature inflicts slashing damage on the warden with a melee Strike, it {BURN}", "damaged"),
        (f"When the warden is damaged by a non-reach piercing melee Strike, the attacker {BURN}", "damaged"),
        (f"[reaction] Trigger A foe misses the warden with a melee attack; Effect The foe {BURN}", "missed"),
    ],
)
def test_what_sets_it_off_is_its_trigger(text, trigger):
    assert whole(warden(defensive=f"Embers {text}"), "trigger", "damage") == {"trigger": trigger, "damage": "2d6"}


@pytest.mark.parametrize(
    "trigger",
    [
        "A creature hits the warden with an unarmed Strike",
        "A creature hits the warden with a ranged attack",
        "The warden takes damage or slips while it is asleep",
        "A creature targets the warden with an attack",
        "A creature within the warden's reach uses a move action",
    ],
)
def test_a_trigger_that_the_rules_cannot_offer_is_left_to_the_gm(trigger):
    creature = warden(defensive=f"Embers [reaction] Trigger {trigger}; Effect The attacker {BURN}")
    assert keys(creature, "trigger", "damage") == {"trigger": "other", "damage": "2d6"}


@pytest.mark.parametrize(
    ("trigger", "note"),
    [
        ("The warden is hit by a Strike", "that a ranged attack sets it off too"),
        ("A foe hits the warden with a melee attack or steps on its roots", "the second half of its trigger"),
    ],
)
def test_the_part_of_a_trigger_that_is_not_played_is_listed(trigger, note):
    creature = warden(defensive=f"Embers [reaction] Trigger {trigger}; Effect The attacker {BURN}")
    assert (keys(creature, "trigger"), creature.not_modelled) == ({"trigger": "hit"}, (f"Embers: {note}",))


def test_a_trigger_can_limit_the_size_of_the_foe():
    text = f"Embers [reaction] Trigger A Small or smaller foe hits the warden with a melee attack; Effect It {TOPPLE}"
    assert whole(warden(defensive=text), "largest") == {"largest": "small"}


@pytest.mark.parametrize(
    ("occasion", "riders"),
    [
        ("When the warden deals piercing damage with its jaws, the target", ("on_hit",)),
        ("If the warden's jaws Strike hits a creature, that creature", ("on_hit",)),
        ("A creature bitten by the warden", ("on_hit",)),
        ("Any foe that takes damage from the warden's jaws", ("on_hit",)),
        ("A creature critically hit by the warden's jaws", ("on_critical",)),
        ("When the warden hits with its jaws, mud flies. On a critical hit, the target", ("on_critical",)),
    ],
)
def test_the_users_own_hit_makes_it_a_rider(occasion, riders):
    creature = warden(f"Jolt {occasion} {TOPPLE}")
    jaws, claw = creature.attack
    assert tuple(key for key in ("on_hit", "on_critical") if getattr(jaws, key) == ("Jolt",)) == riders
    assert (claw.on_hit, whole(creature, "failure")) == ((), {"failure": ["prone"]})


@pytest.mark.parametrize(
    ("requirement", "needs"),
    [
        ("The warden is grabbing a creature", ["holding"]),
        ("A sickened creature is grabbed by the warden", ["holding", "target sickened"]),
        ("The warden hit a living creature with its jaws this turn", ["hit", "target living"]),
        ("A creature within 30 feet is frightened", ["target frightened"]),
    ],
)
def test_requirements_are_read(requirement, needs):
    assert whole(action(f"Requirements {requirement}; Effect The target {BURN}"), "requires") == {"requires": needs}


def test_a_requirement_of_one_of_several_conditions_is_met_by_any():
    creature = action(f"Requirements The warden is adjacent to a prone or slowed creature; Effect The target {BURN}")
    assert whole(creature, "requires") == {"requires": ["target prone or slowed"]}


def test_an_area_that_lasts_is_played_once_a_round():
    creature = action(f"Mud fills a 10-foot burst. A creature that starts its turn in the area {TOPPLE}")
    assert (keys(creature, "trigger", "recharge"), degrees(creature)[2]) == ({"recharge": 0}, ["prone"])
    assert "its area lasts" in creature.not_modelled[0]


def test_an_aura_that_works_only_after_something_else_is_left_to_the_gm():
    creature = warden(
        defensive="Reek (aura) 10 feet. After the warden dives, fumes rise for 1 round. "
        "A creature that ends its turn in the aura takes 2d6 poison damage (DC 20 basic Fortitude save)."
    )
    assert creature.power[0].trigger == "other"


def test_a_trigger_can_call_the_user_them():
    creature = warden(
        defensive="Duck [reaction] Trigger A creature targets them with an attack; "
        "Effect The warden gains a +2 circumstance bonus to AC against the triggering attack."
    )
    assert whole(creature, "trigger") == {"trigger": "targeted"}


def test_a_reaction_can_follow_a_failure_to_escape():
    text = (
        "Squeeze [reaction] Trigger A creature grabbed by the warden fails a check to Escape; Effect The creature "
        "takes 2d6 bludgeoning damage."
    )
    assert whole(warden(defensive=text), "trigger", "damage") == {"trigger": "failed escape", "damage": "2d6"}


def test_each_extra_reaction_is_a_further_strike_once_a_round():
    text = "Reactive Strike [reaction] The warden gains two extra reactions that it can use only to make Strikes."
    assert [(power.trigger, power.recharge) for power in warden(defensive=text).power] == [("provoked", 0)] * 2


def test_damage_that_falls_on_the_user_too_is_listed():
    text = (
        "Flare [reaction] Trigger A creature hits the warden with a melee Strike; Effect The warden flares. Both they "
        "and the triggering creature take 2d6 fire damage (DC 20 basic Reflex save)."
    )
    assert warden(defensive=text).not_modelled == ("Flare: that it affects its user too",)


def test_a_burst_around_the_user_does_not_answer_a_distant_attacker():
    text = (
        "Shards [reaction] Trigger The warden takes damage; Effect Each enemy in a 5-foot emanation takes 2d6 cold "
        "damage (DC 20 basic Reflex save)."
    )
    assert "melee" in warden(defensive=text).power[0].traits
