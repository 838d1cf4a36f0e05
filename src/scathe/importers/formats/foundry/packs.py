"""Foundry's `.db` packs, which hold one JSON document on each line."""

from scathe.errors import ScatheError
from scathe.files import parse_json
from scathe.importers.builder.file_record import Record
from scathe.importers.formats.foundry import record
from scathe.importers.json_access import at, text


def records(content: str) -> list[Record]:
    """A pack is only ever appended to, so a later line replaces or deletes an earlier one with the same id."""
    by_id: dict[str | int, Record] = {}
    for number, line in enumerate(content.split("\n"), 1):
        if not line.strip():
            continue
        try:
            document = parse_json(line)
        except ScatheError as refusal:
            by_id[number] = Record.refused(f"line {number}", refusal)
            continue
        if at(document, "$$deleted"):
            by_id.pop(text(document, "_id"), None)
        elif text(document, "type"):
            by_id[text(document, "_id") or number] = record(document)._replace(location=f"line {number}")
    return list(by_id.values())
