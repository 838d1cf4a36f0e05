import pytest

from scathe import Campaign, ScatheError, built_in, read_encounter
from scathe.lab.simulation import replay
from scathe.lab.simulation.replay import play_fight
from scathe.table.simulation_replay import open_replay
from tests.making import encounter, foe, hero


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ({"count": 10_000}, "100,000 rolls"),
        ({"count": 1000, "speed": 25, "reactions": ["reactive strike"]}, "to react"),
    ],
)
def test_a_huge_fight_is_refused_once_it_is_too_long_to_show(keys, limit):
    with pytest.raises(ScatheError, match=limit):
        play_fight(encounter("pf2e-hp", hero(**keys), foe(**keys)), seed=1)


def test_a_fight_may_take_exactly_as_many_rolls_as_the_limit(monkeypatch):
    entries = play_fight("bridge", seed=1).entries
    rolls = sum(hasattr(part, "faces") for entry in entries for part in getattr(entry, "parts", ()))
    monkeypatch.setattr(replay, "MAX_ROLLS", rolls)
    assert play_fight("bridge", seed=1).entries == entries
    monkeypatch.setattr(replay, "MAX_ROLLS", rolls - 1)
    with pytest.raises(ScatheError, match="too many to show"):
        play_fight("bridge", seed=1)


def test_a_fight_that_is_too_large_for_the_table_is_refused_before_it_is_opened():
    armies = read_encounter({"combatant": [built_in(name).changed(count=300) for name in ("fighter 3", "brute 3")]})
    with Campaign() as campaign:
        with pytest.raises(ScatheError, match="too large to replay"):
            open_replay(campaign, armies, play_fight(armies, seed=1).entries)
        assert campaign.fights() == []
