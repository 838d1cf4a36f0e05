"""A hero's wounds, conditions and effects, as players are told of them."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from scathe.roster.combatant import PARTY
from scathe.roster.durations import split_duration
from scathe.roster.phrases import Bonus, parse_phrase
from scathe.rules.dice import NONE
from scathe.rules.state import Effect, effects_of
from scathe.table.model.board import Board
from scathe.table.model.dealt_wounds import dealt_wounds
from scathe.table.model.member import Member
from scathe.table.model.member_effects import is_named_effect, note_on
from scathe.table.views.badges import Badge
from scathe.table.views.cards import Card

_AFFLICTED = "A poison, a disease or a curse. The GM knows which, and the table asks for each save."


class Mark(NamedTuple):
    text: str
    meaning: str = ""
    lasts: str = ""


def marks_of(board: Board, card: Card) -> list[Mark]:
    """Players feel what a foe did to a hero, but are not told the ability's name, its DC or when it will end."""
    marks = (_mark(board, card.member, badge) for badge in card.badges)
    return list(dict.fromkeys(mark for mark in marks if mark))


def wounds_of(hero: Member) -> list[Mark]:
    """A wound with no effects of its own does what its rank does, which is explained among the conditions."""
    effects = {wound.name: f"It gives {wound.effects}." for wound in dealt_wounds(hero.state) if wound.effects}
    return [
        Mark(wound.name, f"{effects.get(wound.name, '')} It is a rank of {wound.mark.capitalize()}.".lstrip())
        for wound in hero.wounds
    ]


def _mark(board: Board, hero: Member, badge: Badge) -> Mark | None:
    sources = list(_effects_behind(hero, badge))
    if all(_comes_from_the_party(board, hero, effect) for effect in sources):
        can_name_everyone = all(_is_known_by_name(board, who) for effect in sources for who in _involved_in(effect))
        return Mark(badge.text, badge.explanation, badge.lasts if can_name_everyone else "")
    if badge.kind == "affliction":
        return Mark("afflicted", _AFFLICTED)
    if badge.kind == "immunity":
        return None
    if badge.kind == "effect":
        return Mark("an effect", " ".join(f"{phrase}." for effect in sources for phrase in _modifiers_of(effect)))
    return Mark(badge.text, badge.explanation)


def _modifiers_of(effect: Effect) -> Iterator[str]:
    """Its bonuses and penalties, without their DC or their duration."""
    for phrase in json.loads(effect.condition.written or "{}").get("phrases", ()):
        if isinstance(parse_phrase(phrase).meaning, Bonus):
            yield split_duration(" ".join(phrase.lower().split()).partition(" (dc")[0])[0]


def _effects_behind(hero: Member, badge: Badge) -> Iterator[Effect]:
    for effect in effects_of(hero.state):
        if badge.name == ((is_named_effect(effect) and effect.name) or effect.condition.name):
            yield effect


def _comes_from_the_party(board: Board, hero: Member, effect: Effect) -> bool:
    """So does an effect that the GM added in the open. A poison's stage counts its victim as its source."""
    if effect.condition.affliction or effect.of_stage:
        return False
    if effect.source == NONE:
        return note_on(hero, effect) is not None
    return board.members[effect.source].side == PARTY and _is_known_by_name(board, effect.source)


def _involved_in(effect: Effect) -> set[int]:
    return {effect.source, effect.whose, effect.versus} - {NONE}


def _is_known_by_name(board: Board, who: int) -> bool:
    return not (board.members[who].hidden or board.members[who].mask)
