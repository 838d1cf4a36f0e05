"""Loads the library's tables from their TOML files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(files("scathe.library").joinpath(f"{name}.toml").read_text(encoding="utf-8"))
