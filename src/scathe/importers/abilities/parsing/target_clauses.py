"""Whom an ability reaches, from the words that describe its targets and its area."""

import re

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.scanning.vocabulary import CONDITION, CREATURE_TRAITS, SIZE, count_in
from scathe.importers.json_access import Table
from scathe.library.areas import SHAPES, Area

_CROWD = re.compile(r"^(?:each|all|every|any)|(?:s|everyone|anyone|those)$")
_REFERS_BACK = re.compile(r"(?:the|that|this|these) ")
_PLAIN_WORDS = re.compile(
    r"each|all|every|any|number|of|an?|up|to|one|two|three|four|five|six|seven|eight|\d|or|and|smaller|adjacent"
    r"|random|such|other"
    rf"|nearby|single|different|same|triggering|affected|targeted|enemy|allied|willing|breathing|{SIZE}|{CONDITION}"
    rf"|{'|'.join(CREATURE_TRAITS)}|non.*"
)
_UNSIZED_AREA = Area("burst", 20)
_ADJACENT_FEET, _MELEE_FEET = 5, 10
_WITHIN_REACH = Area("emanation", _MELEE_FEET).targets


def note_target(reading: Reading, text: str) -> None:
    """Record a mention of the targets, such as `each living creature`."""
    refers_back = bool(_REFERS_BACK.match(text))
    is_plain = all(_PLAIN_WORDS.fullmatch(word.strip(",")) for word in text.split()[:-1])
    if not (refers_back or is_plain or (reading.trigger == "other" and not reading.has_check)):
        raise UnreadableError
    needs = [need for need in _requirements(text) if need not in reading.requires]
    needs = [need for need in needs if need == "holding" or not refers_back]
    largest = first(rf"{SIZE}(?= (?:or|and) smaller)", text)
    is_ally, is_crowd = bool(re.search(r"\ball(?:y|ies|ied)\b", text)), bool(_CROWD.search(text))
    is_settled = bool(reading.outcomes or reading.save)
    if is_settled and reading.has_target and (needs or largest or is_ally != reading.helps_allies):
        if not refers_back:
            raise UnreadableError
        return
    if reading.strikes and is_crowd and not refers_back and "different" not in text and not count_in(text):
        if len(reading.strikes) > 1 or reading.outcomes:
            raise UnreadableError
        reading.targets = _WITHIN_REACH
        reading.strikes *= _WITHIN_REACH
    reading.require(*needs)
    if "adjacent" in text and is_crowd and not reading.feet:
        reading.feet = _ADJACENT_FEET
    reading.traits += ("melee",) * (reading.trigger == "damaged" and "adjacent" in text)
    reading.largest = largest or reading.largest
    reading.has_target, reading.helps_allies = True, is_ally
    reading.is_crowd |= is_crowd and not refers_back
    if "different" in text and reading.strikes:
        if len(reading.strikes) == 1:
            raise UnreadableError
        reading.targets = len(reading.strikes)
    elif (count := count_in(text)) and count > 1:
        reading.targets = count


def trait_singled_out(reading: Reading, text: str) -> str:
    """The trait in `holy creatures`, where those are some of the targets that already save."""
    words = text.removeprefix("a ").removeprefix("an ").removeprefix("any ").split()
    is_new = len(words) == 2 and words[0] in CREATURE_TRAITS and f"target {words[0]}" not in reading.requires
    return words[0] if is_new and reading.save and reading.has_target else ""


def _requirements(text: str) -> list[str]:
    needs = [f"target not {kind}" for kind in re.findall(r"\bnon-?([a-z]+)", text)]
    needs += [
        f"target {word}"
        for word in re.findall(r"[a-z-]+", text.replace("humanoids", "humanoid"))
        if word in CREATURE_TRAITS
    ]
    if condition := first(CONDITION, text):
        needs.append("holding" if condition in ("grabbed", "restrained") else f"target {condition}")
    return needs


def area_in(text: str) -> Area:
    shape = first("|".join(SHAPES), text) or ("burst" if "radius" in text else "emanation")
    return Area(shape, int(first(r"\d+", text)))


def reach(reading: Reading) -> Table:
    """The `targets` and `traits` of the power."""
    feet = reading.feet
    answers_one = reading.trigger in ("hit", "critically hit", "damaged") and not (reading.area or feet)
    if reading.targets or answers_one:
        keys: Table = {"targets": reading.targets, "traits": []}
    elif (
        reading.area
        and not reading.strikes
        and (reading.is_crowd or reading.trigger == "aura" or not (reading.has_target and feet))
    ):
        return reading.area.reach()
    elif (reading.is_crowd or reading.trigger in ("aura", "dies")) and not (reading.strikes or reading.rides_on):
        return (Area("emanation", feet) if feet else _UNSIZED_AREA).reach()
    else:
        keys = {"traits": []}
    if feet and feet > _MELEE_FEET and not reading.strikes:
        keys["traits"].append("ranged")
    return keys
