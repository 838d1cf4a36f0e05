"""How long an effect lasts, as it is written at the end of a phrase."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError, quoted

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}
LONGEST_ROUNDS = 1000 * ROUNDS_IN["day"]

_SPAN = re.compile(rf"(?:(?P<one>an?|one)|(?P<count>[0-9d+ ]{{1,12}}?)) ?(?P<unit>{'|'.join(ROUNDS_IN)})s?")
_FOR = re.compile(r"(?:^| )for (?P<span>.+)$")
_TURN = re.compile(
    r" until (?:the )?(?P<edge>start|end) of (?P<whose>its|your|the user's|the target's|this) (?P<next>next )?turn$"
)
_EVENT = re.compile(
    r"(?: or)? until it (?P<event>attacks|is attacked|takes damage|is healed|saves(?: at a falling dc)?)$"
)
_NEAR = " while near the user"
_OPEN_ENDED = re.compile(r" (?:while (?P<condition>[a-z-]+)|permanently)$")

Event = Literal["attacks", "is attacked", "takes damage", "is healed", "parts", "saves", "saves at a falling dc"]


@dataclass(frozen=True, slots=True)
class Span:
    """A length of time, such as `1d4 rounds` or `1 hour`."""

    count: DiceSum
    rounds_each: int


@dataclass(frozen=True, slots=True)
class Duration:
    """With nothing set, the effect lasts until something ends it."""

    span: Span | None = None
    edge: Literal["start", "end"] = "start"
    on_targets_turn: bool = False
    """The turns that are counted are the target's, and not the user's."""
    sustained: bool = False
    while_condition: str | None = None
    until: Event | None = None


def _rounds(count: int) -> Span:
    return Span(DiceSum(flat=count), 1)


def parse_span(written: str) -> Span:
    found = _SPAN.fullmatch(" ".join(written.lower().split()))
    if not found:
        raise ScatheError(f'{quoted(written)} is not a length of time; write one like "1 round" or "1d4 minutes"')
    span = Span(parse_dice(found["count"] or 1), ROUNDS_IN[found["unit"]])
    if not 1 <= span.count.mean * span.rounds_each <= LONGEST_ROUNDS:
        raise ScatheError(f"{quoted(written)} is too short or too long; give from 1 round to 1,000 days")
    return span


def parse_duration(written: str) -> Duration:
    rest, duration = split_duration(" ".join(["", *written.lower().split()]))
    if rest:
        raise ScatheError(f'{quoted(written)} is not a duration; write one like "for 1 minute" or "while sustained"')
    return duration


def split_duration(text: str) -> tuple[str, Duration]:
    """The phrase without its duration, and the duration. `text` is in lower case, with single spaces."""
    duration = Duration()
    if text.endswith(_NEAR):
        return text.removesuffix(_NEAR), Duration(_rounds(ROUNDS_IN["minute"]), until="parts")
    if found := _EVENT.search(text):
        text, duration = text[: found.start()], Duration(until=found["event"])  # type: ignore[arg-type]
    if found := _TURN.search(text):
        duration = replace(
            duration,
            span=_rounds(1 if found["next"] or found["edge"] == "start" else 0),
            edge="start" if found["edge"] == "start" else "end",
            on_targets_turn=found["whose"] in ("its", "the target's"),
        )
    elif found := _OPEN_ENDED.search(text):
        if found["condition"] == "sustained":
            duration = replace(duration, span=_rounds(1), edge="end", sustained=True)
        else:
            duration = replace(duration, while_condition=found["condition"])
    elif found := _FOR.search(text):
        duration = replace(duration, span=parse_span(found["span"]))
    return (text[: found.start()] if found else text), duration
