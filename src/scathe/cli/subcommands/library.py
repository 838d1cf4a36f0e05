"""`scathe library`: search the built-ins and the imports kept in a campaign."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import JsonFlag
from scathe.cli.output import stat_blocks
from scathe.cli.output.files import ForceFlag, OutputFile
from scathe.cli.output.terminal import print_json, print_table, say
from scathe.cli.subcommands.campaign import open_campaign
from scathe.errors import located

if TYPE_CHECKING:
    from scathe.roster.combatant import Combatant


def command(
    name: Annotated[list[str] | None, typer.Argument(help="Words of the name, such as: brute 3")] = None,
    level: Annotated[str | None, typer.Option(help="A level, or a range like 2-5.")] = None,
    trait: Annotated[list[str] | None, typer.Option(help="A trait or a class. Repeatable.")] = None,
    adjust: Annotated[str | None, typer.Option(metavar="elite|weak", help="Adjust what is found.")] = None,
    kept: Annotated[bool, typer.Option("--kept", help="Leave out the built-ins.")] = False,
    campaign: Annotated[Path | None, typer.Option(help="The campaign to search, if not the usual one.")] = None,
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Take a kept import out.")] = None,
    correct: Annotated[Path | None, typer.Option(metavar="FILE", help="Apply a file of corrections.")] = None,
    armory: Annotated[bool, typer.Option("--armory", help="List Soak's weapons and armor instead.")] = False,
    export: stat_blocks.ExportOption = None,
    force: ForceFlag = False,
    full: stat_blocks.FullFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Search the ready creatures and heroes, and the imports that you have kept."""
    from scathe import library
    from scathe.table import StorageError

    if armory:
        _show_armory(as_json)
        return
    if remove:
        _remove(campaign, remove, as_json)
        return
    if correct:
        _correct(campaign, correct, as_json)
        return
    query = " ".join(name or ()), level, ",".join(trait or ())
    try:
        found = _kept(campaign, query)
    except StorageError as error:
        # The web table locks the usual campaign while it runs. The built-ins can still be searched meanwhile.
        if campaign or kept:
            raise
        say(f"scathe: showing the built-ins only: {error}", stderr=True)
        found = []
    if not kept:
        found += library.search(library.built_ins(), *query)
    if adjust:
        found = [library.adjusted(entry, adjust) for entry in found]
    if export and found:
        stat_blocks.export(found, OutputFile(export, "library", force))
    stat_blocks.report(found, as_json, full)
    if not as_json:
        say(f"Found {len(found):,}.{f' Written to {export}.' if export and found else ''}")


def _kept(named: Path | None, query: tuple[str, str | None, str]) -> list["Combatant"]:
    """The stat blocks in the campaign's library that match. If there is no campaign, none is created."""
    from scathe.table import default_path

    if not (named or default_path().exists()):
        return []
    with open_campaign(named) as campaign:
        return [campaign.library.get(entry.name) for entry in campaign.library.search(*query)]


def _remove(named: Path | None, name: str, as_json: bool) -> None:
    with open_campaign(named) as campaign:
        removed = campaign.library.get(name).name
        campaign.library.remove(name)
        if as_json:
            stat_blocks.report(
                [campaign.library.get(entry.name) for entry in campaign.library.search()], as_json, False
            )
        else:
            say(f"Removed {removed}. The library keeps {len(campaign.library):,}.")


def _correct(named: Path | None, file: Path, as_json: bool) -> None:
    from scathe.files import read_toml
    from scathe.roster.corrections import corrections_in_words
    from scathe.table.preparation.library_corrections import correct_library

    with open_campaign(named) as campaign, located(file):
        changes = correct_library(campaign, read_toml(file))
    if as_json:
        stat_blocks.report([after for _, after in changes], as_json, False)
        return
    for before, after in changes:
        say(after.name, "bold")
        for line in corrections_in_words(before, after) or ["Nothing needed changing."]:
            say(f"  {line}")


def _show_armory(as_json: bool) -> None:
    from scathe.library import soak_armor, soak_weapons

    weapons, armor = soak_weapons().values(), soak_armor()
    if as_json:
        worn = [{"name": name, "armor": piece.armor, "armor_penalty": piece.penalty} for name, piece in armor.items()]
        print_json({"weapons": [weapon.as_table() for weapon in weapons], "armor": worn})
        return
    rows = [(weapon.name, weapon.type, ", ".join(weapon.traits), weapon.damage) for weapon in weapons]
    print_table(("Weapon", "Type", "Traits", "Rating"), rows, text_columns=3)
    say()
    print_table(
        ("Armor", "Soak", "Defense"), [(name, f"+{piece.armor}", -piece.penalty) for name, piece in armor.items()]
    )
