"""A combatant's wounds, effects and spent uses as the file holds them, and their conversion to and from `State`.

`State` is laid out for the simulator, with lists of fixed length and numbers in place of names, and may change freely.
`StoredState` is part of the file format. A new field needs only a default; any other change needs a migration.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import NamedTuple, Self

from scathe.rules.dice import NONE
from scathe.rules.state import Persistent, State, effects_of
from scathe.rules.stats import Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.storage.stored_effects import EffectCodec, StoredEffect


@dataclass(frozen=True, slots=True)
class StoredPersistent:
    count: int = 0
    sides: int = 0
    flat: int = 0
    times: int = 1
    rounds_left: int = 0


@dataclass(slots=True)
class StoredState:
    """Each number and flag has the meaning of the field of `State` with the same name."""

    hits: int = 0
    injuries: int = 0
    maimed: int = 0
    bruised: int = 0
    bloodied: int = 0
    dazed: int = 0
    hurt: int = 0
    damage: int = 0
    dying: int = 0
    wounded: int = 0
    doomed: int = 0
    impaired: bool = False
    impairment_ending: bool = False
    staggered: bool = False
    disabled: bool = False
    loses_turn: bool = False
    turn_lost: bool = False
    unconscious: bool = False
    asleep: bool = False
    prone: bool = False
    dead: bool = False
    fell: bool = False
    attacks_made: int = 0
    hero_points: int = 0
    shield_raised: bool = False
    shield_damage: int = 0
    reaction_used: bool = False
    regeneration_off: int = 0
    mended: int = 0
    built_up: int = 0
    drained_hp: int = 0
    temp_hp: int = 0
    has_burst: bool = False
    precision_used: bool = False
    actions_spent: int = 0
    stunned_for: int = 0
    flourished: bool = False
    finished: bool = False
    hits_in_a_row: int = 0
    last_target: int = NONE
    last_attack: int = NONE

    persistent: dict[str, StoredPersistent] = field(default_factory=dict)
    """By damage type, in the order in which they were applied."""
    spent: dict[str, int] = field(default_factory=dict)
    """Uses spent, by the name of the slot or of the power."""
    recharging: dict[str, int] = field(default_factory=dict)
    """Turns until a power is ready, by its name."""
    effects: list[StoredEffect] = field(default_factory=list)


_SCALARS = tuple(stored.name for stored in fields(StoredState) if stored.type in (int, bool))


class UseKeys(NamedTuple):
    """The stored key of each entry of `State.spent` and of `State.waits`, for one stat block."""

    pools: tuple[str, ...]
    powers: tuple[str, ...]

    @classmethod
    def of(cls, stats: Stats) -> Self:
        pools = _unique(pool.name for pool in stats.pools)
        return cls(pools, _unique(power.name for power in stats.powers))


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    """The second power named Zap gets the key `Zap #2`."""
    seen = Counter[str]()
    keys = []
    for name in names:
        seen[name] += 1
        keys.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return tuple(keys)


def to_stored(state: State, keys: UseKeys, codec: EffectCodec) -> StoredState:
    stored = StoredState(**{name: getattr(state, name) for name in _SCALARS})
    for damage in state.persistent[: state.persistent_count]:
        stored.persistent[DAMAGE_TYPES[damage.type]] = StoredPersistent(
            damage.count, damage.sides, damage.flat, damage.times, damage.rounds_left
        )
    stored.spent = {key: uses for key, uses in zip(keys.pools, state.spent, strict=False) if uses}
    stored.recharging = {key: turns for key, turns in zip(keys.powers, state.waits, strict=False) if turns}
    stored.effects = [codec.to_stored(effect) for effect in effects_of(state)]
    return stored


def from_stored(stored: StoredState, keys: UseKeys, codec: EffectCodec, clock: int) -> State:
    """The caller then works out what the effects add up to, with `refresh`."""
    state = State(**{name: getattr(stored, name) for name in _SCALARS})
    state.persistent = [
        Persistent(DAMAGE_TYPES.index(name), damage.count, damage.sides, damage.flat, damage.times, damage.rounds_left)
        for name, damage in stored.persistent.items()
    ]
    state.persistent_count = len(state.persistent)
    state.spent = [stored.spent.get(key, 0) for key in keys.pools]
    state.waits = [stored.recharging.get(key, 0) for key in keys.powers]
    state.effects = [codec.from_stored(effect, clock) for effect in stored.effects]
    state.effect_count = len(state.effects)
    return state
