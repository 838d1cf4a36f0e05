import csv
import json
import os
import signal
import subprocess
import sys
from functools import partial
from importlib.metadata import version

import pytest
import tomli_w
import typer

from scathe.cli.lab_options import fight_count
from tests.making import foe, hero
from tests.running import scathe


def as_json(*words):
    return json.loads(scathe(*words, "--json").stdout)


@pytest.fixture
def fight(tmp_path):
    table = {"rules": "soak", "combatant": [hero("[bold]Al"), foe(not_modelled=["Grab\x1b[2J"])]}
    (tmp_path / "fight.toml").write_text(tomli_w.dumps(table), "utf-8")
    return tmp_path / "fight.toml"


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"numba", "numpy"}),
        (["run", "ambush", "--seed", 1], {"numba", "numpy"}),
        (["odds", "bridge", "--attacker", "dame", "--target", "heron"], {"numba"}),  # Exact odds add up with numpy.
    ],
)
def test_quick_commands_do_not_import_the_slow_libraries(words, unwanted):
    done = scathe(*words, python=["-X", "importtime"])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported, imported & unwanted) == (0, True, set())


def test_simulate_reports_the_fixed_keys_with_intervals(fight):
    found = as_json("simulate", fight, "--fights", 1000, "--seed", 5, "--rules", "soak-harsh", "--set", "lethality=2")
    assert found.keys() >= {"fights", "seconds", "win", "mean_rounds", "attacks", "down", "dead"}
    assert (found["seed"], found["rules"]) == (5, "soak-harsh (lethality=2)")
    low, high = found["intervals"]["win"]["party"]
    assert low < found["win"]["party"] < high
    assert found["tactics"]["foes"]["targeting"] == "random"


def test_run_plays_the_fight_that_simulate_played(fight):
    for seed in (1, 2):
        found = as_json("simulate", fight, "--fights", 1, "--seed", seed)
        story = scathe("run", fight, "--seed", seed, "--fight", 1).stdout
        assert f"Victory for {max(found['win'], key=found['win'].get)}, after {found['mean_rounds']:.0f} round" in story
        assert story.count("against Defense") == found["attacks"]


@pytest.mark.parametrize(
    "words", [["odds", "--attacker", "[bold]al", "--target", "foe"], ["duel"], ["simulate", "--fights", 9]]
)
def test_results_show_what_is_not_played_and_text_stays_text(fight, words):
    printed = scathe(words[0], fight, *words[1:]).stdout
    assert all(each in printed for each in ("[bold]Al", r"Grab\x1b[2J", "1d8+3 is rating 16"))


@pytest.mark.parametrize("words", [["--show", "wype"], ["--fights", 0], ["--fights", "1e11"], ["--threads", 257]])
def test_a_mistyped_option_is_refused_before_the_simulator_is_loaded(words):
    done = scathe("simulate", "ambush", *words, python=["-X", "importtime"])
    assert (done.returncode, "typer" in done.stderr, "numba" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    "typed", ["2500000", "2,500,000", "2.500.000", "2 500 000", "2_500_000", "2.5e6", "25E+5", "2500k", "2.5 Million"]
)
def test_a_count_of_fights_is_read_as_people_write_it(typed):
    assert fight_count(typed) == 2_500_000


@pytest.mark.parametrize("typed", ["1.000", "1,5", "10,00", "1.5", "1.25e1", "1e999", "many", ""])
def test_a_count_that_is_not_plainly_whole_is_refused(typed):
    with pytest.raises(typer.BadParameter, match="50k or 1e6"):
        fight_count(typed)


def test_the_figures_are_given_even_if_there_is_no_such_fight_to_show():
    done = scathe("simulate", "vault", "--fights", "1e2", "--show", "Death", "--json")
    found = json.loads(done.stdout)
    assert (found["fights"], found["shown_fight"], "there is no death" in done.stderr) == (100, None, True)


def test_values_to_vary_can_be_a_range_and_add_up_when_repeated(fight):
    found = as_json("compare", fight, "--vary", "lethality=-1..1", "--vary", "Lethality= 4, 1,", "--fights", 10)
    assert list(found["variants"]) == [f"lethality={each}" for each in (-1, 0, 1, 4)]


def test_one_fight_and_no_difference_are_worded_so(fight):
    printed = scathe("compare", fight, "--rules", "soak,soak-harsh", "--fights", 1, "--seed", 1).stdout
    assert ("1 fight each" in printed, "Δ 0%" in printed, "+0%" in printed) == (True, True, False)


def test_compare_gives_the_same_figures_as_csv_and_json(fight):
    words = ["compare", fight, "--rules", "soak,mm3", "--vary", "lethality=0,3", "--fights", 500, "--seed", 1]
    rows = list(csv.DictReader(scathe(*words, "--csv").stdout.splitlines()))
    last = next(row for row in rows if (row["variant"], row["figure"]) == ("mm3, lethality=3", "rounds"))
    assert float(last["difference"]) == as_json(*words)["differences"]["mm3, lethality=3"]["rounds"]["value"]
    assert "foes gang up" in scathe("compare", fight, "--tactics", "--fights", 100).stdout


def test_rules_lists_the_presets_and_explains_one():
    assert {"soak", "toughness", "pf2e-hp"} <= {each["name"] for each in as_json("rules")}
    assert "15 to 19" in scathe("rules", "soak-harsh").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "ambsh"], "did you mean 'ambush'"),
        (["simulate", "missing.toml"], "missing.toml: no such file"),
        (["simulate", "ambush", "--fights", 0], "from 1 to"),
        (["simulate", "ambush", "--threads", -1], "from 1 to"),
        (["simulate", "ambush", "--set", "check"], "NAME=VALUE"),
        (["simulate", "ambush", "--tactic", "foes.flee=nevr"], "did you mean 'never'"),
        (["odds", "ambush", "--attacker", "Branoc", "--target", "Sela"], "did you mean 'Brannoc'"),
        (["duel", "ambush"], "scathe simulate"),
        (["duel", sys.executable], "is not text"),
        (["compare", "ambush"], "nothing to compare"),
        (["compare", "bridge", "--vary", "fifth_outcome=true,false"], "changes nothing under soak-harsh"),
        (["compare", "bridge", "--vary", "lethality=,"], "no values"),
        (["simulate", "ambush", "--set", "lethality=x"], "scathe: options: lethality: 'x'"),
        (["simulate", "ambush", "--rules", "harsh"], "scathe: unknown ruleset 'harsh'"),
        (["simulate", "ambush", "--set", "foes.flee=half"], "--tactic"),
    ],
)
def test_a_refusal_exits_2_with_a_cure_and_no_traceback(words, message):
    done = scathe(*words, "--json")
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (2, "", False)
    assert message in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot send Ctrl-C there")
def test_ctrl_c_stops_a_simulation_cleanly():
    command = [sys.executable, "-m", "scathe", "simulate", "ambush", "--fights", str(10**10)]
    settings = os.environ | {"TTY_COMPATIBLE": "1"}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background job is born deaf to it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=settings, preexec_fn=heed) as running:
        seen = b""
        while seen.count(b"Fighting") < 5 and running.poll() is None:
            seen += running.stderr.read1()
        running.send_signal(signal.SIGINT)
        rest = running.communicate(timeout=60)[1]
    assert (running.returncode, b"Stopped" in rest, b"Traceback" in rest) == (130, True, False)


def test_the_worked_cases_pass(shared):
    settings = os.environ | {"SCATHE": f'"{sys.executable}" -m scathe'}
    done = subprocess.run([sys.executable, shared / "check.py"], env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_version_is_the_installed_one():
    assert scathe("--version").stdout.split() == ["scathe", version("scathe")]
