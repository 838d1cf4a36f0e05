"""The function at the top of every kernel, which plays a run of fights, and the record that it works on."""

from dataclasses import dataclass

from scathe.dice.stream import Bits, Stream, begin
from scathe.rules.battle.battle_state import Day
from scathe.rules.battle.day import play_day
from scathe.rules.hints import Long


@dataclass(slots=True)
class Job:
    dice: Stream
    day: Day


def restore(job: Job, fresh: Job, size: int) -> None:
    """Copy so many bytes of the fresh job's memory over the other's. It exists only in compiled code."""
    raise NotImplementedError


def play_many(
    job: Job,
    fresh: Job,
    size: int,
    seed: Bits,
    first: Bits,
    count: int,
    outcome: list[Long],
    outcomes: list[Long],
    fates: list[Long],
) -> None:
    """`outcome` is the fields of `job.day.outcome`. Each has a row of `count` in `outcomes`."""
    for nth in range(count):
        restore(job, fresh, size)
        begin(job.dice, seed, first)
        first += 1
        play_day(job.dice, job.day)  # type: ignore[arg-type]  # Compiled, a stream has the methods of `Dice`.
        for field in range(len(outcome)):
            outcomes[field * count + nth] = outcome[field]
        _count_fates(job.day, fates)


def _count_fates(day: Day, fates: list[Long]) -> None:
    """Add to the two counts that each fighter has: of going down, and of dying."""
    index = 0
    for number in range(day.outcome.fights):
        battle = day.battles[number]
        for fighter in battle.fight.fighters:
            # A hero carries its fate along, so it is counted in the last battle that was fought.
            status = battle.statuses[fighter.who]
            counts = (not fighter.stats.hero) | (number == day.outcome.fights - 1)
            fates[index] += counts & (status.dropped | (fighter.present & (status.slot < 0)))
            fates[index + 1] += counts & fighter.state.dead
            index += 2
