"""The example fights, as the pages offer them."""

from functools import cache

from scathe.encounters import example_names, load_day
from scathe.encounters.loading import EXAMPLES
from scathe.errors import unknown
from scathe.table import Campaign, PreparedFight
from scathe.web.services.lookups import presets


@cache
def examples() -> dict[str, PreparedFight]:
    days = {name: load_day(EXAMPLES / f"{name}.toml") for name in example_names()}
    plans = {name: PreparedFight.of(day[0]).changed(is_example=True) for name, day in days.items() if len(day) == 1}
    return dict(sorted(plans.items(), key=lambda named: presets().index(named[1].ruleset.name)))


def examples_for(campaign: Campaign) -> dict[str, PreparedFight]:
    """The examples, with those of the campaign's family of rules put under the campaign's own rules."""
    own = campaign.party.ruleset
    return {
        name: plan.model_copy(update={"ruleset": own}) if plan.ruleset.family == own.family else plan
        for name, plan in examples().items()
    }


def example(campaign: Campaign, name: str) -> PreparedFight:
    if name not in examples():
        raise unknown("example", name, examples())
    return examples_for(campaign)[name]
