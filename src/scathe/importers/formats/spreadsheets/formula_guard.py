"""Keeps text in a CSV file from being run as a formula by the spreadsheet that opens it."""

import re

_LIKE_A_FORMULA = re.compile(r"'*[=+@\t\r-]")
"""Text that begins with its own apostrophes matches too, so the one that is added can always be taken off again."""
_PLAIN_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def guarded(text: str) -> str:
    """The text, after an apostrophe if it needs one."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def guarded_in_a_workbook(text: str) -> str:
    """A workbook's text cell is never run, so text is guarded only if `unguarded` would otherwise change it."""
    return guarded(text) if text.startswith("'") else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
