"""A form for each command, drawn from its model, so that whatever can be typed can also be pointed at."""

from functools import cache
from typing import Any, NamedTuple

from scathe.rules.tags import DAMAGE_TYPES
from scathe.table import COMMANDS
from scathe.table.commands.base import Timed
from scathe.table.rolling import Rolling

TITLES = {
    "Harm": {
        "attack": "Attack",
        "volley": "A group attacks",
        "power": "Spell or power",
        "area": "Area effect",
        "damage": "Damage",
        "fall": "Fall",
    },
    "Mend": {
        "heal": "Heal",
        "treat": "Treat",
        "first_aid": "First aid",
        "assist": "Assisted recovery",
        "wake": "Wake",
        "rest": "Rest",
        "aftermath": "Aftermath",
    },
    "Mark": {
        "condition": "Condition",
        "effect": "Effect",
        "wound": "Named wound",
        "shield": "Raise a Shield",
        "noise": "Noise",
        "note": "Note",
    },
    "Turns": {
        "start": "Initiative",
        "next": "Next turn",
        "delay": "Delay",
        "act": "Stop delaying",
        "move": "Move in the order",
        "turn": "Give the turn",
        "leave": "Leave",
        "wait": "Let time pass",
        "reroll": "Reroll",
    },
}
"""The commands that have no place of their own on a page."""

_ONE_COMBATANT = ("target", "attacker", "user", "medic", "before", "after", "who")
_SEVERAL_COMBATANTS = ("targets", "attackers")
_KINDS = {"boolean": "tick", "integer": "number", "string": "text"}


class Input(NamedTuple):
    name: str
    label: str
    kind: str
    """`one`, `several`, `choice`, `tick`, `number` or `text`."""
    help: str
    required: bool
    default: Any
    choices: tuple[str, ...]


class Form(NamedTuple):
    group: str
    title: str
    help: str
    inputs: list[Input]
    rolls: bool
    lasts: bool


@cache
def command_forms() -> dict[str, Form]:
    return {do: _form(do, group, title) for group, titles in TITLES.items() for do, title in titles.items()}


def _form(do: str, group: str, title: str) -> Form:
    model = COMMANDS[do]
    schema = model.model_json_schema()
    shared = {"dice", *(key for part in (Rolling, Timed) if issubclass(model, part) for key in part.model_fields)}
    shared |= {"target"} if "targets" in model.model_fields else set()
    own = {name: each for name, each in schema["properties"].items() if name not in shared}
    inputs = filter(None, (_input(name, each, name in schema.get("required", ())) for name, each in own.items()))
    return Form(
        group, title, schema["description"], list(inputs), "dice" in model.model_fields, issubclass(model, Timed)
    )


def _input(name: str, schema: dict[str, Any], required: bool) -> Input | None:
    """Tables of values have no plain input. The template has its own for those that matter."""
    first = schema.get("anyOf", [schema])[0]
    choices = DAMAGE_TYPES if name == "type" else tuple(first.get("enum", ()))
    if first.get("type") == "boolean" and "anyOf" in schema:
        choices = ("yes", "no")
    if name in (*_ONE_COMBATANT, *_SEVERAL_COMBATANTS):
        kind = "one" if name in _ONE_COMBATANT else "several"
    else:
        kind = "choice" if choices else "text" if name == "traits" else _KINDS.get(first.get("type", ""), "")
    label = "DC" if name == "dc" else name.replace("_", " ").capitalize()
    default = schema.get("default") if name != "traits" else None
    return Input(name, label, kind, schema.get("description", ""), required, default, choices) if kind else None
