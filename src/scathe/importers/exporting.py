"""Writing combatants as TOML, JSON or a spreadsheet. Each of these imports again unchanged."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import tomli_w

from scathe.errors import unknown
from scathe.importers.columns import column, row_of
from scathe.importers.spreadsheets import GUARDED
from scathe.roster.combatant import Combatant

_Rows = list[list[str | int]]
_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
_ODS_SPACE = "urn:oasis:names:tc:opendocument:xmlns"
_LAST = {"attack": 1, "power": 2, "ability": 3}


def exported(combatants: Sequence[Combatant], form: str) -> bytes:
    """The content of a file. `form` is one of `FORMS`, with or without a dot."""
    write = FORMS.get(form.lower().removeprefix("."))
    if write is None:
        raise unknown("kind of file", form, FORMS)
    return write(combatants)


def _toml(combatants: Sequence[Combatant]) -> bytes:
    """An encounter file, which wants each entry's side."""
    entries = [{"name": each.name, "side": each.side} | each.as_table() for each in combatants]
    return tomli_w.dumps({"combatant": entries}).encode()


def _json(combatants: Sequence[Combatant]) -> bytes:
    return json.dumps([each.as_table() for each in combatants], indent=1, ensure_ascii=False).encode()


def _rows(combatants: Sequence[Combatant]) -> _Rows:
    by_heading = [row_of(each) for each in combatants]
    keys = list(Combatant.keys_known())

    def order(heading: str) -> tuple[int, int]:
        _, key, number, _ = column(heading)
        return (_LAST[key], number) if key in _LAST else (0, keys.index(key))

    headings = sorted(dict.fromkeys(heading for row in by_heading for heading in row), key=order)
    return [list(headings), *([row.get(heading, "") for heading in headings] for row in by_heading)]


def _csv(combatants: Sequence[Combatant]) -> bytes:
    text = io.StringIO()
    for row in _rows(combatants):
        csv.writer(text).writerow(f"'{cell}" if isinstance(cell, str) and GUARDED.match(cell) else cell for cell in row)
    # Excel reads a CSV file as UTF-8 only if it has the mark.
    return text.getvalue().encode("utf-8-sig")


def _xlsx(combatants: Sequence[Combatant]) -> bytes:
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Combatants")
        sheet.freeze_panes(1, 1)
        for down, row in enumerate(_rows(combatants)):
            for across, cell in enumerate(row):
                if cell != "":
                    (sheet.write_string if isinstance(cell, str) else sheet.write_number)(down, across, cell)
    return content.getvalue()


def _ods(combatants: Sequence[Combatant]) -> bytes:
    rows = "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in _rows(combatants))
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


def _ods_cell(cell: str | int) -> str:
    if isinstance(cell, int):
        return f'<table:table-cell office:value-type="float" office:value="{cell}"/>'
    if not cell:
        return "<table:table-cell/>"
    lines = "".join(
        f"<text:p>{escape(line)}</text:p>" for line in re.sub(r"[\x00-\x08\x0b-\x1f]", "", cell).split("\n")
    )
    return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'


FORMS: dict[str, Callable[[Sequence[Combatant]], bytes]] = {
    "toml": _toml,
    "json": _json,
    "csv": _csv,
    "xlsx": _xlsx,
    "ods": _ods,
}
