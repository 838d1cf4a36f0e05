"""Keeping what a running table remembers within bounds."""

from typing import Any


def forget_oldest(remembered: dict[Any, Any], most: int) -> None:
    while len(remembered) > most:
        del remembered[next(iter(remembered))]
