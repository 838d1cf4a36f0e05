"""What Windows and macOS do differently, as far as it can be brought about on any system."""

import errno
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from scathe import ScatheError, load_day
from scathe.encounters.loading import EXAMPLES
from scathe.files import write_whole
from scathe.table import campaign

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
WINDOWS_PIPE = {"PYTHONIOENCODING": "cp1252"}
OUR_WARNING = re.compile(rb"scathe[/\\](\w+[/\\])*\w+\.py:\d+: \w*Warning")
FIGHT = """\
rules = {rules}
[[combatant]]
name = "Łucja"
from = "library: fighter 3"
side = "party"
[[combatant]]
from = {foe}
"""
PATHS = {
    "day": r"'fights\toll.toml'",
    "rules": r"'rules\table.toml'",
    "extends": r"'..\rules\base.toml'",
    "foe": r"'beasts\troll.toml'",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save_as_on_windows(**changes):
    """A day, its fight, their house rules and a creature, with CRLF line ends and backslashes in the paths."""
    paths = PATHS | changes
    files = {
        "day.toml": "encounters = [{day}]",
        "fights/toll.toml": FIGHT,
        "fights/rules/table.toml": "extends = {extends}",
        "fights/rules/base.toml": 'extends = "toughness"\n[options]\nlethality = 2',
        "fights/beasts/troll.toml": '[[combatant]]\nname = "Troll"\nfrom = "library: brute 3"',
    }
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text.format(**paths), "utf-8-sig", newline="\r\n")


def test_files_saved_on_windows_are_read_anywhere():
    save_as_on_windows()
    [fight] = load_day("day.toml")
    assert ([each.name for each in fight.combatants], fight.ruleset.options.lethality) == (["Łucja", "Troll"], 2)


@pytest.mark.parametrize("key", PATHS)
@pytest.mark.parametrize("path", [r'"C:\Users\me\ogre.toml"', r'"ours\mine.toml"', r'"ours\troll.toml"'])
def test_a_backslash_in_double_quotes_is_named_as_the_fault(key, path):
    save_as_on_windows(**{key: path})
    with pytest.raises(ScatheError, match=r"path (with|has) /"):
        load_day("day.toml")


@pytest.mark.parametrize("settings", [ASCII_LOCALE, WINDOWS_PIPE], ids=["ascii", "cp1252"])
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("rules toughness", "−"),
        ("import fights/toll.toml", "Łucja"),
        ("run fights/toll.toml --script -", "Łucja"),
        ("odds fights/toll.toml --attacker Troll --target nobody", "Łucja"),
    ],
)
def test_pipes_carry_utf_8_whatever_the_locale(settings, line, expected):
    save_as_on_windows()
    command = [sys.executable, "-X", "warn_default_encoding", "-m", "scathe", *line.split()]
    script = "start\r\ndamage Łucja 5\r\n".encode()
    done = subprocess.run(command, input=script, capture_output=True, env=os.environ | settings)
    assert (done.returncode, OUR_WARNING.search(done.stderr)) == (2 if "nobody" in line else 0, None), done.stderr
    assert expected in (done.stdout + done.stderr).decode()


@pytest.mark.parametrize(
    ("line", "code", "expected"), [("run ambush", 0, "Round 1"), ("campaign do --campaign c", 2, "no keyboard")]
)
def test_nothing_is_prompted_for_where_only_the_input_claims_to_be_a_terminal(line, code, expected):
    as_nul_does = "import sys; sys.stdin.isatty = lambda: True; import scathe.__main__"
    command = [sys.executable, "-c", as_nul_does, *line.split()]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert (done.returncode, expected in done.stdout + done.stderr) == (code, True)


def test_with_no_home_folder_a_campaign_must_be_named(monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr(campaign, "user_data_path", homeless)
    with pytest.raises(ScatheError, match="--campaign"):
        campaign.default_path()


def test_examples_are_ascii_since_windows_powershell_garbles_the_rest_of_redirected_output():
    assert {path.read_bytes().isascii() for path in EXAMPLES.rglob("*.toml")} == {True}


def test_a_file_that_another_program_holds_is_left_as_it_was(monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    write_whole(sheet := Path("party.csv"), "old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(ScatheError, match="another program has it open"):
        write_whole(sheet, "new")
    assert (list(Path().iterdir()), sheet.read_bytes()) == ([sheet], b"old")
