import pytest

import scathe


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
