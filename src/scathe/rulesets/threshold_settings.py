"""The `[thresholds]` table of a ruleset."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from scathe.errors import ScatheError
from scathe.roster.values import Value

_Share = Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)]
_Step = Annotated[float, Field(ge=0.01, le=1, allow_inf_nan=False)]


class Thresholds(Value):
    """Each number is a share of Hit Points, and is read to the nearest thousandth."""

    bruised: _Share = Field(description="The least damage that leaves an unhurt combatant Bruised.")
    bloodied: _Share = Field(description="The least damage that leaves it Bloodied.")
    down: _Share = Field(description="The least damage that takes it down.")
    bruised_step: _Share = Field(description="How far each step of the track lowers the Bruised threshold.")
    bloodied_step: _Share = Field(description="How far each step lowers the Bloodied threshold.")
    down_step: _Step = Field(description="How far each step lowers the down threshold.")
    healing: _Step = Field(description="The healing that gives back one step.")
    point: _Step = Field(description="What one point of lethality, hero_bonus or an adjustment is worth.")

    @model_validator(mode="after")
    def _rising(self) -> Self:
        if not self.bruised <= self.bloodied <= self.down:
            raise ScatheError("bruised, bloodied and down must rise in that order; write shares like 0.1, 0.3 and 0.8")
        return self
