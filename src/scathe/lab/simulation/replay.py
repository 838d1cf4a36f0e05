"""One fight of a simulation, played again in plain Python with every roll written down."""

from dataclasses import dataclass, field
from functools import partial

from scathe.dice.ledger import Ledger, Note, Total
from scathe.dice.stream import MASK, Stream, begin, below, faces
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.arguments import Encounters, as_day, settled_seed
from scathe.lab.simulation.blow_by_blow import story_of
from scathe.lab.simulation.setup import Position, deploy, sides_of
from scathe.rules.battle.day import play_day
from scathe.rules.battle.records import Day


@dataclass(frozen=True)
class Played:
    encounters: tuple[Encounter, ...]
    seed: int
    number: int
    entries: list[Total | Note] = field(repr=False)
    day: Day = field(repr=False)
    """As it ended."""

    def __str__(self) -> str:
        return "\n".join(text for _, text in story_of(self)).lstrip()

    @property
    def winner(self) -> str | None:
        return sides_of(self.encounters)[self.day.outcome.winner] if self.day.outcome.winner >= 0 else None


class _StreamLedger(Ledger):
    """Draws on the stream exactly as the compiled simulator does."""

    def __init__(self, stream: Stream) -> None:
        super().__init__(partial(below, stream))
        self._stream = stream

    def faces(self, label: str, who: int, count: int, sides: int) -> tuple[int, ...]:
        return faces(self._stream, count, sides)


def play_fight(
    encounters: Encounters, seed: int | None = None, number: int = 1, position: Position | None = None
) -> Played:
    """The fight that `simulate` plays as that `number`, counting from 1, with that seed."""
    if number < 1:
        raise ScatheError(f"there is no fight {number}; the fights of a simulation are numbered from 1")
    encounters = as_day(encounters)
    seed, stream, day = settled_seed(seed), Stream(), deploy(encounters, position)
    begin(stream, seed & MASK, number)
    ledger = _StreamLedger(stream)
    play_day(ledger, day)
    return Played(encounters, seed, number, ledger.entries, day)
