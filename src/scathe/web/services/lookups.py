"""Looks up rules and creatures by the names that pages use. A name never opens a file."""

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
