"""Runs the migrations that a campaign has not had yet, in order."""

import sqlite3
from collections.abc import Callable

from scathe.table.storage.migrations import (
    format_2_named_state,
    format_3_thresholds,
    format_4_hero_identities,
    format_5_unread_abilities,
    format_6_effects,
)

STEPS: tuple[Callable[[sqlite3.Connection], None], ...] = (
    format_2_named_state.migrate,  # Each step makes the format that its module is named for.
    format_3_thresholds.migrate,
    format_4_hero_identities.migrate,
    format_5_unread_abilities.migrate,
    format_6_effects.migrate,
)
FORMAT = 1 + len(STEPS)


def migrate(database: sqlite3.Connection, stored_format: int) -> None:
    """Run every step after `stored_format`. The caller makes this all or nothing."""
    for new_format, step in enumerate(STEPS[stored_format - 1 :], start=stored_format + 1):
        step(database)
        database.execute(f"PRAGMA user_version = {new_format}")
