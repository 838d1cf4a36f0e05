"""Tells a simulated fight in words: each round, turn and action, with the arithmetic of every blow."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from scathe.dice.explanation import tell
from scathe.dice.ledger import Note, Total
from scathe.encounters import Encounter
from scathe.rules.battle.battle_state import Battle, Day
from scathe.rules.dice import NONE
from scathe.rules.state import effects_of
from scathe.rules.state_in_words import conditions_of
from scathe.wording import counted

_ACTIONS = {
    "stands": "stands up",
    "strides": "closes with {other}",
    "strikes": "… {about} against {other}",
    "target": "… on {other}",
    "takes effect on": "… and for {other}",
    "shakes": "shakes {other} awake",
    "raises shield": "raises a shield",
    "first aid": "gives first aid to {other}",
    "assist": "helps {other} against persistent damage",
    "treat": "{name} treats {other}",
    "flees": "{name} flees",
    "joins after": "{name} joins the fight",
}
_INTERLUDES = {"rest": "Ten minutes' rest", "fight ends": "The fight is over"}
_POSITIONS = {"flanked": "flanked", "sneak": "with sneak attack", "pack": "with Pack Attack"}
_CONDITIONS_WITHOUT_A_VALUE = ("dead", "unconscious", "asleep", "prone", "staggered", "disabled")
_MAX_LISTED = 40


class Depth(IntEnum):
    HEADING = 0
    TURN = 1
    ACTION = 2
    ARITHMETIC = 3


class StoryLine(NamedTuple):
    depth: Depth
    text: str

    def __str__(self) -> str:
        """A heading follows an empty line, and any other line is indented by its depth."""
        return f"\n{self.text}" if self.depth == Depth.HEADING else "  " * (self.depth - 1) + self.text


def story_of(
    encounters: Sequence[Encounter], day: Day, entries: Sequence[Total | Note], title: str, winner: str | None
) -> Iterator[StoryLine]:
    """Tells the `entries` that were recorded while `day` was played. A rest begins each fight after the first."""
    starts = [0, *(index for index, entry in enumerate(entries) if isinstance(entry, Note) and entry.label == "rest")]
    for encounter, battle, start, end in zip(encounters, day.battles, starts, [*starts[1:], None], strict=False):
        yield StoryLine(Depth.HEADING, f"{encounter.name}, under {encounter.ruleset.title}: {title}")
        yield from _Teller(encounter, battle).lines(entries[start:end])
    ending = f"Victory for {winner}" if winner else "A draw"
    yield StoryLine(Depth.HEADING, f"{ending}, after {counted(day.outcome.rounds, 'round')}")
    last = day.outcome.fights - 1
    yield from _final_states(encounters[last], day.battles[last])


class _Teller:
    """Tells one fight. It remembers the round, and whether the present action has a single target."""

    def __init__(self, encounter: Encounter, battle: Battle) -> None:
        self._names, self._fight = encounter.names, battle.fight
        self._round, self._is_sole_target = 0, False

    def lines(self, entries: Sequence[Total | Note]) -> Iterator[StoryLine]:
        details: list[Total | Note] = []
        for index, entry in enumerate(entries):
            if isinstance(entry, Note) and (headings := self._headings(entry, entries, index)):
                yield from self._arithmetic(details)
                yield from headings
                details = []
            else:
                details.append(entry)
        yield from self._arithmetic(details)

    def _arithmetic(self, details: list[Total | Note]) -> Iterator[StoryLine]:
        return (StoryLine(Depth.ARITHMETIC, text) for text in tell(details, self._fight, self._names))

    def _headings(self, note: Note, entries: Sequence[Total | Note], index: int) -> list[StoryLine]:
        label, who, value, about = note
        if label == "turn":
            new_round = [StoryLine(Depth.HEADING, f"Round {value}")] if value != self._round else []
            self._round = value
            return [*new_round, StoryLine(Depth.TURN, self._names[who])]
        if label in _INTERLUDES:
            return [StoryLine(Depth.TURN, _INTERLUDES[label])]
        if label in ("attack", "power"):
            following = (entries[later] for later in range(index + 1, len(entries)))
            return [StoryLine(Depth.ACTION, self._action(note, list(takewhile(_is_about_aim, following))))]
        if label == "reacts":
            self._is_sole_target = value != NONE
            on = "" if value in (NONE, who) else f" on {self._names[value]}"
            return [StoryLine(Depth.ACTION, f"{self._names[who]} uses {about}{on}")]
        if label == "strides" and who == value:
            return [StoryLine(Depth.ACTION, "runs away")]
        if label in _ACTIONS and not (label == "target" and self._is_sole_target):
            text = _ACTIONS[label].format(name=self._names[who], other=self._names[value], about=about)
            return [StoryLine(Depth.ACTION, text)]
        return []

    def _action(self, note: Note, aim: Sequence[Total | Note]) -> str:
        """Such as `Longsword against Ogre (flanked)` or `uses Fear on Ogre and Imp`."""
        notes = [entry for entry in aim if isinstance(entry, Note)]
        targets = [entry.value for entry in notes if entry.label == "aims at"]
        self._is_sole_target = len(targets) == 1
        names = ", ".join(self._names[target] for target in targets)
        position = "".join(f" ({_POSITIONS[entry.label]})" for entry in notes if entry.label in _POSITIONS)
        if note.label == "attack":
            return f"{self._fight.fighters[note.who].stats.attacks[note.value].name} against {names}{position}"
        return f"uses {note.name}" + ("" if targets == [note.who] else f" on {names}") + position


def _is_about_aim(entry: Total | Note) -> bool:
    return isinstance(entry, Note) and entry.label in ("aims at", *_POSITIONS)


def _final_states(encounter: Encounter, battle: Battle) -> Iterator[StoryLine]:
    fight = battle.fight
    present = [fighter for fighter in fight.fighters if fighter.present]
    for fighter in present[:_MAX_LISTED]:
        unvalued = {effect.condition.name for effect in effects_of(fighter.state) if not effect.condition.valued}
        states = [
            name if value == 1 and name in (*_CONDITIONS_WITHOUT_A_VALUE, *unvalued) else f"{name} {value}"
            for name, value in conditions_of(fight.rules, fighter).items()
        ]
        if fight.rules.hit_points and not fighter.state.dead:
            states.insert(0, f"{fighter.stats.hp - fighter.state.damage} of {fighter.stats.hp} hit points")
        yield StoryLine(Depth.ACTION, f"{encounter.names[fighter.who]}: {', '.join(states) or 'unhurt'}")
    if len(present) > _MAX_LISTED:
        yield StoryLine(Depth.ACTION, f"and {len(present) - _MAX_LISTED} more")
