"""Puts a campaign under other rules."""

from scathe.rulesets import Ruleset
from scathe.table import Campaign


def use_rules(campaign: Campaign, ruleset: Ruleset) -> None:
    """Make these the campaign's rules, and those of the present fight if its wounds carry over to them."""
    present = campaign.board.ruleset
    with campaign.all_or_nothing():
        if campaign.in_a_fight and present != ruleset and present.family == ruleset.family:
            campaign.apply({"do": "rules", "ruleset": ruleset})
        if campaign.party.ruleset != ruleset:
            campaign.apply({"do": "rules", "ruleset": ruleset}, party=True)
