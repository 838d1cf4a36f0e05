"""Choosing a power. Each is compared, in points of damage, with the Strikes that the same actions could make."""

from scathe.rules.battle.acting import can_move, is_within_reach, stride_to, use_on
from scathe.rules.battle.battle_state import WHOLE_CHANCE, Battle, Boost, Prospect, Status, Strategy, TargetPlan
from scathe.rules.battle.boosting import boost_worth, pick_allies
from scathe.rules.battle.choosing_targets import enemies_in_reach, nth_enemy, plan_against
from scathe.rules.battle.shortlists import candidate_of, ceiling_now, gain_of, shortlist_for
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import IMMUNITY_KEY, Known
from scathe.rules.effects.status import conditions_mask, is_held_by, is_immune, slots_to_search
from scathe.rules.fight import Fighter
from scathe.rules.powers.limits import action_cost, is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.power_record import Power
from scathe.rules.powers.reactions import has_free_slots
from scathe.rules.powers.resolving import is_unaffected
from scathe.rules.state import State
from scathe.rules.stats import Rules
from scathe.rules.turns import strikes_in

_PLENTY_OF_ACTIONS = 100


def use_best_power(
    dice: Dice, battle: Battle, fighter: Fighter, status: Status, target: Fighter, actions: int, has_acted_freely: bool
) -> bool:
    """Use the power that gains the most over Striking, or move in order to use it. Return whether there was one."""
    rules, strategy, situation = battle.fight.rules, status.strategy, battle.situation
    plan = plan_against(battle, strategy, target)
    if not (len(plan.prospects) or len(strategy.boosts)) or (fighter.state.attacks_made and not rules.pathfinder):
        return False
    situation.actions, situation.has_acted_freely = actions, has_acted_freely
    situation.earlier = min(fighter.state.attacks_made, 2)
    situation.strikes = strikes_in(rules, fighter, _PLENTY_OF_ACTIONS)
    situation.is_near, situation.can_move = is_within_reach(fighter, status, target), can_move(fighter)
    best = _best_candidate(battle, fighter, strategy, plan, target)
    if best >= len(plan.prospects):
        boost = strategy.boosts[best - len(plan.prospects)]
        power = strategy.powers[boost.power]
        use_on(dice, battle, fighter, power, pick_allies(battle, fighter, power, boost))
    elif best != NONE:
        _use_against(dice, battle, fighter, strategy, strategy.powers[plan.prospects[best].power], target)
    return best != NONE


def _best_candidate(battle: Battle, fighter: Fighter, strategy: Strategy, plan: TargetPlan, target: Fighter) -> int:
    """Go down the shortlist until no remaining candidate could do better. Return `NONE` if Striking is best."""
    best, best_gain = NONE, 0
    index = shortlist_for(battle, strategy, plan, battle.statuses[target.who].strategy.kind)
    while gain_of(battle.shortlists[index]) > best_gain:
        candidate, gain = candidate_of(battle.shortlists[index]), gain_of(battle.shortlists[index])
        if candidate < len(plan.prospects):
            gain = _gain_against(battle, fighter, strategy, plan.prospects[candidate], target, gain)
        else:
            gain = _gain_for_allies(battle, fighter, strategy, strategy.boosts[candidate - len(plan.prospects)], gain)
        if gain > best_gain:
            best, best_gain = candidate, gain
        index += 1
    return best


def _gain_against(
    battle: Battle, fighter: Fighter, strategy: Strategy, prospect: Prospect, target: Fighter, at_most: int
) -> int:
    """What the power gains over Striking against this target. `at_most` is that gain at the prospect's ceiling."""
    if not _can_use(battle.fight.rules, fighter, strategy.powers[prospect.power], prospect.cost, target):
        return 0
    return at_most - ceiling_now(prospect, battle.situation) + _worth(battle, fighter, strategy, prospect, target)


def _gain_for_allies(battle: Battle, fighter: Fighter, strategy: Strategy, boost: Boost, at_most: int) -> int:
    worth = boost_worth(battle, fighter, strategy.powers[boost.power], boost)
    return at_most - boost.ceiling + worth if worth else 0


def _can_use(rules: Rules, fighter: Fighter, power: Power, cost: int, target: Fighter) -> bool:
    if not is_ready(fighter, power) or action_cost(fighter, power) != cost:
        return False
    if fighter.state.finished and (power.counts_as_attack or len(power.strikes)):
        return False
    if is_immune(target, power.stopped_by):
        return False
    return user_qualifies(rules, fighter, power.requires) and target_qualifies(rules, fighter, power, target)


def _worth(battle: Battle, fighter: Fighter, strategy: Strategy, prospect: Prospect, target: Fighter) -> int:
    power, worth = strategy.powers[prospect.power], prospect.damage
    if prospect.on_user:
        if not _has_effect_of(fighter.state, power, target.who) and has_free_slots(fighter):
            worth += prospect.effect
    elif (prospect.effect or prospect.off_guard) and _would_be_new(battle, fighter, prospect, power, target):
        is_flanked = strategy.moves and target.attackers + (0 if fighter.foe == target.who else 1) > 1
        is_off_guard = is_flanked or conditions_mask(battle.fight.rules, target.state) & Known.OFF_GUARD != 0
        worth += prospect.effect + (0 if is_off_guard else prospect.off_guard)
    worth = worth * prospect.after_attacks[battle.situation.earlier] // WHOLE_CHANCE
    if _has_several_targets(power):
        enemies = max(enemies_in_reach(battle, strategy, power.attack.ranged or strategy.shoots), 1)
        # The worth of Strikes is already that of them all.
        return worth * min(power.targets, enemies) // (power.targets if len(power.strikes) else 1)
    return worth


def _has_several_targets(power: Power) -> bool:
    """Whether the power is used on several enemies. What could be shared out, or needs a hold, goes to just one."""
    is_shared_out = len(power.strikes) > 0 and len(power.strikes) != power.targets
    return power.targets > 1 and not (power.split or is_shared_out or power.requires.holding)


def _would_be_new(battle: Battle, fighter: Fighter, prospect: Prospect, power: Power, target: Fighter) -> bool:
    if not has_free_slots(target) or target.state.unconscious:
        return False
    if power.keeps_hold and is_held_by(target, fighter.who):
        return _hold_is_ending(target.state, fighter.who)
    if prospect.gives:
        return prospect.gives & ~conditions_mask(battle.fight.rules, target.state) != 0
    return not _has_effect_of(target.state, power, fighter.who)


def _hold_is_ending(state: State, holder: int) -> bool:
    for index in range(state.effect_count):
        effect = state.effects[index]
        if effect.condition.held and effect.source == holder and (effect.turns or not effect.edge):
            return False
    return True


def _has_effect_of(state: State, power: Power, other: int) -> bool:
    for index in range(slots_to_search(state, power.key)):
        effect = state.effects[index]
        is_from_power = effect.origin == power.key and effect.condition.key != IMMUNITY_KEY
        if is_from_power and (effect.versus == NONE or effect.versus == other):
            return True
    return False


def _use_against(
    dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy, power: Power, target: Fighter
) -> None:
    if power.melee and not (battle.situation.is_near or power.moves):
        stride_to(dice, battle, fighter, target)
    else:
        use_on(dice, battle, fighter, power, _pick_targets(dice, battle, fighter, strategy, power, target.who))


def _is_worth_targeting(rules: Rules, fighter: Fighter, power: Power, other: Fighter) -> bool:
    """An area catches the immune along with the rest, but nobody picks one as a target."""
    return (power.area or not is_unaffected(power, other)) and target_qualifies(rules, fighter, power, other)


def _pick_targets(dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy, power: Power, foe: int) -> int:
    """Put the chosen foe and then other enemies at random in `battle.scratch`, and return the number of targets."""
    battle.scratch[0], caught = foe, 1
    ranged = power.attack.ranged or strategy.shoots
    enemies = enemies_in_reach(battle, strategy, ranged)
    if _has_several_targets(power) and enemies > 1:
        start = dice.pick(enemies)
        for step in range(min(power.targets, enemies)):
            other = battle.fight.fighters[nth_enemy(battle, strategy, ranged, (start + step) % enemies)]
            is_eligible = other.who != foe and caught < power.targets and has_free_slots(other)
            if is_eligible and _is_worth_targeting(battle.fight.rules, fighter, power, other):
                battle.scratch[caught] = other.who
                caught += 1
    return caught
