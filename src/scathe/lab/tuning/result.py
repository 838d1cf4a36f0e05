"""What a tuning found, in words and as a house-rules file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from scathe.encounters import Encounter
from scathe.encounters.threat import threat_of
from scathe.lab.tuning.house_file import house_file
from scathe.lab.tuning.trials import Figures
from scathe.rulesets import Ruleset


class Finding(NamedTuple):
    goal: str
    before: str
    after: str
    met: bool

    def __str__(self) -> str:
        return f"{'Met' if self.met else 'Not met'}: {self.goal}. Now {self.after}; it was {self.before}."


@dataclass(frozen=True, repr=False)
class Tuning:
    start: Ruleset
    ruleset: Ruleset
    encounters: tuple[Encounter, ...]
    before: Sequence[Figures]
    """The figures of each encounter before tuning. All figures here come from dice that the search never saw."""
    after: Sequence[Figures]
    seed: int
    names: Mapping[str, str]
    """Each stat block's name, by its key in `Ruleset.adjustments`."""
    cautions: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()
    model: Sequence[Figures] = ()
    """The figures under the ruleset that was to be matched, if there was one."""

    def __repr__(self) -> str:
        return "\n".join([f"Tuned from {self.start.title}, seed {self.seed}", *self.changes, *self.verdict])

    @property
    def met(self) -> bool:
        return all(finding.met for finding in self.findings)

    @property
    def verdict(self) -> list[str]:
        short = [] if self.met else ["The tuner found no rules that meet every goal. These came nearest."]
        return [*map(str, self.findings), *short, *(f"{caution}." for caution in self.cautions)]

    @property
    def changes(self) -> list[str]:
        """A line for each difference from the rules that the tuner started with."""
        old, new = self.start, self.ruleset
        options = [f"{key} = {value}" for key, value in new.options if value != getattr(old.options, key)]
        target = "to its thresholds, in points" if new.thresholds else "on checks against harm"
        keys = [key for key in self.names if new.adjustments.get(key, 0) != old.adjustments.get(key, 0)]
        return [
            *options,
            *(f"{self.names[key]}: {new.adjustments.get(key, 0):+} {target}" for key in keys),
        ]

    def house_file(self) -> str:
        fights = ", ".join(encounter.name for encounter in self.encounters)
        remarks = [f"House rules from `scathe tune`, seed {self.seed}, for: {fights}.", "", *self.verdict]
        return house_file(self.ruleset.changed(description=f"{self.start.name}, tuned for one table."), remarks)

    def summary(self) -> dict[str, Any]:
        played = {"before": self.before, "after": self.after, "model": self.model}
        return {
            "start": self.start.title,
            "seed": self.seed,
            "met": self.met,
            "findings": [finding._asdict() for finding in self.findings],
            "changes": self.changes,
            "cautions": self.cautions,
            "encounters": [
                {"name": encounter.name, "threat": threat_of(encounter)}
                | {when: figures[index]._asdict() for when, figures in played.items() if figures}
                for index, encounter in enumerate(self.encounters)
            ],
        }
