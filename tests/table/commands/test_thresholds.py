"""`toughness-balanced` at the table."""

import pytest

from scathe.table import Campaign
from scathe.table.views.state_json import state_of
from tests.making import encounter, foe, hero


def opened(**options):
    campaign = Campaign(seed=1)
    campaign.open(encounter("toughness-balanced", hero(hp=120), foe(), options=options))
    return campaign


def hero_state(campaign):
    return state_of(campaign.board)["combatants"]["Hero"]


def result_of(campaign, amount):
    before = hero_state(campaign)["conditions"]
    campaign.apply({"do": "damage", "target": "Hero", "amount": amount})
    after = hero_state(campaign)["conditions"]
    campaign.apply({"do": "undo"})
    gained = [name for name in ("dying", "bloodied", "bruised") if after.get(name, 0) > before.get(name, 0)]
    return gained[0] if gained else "nothing"


@pytest.mark.parametrize("options", [{}, {"lethality": 3, "hero_bonus": 1}, {"fifth_outcome": True}])
@pytest.mark.parametrize("condition", ["bruised", "bloodied", "frightened", "drained"])
def test_the_states_thresholds_are_the_least_damage_that_gives_each(options, condition):
    campaign = opened(**options)
    campaign.apply({"do": "condition", "target": "Hero", "name": condition, "value": 1})
    thresholds = hero_state(campaign)["thresholds"].values()
    assert [result_of(campaign, least) for least in thresholds] == ["bruised", "bloodied", "dying"]
    assert [result_of(campaign, least - 1) for least in thresholds] == ["nothing", "bruised", "bloodied"]


def test_the_least_healing_raises_the_thresholds_and_only_treatment_removes_bloodied():
    campaign = opened()
    unhurt = hero_state(campaign)["thresholds"]
    campaign.apply({"do": "damage", "target": "Hero", "amount": unhurt["bloodied"]})
    hurt = hero_state(campaign)["thresholds"]
    campaign.apply({"do": "heal", "target": "Hero", "amount": 1})
    assert hurt["down"] < hero_state(campaign)["thresholds"]["down"] < unhurt["down"]
    campaign.apply({"do": "heal", "target": "Hero", "amount": 100})
    assert (hero_state(campaign)["thresholds"], hero_state(campaign)["conditions"]["bloodied"]) == (unhurt, 1)
    campaign.apply({"do": "treat", "target": "Hero", "dc": 15, "bonus": 7, "dice": [11]})
    assert "bloodied" not in hero_state(campaign)["conditions"]
