"""A ruleset as a house-rules file that stands by itself and explains each line."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import tomli_w

from scathe.rulesets import Options, Ruleset, load_ruleset, preset_names
from scathe.rulesets.threshold_settings import Thresholds

_WIDTH = 118
_NOTES = {
    "ladder": "Each row, from the least margin that comes to it.",
    "fifth_outcome_ladder": "The ladder under the option fifth_outcome.",
    "class_tracks": "The levels at which each class becomes expert, master and legendary in Toughness.",
    "adjustments": "A bonus against harm for the stat block with each name.",
    "wound_table": "Rows that replace those of the built-in wound table.",
    "thresholds": "Each number is a share of Hit Points.",
}


def house_file(ruleset: Ruleset, remarks: Iterable[str] = (), extends: str | None = None) -> str:
    """Write out what differs from the preset that the file `extends`. By default that is the nearest preset."""
    extends = extends or _nearest_preset(ruleset)
    own, inherited = (variant.model_dump(mode="json", exclude={"name"}) for variant in (ruleset, load_ruleset(extends)))
    patch = _difference(own, inherited)
    for key in ("ladder", "fifth_outcome_ladder"):
        if getattr(ruleset, key) and patch.keys() & {"ladder", key}:  # A new ladder inherits no fifth outcome.
            patch[key] = [rung.as_table() for rung in getattr(ruleset, key)]
    for key in patch.keys() & {"wound_table", "action", "ability"}:  # These are written without their defaults.
        patch[key] = [row.as_table() for row in getattr(ruleset, key)]
    notes = _NOTES | {f"options.{key}": field.description or "" for key, field in Options.model_fields.items()}
    notes |= {f"thresholds.{key}": field.description or "" for key, field in Thresholds.model_fields.items()}
    heading = [line for remark in remarks for line in _comment(remark)]
    return "\n".join([*heading, *_lines({"extends": extends} | patch, "", notes)]) + "\n"


def _nearest_preset(ruleset: Ruleset) -> str:
    if ruleset.name in preset_names():
        named = load_ruleset(ruleset.name)
        if named.family == ruleset.family and bool(named.thresholds) == bool(ruleset.thresholds):
            return ruleset.name
    return "toughness-balanced" if ruleset.thresholds else ruleset.family


def _difference(own: Mapping[str, Any], inherited: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _difference(value, inherited.get(key) or {}) if isinstance(value, dict) else value
        for key, value in own.items()
        if value != inherited.get(key) and value is not None
    }


def _comment(text: str) -> list[str]:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return [f"# {line}" for line in textwrap.wrap(printable, _WIDTH)] or ["#"]


def _lines(table: Mapping[str, Any], path: str, notes: Mapping[str, str]) -> Iterator[str]:
    for key, value in sorted(table.items(), key=lambda item: isinstance(item[1], dict)):
        if isinstance(value, dict):
            yield ""
        if note := notes.get(path + key):
            yield from _comment(note)
        if isinstance(value, dict):
            yield f"[{path}{key}]"
            yield from _lines(value, f"{path}{key}.", notes)
        else:
            yield _assignment(key, value)


def _assignment(key: str, value: object) -> str:
    """A list of tables gets a line for each, and any other value stays on one line, which tomli-w cannot do."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"{key} = [\n" + "".join(f"  {_inline(row)},\n" for row in value) + "]"
    return _pair(key, value)


def _pair(key: str, value: object) -> str:
    return tomli_w.dumps({key: 0}).strip().removesuffix("0") + _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(key, item) for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"key": value}).strip().removeprefix("key = ")
