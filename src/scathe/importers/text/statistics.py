"""Speeds, skills and bonuses to saves, as stat blocks word them."""

import re

from scathe.importers.text.ability_text import AbilityText
from scathe.importers.text.printed_numbers import number_after
from scathe.library.arithmetic import SKILL_ATTRIBUTES

_LAND_SPEED = re.compile(r"(?:Speed:? ?)?(?:land |walk )?(\d+)", re.IGNORECASE)
_OTHER_SPEED = re.compile(r"\b(?:burrow|climb|fly|swim):? (?:speed )?(\d+)", re.IGNORECASE)
_SAVE_BONUS = re.compile(
    r"\+\d (?:status|circumstance) (?:bonus )?(?:to|on) (?:(?!, ?\+\d)[^;()]){1,80}", re.IGNORECASE
)


def speed_in(wording: str) -> int | None:
    """The land Speed of `25 feet, fly 40 feet`. A creature that cannot walk has its fastest other Speed."""
    on_land = [int(found[1])] if (found := _LAND_SPEED.match(wording)) else []
    if any(on_land):
        return on_land[0]
    return max([*on_land, *map(int, _OTHER_SPEED.findall(wording))], default=None)


def skills_in(wording: str) -> dict[str, int | None]:
    """The modifiers of `Athletics +12 (+14 to Climb), Stealth +9`, without those that apply only sometimes."""
    plain = re.sub(r"\([^()]*\)", "", wording)
    return {skill: number_after(skill, plain) for skill in SKILL_ATTRIBUTES}


def save_bonuses_in(wording: str) -> list[AbilityText]:
    """A note beside the saves, such as `+1 status to all saves vs. magic`, as an ability with that name."""
    return [AbilityText(bonus.strip(" .,")) for bonus in _SAVE_BONUS.findall(wording)]
