"""Simulates an encounter or a day many times, alone or beside variants of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.arguments import Encounters, as_count, as_day, seed_or_random
from scathe.lab.simulation.estimates import Estimate
from scathe.lab.simulation.measures import MEASURES, Measure, winning
from scathe.lab.simulation.setup import Position, deploy, sides_of
from scathe.lab.simulation.threads import FightsPlayed, Tally, sample
from scathe.roster.combatant import PARTY
from scathe.wording import counted

USUAL_FIGHTS = 1_000_000
_USUAL_CROWD = 12
_FEWEST_FIGHTS = 100


@dataclass(frozen=True, repr=False)
class Simulation:
    encounters: tuple[Encounter, ...]
    seed: int
    fights: int
    seconds: float
    """The time spent playing the fights, without loading or compiling."""
    attacks: int
    checks: int
    """The count of attack rolls, saves and skill checks."""
    figures: dict[str, Estimate]
    """`win_SIDE` for each side, then each of `MEASURES` that applies."""
    down: dict[str, Estimate]
    """Each combatant's chance of dropping, or dying, at least once."""
    dead: dict[str, Estimate]
    titles: dict[str, str]
    """A title for each of `figures`."""

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {key}: {figure}" for key, figure in self.figures.items())])

    @property
    def heading(self) -> str:
        return f"{counted(self.fights, 'fight')} under {self.encounters[0].ruleset.title}, seed {self.seed}"

    @property
    def win(self) -> dict[str, Estimate]:
        return {side: self.figures[f"win_{side}"] for side in sides_of(self.encounters)}

    @property
    def rounds(self) -> Estimate:
        return self.figures["rounds"]


@dataclass(frozen=True, repr=False)
class Comparison:
    simulations: dict[str, Simulation]
    differences: dict[str, dict[str, Estimate]]
    """How far each figure of each later variant is from the first variant's, measured fight by fight."""

    def __repr__(self) -> str:
        return "\n".join(f"{name}: {simulation!r}" for name, simulation in self.simulations.items())


def usual_fights(encounters: Encounters, most: int = USUAL_FIGHTS) -> int:
    """How many fights to play by default: `most`, or fewer for a crowd, so that the wait stays about the same."""
    crowd = sum(len(encounter.names) for encounter in as_day(encounters))
    fights = max(most * min(_USUAL_CROWD / crowd, 1), _FEWEST_FIGHTS)
    return int(float(f"{fights:.0e}"))  # Rounded to one significant digit.


def simulate(
    encounters: Encounters,
    fights: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: FightsPlayed | None = None,
    position: Position | None = None,
) -> Simulation:
    """Play an encounter, or a day of them in a row, many times. With a `position`, play on from there."""
    return compare({"": encounters}, fights, seed, threads, progress, position).simulations[""]


def compare(
    variants: Mapping[str, Encounters] | Sequence[Encounters],
    fights: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: FightsPlayed | None = None,
    position: Position | None = None,
) -> Comparison:
    """Play each variant of one encounter or day from the same seeds. Those in a list are named for their rules."""
    days = _named(variants)
    if len({sides_of(day) for day in days.values()}) != 1:
        raise ScatheError("a comparison needs variants with the same sides, listed in the same order")
    first = next(iter(days.values()))
    fights, seed = usual_fights(first) if fights is None else as_count("fights", fights), seed_or_random(seed)
    measures = {f"win_{side}": winning(side, number) for number, side in enumerate(sides_of(first))}
    measures |= {
        name: measure for name, measure in MEASURES.items() if PARTY in first[0].sides or not measure.of_the_party
    }
    tallies, seconds = sample(
        [deploy(day, position) for day in days.values()], measures, fights, seed, threads, progress
    )
    simulations, differences = {}, {}
    for (name, day), tally in zip(days.items(), tallies, strict=True):
        down, dead = (_fates(day, tally.fates[:, column].tolist(), fights) for column in (0, 1))
        figures = {key: _figure(tally, key, measure, fights) for key, measure in measures.items()}
        titles = {key: measure.title for key, measure in measures.items()}
        attacks, checks = tally.sums["attacks"], tally.sums["attacks"] + tally.sums["other_checks"]
        simulations[name] = Simulation(day, seed, fights, seconds, attacks, checks, figures, down, dead, titles)
        if tally is not tallies[0]:
            differences[name] = {
                key: Estimate.mean(
                    tally.sums[key] - tallies[0].sums[key], tally.squared_differences[key], fights, measure.unit
                )
                for key, measure in measures.items()
            }
    return Comparison(simulations, differences)


def _named(variants: Mapping[str, Encounters] | Sequence[Encounters]) -> dict[str, tuple[Encounter, ...]]:
    if isinstance(variants, Mapping):
        return {name: as_day(variant) for name, variant in variants.items()}
    if isinstance(variants, Encounter | str | Path) or not variants:
        raise ScatheError('a comparison takes a list of variants, like [fight, fight.under("soak")], or a dict of them')
    days = {day[0].ruleset.title: day for day in map(as_day, variants)}
    if len(days) < len(variants):
        raise ScatheError("two variants have the same rules, and so the same name; give them as a dict, by name")
    return days


def _figure(tally: Tally, key: str, measure: Measure, fights: int) -> Estimate:
    if measure.is_rate:
        return Estimate.rate(tally.sums[key], fights)
    return Estimate.mean(tally.sums[key], tally.squares[key], fights, measure.unit)


def _fates(day: Sequence[Encounter], counts: list[int], fights: int) -> dict[str, Estimate]:
    names = [
        name if len(day) == 1 or encounter.combatants[entry].is_hero else f"{name} (fight {number})"
        for number, encounter in enumerate(day, 1)
        for name, entry in zip(encounter.names, encounter.entries, strict=True)
    ]
    totals: Counter[str] = Counter()
    for name, count in zip(names, counts, strict=True):
        totals[name] += count
    return {name: Estimate.rate(count, fights) for name, count in totals.items()}
