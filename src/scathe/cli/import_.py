"""`scathe import`: read characters and monsters, show what was read, and export or keep them."""

from pathlib import Path
from typing import Annotated

import typer

from scathe.cli.common import JsonFlag, print_json, say, settings
from scathe.errors import ScatheError


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files and folders; - reads a paste.")],
    assume: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A number for those that lack it. Repeatable.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read Foundry, Pathbuilder and Pf2eTools files, pasted stat blocks and spreadsheets."""
    from scathe.importers import import_paths

    imported = import_paths(files, settings(assume, "--assume"))
    if not imported.combatants:
        raise ScatheError("\n".join(imported.refusals))
    print_json([{"not_modelled": []} | each.as_table() for each in imported.combatants])
    for refusal in imported.refusals:
        say(f"scathe: {refusal}", stderr=True)
