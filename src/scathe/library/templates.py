"""Filling in the library's templates: stat block keys whose text has placeholders, such as `{level + 2}`."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from scathe.dice.notation import DiceSum, parse_dice

Keys = dict[str, Any]
"""Some keys of a stat block or of a power, as an encounter file has them."""
Values = Mapping[str, int | str]

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")
_EACH_STEP = " a step"
_WHOLE_NUMBER = re.compile(r"-?\d+")


def filled(template: Any, values: Values) -> Any:
    """The template with every placeholder replaced.

    A placeholder is a name, or a sum of names, numbers and dice. In `{6d6 + 2d6 a step}`, the last term is multiplied
    by the value named `steps`.

    A phrase whose bonus comes to nothing is left out of its list. A name that has no value raises `KeyError`.
    """
    if isinstance(template, dict):
        return {key: filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        items = [filled(item, values) for item in template]
        return [item for item in items if not str(item).removeprefix("self: ").startswith("+0 ")]
    if not isinstance(template, str) or "{" not in template:
        return template
    text = _PLACEHOLDER.sub(lambda found: _value_of(found[1], values), template)
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def _value_of(expression: str, values: Values) -> str:
    terms = expression.split(" + ")
    if len(terms) == 1:
        return str(values[expression])
    counts: Counter[int] = Counter()
    flat = 0
    for term in terms:
        times = int(values["steps"]) if term.endswith(_EACH_STEP) else 1
        dice = _dice_of(term.removesuffix(_EACH_STEP), values)
        flat += times * dice.flat
        for count, sides in dice.groups:
            counts[sides] += times * count
    return str(DiceSum(tuple((count, sides) for sides, count in counts.items() if count), flat))


def _dice_of(term: str, values: Values) -> DiceSum:
    value = values[term] if term.isidentifier() else term
    return DiceSum(flat=value) if isinstance(value, int) else parse_dice(value)


def reached(by_threshold: Values, number: int) -> int | str:
    """The value under the highest threshold that `number` has reached, as in `{ 1 = "1d8", 11 = "2d8" }`."""
    thresholds = sorted(by_threshold, key=int)
    return by_threshold[next((key for key in reversed(thresholds) if int(key) <= number), thresholds[0])]


def merged(keys: Keys, more: Keys) -> Keys:
    """Both sets of keys. Lists are joined, and any other value of `more` replaces the earlier one."""
    joined = {key: [*keys[key], *value] for key, value in more.items() if isinstance(keys.get(key), list)}
    return keys | more | joined
