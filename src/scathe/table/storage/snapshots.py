"""Stat blocks and rulesets, each stored once under a hash of its content, so that no later edit changes a fight."""

import json
from functools import cache
from hashlib import sha256

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.roster.values import Value
from scathe.rules.stats import Rules, Stats
from scathe.rulesets import Ruleset, load_ruleset, rules_of, stats_of
from scathe.table.storage.database import Store
from scathe.table.storage.stored_effects import EffectCodec
from scathe.table.storage.stored_state import UseKeys


@cache
def placeholder_stats() -> Stats:
    """Stats for a combatant who has left, whose own stat block the present rules may be unable to read."""
    return stats_of(load_ruleset("soak"), Combatant(name="nobody", defense=0))


class Snapshots:
    """Reads each snapshot once, and caches what is derived from it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.unsaved: dict[str, str] = {}
        self._combatants: dict[str, Combatant] = {}
        self._rulesets: dict[str, Ruleset] = {}
        self._rules: dict[str, Rules] = {}
        self._stats: dict[tuple[str, str], Stats] = {}
        self._use_keys: dict[tuple[str, str], UseKeys] = {}
        self._effect_codecs: dict[str, EffectCodec] = {}

    def key_of(self, value: Value) -> str:
        """The key of a stat block or a ruleset, which will be saved along with the next command."""
        text = json.dumps(value.as_table())
        key = sha256(text.encode()).hexdigest()[:20]
        self.unsaved[key] = text
        if isinstance(value, Combatant):
            self._combatants[key] = value
        elif isinstance(value, Ruleset):
            self._rulesets[key] = value
        return key

    def combatant(self, key: str) -> Combatant:
        if key not in self._combatants:
            self._combatants[key] = Combatant.read(json.loads(self._store.sheet(key)))
        return self._combatants[key]

    def use_keys(self, ruleset: str, sheet: str) -> UseKeys:
        if (ruleset, sheet) not in self._use_keys:
            self._use_keys[ruleset, sheet] = UseKeys.of(self.stats_or_placeholder(ruleset, sheet))
        return self._use_keys[ruleset, sheet]

    def effect_codec(self, ruleset: str) -> EffectCodec:
        if ruleset not in self._effect_codecs:
            self._effect_codecs[ruleset] = EffectCodec(self.ruleset(ruleset))
        return self._effect_codecs[ruleset]

    def ruleset(self, key: str) -> Ruleset:
        if key not in self._rulesets:
            self._rulesets[key] = Ruleset.read(json.loads(self._store.sheet(key)))
        return self._rulesets[key]

    def rules(self, key: str) -> Rules:
        if key not in self._rules:
            self._rules[key] = rules_of(self.ruleset(key))
        return self._rules[key]

    def stats(self, ruleset: str, sheet: str) -> Stats:
        if (ruleset, sheet) not in self._stats:
            self._stats[ruleset, sheet] = stats_of(self.ruleset(ruleset), self.combatant(sheet))
        return self._stats[ruleset, sheet]

    def stats_or_placeholder(self, ruleset: str, sheet: str) -> Stats:
        try:
            return self.stats(ruleset, sheet)
        except ScatheError:
            return placeholder_stats()
