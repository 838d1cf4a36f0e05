"""The cells of an XLSX, XLS or ODS file, as text."""

import io
import re
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError
from xlsxwriter.utility import xl_cell_to_rowcol

from scathe.errors import ScatheError
from scathe.importers.archives import ZIP_ERRORS, ZIP_SIGNATURE, open_archive

_MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,9})"[^<>]{0,200}(?<!/)>')
"""The tag of an XLSX cell that holds something, with its column and row: `<c r="B7" t="s">`."""


def sheets_in(data: bytes) -> dict[str, Iterator[list[str]]]:
    """The rows of each sheet, by its name."""
    try:
        if data.startswith(ZIP_SIGNATURE):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {name: _rows(book, name) for name in book.sheet_names}
    except (CalamineError, *ZIP_ERRORS):
        advice = "save it again as XLSX, ODS or CSV (unpack a zip file first)"
        raise ScatheError(f"is not a spreadsheet that can be opened; {advice}") from None


def _rows(book: CalamineWorkbook, name: str) -> Iterator[list[str]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    last_row, last_column = sheet.end or (0, 0)
    _check_extent(last_row + 1, last_column + 1)
    return ([_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True))


def _check_size(data: bytes) -> None:
    """Check the size before the workbook is loaded, because calamine limits only ODS sheets."""
    with open_archive(data) as archive:
        for name in archive.namelist():
            if "worksheets/" in name and (cells := _FILLED_CELL.findall(archive.read(name))):
                columns = {letters.decode() for letters, _ in cells}
                width = 1 + max(xl_cell_to_rowcol(f"{letters}1")[1] for letters in columns)
                _check_extent(max(int(row) for _, row in cells), width)


def _check_extent(height: int, width: int) -> None:
    """A sheet is read as one rectangle, so one stray cell can make billions."""
    if height * width > _MAX_CELLS:
        raise ScatheError("has cells far outside its table; delete them, or copy the table to a new file")


def _text(cell: object) -> str:
    """A formula that failed keeps its `#REF!`, so that it is refused and not taken for a blank."""
    if isinstance(cell, CellError):
        return cell.value
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
