"""Copies of the fight for the rulesets that are simulated most.

Each copy is entered only after a test that the rules have certain features. The optimiser then knows those features as
constants, and drops from that copy every rule that belongs to other rulesets.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from scathe.lab.compiler.memory import assume_values, has_values
from scathe.rules.battle.fight_loop import play_battle
from scathe.rules.battle.records import Battle
from scathe.rules.dice import Dice
from scathe.rules.stats import Rules
from scathe.rulesets.families import FAMILIES

PlayBattle = Callable[[Dice, Battle], bool]

_TABLE_CHOICES = ("lethality", "impairment_costs", "critical_dying")
KEPT_APART: set[Callable[..., Any]] = set()
"""LLVM compiles several large functions much sooner than one huge one."""


def _features(family: str, *left_open: str, **changes: Any) -> dict[str, int]:
    """For a fight of plain Strikes under this family's usual options."""
    rules = replace(replace(FAMILIES[family], abilities=False, effects=False), **changes)
    values = {member.name: getattr(rules, member.name) for member in fields(Rules)}
    left_open += _TABLE_CHOICES
    return {name: value for name, value in values.items() if isinstance(value, int) and name not in left_open}


_SPECIALISED = (
    _features("soak"),
    _features("toughness", "rolled_check"),
    _features("toughness", effects=True, thresholds=True, rolled_check=False),
    _features("pf2e-hp"),
)


def _copy_for(features: Mapping[str, int], otherwise: PlayBattle) -> PlayBattle:
    matches, assume, play = has_values(Rules, features), assume_values(Rules, features), play_battle

    def copy(dice: Dice, battle: Battle) -> bool:
        assume(battle.fight.rules)
        return play(dice, battle)

    def dispatch(dice: Dice, battle: Battle) -> bool:
        return copy(dice, battle) if matches(battle.fight.rules) else otherwise(dice, battle)

    KEPT_APART.add(copy)
    return dispatch


def specialised_play_battle() -> PlayBattle:
    play = _copy_for({}, play_battle)  # This one serves any rules.
    for features in reversed(_SPECIALISED):
        play = _copy_for(features, play)
    return play
