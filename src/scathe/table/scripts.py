"""Playing a file of commands: one a line, as JSON or shorthand."""

from collections.abc import Iterator
from io import StringIO

from scathe.errors import ScatheError, located
from scathe.table.campaign import Campaign
from scathe.table.model.events import Event

MAX_LINES = 200_000


def play_script(campaign: Campaign, text: str) -> Iterator[Event]:
    """Each command's event. Empty lines, and those that begin with `#` or `//`, are passed over."""
    lines = StringIO(text, newline=None).readlines()
    if len(lines) > MAX_LINES:
        raise ScatheError(f"has more than {MAX_LINES:,} lines; split it")
    if text.lstrip().startswith("["):
        raise ScatheError("is a JSON list; put one command on each line, with no brackets or commas around them")
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith(("#", "//")):
            with located(f"line {number}"):
                command = campaign.parse(line)
                command.pop("told", None)
                event = campaign.apply(command)
            yield event
