"""Filling in the library's templates: stat block keys whose text has placeholders, such as `{level + 2}`."""

import re
from collections.abc import Mapping
from typing import Any

from scathe.dice.notation import DiceSum, parse_dice

Keys = dict[str, Any]
"""Some keys of a stat block or of a power, as an encounter file has them."""
Values = Mapping[str, int | str]

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_WHOLE_NUMBER = re.compile(r"-?\d+")


def filled(template: Any, values: Values) -> Any:
    """The template with every placeholder replaced. A placeholder is a name, or a sum of names and numbers.

    A phrase whose bonus comes to nothing is left out of its list. A name that has no value raises `KeyError`.
    """
    if isinstance(template, dict):
        return {filled(key, values): filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        items = [filled(item, values) for item in template]
        return [item for item in items if not str(item).removeprefix("self: ").startswith("+0 ")]
    if not isinstance(template, str) or "{" not in template:
        return template
    text = _PLACEHOLDER.sub(lambda found: _value_of(found[1], values), template)
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def _value_of(expression: str, values: Values) -> str:
    terms = [term if term.isdecimal() else values[term] for term in expression.split(" + ")]
    if len(terms) == 1:
        return str(terms[0])
    return str(sum((DiceSum(flat=term) if isinstance(term, int) else parse_dice(term) for term in terms), DiceSum()))


def reached(by_threshold: Values, number: int) -> int | str:
    """The value under the highest threshold that `number` has reached, as in `{ 1 = "1d8", 11 = "2d8" }`."""
    thresholds = sorted(by_threshold, key=int)
    return by_threshold[next((each for each in reversed(thresholds) if int(each) <= number), thresholds[0])]


def merged(keys: Keys, more: Keys) -> Keys:
    """Both sets of keys. Lists are joined, and any other value of `more` replaces the earlier one."""
    joined = {key: [*keys[key], *value] for key, value in more.items() if isinstance(keys.get(key), list)}
    return keys | more | joined
