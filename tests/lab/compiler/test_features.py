import pytest

from scathe import load_encounter
from scathe.lab.compiler.features import features_of
from scathe.lab.simulation.setup import deploy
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
