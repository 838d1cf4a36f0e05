"""Abilities that borrow their effect from something else, and those of which only the save or damage can be read."""

import pytest

from tests.importers.abilities.blocks import action, keys, warden, whole
from tests.table.cast import table


def test_an_ability_can_deal_the_damage_of_a_strike():
    creature = action("The warden deals its claw damage to one creature (DC 20 basic Fortitude save).")
    assert whole(creature, "damage", "type") == {"damage": "2d6+6", "type": "slashing"}


def test_a_rider_among_the_numbers_of_a_glossary_ability_is_listed():
    creature = warden("Constrict [one-action] 2d6 bludgeoning plus numbing slime, DC 22")
    assert (keys(creature, "damage"), creature.not_modelled) == ({"damage": "2d6"}, ("Constrict: plus numbing slime",))


def test_an_ability_can_have_the_effect_of_a_spell():
    creature = action(
        "Mud bursts with the effect of a 4th-rank fireball (DC 21). It can't use Surge again for 1d4 rounds."
    )
    assert keys(creature, "damage", "dc", "recharge") == {"damage": "8d6", "dc": 21, "recharge": "1d4"}
    assert "spells" not in creature.power[0].traits
    assert creature.not_modelled == ("Surge: how it differs from the spell Fireball",)


def test_strikes_can_deal_different_damage_to_different_targets():
    creature = warden(
        "Tithe The warden's jaws deal 1d6 void damage to living creatures or 1d8 vitality damage to undead."
    )
    assert [(power.requires, power.effects) for power in creature.power] == [
        (("target living",), ("1d6 void",)),
        (("target undead",), ("1d8 vitality",)),
    ]


def test_an_ability_can_give_strikes_ghost_touch():
    creature = warden(
        "Tithe The warden's jaws have the benefit of a ghost touch rune and deal 1d6 vitality damage to undead."
    )
    assert (["ghost-touch" in attack.traits for attack in creature.attack], creature.not_modelled) == (
        [True, False],
        (),
    )


def test_extra_persistent_damage_doubles_on_a_critical_hit():
    creature = warden("Tear The warden's jaws deal an extra 1d6 persistent bleed damage to prone creatures.")
    effects, jaws = {power.name: power.effects for power in creature.power}, creature.attack[0]
    assert [effects[name] for name in (*jaws.on_hit, *jaws.on_critical)] == [
        ("1d6 persistent bleed",),
        ("2d6 persistent bleed",),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A creature that grabs the warden takes 1d8 piercing damage.", {"damage": "1d8"}),
        ("If the warden hears a bell, it takes 2d6 mental damage.", {"damage": "2d6", "affects": "self"}),
        (
            "If the warden sees its reflection, the warden must succeed at a DC 20 Will save or be sickened 1.",
            {"failure": ["sickened 1"], "affects": "self"},
        ),
    ],
)
def test_the_gm_can_apply_the_bare_effect_of_a_passive_ability(text, expected):
    creature = warden(defensive=f"Quirk {text}")
    assert keys(creature, "trigger", "damage", "failure", "affects") == {"trigger": "other", **expected}
    assert creature.not_modelled[0].startswith("Quirk: when it applies")


@pytest.mark.parametrize(
    "text",
    [
        "If the warden is banished, the keeper takes 2d6 mental damage.",
        "If a spell calms the warden, the warden takes 5 mental damage per rank of the spell.",
    ],
)
def test_damage_that_is_anothers_or_has_no_fixed_amount_is_not_played(text):
    creature = warden(defensive=f"Quirk {text}")
    assert (creature.power, creature.not_modelled) == ((), ("Quirk",))


def test_a_weakness_harms_its_owner_at_the_table():
    (power,) = warden(defensive="Quirk If the warden hears a bell, it takes 7 mental damage.").power
    t = table("pf2e-hp", ada={"power": [power.as_table()]})
    before = t.of("Ada")["hp"]
    t.do("power", user="Ada", power="Quirk")
    assert t.of("Ada")["hp"] == before - 7
