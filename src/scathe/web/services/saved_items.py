"""Rules, prepared fights and creatures by what a page calls them. No name here can stand for a file."""

from itertools import chain, count

from scathe import library
from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset, load_ruleset, preset_names
from scathe.table import Campaign, PreparedFight

_OFFERED_FIRST = ("toughness-balanced", "toughness", "soak", "soak-harsh", "soak-gritty")


def presets() -> list[str]:
    names = preset_names()
    return list(dict.fromkeys([*(each for each in _OFFERED_FIRST if each in names), *names]))


def rules_on_offer(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys([*presets(), *campaign.house_rules.names()]))


def rules_named(campaign: Campaign, name: str) -> Ruleset:
    return campaign.house_rules.get(name) if name in campaign.house_rules else load_ruleset(name, folder=None)


def creature_named(campaign: Campaign, name: str) -> Combatant:
    """`name` is one of the library's, or a built-in's `source`."""
    return campaign.library.get(name) if name in campaign.library else library.built_in(name)


def keep_house_rules(campaign: Campaign, ruleset: Ruleset) -> None:
    if ruleset.name.casefold() in preset_names():
        raise ScatheError(f"name: {ruleset.name} is a preset; give your house rules a name of their own")
    campaign.house_rules.keep(ruleset)


def use_rules(campaign: Campaign, ruleset: Ruleset) -> list[str]:
    """Between fights, those prepared under the party's rules change with it, if they can. Gives their names."""
    before = campaign.party.ruleset
    with campaign.all_or_nothing():
        campaign.apply({"do": "rules", "ruleset": ruleset})
        plans = [] if campaign.in_a_fight else campaign.prepared.all()
        changed = [each.changed(ruleset=ruleset) for each in plans if each.ruleset == before]
        playable = [each for each in changed if _can_open(campaign, each)]
        campaign.prepared.keep(*playable)
    return [each.name for each in playable]


def _can_open(campaign: Campaign, plan: PreparedFight) -> bool:
    try:
        campaign.preview(plan)
    except ScatheError:
        return False
    return True


def keep_new_plan(campaign: Campaign, plan: PreparedFight) -> str:
    """Keep it under a name that no other prepared fight has, and give that name."""
    names = chain([plan.name], (f"{plan.name} {number}" for number in count(2)))
    name = next(each for each in names if each not in campaign.prepared)
    campaign.prepared.keep(plan.changed(name=name))
    return name
