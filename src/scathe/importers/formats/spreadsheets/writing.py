"""Writes combatants as CSV, XLSX and ODS, with text that stays text."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from scathe.importers.formats.spreadsheets.formula_guard import guarded, guarded_in_a_workbook
from scathe.importers.formats.spreadsheets.headings import column
from scathe.importers.formats.spreadsheets.rows import row_of
from scathe.roster.combatant import Combatant

_Rows = list[list[str | int]]
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODS_SPACE = "urn:oasis:names:tc:opendocument:xmlns"
_LAST = {"attack": 1, "power": 2, "ability": 3}
"""The columns that come after the plain keys, in this order."""
_WIDTH_OF_NAMES = 30
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


def _rows(combatants: Sequence[Combatant], guard: Callable[[str], str]) -> _Rows:
    by_heading = [row_of(combatant) for combatant in combatants]
    keys = list(Combatant.keys_known())

    def order(heading: str) -> tuple[int, int]:
        _, key, number, _ = column(heading)
        return (_LAST[key], number) if key in _LAST else (0, keys.index(key))

    headings = sorted(dict.fromkeys(heading for row in by_heading for heading in row), key=order)
    rows = ([row.get(heading, "") for heading in headings] for row in by_heading)
    return [list(headings), *([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)]


def as_csv(combatants: Sequence[Combatant]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(_rows(combatants, guarded))
    # Excel reads a CSV file as UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(combatants: Sequence[Combatant]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Combatants")
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, 0, _WIDTH_OF_NAMES)
        for down, row in enumerate(_rows(combatants, guarded_in_a_workbook)):
            for across, cell in enumerate(row):
                if cell != "":
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(down, across, cell)
    return content.getvalue()


def as_ods(combatants: Sequence[Combatant]) -> bytes:
    rows = "".join(map(_ods_row, _rows(combatants, guarded_in_a_workbook)))
    spaces = " ".join(f'xmlns:{name}="{_ODS_SPACE}:{name}:1.0"' for name in ("office", "table", "text", "manifest"))
    entries = "".join(
        f'<manifest:file-entry manifest:full-path="{path}" manifest:media-type="{kind}"/>'
        for path, kind in (("/", _ODS_TYPE), ("content.xml", "text/xml"))
    )
    manifest = f'<manifest:manifest {spaces} manifest:version="1.2">{entries}</manifest:manifest>'
    document = (
        f'<office:document-content {spaces} office:version="1.2"><office:body><office:spreadsheet>'
        f'<table:table table:name="Combatants"><table:table-column/>{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS_TYPE, ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", document)
    return content.getvalue()


def _ods_row(cells: list[str | int]) -> str:
    return f"<table:table-row>{''.join(map(_ods_cell, cells))}</table:table-row>"


def _ods_cell(cell: str | int) -> str:
    if isinstance(cell, int):
        return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
    if not cell:
        return "<table:table-cell/>"
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in _NOT_IN_XML.sub("", cell).split("\n"))
    return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'
