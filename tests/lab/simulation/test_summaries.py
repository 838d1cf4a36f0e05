import pytest

from scathe import simulate
from scathe.lab.simulation.summaries import caveats
from tests.making import encounter, foe, hero

TROLL = foe(regeneration={"amount": 5, "stopped_by": ["fire"]})
BURN = {"name": "Burn", "dc": 15, "stages": [["1d6 fire"]]}


def test_the_result_says_when_nobody_can_stop_regeneration():
    (note,) = caveats([encounter("pf2e-hp", hero(), TROLL)])["not_modelled"]["Foe"]
    assert note.startswith("nobody here can stop its regeneration, which takes fire")


@pytest.mark.parametrize(
    "keys",
    [
        {"attack": [{"bonus": 5, "damage": 5, "persistent": {"fire": 1}}]},
        {"power": [{"name": "Flame", "damage": 5, "type": "fire"}]},
        {"attack": [{"bonus": 5, "on_hit": ["Burn"]}], "affliction": [BURN]},
    ],
)
def test_any_source_of_its_bane_can_stop_regeneration(keys):
    assert "Foe" not in caveats([encounter("pf2e-hp", hero(**keys), TROLL)])["not_modelled"]


def test_a_side_that_is_all_down_is_beaten_although_it_regenerates():
    assert simulate(encounter("pf2e-hp", hero(count=4), TROLL), 1000, seed=1).win["party"].value > 0.99


def test_dice_per_blow_holds_when_a_fight_rolls_more_dice_than_32_bits_count():
    army = {
        "count": 6000,
        "strikes": 20,
        "damage_reduction": 1000,
        "attack": [{"bonus": 99, "damage": "100d2", "type": "slashing"}],
    }
    found = simulate(encounter("d20-hp", hero(**army), foe(**army)), 1, seed=1)
    assert found.figures["dice_per_blow"].value * found.attacks > 2**31
    assert found.figures["dice_per_blow"].value == pytest.approx(1 + 95 + 0.05 + 4.75, abs=0.1)
