"""Looks up rules, prepared fights and creatures by the names that pages use. A name never opens a file."""

from scathe import library
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset, load_ruleset, preset_names
from scathe.table import Campaign

_OFFERED_FIRST = ("toughness-balanced", "toughness", "soak", "soak-harsh", "soak-gritty")


def presets() -> list[str]:
    names = preset_names()
    return list(dict.fromkeys([*(preset for preset in _OFFERED_FIRST if preset in names), *names]))


def rules_on_offer(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys([*presets(), *campaign.house_rules.names()]))


def rules_named(campaign: Campaign, name: str) -> Ruleset:
    return campaign.house_rules.get(name) if name in campaign.house_rules else load_ruleset(name, folder=None)


def creature_named(campaign: Campaign, name: str) -> Combatant:
    """`name` is one of the library's, or a built-in's `source`."""
    return campaign.library.get(name) if name in campaign.library else library.built_in(name)


def use_rules(campaign: Campaign, ruleset: Ruleset) -> None:
    """Make these the campaign's rules, and those of the present fight if its wounds carry over to them."""
    present = campaign.board.ruleset
    with campaign.all_or_nothing():
        if campaign.in_a_fight and present != ruleset and present.family == ruleset.family:
            campaign.apply({"do": "rules", "ruleset": ruleset})
        if campaign.party.ruleset != ruleset:
            campaign.apply({"do": "rules", "ruleset": ruleset}, party=True)
