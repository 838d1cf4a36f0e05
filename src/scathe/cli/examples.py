from typing import Annotated

import typer

from scathe.cli.common import JsonFlag, print_json, print_table, say


def command(
    name: Annotated[str | None, typer.Argument(help="Print this example's file, to start your own from.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the example encounters. Any command takes one's name in place of a file."""
    from scathe.encounters.loading import example_names, example_path
    from scathe.files import read_toml

    if name and as_json:
        print_json(read_toml(example_path(name)))
    elif name:
        print(example_path(name).read_text(encoding="utf-8"), end="")
    else:
        files = {each: read_toml(example_path(each)) for each in example_names()}
        rows = [(each, file.get("rules", ""), file["description"]) for each, file in files.items()]
        if as_json:
            print_json([dict(zip(("name", "rules", "description"), row, strict=True)) for row in rows])
        else:
            print_table(("Example", "Rules", "What it is"), rows, text_columns=3)
            say("\nTry `scathe simulate ambush`, or `scathe examples ambush > mine.toml`.", "dim")
