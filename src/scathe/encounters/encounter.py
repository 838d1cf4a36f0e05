"""An encounter: its combatants, rules and tactics, with nothing left to look up in other files."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from scathe.encounters.ignored_options import IgnoredOptions, unused_options
from scathe.errors import ScatheError, unknown
from scathe.roster.combatant import MAX_COMBATANTS, PARTY, Combatant
from scathe.roster.damage_only import damage_only
from scathe.roster.tactics import Tactics
from scathe.roster.values import Name, Side, Text, Value
from scathe.rules.stats import Stats
from scathe.rulesets import Ruleset, load_ruleset, stats_of
from scathe.rulesets.conversions import conversions_of, not_modelled_of

MAX_ENTRIES = 2_000
MAX_SIDES = 50

OtherRules = str | Path | Ruleset | None


def ruleset_from(rules: str | Path | Ruleset) -> Ruleset:
    """A ruleset, given as itself, a preset's name or a house-rules file."""
    return rules if isinstance(rules, Ruleset) else load_ruleset(rules)


class Encounter(Value):
    name: Name = "Encounter"
    description: Text = ""
    ruleset: Ruleset
    combatants: Annotated[tuple[Combatant, ...], Field(max_length=MAX_ENTRIES)]
    tactics: dict[Side, Tactics] = Field(default_factory=dict)
    surprise: Side | None = None
    """The side that acts alone in the first round."""
    is_example: bool = False
    """Whether it is one of the examples that come with scathe."""
    overridden_options: dict[str, str] = Field(default_factory=dict)
    """An explanation for each option of the chosen rules that the encounter's own `[options]` replaced."""

    @model_validator(mode="after")
    def _check_playable(self) -> Self:
        if len(self.sides) < 2:
            found = f"everyone is on the side {self.sides[0]!r}" if self.sides else "there is no [[combatant]]"
            raise ScatheError(f'a fight needs two sides, but {found}; give some side = "party" and some side = "foes"')
        if len(self.sides) > MAX_SIDES:
            raise ScatheError(f"there are {len(self.sides)} sides; use at most {MAX_SIDES}")
        if sum(combatant.headcount for combatant in self.combatants) > MAX_COMBATANTS:
            raise ScatheError(f"there are more than {MAX_COMBATANTS:,} combatants; lower a 'count'")
        name, times = Counter(name.casefold() for name in self.names).most_common(1)[0]
        if times > 1:
            twin = next(spelling for spelling in self.names if spelling.casefold() == name)
            raise ScatheError(f"two combatants are named {twin!r}; rename one, or list it once with a 'count'")
        for side in (*self.tactics, *filter(None, [self.surprise])):
            if side not in self.sides:
                raise unknown("side", side, self.sides)
        _ = self.stats  # Refuses a stat block that lacks a number which these rules need.
        return self

    def __repr__(self) -> str:
        sides = (
            ", ".join(combatant.name for combatant in self.combatants if combatant.side == side) for side in self.sides
        )
        return f"<Encounter {self.name!r} under {self.ruleset.title}: {' against '.join(sides)}>"

    @cached_property
    def stats(self) -> tuple[Stats, ...]:
        """Each entry of `combatants` as the ruleset reads it."""
        return tuple(stats_of(self.ruleset, combatant) for combatant in self.combatants)

    @cached_property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(combatant.side for combatant in self.combatants))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Everyone who may take part, including reinforcements, in listed order."""
        return tuple(name for combatant in self.combatants for name in combatant.names())

    @cached_property
    def entries(self) -> tuple[int, ...]:
        """For each of `names`, the index of its entry in `combatants`."""
        return tuple(index for index, combatant in enumerate(self.combatants) for _ in range(combatant.headcount))

    def find(self, name: str) -> int:
        """The index in `names` of a name, in any case, or of the only one with a word that starts that way.

        The name of a group finds its first member.
        """
        wanted = " ".join(name.split()).casefold()
        groups = [self.combatants[entry].name for entry in self.entries]
        for known in (self.names, groups):
            if wanted in (folded := [candidate.casefold() for candidate in known]):
                return folded.index(wanted)
        partial_matches = {group for group in groups if f" {wanted}" in f" {group.casefold()}"}
        if len(partial_matches) == 1:
            return groups.index(partial_matches.pop())
        raise unknown("combatant", name, self.names)

    @cached_property
    def has_only_strikes(self) -> bool:
        """Whether the fight is Strikes alone, with no powers, shields, regeneration, back rank or reinforcements."""
        special = any(stats.powers or stats.shield_bonus or stats.regeneration for stats in self.stats)
        held_back = any(combatant.rank == "back" or combatant.reinforcements for combatant in self.combatants)
        return not (special or held_back)

    @cached_property
    def as_simulated(self) -> Self:
        """The encounter as it is simulated. A side with the tactic `abilities = "damage"` loses its other abilities."""
        sides = {side for side, tactics in self.tactics.items() if tactics.abilities == "damage"}
        if not sides:
            return self
        tactics = {side: self.tactics_of(side) for side in self.sides}
        combatants = tuple(damage_only(who) if who.side in sides else who for who in self.combatants)
        return self.replaced(combatants=combatants, tactics=tactics)

    def tactics_of(self, side: str) -> Tactics:
        """The side's tactics, with every default filled in."""
        given = self.tactics.get(side, Tactics())
        targeting = given.targeting or ("focus" if side == PARTY else "random")
        attacks = given.attacks or ("first" if self.has_only_strikes else "best")
        return given.model_copy(update={"targeting": targeting, "attacks": attacks})

    def under(self, rules: OtherRules = None, **options: object) -> Self:
        """The same encounter under other rules, or with some options changed."""
        ruleset = (ruleset_from(rules) if rules else self.ruleset).with_options(options)
        still_overridden = {
            option: reason
            for option, reason in self.overridden_options.items()
            if ruleset.name == self.ruleset.name
            and getattr(ruleset.options, option) == getattr(self.ruleset.options, option)
        }
        return self.replaced(ruleset=ruleset, overridden_options=still_overridden)

    def with_tactics(self, side: str, **tactics: object) -> Self:
        """The same encounter with some of a side's tactics changed. A new `targeting` replaces each member's own."""
        combatants = tuple(
            combatant.model_copy(update={"targeting": None})
            if combatant.side == side and "targeting" in tactics
            else combatant
            for combatant in self.combatants
        )
        changed = self.tactics.get(side, Tactics()).changed(**tactics)
        return self.replaced(combatants=combatants, tactics=self.tactics | {side: changed})

    def replaced(self, **fields: object) -> Self:
        """Like `changed`, but faster, because it does not validate every stat block again."""
        return self.read({name: getattr(self, name) for name in self.model_fields_set} | fields)

    def ignored_options(self) -> IgnoredOptions:
        """The options that were set for this fight but have no effect on it."""
        return {option: [reason] for option, reason in self.overridden_options.items()} | unused_options(self.ruleset)

    def not_modelled(self) -> dict[str, list[str]]:
        """The abilities that could change this fight but are not played, by the name of their stat block."""
        return {
            combatant.name: found
            for combatant in self.combatants
            if (found := not_modelled_of(self.ruleset, combatant))
        }

    def conversions(self) -> dict[str, list[str]]:
        """The numbers that the ruleset had to work out for itself, by the name of their stat block."""
        casters = [combatant for combatant in self.combatants if combatant.power]

        def of(combatant: Combatant) -> Iterator[str]:
            enemies = [caster for caster in casters if caster.side != combatant.side]
            return conversions_of(self.ruleset, combatant, enemies)

        return {combatant.name: found for combatant in self.combatants if (found := list(of(combatant)))}
