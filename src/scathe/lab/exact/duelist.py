"""One side of a duel: the states that it can come to, and what its turn does from each."""

import heapq
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from scathe.lab.exact.attack_chances import DEAD, DOWN, BlowChances, Wounds, fighter_with, wounds_key
from scathe.lab.exact.attack_odds import NEGLIGIBLE
from scathe.lab.exact.enumeration import Mute, TooLargeError
from scathe.rules.fight import Fight, Fighter
from scathe.rules.stats import Rules
from scathe.rules.turns import actions_of, end_turn, start_turn, strikes_in

MAX_STATES = 1_000


class Strike(NamedTuple):
    blows: BlowChances
    bonus: int


class Turn(NamedTuple):
    strikes: tuple[Strike, ...]
    leaves: Wounds
    """Its own state afterwards, in which an impairment may have faded."""


class Duelist:
    def __init__(self, rules: Rules, fighter: Fighter, attacks: tuple[int, ...], foe: Fighter) -> None:
        """`attacks` are the places of its attack for the first, the second and every later Strike."""
        self._rules, self._fighter = rules, fighter
        blows = {place: BlowChances(rules, fighter, fighter.stats.attacks[place], foe) for place in attacks}
        self._blows = [blows[place] for place in attacks]
        self.states = [wounds_key(rules, fighter.state)]
        """From the least hurt to the most."""
        self.turn = cache(self._work_out_turn)

    def _work_out_turn(self, wounds: Wounds) -> Turn:
        rules, fighter, strikes = self._rules, fighter_with(self._fighter, wounds), []
        fight = Fight(rules, [fighter])
        start_turn(Mute(), fight, fighter)
        for earlier in range(strikes_in(rules, fighter, actions_of(rules, fighter)) if self._blows else 0):
            blows = self._blows[min(earlier, 2)]
            strikes.append(Strike(blows, blows.bonus(fighter)))
            fighter.state.attacks_made += 1
        end_turn(Mute(), fight, fighter)
        return Turn(tuple(strikes), wounds_key(rules, fighter.state))

    def strikes(self) -> set[Strike]:
        return {strike for wounds in self.states for strike in self.turn(wounds).strikes}

    def explore(self, strikes: Collection[Strike]) -> None:
        """Find every state that `strikes` have more than a negligible chance of bringing it to."""
        bound: dict[Wounds, float] = defaultdict(float, {self.states[0]: 1.0})
        queue, found = [(0, self.states[0])], set()
        while queue:
            _, wounds = heapq.heappop(queue)
            if wounds in (DOWN, DEAD) or wounds in found or bound[wounds] < NEGLIGIBLE:
                continue
            found.add(wounds)
            if len(found) > MAX_STATES:
                raise TooLargeError("this duel has too many states")
            likeliest = {self.turn(wounds).leaves: 1.0}
            for blows, bonus in strikes:
                changes = {after: chance for after, chance in blows.after(bonus, wounds).items() if after != wounds}
                leaving = sum(changes.values())
                for after, chance in changes.items():
                    likeliest[after] = max(likeliest.get(after, 0), chance / leaving)
            for after, chance in likeliest.items():
                if bound[after] < NEGLIGIBLE:
                    heapq.heappush(queue, (sum(after), after))
                bound[after] += min(bound[wounds], 1) * chance
        self.states = sorted(found, key=lambda wounds: (sum(wounds), wounds))
