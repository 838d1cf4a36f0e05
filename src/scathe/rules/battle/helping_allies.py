"""When a simulated combatant heals or helps an ally instead of attacking."""

from scathe.rules.actions import spend_actions
from scathe.rules.battle.acting import use_on
from scathe.rules.battle.battle_state import Battle, Strategy
from scathe.rules.battle.bookkeeping import WHOLLY_HURT, hurt_of, is_hurt, update_counts
from scathe.rules.blows import after_change
from scathe.rules.care import first_aid
from scathe.rules.dice import NONE, Dice
from scathe.rules.dying import death_at, wake
from scathe.rules.fight import Fighter
from scathe.rules.persistent import assist
from scathe.rules.powers.limits import is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.power_record import Affects, Power
from scathe.rules.powers.resolving import is_healed_by, is_unaffected
from scathe.rules.state import is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.turns import actions_left

_AID_ACTIONS = 2
_BADLY_HURT_RANKS = 3
_LAST_TURNS = 3
_D20_NEAR_DEATH = 7
_DOWN = 2 * WHOLLY_HURT


def _need_for_healing(rules: Rules, fighter: Fighter) -> int:
    """How badly the fighter needs healing. This is 0 unless it is badly hurt, and highest if it is down."""
    state = fighter.state
    if state.dead or not fighter.present or state.out_of_the_fight:
        return 0
    if is_knocked_out(state):
        return _DOWN + state.dying
    hurt = hurt_of(rules, fighter) if is_hurt(rules, state) else 0
    is_share = rules.hit_points or rules.thresholds
    badly = 2 * hurt >= WHOLLY_HURT if is_share else hurt + state.bloodied >= _BADLY_HURT_RANKS
    return hurt if badly or state.staggered else 0


def _is_near_death(rules: Rules, fighter: Fighter) -> bool:
    state = fighter.state
    if rules.below_zero:
        return state.dying > 0 and state.damage >= fighter.stats.hp + _D20_NEAR_DEATH
    return state.dying > 0 and state.dying + _LAST_TURNS - (1 if rules.pathfinder else 0) >= death_at(fighter)


def heal_ally(dice: Dice, battle: Battle, healer: Fighter, strategy: Strategy) -> None:
    """Use the strongest available healing on the ally who needs it most."""
    rules, least_need = battle.fight.rules, 1 if strategy.heals_the_hurt else _DOWN
    if not len(strategy.heals) or not _is_anyone_in_need(battle, healer, least_need):
        return
    for index in strategy.heals:
        power = strategy.powers[index]
        is_available = power.actions <= actions_left(rules, healer) and is_ready(healer, power)
        if is_available and user_qualifies(rules, healer, power.requires):
            count = _pick_patients(battle, healer, power, least_need)
            if count:
                use_on(dice, battle, healer, power, count)
                return


def _is_anyone_in_need(battle: Battle, healer: Fighter, least_need: int) -> bool:
    for who in battle.sides[healer.side].members:
        if _need_for_healing(battle.fight.rules, battle.fight.fighters[who]) >= least_need:
            return True
    return False


def _pick_patients(battle: Battle, healer: Fighter, power: Power, least_need: int) -> int:
    """Put the neediest ally and then any other hurt ones in `battle.scratch`, and return their number."""
    rules, fighters, allies = battle.fight.rules, battle.fight.fighters, battle.sides[healer.side].members
    most, count = least_need - 1, 0
    for who in allies:
        need = _need_for_healing(rules, fighters[who])
        if need > most and _can_heal(rules, healer, power, fighters[who]):
            most, battle.scratch[0], count = need, who, 1
    for who in allies:
        ally = fighters[who]
        can_gain = is_hurt(rules, ally.state) and ally.present and not ally.state.dead
        if (
            0 < count < power.targets
            and who != battle.scratch[0]
            and can_gain
            and _can_heal(rules, healer, power, ally)
        ):
            battle.scratch[count] = who
            count += 1
    return count


def _can_heal(rules: Rules, healer: Fighter, power: Power, patient: Fighter) -> bool:
    if (power.affects == Affects.SELF and patient.who != healer.who) or is_unaffected(power, patient):
        return False
    return (not power.heals or is_healed_by(power, patient)) and target_qualifies(rules, healer, power, patient)


def wake_ally(dice: Dice, battle: Battle, waker: Fighter) -> None:
    """Shake the first sleeper of the side awake, which takes an action."""
    fight = battle.fight
    for who in battle.sides[waker.side].members:
        sleeper = fight.fighters[who]
        if sleeper.state.asleep and sleeper.present and actions_left(fight.rules, waker):
            dice.note("shakes", waker.who, who)
            spend_actions(fight, waker, 1)
            wake(dice, sleeper)
            after_change(dice, fight, sleeper)
            update_counts(dice, battle, sleeper)
            return


def aid_ally(dice: Dice, battle: Battle, medic: Fighter, strategy: Strategy) -> None:
    """Give first aid to an ally near death, or else help a badly hurt ally with persistent damage."""
    fight, rules = battle.fight, battle.fight.rules
    cost, sufferer = min(_AID_ACTIONS, rules.actions), NONE
    if actions_left(rules, medic) < cost:
        return
    for who in battle.sides[medic.side].members:
        patient = fight.fighters[who]
        if _is_near_death(rules, patient):
            dice.note("first aid", medic.who, who)
            spend_actions(fight, medic, cost)
            first_aid(dice, rules, medic, strategy.medicine, patient)
            after_change(dice, fight, patient)
            update_counts(dice, battle, patient)
            return
        if sufferer == NONE and patient.state.persistent_count and _need_for_healing(rules, patient):
            sufferer = who
    if sufferer != NONE:
        dice.note("assist", medic.who, sufferer)
        spend_actions(fight, medic, cost)
        assist(dice, rules, fight.fighters[sufferer], 0)
