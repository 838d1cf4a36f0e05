"""`scathe import`: read characters and monsters, show what was read, and export or keep them."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import JsonFlag, settings
from scathe.cli.output import stat_blocks
from scathe.cli.output.files import ForceFlag, OutputFile
from scathe.cli.output.terminal import say
from scathe.errors import ScatheError

if TYPE_CHECKING:
    from scathe.roster.combatant import Combatant

_STANDARD_INPUT = Path("-")


def command(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Files, zip files or folders; - reads a paste.")
    ],
    keep: Annotated[bool, typer.Option("--keep", help="Keep them in the campaign's library.")] = False,
    campaign: Annotated[Path | None, typer.Option(help="Keep them in this campaign, not the usual one.")] = None,
    assume: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="A number for those that lack it. Repeatable.")
    ] = None,
    export: stat_blocks.ExportOption = None,
    force: ForceFlag = False,
    full: stat_blocks.FullFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Read Foundry, Pathbuilder and Pf2eTools files, pasted stat blocks and spreadsheets."""
    from scathe.files import MAX_BYTES, is_file
    from scathe.importers import import_data, import_paths

    assumed = settings(assume, "--assume")
    if export and is_file(export) and any(is_file(file) and export.samefile(file) for file in files):
        raise ScatheError(f"--export {export}: that file is being imported; choose another name")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    imported = import_paths([file for file in files if file != _STANDARD_INPUT], assumed, cores)
    if _STANDARD_INPUT in files:
        pasted = import_data("the paste", sys.stdin.buffer.read(MAX_BYTES + 1), assumed)
        imported.combatants += pasted.combatants
        imported.refusals += pasted.refusals
    if not imported.combatants:
        raise ScatheError("\nscathe: ".join(imported.refusals))
    if export:
        stat_blocks.export(imported.combatants, OutputFile(export, "import", force))
    kept = _keep(imported.combatants, campaign) if keep or campaign else "Add --keep to keep them in your library."
    stat_blocks.report(imported.combatants, as_json, full)
    for refusal in imported.refusals:
        say(f"scathe: {refusal}", stderr=True)
    if not as_json:
        refused = f", refused {len(imported.refusals):,}" if imported.refusals else ""
        say(f"Read {len(imported.combatants):,}{refused}.{f' Written to {export}.' if export else ''} {kept}")


def _keep(combatants: list["Combatant"], path: Path | None) -> str:
    from scathe.table import Campaign, default_path
    from scathe.table.preparation.keeping_imports import heroes_to_update, keep_import

    with Campaign(path or default_path()) as campaign:
        kept = keep_import(campaign, combatants, heroes_to_update(campaign, combatants))
    party = f" Updated in the party, wounds and all: {', '.join(kept.updated_heroes)}." if kept.updated_heroes else ""
    return f"Kept in {campaign.path}: {kept.library.summary()}.{party}"
