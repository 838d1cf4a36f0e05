"""CSV, XLSX and ODS files with a row for each combatant."""

import csv
import io
import re
import zlib
from collections.abc import Iterable
from functools import partial
from itertools import islice
from zipfile import BadZipFile, ZipFile

from scathe.errors import ScatheError, located
from scathe.importers.columns import Column, check_headings, column, table_of
from scathe.importers.records import Record
from scathe.roster.combatant import MOST_COMBATANTS

GUARDED = re.compile(r"'*[=+@\t\r-]")
"""Text that a spreadsheet would take for a formula. In CSV it is written after an apostrophe."""
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADINGS = 50
_MOST_COLUMNS = 2_000
_MOST_CELLS = 20_000_000
_MOST_UNPACKED_BYTES = 256 * 2**20
_NOT_A_WORKBOOK = "is not a spreadsheet that can be opened; save it again as XLSX, ODS or CSV (unpack a zip file first)"


def text_records(content: str) -> list[Record]:
    """The rows of separated values, or none if no separator gives a row of headings."""
    for separator in _SEPARATORS:
        top = content[:100_000].splitlines()[:_ROWS_ABOVE_THE_HEADINGS]
        if any(_headings(next(csv.reader([line], delimiter=separator), [])) for line in top):
            rows = csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True, strict=True)
            try:
                return _records(([_unguarded(cell) for cell in row] for row in rows), "row")
            except csv.Error as error:
                raise ScatheError(
                    f"line {rows.line_num}: {error}; check the quotes there, or whether it is cut off"
                ) from None
    return []


def workbook_records(data: bytes) -> list[Record]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except (CalamineError, BadZipFile, OSError, NotImplementedError, RuntimeError, EOFError, zlib.error):
        raise ScatheError(_NOT_A_WORKBOOK) from None
    return [
        record
        for name, rows in sheets.items()
        for record in _records(([_text(cell) for cell in row] for row in rows), f"sheet {name!r}, row")
    ]


def _check_size(data: bytes) -> None:
    """A small file can unpack to a huge one, and one stray cell can make a sheet of billions."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED_BYTES:
            raise ScatheError(f"unpacks to more than {_MOST_UNPACKED_BYTES // 2**20} MB; split it")
        for name in archive.namelist():
            if "worksheets/" in name and (cells := re.findall(rb' r="([A-Z]+)(\d{1,9})"', archive.read(name))):
                width = max(
                    int(letters[:4], 36) - 9 if len(letters) == 1 else 26 ** len(letters) for letters, _ in cells
                )
                if width * max(int(row) for _, row in cells) > _MOST_CELLS:
                    raise ScatheError("has cells far outside its table; delete them, or copy the table to a new file")


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _headings(cells: list[str]) -> list[Column]:
    """The columns, if this row has a name and another heading that scathe knows, or three without a name."""
    columns = [column(cell.strip()[:100]) for cell in cells[:_MOST_COLUMNS]]
    keys = {each.key for each in columns} - {""}
    return columns if len(keys) > (1 if keys & {"name", "from"} else 2) else []


def _is_a_combatant(columns: list[Column], cells: list[str]) -> bool:
    """Not a blank row, a ruled line, the headings again, or a row of sums."""
    names = [cell.lower().strip(":") for each, cell in zip(columns, cells, strict=False) if each.key == "name"]
    is_filled = any(cell.strip("-:") for cell in cells)
    return is_filled and cells != [each.heading for each in columns] and names not in (["total"], ["totals"])


def _records(rows: Iterable[list[str]], place: str) -> list[Record]:
    numbered = enumerate(([cell.strip() for cell in row] for row in rows), 1)
    found = (columns for _, cells in islice(numbered, _ROWS_ABOVE_THE_HEADINGS) if (columns := _headings(cells)))
    if not (columns := next(found, [])):
        return []
    filled = list(islice((row for row in numbered if _is_a_combatant(columns, row[1])), MOST_COMBATANTS + 1))
    with located(f"{place.removesuffix('row')}headings"):
        check_headings(columns)
        if not filled and place == "row":
            raise ScatheError("have no rows under them; add one for each combatant")
    return [_record(columns, cells, f"{place} {number}") for number, cells in filled]


def _record(columns: list[Column], cells: list[str], place: str) -> Record:
    given = {each.key: cell for each, cell in zip(columns, cells, strict=False) if cell}
    needs = () if given.keys() & {"defense", "from"} else ("ac",)
    why = "a row needs an AC, or a Defense for Soak"
    return Record(given.get("name", ""), partial(table_of, columns, cells), needs, why, place)
