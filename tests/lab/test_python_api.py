import numpy as np
import pytest

import scathe
from scathe.lab import Estimate


def test_combatants_and_rulesets_serve_as_they_are():
    deadly = scathe.house_rules({"extends": "toughness", "options": {"lethality": 5}}, "deadly")
    fight = scathe.read_encounter(
        {"combatant": [scathe.built_in("fighter 3"), scathe.built_in("brute 3")]}, rules=deadly
    )
    assert (
        repr(fight) == "<Encounter 'Encounter' under deadly (lethality=5): Fighter (level 3) against Brute (level 3)>"
    )


def test_a_name_serves_for_an_encounter_and_results_print_briefly():
    found = scathe.simulate("bridge", 1e3, seed=1)
    assert (found.fights, f"{found.rounds:.1f}", f"{found.rounds}") == (
        1000,
        f"{found.rounds.value:.1f}",
        str(found.rounds),
    )
    assert len(repr(found)) + len(repr(scathe.play_fight("bridge"))) < 1500


def test_variants_in_a_list_are_named_for_their_rules():
    bridge = scathe.load_encounter("bridge")
    assert list(scathe.compare([bridge, bridge.under("soak", lethality=2)], 10).differences) == ["soak (lethality=2)"]
    with pytest.raises(scathe.ScatheError, match="same name"):
        scathe.compare([bridge, bridge])
    with pytest.raises(scathe.ScatheError, match="takes a list"):
        scathe.compare(bridge, ["soak"])


def test_a_list_of_names_is_a_day_and_a_table_is_no_encounter():
    assert len(scathe.simulate(["ambush", "ambush"], 10).encounters) == 2
    with pytest.raises(scathe.ScatheError, match="read_encounter"):
        scathe.simulate({"rules": "soak"})


def test_a_seed_from_numpy_is_the_same_seed_and_a_fraction_is_none():
    assert scathe.simulate("bridge", 100, np.int64(3)).figures == scathe.simulate("bridge", 100, 3).figures
    with pytest.raises(scathe.ScatheError, match="whole number"):
        scathe.simulate("bridge", 100, 1.5)


def test_estimates_sort_and_round_as_their_values():
    seldom, often = Estimate.rate(1, 8), Estimate.rate(7, 8)
    assert sorted([often, 0.5, seldom]) == [seldom, 0.5, often]
    assert (seldom <= 0.125, seldom >= 0.125, seldom > 0.125, round(often, 1)) == (True, True, False, 0.9)


def test_house_rules_come_as_text_or_extend_a_ruleset():
    mine = scathe.house_rules('extends = "soak"\noptions.lethality = 2', "mine")
    more = scathe.house_rules({"extends": mine, "options": {"explode": True}}, "more")
    assert repr(more.with_options(hero_bonus=1)) == "<Ruleset more (lethality=2, hero_bonus=1, explode=true)>"


def test_the_tuner_takes_names_and_words():
    by_name = scathe.Tuner("bridge", "soak", seed=1).to("it lasts 2 rounds")
    in_full = scathe.Tuner([scathe.load_encounter("bridge")], scathe.load_ruleset("soak"), seed=1)
    assert by_name.changes == in_full.to(scathe.parse_goals("rounds=2")).changes != []
    assert repr(by_name).splitlines()[1:] == [*by_name.changes, *by_name.verdict]


def test_one_path_is_imported_as_a_path_and_not_as_its_letters(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "toad.toml").write_text('name = "Toad"\nac = 12', "utf-8")
    found = scathe.import_paths("toad.toml")
    assert ([each.name for each in found.combatants], found.refusals) == (["Toad"], [])


def test_a_played_fight_prints_blow_by_blow():
    lines = str(scathe.play_fight("bridge", seed=1)).splitlines()
    assert lines[0].endswith("fight 1 of seed 1")
    assert "Round 1" in lines


@pytest.mark.parametrize("count", ["lots", 1.5, float("inf"), float("nan"), 0])
@pytest.mark.parametrize("name", ["fights", "threads"])
def test_a_count_that_is_no_whole_number_is_refused_by_name(name, count):
    with pytest.raises(scathe.ScatheError, match=f"{name}: .* whole number"):
        scathe.simulate("bridge", **{name: count})


def test_the_tuner_takes_a_list_of_sentences_but_not_an_empty_one():
    tuner = scathe.Tuner("bridge", "soak", seed=1)
    assert tuner.to(["rounds=2", "win=50%"]).verdict == tuner.to("rounds=2, win=50%").verdict
    with pytest.raises(scathe.ScatheError, match="no goal"):
        tuner.to([])
