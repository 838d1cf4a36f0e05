"""What has been understood of one ability's text."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.scanning.vocabulary import CANNOT_BE_ASKED_FOR
from scathe.importers.json_access import Table
from scathe.library.areas import Area

Scope = str
"""When an outcome applies: `always`, a degree such as `critical_failure`, `hit`, `miss`, or `stage_2`.

`harmed` stands for every degree of a basic save that deals damage.
"""


SHARES_A_RECHARGE = "that another ability shares its recharge"


class UnreadableError(Exception):
    """The wording says something that a power cannot express."""


@dataclass
class Reading:
    # When it is used
    trigger: str | None = None
    damaged_by: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    limit: dict[str, int | str] = field(default_factory=dict)
    """A power's `uses` or `recharge`."""
    rides_on: tuple[str, ...] = ()
    """For a rider, the names of the Strikes whose hits set it off."""
    needs_critical: bool = False
    answers_ranged_attacks: bool = False
    """Its trigger is being hit by any attack, although the rules offer it only after a melee one."""

    # Whom it reaches
    area: Area | None = None
    feet: int | None = None
    targets: int | None = None
    is_crowd: bool = False
    has_target: bool = False
    helps_allies: bool = False
    is_self_inflicted: bool = False
    """It is a weakness, and the user is its own target."""
    largest: str | None = None
    traits: tuple[str, ...] = ()
    is_death_effect: bool = False

    # Its check
    save: str | None = None
    dc: int | None = None
    is_basic: bool = False
    dc_higher_for: tuple[tuple[str, int], ...] = ()
    has_own_result: bool = False
    """The save is worded `must succeed or ...`, so it says nothing about damage that came before it."""
    skill: str | None = None
    against: str | None = None
    strikes: tuple[str, ...] = ()
    strike_bonus: int = 0
    counts_as: int | None = None
    combined: bool = False
    save_follows: Scope = "always"
    """With Strikes, what must come of one before its target saves."""
    save_requires: tuple[str, ...] = ()
    """With Strikes, what a target must be for it to have to save."""
    saves_once: bool = False
    """The target saves once, however many of the Strikes hit."""
    needs_both: bool = False
    """What follows a hit needs both of two Strikes to hit."""

    # What follows
    outcomes: list[Outcome] = field(default_factory=list)
    companions: tuple[tuple[str, Outcome], ...] = ()
    """Conditions, each with an outcome that comes with it and lasts as long."""
    recovery_penalty: int = 0
    """The penalty that its aura gives to saves to recover from being sickened."""
    in_the_aura: tuple[Outcome, ...] = ()
    """What its aura does to everyone in it, whatever their saves and their temporary immunity."""
    conceals_the_user: bool = False
    """Its aura conceals everyone in it."""
    usual_duration: str = ""
    """From `the effect lasts for 1 minute`, the duration of every outcome that is given none."""
    reduces: int = 0
    left_out: list[str] = field(default_factory=list)
    uncertain_ends: frozenset[Scope] = frozenset()
    """The results in which words were left out that may end a condition early."""
    is_restricted: bool = False
    """Words were left out that limit when it can be used."""

    def copy(self) -> Self:
        copied = copy(self)
        copied.outcomes, copied.left_out = list(self.outcomes), list(self.left_out)
        return copied

    def require(self, *requirements: str) -> None:
        if any(word in CANNOT_BE_ASKED_FOR for requirement in requirements for word in requirement.split()):
            raise UnreadableError
        self.requires = tuple(dict.fromkeys((*self.requires, *requirements)))

    def leave_out(self, what: str) -> None:
        if (note := what.rstrip(".")) not in self.left_out:
            self.left_out.append(note)

    def following(self, scope: Scope) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.scope == scope]

    @property
    def does_anything(self) -> bool:
        return bool(self.strikes or self.reduces) or any(
            outcome.kind not in ("immune", "share") for outcome in self.outcomes
        )

    @property
    def has_check(self) -> bool:
        return bool(self.save or self.strikes or self.skill)


class Played(NamedTuple):
    """What one ability adds to a stat block."""

    powers: list[Table]
    left_out: Sequence[str] = ()
    rides_on: tuple[str, ...] = ()
    """The Strikes that gain the riders and traits below: their names, or `any`, `melee` or `ranged`."""
    on_hit: Sequence[str] = ()
    on_critical: Sequence[str] = ()
    strike_traits: Sequence[str] = ()
    conditions: Sequence[str] = ()
    """Those that the creature always has."""
    on_other_strikes: Sequence["Played"] = ()
