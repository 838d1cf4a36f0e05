"""`scathe library`: search the built-ins and the imports kept in a campaign."""

from typing import Annotated

import typer

from scathe.cli import statblock
from scathe.cli.common import JsonFlag, print_json, print_table, say


def command(
    name: Annotated[list[str] | None, typer.Argument(help="Words of the name, such as: brute 3")] = None,
    level: Annotated[str | None, typer.Option(help="A level, or a range like 2-5.")] = None,
    trait: Annotated[list[str] | None, typer.Option(help="A trait or a class. Repeatable.")] = None,
    adjust: Annotated[str | None, typer.Option(metavar="elite|weak", help="Adjust what is found.")] = None,
    armory: Annotated[bool, typer.Option("--armory", help="List Soak's weapons and armor instead.")] = False,
    export: statblock.ExportOption = None,
    full: statblock.FullFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Search the ready creatures and heroes, and the imports that you have kept."""
    from scathe import library

    if armory:
        _show_armory(as_json)
        return
    found = library.search(library.built_ins(), " ".join(name or ()), level, ",".join(trait or ()))
    if adjust:
        found = [library.adjusted(each, adjust) for each in found]
    if export and found:
        statblock.export(found, export)
    statblock.report(found, as_json, full)
    if not as_json:
        say(f"Found {len(found):,}.{f' Written to {export}.' if export and found else ''}")


def _show_armory(as_json: bool) -> None:
    from scathe.library import soak_armor, soak_weapons

    weapons, armor = soak_weapons().values(), soak_armor()
    if as_json:
        worn = [{"name": name, "armor": each.armor, "armor_penalty": each.penalty} for name, each in armor.items()]
        print_json({"weapons": [each.as_table() for each in weapons], "armor": worn})
        return
    rows = [(each.name, each.type, ", ".join(each.traits), each.damage) for each in weapons]
    print_table(("Weapon", "Type", "Traits", "Rating"), rows, text_columns=3)
    say()
    print_table(("Armor", "Soak", "Defense"), [(name, f"+{each.armor}", -each.penalty) for name, each in armor.items()])
