"""Tabletop combat without hit points.

Each name is imported on first use, so that a program pays only for the parts that it calls.
"""

from typing import TYPE_CHECKING

from scathe.lazy import on_first_use

if TYPE_CHECKING:
    from scathe.encounters import Encounter as Encounter
    from scathe.encounters import load_day as load_day
    from scathe.encounters import load_encounter as load_encounter
    from scathe.encounters import read_encounter as read_encounter
    from scathe.errors import ScatheError as ScatheError
    from scathe.importers import import_paths as import_paths
    from scathe.lab import compare as compare
    from scathe.lab import duel as duel
    from scathe.lab import find_fight as find_fight
    from scathe.lab import odds as odds
    from scathe.lab import play_fight as play_fight
    from scathe.lab import simulate as simulate
    from scathe.lab.tuning import Tuner as Tuner
    from scathe.lab.tuning import parse_goals as parse_goals
    from scathe.library import built_in as built_in
    from scathe.roster.combatant import Combatant as Combatant
    from scathe.rulesets import Ruleset as Ruleset
    from scathe.rulesets import house_rules as house_rules
    from scathe.rulesets import load_ruleset as load_ruleset
    from scathe.table import Campaign as Campaign

_NAMES = {
    "encounters": ("Encounter", "load_day", "load_encounter", "read_encounter"),
    "errors": ("ScatheError",),
    "importers": ("import_paths",),
    "lab": ("compare", "duel", "find_fight", "odds", "play_fight", "simulate"),
    "lab.tuning": ("Tuner", "parse_goals"),
    "library": ("built_in",),
    "roster.combatant": ("Combatant",),
    "rulesets": ("Ruleset", "house_rules", "load_ruleset"),
    "table": ("Campaign",),
}

__getattr__, __dir__ = on_first_use(__name__, _NAMES)
