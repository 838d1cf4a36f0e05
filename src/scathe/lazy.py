"""Packages whose public names are imported on first use."""

from collections.abc import Callable, Mapping
from importlib import import_module


def on_first_use(
    package: str, names: Mapping[str, tuple[str, ...]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, from the names that each of its modules provides."""
    homes = {name: module for module, provided in names.items() for name in provided}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find, lambda: list(homes)
