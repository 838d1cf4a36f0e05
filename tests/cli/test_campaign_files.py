"""No command destroys a file, and a damaged campaign can be restored."""

import json
import re
import shlex
from pathlib import Path

import pytest
import tomli_w
from typer.testing import CliRunner

from scathe.cli.main import app
from scathe.errors import ScatheError
from scathe.table import Campaign
from tests.table.cast import pathfinder

IN_CAMPAIGN = ("--campaign", "my campaign")


def scathe(*words):
    return CliRunner().invoke(app, list(words), catch_exceptions=False).stdout


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    Path("rat.json").write_text(json.dumps([{"name": "Rat", "level": 1, "ac": 15}]))
    scathe("campaign", "prepare", "ambush", *IN_CAMPAIGN)
    scathe("campaign", "do", "open ambush", "start", *IN_CAMPAIGN)


WRITERS = [
    ("keep.toml", ("library", "brute", "3", *IN_CAMPAIGN, "--export")),
    ("keep.xlsx", ("import", "rat.json", "--export")),
    ("notes.md", ("campaign", "export", *IN_CAMPAIGN)),
]


@pytest.mark.parametrize(("name", "command"), [*WRITERS, ("page.html", ("report", "--out"))])
def test_somebodys_file_is_not_overwritten(name, command):
    Path(name).write_text("mine")
    with pytest.raises(ScatheError, match=r"already exists.*--force"):
        scathe(*command, name)
    assert Path(name).read_text() == "mine"


@pytest.mark.parametrize(("name", "command"), WRITERS)
def test_force_overwrites_it(name, command):
    Path(name).write_text("mine")
    scathe(*command, name, "--force")
    assert Path(name).read_bytes() != b"mine"


def test_a_commands_own_output_is_replaced_until_somebody_edits_it():
    log = Path("log.md")
    scathe("campaign", "export", "log.md", *IN_CAMPAIGN)
    scathe("campaign", "do", "note Thunder", *IN_CAMPAIGN)
    scathe("campaign", "export", "log.md", *IN_CAMPAIGN)
    assert "Thunder" in log.read_text(encoding="utf-8")
    log.write_bytes(log.read_bytes() + b"My own notes")
    with pytest.raises(ScatheError, match="already exists"):
        scathe("campaign", "export", "log.md", *IN_CAMPAIGN)


def test_one_command_does_not_replace_anothers_output():
    scathe("import", "rat.json", "--export", "keep.toml")
    with pytest.raises(ScatheError, match="already exists"):
        scathe("library", "brute", "3", *IN_CAMPAIGN, "--export", "keep.toml")


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:-3000] + bytes(3000))])
def test_backup_copies_no_damage_and_its_refusal_gives_the_command_that_restores(harm):
    before = scathe("campaign", "show", "--json", *IN_CAMPAIGN)
    harm(Path("my campaign"))
    with pytest.raises(ScatheError, match="last good backup") as refusal:
        scathe("campaign", "backup", "copy", *IN_CAMPAIGN)
    assert not Path("copy").exists()
    assert "Restored" in scathe(*shlex.split(re.search("`scathe (.*)`", str(refusal.value))[1]))
    assert scathe("campaign", "show", "--json", *IN_CAMPAIGN) == before
    assert "good" in scathe("campaign", "backups", *IN_CAMPAIGN)


def test_restore_refuses_what_is_no_campaign():
    before = Path("my campaign").read_bytes()
    with pytest.raises(ScatheError, match="nothing was restored"):
        scathe("campaign", "restore", "rat.json", *IN_CAMPAIGN)
    assert Path("my campaign").read_bytes() == before


def test_two_files_of_one_name_are_both_prepared_unless_one_is_to_replace_the_other():
    for file, level in (("a.toml", 1), ("b.toml", 2)):
        cast = [pathfinder("Rat", "foes", level=level), pathfinder("Ada", "party")]
        Path(file).write_text(tomli_w.dumps({"name": "Den", "combatant": cast}))

    def prepared(*words):
        scathe("campaign", "prepare", *words, "--campaign", "c")
        with Campaign("c") as campaign:
            return {fight.name: fight.combatants[0].level for fight in campaign.prepared.all()}

    assert prepared("a.toml", "b.toml") == prepared("b.toml") == {"Den": 1, "Den 2": 2}
    assert prepared("b.toml", "--replace")["Den"] == 2
