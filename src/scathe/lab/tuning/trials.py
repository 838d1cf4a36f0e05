"""Playing a set of encounters under one candidate ruleset after another."""

from collections.abc import Hashable, Mapping, Sequence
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

_BATCH_SIZE = 50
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
    death_or_wipe: float
    """The chance that a hero dies or the party is wiped out."""


def play(encounters: Sequence[Encounter], fights: int, seed: int, threads: int | None) -> list[Figures]:
    """Simulate each encounter. Those with many combatants get fewer `fights`, so that each takes about as long."""

    def batch(index: int) -> tuple[int, int, int]:
        encounter = encounters[index]
        side = encounter.sides.index(PARTY) if PARTY in encounter.sides else 0
        return side, usual_fights(encounter, fights), index // _BATCH_SIZE

    found = {}
    for (side, count, _), group in groupby(sorted(range(len(encounters)), key=batch), batch):
        indexes = list(group)
        others = {key: MEASURES[key] for key in ("rounds", "any_hero_dies", "wipe")}
        measures = {
            "win": winning(PARTY, side),
            **others,
            "deaths": _DEATHS,
            "death_or_wipe": MEASURES["death_or_wipe"],
        }
        tallies, _ = sample([deploy([encounters[index]]) for index in indexes], measures, count, seed, threads, None)
        for index, tally in zip(indexes, tallies, strict=True):
            found[index] = Figures(*(tally.sums[key] / count for key in measures))
    return [found[index] for index in range(len(encounters))]


class Trials:
    """Plays candidate rulesets with the same dice. An encounter is played again only if the candidate changes it."""

    def __init__(
        self,
        encounters: Sequence[Encounter],
        fights: int,
        seed: int,
        threads: int | None,
        own_options: Sequence[Mapping[str, object]] = (),
    ) -> None:
        """`own_options` holds the options that each encounter sets itself, which override any ruleset's."""
        self.encounters = encounters
        self._playing = fights, seed, threads
        self._own_options = own_options or [{}] * len(encounters)
        self._known: dict[Hashable, Figures] = {}

    def under(self, ruleset: Ruleset) -> list[Figures]:
        """The figures of each encounter under `ruleset`."""
        rulesets = [ruleset.with_options(options) for options in self._own_options]
        keys = [(index, *_cache_key(self.encounters[index], rules)) for index, rules in enumerate(rulesets)]
        new = [index for index, key in enumerate(keys) if key not in self._known]
        played = play([self.encounters[index].under(rulesets[index]) for index in new], *self._playing)
        self._known.update(zip((keys[index] for index in new), played, strict=True))
        return [self._known[key] for key in keys]


def _cache_key(encounter: Encounter, ruleset: Ruleset) -> tuple[Hashable, ...]:
    protections = (protection_of(ruleset, who) for who in encounter.combatants)
    check_bonuses = tuple(protection.check_bonus for protection in protections)
    return ruleset.family, ruleset.rungs, ruleset.options, ruleset.thresholds, check_bonuses
