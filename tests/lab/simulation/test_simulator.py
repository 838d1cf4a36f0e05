import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scathe
from scathe import ScatheError, compare, find_fight, load_day, load_encounter, play_fight, simulate
from scathe.dice.ledger import Total
from scathe.lab import Estimate, Position
from scathe.lab.compiler.player import Player, image_of_day
from scathe.lab.simulation.kernels import kernel_for
from scathe.lab.simulation.setup import deploy
from scathe.rules.state import State
from scathe.rulesets import preset_names
from tests.making import battles, encounter, foe, hero


@pytest.mark.parametrize("rules", preset_names())
@settings(max_examples=25)
@given(data=st.data(), seed=st.integers(-(2**63), 2**64), length=st.integers(1, 2))
def test_compiled_and_plain_python_play_the_same_fights(rules, data, seed, length):
    day = [data.draw(battles(rules))] * length
    deployed = deploy(day)
    compiled = Player(kernel_for(deployed), image_of_day(deployed)).play(seed, 1, 3)
    for number in (1, 2, 3):
        played = play_fight(day, seed, number)
        assert {name: column[number - 1] for name, column in compiled.items()} == asdict(played.day.outcome)
        totals = [each for each in played.entries if isinstance(each, Total)]
        assert all(each.value == sum(part.value for part in each.parts) for each in totals if each.parts)
    assert sum("against" in line for _, line in played.story()) >= played.day.outcome.attacks


@pytest.mark.parametrize("example", ["crypt", "statuary"])
def test_what_is_remembered_from_earlier_fights_changes_no_later_one(example):
    day = deploy([load_encounter(example)])
    kernel, image = kernel_for(day), image_of_day(day)
    together = Player(kernel, image).play(1, 1, 3000)
    for number in range(2000, 3000):
        alone = Player(kernel, image).play(1, number + 1, 1)
        assert all(alone[name][0] == column[number] for name, column in together.items())


def test_one_seed_gives_one_answer_on_any_number_of_threads():
    day = load_day("long-day")
    one, *others = (simulate(day, 20_001, seed=7, threads=threads) for threads in (1, 2, 5))
    for other in others:
        assert (other.figures, other.down, other.dead, other.attacks) == (one.figures, one.down, one.dead, one.attacks)
    assert simulate(day, 20_001, seed=8).figures != one.figures


@pytest.mark.parametrize("rules", preset_names())
def test_a_mirror_match_is_even_but_for_ties(rules):
    """Ties go to the first listed, so the sides are listed in turn: red, blue, blue, red."""
    sides = [foe(name, side=side) for name, side in zip("ABCD", ("red", "blue", "blue", "red"), strict=True)]
    win = simulate(encounter(rules, *sides), 200_000, seed=3).win
    assert win["red"].value == pytest.approx(win["blue"].value, abs=0.008)


def test_four_knights_against_four_duelists():
    knight = hero(count=4, defense=13, armor=6, strength=3, attack=[{"bonus": 5, "damage": 13}])
    duelist = foe(count=4, defense=18, armor=2, strength=1, initiative=3, attack=[{"bonus": 8, "damage": 11}])
    found = simulate(encounter("soak-harsh", knight, duelist | {"targeting": "focus"}), 1_000_000, seed=1)
    assert (found.win["party"].value, found.rounds.value / 10) == pytest.approx((0.519, 0.737), abs=0.002)


def test_winners_stabilise_their_dying_and_losers_roll_on():
    made = encounter("soak", hero(), foe())
    dying = State(dying=1, unconscious=True)
    lost = simulate(made, 100_000, seed=1, position=Position([dying, State()]))
    assert lost.dead["Hero"].value == pytest.approx(0.9**9, abs=0.006)
    made = encounter("soak", hero(), hero("Ally"), foe())
    won = simulate(made, 100, position=Position([dying, State(), State(unconscious=True)]))
    assert (won.win["party"].value, won.down["Hero"].value, won.dead["Hero"].value) == (1, 1, 0)


def test_a_forecast_goes_on_from_the_turn_under_way():
    sure = [{"bonus": 99, "damage": 99}]
    made = encounter("pf2e-hp", hero(attack=sure), foe(attack=sure))
    for spent, winner in ((2, "party"), (3, "foes")):
        found = simulate(made, 100, position=Position([State(attacks_made=spent), State()], [0, 1], 0, 4))
        assert (found.win[winner].value, found.rounds.value) == (1, 4)


def test_a_rate_of_zero_is_shown_as_below_its_bound():
    assert str(Estimate.rate(0, 1_000_000)) == "below 0.0004%"
    assert str(Estimate.rate(1000, 1000)) == "above 99.6%"
    assert str(Estimate.rate(500, 1000)) == "50.0% ± 3.1"


def test_a_comparison_pairs_fights_by_seed():
    made = load_encounter("bridge")
    found = compare({"base": made, "same": made, "deadlier": made.under(lethality=1)}, 20_000, seed=1)
    assert found.differences["same"]["rounds"] == Estimate(0, 0, 0)
    gap, alone = found.differences["deadlier"]["rounds"], found.simulations["base"].rounds
    assert gap.high < 0
    assert gap.high - gap.low < alone.high - alone.low


def test_the_fight_that_is_found_is_of_the_kind_asked_for():
    made = load_encounter("ambush")
    assert play_fight(made, 4, find_fight(made, 4, "wipe")).day.outcome.down == 4
    assert play_fight(made, 4, find_fight(made, 4, "typical")).winner == "party"
    with pytest.raises(ScatheError, match="no death"):
        find_fight(encounter("soak", hero(attack=[{"bonus": 99, "damage": 99}]), foe(attack=[])), 1, "death")


def test_only_an_edit_to_a_rule_or_a_damaged_kernel_recompiles(tmp_path):
    shutil.copytree(Path(scathe.__file__).parent, tmp_path / "scathe")
    settings = os.environ | {"PYTHONPATH": str(tmp_path), "SCATHE_CACHE": str(tmp_path / "cache")}

    def run():
        command = [
            sys.executable,
            "-X",
            "importtime",
            "-m",
            "scathe",
            "simulate",
            "bridge",
            "--fights",
            "500",
            "--json",
        ]
        done = subprocess.run(command, env=settings, capture_output=True, text=True, check=True)
        return "Compiling" in done.stderr, "numba" in done.stderr, '"mean_rounds": 1.0,' in done.stdout

    assert [run(), run()] == [(True, True, False), (False, False, False)]
    (kernel,) = (path for path in (tmp_path / "cache").rglob("*.gz") if path.stem != "profile")
    kernel.write_bytes(kernel.read_bytes()[:-9] + bytes(9))
    assert run() == (True, False, False)
    rule = tmp_path / "scathe/rules/effects/status.py"
    rule.write_text(rule.read_text("utf-8").replace("MAX_ROUNDS = 100", "MAX_ROUNDS = 1"), "utf-8")
    assert run() == (True, True, True)
