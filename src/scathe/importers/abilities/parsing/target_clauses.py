"""Whom an ability reaches, from the words that describe its targets and its area."""

import re

from scathe.importers.abilities.parsing.provisos import proviso_in
from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.scanning.vocabulary import (
    CONDITION,
    COUNT,
    QUALIFIER,
    SIZE,
    STATE,
    count_in,
    kind_named,
    trait_named,
)
from scathe.importers.json_access import Table
from scathe.library.areas import SHAPES, Area

_CROWD = re.compile(r"^(?:each|all|every|any)|(?:s|everyone|anyone|those)$")
_REFERS_BACK = re.compile(r"(?:the|that|this|these|each of th[eo]se) ")
_PLAIN = re.compile(rf"(?:(?:each|all|every|any number of|any|an?|another|up to|{COUNT}) )*(?:{QUALIFIER},? )*[a-z-]+")
"""A mention of targets in which every word before the noun is understood."""
_LIMIT = re.compile(r" (?=that |who |with|able )")
MOST_HELD = 4
"""How many creatures one user is taken to be able to hold."""
_UNSIZED_AREA = Area("burst", 20)
_ADJACENT_FEET, _MELEE_FEET = 5, 10
_WITHIN_REACH = Area("emanation", _MELEE_FEET).targets


def note_target(reading: Reading, text: str) -> None:
    """Record a mention of the targets, such as `each living creature`."""
    text = text.replace("living or undead", "non-construct")
    refers_back = bool(_REFERS_BACK.match(text))
    noun, *limit = _LIMIT.split(text, maxsplit=1)
    if not (refers_back or _PLAIN.fullmatch(noun) or (reading.trigger == "other" and not reading.has_check)):
        raise UnreadableError
    if re.match("(?:an?|one) willing", noun):
        raise UnreadableError  # It is a favour, whose good and bad sides cannot be told apart.
    needs = [need for need in requirements_in(noun) if need == "holding" or not refers_back] + _limits(*limit)
    needs += ["holding", "target swallowed"] * bool(re.search("swallowed|engulfed", noun))
    needs += [f"target {size}-or-larger" for size in re.findall(rf"({SIZE}) (?:or|and) larger", noun)]
    needs = [need for need in needs if need not in reading.requires]
    largest = first(rf"{SIZE}(?= (?:or|and) smaller)", noun)
    is_ally, is_crowd = bool(re.search(r"\ball(?:y|ies|ied)\b", noun)), bool(_CROWD.search(noun))
    is_settled = bool(reading.outcomes or reading.save)
    if is_settled and reading.has_target and (needs or largest or is_ally != reading.helps_allies):
        if limit or not refers_back:
            raise UnreadableError
        return
    if "random" in noun:
        reading.leave_out("that its target is picked at random")
    is_one_held = is_settled and "holding" in reading.requires
    _note_number(reading, noun, is_crowd and not (refers_back or is_one_held))
    reading.require(*needs)
    is_one_of_two = any(need != "holding" and not re.search(" not | or ", need) for need in needs)
    if is_one_of_two and (other := first(rf"(?<= or ){STATE}", text)):
        reading.leave_out(f"its use on a creature that is {other}")
    if "adjacent" in noun and is_crowd and not reading.feet:
        reading.feet = _ADJACENT_FEET
    reading.traits += ("melee",) * (reading.trigger == "damaged" and "adjacent" in noun)
    reading.largest = largest or reading.largest
    reading.has_target, reading.helps_allies = True, is_ally


def _note_number(reading: Reading, noun: str, is_crowd: bool) -> None:
    """Record how many targets there are. A Strike against each creature is as many Strikes."""
    count = count_in(noun)
    if reading.strikes and re.search("different|separate", noun):
        if len(reading.strikes) == 1:
            if not count or count == 1 or reading.outcomes:
                raise UnreadableError
            reading.strikes *= count
        reading.targets = count or len(reading.strikes)
    elif count and count > 1:
        if reading.strikes and reading.has_target and "holding" in reading.requires:
            raise UnreadableError  # The Strike has its target, so these are other creatures.
        reading.targets = count
        reading.strikes *= count if len(reading.strikes) == 1 and not reading.outcomes else 1
    elif reading.strikes and is_crowd and not count:
        if len(reading.strikes) > 1 or reading.outcomes:
            raise UnreadableError
        reading.targets = _WITHIN_REACH
        reading.strikes *= _WITHIN_REACH
    is_just_one = bool(re.match("one |a single ", noun)) and not (reading.has_check or reading.area)
    reading.is_crowd = is_crowd or (reading.is_crowd and not is_just_one)


def singled_out(reading: Reading, text: str, opens_sentence: bool) -> str:
    """The proviso in `holy creatures`, where those are some of the targets of a check that has been read already."""
    has_targets = reading.has_target or (opens_sentence and reading.does_anything)
    follows_a_check = (reading.save and has_targets) or (reading.strikes and opens_sentence)
    proviso = proviso_in(text) if follows_a_check and not _REFERS_BACK.match(text) else ""
    known = {*reading.requires, f"target {reading.largest}-or-smaller"}
    is_held = proviso in ("grabbed", "restrained") and "holding" in known
    return "" if is_held or f"target {proviso}" in known else proviso


def _limits(limit: str = "") -> list[str]:
    """What `that is prone` or `without the fire trait` requires."""
    if not limit:
        return []
    if "cast spells" in limit:
        return ["target spellcaster"]
    name = first(r"\w+(?= trait)", limit) or first(STATE, limit)
    if re.search("n't|not |without|lack", limit):
        return [f"target not {barred}" for barred in re.findall(STATE, limit) or [name]]
    states = re.findall(STATE, limit)
    return [any_of(states if states and states == re.findall(CONDITION, limit) else [name])]


def requirements_in(text: str) -> list[str]:
    needs = [f"target not {kind_named(kind) or kind}" for kind in re.findall(r"\bnon-?([a-z]+)", text)]
    traits = map(trait_named, re.findall(r"[a-z-]+", text))
    needs += [f"target {trait}" for trait in traits if trait]
    return [*needs, any_of(conditions)] if (conditions := re.findall(CONDITION, text)) else needs


def any_of(conditions: list[str]) -> str:
    """The requirement that the target has one of these conditions."""
    if set(conditions) <= {"grabbed", "restrained"}:
        return "holding"
    return f"target {' or '.join(dict.fromkeys(conditions))}"


def area_in(text: str) -> Area:
    shape = first("|".join(SHAPES), text) or ("burst" if "radius" in text else "emanation")
    return Area(shape, int(first(r"\d+", text)))


def reach(reading: Reading) -> Table:
    """The `targets` and `traits` of the power."""
    feet = reading.feet
    names_one = reading.trigger == "dies" and reading.has_target and not reading.is_crowd
    answers_one = (names_one or reading.trigger in ("hit", "critically hit", "damaged")) and not (reading.area or feet)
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
