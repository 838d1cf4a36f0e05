"""The phrases in the TOML files beside this one, and which of them suit a body."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from scathe.roster.bodies import Body

Phrases = dict[str, Any]
"""Lists by occasion, such as `lands` or `kills`, with more of them under `beast` and `person`."""


@cache
def phrases(file: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{file}.toml").read_text(encoding="utf-8"))


def damage_phrases(damage_type: str) -> Phrases:
    groups: dict[str, Phrases] = phrases("damage")
    return next(group for group in groups.values() if damage_type in group["types"])


def _particular_to(body: Body, told: Phrases, occasion: str) -> list[Any]:
    tiers = {"other": (), "beast": ("beast",), "person": ("beast", "person")}[body]
    return [phrase for tier in tiers for phrase in told.get(tier, {}).get(occasion, ())]


def sentences_for(body: Body, told: Phrases, occasion: str) -> list[str]:
    return [*told[occasion], *_particular_to(body, told, occasion)]


def wounds_for(body: Body, told: Phrases) -> list[str]:
    """The names of wounds. A person's is always to some part of it, and never a vague one."""
    vague = [] if body == "person" else told["wounds"]
    return [*vague, *_particular_to(body, told, "wounds")]


def wound_sentences(body: Body, told: Phrases) -> list[str]:
    """The sentences for all of `wounds_for`."""
    return [sentence for name in wounds_for(body, told) for sentence in phrases("wounds")["told"][name]]
