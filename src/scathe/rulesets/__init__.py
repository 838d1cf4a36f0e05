"""Rulesets as data: the presets, house rules over them, and how each reads a stat block."""

from scathe.rulesets.attack_builder import attack_of
from scathe.rulesets.families import rules_of
from scathe.rulesets.loading import house_rules, load_ruleset, preset_names
from scathe.rulesets.options import Options
from scathe.rulesets.ruleset import Ruleset, Rung
from scathe.rulesets.stats_builder import stats_of

__all__ = [
    "Options",
    "Ruleset",
    "Rung",
    "attack_of",
    "house_rules",
    "load_ruleset",
    "preset_names",
    "rules_of",
    "stats_of",
]
