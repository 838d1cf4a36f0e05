"""The wound table of a ruleset, and the part of it that one stat block can suffer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files

from scathe.errors import ScatheError, located, quoted
from scathe.files import parse_toml
from scathe.roster import phrases
from scathe.roster.bodies import Body, body_of
from scathe.roster.combatant import Combatant
from scathe.roster.durations import Duration
from scathe.rules.effects.definitions import (
    NO_CONDITIONS,
    Change,
    ChangeKind,
    Condition,
    Conditions,
    Mark,
    Wound,
    WoundChoices,
    key_of,
)
from scathe.rules.named_wounds import MAX_EFFECTS_OF_A_WOUND
from scathe.rules.stats import Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.phrase_reader import PhraseReader
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.susceptibilities import condition_immunities_of
from scathe.rulesets.wound_rows import WoundRow, WrittenWound

_BUILT_IN = {"toughness": "wounds.toml", "soak": "maimings.toml"}
_READ_BY_PHRASES = {"name", "family", "ladder", "thresholds", "conditions", "wound_table"}


def has_wound_table(ruleset: Ruleset) -> bool:
    if ruleset.family == "soak":
        return any(rung.maimed for rung in ruleset.rungs)
    return ruleset.family == "toughness" and ruleset.options.wounds


def wounds_for(ruleset: Ruleset, combatant: Combatant) -> tuple[WoundChoices, ...]:
    """What each damage type can do to this combatant. It is empty if the ruleset has no wound table."""
    if not has_wound_table(ruleset):
        return ()
    return wounds_of_body(ruleset, body_of(combatant), condition_immunities_of(ruleset, combatant))


def wounds_of_body(ruleset: Ruleset, body: Body, immunities: Conditions = NO_CONDITIONS) -> tuple[WoundChoices, ...]:
    key = ruleset.model_dump_json(include=_READ_BY_PHRASES, by_alias=True, exclude_defaults=True)
    return _wounds_for(key, body, immunities)


def conditions_of_wounds(stat_blocks: Iterable[Stats]) -> Iterator[Condition]:
    """Every condition that a wound can give to any of them."""
    rows = {id(row): row for stats in stat_blocks for row in stats.wounds}  # Most rows are shared.
    return (change.condition for row in rows.values() for wound in row.wounds for change in wound.changes)


def check_wound_table(ruleset: Ruleset) -> None:
    """Refuse a house wound that cannot be played, whether or not anyone can suffer it yet."""
    if ruleset.wound_table and ruleset.family not in _BUILT_IN:
        raise ScatheError(f'wound_table: {ruleset.family} has none; remove it, or extend "toughness-balanced"')
    for row in ruleset.wound_table:
        for written in row.wounds:
            _read_wound(ruleset, written)


def _row_for(ruleset: Ruleset, damage_type: str, body: Body) -> WoundRow:
    """Find the row for a type and a body. House rules win over built-in rows, and a named type over a catch-all."""
    tables = (ruleset.wound_table, _built_in(ruleset.family))
    rows = (row for table in tables for row in sorted(table, key=lambda row: not row.types))
    return next(row for row in rows if damage_type in (row.types or DAMAGE_TYPES) and body in (row.bodies or [body]))


@cache
def _built_in(family: str) -> tuple[WoundRow, ...]:
    table = parse_toml((files("scathe.rulesets") / _BUILT_IN[family]).read_text(encoding="utf-8"))
    return tuple(map(WoundRow.read, table["wound_table"]))


@lru_cache(maxsize=256)
def _wounds_for(ruleset_json: str, body: Body, immunities: Conditions) -> tuple[WoundChoices, ...]:
    ruleset, wounds = _read_table(ruleset_json)
    rows = [_row_for(ruleset, damage_type, body) for damage_type in DAMAGE_TYPES]
    choices = {row: _choices([wounds[written] for written in row.wounds], immunities) for row in set(rows)}
    return tuple(choices[row] for row in rows)


def _choices(wounds: Sequence[Wound], immunities: Conditions) -> WoundChoices:
    """Keep the wounds that have at least one effect which the victim is not immune to."""
    felt = (wound for wound in wounds if any(not change.condition.bit & immunities for change in wound.changes))
    return WoundChoices(tuple(felt))


@lru_cache(maxsize=32)
def _read_table(ruleset_json: str) -> tuple[Ruleset, dict[WrittenWound, Wound]]:
    ruleset = Ruleset.model_validate_json(ruleset_json)
    rows = (*ruleset.wound_table, *_built_in(ruleset.family))
    return ruleset, {written: _read_wound(ruleset, written) for row in rows for written in row.wounds}


def _read_wound(ruleset: Ruleset, written: WrittenWound) -> Wound:
    reader = PhraseReader(ruleset, written.name, has_no_user=True)
    with located(f"wound_table, {written.name}"):
        for text in written.effects:
            if not _is_lasting(phrases.parse_phrase(text), reader.outcome([text]).changes):
                raise ScatheError(
                    f"a wound cannot give {quoted(text)}; write a condition with a fixed value or a modifier, with no "
                    'duration, like "clumsy 1" or "-1 to attack"'
                )
        changes = reader.outcome(written.effects).changes
        if len(changes) > MAX_EFFECTS_OF_A_WOUND:
            raise ScatheError(f"it has too many effects; give it at most {MAX_EFFECTS_OF_A_WOUND}")
    only_its_name = Change(ChangeKind.GAIN, written.name, key_of(written.name), reader.modifying([]))
    return Wound(written.name, key_of(written.name), changes or (only_its_name,))


def _is_lasting(phrase: phrases.Phrase, changes: Sequence[Change]) -> bool:
    if phrase != phrases.Phrase(phrase.meaning, Duration()) or len(changes) != 1:
        return False
    change = changes[0]
    is_fixed = not (change.amount.dice or change.up_to or change.condition.escapable)
    return isinstance(phrase.meaning, phrases.Named | phrases.Bonus) and is_fixed and change.condition.mark == Mark.NONE
