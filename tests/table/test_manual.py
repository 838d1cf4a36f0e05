"""The manual's worked examples and lists are what the table really does."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest

from scathe.encounters import read_encounter
from scathe.table import COMMANDS, Campaign
from scathe.table.commands.strikes import Striking
from scathe.table.rolls.roll_options import Rolling
from scathe.table.shorthand import EXAMPLES

DOCS = Path(__file__).parents[2] / "docs"
RULES, REFERENCE = ((DOCS / name).read_text(encoding="utf-8") for name in ("rules.md", "commands.md"))
WHOLE_MANUAL = "".join(page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("*.md")))
WORKED = re.compile(r"```text (\S+)\n(.*?)```", re.DOTALL)
PROMPT = "scathe: "


def transcript(rules, typed):
    campaign = Campaign()
    campaign.open(read_encounter(tomllib.loads(re.search("```toml\n(.*?)```", RULES, re.DOTALL)[1]), rules=rules))
    lines = []
    for line in (each for each in typed.splitlines() if each.startswith(PROMPT)):
        event = campaign.apply(line.removeprefix(PROMPT))
        lines += [line, *(f"  {each.text}" for each in event.lines if each.kind not in ("narration", "heading"))]
    return "\n".join(lines) + "\n"


def shorthand_table():
    sections = (
        f"| {heading} | |\n|---|---|\n" + "".join(f"| `{line}` | {meaning} |\n" for line, meaning in examples)
        for heading, examples in EXAMPLES.items()
    )
    return "\n".join(sections)


def entry(command):
    own = {
        key: field
        for key, field in command.model_fields.items()
        if key not in Rolling.model_fields or not issubclass(command, Rolling)
    }
    shared = ("target", "targets", "until", "rounds", "minutes") if "targets" in own else ()
    own = dict(sorted(own.items(), key=lambda item: not item[1].is_required()))
    keys = [f"**`{key}`**" if field.is_required() else f"`{key}`" for key, field in own.items()]
    notes = [
        f"- `{key}`: {field.description}\n"
        for key, field in own.items()
        if field.description and (key not in shared or (key == "minutes" and "until" not in own))
        if key not in Striking.model_fields or not issubclass(command, Striking) or command.do == "attack"
    ]
    listed = f"\n\nKeys: {', '.join(keys)}." if keys else ""
    return f"### `{command.do}`\n\n{command.__doc__}{listed}\n" + ("\n" + "".join(notes) if notes else "")


@pytest.mark.parametrize(("rules", "shown"), WORKED.findall(WHOLE_MANUAL))
def test_each_worked_example(rules, shown):
    assert transcript(rules, shown) == shown


def test_the_shorthand_is_listed_whole():
    assert shorthand_table() in REFERENCE


@pytest.mark.parametrize("command", COMMANDS.values())
def test_each_command_is_listed_with_its_keys(command):
    assert entry(command) in REFERENCE


def test_the_python_example():
    results = doctest.testfile(str(DOCS / "campaign.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
