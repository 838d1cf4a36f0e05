"""Options and output that commands share. Keep its imports light, because `--help` waits for them."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


_MAX_ROWS_LAID_OUT = 100
"""Rich is too slow with longer tables, so those are padded with spaces instead."""
_CONTROLS = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160)) if chr(code) not in "\n\t"}


def is_interactive() -> bool:
    """Both streams are checked, because Windows reports input from NUL as a terminal."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def escape_controls(text: object) -> str:
    """Users' text with its control characters escaped, so that it cannot send commands to the terminal."""
    return str(text).translate(_CONTROLS)


def console(stderr: bool = False) -> "Console":
    """A console that takes all text literally: no markup, no emoji codes."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: object = "", style: str | None = None, stderr: bool = False, wrap: bool = False) -> None:
    console(stderr).print(escape_controls(text), style=style, soft_wrap=not wrap)


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_notes(heading: str, notes: Mapping[str, Sequence[str]]) -> None:
    """Prints the notes about each name under a heading, or nothing if there are none."""
    if notes:
        say(f"\n{heading}:", "bold")
    for name, found in notes.items():
        say(f"  {name}: {'; '.join(found)}")


def print_ignored_options(ignored: Mapping[str, Sequence[str]]) -> None:
    print_notes("Ignored options", ignored)


def with_ignored_options(result: Mapping[str, object], ignored: Mapping[str, Sequence[str]]) -> Mapping[str, object]:
    """A JSON result, which gains the key `ignored_options` only if there are any."""
    return {**result, "ignored_options": ignored} if ignored else result


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> None:
    """Prints a table. The first `text_columns` are aligned left, and the rest are aligned right."""
    cells = [[escape_controls(cell) for cell in row] for row in rows]
    if len(cells) > _MAX_ROWS_LAID_OUT:
        _print_padded([list(headings), *cells], text_columns)
        return

    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(headings):
        table.add_column(escape_controls(heading), justify="left" if index < text_columns else "right", overflow="fold")
    for row in cells:
        table.add_row(*row)
    console().print(table)


def _print_padded(rows: list[list[str]], text_columns: int) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["─" * width for width in widths])
    for row in rows:
        padded = (
            cell.ljust(width) if index < text_columns else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        print("   ".join(padded))
