from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe import ScatheError, duel, odds, simulate
from scathe.rulesets import house_rules, preset_names
from tests.lab.exact import with_icepool
from tests.making import duels, encounter, foe, hero

KNIGHT = hero("Knight", defense=16, armor_penalty=3, armor=6, strength=3, attack=[{"bonus": 5, "damage": "1d8"}])
DUELIST = foe("Duelist", defense=18, armor=2, strength=1, attack=[{"bonus": 8, "damage": 11}])


def test_the_knight_beats_the_duelist():
    found = duel(encounter("soak-harsh", KNIGHT, DUELIST), "knight")
    assert (found.win["party"], found.mean_rounds) == pytest.approx((0.575886903, 3.98995614), abs=1e-8)


def test_icepool_closes_in_on_the_same_duel():
    made = encounter("soak-harsh", KNIGHT, DUELIST, options={"lethality": 12})
    still_to_come = duel(made).win["party"] - with_icepool.harsh_duel(30, lethality=12)
    assert 0 < still_to_come < 1e-7


@given(st.integers(-5, 15), st.integers(8, 22), st.integers(5, 25), st.integers(0, 10))
def test_icepool_agrees_on_soak(bonus, defense, force, soak):
    made = encounter("soak", hero(attack=[{"bonus": bonus, "damage": force}]), foe(defense=defense, armor=soak))
    failure = with_icepool.soak_failure({"bonus": bonus, "force": force}, {"defense": defense, "soak": soak})
    names = failure.map(lambda by: ["miss", "unharmed", "hurt", "down", "dead"][sum(by > at for at in (-99, 0, 9, 19))])
    found = odds(made, "Hero", "Foe").outcomes
    assert found == pytest.approx({name: float(names.probability(name)) for name in found})


@given(st.integers(0, 25), st.integers(1, 3), st.integers(-3, 9), st.sampled_from([0, 10]), st.integers(0, 6))
def test_icepool_agrees_on_toughness(bonus, count, flat, deadly, resistance):
    attack = {"bonus": bonus, "damage": f"{count}d8{flat:+}", "type": "fire", "traits": ["deadly-d10"] * (deadly > 0)}
    made = encounter("toughness", hero(attack=[attack]), foe(resistances={"fire": resistance}))
    damage = with_icepool.pathfinder_damage(bonus, 18, count, 8, flat, deadly, resistance)
    rows = damage.map(lambda total: sum(total > at for at in (-1, 5, 14, 24)))
    assert list(odds(made, "Hero", "Foe").rows.values()) == pytest.approx([rows.probability(row) for row in range(5)])


@pytest.mark.slow
@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=12)
@given(data=st.data())
def test_the_simulator_agrees_with_the_exact_duel(rules, data):
    made, fights = data.draw(duels(rules)), 40_000
    exact = duel(made, "Hero")
    sampled = simulate(made, fights, seed=1)
    draws = sampled.figures["draw"].value  # A simulated fight stops after 100 rounds, and an exact one does not.
    chance = exact.win["party"]
    assert sampled.win["party"].value == pytest.approx(
        chance, abs=4.5 * sqrt(chance * (1 - chance) / fights) + draws + 1e-4
    )
    if not draws:
        assert sampled.rounds.value == pytest.approx(
            exact.mean_rounds, abs=2.5 * (sampled.rounds.high - sampled.rounds.value) + 1e-3
        )


@pytest.mark.parametrize("rules", ["toughness", "pf2e-hp"])
def test_two_who_cannot_hurt_each_other_never_finish(rules):
    made = encounter(rules, hero(immunities=["slashing"]), foe(immunities=["physical"]))
    assert (duel(made).win, duel(made).mean_rounds) == ({"party": 0, "foes": 0}, None)
    assert odds(made, "Hero", "Foe").mean_attacks_to_drop is None


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["toughness", "pf2e-hp"])
def test_two_who_cannot_hurt_each_other_always_draw_in_the_simulator(rules):
    made = encounter(rules, hero(immunities=["slashing"]), foe(immunities=["physical"]))
    assert simulate(made, 50).figures["draw"].value == 1


def test_a_ladder_whose_only_wound_fades_never_ends_a_duel():
    ruleset = house_rules({"extends": "toughness", "ladder": [{"from": -20, "impaired": True}]})
    found = duel(encounter("toughness", hero(), foe()).under(ruleset, impairment_lasts="round"))
    assert (found.win, found.mean_rounds) == ({"party": 0, "foes": 0}, None)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"attack": [{"bonus": 5, "damage": 5, "persistent": {"fire": 2}}]}, "Foe's persistent damage"),
        ({"attack": [{"bonus": 5, "damage": 5, "on_hit": ["prone"]}]}, "Foe's riders"),
        ({"regeneration": {"amount": 5}}, "regeneration"),
        ({"shield": {}}, "shield"),
        ({"power": [{"name": "Breath", "damage": "9d6"}]}, "Breath"),
        ({"reactions": ["ferocity"]}, "Ferocity"),
        ({"conditions": ["frightened 1d4"]}, "starting conditions"),
        ({"count": 2}, "between two"),
        ({"hp": 10_000}, "1,000 states"),
        ({"attack": [{"bonus": 5, "damage": "100d100", "plus": {"fire": "100d100"}}]}, "too many dice"),
    ],
)
def test_what_a_duel_cannot_play_is_named_with_the_way_out(keys, cause):
    with pytest.raises(ScatheError, match=f"{cause}.*scathe simulate"):
        duel(encounter("pf2e-hp", hero(), foe(**keys)))


def test_skill_actions_are_declined_until_the_tactic_sets_them_aside():
    made = encounter("pf2e-hp", hero(), foe(skills={"intimidation": 15}))
    with pytest.raises(ScatheError, match=r"Foe's Demoralize.*--tactic foes.abilities=damage"):
        duel(made)
    assert duel(made.with_tactics("foes", abilities="damage")) == duel(encounter("pf2e-hp", hero(), foe()))


def test_a_reactive_strike_is_declined_only_against_one_who_shoots():
    guard, bow = foe(reactions=["reactive strike"]), [{"bonus": 8, "damage": 5, "traits": ["ranged"]}]
    assert duel(encounter("pf2e-hp", hero(), guard)) == duel(encounter("pf2e-hp", hero(), foe()))
    with pytest.raises(ScatheError, match="Reactive Strike"):
        duel(encounter("pf2e-hp", hero(attack=bow), guard))


@pytest.mark.parametrize(("traits", "winner"), [([], "foes"), (["ranged"], "party")])
def test_whoever_has_to_close_in_loses_one_strike(traits, winner):
    sure = {"bonus": 99, "damage": 7}  # It takes three of these critical hits to drop either.
    found = duel(encounter("pf2e-hp", hero(speed=25, attack=[sure | {"traits": traits}]), foe(speed=25, attack=[sure])))
    assert found.win[winner] > 0.8


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["pf2e-hp", "d20-hp"])
def test_a_duel_of_nearly_the_most_states_is_within_the_limits(rules):
    found = duel(encounter(rules, hero(hp=990), foe(hp=990)))
    assert 0.5 < found.win["party"] < 0.53
    assert sum(found.win.values()) == pytest.approx(1, abs=1e-12)
