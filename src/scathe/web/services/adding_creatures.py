"""Putting stat blocks where they are wanted: the fight, the party, a prepared fight or the library."""

from collections.abc import Sequence
from typing import Literal

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.roster.values import Name, Value
from scathe.rulesets import Ruleset
from scathe.table import Campaign, PreparedFight
from scathe.table.model.board import Board


class Placed(Value):
    to: Literal["fight", "party", "plan", "library"]
    plan: Name | None = None

    def prepared(self, campaign: Campaign) -> PreparedFight:
        return campaign.prepared.get(self.plan or "")

    def board(self, campaign: Campaign) -> Board:
        return campaign.party if self.to == "party" else campaign.board

    def ruleset(self, campaign: Campaign) -> Ruleset:
        return (self.prepared(campaign) if self.to == "plan" else self.board(campaign)).ruleset

    def put(self, campaign: Campaign, combatants: Sequence[Combatant]) -> None:
        if self.to == "library":
            campaign.keep(combatants)
        elif self.to == "plan":
            plan = self.prepared(campaign)
            campaign.prepared.keep(plan.changed(combatants=_merged([*plan.combatants, *combatants])))
        else:
            with campaign.all_or_nothing():
                for each in combatants:
                    campaign.apply({"do": "join", "combatant": each}, party=self.to == "party")


def _merged(combatants: list[Combatant]) -> list[Combatant]:
    """Adding one that is there already adds to its count."""
    by_name: dict[str, Combatant] = {}
    for each in combatants:
        if (earlier := by_name.get(each.name.casefold())) is None:
            by_name[each.name.casefold()] = each
        elif earlier.changed(count=each.count) == each.changed(count=each.count):
            by_name[each.name.casefold()] = earlier.changed(count=earlier.count + each.count)
        else:
            raise ScatheError(f"this fight has a different {each.name} already; rename that one first")
    return list(by_name.values())
