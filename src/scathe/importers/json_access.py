"""Reads values out of other programs' JSON, where any key may be absent, null or of another type."""

import unicodedata
from functools import lru_cache
from typing import Any

from scathe.roster.values import whole_number

Table = dict[str, Any]


def at(data: Any, *paths: str) -> Any:
    """The value at the first of the dotted `paths` that has one. A `{"value": x}` wrapper is not removed."""
    if not isinstance(data, dict):
        return None
    for path in paths:
        found = _follow(data, path) if "." in path else data.get(path)
        if found is not None and found != "":
            return found
    return None


def _follow(data: Any, path: str) -> Any:
    for step in path.split("."):
        if not isinstance(data, dict):
            return None
        data = data.get(step)
    return data


def _unwrapped(data: Any, paths: tuple[str, ...]) -> Any:
    found = at(data, *paths) if paths else data
    return found.get("value") if isinstance(found, dict) and "value" in found else found


def whole(data: Any, *paths: str) -> int | None:
    """A whole number, which older files write as text such as `"+7"`."""
    found = _unwrapped(data, paths)
    if isinstance(found, int):
        return None if isinstance(found, bool) else found
    return whole_number(str(found)) if isinstance(found, float | str) else None


def text(data: Any, *paths: str) -> str:
    found = at(data, *paths) if paths else data
    if isinstance(found, dict):
        found = found.get("value")
    if isinstance(found, str):
        return found.strip()
    return str(found) if isinstance(found, (int, float)) else ""


def keyword(data: Any, *paths: str) -> str:
    """A keyword in lower case. Someone who edited the file may have capitalised it or added a full stop."""
    return _as_keyword(text(data, *paths))


@lru_cache(maxsize=4096)
def _as_keyword(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).lower().rstrip(". ")


def keywords(data: Any, *paths: str) -> list[str]:
    return [_as_keyword(typed) for typed in texts(data, *paths)]


def without_note(name: str) -> str:
    """`Heal (At Will)` is `Heal`, and `Gun Sword - Melee` is `Gun Sword`."""
    return name.partition("(")[0].partition(" - ")[0].strip()


def listed(data: Any, *paths: str) -> list[Any]:
    """The value as a list. Some files store a list as a table, or a list of one string as that string."""
    found = _unwrapped(data, paths)
    if isinstance(found, dict):
        return list(found.values())
    if isinstance(found, list):
        return found
    return [found] if isinstance(found, str) and found else []


def tables(data: Any, *paths: str) -> list[Table]:
    return [entry for entry in listed(data, *paths) if isinstance(entry, dict)]


def texts(data: Any, *paths: str) -> list[str]:
    return [entry.strip() for entry in listed(data, *paths) if isinstance(entry, str) and entry.strip()]


def table(data: Any, *paths: str) -> Table:
    found = at(data, *paths)
    return found if isinstance(found, dict) else {}
