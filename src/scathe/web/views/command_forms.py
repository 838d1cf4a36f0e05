"""A form for each command, drawn from its model, so that whatever can be typed can also be pointed at."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from scathe.rules.tags import DAMAGE_TYPES
from scathe.table import COMMANDS
from scathe.table.commands.base import Command, Timed
from scathe.table.rolls.roll_options import Rolling

TITLES = {
    "Harm": {
        "attack": "Attack",
        "volley": "A group attacks",
        "power": "Spell or power",
        "action": "Action",
        "ability": "Other ability",
        "affliction": "Poison or disease",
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
        "temp_hp": "Temporary Hit Points",
        "patch_up": "Patch up",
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
        "check": "Save or check",
        "roll": "Roll dice",
        "reroll": "Reroll",
    },
}
"""The commands that have no place of their own on a page."""

_KINDS_BY_NAME = {
    **dict.fromkeys(("target", "attacker", "user", "medic", "before", "after", "who"), "one"),
    **dict.fromkeys(("targets", "attackers"), "several"),
    "traits": "text",
}
_LABELS = {"dc": "DC", "nth": "Which of several", "hero_point": "Hero Point"}
_KINDS_BY_TYPE = {"boolean": "tick", "integer": "number", "string": "text"}


class Input(NamedTuple):
    name: str
    label: str
    kind: str
    """`one` or `several` of the combatants, or `choice`, `tick`, `number` or `text`."""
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


def named_rolls(labels: Iterable[str]) -> list[dict[str, str]]:
    """The `dice` that a form starts from, so that each box goes to its own roll whichever others are blank."""
    return [{"of": label} for label in labels]


def _form(do: str, group: str, title: str) -> Form:
    model = COMMANDS[do]
    schema = model.model_json_schema()
    apart = _drawn_apart(model)
    inputs = [
        _input(name, field, name in schema.get("required", ()))
        for name, field in schema["properties"].items()
        if name not in apart and _kind_of(name, field)
    ]
    inputs.sort(key=lambda field: not field.required)
    return Form(group, title, schema["description"], inputs, "dice" in model.model_fields, issubclass(model, Timed))


def _drawn_apart(model: type[Command]) -> set[str]:
    """Dice, overrides and durations look the same in every form, and a list of targets does for a single one."""
    names = {"dice", "target"} if "targets" in model.model_fields else {"dice"}
    return names.union(*(part.model_fields for part in (Rolling, Timed) if issubclass(model, part)))


def _input(name: str, schema: dict[str, Any], required: bool) -> Input:
    label = _LABELS.get(name, name.replace("_", " ").capitalize())
    default = None if name == "traits" else schema.get("default")
    explanation, choices = schema.get("description", ""), _choices_of(name, schema)
    return Input(name, label, _kind_of(name, schema), explanation, required, default, choices)


def _kind_of(name: str, schema: dict[str, Any]) -> str:
    """Empty for a table of values, which has no plain input. The template has its own for those that matter."""
    if name in _KINDS_BY_NAME:
        return _KINDS_BY_NAME[name]
    return "choice" if _choices_of(name, schema) else _KINDS_BY_TYPE.get(_main_type(schema).get("type", ""), "")


def _choices_of(name: str, schema: dict[str, Any]) -> tuple[str, ...]:
    if name == "type":
        return DAMAGE_TYPES
    if "anyOf" in schema and _main_type(schema).get("type") == "boolean":
        return ("yes", "no")  # Leaving it out is a third answer, which a tick cannot give.
    return tuple(_main_type(schema).get("enum", ()))


def _main_type(schema: dict[str, Any]) -> dict[str, Any]:
    return dict(schema.get("anyOf", [schema])[0])
