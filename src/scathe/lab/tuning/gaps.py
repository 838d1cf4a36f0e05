"""How far one ruleset's fights are from another's."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from scathe.lab.tuning.trials import Figures

_WORTH_OF_LENGTH = 0.35
"""The points of win rate that an error of one percent in length counts as."""
_WORTH_OF_DEATH = 0.25
"""The points of win rate that an error of one point in deaths counts as.

Without this, the tuner could match fights that the party always wins by making the heroes invulnerable.
"""


class Gap(NamedTuple):
    win: float
    """The mean error in the party's win rate, in points."""
    rounds: float
    """The mean error in length, in percent."""
    win_bias: float
    rounds_bias: float
    death: float
    """The mean error in the chance that a hero dies, in points."""

    @property
    def loss(self) -> float:
        return self.win + _WORTH_OF_LENGTH * self.rounds + _WORTH_OF_DEATH * self.death


def gap_between(played: Sequence[Figures], wanted: Sequence[Figures]) -> Gap:
    pairs = list(zip(played, wanted, strict=True))
    wins = [100 * (ours.win - theirs.win) for ours, theirs in pairs]
    lengths = [100 * (ours.rounds / theirs.rounds - 1) for ours, theirs in pairs]
    deaths = [100 * abs(ours.death - theirs.death) for ours, theirs in pairs]
    return Gap(fmean(map(abs, wins)), fmean(map(abs, lengths)), fmean(wins), fmean(lengths), fmean(deaths))
