"""Abilities that offer a choice of named effects."""

from tests.importers.abilities.blocks import action
from tests.importers.actors import pf2etools_lurker, read

OFFER = "The warden belches in one of two ways."
WAIT = "It can't use Surge again for 1d4 rounds."
MUD = "The warden sprays a 30-foot line that deals 4d6 acid damage (DC 20 basic Reflex save)."
GAS = "Each creature in a 15-foot cone must succeed at a DC 21 Will save or be slowed 1 for 1 round."


def test_each_effect_is_a_power_and_they_recharge_together():
    creature = action(f"{OFFER} Hot Mud (acid) {MUD} Marsh Gas (incapacitation); {GAS} {WAIT}")
    mud, gas = creature.power
    assert (mud.name, mud.damage, mud.dc, mud.failure) == ("Surge (Hot Mud)", "4d6", 20, None)
    assert (gas.name, gas.dc, gas.failure) == ("Surge (Marsh Gas)", 21, ("slowed 1 for 1 round",))
    assert ["incapacitation" in power.traits for power in creature.power] == [False, True]
    assert {(power.recharge, power.recharge_group) for power in creature.power} == {("1d4", "Surge")}
    assert creature.not_modelled == ()


def test_an_effect_that_cannot_be_played_is_listed():
    creature = action(f"{OFFER} {WAIT} Mud {MUD} Mist The warden turns into fog.")
    assert ([power.name for power in creature.power], creature.not_modelled) == (["Surge (Mud)"], ("Surge: Mist",))


def test_effects_that_share_a_number_of_uses_are_not_each_given_them():
    creature = action(f"Frequency once per day; Effect {OFFER} Mud {MUD} Gas {GAS}")
    assert [power.uses for power in creature.power] == [1]
    assert creature.not_modelled


def test_pf2etools_nests_the_effects_as_abilities():
    nested = [
        {"type": "ability", "name": "Mud", "entries": [MUD]},
        {"type": "ability", "name": "Gas", "traits": ["sleep"], "entries": [GAS]},
    ]
    entries = [text.replace("warden", "lurker") for text in (OFFER, WAIT)] + [{"type": "list", "items": nested}]
    bestiary = pf2etools_lurker()
    surge = {"name": "Surge", "activity": {"number": 2, "unit": "action"}, "entries": entries}
    bestiary["creature"][0]["abilities"] = {"bot": [surge]}
    powers = {power.name: power for power in read(bestiary).power}
    assert ("sleep" in powers["Surge (Mud)"].traits, "sleep" in powers["Surge (Gas)"].traits) == (False, True)
