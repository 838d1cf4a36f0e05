"""The examples in the README and the docs work as printed."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from scathe import Campaign, Combatant, house_rules, load_day, load_encounter, load_ruleset
from scathe.cli.main import app
from scathe.roster.attacks import Attack
from scathe.roster.conditions import Condition
from scathe.roster.powers import Affliction, Power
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


@pytest.mark.parametrize(
    "text",
    [
        text
        for name in ("encounters", "house-rules", "abilities", "wounds")
        for text in blocks(f"docs/{name}.md", "toml")
    ],
)
def test_files(text):
    Path("example.toml").write_text(text, "utf-8")
    if "extends" in tomllib.loads(text):
        assert load_ruleset("example.toml").rungs
    else:
        assert set(load_day("example.toml")[0].sides) == {"party", "foes"}


@pytest.mark.parametrize("value", [Combatant, Attack, Power, Affliction, Condition, Tactics, Options])
def test_every_key_is_documented(value):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [key for key in value.keys_known() if not re.search(rf"`{key}\b", text)] == []


@pytest.mark.parametrize("page", ["toughness.md", "balance.md"])
def test_the_balanced_rule_has_the_shares_of_the_preset(page):
    shares = load_ruleset("toughness-balanced").thresholds.as_table().values()
    text = (ROOT / "docs" / page).read_text("utf-8")
    assert [share for share in shares if f" {share * 100:g}%" not in text] == []


def test_the_example_of_a_new_condition_can_be_played():
    [entry] = blocks("docs/architecture.md", "toml")
    rules = house_rules({"extends": "toughness", "conditions": tomllib.loads(entry)})
    campaign = Campaign()
    campaign.open(load_encounter("ambush", rules))
    campaign.apply("troll winded 2")
    assert any("− 2 winded" in line.text for line in campaign.apply("troll > sela").lines)


def test_the_architecture_names_only_files_that_exist():
    named = set(re.findall(r"`([\w/]+\.(?:py|js))`", (ROOT / "docs/architecture.md").read_text("utf-8")))
    assert [name for name in named if not any((ROOT / "src/scathe").rglob(name))] == []


def test_the_first_evening_quotes_the_example_as_it_is():
    text = " ".join((ROOT / "docs" / "first-evening.md").read_text("utf-8").split())
    campaign = Campaign()
    campaign.open(load_encounter("statuary"))
    thresholds = campaign.state()["combatants"]["Gorgon"]["thresholds"]
    assert "bruised at {bruised}, bloodied at {bloodied}, down at {down}".format(**thresholds) in text


def anchors(page):
    """What GitHub makes of each heading."""
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
