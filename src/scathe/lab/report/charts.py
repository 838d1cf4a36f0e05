"""The evidence as charts. They are drawn without pyplot, so that no window or global state is involved."""

from collections.abc import Mapping, Sequence
from io import StringIO
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from scathe.lab.report.evidence import Evidence, SoakEvidence
from scathe.lab.report.exact_evidence import Grid
from scathe.lab.report.simulated_evidence import Sweep
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.suites import MARTIAL, WHOLE
from scathe.library import HERO_LEVELS

_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "scathe",
    "text.parse_math": False,
    "font.size": 9,
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}
# Okabe and Ito's colours, which the colour-blind can tell apart.
_RULESET_COLOURS = ("#0072b2", "#d55e00")
_ROW_COLOURS = ("#c9ced6", "#f0d264", "#e08a3c", "#9c2a2a", "#56326e", "#1f1f2e")
_WIDTH = 10
_LEVEL_TICKS = (1, 5, 10, 15, 20)
_MAX_ATTACKS_SHOWN = 99


def charts_of(evidence: Evidence | SoakEvidence) -> dict[str, str]:
    """Each chart as SVG, by a name that can be its file's."""
    with rc_context(_STYLE):
        if isinstance(evidence, SoakEvidence):
            return {"attacks-by-armory": _svg(_heat_maps(evidence.armory))}
        figures = {
            "ladder-rows": _rows(evidence.rows),
            "martial-parties": _by_level(evidence.accuracy[MARTIAL]),
            "caster-parties": _by_level(evidence.accuracy[WHOLE]),
            "sweep": _sweep(evidence.sweep),
            **{f"attacks-by-{name}": _heat_maps(grids) for name, grids in evidence.grids.items()},
        }
        return {name: _svg(figure) for name, figure in figures.items()}


def _svg(figure: Figure) -> str:
    figure.savefig(text := StringIO(), format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return text.getvalue()[text.getvalue().index("<svg") :]


def _panels(title: str, rows: int, columns: int, height: float, **sharing: Any) -> tuple[Figure, Any]:
    figure = Figure(figsize=(_WIDTH, height))
    figure.suptitle(title, fontweight="bold", fontsize=11)
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing)


def _as_percent(axes: Axes) -> None:
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _rows(rows: Mapping[str, Mapping[str, list[float]]]) -> Figure:
    figure, panels = _panels("What a fighter's blow does to an unhurt equal, when it lands", 1, len(rows), 3.6)
    for axes, (title, shares) in zip(panels[0], rows.items(), strict=True):
        axes.stackplot(HERO_LEVELS, list(shares.values()), labels=list(shares), colors=_ROW_COLOURS)
        axes.set(title=title, xlabel="Level", xticks=_LEVEL_TICKS, xlim=(HERO_LEVELS[0], HERO_LEVELS[-1]))
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.17), ncols=4, columnspacing=1, handlelength=1)
        _as_percent(axes)
    return figure


def _by_level(accuracies: Mapping[str, Accuracy]) -> Figure:
    threats = list(next(iter(accuracies.values())).bias)
    figure, panels = _panels("The same encounters under each ruleset", 2, len(threats), 5.4, sharex=True, sharey="row")
    for column, threat in enumerate(threats):
        for row, measure in enumerate(("win", "rounds")):
            axes = panels[row][column]
            for (title, accuracy), colour in zip(accuracies.items(), _RULESET_COLOURS, strict=False):
                parts = {level: part for level in HERO_LEVELS if (part := accuracy.only(threat, level)).cases}
                ours, theirs = zip(*(part.means(measure) for part in parts.values()), strict=True)
                axes.plot(list(parts), ours, color=colour, label=title, linewidth=1.8)
            axes.plot(list(parts), theirs, color="black", label="pf2e-hp", linewidth=1.2, linestyle="--")
        panels[0][column].set_title(threat.capitalize())
        panels[1][column].set(xlabel="Party level", xticks=_LEVEL_TICKS)
    _as_percent(panels[0][0])
    panels[0][0].set(ylabel="The party wins", ylim=(0, 1.02))
    panels[1][0].set(ylabel="Rounds", ylim=(0, None))
    figure.legend(*panels[0][0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _sweep(sweep: Sweep) -> Figure:
    figure, panels = _panels(f"A sweep of {sweep.option}", 1, 3, 3)
    titles = {"win": "The party wins", "death": "A hero dies", "rounds": "Rounds"}
    for axes, (measure, title) in zip(panels[0], titles.items(), strict=True):
        values = [getattr(means, measure) for means in sweep.means.values()]
        bars = axes.bar(list(sweep.means), values, color=_RULESET_COLOURS[0])
        axes.bar_label(bars, fmt="{:.1f}" if measure == "rounds" else "{:.0%}", fontsize=7)
        axes.set(title=title, xlabel=sweep.option, yticks=[])
        axes.spines["left"].set_visible(False)
        axes.margins(y=0.1)
    return figure


def _heat_maps(grids: Sequence[Grid]) -> Figure:
    height = 1.7 + 0.3 * len(grids[0].attackers)
    figure, panels = _panels("Attacks that it takes to drop the defender", 1, len(grids), height, sharey=True)
    shown = [np.minimum(grid.values, _MAX_ATTACKS_SHOWN + 1) for grid in grids]
    shades = LogNorm(min(series.min() for series in shown), max(series.max() for series in shown))
    for axes, grid, values in zip(panels[0], grids, shown, strict=True):
        axes.pcolormesh(*(np.arange(size) for size in values.shape[::-1]), values, cmap="YlOrRd_r", norm=shades)
        axes.set_xticks(range(len(grid.defenders)), grid.defenders, rotation=35, ha="right")
        axes.set_yticks(range(len(grid.attackers)), grid.attackers)
        axes.set(title=grid.title, xlabel="Defender")
        for (row, column), value in np.ndenumerate(values):
            text = f"{_MAX_ATTACKS_SHOWN}+" if value > _MAX_ATTACKS_SHOWN else f"{value:.{int(value < 9.95)}f}"
            colour = "white" if shades(value) < 0.4 else "black"
            axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=8)
    panels[0][0].set_ylabel("Attacker")
    panels[0][0].invert_yaxis()
    return figure
