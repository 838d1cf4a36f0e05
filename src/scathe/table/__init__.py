"""Running fights at the table. The GM gives commands, and a `Campaign` carries them out and saves them."""

from scathe.table.campaign import Campaign, StaleRevisionError, default_path
from scathe.table.commands import COMMANDS
from scathe.table.model.events import Event, Line
from scathe.table.model.prepared_fight import PreparedFight
from scathe.table.storage.errors import StorageError

__all__ = [
    "COMMANDS",
    "Campaign",
    "Event",
    "Line",
    "PreparedFight",
    "StaleRevisionError",
    "StorageError",
    "default_path",
]
