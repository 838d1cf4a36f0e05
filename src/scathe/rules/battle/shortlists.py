"""Shortlists of the powers that could be worth more than Strikes, with the most promising first.

A shortlist depends only on the `Situation`, so it is cached in `Battle.shortlists` for later turns and fights. Each row
of that cache holds the situation's key, an entry for each candidate, and then 0.
"""

from scathe.rules.battle.battle_state import WHOLE_CHANCE, Battle, Boost, Prospect, Situation, Strategy, TargetPlan
from scathe.rules.hints import Cache, Long
from scathe.rules.stats import Rules

_ROWS, _HASH_MULTIPLIER, _HASH_SHIFT = 2**10, 0x4F1BBCDCBFA53E0B, 53
_INDEX_BITS, _LAST_INDEX = 16, 0xFFFF


def room_for_shortlists(strategies: list[Strategy]) -> tuple[list[int], int]:
    """Allocate the cache, and return it with the length of a row. This is not compiled."""
    most = max((len(plan.prospects) + len(each.boosts) for each in strategies for plan in each.plans), default=0)
    return Cache([0] * (_ROWS * (most + 2) if most else 0)), most + 2


def gain_of(entry: int) -> int:
    """The most that this entry's candidate can gain over Striking."""
    return entry >> _INDEX_BITS


def candidate_of(entry: int) -> int:
    """This entry's index in the plan's prospects followed by the strategy's boosts."""
    return _LAST_INDEX - (entry & _LAST_INDEX)


def ceiling_now(prospect: Prospect, situation: Situation) -> int:
    return prospect.ceiling * prospect.after_attacks[situation.earlier] // WHOLE_CHANCE


def shortlist_for(battle: Battle, strategy: Strategy, plan: TargetPlan, enemy_kind: int) -> int:
    """The index in `battle.shortlists` of the first entry for `battle.situation`. A missing list is built first."""
    key = _cache_key(battle.situation, strategy.kind, enemy_kind)
    row = (key * _HASH_MULTIPLIER >> _HASH_SHIFT) % _ROWS * battle.shortlist_length
    if battle.shortlists[row] != key:
        battle.shortlists[row] = key
        _build_shortlist(battle, strategy, plan, row + 1)
    return row + 1


def _cache_key(situation: Situation, kind: int, enemy_kind: int) -> int:
    """A nonzero key that is unique to the situation and the two kinds of combatant."""
    flags = situation.is_near + 2 * situation.can_move + 4 * situation.has_acted_freely
    counts = situation.earlier + (situation.actions << 2) + (situation.strikes << 6)
    return flags + (counts << 3) + (enemy_kind << 16) + (kind << 32)


def _build_shortlist(battle: Battle, strategy: Strategy, plan: TargetPlan, start: int) -> None:
    rules, situation, entries = battle.fight.rules, battle.situation, battle.shortlists
    actions = situation.actions - _actions_to_reach(situation, plan)
    striking = _strikes_worth(rules, situation, strategy, plan, actions, 0)
    end = start
    for index in range(len(plan.prospects) + len(strategy.boosts)):
        if index < len(plan.prospects):
            gain = _gain_of_prospect(rules, situation, strategy, plan, plan.prospects[index], striking)
        else:
            boost = strategy.boosts[index - len(plan.prospects)]
            gain = _gain_of_boost(rules, situation, strategy, plan, boost, striking)
        if gain > 0:
            _insert(entries, start, end, (gain << _INDEX_BITS) + _LAST_INDEX - index)
            end += 1
    entries[end] = 0


def _insert(entries: list[Long], start: int, end: int, entry: int) -> None:
    while end > start and entries[end - 1] < entry:
        entries[end] = entries[end - 1]
        end -= 1
    entries[end] = entry


def _can_afford(situation: Situation, cost: int) -> bool:
    return cost <= situation.actions and (cost > 0 or not situation.has_acted_freely)


def _gain_of_prospect(
    rules: Rules, situation: Situation, strategy: Strategy, plan: TargetPlan, prospect: Prospect, striking: int
) -> int:
    power, left = strategy.powers[prospect.power], situation.actions - prospect.cost
    if not _can_afford(situation, prospect.cost) or (power.melee and not (situation.is_near or situation.can_move)):
        return 0
    if not power.melee:
        left -= _actions_to_reach(situation, plan)
    elif not (situation.is_near or power.moves):
        left -= 1
        if left < 0:
            return 0
    rest = _strikes_worth(rules, situation, strategy, plan, left, prospect.attacks)
    return ceiling_now(prospect, situation) + rest - striking


def _gain_of_boost(
    rules: Rules, situation: Situation, strategy: Strategy, plan: TargetPlan, boost: Boost, striking: int
) -> int:
    cost = strategy.powers[boost.power].actions
    left = situation.actions - cost - _actions_to_reach(situation, plan)
    rest = _strikes_worth(rules, situation, strategy, plan, left, 0)
    is_of_use = _can_afford(situation, cost) and (rest > 0 or not boost.needs_a_strike)
    return boost.ceiling + rest - striking if is_of_use else 0


def _actions_to_reach(situation: Situation, plan: TargetPlan) -> int:
    """The actions that the fighter must spend on moving before it can Strike."""
    if situation.is_near or plan.is_ranged:
        return 0
    return 1 if situation.can_move else situation.actions


def _strikes_worth(
    rules: Rules, situation: Situation, strategy: Strategy, plan: TargetPlan, actions: int, attacks: int
) -> int:
    """What the Strikes are worth that fit in `actions`, if the fighter first makes `attacks` other attacks."""
    if actions < 0:  # With no action left to move, the fighter loses a Strike on its next turn.
        must_close_in = _actions_to_reach(situation, plan) > 0 and situation.can_move and not strategy.casts
        return plan.strike_worths[1] - plan.strike_worths[2] if must_close_in else 0
    earlier, strikes = min(situation.earlier + attacks, 2), situation.strikes - attacks
    if rules.pathfinder or not actions:
        strikes = min(strikes, actions)
    return plan.strike_worths[earlier + max(strikes, 0)] - plan.strike_worths[earlier]
