"""Keeping text in a CSV file from being run as a formula by the spreadsheet that opens it."""

import re

_LIKE_A_FORMULA = re.compile(r"'*[=+@\t\r-]")
"""Any apostrophes of the text's own count with it, so that taking one off again is never in doubt."""
_PLAIN_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def guarded(text: str) -> str:
    """The text, after an apostrophe if it needs one."""
    return f"'{text}" if _LIKE_A_FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def guarded_in_a_workbook(text: str) -> str:
    """There a cell's type keeps it text, so only an apostrophe that `unguarded` would take off needs another."""
    return guarded(text) if text.startswith("'") else text


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell
