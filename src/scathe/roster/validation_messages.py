"""Rewords pydantic's validation errors for people who have never heard of pydantic."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scathe.errors import ScatheError, quoted
from scathe.wording import counted

_MAX_PROBLEMS_SHOWN = 5
_EXAMPLE_TABLES = {
    "weaknesses": "{ cold = 5 }",
    "resistances": "{ physical = 3 }",
    "persistent": '{ bleed = "1d4" }',
    "plus": '{ fire = "1d6" }',
    "skills": "{ athletics = 14 }",
    "shield": "{ bonus = 2, hardness = 5, hp = 20 }",
    "regeneration": '{ amount = 20, stopped_by = ["fire"] }',
    "reinforcements": "{ each = 2, total = 20 }",
}
"""What to show to someone who wrote something other than a table for one of these keys."""
_HOW_TO_WRITE = {
    "bool": "write true or false",
    "float": "write a number",
    "int": "write a whole number like 5 or -1",
    "list": "write a list, in square brackets",
    "string": "write text, in quotes",
    "tuple": "write a list, in square brackets",
}
"""By the first word of pydantic's error type, such as `bool_parsing` or `int_type`."""


def refusal(error: ValidationError) -> ScatheError:
    """An error with one line for each problem, which names the key and says how to fix it."""
    return ScatheError("\n  ".join(_described(problem) for problem in error.errors()[:_MAX_PROBLEMS_SHOWN]))


def _described(problem: ErrorDetails) -> str:
    steps = [f" {step + 1}" if isinstance(step, int) else f", {step}" for step in problem["loc"] if step != "[key]"]
    location = "".join(steps).lstrip(", ")
    what = _out_of_bounds(problem) or _wrong_value(problem, key=location.rpartition(" ")[2])
    return f"{location}: {what}" if location else what


def _out_of_bounds(problem: ErrorDetails) -> str | None:
    given = quoted(problem["input"])
    match problem["type"], problem.get("ctx", {}):
        case "less_than_equal", {"le": limit}:
            return f"{given} is too high; use {limit} or less"
        case "less_than", {"lt": limit}:
            return f"{given} is too high; use less than {limit}"
        case "greater_than_equal", {"ge": limit}:
            return f"{given} is too low; use {limit} or more"
        case "greater_than", {"gt": limit}:
            return f"{given} is too low; use more than {limit}"
        case "too_long", {"max_length": limit}:
            return f"there are too many; list at most {limit:,}"
        case "too_short" | "string_too_short", {"min_length": 1}:
            return "is empty; list at least one" if problem["type"] == "too_short" else "is empty; write something"
        case "too_short", {"min_length": limit}:
            return f"there are too few; list at least {limit:,}"
        case "string_too_long", {"max_length": limit}:
            return f"is too long; use at most {counted(limit, 'character')}"
    return None


def _wrong_value(problem: ErrorDetails, key: str) -> str:
    match problem["type"]:
        case "value_error":
            return str(problem["ctx"]["error"])
        case "missing":
            return "is missing; add it"
        case "model_type" | "dict_type":
            advice = f"write a table, like {_EXAMPLE_TABLES.get(key, '{ key = value }')}"
        case "literal_error":
            advice = f"use {problem['ctx']['expected']}"
        case "finite_number":
            advice = _HOW_TO_WRITE["float"]
        case "int_parsing_size":
            advice = "use a smaller number"
        case "string_unicode":
            advice = "use only printable characters"
        case kind:
            advice = _HOW_TO_WRITE.get(kind.partition("_")[0]) or problem["msg"].replace("Input", "it", 1)
    return f"{quoted(problem['input'])} will not do; {advice}"
