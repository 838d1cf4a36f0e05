"""The table: the GM decides, and a `Campaign` keeps the books."""

from scathe.table.campaign import Campaign, StaleRevisionError, default_path
from scathe.table.commands import COMMANDS
from scathe.table.events import Event, Line
from scathe.table.plans import Plan
from scathe.table.store import StorageError

__all__ = ["COMMANDS", "Campaign", "Event", "Line", "Plan", "StaleRevisionError", "StorageError", "default_path"]
