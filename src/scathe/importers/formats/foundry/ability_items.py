"""Foundry's action items, in the shape that the reader of rules text takes."""

import re
from dataclasses import replace

from scathe.importers.formats.foundry.actor import Item, slug
from scathe.importers.formats.foundry.markup import label_words
from scathe.importers.json_access import keyword, text, whole
from scathe.importers.text.ability_text import AbilityText, Cost, Timing

_GLOSSARY = re.compile(r"@Localize\[([\w.]*Glossary[\w.]*)\]")
_TIMES = {1: "once", 2: "twice", 3: "three times"}
_PERIODS = {"pt1m": "minute", "pt10m": "10 minutes", "pt1h": "hour", "pt24h": "day"}
_PERIODS |= {"p1w": "week", "p1m": "month", "p1y": "year"}


def ability_text(item: Item, damage_is_in_strikes: bool = False) -> AbilityText:
    ability = AbilityText.parse(item.name, item.description, _cost(item), item.traits)
    return replace(
        ability,
        frequency=ability.frequency or _frequency(item),
        glossary=glossary_entry(text(item.system, "description")),
        in_fights=keyword(item.system, "category", "actionCategory") != "interaction",
        damage_is_in_strikes=damage_is_in_strikes,
    )


def glossary_entry(markup: str) -> str:
    """The entry of the glossary that the markup refers to, such as `improved-grab`. It is empty if there is none."""
    reference = _GLOSSARY.search(markup)
    return slug(label_words(reference[1])) if reference else ""


def _cost(item: Item) -> Cost:
    match keyword(item.system, "actionType"):
        case "action":
            return Cost.of_actions(whole(item.system, "actions") or 1)
        case "reaction" | "free" as timing:
            return Cost(Timing(timing))
    return Cost()


def _frequency(item: Item) -> str:
    """The sheet's counter of uses, in a stat block's words."""
    count, period = whole(item.system, "frequency.max"), keyword(item.system, "frequency.per")
    if not count or not period:
        return ""
    return f"{_TIMES.get(count, f'{count} times')} per {_PERIODS.get(period, period)}"
