"""The phrases in the TOML files beside this one, and which of them suit a body."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from scathe.roster.bodies import Body

Phrases = dict[str, Any]
"""A list of phrases for each occasion, such as `lands` or `kills`. The tables `beast` and `person` add more."""


@cache
def phrases(file: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{file}.toml").read_text(encoding="utf-8"))


def damage_phrases(damage_type: str) -> Phrases:
    groups: dict[str, Phrases] = phrases("damage")
    return next(group for group in groups.values() if damage_type in group["types"])


def _particular_to(body: Body, phrase_group: Phrases, occasion: str) -> list[Any]:
    tiers = {"other": (), "beast": ("beast",), "person": ("beast", "person")}[body]
    return [phrase for tier in tiers for phrase in phrase_group.get(tier, {}).get(occasion, ())]


def sentences_for(body: Body, phrase_group: Phrases, occasion: str) -> list[str]:
    return [*phrase_group[occasion], *_particular_to(body, phrase_group, occasion)]


def wounds_for(body: Body, phrase_group: Phrases) -> list[str]:
    """The names of the wounds that this body can take. A person's wounds always name a part of the body."""
    vague = [] if body == "person" else phrase_group["wounds"]
    return [*vague, *_particular_to(body, phrase_group, "wounds")]


def wound_sentences(body: Body, phrase_group: Phrases) -> list[str]:
    """The sentences for all of `wounds_for`."""
    return [sentence for name in wounds_for(body, phrase_group) for sentence in phrases("wounds")["told"][name]]
