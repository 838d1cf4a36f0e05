"""Conditions, modifiers and afflictions as the file holds them, and their conversion to and from the rules' `Effect`.

`StoredEffect` is part of the file format. A new field needs only a default; any other change needs a migration.
"""

import json
from dataclasses import dataclass, replace
from typing import Any

from scathe.errors import ScatheError
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import IMMUNITY, SUSTAINING, Condition, Edge, UsedUp, key_of
from scathe.rules.state import Effect
from scathe.rules.stats import Save
from scathe.rulesets import Ruleset
from scathe.rulesets.conditions import bits_of, condition_named, modifying_conditions
from scathe.rulesets.phrase_reader import condition_from
from scathe.table.model.scene import SECONDS_IN_A_ROUND

_SAME_IN_BOTH = (
    *("name", "value", "source", "versus", "dc", "whose", "turns", "sustained", "of_stage", "rank"),
    *("next_save", "dormant", "saved_once", "dc_falls"),
)


@dataclass(slots=True)
class StoredEffect:
    """A field means what that of `Effect` with the same name does. Other combatants are given by their ids."""

    name: str = ""
    condition: str = ""
    """The name of one of the ruleset's conditions."""
    written: dict[str, Any] | None = None
    """Or else its phrases or its affliction, in full, since the stat block that caused it may be in another scene."""
    rupture: int = 0
    value: int = 1
    source: int = NONE
    versus: int = NONE
    dc: int = 0
    edge: str = "never"
    whose: int = NONE
    turns: int = 0
    ends_at: int | None = None
    """A game time, which formats before 6 kept in place of `turns`."""
    sustained: bool = False
    used_up: str = "never"
    repeats_save: str | None = None
    dc_falls: bool = False
    needs: tuple[str, ...] = ()
    of_stage: bool = False
    rank: int = 0
    next_save: int = 0
    dormant: bool = False
    saved_once: bool = False


class EffectCodec:
    """Converts effects under one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._conditions: dict[tuple[str, str, str], Condition] = {}

    def to_stored(self, effect: Effect) -> StoredEffect:
        condition = effect.condition
        stored = StoredEffect(**{name: getattr(effect, name) for name in _SAME_IN_BOTH})
        if condition.written:
            stored.written = json.loads(condition.written)
        else:
            stored.condition = SUSTAINING.name if condition.key == SUSTAINING.key else condition.name
        stored.rupture = condition.rupture
        stored.edge, stored.used_up = Edge(effect.edge).name.lower(), UsedUp(effect.used_up).name.lower()
        if effect.repeats_save != NONE:
            stored.repeats_save = Save(effect.repeats_save).name.lower()
        if effect.needs:
            known = modifying_conditions(self._ruleset)
            stored.needs = tuple(name for name, needed in known.items() if needed.bit & effect.needs)
        return stored

    def from_stored(self, stored: StoredEffect, clock: int) -> Effect:
        key = stored.name, stored.condition, "" if stored.written is None else json.dumps(stored.written)
        if key not in self._conditions:
            self._conditions[key] = self._condition(*key)
        condition = replace(self._conditions[key], rupture=stored.rupture) if stored.rupture else self._conditions[key]
        effect = Effect(
            condition, origin=key_of(stored.name), **{name: getattr(stored, name) for name in _SAME_IN_BOTH}
        )
        effect.edge, effect.used_up = Edge[stored.edge.upper()], UsedUp[stored.used_up.upper()]
        if stored.ends_at is not None:
            effect.turns = max((stored.ends_at - clock) // SECONDS_IN_A_ROUND, 0)
        if stored.repeats_save:
            effect.repeats_save = Save[stored.repeats_save.upper()]
        if stored.needs:
            effect.needs = bits_of(self._ruleset, stored.needs)
        return effect

    def _condition(self, ability: str, name: str, written: str) -> Condition:
        if name in (IMMUNITY.name, SUSTAINING.name):
            return IMMUNITY if name == IMMUNITY.name else replace(SUSTAINING, name=ability)
        try:
            return condition_from(self._ruleset, ability, written) if written else condition_named(self._ruleset, name)
        except ScatheError:
            # It needs a condition from house rules that are no longer in force, so it does nothing until they are.
            return Condition(name or ability, key_of(name or ability), written=written)
