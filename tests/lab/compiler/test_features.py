from dataclasses import asdict

import pytest

from scathe import load_encounter, play_fight
from scathe.lab.compiler.features import features_of
from scathe.lab.compiler.player import Player, image_of_day
from scathe.lab.simulation.kernels import kernel_for
from scathe.lab.simulation.setup import deploy
from scathe.rulesets import house_rules
from tests.making import encounter, foe, hero


def features(*encounters):
    return features_of(deploy(encounters))


def test_trying_another_lethality_needs_no_other_kernel():
    duel = load_encounter("bridge")
    assert features(duel.under(lethality=3)) == features(duel) != features(duel.under("d20-hp"))


def test_pathfinders_rulesets_share_a_kernel_for_abilities():
    crypt = load_encounter("crypt")
    assert features(crypt) == features(crypt.under("toughness")) == features(crypt.under("toughness-balanced"))


@pytest.mark.parametrize(("keys", "known"), [({}, 0), ({"hardness": 5}, None)])
def test_a_rule_is_left_out_only_if_nobody_needs_it(keys, known):
    assert features(encounter("pf2e-hp", hero(), foe(**keys))).get("Stats.hardness") == known


def test_a_feature_in_which_the_fights_of_a_day_differ_is_left_open():
    duel = encounter("soak", hero(), foe())
    assert features(duel, duel)["Rules.explode"] == 0
    assert "Rules.explode" not in features(duel, duel.under(explode=True))


def wounding(effect, rules="toughness-balanced", **keys):
    """A fight in which every wound has this effect. `keys` are those of the foes."""
    table = [{"wounds": [{"name": "gash", "effects": [effect]}]}]
    house = house_rules({"extends": rules, "options": {"wounds": True}, "wound_table": table})
    return encounter(rules, hero(count=2), foe(count=2, **keys)).under(house)


@pytest.mark.parametrize(("effect", "known"), [("stupefied 1", 0), ("dazzled", None), ("paralyzed", None)])
def test_what_abilities_change_is_left_open_if_a_wound_can_change_it_too(effect, known):
    assert features(wounding(effect)).get("State.moments") == known


@pytest.mark.slow
@pytest.mark.parametrize(
    ("effect", "keys"),
    [
        ("dazzled", {}),
        ("-5 to recovery", {}),
        ("drained 2", {"temp_hp": 5}),
        ("clumsy 2", {"regeneration": {"amount": 9, "stopped_by": ["fire"]}}),
        ("clumsy 3", {"rules": "toughness", "fast_healing": 30}),
        ("clumsy 2", {"modifiers": ["+1d6 damage"]}),
    ],
)
def test_no_rule_that_a_kernel_leaves_out_changes_a_result(effect, keys):
    made = wounding(effect, **keys)
    day = deploy([made])
    compiled = Player(kernel_for(day), image_of_day(day)).play(1, 1, 40)
    for number in range(40):
        told = asdict(play_fight(made, 1, number + 1).day.outcome)
        assert {name: column[number] for name, column in compiled.items()} == told
