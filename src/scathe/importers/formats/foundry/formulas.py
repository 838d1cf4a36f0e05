"""Evaluates the predicates and the arithmetic formulas in Foundry's rule elements."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping, Set
from typing import Any

from scathe.importers.json_access import keyword, whole

_LONGEST_FORMULA = 400
_REFERENCE = re.compile(r"@(\w+(?:\.\w+(?:-[a-z]+)*)*)")
"""`@actor.level`. A dash is part of the path only before a letter, so that `@actor.level-1` subtracts."""
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "eq": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = _COMPARISONS | {
    "floor": math.floor,
    "ceil": math.ceil,
    "max": max,
    "min": min,
    "clamp": lambda value, low, high: max(low, min(value, high)),
    "ternary": lambda test, yes, no: yes if test else no,
    "when": lambda test, value: value if test else None,
    "btwn": lambda value, low, high: low <= value <= high,
    "match": lambda *cases: next((case for case in cases if case is not None), 0),
}
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def holds(predicate: Any, options: Set[str]) -> bool:
    """Whether a predicate is true of the roll options. A missing predicate is always true."""
    if isinstance(predicate, str):
        return predicate in options or keyword(predicate) in options
    if isinstance(predicate, dict):
        return all(_joined(word, terms, options) for word, terms in predicate.items() if word != "label")
    return all(holds(term, options) for term in predicate or ())


def _joined(word: str, terms: Any, options: Set[str]) -> bool:
    if word in _COMPARISONS:
        left, right = (_number_of(term, options) for term in terms)
        return left is not None and right is not None and bool(_COMPARISONS[word](left, right))
    truths = [holds(term, options) for term in (terms if isinstance(terms, list) else [terms])]
    match word:
        case "and" | "all":
            return all(truths)
        case "or" | "any":
            return any(truths) or not truths
        case "not" | "nor":
            return not any(truths)
        case "nand":
            return not all(truths)
    return word == "xor" and sum(truths) == 1


def _number_of(term: Any, options: Set[str]) -> int | None:
    """A number, or the one that ends an option: `self:level` is 5 given `self:level:5`."""
    if not isinstance(term, str):
        return whole(term)
    return next((whole(option.removeprefix(f"{term}:")) for option in options if option.startswith(f"{term}:")), None)


def evaluate(formula: Any, known: Mapping[str, int]) -> int | None:
    """The value of a formula such as `floor(@actor.level/2)`, or `None` if it draws on anything not `known`."""
    if isinstance(formula, dict):
        level = known.get("actor.level", 0)
        rows = [row for row in formula.get("brackets", ()) if row.get("start", 0) <= level <= row.get("end", level)]
        return evaluate(rows[0].get("value"), known) if rows else 0
    if not isinstance(formula, str) or len(formula) > _LONGEST_FORMULA:
        return whole(formula)
    filled = _REFERENCE.sub(lambda name: f"({known.get(name[1].replace('.system.', '.'))})", formula)
    try:
        return math.floor(float(_value(ast.parse(filled.strip(), mode="eval").body)))
    except (SyntaxError, ValueError, TypeError, ArithmeticError):
        return None


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand)
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError("not arithmetic")
