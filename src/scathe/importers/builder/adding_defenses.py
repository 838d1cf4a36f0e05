"""Adds immunities, weaknesses, resistances, healing and a shield to a draft, for every format."""

import re
from collections.abc import Iterable

from scathe.errors import ScatheError
from scathe.importers.builder.draft import LIFELESS, Draft
from scathe.importers.text.defense_lines import (
    Adjustment,
    adjustments,
    alternatives,
    healing_in,
    labelled_lists,
    split_list,
    with_brackets_closed,
)
from scathe.importers.text.printed_numbers import number_in
from scathe.roster import words
from scathe.roster.values import LONGEST_NAME
from scathe.rules.tags import TAG_WORDS

_OTHER_WORDS = {
    "negative-energy": "void",
    "diseased": "disease",
    "paralyze": "paralyzed",
    "confusion": "confused",
    "vorpal": "adamantine",
}


def add_immunities(draft: Draft, typed: Iterable[str]) -> None:
    for immunity in typed:
        if words.word(immunity) == "object-immunities":
            draft.immunities += [*LIFELESS, "mental"]
        elif words.word(immunity).startswith("magic"):
            draft.leave_out("immunity to magic")
        elif word := _defense_word(draft, immunity, "immunity"):
            draft.immunities.append(word)


def add_weakness(draft: Draft, weakness: Adjustment) -> None:
    _add_amount(draft, "weaknesses", "weakness", weakness)


def add_resistance(draft: Draft, resistance: Adjustment) -> None:
    if not (word := _add_amount(draft, "resistances", "resistance", resistance)):
        return
    for key, typed in resistance.qualifiers.items():
        if kept := [each for one in typed if (each := _exception(draft, one))]:
            draft.keys.setdefault(key, {})[word] = kept


def remove_adjustment(draft: Draft, key: str, typed: str) -> None:
    """Take one entry out of `weaknesses` or `resistances`."""
    qualifiers = ("resistance_exceptions", "resistance_doubled") if key == "resistances" else ()
    for name in (key, *qualifiers):
        draft.keys.get(name, {}).pop(words.word(typed), None)


def _add_amount(draft: Draft, key: str, kind: str, adjustment: Adjustment) -> str | None:
    """Enter the amount and return the word that it is under. Return `None` if it has none or a higher one is there."""
    word = _defense_word(draft, adjustment.to, kind)
    if not word:
        return None
    if not adjustment.amount:
        draft.leave_out(word.replace("-", " "))
        return None
    if word not in TAG_WORDS:
        draft.leave_out(f"{kind}: {word.replace('-', ' ')}")
    amounts = draft.keys.setdefault(key, {})
    if adjustment.amount <= amounts.get(word, 0):
        return None
    amounts[word] = adjustment.amount
    return word


def _exception(draft: Draft, typed: str) -> str | None:
    word = _defense_word(draft, typed, "exception")
    if not word or word in TAG_WORDS:
        return word
    # A blow is matched on one word, so "magical silver" is met by any silver.
    draft.leave_out(f"resistance except to {typed}")
    last = words.word(word.rpartition("-")[2])
    return last if last in TAG_WORDS else None


def _defense_word(draft: Draft, typed: str, kind: str) -> str | None:
    try:
        word = words.defense_word(typed.partition("(")[0][:LONGEST_NAME])
    except ScatheError:
        draft.leave_out(f"{kind}: {typed}")
        return None
    if (bare := words.word(word.removesuffix("-damage"))) in TAG_WORDS:
        return bare
    return _OTHER_WORDS.get(word, word)


def add_healing(draft: Draft, beside_hit_points: str) -> None:
    keys, conditional = healing_in(with_brackets_closed(beside_hit_points))
    draft.keys |= keys
    for healing in conditional:
        draft.leave_out(healing)
    if re.search(r"(?:void|negative) healing", beside_hit_points, re.IGNORECASE):
        draft.immunities.append("void")
        draft.keys["void_healing"] = True


def add_hit_points_line(draft: Draft, wording: str) -> None:
    """Add what a printed stat block lists after HP: healing, immunities, weaknesses and resistances."""
    wording = with_brackets_closed(wording)
    add_healing(draft, wording)
    for label, listing in labelled_lists(wording):
        if label == "immunities":
            items = split_list(listing)
            add_immunities(draft, [word for item in items for word in ([item] if "(" in item else alternatives(item))])
        else:
            add = add_weakness if label == "weaknesses" else add_resistance
            for adjustment in adjustments(listing):
                add(draft, adjustment)


def add_shield(draft: Draft, bonus: int, hardness: int | None, hp: int | None, can_block: bool) -> None:
    draft.keys["shield"] = {"bonus": bonus, "hardness": (hardness or 0) if can_block else 0, "hp": hp or None}
    if can_block and not hardness:
        draft.leave_out("Shield Block")


def add_listed_shield(draft: Draft, beside_ac: str, items: str) -> None:
    """A printed stat block gives the AC with the shield raised, and its Hardness among the items."""
    block = " ".join(ability["text"] for ability in draft.abilities if ability["name"].lower() == "shield block")
    hardness = number_in(r"Hardness (\d+)", items) or number_in(r"damage by (\d+)", block)
    hp = number_in(r"Hardness \d+, HP (\d+)", items)
    raised_ac = number_in(r"(\d+) (?:with|while|when)[\w ]{0,12}shield", beside_ac) or 0
    if raised_ac > (ac := draft.keys.get("ac") or raised_ac):
        add_shield(draft, raised_ac - ac, hardness, hp, draft.has_ability("shield block"))
