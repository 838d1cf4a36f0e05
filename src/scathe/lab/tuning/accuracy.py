"""How closely a suite's encounters under one ruleset match the same encounters with hit points."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from scathe.lab.tuning.gaps import Gap, gap_between
from scathe.lab.tuning.suites import THREATS, Case
from scathe.lab.tuning.trials import Figures


@dataclass(frozen=True)
class Accuracy:
    cases: Sequence[Case]
    played: Sequence[Figures]
    wanted: Sequence[Figures]
    """The figures of each case with hit points."""

    @property
    def gap(self) -> Gap:
        return gap_between(self.played, self.wanted)

    @property
    def bias(self) -> dict[str, float]:
        """For each threat, by how many points the party wins more often than with hit points."""
        return {threat: part.gap.win_bias for threat in THREATS if (part := self.only(threat=threat)).cases}

    @property
    def deaths_ratio(self) -> float | None:
        """How many heroes die for each one who dies with hit points, or `None` if none dies with hit points."""
        ours, theirs = self.means("deaths")
        return ours / theirs if theirs else None

    def only(self, threat: str | None = None, level: int | None = None) -> "Accuracy":
        kept = [
            index
            for index, case in enumerate(self.cases)
            if threat in (None, case.threat) and level in (None, case.level)
        ]
        return Accuracy(
            [self.cases[index] for index in kept],
            [self.played[index] for index in kept],
            [self.wanted[index] for index in kept],
        )

    def means(self, figure: str) -> tuple[float, float]:
        """The mean of one field of `Figures`, as played and with hit points."""
        ours, theirs = (fmean(getattr(figures, figure) for figures in found) for found in (self.played, self.wanted))
        return ours, theirs

    def summary(self) -> dict[str, object]:
        extras = {"win_bias_by_threat": self.bias, "deaths_ratio": self.deaths_ratio}
        return {"encounters": len(self.cases), **self.gap._asdict(), **extras}
