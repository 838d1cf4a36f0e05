"""A sampled figure with its 95% interval."""

from dataclasses import dataclass
from math import ceil, floor, log10, sqrt
from typing import SupportsFloat

_Z = 1.959964


@dataclass(frozen=True, repr=False)
class Estimate:
    value: float
    low: float
    high: float
    is_rate: bool = False

    @classmethod
    def rate(cls, times: int, trials: int) -> "Estimate":
        """Uses Wilson's interval, which stays accurate near 0 and 1."""
        middle = (times + _Z**2 / 2) / (trials + _Z**2)
        margin = _Z * sqrt(times * (trials - times) / trials + _Z**2 / 4) / (trials + _Z**2)
        return cls(times / trials, middle - margin if times else 0.0, middle + margin if times < trials else 1.0, True)

    @classmethod
    def mean(cls, total: int, squares: int, trials: int, unit: float = 1) -> "Estimate":
        variance = (squares * trials - total**2) / (trials * max(trials - 1, 1))
        value, margin = total / trials / unit, _Z * sqrt(variance / trials) / unit
        return cls(value, value - margin, value + margin)

    def __float__(self) -> float:
        return self.value

    def __round__(self, places: int | None = None) -> float:
        return round(self.value, places)

    def __lt__(self, other: SupportsFloat) -> bool:
        """Compares the values alone, so that estimates can be sorted, or compared with a number."""
        return self.value < float(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return self.value > float(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return not self > other

    def __ge__(self, other: SupportsFloat) -> bool:
        return not self < other

    def __format__(self, spec: str) -> str:
        """A format for numbers, such as `.2f`, shows the value alone."""
        return format(self.value, spec) if spec.endswith(("f", "g", "e", "%")) else format(str(self), spec)

    def __repr__(self) -> str:
        return f"<{self}>"

    def __str__(self) -> str:
        """A rate of 0% or 100% is given as a bound, because a sample cannot show that it is exact."""
        if self.is_rate and self.value == 0:
            return f"below {_bound(self.high)}%"
        if self.is_rate and self.value == 1:
            return f"above {100 - float(_bound(1 - self.low)):.10g}%"
        return self.written(percent=self.is_rate)

    def written(self, percent: bool, sign: str = "") -> str:
        """Such as `47.9% ± 0.1`, with only as many digits as the interval justifies."""
        scale, unit = (100, "%") if percent else (1, "")
        margin = max(self.high - self.value, self.value - self.low) * scale
        if not margin:
            return f"{self.value * scale:{sign if self.value else ''}g}{unit}"
        places = min(max(-floor(log10(margin)), 1), 6)
        return f"{self.value * scale:{sign}.{places}f}{unit} ± {ceil(margin * 10**places) / 10**places:.{places}f}"


def _bound(rate: float) -> str:
    """A percentage rounded up to one significant digit."""
    places = max(-floor(log10(rate * 100)), 0)
    return f"{ceil(rate * 100 * 10**places) / 10**places:.{places}f}"
