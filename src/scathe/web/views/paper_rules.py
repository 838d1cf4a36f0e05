"""What the GM screen and the players' handout say of the rules in force."""

from scathe.dice.notation import parse_dice
from scathe.rulesets import Ruleset
from scathe.rulesets.explaining import rule_in_sentences, threshold_notes, wound_rule
from scathe.rulesets.ratings import rating_of
from scathe.rulesets.reference import reference_tables, wound_table
from scathe.rulesets.stats_builder import death_at_of
from scathe.table.engine.setting_conditions import condition_names
from scathe.table.views.condition_help import explanation

_COMMON_DICE = ("1d4", "1d6", "1d8", "1d10", "2d6", "3d6", "4d6", "6d6", "10d6", "20d6")
_ON_THE_HANDOUT = (
    *("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "dazed", "staggered", "disabled", "slowed"),
    *("wounded", "doomed", "unconscious"),
)
_ON_THE_SCREEN = (
    *_ON_THE_HANDOUT,
    *("asleep", "blinded", "clumsy", "concealed", "dazzled", "drained", "enfeebled", "frightened", "grabbed"),
    *("hidden", "off-guard", "paralyzed", "prone", "sickened", "stunned", "stupefied"),
)
"""One page has room for the conditions that wounds cause and the commonest others."""


def screen_of(ruleset: Ruleset) -> dict[str, object]:
    tables = {"reference": reference_tables(ruleset), "wound_lines": wound_table(ruleset)}
    return _rules_on_paper(ruleset, _ON_THE_SCREEN) | tables


def handout_of(ruleset: Ruleset) -> dict[str, object]:
    """It has the wounds that a person can take, and explains the conditions that those give."""
    lines = wound_table(ruleset, ["person"])
    given = " ".join(effects for line in lines for _, effects in line.wounds).replace(",", "").split()
    return _rules_on_paper(ruleset, (*_ON_THE_HANDOUT, *given)) | {"reference": {}, "wound_lines": lines}


def _rules_on_paper(ruleset: Ruleset, conditions: tuple[str, ...]) -> dict[str, object]:
    only_noted = explanation(ruleset, "")
    meanings = {name: explanation(ruleset, name) for name in condition_names(ruleset) if name in conditions}
    return {
        "rule": rule_in_sentences(ruleset),
        "threshold_notes": threshold_notes(ruleset),
        "wound_rule": wound_rule(ruleset),
        "hero_dies_at": death_at_of(ruleset, is_hero=True),
        "ratings": {dice: rating_of(parse_dice(dice)) for dice in _COMMON_DICE},
        "glossary": {name: meaning for name, meaning in meanings.items() if meaning != only_noted},
    }
