"""A tuner for encounter files, which may each set options of their own."""

from collections.abc import Mapping, Sequence

from scathe.encounters import load_day
from scathe.lab.tuning.tuner import Tuner
from scathe.rulesets import Ruleset, load_ruleset


def tuner_for(
    files: Sequence[str],
    rules: str | None = None,
    options: Mapping[str, str] | None = None,
    like: Ruleset | None = None,
) -> Tuner:
    """Make a tuner that starts from `rules`, or else from the first file's rules if those can be tuned."""
    own = load_ruleset(rules) if rules else load_day(files[0])[0].ruleset
    start = (own if rules else _start_for(own, like)).with_options(options or {})
    # Reading a file under a plain preset shows which options the file sets itself.
    plain = load_ruleset(start.family)
    encounters = [encounter for file in files for encounter in load_day(file, rules=plain.name)]
    own_options = [
        dict(encounter.ruleset.options.as_table().items() - plain.options.as_table().items())
        for encounter in encounters
    ]
    return Tuner(encounters, start, own_options=own_options)


def _start_for(own: Ruleset, like: Ruleset | None) -> Ruleset:
    """The rules to start from: `own`, or else a preset that can be tuned to match `like`.

    Hit points have nothing to tune, and Toughness as written cannot match them.
    """
    pathfinder = (like or own).is_pathfinder
    wants_thresholds = like is not None and own.name == "toughness" and (like.thresholds or not like.rungs)
    if own.rungs and own.is_pathfinder == pathfinder and not wants_thresholds:
        return own
    return load_ruleset("toughness-balanced" if pathfinder else "soak")
