"""Finds the combatants' rows in separated text or a workbook."""

import csv
import io
import re
from collections.abc import Iterable
from functools import partial
from itertools import islice

from scathe.errors import ScatheError, located
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.spreadsheets.formula_guard import unguarded
from scathe.importers.formats.spreadsheets.headings import Column, check_headings, headings_in
from scathe.importers.formats.spreadsheets.rows import table_of
from scathe.importers.json_access import whole
from scathe.roster.combatant import MAX_COMBATANTS

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADINGS = 50
_CHARACTERS_SEARCHED = 100_000


def text_records(content: str) -> list[Record]:
    """The rows of separated values, or none if no separator gives a row of headings."""
    top = content[:_CHARACTERS_SEARCHED].splitlines()[:_ROWS_ABOVE_THE_HEADINGS]
    for separator in _SEPARATORS:
        if any(headings_in(next(csv.reader([line], delimiter=separator), [])) for line in top):
            rows = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
            try:
                return _records(rows, sheet="")
            except csv.Error as error:
                advice = "check the quotes there, or whether it is cut off"
                raise ScatheError(f"line {rows.line_num}: {error}; {advice}") from None
    return []


def workbook_records(data: bytes) -> list[Record]:
    from scathe.importers.formats.spreadsheets.workbooks import sheets_in

    records = [record for name, rows in sheets_in(data).items() for record in _records(rows, f"sheet {name!r}, ")]
    if not records:
        raise ScatheError("has no sheet with headings such as Name and AC, and a row under them for each combatant")
    return records


def _is_filled(columns: list[Column], cells: list[str]) -> bool:
    """Whether the row is more than a blank, a ruled line or the headings again."""
    return any(cell.strip("-:") for cell in cells) and cells != [column.heading for column in columns]


def _is_a_row_of_sums(columns: list[Column], cells: list[str], others: list[list[str]]) -> bool:
    """A row named Total is a combatant like any other, unless all that it holds is the sums of its columns."""
    filled = [
        (index, column.key, cell) for index, (column, cell) in enumerate(zip(columns, cells, strict=False)) if cell
    ]
    if not any(key == "name" and cell.lower().strip(":") in ("total", "totals") for _, key, cell in filled):
        return False
    values = {index: cell for index, key, cell in filled if key != "name"}
    if not any(key in ("ac", "defense", "from") for _, key, _ in filled):
        return all(re.fullmatch(r"[-+\d., ]+", cell) for cell in values.values())
    # The sums of one row equal that row, and then only the cells left blank tell them from a twin.
    is_a_twin = len(others) == 1 and others[0][1:] == cells[1:]
    return not is_a_twin and all(
        whole(cell) == sum(whole(row[index]) or 0 for row in others if index < len(row))
        for index, cell in values.items()
    )


def _records(rows: Iterable[list[str]], sheet: str) -> list[Record]:
    """`sheet` goes before a row's number in refusals. It is empty for text, which is one sheet."""
    # A workbook may have been saved from a CSV export, apostrophes and all.
    numbered = enumerate(([unguarded(cell).strip() for cell in row] if any(row) else [] for row in rows), 1)
    found = (columns for _, cells in islice(numbered, _ROWS_ABOVE_THE_HEADINGS) if (columns := headings_in(cells)))
    if not (columns := next(found, [])):
        return []
    filled = list(islice((row for row in numbered if _is_filled(columns, row[1])), MAX_COMBATANTS + 2))
    for end in (-1, 0):
        if filled and _is_a_row_of_sums(columns, filled[end][1], [row[1] for row in filled if row is not filled[end]]):
            del filled[end]
    with located(f"{sheet}headings"):
        check_headings(columns)
        if not filled and not sheet:
            raise ScatheError("have no rows under them; add one for each combatant")
    return [_record(columns, cells, f"{sheet}row {number}") for number, cells in filled]


def _record(columns: list[Column], cells: list[str], location: str) -> Record:
    given = {column.key: cell for column, cell in zip(columns, cells, strict=False) if cell}
    needs = () if given.keys() & {"defense", "from"} else ("ac",)
    why = "a row needs an AC, or a Defense for Soak"
    return Record(given.get("name", ""), partial(table_of, columns, cells), needs, why, location, is_strict=True)
