"""Finding the combatants' rows in separated text or a workbook."""

import csv
import io
from collections.abc import Iterable
from functools import partial
from itertools import islice

from scathe.errors import ScatheError, located
from scathe.importers.builder.records import Record
from scathe.importers.formats.spreadsheets.formula_guard import unguarded
from scathe.importers.formats.spreadsheets.headings import Column, check_headings, headings_in
from scathe.importers.formats.spreadsheets.rows import table_of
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
                cure = "check the quotes there, or whether it is cut off"
                raise ScatheError(f"line {rows.line_num}: {error}; {cure}") from None
    return []


def workbook_records(data: bytes) -> list[Record]:
    from scathe.importers.formats.spreadsheets.workbooks import sheets_in

    records = [record for name, rows in sheets_in(data).items() for record in _records(rows, f"sheet {name!r}, ")]
    if not records:
        raise ScatheError("has no sheet with headings such as Name and AC, and a row under them for each combatant")
    return records


def _is_a_combatant(columns: list[Column], cells: list[str]) -> bool:
    """Not a blank row, a ruled line, the headings again, or a row of sums."""
    names = [cell.lower().strip(":") for each, cell in zip(columns, cells, strict=False) if each.key == "name"]
    is_filled = any(cell.strip("-:") for cell in cells)
    return is_filled and cells != [each.heading for each in columns] and names not in (["total"], ["totals"])


def _records(rows: Iterable[list[str]], sheet: str) -> list[Record]:
    """`sheet` goes before a row's number in refusals. It is empty for text, which is one sheet."""
    # A workbook may have been saved from a CSV export, apostrophes and all.
    numbered = enumerate(([unguarded(cell).strip() for cell in row] if any(row) else [] for row in rows), 1)
    found = (columns for _, cells in islice(numbered, _ROWS_ABOVE_THE_HEADINGS) if (columns := headings_in(cells)))
    if not (columns := next(found, [])):
        return []
    filled = list(islice((row for row in numbered if _is_a_combatant(columns, row[1])), MAX_COMBATANTS + 1))
    with located(f"{sheet}headings"):
        check_headings(columns)
        if not filled and not sheet:
            raise ScatheError("have no rows under them; add one for each combatant")
    return [_record(columns, cells, f"{sheet}row {number}") for number, cells in filled]


def _record(columns: list[Column], cells: list[str], place: str) -> Record:
    given = {each.key: cell for each, cell in zip(columns, cells, strict=False) if cell}
    needs = () if given.keys() & {"defense", "from"} else ("ac",)
    why = "a row needs an AC, or a Defense for Soak"
    return Record(given.get("name", ""), partial(table_of, columns, cells), needs, why, place)
