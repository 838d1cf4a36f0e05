"""Turns simulations and comparisons into plain data, for JSON and spreadsheets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypedDict

from scathe.encounters import Encounter
from scathe.encounters.ignored_options import IgnoredOptions
from scathe.importers.formats.spreadsheets.formula_guard import guarded
from scathe.lab.simulation.estimates import Estimate
from scathe.lab.simulation.regeneration import unstoppable_regeneration

if TYPE_CHECKING:  # The exact odds use `caveats`, and must not wait for the simulator to be imported.
    from scathe.lab.simulation.running import Comparison, Simulation


class Caveats(TypedDict):
    """What the reader of a result should know. The first two are listed by stat block, and the last by option."""

    not_modelled: dict[str, list[str]]
    conversions: dict[str, list[str]]
    ignored_options: IgnoredOptions


def caveats(day: Sequence[Encounter], only: Sequence[str] = ()) -> Caveats:
    """The caveats for all of a day's encounters. With `only`, other combatants' stat blocks are left out."""

    def about_those_named(encounter: Encounter, notes: dict[str, list[str]]) -> dict[str, list[str]]:
        wanted = {encounter.combatants[encounter.entries[encounter.find(name)]].name for name in only}
        return {name: found for name, found in notes.items() if name in wanted or not only}

    return Caveats(
        not_modelled=_merged(
            about_those_named(encounter, notes)
            for encounter in day
            for notes in (encounter.not_modelled(), unstoppable_regeneration(encounter))
        ),
        conversions=_merged(about_those_named(encounter, encounter.conversions()) for encounter in day),
        ignored_options=_merged(encounter.ignored_options() for encounter in day),
    )


def _merged(tables: Iterable[dict[str, list[str]]]) -> dict[str, list[str]]:
    """Joins the lists that share a key, without repeats."""
    merged: dict[str, list[str]] = {}
    for table in tables:
        for key, notes in table.items():
            merged[key] = list(dict.fromkeys(merged.get(key, []) + notes))
    return merged


def tactics_in(encounter: Encounter) -> dict[str, dict[str, object]]:
    """Each side's tactics as played. If its members differ in `targeting`, that is given for each by name."""
    played = {}
    for side in encounter.sides:
        tactics = encounter.tactics_of(side).model_dump()
        own = {
            combatant.name: combatant.targeting or tactics["targeting"]
            for combatant in encounter.combatants
            if combatant.side == side
        }
        played[side] = tactics | {"targeting": own if len(set(own.values())) > 1 else next(iter(own.values()))}
    return played


def simulation_summary(simulation: "Simulation") -> dict[str, object]:
    figures = {key: figure for key, figure in simulation.figures.items() if not key.startswith("win_")}
    figures["mean_rounds"] = figures.pop("rounds")
    groups = {"win": simulation.win, "down": simulation.down, "dead": simulation.dead}
    return {
        "fights": simulation.fights,
        "seconds": simulation.seconds,
        "seed": simulation.seed,
        "rules": simulation.encounters[0].ruleset.title,
        "tactics": {
            side: tactics for fight in reversed(simulation.encounters) for side, tactics in tactics_in(fight).items()
        },
        "attacks": simulation.attacks,
        "checks": simulation.checks,
        **{name: _values(group) for name, group in groups.items()},
        **_values(figures),
        "intervals": {**{name: _intervals(group) for name, group in groups.items()}, **_intervals(figures)},
        **caveats(simulation.encounters),
    }


def _values(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {name: estimate.value for name, estimate in estimates.items()}


def _intervals(estimates: Mapping[str, Estimate]) -> dict[str, list[float]]:
    return {name: [estimate.low, estimate.high] for name, estimate in estimates.items()}


def comparison_summary(comparison: "Comparison") -> dict[str, object]:
    return {
        "variants": {name: simulation_summary(simulation) for name, simulation in comparison.simulations.items()},
        "differences": {
            name: {
                key: {"value": figure.value, "interval": [figure.low, figure.high]} for key, figure in figures.items()
            }
            for name, figures in comparison.differences.items()
        },
    }


def comparison_rows(comparison: "Comparison") -> Iterator[tuple[str | float, ...]]:
    """A heading, then a row for each figure of each variant."""
    yield ("variant", "figure", "value", "low", "high", "difference", "difference_low", "difference_high")
    for name, simulation in comparison.simulations.items():
        label = guarded(name)
        for key, figure in simulation.figures.items():
            gap = comparison.differences.get(name, {}).get(key)
            gap_cells = (gap.value, gap.low, gap.high) if gap else ("", "", "")
            yield (label, key, figure.value, figure.low, figure.high, *gap_cells)
