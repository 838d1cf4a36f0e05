"""An option that has no effect is reported by each command, in its text and in its JSON."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from scathe import load_encounter
from scathe.cli.main import app

FIGHT = """
rules = "toughness"
[options]
lethality = 1
[[combatant]]
name = "Ada"
from = "library: brute 1"
side = "party"
[[combatant]]
name = "Ogre"
from = "library: brute 1"
"""
COMMANDS = [
    "odds fight.toml --attacker Ada --target Ogre",
    "duel fight.toml --tactic party.abilities=damage --tactic foes.abilities=damage",
    "simulate fight.toml --fights 100",
    "compare fight.toml --fights 100 --vary foes.flee=never,half",
    "run fight.toml --seed 1",
    "run fight.toml --script start.txt",
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fight.toml").write_text(FIGHT, "utf-8")
    Path("house.toml").write_text('extends = "toughness"\n[options]\nlethality = 4\nhero_bonus = 1', "utf-8")
    Path("start.txt").write_text("start", "utf-8")


def printed(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False).stdout


def reasons_given(line):
    """What the command's JSON says about each option, which its text must say too."""
    result = json.loads(printed(f"{line} --json"))
    reasons = next(iter(result["variants"].values()), {}) if "variants" in result else result
    ignored, text = reasons.get("ignored_options", {}), printed(line)
    assert ("Ignored options" in text) == bool(ignored)
    assert all(f"{option}: {reason}" in text for option, [reason] in ignored.items())
    return ignored


@pytest.mark.parametrize("command", COMMANDS)
def test_an_encounters_option_that_replaces_a_house_rule_is_reported(command):
    assert reasons_given(f"{command} --rules house.toml") == {
        "lethality": ["house sets 4, but the encounter's own [options] set 1, and they come first"]
    }


@pytest.mark.parametrize("command", [*COMMANDS, "rules"])
def test_an_option_of_another_family_is_reported(command):
    assert reasons_given(f"{command} --rules pf2e-hp --set lethality=10") == {
        "lethality": ["10 changes nothing, because pf2e-hp has no such option"]
    }


@pytest.mark.parametrize("flags", ["", "--rules toughness", "--rules house.toml --set lethality=4"])
def test_nothing_is_reported_when_every_option_counts(flags):
    assert reasons_given(f"run fight.toml --script start.txt {flags}") == {}


def test_preparing_a_fight_reports_them_too():
    assert "house sets 4" in printed("campaign prepare fight.toml --rules house.toml --campaign game.scathe")


def test_an_override_is_forgotten_once_the_option_or_the_rules_are_changed():
    fight = load_encounter("fight.toml", rules="house.toml")
    assert list(fight.under(hero_bonus=2).ignored_options()) == ["lethality"]
    assert fight.under(lethality=4).ignored_options() == fight.under("toughness").ignored_options() == {}
