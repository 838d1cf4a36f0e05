"""Choosing a power. Each is weighed against the Strikes that its actions could have been, in points of damage."""

from scathe.rules.battle.acting import can_move, is_within_reach, stride_to, use_on
from scathe.rules.battle.boosting import boost_worth, pick_allies
from scathe.rules.battle.records import WHOLE_CHANCE, Battle, Choice, Prospect, Status, Strategy, TargetPlan
from scathe.rules.battle.targets import enemies_in_reach, nth_enemy, plan_against
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.records import IMMUNITY_KEY, Known
from scathe.rules.effects.status import conditions_mask, is_held_by, is_immune
from scathe.rules.fight import Fighter
from scathe.rules.powers.limits import action_cost, is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.reactions import has_free_slots
from scathe.rules.powers.records import Power
from scathe.rules.state import State
from scathe.rules.stats import Rules
from scathe.rules.turns import strikes_in

_PLENTY_OF_ACTIONS = 100


def use_best_power(
    dice: Dice, battle: Battle, fighter: Fighter, status: Status, target: Fighter, actions: int, has_acted_freely: bool
) -> bool:
    """Use the power that gains most over Striking, or move so as to use it. Says whether there was one."""
    rules, strategy, choice = battle.fight.rules, status.strategy, battle.choice
    plan = plan_against(battle, strategy, target)
    if not (len(plan.prospects) or len(strategy.boosts)) or (fighter.state.attacks_made and not rules.pathfinder):
        return False
    choice.least_cost, choice.actions = 1 if has_acted_freely else 0, actions
    choice.is_near = is_within_reach(fighter, status, target)
    choice.strikes = strikes_in(rules, fighter, _PLENTY_OF_ACTIONS)
    choice.walks, choice.delay = 0, 0
    if not (choice.is_near or plan.is_ranged):
        choice.walks = 1 if can_move(fighter) else actions
        choice.delay = plan.strike_worths[2] - plan.strike_worths[1] if can_move(fighter) and not strategy.casts else 0
    choice.worth, choice.power = _strikes_worth(battle, fighter, plan, actions - choice.walks, 0), NONE
    for cost in range(min(actions, len(plan.prospects) - 1), choice.least_cost - 1, -1):
        _consider_prospects(battle, fighter, strategy, plan, target, cost)
    best_against_enemies = choice.worth
    _consider_boosts(battle, fighter, strategy, plan)
    choice.is_boost = choice.worth > best_against_enemies
    if choice.power == NONE:
        return False
    _use(dice, battle, fighter, strategy, choice.power, target, choice.is_near)
    return True


def _consider_prospects(
    battle: Battle, fighter: Fighter, strategy: Strategy, plan: TargetPlan, target: Fighter, cost: int
) -> None:
    """Those that take this many actions."""
    rules, choice, earlier = battle.fight.rules, battle.choice, min(fighter.state.attacks_made, 2)
    if not len(plan.prospects[cost]):
        return
    best_rest = _strikes_worth(battle, fighter, plan, choice.actions - cost, 0)
    for prospect in plan.prospects[cost]:
        if prospect.ceiling + best_rest <= choice.worth:
            return
        power, left = strategy.powers[prospect.power], choice.actions - cost
        if not power.melee:
            left_to_strike = left - choice.walks
        else:
            left_to_strike = left = left - (0 if choice.is_near or power.moves else 1)
        rest = _strikes_worth(battle, fighter, plan, left_to_strike, prospect.attacks)
        could_be_best = (
            left >= 0 and prospect.ceiling * prospect.after_attacks[earlier] // WHOLE_CHANCE + rest > choice.worth
        )
        if (
            could_be_best
            and action_cost(fighter, power) == cost
            and _is_open(rules, fighter, power, target, choice.is_near)
        ):
            _keep_if_better(choice, prospect.power, rest + _worth(battle, fighter, strategy, prospect, target))


def _consider_boosts(battle: Battle, fighter: Fighter, strategy: Strategy, plan: TargetPlan) -> None:
    choice = battle.choice
    for boost in strategy.boosts:
        power = strategy.powers[boost.power]
        if choice.least_cost <= power.actions <= choice.actions:
            rest = _strikes_worth(battle, fighter, plan, choice.actions - power.actions - choice.walks, 0)
            if boost.ceiling + rest > choice.worth and (rest > 0 or not boost.needs_a_strike):
                worth = boost_worth(battle, fighter, power, boost)
                if worth:
                    _keep_if_better(choice, boost.power, rest + worth)


def _keep_if_better(choice: Choice, power: int, worth: int) -> None:
    if worth > choice.worth:
        choice.worth, choice.power = worth, power


def _strikes_worth(battle: Battle, fighter: Fighter, plan: TargetPlan, actions: int, attacks: int) -> int:
    """What Strikes are worth with these actions, after `attacks` more than the fighter has made."""
    if actions < 0:
        return -battle.choice.delay
    earlier, strikes = min(fighter.state.attacks_made + attacks, 2), battle.choice.strikes - attacks
    if battle.fight.rules.pathfinder or not actions:
        strikes = min(strikes, actions)
    return plan.strike_worths[earlier + max(strikes, 0)] - plan.strike_worths[earlier]


def _is_open(rules: Rules, fighter: Fighter, power: Power, target: Fighter, is_near: bool) -> bool:
    if not is_ready(fighter, power) or not user_qualifies(rules, fighter, power.requires):
        return False
    if power.melee and not (is_near or can_move(fighter)):
        return False
    if fighter.state.finished and (power.counts_as_attack or len(power.strikes)):
        return False
    return not is_immune(target, power.stopped_by) and target_qualifies(rules, fighter, power, target)


def _worth(battle: Battle, fighter: Fighter, strategy: Strategy, prospect: Prospect, target: Fighter) -> int:
    power, worth = strategy.powers[prospect.power], prospect.damage
    if prospect.on_user:
        if not _has_effect_of(fighter.state, power, target.who) and has_free_slots(fighter):
            worth += prospect.effect
    elif (prospect.effect or prospect.off_guard) and _would_be_new(battle, fighter, prospect, power, target):
        is_flanked = strategy.moves and target.attackers + (0 if fighter.foe == target.who else 1) > 1
        is_off_guard = is_flanked or conditions_mask(battle.fight.rules, target.state) & Known.OFF_GUARD != 0
        worth += prospect.effect + (0 if is_off_guard else prospect.off_guard)
    worth = worth * prospect.after_attacks[min(fighter.state.attacks_made, 2)] // WHOLE_CHANCE
    if _catches_several(power):
        return worth * min(
            power.targets, max(enemies_in_reach(battle, strategy, power.attack.ranged or strategy.shoots), 1)
        )
    return worth


def _catches_several(power: Power) -> bool:
    """Missiles and Strikes are all sent at one target, and a power for the held catches only the one."""
    return power.targets > 1 and not (power.split or len(power.strikes) or power.requires.holding)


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
    for index in range(state.effect_count):
        effect = state.effects[index]
        is_its = effect.origin == power.key and effect.condition.key != IMMUNITY_KEY
        if is_its and (effect.versus == NONE or effect.versus == other):
            return True
    return False


def _use(
    dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy, index: int, target: Fighter, is_near: bool
) -> None:
    power = strategy.powers[index]
    for boost in strategy.boosts:
        if boost.power == index and battle.choice.is_boost:
            use_on(dice, battle, fighter, power, pick_allies(battle, fighter, power, boost))
            return
    if power.melee and not (is_near or power.moves):
        stride_to(dice, battle, fighter, target)
    else:
        use_on(dice, battle, fighter, power, _catch(dice, battle, fighter, strategy, power, target.who))


def _catch(dice: Dice, battle: Battle, fighter: Fighter, strategy: Strategy, power: Power, foe: int) -> int:
    """Put the power's targets in `battle.scratch`, the chosen foe and then others at random, and count them."""
    battle.scratch[0], caught = foe, 1
    ranged = power.attack.ranged or strategy.shoots
    enemies = enemies_in_reach(battle, strategy, ranged)
    if _catches_several(power) and enemies > 1:
        start = dice.pick(enemies)
        for step in range(min(power.targets, enemies)):
            other = battle.fight.fighters[nth_enemy(battle, strategy, ranged, (start + step) % enemies)]
            is_fair_game = other.who != foe and caught < power.targets and has_free_slots(other)
            if is_fair_game and target_qualifies(battle.fight.rules, fighter, power, other):
                battle.scratch[caught] = other.who
                caught += 1
    return caught
