"""Which button the party's page highlights."""

from collections.abc import Sequence
from typing import Literal

from scathe.table.views.cards import Card


def next_step_for(heroes: Sequence[Card]) -> Literal["patch up", "tend the dying", "leave"] | None:
    """There is none for an empty party, or for one in which nobody is awake and nobody is dying."""
    healths = {hero.health for hero in heroes}
    if healths <= {"down", "dead"}:
        return "tend the dying" if any(hero.member.state.dying for hero in heroes) else None
    return "leave" if healths <= {"unhurt", "dead"} else "patch up"
