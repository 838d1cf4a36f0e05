"""The library's data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(files("scathe.library").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


def folded(name: str) -> str:
    """A name as it is looked up: its letters and digits alone, in lower case."""
    return "".join(filter(str.isalnum, name.casefold()))
