"""Simulations and comparisons as plain data, for JSON and spreadsheets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from scathe.encounters import Encounter
from scathe.importers.formats.spreadsheets.formula_guard import guarded
from scathe.lab.simulation.estimates import Estimate

if TYPE_CHECKING:
    from scathe.lab.simulation.running import Comparison, Simulation


def caveats(day: Sequence[Encounter], only: Sequence[str] = ()) -> dict[str, dict[str, list[str]]]:
    """What should stand beside a result, for everyone or `only` some: what is not played, and what was worked out."""
    merged: dict[str, dict[str, list[str]]] = {"not_modelled": {}, "conversions": {}}
    for encounter in day:
        wanted = {encounter.combatants[encounter.entries[encounter.find(name)]].name for name in only}
        for notes, found in zip(merged.values(), (encounter.not_modelled(), encounter.conversions()), strict=True):
            for name in (each for each in found if each in wanted or not only):
                notes[name] = list(dict.fromkeys(notes.get(name, []) + found[name]))
    return merged


def tactics_in(encounter: Encounter) -> dict[str, dict[str, Any]]:
    """Each side's tactics as played. Where its members target differently, `targeting` says so by name."""
    played = {}
    for side in encounter.sides:
        tactics = encounter.tactics_of(side).model_dump()
        own = {each.name: each.targeting or tactics["targeting"] for each in encounter.combatants if each.side == side}
        played[side] = tactics | {"targeting": own if len(set(own.values())) > 1 else next(iter(own.values()))}
    return played


def simulation_summary(simulation: "Simulation") -> dict[str, Any]:
    figures = {key: each for key, each in simulation.figures.items() if not key.startswith("win_")}
    figures["mean_rounds"] = figures.pop("rounds")
    groups = {"win": simulation.win, "down": simulation.down, "dead": simulation.dead}
    return {
        "fights": simulation.fights,
        "seconds": simulation.seconds,
        "seed": simulation.seed,
        "rules": simulation.encounters[0].ruleset.title,
        "tactics": {
            side: each for fight in reversed(simulation.encounters) for side, each in tactics_in(fight).items()
        },
        "attacks": simulation.attacks,
        **{name: _values(group) for name, group in groups.items()},
        **_values(figures),
        "intervals": {name: _intervals(group) for name, group in groups.items()} | _intervals(figures),
        **caveats(simulation.encounters),
    }


def _values(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: each.value for name, each in estimates.items()}


def _intervals(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {name: [each.low, each.high] for name, each in estimates.items()}


def comparison_summary(comparison: "Comparison") -> dict[str, Any]:
    return {
        "variants": {name: simulation_summary(each) for name, each in comparison.simulations.items()},
        "differences": {
            name: {key: {"value": each.value, "interval": [each.low, each.high]} for key, each in figures.items()}
            for name, figures in comparison.differences.items()
        },
    }


def comparison_rows(comparison: "Comparison") -> Iterator[tuple[str | float, ...]]:
    """A heading, then a row for each figure of each variant."""
    yield ("variant", "figure", "value", "low", "high", "difference", "difference_low", "difference_high")
    for name, simulation in comparison.simulations.items():
        label = guarded(name)
        for key, each in simulation.figures.items():
            gap = comparison.differences.get(name, {}).get(key)
            yield (label, key, each.value, each.low, each.high, *((gap.value, gap.low, gap.high) if gap else ("",) * 3))
