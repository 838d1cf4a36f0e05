"""A GM's corrections to an imported stat block: making them, listing them, and carrying them to a newer import."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scathe.errors import ScatheError, located, unknown
from scathe.roster.attacks import Attack
from scathe.roster.combatant import Combatant
from scathe.roster.powers import Affliction, Power
from scathe.roster.values import Value, with_plain_keys
from scathe.roster.words import folded

ABILITY_MODELS: dict[str, type[Value]] = {"attack": Attack, "power": Power, "affliction": Affliction}
_REMOVABLE = (*ABILITY_MODELS, "not_modelled")
_UNNAMED = Attack.model_fields["name"].default
_NAMED_LISTS = (*ABILITY_MODELS, "abilities")
"""In these lists, an old entry and a new one are matched by their names."""
_UNORDERED_LISTS = ("traits", "immunities", "features", "reactions", "modifiers", "not_modelled", "conversions")
"""These are corrected item by item. Any other list, such as a power's phrases, is corrected as a whole."""

_Table = dict[str, Any]


def _compared(combatant: Combatant) -> _Table:
    """The stat block's keys without defaults, so that writing out a default does not count as a correction."""
    return combatant.model_dump(mode="json", exclude_defaults=True)


def _by_name(entries: list[_Table] | None) -> dict[tuple[str, int], _Table]:
    """Entries that share a name, such as a dagger wielded and thrown, are told apart by their order."""
    seen: Counter[str] = Counter()
    named = {}
    for entry in entries or ():
        name = folded(_name_of(entry))
        named[name, seen[name]] = entry
        seen[name] += 1
    return named


def carried_over(imported: Combatant, corrected: Combatant, newer: Combatant) -> Combatant:
    """`newer`, with each change that was made to `imported` to give `corrected`. It is refused if they do not fit."""
    return Combatant.read(_merged_table(_compared(imported), _compared(corrected), newer.as_table()))


def _merged_table(old: _Table, corrected: _Table, new: _Table) -> _Table:
    merged = {key: _merged(key, old.get(key), corrected.get(key), new.get(key)) for key in new | corrected}
    return {key: value for key, value in merged.items() if value is not None}


def _merged(key: str, old: Any, corrected: Any, new: Any) -> Any:
    """`None` stands for a key that is absent."""
    if corrected == old:
        return new
    if key in _NAMED_LISTS:
        return list(_merged_entries(old, corrected, new))
    if key in _UNORDERED_LISTS:
        removed, added = (set(one or ()) - set(other or ()) for one, other in ((old, corrected), (corrected, old)))
        kept = [item for item in new or () if item not in removed]
        return kept + [item for item in corrected or () if item in added and item not in kept]
    if isinstance(new, dict):
        return _merged_table(old or {}, corrected or {}, new) or corrected
    return corrected


def _merged_entries(old: Any, corrected: Any, new: Any) -> Iterator[_Table]:
    old, corrected, new = _by_name(old), _by_name(corrected), _by_name(new)
    for name, entry in corrected.items():
        if name in old and name in new:
            yield _merged_table(old[name], entry, new[name])
        elif entry != old.get(name):
            yield entry
    yield from (entry for name, entry in new.items() if name not in old and name not in corrected)


def corrections_in_words(imported: Combatant, corrected: Combatant) -> list[str]:
    """Such as `ac: 19 in place of 17` or `Wail, dc: 21 in place of 19`."""
    return list(_differences("", _compared(imported), _compared(corrected)))


def _differences(where: str, old: _Table, new: _Table) -> Iterator[str]:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if key in _NAMED_LISTS:
            yield from _differences_by_name(_by_name(before), _by_name(after))
        elif key in _UNORDERED_LISTS:
            yield from (f"{where}{key}: {item} is added" for item in after or () if item not in (before or ()))
            yield from (f"{where}{key}: {item} is removed" for item in before or () if item not in (after or ()))
        elif key == "text":
            yield f"{where}text: rewritten"
        else:
            yield f"{where}{key}: {_written(after)} in place of {_written(before)}"


def _differences_by_name(old: dict[tuple[str, int], _Table], new: dict[tuple[str, int], _Table]) -> Iterator[str]:
    for key, entry in (old | new).items():
        name = _name_of(entry)
        if key in old and key in new:
            yield from _differences(f"{name}, ", old[key], new[key])
        else:
            yield f"{name} is {'added' if key in new else 'removed'}"


def _written(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {_written(item)}" for key, item in value.items()]
    if isinstance(value, list):
        return "; ".join(map(_written, value)) or "nothing"
    return "not given" if value is None else str(value)


def with_correction(
    combatant: Combatant, correction: Mapping[str, object], imported: Combatant | None = None
) -> Combatant:
    """The stat block with the keys of one table of a corrections file.

    An attack, power or affliction changes only the keys that it gives of the one with its name, or else is added.
    `remove` names abilities and keys to take away. One that only the `imported` version has is gone already.
    """
    keys, table = with_plain_keys(correction), combatant.as_table()
    removable = [name for version in (combatant, imported or combatant) for name in _ability_names(version)]
    for name in _to_remove(keys, [*removable, *Combatant.keys_known()]):
        table.pop(name, None)
        for kind in table.keys() & _REMOVABLE:
            table[kind] = [entry for entry in table[kind] if folded(_name_of(entry)) != folded(name)]
    for kind in ABILITY_MODELS:
        if kind in keys:
            before = _by_name(table.get(kind))
            after = _with_entries(kind, before, keys.pop(kind))
            table[kind] = list(after.values())
            if added := {name for name, _ in after.keys() - before.keys()}:
                table["not_modelled"] = [note for note in table.get("not_modelled", ()) if folded(note) not in added]
    return Combatant.read(table | keys)


def _with_entries(kind: str, entries: dict[tuple[str, int], _Table], given: object) -> dict[tuple[str, int], _Table]:
    listed = given if isinstance(given, list) else [given]
    tables = [with_plain_keys(entry) for entry in listed if isinstance(entry, dict)]
    if len(tables) < len(listed) or not all(isinstance(table.get("name"), str) for table in tables):
        raise ScatheError(f'{kind}: write each as a table with the name of the one to correct, like name = "Bite"')
    corrected = dict(entries)
    for name, keys in _by_name(tables).items():
        removed = _to_remove(keys, ABILITY_MODELS[kind].keys_known())
        entry = {key: value for key, value in entries.get(name, {}).items() if key not in removed}
        corrected[name] = {"name": keys.pop("name")} | entry | keys
    return corrected


def _to_remove(keys: _Table, known: Iterable[str]) -> list[str]:
    """Takes `remove` out of the keys, and returns its names as `known` spells them."""
    given, spellings = keys.pop("remove", []), {folded(name): name for name in known}
    names = [str(name) for name in (given if isinstance(given, list) else [given])]
    if strange := [name for name in names if folded(name) not in spellings]:
        with located("remove"):
            raise unknown("ability or key", strange[0], spellings.values())
    return [spellings[folded(name)] for name in names]


def _ability_names(combatant: Combatant) -> list[str]:
    table = combatant.as_table()
    return [_name_of(entry) for kind in _REMOVABLE for entry in table.get(kind, ())]


def _name_of(entry: _Table | str) -> str:
    return ability_named_in(entry) if isinstance(entry, str) else str(entry.get("name", _UNNAMED))


def played_names(combatant: Combatant) -> set[str]:
    """The folded names of its attacks, powers and afflictions."""
    return {folded(ability.name) for kind in ABILITY_MODELS for ability in getattr(combatant, kind)}


def ability_named_in(note: str) -> str:
    """An entry of `not_modelled` is an ability's name, with any explanation in brackets after it."""
    return note.partition(" (")[0]
