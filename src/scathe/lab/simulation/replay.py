"""Plays one fight of a simulation again in plain Python, recording every roll."""

from dataclasses import dataclass, field
from functools import partial

from scathe.dice.ledger import Ledger, Note, Total
from scathe.dice.stream import MASK, Stream, begin, below, faces
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.arguments import Encounters, as_day, seed_or_random
from scathe.lab.simulation.blow_by_blow import StoryLine, story_of
from scathe.lab.simulation.setup import Position, check_slots, deploy, sides_of
from scathe.rules.battle.battle_state import Day
from scathe.rules.battle.day import play_day

MAX_ROLLS = 100_000
"""That many take a few seconds to record, and fill thousands of pages."""
MAX_OFFERS = 300_000
"""Each reaction that could answer a move is recorded, so in a crowd these far outnumber the rolls."""


@dataclass(frozen=True)
class Played:
    """A simulated fight, or a day of them, with its record of rolls and events. Printing it tells it blow by blow."""

    encounters: tuple[Encounter, ...]
    seed: int
    number: int
    entries: list[Total | Note] = field(repr=False)
    day: Day = field(repr=False)
    """The state of everything at the end."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.story())).lstrip()

    def story(self) -> list[StoryLine]:
        title = f"fight {self.number} of seed {self.seed}"
        return list(story_of(self.encounters, self.day, self.entries, title, self.winner))

    @property
    def winner(self) -> str | None:
        return sides_of(self.encounters)[self.day.outcome.winner] if self.day.outcome.winner >= 0 else None


class _StreamLedger(Ledger):
    """Draws from the stream exactly as the compiled simulator does."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(partial(below, stream))
        self._stream = stream
        self._rolls = self._offers = 0

    def faces(self, label: str, who: int, count: int, sides: int) -> tuple[int, ...]:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise _too_long(f"{MAX_ROLLS:,} rolls")
        return faces(self._stream, count, sides)

    def choose(self, label: str, who: int, usual: bool) -> bool:
        self._offers += 1
        if self._offers > MAX_OFFERS:
            raise _too_long(f"{MAX_OFFERS:,} chances to react")
        return super().choose(label, who, usual)


def _too_long(limit: str) -> ScatheError:
    return ScatheError(
        f"this fight takes more than {limit}, which is too many to show blow by blow; "
        "use fewer combatants, or simulate it for the figures alone"
    )


def play_fight(
    encounters: Encounters, seed: int | None = None, number: int = 1, position: Position | None = None
) -> Played:
    """Plays the same fight that `simulate` plays with this seed as its fight `number`, counting from 1."""
    if number < 1:
        raise ScatheError(f"there is no fight {number}; the fights of a simulation are numbered from 1")
    encounters = as_day(encounters)
    seed, stream, day = seed_or_random(seed), Stream(), deploy(encounters, position, is_told=True)
    begin(stream, seed & MASK, number)
    ledger = _StreamLedger(stream)
    play_day(ledger, day)
    check_slots(day.outcome.overflows)
    return Played(tuple(encounter.as_simulated for encounter in encounters), seed, number, ledger.entries, day)
