"""The `scathe` command."""

import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from scathe.cli.output.terminal import escape_controls
from scathe.errors import ScatheError

_COMMANDS = {
    "At the table": ("play", "run", "campaign", "import", "library", "examples", "rules"),
    "In the lab": ("odds", "duel", "simulate", "compare", "tune", "claims", "report"),
}
_REFUSED = 2

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"scathe {version('scathe')}")
        raise typer.Exit


@app.callback()
def _scathe(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Tabletop combat without hit points. Start with `scathe play`, or `scathe simulate ambush`."""


for _panel, _names in _COMMANDS.items():
    for _name in _names:
        _command = import_module(f"scathe.cli.subcommands.{'import_' if _name == 'import' else _name}").command
        if isinstance(_command, typer.Typer):
            app.add_typer(_command, name=_name, rich_help_panel=_panel)
        else:
            app.command(_name, rich_help_panel=_panel)(_command)


def main() -> None:
    gc.set_threshold(100_000)  # Starting up makes many objects and little garbage.
    # Windows pipes default to a code page that lacks the minus sign and most names' letters.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="scathe")
    except (ScatheError, OSError) as error:  # An OSError's own message, such as for a bad path, is clear enough.
        print(f"scathe: {escape_controls(error)}", file=sys.stderr)
        sys.exit(_REFUSED)
    finally:
        gc.freeze()  # Skips the garbage collection at exit, which only costs time.
