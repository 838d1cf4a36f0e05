"""The states that blows can bring one fighter to, each with a number."""

from collections.abc import Hashable
from operator import attrgetter

from scathe.rules.fight import Fighter
from scathe.rules.named_wounds import MAX_EFFECTS_OF_A_WOUND, MAX_WOUNDS
from scathe.rules.state import State, copy_state, effects_of, is_knocked_out, scalars_of
from scathe.rules.stats import Rules
from scathe.rules.thresholds import steps_of

DOWN, DEAD = 0, 1
"""The numbers of the two states in which a fighter is out. Every higher number is a state in which it stands."""

_wounds_of = attrgetter(
    *("hits", "injuries", "maimed", "bruised", "bloodied", "dazed", "hurt", "wounded", "damage"),
    *("impaired", "staggered", "disabled", "loses_turn"),
)


def changeable_copy(fighter: Fighter) -> Fighter:
    """A copy that a rule may change, with slots for the wounds that it could gain."""
    spare_slots = MAX_WOUNDS * MAX_EFFECTS_OF_A_WOUND if fighter.stats.wounds else 0
    state = copy_state(fighter.state, 0, fighter.state.effect_count + spare_slots)
    return Fighter(fighter.who, fighter.stats, state, fighter.side, strongest=fighter.strongest)


class WoundStates:
    """Numbers a fighter's states. Exact odds have no healing, so states that differ only in their cure are merged."""

    def __init__(self, rules: Rules, fighter: Fighter) -> None:
        self._rules = rules
        self._numbers: dict[Hashable, int] = {}
        self._fighters: dict[int, Fighter] = {}
        self.start = self.number_of(changeable_copy(fighter))

    @property
    def count(self) -> int:
        return DEAD + 1 + len(self._numbers)

    def number_of(self, fighter: Fighter) -> int:
        """The number of the fighter's state. Pass a copy, because the fighter is kept and may be changed."""
        state = fighter.state
        if is_knocked_out(state):
            return DEAD if state.dead else DOWN
        if not fighter.stats.wounds:
            self._merge_ranks(state)
        # The order in which wounds came changes only which of them is treated first.
        wounds = sorted((effect.origin, effect.condition.key) for effect in effects_of(state) if effect.rank)
        number = self._numbers.setdefault((scalars_of(state), *wounds), self.count)
        self._fighters.setdefault(number, fighter)
        return number

    def _merge_ranks(self, state: State) -> None:
        """Ranks that give the same penalty are all counted as one kind."""
        state.bruised = steps_of(state) if self._rules.thresholds else state.bruised + state.bloodied + state.dazed
        state.bloodied, state.dazed, state.maimed, state.mended = 0, 0, 0, 0
        if self._rules.lethal_apart and state.wounded > 1:
            state.hurt, state.wounded = state.hurt + state.wounded - 1, 1

    def __getitem__(self, number: int) -> Fighter:
        """The fighter in that state, which must not be changed."""
        return self._fighters[number]

    def severity(self, number: int) -> tuple[int, bool, int, int]:
        """A sort key by which every blow that changes a state leads to a later one."""
        state = self._fighters[number].state
        return -state.temp_hp, not state.asleep, sum(_wounds_of(state)), number
