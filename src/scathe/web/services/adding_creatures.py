"""Putting stat blocks where they are wanted: the fight, the party, a prepared fight or the library."""

from collections.abc import Sequence
from typing import Literal

from scathe.roster.combatant import Combatant
from scathe.roster.values import Name, Value
from scathe.rulesets import Ruleset
from scathe.table import Campaign, PreparedFight
from scathe.table.model.board import Board
from scathe.table.preparation.editing_fights import keep_entries
from scathe.table.scenes.campaign_rules import rules_for


class Destination(Value):
    """Where a stat block is to go. `plan` is the name of the prepared fight."""

    to: Literal["fight", "party", "plan", "library"]
    plan: Name | None = None

    def prepared(self, campaign: Campaign) -> PreparedFight:
        return campaign.prepared.get(self.plan or "")

    def board(self, campaign: Campaign) -> Board:
        return campaign.party if self.to == "party" else campaign.board

    def ruleset(self, campaign: Campaign) -> Ruleset:
        return rules_for(self.prepared(campaign), campaign.party) if self.to == "plan" else self.board(campaign).ruleset

    def put(self, campaign: Campaign, combatants: Sequence[Combatant]) -> None:
        if self.to == "library":
            campaign.library.keep(*combatants)
        elif self.to == "plan":
            plan = self.prepared(campaign)
            keep_entries(campaign, plan, [*plan.combatants, *combatants])
        else:
            with campaign.all_or_nothing():
                for combatant in combatants:
                    campaign.apply({"do": "join", "combatant": combatant}, party=self.to == "party")
