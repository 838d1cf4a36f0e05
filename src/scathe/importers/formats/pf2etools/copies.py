"""Pf2eTools creatures that are written as changes to another creature, under `_copy`."""

import copy
import re
from typing import Any

from scathe.errors import ScatheError, quoted
from scathe.importers.json_access import Table, at, keyword, table, text, whole
from scathe.roster.values import LONGEST_TEXT

_LONGEST_CHAIN = 20
_MAX_GROWTH = 200
_TEXT_KEYS = ("abilities", "attacks", "spellcasting")
"""What a change to `*` applies to."""


class Bestiary:
    """The creatures of one file, which may copy one another."""

    def __init__(self, creatures: list[Table]) -> None:
        self._by_name: dict[str, list[Table]] = {}
        for creature in creatures:
            self._by_name.setdefault(keyword(creature, "name"), []).append(creature)

    def resolved(self, creature: Table) -> tuple[Table, list[str]]:
        """The whole creature, and a note for each of its changes that could not be made."""
        chain = [creature]
        while table(chain[-1], "_copy"):
            if len(chain) > _LONGEST_CHAIN:
                raise ScatheError("is a copy of itself, or of too many copies; give one of them its own numbers")
            chain.append(self._original(chain[-1]))
        result, notes = chain.pop(), list[str]()
        for variant in reversed(chain):
            result = copy.deepcopy(result | variant)
            for path, changes in table(variant, "_copy._mod").items():
                unmade = [change for change in _as_list(changes) if not _apply(result, path, change)]
                notes += [f"A change to the copied {path} ({text(change, 'mode')})" for change in unmade]
        return result, notes

    def _original(self, creature: Table) -> Table:
        name, source = text(creature, "_copy.name"), keyword(creature, "_copy.source")
        for other in self._by_name.get(keyword(name), ()):
            if other is not creature and source in ("", keyword(other, "source")):
                return other
        raise ScatheError(f"is a copy of {quoted(name)}, which is not in this file; add that creature to the file")


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _apply(creature: Table, path: str, change: Any) -> bool:
    """Make one change to what is at the dotted `path`, and say whether it could be made."""
    if path == "*":
        return all(_apply(creature, key, change) for key in _TEXT_KEYS if key in creature)
    mode = keyword(change, "mode") or keyword(change)
    if prop := text(change, "prop"):
        path = f"{path}.{prop}".removeprefix("_.")
    old = at(creature, path)
    if mode == "remove":
        new = None
    elif (
        new := _changed_list(_as_list(old), mode, change) if mode.endswith("arr") else _changed(old, mode, change)
    ) is None:
        return False
    *parents, key = path.split(".")
    owner: Any = creature
    for parent in parents:
        owner = owner.setdefault(parent, {})
        if not isinstance(owner, dict):
            return False
    owner[key] = new
    return True


def _changed(old: Any, mode: str, change: Table) -> Any:
    match mode:
        case "setprop":
            return change.get("value")
        case "appendstr":
            return str(change.get("joiner", "")).join(filter(None, [text(old), text(change, "str")]))
        case "scalaraddprop" if isinstance(old, int):
            return old + (whole(change, "scalar") or 0)
        case "replacetxt":
            return _with_text_replaced(old, text(change, "replace"), text(change, "with"), text(change, "flags"))
    return None


def _with_text_replaced(value: Any, old: str, new: str, flags: str) -> Any:
    """Only plain words are replaced. A pattern from a file is never run, since it could take any time."""
    old = old.replace("\\b", "")
    if not old or set(old) & set("\\^$*+?()[]{}|") or len(new) > len(old) + _MAX_GROWTH:
        return None
    pattern = re.compile(re.escape(old), re.IGNORECASE if "i" in flags else 0)

    def replaced(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: inner if key == "name" else replaced(inner) for key, inner in node.items()}
        if isinstance(node, list):
            return [replaced(inner) for inner in node]
        return pattern.sub(lambda _: new, node)[:LONGEST_TEXT] if isinstance(node, str) else node

    return replaced(value)


def _changed_list(old: list[Any], mode: str, change: Table) -> list[Any] | None:
    items, names = _as_list(change.get("items")), [_name(entry) for entry in old]
    match mode:
        case "appendarr":
            return old + items
        case "prependarr":
            return items + old
        case "appendifnotexistsarr":
            return old + [item for item in items if item not in old]
        case "insertarr":
            index = whole(change, "index") or 0
            return old + items if index < 0 else old[:index] + items + old[index:]
        case "removearr":
            unwanted = {_name(entry) for entry in _as_list(change.get("names")) + items}
            return [entry for entry in old if _name(entry) not in unwanted]
        case "replacearr" | "replaceorappendarr":
            wanted = keyword(change, "replace")
            target = names.index(wanted) if wanted in names else whole(change, "replace.index")
            if target is not None:
                return old[:target] + items + old[target + 1 :]
            return old + items if mode == "replaceorappendarr" else None
    return None


def _name(entry: Any) -> str:
    return keyword(entry, "name") or keyword(entry)
