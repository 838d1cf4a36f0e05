"""The examples in the README and the docs work as printed."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from scathe import Combatant, load_day, load_ruleset
from scathe.cli.main import app
from scathe.roster.attacks import Attack
from scathe.roster.powers import Power
from scathe.roster.tactics import Tactics
from scathe.rulesets import Options

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize(
    "line", "".join(blocks("README.md", "console")[1:] + blocks("docs/lab.md", "console")).splitlines()
)
def test_commands(line):
    result = CliRunner().invoke(app, shlex.split(line)[1:], catch_exceptions=False)
    assert (result.exit_code, bool(result.stdout)) == (0, True)


def test_commands_can_be_pasted_into_any_shell():
    """cmd and zsh have no `#`, cmd no single quotes, Windows PowerShell no `<` or `&&`, and neither `NAME=value`."""
    lines = [line for page in PAGES for block in blocks(page, "(?:console|sh)") for line in block.splitlines()]
    assert [line for line in lines if re.search(r"[#'<&$`\\]|^\w+=", line)] == []


@pytest.mark.parametrize("text", blocks("docs/encounters.md", "toml") + blocks("docs/house-rules.md", "toml"))
def test_files(text):
    Path("example.toml").write_text(text, "utf-8")
    if "extends" in tomllib.loads(text):
        assert load_ruleset("example.toml").rungs
    else:
        assert load_day("example.toml")[0].sides == ("party", "foes")


@pytest.mark.parametrize("value", [Combatant, Attack, Power, Tactics, Options])
def test_every_key_is_documented(value):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [key for key in value.keys_known() if not re.search(rf"`{key}\b", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
