"""Actions that are played as two powers: one that leaves an area behind, or one that makes two kinds of check."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from scathe.importers.abilities.parsing.concealment import conceals
from scathe.importers.abilities.parsing.stated_outcomes import duration_of
from scathe.importers.abilities.parsing.unread_words import OCCASIONS
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.text.ability_text import AbilityText, Cost, Timing

_TIME = (
    r"(?:for (?:the next )?(?:\d{1,2}d\d{1,2}|\d{1,2}|an?|one) (?:round|minute|hour)s?"
    r"|until the (?:start|beginning|end) of (?:its|their|his|her|the [a-z' -]{3,30}'s) next turn)"
)
_LASTS = r"(?:remains|lasts|persists|lingers|lasting|lingering)(?: in (?:place|the area))?"
_LASTS_AS_A_SENTENCE = re.compile(
    rf"(?:The|This) [a-z]{{3,12}} {_LASTS} (?P<time>{_TIME})"
    r"(?: before dissipating| or until (?:it is |it's )?dispersed[a-z ]{0,30})?\.?"
)
_LASTS_AS_A_CLAUSE = re.compile(
    rf",? (?:(?:that|which|and) )?{_LASTS} (?P<time>{_TIME})|(?<=emanation) (?P<own>{_TIME})"
)
_AS_MIST = re.compile(r",? with the effects? of (?:[Oo]bscuring )?[Mm]ist\.")
_GRANTS_CONCEALMENT = re.compile(
    r", granting [Cc]oncealment to (?:everything|all creatures) (?:within|inside)(?: it)?\."
)
_AREA = re.compile(r"\d{1,3}-foot(?:[- ]radius)? (?:burst|cone|line|emanation)")
_AN_AREAS_NAME = re.compile(
    r"\b(in|within|inside|inside of|enters) (?:the|this|a) [a-z]{3,12}\b(?= (?:or|must|takes?|is|it must)\b)"
)
_WHATEVER_CAME_BEFORE = re.compile(
    r"(?:(?:Whether or not|Regardless of whether) (?:the|any|either) (?:Strike|attack)s? hits?|Hit or miss"
    r"|At the end of (?:its|their|his|her|this|the) movement|Then|In addition|Afterwards?), "
)


class TwoParts(NamedTuple):
    first: AbilityText
    second: AbilityText
    suffix: str
    lasts: str
    """How long the first part lets the second be used."""


def ways_to_split(ability: AbilityText, owner: Owner) -> Iterator[TwoParts]:
    if ability.cost.timing is not Timing.ACTION:
        return
    effect = _AS_MIST.sub(". It has the effects of mist.", ability.effect)
    effect = _GRANTS_CONCEALMENT.sub(". Everything within it is concealed.", effect)
    text = [
        next(same) for _, same in groupby(sentences(effect, ability.name, owner), lambda sentence: sentence.printed)
    ]
    kinds = [{token.kind for token in scan(sentence.plain)} for sentence in text]
    limits = [
        sentence
        for sentence, found in zip(text, kinds, strict=True)
        if "recharge" in found or sentence.plain.startswith("user can't use this ability")
    ]
    for index in range(1, len(text)):
        first, second = (
            [sentence for sentence in part if sentence not in limits] for part in (text[:index], text[index:])
        )
        before = set().union(*kinds[:index])
        if conceals(text[index].plain) and not set().union(*kinds[index:]) & {*OCCASIONS}:
            yield from _with_lasting_area(ability, [*first, *second[1:]], second[:1], limits)
        elif conceals(text[index].plain) or (kinds[index] & {*OCCASIONS} and kinds[index] & {"save", "damage"}):
            yield from _with_lasting_area(ability, first, second, limits)
        elif (opening := _WHATEVER_CAME_BEFORE.match(text[index].printed)) and before & {"save", "strike"}:
            is_a_strike = "strike" in kinds[index]
            if is_a_strike != ("strike" in before) and (
                is_a_strike or kinds[index] & {"area", "within"} or "hit" in opening[0].lower()
            ):
                rest = _joined(second)[opening.end() :]
                parts = _parts(ability, _joined([*first, *limits]), rest[0].upper() + rest[1:])
                free = replace(parts[1], cost=Cost(Timing.FREE), frequency="once per round")
                yield TwoParts(parts[0], free, "Strike" if is_a_strike else "save", "until the end of this turn")


def _with_lasting_area(
    ability: AbilityText, first: list[Sentence], second: list[Sentence], limits: list[Sentence]
) -> Iterator[TwoParts]:
    """The area is an aura for as long as the text says that it lasts."""
    area = _AREA.search(_joined(first))
    own = next((sentence for sentence in (*first, *second) if _LASTS_AS_A_SENTENCE.fullmatch(sentence.printed)), None)
    opening, rest = (_joined([sentence for sentence in part if sentence is not own]) for part in (first, second))
    found = _LASTS_AS_A_SENTENCE.fullmatch(own.printed) if own else _LASTS_AS_A_CLAUSE.search(opening)
    if area and found:
        opening = opening if own else opening.replace(found[0], "")
        rest = _AN_AREAS_NAME.sub(r"\1 the area", rest)
        parts = _parts(ability, f"{opening}\n{_joined(limits)}", f"It fills a {area[0]}.\n{rest}")
        aura = replace(parts[1], cost=Cost(), traits=(*ability.traits, "aura"))
        yield TwoParts(parts[0], aura, "area", duration_of((found["time"] or found["own"]).lower(), on_user=True))


def _parts(ability: AbilityText, first: str, second: str) -> tuple[AbilityText, AbilityText]:
    """Any list of degrees goes with the later save, unless that is a basic one."""
    is_seconds = "DC" in second and " basic " not in second
    return (
        replace(ability, effect=first, degrees={} if is_seconds else ability.degrees),
        replace(ability, effect=second, degrees=ability.degrees if is_seconds else {}, frequency="", requirements=""),
    )


def _joined(text: Sequence[Sentence]) -> str:
    return "\n".join(sentence.printed for sentence in text)
