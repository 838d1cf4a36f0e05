"""Finding rules, prepared fights and creatures by what a page calls them. No name here can stand for a file."""

from functools import cache
from itertools import chain, count
from typing import NamedTuple
from urllib.parse import urlencode

from scathe import library
from scathe.encounters import example_names, load_day
from scathe.encounters.loading import EXAMPLES
from scathe.errors import ScatheError, unknown
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset, load_ruleset, preset_names
from scathe.table import Campaign, Plan
from scathe.table.shelves import Shelf

_OFFERED_FIRST = ("toughness-balanced", "toughness", "soak", "soak-harsh", "soak-gritty")


class Found(NamedTuple):
    name: str
    level: int | None
    is_hero: bool
    source: str
    """A built-in's own name for itself. Empty for one of the campaign's library."""


def presets() -> list[str]:
    names = preset_names()
    return list(dict.fromkeys([*(each for each in _OFFERED_FIRST if each in names), *names]))


def rules_on_offer(campaign: Campaign) -> list[str]:
    return list(dict.fromkeys([*presets(), *campaign.house_rules.names()]))


def rules_named(campaign: Campaign, name: str) -> Ruleset:
    return campaign.house_rules.get(name) if name in campaign.house_rules else load_ruleset(name, folder=None)


@cache
def examples() -> dict[str, Plan]:
    days = {name: load_day(EXAMPLES / f"{name}.toml") for name in example_names()}
    plans = {name: Plan.of(day[0]) for name, day in days.items() if len(day) == 1}
    return dict(sorted(plans.items(), key=lambda each: presets().index(each[1].ruleset.name)))


def examples_for(campaign: Campaign) -> dict[str, Plan]:
    """Those of the party's family of rules come under the party's own."""
    own = campaign.party.ruleset
    return {
        name: plan.model_copy(update={"ruleset": own}) if plan.ruleset.family == own.family else plan
        for name, plan in examples().items()
    }


def example(campaign: Campaign, name: str) -> Plan:
    if name not in examples():
        raise unknown("example", name, examples())
    return examples_for(campaign)[name]


def usual_level(campaign: Campaign) -> int:
    board = campaign.board
    heroes = (board.combatant(each) for each in board.present())
    return max((each.level or 1 for each in heroes if each.is_hero), default=1)


def find_creatures(campaign: Campaign, name: str, level: str, trait: str, heroes_first: bool) -> list[Found]:
    """The campaign's own, then the built-ins. Unless a level is asked for, those come at the party's."""
    kept = sorted(campaign.library.search(name, level, trait), key=lambda each: (each.side == "party") != heroes_first)
    built = library.search(library.built_ins(), name, level, trait)
    if not level and not any(letter.isdecimal() for letter in name):
        usual, cast = usual_level(campaign), library.cast_names()
        built = [each for each in built if each.level == usual or each.name in cast]
    is_pathfinder = campaign.board.ruleset.is_pathfinder
    built.sort(key=lambda each: (("soak" in each.traits) == is_pathfinder, each.is_hero != heroes_first))
    return [
        *(Found(each.name, each.level, each.side == "party", "") for each in kept),
        *(Found(each.name, each.level, each.is_hero, each.source or "") for each in built),
    ]


def creature_named(campaign: Campaign, name: str) -> Combatant:
    """`name` is one of the library's, or a built-in's `source`."""
    return campaign.library.get(name) if name in campaign.library else library.built_in(name)


def unused_name(name: str, taken: Shelf[Plan]) -> str:
    return next(each for each in chain([name], (f"{name} {number}" for number in count(2))) if each not in taken)


def link_to(plan: Plan) -> str:
    return f"/prepare?{urlencode({'plan': plan.name})}"


def check_rules_name(name: str) -> None:
    if name.casefold() in preset_names():
        raise ScatheError(f"name: {name} is a preset; give your house rules a name of their own")
