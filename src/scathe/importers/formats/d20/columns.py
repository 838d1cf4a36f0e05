"""Splits d20 stat blocks, as a browser copies their tables, into one column for each creature."""

import re
from collections.abc import Iterator

from scathe.importers.text.printed_numbers import with_plain_minus

Column = dict[str, str]
"""A creature's cells by their rows' labels in lower case, with its `name`, `type` and `regeneration stopped by`."""

_ROW = re.compile(r" *(?P<label>[A-Za-z][A-Za-z/ ]{1,24}?) *(?:: *\t?|\t)(?P<cells>.*)")
"""A label, a colon or a tab or both, and cells between tabs."""
_SIZE = re.compile(
    r"(?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal)(?:-size)? (?:Aberration|Animal|Construct"
    r"|Dragon|Elemental|Fey|Giant|Humanoid|Magical|Monstrous|Ooze|Outsider|Plant|Undead|Vermin)",
    re.IGNORECASE,
)
_STOPS_REGENERATION = re.compile(r"([A-Za-z ,]{1,60}) deals? normal damage")
_LONG_ROWS = (
    *("hit dice", "armor class", "attack", "attacks", "full attack"),
    *("special attacks", "special qualities", "saves", "abilities", "skills", "feats"),
)
_MAX_WRAPS = 8
_HEADING_LINES = 3
_LONGEST_CELL = 2_000


def columns_in(content: str) -> Iterator[Column]:
    """Each table begins at its Hit Dice row, under its names and their sizes."""
    lines = [line.rstrip() for line in with_plain_minus(content).splitlines() if line.strip()]
    starts = [index for index, line in enumerate(lines) if line.lower().lstrip().startswith("hit dice")] or [0]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        yield from _columns(lines[max(start - _HEADING_LINES, 0) : start], lines[start:end])


def is_blank(cell: str) -> bool:
    return cell in ("", "—", "-")


def _columns(above: list[str], lines: list[str]) -> Iterator[Column]:
    rows: dict[str, list[str]] = {}
    for label, cells in _rows(lines):
        rows.setdefault(label.replace("armour", "armor"), cells.split("\t"))
    unlabelled = (line.removeprefix("Size/Type:") for line in above if ":" not in line or "Size/Type:" in line)
    headings = [line.strip().split("\t") for line in unlabelled]
    rows["type"] = headings.pop() if headings and _SIZE.match(headings[-1][0]) else []
    width, stopped_by = len(rows.get("hit dice", [""])), _what_stops_regeneration(lines)
    for index, name in enumerate(_names(headings[-1] if headings else [], width)):
        column = {label: cells[index].strip()[:_LONGEST_CELL] for label, cells in rows.items() if index < len(cells)}
        yield column | {"name": name, "regeneration stopped by": stopped_by}


def _rows(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each row's label and text. In a copy from a PDF, a long row is wrapped over the lines up to the next."""
    found = [(index, row) for index, line in enumerate(lines) if (row := _ROW.match(line))]
    for (index, row), (end, _) in zip(found, found[1:] + found[-1:], strict=True):
        label, rest = row["label"].lower(), lines[index + 1 : end]
        is_wrapped = label in _LONG_ROWS and len(rest) <= _MAX_WRAPS and "\t" not in row["cells"]
        yield label, " ".join([row["cells"], *map(str.strip, rest)]) if is_wrapped else row["cells"]


def _names(heading: list[str], width: int) -> list[str]:
    """Columns that share one heading are numbered."""
    if len(heading) == width:
        return [name.strip() for name in heading]
    return [f"{heading[0]} {number}" if heading else "" for number in range(1, width + 1)]


def _what_stops_regeneration(lines: list[str]) -> str:
    """What stops regeneration is in the text under the table, if that was copied too."""
    found = (_STOPS_REGENERATION.search(line[:_LONGEST_CELL]) for line in lines)
    return next((stopped_by[1] for stopped_by in found if stopped_by), "")
