"""The phrases in the TOML files beside this one, and which of them suit a body."""

import tomllib
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from scathe.roster.words import word

Phrases = dict[str, Any]
"""Lists by occasion, such as `lands` or `kills`, with more of them under `flesh` and `person`."""


class Body(Enum):
    ANY = auto()
    """Nothing is assumed of it: an ooze, a ghost, a swarm."""
    FLESH = auto()
    """It bleeds and breathes, in whatever shape: a snake, a spider, a dragon."""
    PERSON = auto()


@cache
def phrases(file: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{file}.toml").read_text(encoding="utf-8"))


def damage_phrases(damage_type: str) -> Phrases:
    groups: dict[str, Phrases] = phrases("damage")
    return next(each for each in groups.values() if damage_type in each["types"])


@lru_cache(maxsize=4096)
def kind_of_weapon(name: str) -> str:
    words = word(name).split("-")
    for kind, told in phrases("weapons").items():
        if any(each.endswith(tuple(told["names"])) for each in words):
            return kind
    return "other"


def _particular_to(body: Body, told: Phrases, occasion: str) -> list[Any]:
    tiers = {Body.ANY: (), Body.FLESH: ("flesh",), Body.PERSON: ("flesh", "person")}[body]
    return [phrase for tier in tiers for phrase in told.get(tier, {}).get(occasion, ())]


def sentences_for(body: Body, told: Phrases, occasion: str) -> list[str]:
    return [*told[occasion], *_particular_to(body, told, occasion)]


def wounds_for(body: Body, told: Phrases, occasion: str) -> list[tuple[str, str]]:
    """Each one's name and sentence. A person's wound is always to some part of it, and never a vague one."""
    vague = [] if body == Body.PERSON else told[occasion]
    return [(name, sentence) for name, sentence in (*vague, *_particular_to(body, told, occasion))]
