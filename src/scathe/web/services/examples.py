"""The example fights, as the pages offer them."""

from functools import cache

from scathe.encounters import example_names, load_day
from scathe.encounters.loading import EXAMPLES
from scathe.errors import unknown
from scathe.table import Campaign, PreparedFight
from scathe.web.services.saved_items import presets


@cache
def examples() -> dict[str, PreparedFight]:
    days = {name: load_day(EXAMPLES / f"{name}.toml") for name in example_names()}
    plans = {name: PreparedFight.of(day[0]) for name, day in days.items() if len(day) == 1}
    return dict(sorted(plans.items(), key=lambda each: presets().index(each[1].ruleset.name)))


def examples_for(campaign: Campaign) -> dict[str, PreparedFight]:
    """Those of the party's family of rules come under the party's own."""
    own = campaign.party.ruleset
    return {
        name: plan.model_copy(update={"ruleset": own}) if plan.ruleset.family == own.family else plan
        for name, plan in examples().items()
    }


def example(campaign: Campaign, name: str) -> PreparedFight:
    if name not in examples():
        raise unknown("example", name, examples())
    return examples_for(campaign)[name]
