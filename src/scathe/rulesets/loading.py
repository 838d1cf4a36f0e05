"""Loads a preset or a house-rules file, and merges it with the ruleset that it extends."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.files import is_file, parse_toml, path_in, read_toml
from scathe.roster.values import with_plain_keys
from scathe.roster.words import word
from scathe.rulesets.repertoire import check_house_abilities
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.wound_tables import check_wound_table

MAX_EXTENDS = 20
_PRESETS = files("scathe.rulesets") / "presets"


def preset_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _PRESETS.iterdir() if file.name.endswith(".toml"))


def load_ruleset(name: str | Path, folder: Path | None = Path()) -> Ruleset:
    """Load a preset, or else a house-rules file in `folder`. If `folder` is `None`, no file is ever opened."""
    return _load(str(name), folder, ())


def house_rules(table: dict[str, Any] | str, name: str = "house rules") -> Ruleset:
    """Build a ruleset from a house-rules file's table or text. It can extend a preset or a `Ruleset`."""
    return _extended(parse_toml(table) if isinstance(table, str) else table, name, None, ())


def _load(name: str, folder: Path | None, extending_files: tuple[Path, ...]) -> Ruleset:
    if preset := next((preset for preset in preset_names() if _spelling_key(preset) == _spelling_key(name)), None):
        return _preset(preset)
    if folder and not is_file(path_in(folder, name)) and is_file(path_in(folder, f"{name}.toml")):
        name += ".toml"
    if folder is None or not (Path(name).suffix or is_file(path_in(folder, name))):
        raise unknown("ruleset", name, preset_names())
    path = path_in(folder, name)
    with located(path):
        if path.resolve() in extending_files:
            raise ScatheError("this is a cycle of 'extends'; make one of these files extend a preset")
        if len(extending_files) >= MAX_EXTENDS:
            raise ScatheError(f"'extends' goes more than {MAX_EXTENDS} files deep; merge some of them")
        return _extended(read_toml(path), path.stem, path.parent, (*extending_files, path.resolve()))


def _spelling_key(name: str) -> str:
    return word(name).replace("-", "") if "/" not in name else name


@cache
def _preset(name: str) -> Ruleset:
    return _extended(parse_toml((_PRESETS / f"{name}.toml").read_text(encoding="utf-8")), name, None, ())


def _extended(table: dict[str, Any], name: str, folder: Path | None, extending_files: tuple[Path, ...]) -> Ruleset:
    patch = {"name": name} | with_plain_keys(table)
    if "combatant" in patch:
        raise ScatheError("is an encounter, not house rules; name a preset or a house-rules file")
    if "extends" not in patch:
        if "family" not in patch and patch.keys() <= Ruleset.keys_known():
            raise ScatheError('extends: is missing; start the file with a line like extends = "soak"')
        for key in patch.keys() - Ruleset.keys_known():
            raise unknown("key", key, ["extends", *Ruleset.keys_known()])
        return _validated(patch)
    parent = patch.pop("extends")
    with located("extends"):
        if not isinstance(parent, str | Ruleset):
            raise ScatheError(f"{quoted(parent)} is not a name; name one preset or file, in quotes")
        inherited = _load(parent, folder, extending_files) if isinstance(parent, str) else parent
    merged = inherited.as_table() | {"description": ""}
    if "ladder" in patch:
        merged.pop("fifth_outcome_ladder", None)
    return _validated(_merged(merged, patch))


def _validated(table: object) -> Ruleset:
    ruleset = Ruleset.read(table)
    check_house_abilities(ruleset)
    check_wound_table(ruleset)
    return ruleset


def _merged(inherited: object, patch: object) -> object:
    if not (isinstance(inherited, dict) and isinstance(patch, dict)):
        return patch
    return inherited | {key: _merged(inherited.get(key), value) for key, value in with_plain_keys(patch).items()}
