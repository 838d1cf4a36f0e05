"""Playing a set of encounters under one candidate ruleset after another."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scathe.encounters import Encounter
from scathe.lab.simulation.measures import MEASURES, Measure, winning
from scathe.lab.simulation.running import usual_fights
from scathe.lab.simulation.setup import deploy
from scathe.lab.simulation.threads import sample
from scathe.roster.combatant import PARTY
from scathe.rulesets import Ruleset
from scathe.rulesets.defenses import protection_of

_AT_ONCE = 50
_DEATHS = Measure("Heroes who die", lambda outcomes, _: outcomes["dead"], is_rate=False)


class Figures(NamedTuple):
    """How one encounter goes for the party or, if it has none, for its first side."""

    win: float
    rounds: float
    death: float
    """The chance that a hero dies."""
    wipe: float
    deaths: float
    """The mean number of heroes who die."""


def play(encounters: Sequence[Encounter], fights: int, seed: int, threads: int | None) -> list[Figures]:
    """Crowds get fewer than `fights`, so that the wait stays about the same."""

    def batch(place: int) -> tuple[int, int, int]:
        encounter = encounters[place]
        side = encounter.sides.index(PARTY) if PARTY in encounter.sides else 0
        return side, usual_fights(encounter, fights), place // _AT_ONCE

    found = {}
    for (side, count, _), group in groupby(sorted(range(len(encounters)), key=batch), batch):
        places = list(group)
        others = {key: MEASURES[key] for key in ("rounds", "any_hero_dies", "wipe")}
        measures = {"win": winning(PARTY, side), **others, "deaths": _DEATHS}
        tallies, _ = sample([deploy([encounters[place]]) for place in places], measures, count, seed, threads, None)
        for place, tally in zip(places, tallies, strict=True):
            found[place] = Figures(*(tally.sums[key] / count for key in measures))
    return [found[place] for place in range(len(encounters))]


class Trials:
    """Every candidate meets the same dice, and an encounter is played again only if the candidate changes it."""

    def __init__(
        self,
        encounters: Sequence[Encounter],
        fights: int,
        seed: int,
        threads: int | None,
        own_options: Sequence[Mapping[str, object]] = (),
    ) -> None:
        """`own_options` are each encounter's, which go on top of any ruleset that it is played under."""
        self.encounters = encounters
        self._playing = fights, seed, threads
        self._own_options = own_options or [{}] * len(encounters)
        self._known: dict[Hashable, Figures] = {}

    def under(self, ruleset: Ruleset, only: Iterable[int] | None = None) -> list[Figures]:
        """For each encounter, or `only` for those at some places."""
        places = range(len(self.encounters)) if only is None else only
        rulesets = {place: ruleset.with_options(self._own_options[place]) for place in places}
        keys = {place: (place, *_all_that_counts(self.encounters[place], each)) for place, each in rulesets.items()}
        new = [place for place, key in keys.items() if key not in self._known]
        played = play([self.encounters[place].under(rulesets[place]) for place in new], *self._playing)
        self._known.update(zip((keys[place] for place in new), played, strict=True))
        return [self._known[key] for key in keys.values()]


def _all_that_counts(encounter: Encounter, ruleset: Ruleset) -> tuple[Hashable, ...]:
    protections = (protection_of(ruleset, who) for who in encounter.combatants)
    guards = tuple(each.guard for each in protections)
    return ruleset.family, ruleset.rungs, ruleset.options, ruleset.thresholds, guards
