"""A command in the form in which it is sent and stored: a dictionary of its JSON keys."""

from collections.abc import Mapping
from typing import Any

CommandKeys = dict[str, Any]
"""Such as `{"do": "next"}`. It has not been validated: `read_command` does that, and gives a typed `Command`."""


def without(keys: Mapping[str, Any], *unwanted: str) -> CommandKeys:
    return {key: value for key, value in keys.items() if key not in unwanted}
