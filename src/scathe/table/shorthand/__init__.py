"""A typed shorthand for the commands, such as `bran > ogre 2 : 23 11`, and its completion."""

from contextlib import suppress

from scathe.errors import ScatheError, quoted
from scathe.files import parse_json
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand.examples import EXAMPLES
from scathe.table.shorthand.lines import read_line
from scathe.table.shorthand.reader import Completion, Context, Reader

__all__ = ["EXAMPLES", "Completion", "Context", "Reader", "complete", "parse"]

LONGEST_LINE = 2_000
_MAX_COMPLETIONS = 30


def parse(line: str, context: Context) -> CommandKeys:
    """The command that the line stands for. A line of JSON is taken as it is."""
    if line.lstrip().startswith(("{", "[")):
        command = parse_json(line)
        if not isinstance(command, dict):
            raise ScatheError(f'{quoted(command)} is not a command; write one a line, like {{"do": "next"}}')
        return command
    if len(line) > LONGEST_LINE:
        raise ScatheError(f"the line is longer than {LONGEST_LINE:,} characters; shorten it, or write it as JSON")
    return read_line(Reader(line, context))


def complete(line: str, context: Context) -> list[Completion]:
    """What could finish the end of the line, the likeliest first."""
    reader = Reader(line[:LONGEST_LINE], context)
    with suppress(ScatheError):
        read_line(reader)
    return reader.completions()[:_MAX_COMPLETIONS]
