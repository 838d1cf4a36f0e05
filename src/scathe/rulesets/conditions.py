"""The conditions of a ruleset: the built-in ones, as its house rules change them or add to them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache, reduce
from importlib.resources import files
from operator import or_
from typing import get_args

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.files import parse_toml
from scathe.roster import conditions as written
from scathe.roster.phrases import Bonus, ExtraDamage, Meaning, parse_phrase
from scathe.roster.words import folded, word
from scathe.rules.effects import definitions
from scathe.rules.effects.definitions import (
    MAX_CONDITIONS,
    Behaviour,
    Condition,
    Conditions,
    Decay,
    Known,
    Mark,
    key_of,
)
from scathe.rules.numbers import CHECKS_AGAINST_HARM, STRIKE_DAMAGE, Modifier, ModifierType, Number
from scathe.rules.tags import Tags, tags_of
from scathe.rulesets.attack_builder import part_of
from scathe.rulesets.ruleset import Ruleset

_OTHER_NAMES = {
    **{"hit": "hits", "injury": "injuries", "injured": "injuries", "sleep": "asleep", "sleeping": "asleep"},
    **{"paralysed": "paralyzed", "paralysis": "paralyzed", "immobilised": "immobilized", "stunning": "stunned"},
    **{"petrification": "petrified", "fatigue": "fatigued", "blindness": "blinded", "confusion": "confused"},
    "death-effects": "dead",
}
_UNCOUNTED_MARKS = (Mark.PRONE, Mark.ASLEEP, Mark.UNCONSCIOUS, Mark.DEAD)
_MARKS = {mark.name.lower(): mark for mark in Mark if mark != Mark.NONE}


@cache
def _built_in() -> dict[str, written.Condition]:
    tables = parse_toml((files("scathe.rulesets") / "conditions.toml").read_text(encoding="utf-8"))
    return {name: written.Condition.read(table) for name, table in tables.items()}


def written_conditions(ruleset: Ruleset) -> Mapping[str, written.Condition]:
    """Each condition's entry, with its help text. Wounds, Dying and the like have none."""
    return _written(_changes_in(ruleset))


def modifying_conditions(ruleset: Ruleset) -> Mapping[str, Condition]:
    """The record of each of `written_conditions`."""
    return _records(_changes_in(ruleset), ruleset.thresholds is not None)


def condition_named(ruleset: Ruleset, typed: str) -> Condition:
    """The condition with this name, ready for an effect. One such as prone is returned as a mark to set."""
    known = modifying_conditions(ruleset)
    name = _canonical_name(known, typed)
    if name in _MARKS:
        bit = known[name].bit if name in known else definitions.NO_CONDITIONS
        return Condition(name, key_of(name), bit, valued=_MARKS[name] not in _UNCOUNTED_MARKS, mark=_MARKS[name])
    if name not in known:
        raise unknown("condition", typed, dict.fromkeys([*known, *_MARKS]))
    return known[name]


def bits_of(ruleset: Ruleset, names: Iterable[str]) -> Conditions:
    """The bits of the named conditions. Names that are not conditions are ignored."""
    known = modifying_conditions(ruleset)
    spelt = {_canonical_name(known, name) for name in names}
    return Conditions(sum(known[name].bit for name in spelt if name in known))


def _canonical_name(known: Iterable[str], typed: str) -> str:
    name = _OTHER_NAMES.get(word(typed), word(typed))
    return name if name in known else next((other for other in known if folded(other) == folded(name)), name)


def _changes_in(ruleset: Ruleset) -> str:
    """The house rules' conditions as text, which can be the key of a cache."""
    tables = {name: entry.as_table() for name, entry in ruleset.conditions.items()}
    return json.dumps(tables) if tables else "{}"


@lru_cache(maxsize=32)
def _written(changes: str) -> dict[str, written.Condition]:
    entries = dict(_built_in())
    for name, table in json.loads(changes).items():
        if name in _MARKS and name not in entries:
            raise ScatheError(f"conditions: {name!r} is reserved for wounds and dying; give yours another name")
        entries[name] = entries[name].changed(**table) if name in entries else written.Condition.read(table)
    if len(entries) > MAX_CONDITIONS:
        most = MAX_CONDITIONS - len(_built_in())
        raise ScatheError(f"conditions: there are too many; add at most {most}, and write the rest as modifiers")
    return entries


@lru_cache(maxsize=32)
def _records(changes: str, has_thresholds: bool) -> dict[str, Condition]:
    entries = _written(changes)
    asked_for = [known.name.lower().replace("_", "-") for known in Known]
    bits = {name: 1 << index for index, name in enumerate(dict.fromkeys([*asked_for, *entries]))}
    own = {}
    for name, entry in entries.items():
        with located(f"conditions, {name}"):
            own[name] = _record(name, entry, Conditions(bits[name]), has_thresholds)
            list(_implied_by(name, entries))  # This refuses an unknown name, while the error can still say where.
    return {name: reduce(_with_implied, map(own.__getitem__, _implied_by(name, entries)), own[name]) for name in own}


def _implied_by(name: str, entries: Mapping[str, written.Condition]) -> Iterator[str]:
    found, waiting = {name}, list(entries[name].implies)
    while waiting:
        if (implied := waiting.pop(0)) not in entries:
            raise unknown("condition to imply", implied, entries)
        if implied not in found:
            found.add(implied)
            waiting += entries[implied].implies
            yield implied


def _record(name: str, entry: written.Condition, bit: Conditions, has_thresholds: bool) -> Condition:
    condition = modifying(name, map(parse_modifier, entry.modifiers), entry.valued)
    modifiers = condition.modifiers
    if has_thresholds:  # Thresholds stand for Hit Points, which a penalty to checks in general does not lower.
        modifiers = tuple(
            replace(modifier, numbers=modifier.numbers & ~CHECKS_AGAINST_HARM or modifier.numbers)
            for modifier in modifiers
        )
    flat_checks = tuple(entry.flat_checks.get(kind, 0) for kind in get_args(written.FlatCheck))
    return replace(
        condition,
        key=key_of(name),
        bit=bit,
        implies=bit,
        valued=entry.valued,
        can_stack=any(modifier.type == ModifierType.UNTYPED for modifier in modifiers),
        modifiers=modifiers,
        decay=Decay[entry.decays.upper().replace(" ", "_")],
        behaviour=Behaviour[entry.behaviour.upper().replace(" ", "_")],
        actions_lost=0 if entry.valued else entry.actions_lost,
        actions_lost_per_value=entry.actions_lost if entry.valued else 0,
        actions_gained=entry.actions_gained,
        flat_checks=flat_checks if any(flat_checks) else (),
        immunities=tags_of(entry.immunities),
        escapable=entry.escapable,
        held=entry.held,
        ends_on_damage=entry.ends_on_damage,
    )


def _with_implied(condition: Condition, implied: Condition) -> Condition:
    """Merge an implied condition into the one that implies it. The implied condition counts at the value 1."""
    checks = [dcs for dcs in (condition.flat_checks, implied.flat_checks) if dcs]
    return replace(
        condition,
        implies=Conditions(condition.implies | implied.bit),
        modifiers=(*condition.modifiers, *(replace(modifier, per_value=False) for modifier in implied.modifiers)),
        extra_damage=condition.extra_damage + implied.extra_damage,
        numbers=condition.numbers | implied.numbers,
        can_stack=condition.can_stack or implied.can_stack,
        behaviour=max(condition.behaviour, implied.behaviour),
        actions_lost=max(condition.actions_lost, implied.actions_lost, implied.actions_lost_per_value),
        actions_gained=max(condition.actions_gained, implied.actions_gained),
        flat_checks=tuple(map(max, zip(*checks, strict=True))),
        immunities=Tags(condition.immunities | implied.immunities),
    )


def parse_modifier(phrase: str) -> Meaning:
    """The meaning of a phrase that has to be a modifier or extra damage."""
    meaning = parse_phrase(phrase).meaning
    if not isinstance(meaning, Bonus | ExtraDamage):
        raise ScatheError(f'modifiers: {quoted(phrase)} is not a modifier; write it like "+1 status to saves"')
    return meaning


def modifying(name: str, meanings: Iterable[Meaning], per_value: bool = False) -> Condition:
    """A condition that is nothing but these modifiers and this extra damage, such as a spell's bonus."""
    meanings = tuple(meanings)
    modifiers = tuple(
        Modifier(name, bonus.amount, bonus.type, bonus.numbers, tags_of(filter(None, [bonus.against])), per_value)
        for bonus in meanings
        if isinstance(bonus, Bonus)
    )
    extra_damage = tuple(
        definitions.ExtraDamage(
            (part_of(name, extra.dice),),
            Number.MELEE_DAMAGE if extra.melee_only else STRIKE_DAMAGE,
            extra.precision,
            extra.once_a_round,
        )
        for extra in meanings
        if isinstance(extra, ExtraDamage)
    )
    numbers = reduce(or_, [modifier.numbers for modifier in modifiers] + [extra.numbers for extra in extra_damage], 0)
    return Condition(
        name, key_of(f"{name} {meanings}"), modifiers=modifiers, extra_damage=extra_damage, numbers=numbers
    )
