"""How grave a row, a condition or a state of health is, from 0 to 4. That sets its colour, and never stands alone."""

import re
from functools import lru_cache

_WORDS_BY_HARM = {
    4: ("dead",),
    3: ("down", "dying", "unconscious", "incapacitated", "doomed"),
    2: ("bloodied", "injury", "injuries", "maimed", "wounded", "disabled", "staggered", "persistent"),
    1: ("hit", "hits", "bruised", "hurt", "dazed", "slowed"),
}


@lru_cache(maxsize=1024)
def harm_of(name: str) -> int:
    words = set(re.findall("[a-z]+", name.lower()))
    return next((harm for harm, known in _WORDS_BY_HARM.items() if words.intersection(known)), 0)
