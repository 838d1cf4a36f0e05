"""The options that many subcommands share. Keep the imports here light, because `--help` waits for them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.errors import ScatheError, quoted

if TYPE_CHECKING:
    from scathe.encounters import Encounter

EncounterFile = Annotated[str, typer.Argument(metavar="FILE", help="An encounter file, or the name of an example.")]
RulesOption = Annotated[
    str | None, typer.Option("--rules", help="A preset or a house-rules file, in place of the encounter's own.")
]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set an option of the rules. Can be repeated.")
]
CampaignOption = Annotated[
    Path | None, typer.Option("--campaign", help="The campaign file. The default is the one in your data folder.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
SeedOption = Annotated[
    int | None, typer.Option(help="The same seed gives the same dice. Without one, they are random.")
]


def settings(pairs: list[str] | None, flag: str = "--set") -> dict[str, str]:
    """The values of a repeated `NAME=VALUE` option."""
    for pair in pairs or []:
        if "=" not in pair:
            raise ScatheError(f"{flag} {quoted(pair)}: write it as NAME=VALUE, with no space around the sign")
    return dict(pair.split("=", 1) for pair in pairs or [])


def open_encounter(file: str, rules: str | None, pairs: list[str] | None) -> "Encounter":
    from scathe.encounters import load_encounter

    return load_encounter(file, rules, settings(pairs))
