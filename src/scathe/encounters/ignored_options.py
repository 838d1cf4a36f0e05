"""Finds options that a user set but that have no effect, so that a result can say so."""

from collections.abc import Collection

from scathe.rulesets import Options, Ruleset

IgnoredOptions = dict[str, list[str]]
"""For each option that was set to no effect, the reasons why."""


def unused_options(ruleset: Ruleset) -> IgnoredOptions:
    """The options that were changed from their defaults, but belong to another family of rules."""
    used = Options.used_by(ruleset.family)
    return {
        option: [f"{_written(value)} changes nothing, because {ruleset.name} has no such option"]
        for option, value in ruleset.options.model_dump(exclude_defaults=True).items()
        if option not in used
    }


def overridden_options(chosen: Ruleset, played: Ruleset, own_options: Collection[str]) -> dict[str, str]:
    """Explains each option of the `chosen` rules that an encounter's `own_options` replaced in the `played` rules."""
    used, in_force = Options.used_by(chosen.family), played.options.model_dump()
    return {
        option: f"{chosen.name} sets {_written(value)}, but the encounter's own [options] set "
        f"{_written(in_force[option])}, and they come first"
        for option, value in chosen.options.as_table().items()
        if option in own_options and option in used and in_force[option] != value
    }


def _written(value: object) -> str:
    return str(value).lower()
