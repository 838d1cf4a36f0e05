"""How many targets an area catches. There is no map, so that number stands for the area."""

from typing import NamedTuple

from scathe.library.templates import Keys

SHAPES = {"burst": 1, "emanation": 1, "cylinder": 1, "cone": 2, "cube": 2, "square": 2, "line": 6}
"""For each shape, how many feet of it catch as many creatures as one foot of a burst's radius."""
_FRONT_RANK_FEET = 15
"""An area that starts at its user has to be longer than this to reach the enemy's back rank."""


class Area(NamedTuple):
    shape: str
    feet: int

    @property
    def targets(self) -> int:
        radius = self.feet / SHAPES[self.shape]
        return 2 if radius <= 10 else 3 if radius <= 20 else 4

    def reach(self) -> Keys:
        """The `targets` and `traits` of a power with this area."""
        reaches_back = self.feet > _FRONT_RANK_FEET or self.shape not in ("cone", "line", "emanation")
        return {"targets": self.targets, "traits": ["area-damage", "ranged"] if reaches_back else ["area-damage"]}
