"""Reads encounter files, day files, and the examples that ship with scathe."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from scathe.encounters.encounter import MAX_ENTRIES, Encounter, OtherRules, ruleset_from
from scathe.encounters.ignored_options import overridden_options
from scathe.errors import ScatheError, located, quoted, unknown
from scathe.files import is_file, is_folder, path_in, read_toml
from scathe.importers import read_entry, with_companions_joined
from scathe.roster.combatant import Combatant
from scathe.roster.values import LISTED, Name, Text, Value, with_plain_keys
from scathe.roster.words import word
from scathe.rulesets import Options, Ruleset, load_ruleset

EXAMPLES = Path(__file__).parent / "examples"
MAX_IN_A_DAY = 20
DEFAULT_RULES = "toughness-balanced"

Overrides = Mapping[str, object] | None


def _as_entry(entry: object) -> object:
    return entry.as_table() | {"side": entry.side} if isinstance(entry, Combatant) else entry


class _EncounterFile(Value):
    name: Name | None = None
    description: Text = ""
    rules: Text = DEFAULT_RULES
    options: dict[str, Any] = Field(default_factory=dict)
    combatant: Annotated[
        tuple[Annotated[dict[str, Any], BeforeValidator(_as_entry)], ...], Field(max_length=MAX_ENTRIES), LISTED
    ] = ()
    tactics: dict[str, Any] = Field(default_factory=dict)
    surprise: Name | None = None

    @classmethod
    def home_of(cls, key: str) -> str | None:
        if key == "attack":
            return "write [[combatant.attack]], under the combatant whose attack it is"
        return Options.cure_for_stray(key)


class _DayFile(Value):
    name: Name | None = None
    description: Text = ""
    encounters: Annotated[tuple[Text, ...], Field(min_length=1, max_length=MAX_IN_A_DAY)]


def example_names() -> list[str]:
    return sorted(path.stem for path in EXAMPLES.glob("*.toml"))


def load_encounter(file: str | Path, rules: OtherRules = None, options: Overrides = None) -> Encounter:
    """An encounter file, or an example by name. `rules` and `options` override the file's own."""
    path, rules = _find(file, Path()), _checked(rules, options)
    with located(path):
        encounter = read_encounter(_table(path), path.parent, rules, options, path.stem)
    return encounter.model_copy(update={"is_example": True}) if path.parent == EXAMPLES else encounter


def load_day(*files: str | Path, rules: OtherRules = None, options: Overrides = None) -> tuple[Encounter, ...]:
    """Encounters to be fought in a row. Each file is an encounter, or a day file that lists `encounters`."""
    day: list[Encounter] = []
    rules = _checked(rules, options)
    for path in (_find(file, Path()) for file in files):
        with located(path):
            table = _table(path)
            if "encounters" in table:
                listed = _DayFile.read(table).encounters
                day += [load_encounter(_find(path_in(Path(), entry), path.parent), rules, options) for entry in listed]
            else:
                day.append(read_encounter(table, path.parent, rules, options, path.stem))
    if not 0 < len(day) <= MAX_IN_A_DAY:
        raise ScatheError(f"a day has 1 to {MAX_IN_A_DAY} encounters, not {len(day)}; change the list")
    return tuple(day)


def read_encounter(
    table: Mapping[str, Any],
    folder: Path | None = None,
    rules: OtherRules = None,
    options: Overrides = None,
    name: str = "Encounter",
) -> Encounter:
    """An encounter from a table with the keys of an encounter file. Its entries may also be `Combatant`s.

    Without a `folder`, the table's `from` and `rules` cannot name a file.
    """
    if "encounters" in table:
        raise ScatheError("is a day of several encounters, which can only be simulated; name one of them")
    if "extends" in table:
        advice = "name an encounter (on the command line, with this file after --rules)"
        raise ScatheError(f"is a house-rules file, not an encounter; {advice}")
    file = _EncounterFile.read(table)
    with located("rules"):
        ruleset = ruleset_from(rules) if rules else load_ruleset(file.rules, folder)
    own_options, overrides = with_plain_keys(file.options), with_plain_keys(options or {})
    played = ruleset.with_options(own_options | overrides)
    # A file's options are meant to change its own rules. So they are pointed out only if other rules were chosen.
    overridden = overridden_options(ruleset, played, own_options.keys() - overrides.keys()) if rules else {}
    return Encounter.read(
        {
            "name": file.name or name,
            "description": file.description,
            "ruleset": played,
            "overridden_options": overridden,
            "combatants": with_companions_joined(
                [_combatant(number, entry, folder) for number, entry in enumerate(file.combatant, 1)]
            ),
            "tactics": file.tactics,
            "surprise": file.surprise,
        }
    )


def _checked(rules: OtherRules, options: Overrides) -> Ruleset | None:
    """Checks the overrides before any file is read, so that an error in them is not blamed on the file."""
    with located("options"):
        Options.read(options or {})
    return ruleset_from(rules) if rules else None


def _combatant(number: int, entry: dict[str, Any], folder: Path | None) -> Combatant:
    with located(f"combatant {number}" + (f" ({quoted(entry['name'])})" if "name" in entry else "")):
        combatant = read_entry(entry, folder)
        if not {"side", "from"} & with_plain_keys(entry).keys():
            raise ScatheError('side: is missing; add side = "party" or side = "foes"')
        return combatant


def _find(file: str | Path, folder: Path) -> Path:
    """The path that `file` stands for. A bare name can also be an example, or a file without its `.toml`."""
    path = folder / file
    if path.suffix or len(Path(file).parts) > 1 or is_file(path):
        return path
    if (name := word(str(file))) in example_names():
        return EXAMPLES / f"{name}.toml"
    if is_file(with_ending := folder / f"{file}.toml"):
        return with_ending
    if is_folder(path):
        raise ScatheError(f"{file} is a folder; name the files in it, like {file}/*.toml")
    with located(f"no file is named {quoted(str(file))}"):
        raise unknown("example", str(file), example_names())


def _table(path: Path) -> dict[str, Any]:
    if path.suffix.lower() in (".json", ".csv", ".xlsx", ".ods") and is_file(path):
        raise ScatheError(f'is not an encounter file; write one in TOML, with from = "{path.name}" in a [[combatant]]')
    return with_plain_keys(read_toml(path))
