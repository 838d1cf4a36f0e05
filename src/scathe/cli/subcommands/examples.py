"""`scathe examples`: list the files that ship with scathe, or print one."""

from typing import Annotated, Any

import typer

from scathe.cli.options import JsonFlag
from scathe.cli.output.terminal import print_json, print_table, say


def command(
    name: Annotated[str | None, typer.Argument(help="Print this example's file, to start your own from.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the examples. Any command takes an example encounter's name in place of a file."""
    from scathe.encounters.loading import EXAMPLES
    from scathe.errors import unknown
    from scathe.files import read_toml
    from scathe.roster.words import word

    paths = {path.stem: path for path in sorted(EXAMPLES.rglob("*.toml"), key=lambda path: (path.parent, path))}
    if not name:
        _list({example: read_toml(path) for example, path in paths.items()}, as_json)
    elif word(name) not in paths:
        raise unknown("example", name, paths)
    elif as_json:
        print_json(read_toml(paths[word(name)]))
    else:
        print(paths[word(name)].read_text(encoding="utf-8"), end="")


def _list(files: dict[str, dict[str, Any]], as_json: bool) -> None:
    rows = [(name, _kind(file), file["description"]) for name, file in files.items()]
    if as_json:
        print_json([dict(zip(("name", "kind", "description"), row, strict=True)) for row in rows])
    else:
        print_table(("Example", "Kind", "What it is"), rows, text_columns=3)
        say("\nTry `scathe simulate ambush`, or `scathe examples ambush > mine.toml`.", "dim")


def _kind(file: dict[str, Any]) -> str:
    """What the listing calls a file: house rules, a day, or for an encounter the name of its rules."""
    return "house rules" if "extends" in file else str(file.get("rules", "a day"))
