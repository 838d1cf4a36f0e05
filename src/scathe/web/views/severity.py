"""The severity of a row, a condition or a state of health, from 0 to 4. It sets the colour of the word."""

import re
from functools import lru_cache

_WORDS_BY_SEVERITY = {
    4: ("dead",),
    3: ("down", "dying", "unconscious", "incapacitated", "doomed"),
    2: ("bloodied", "injury", "injuries", "maimed", "wounded", "disabled", "staggered", "persistent"),
    1: ("hit", "hits", "bruised", "hurt", "dazed", "slowed"),
}


@lru_cache(maxsize=1024)
def severity_of(name: str) -> int:
    words = set(re.findall("[a-z]+", name.lower()))
    return next((severity for severity, known in _WORDS_BY_SEVERITY.items() if words.intersection(known)), 0)
