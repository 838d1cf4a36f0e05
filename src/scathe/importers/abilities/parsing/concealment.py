"""Smoke, mist and the like, which conceal the creatures inside and hide everyone else from them."""

import re

from scathe.importers.abilities.parsing.reading import Reading
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.scanning.sentences import Owner

_PLACE = r"(?:it|them|(?:the|this|its|user's) [a-z' ]{3,30}?)"
_INSIDE = rf"(?:(?:all |any )?creatures|everything|everyone|those) (?:(?:with)?in|inside(?: of)?) {_PLACE}"
_OUTSIDE = rf"(?:(?:all |any )?creatures|everything|those) outside(?: of)?(?: {_PLACE})?"
_IS_CONCEALED = r"(?:are|is|becomes?) concealed"
_CONCEALS = re.compile(
    rf"{_INSIDE}(?:, including user,)? {_IS_CONCEALED}(?: by [a-z ]{{3,20}}?)?(?: (?:to|from) {_OUTSIDE})?"
    rf"(?P<both>,? and {_OUTSIDE} {_IS_CONCEALED} (?:to|from) "
    rf"(?:{_INSIDE}|them|(?:creatures|those) (?:within|inside)))?"
    r"|(?P<mist>(?:this|it|the [a-z]{3,12}) has the effects? of (?:an? )?(?:obscuring )?mist(?: spell)?"
    r"(?:, except (?:that )?it fills [a-z' ]{3,30})?)"
)
_UNTIL_ITS_NEXT_TURN = "until the start of its next turn"


def conceals(plain: str) -> bool:
    return bool(_CONCEALS.fullmatch(plain))


def read_concealment(reading: Reading, plain: str, owner: Owner) -> bool:
    """Being dazzled is just what it is like to have everything concealed from oneself."""
    if reading.trigger != "aura" or not (found := _CONCEALS.fullmatch(plain)):
        return False
    names = ["concealed"] * (not owner.sees_through_smoke) + ["dazzled"] * bool(found["both"] or found["mist"])
    reading.in_the_aura += tuple(Outcome("condition", name, duration=_UNTIL_ITS_NEXT_TURN) for name in names)
    reading.conceals_the_user = True
    return True
