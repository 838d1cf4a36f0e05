"""A claim from the design texts, with the figures that support or refute it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Game = Literal["Soak", "Toughness"]


class Figure(NamedTuple):
    what: str
    value: float
    with_hit_points: float
    unit: Literal["chance", "number"] = "chance"

    def cells(self) -> tuple[str, str, str]:
        form = ".1%" if self.unit == "chance" else ".1f"
        return self.what, format(self.value, form), format(self.with_hit_points, form)


def compared(what: str, measure: Callable[[str], float]) -> Figure:
    """Measure a chance under Soak, and again under the d20 SRD's hit points."""
    return Figure(what, measure("soak"), measure("d20-hp"))


@dataclass(frozen=True)
class Claim:
    game: Game
    statement: str
    test: str
    """A description of the test that decides whether the claim holds."""
    holds: bool
    figures: tuple[Figure, ...]

    @property
    def verdict(self) -> str:
        return "holds" if self.holds else "fails"

    def summary(self) -> dict[str, Any]:
        return vars(self) | {"figures": [figure._asdict() for figure in self.figures]}
