"""The things that a fighter does with its actions. The table and the simulator both call these functions."""

from scathe.rules.blows import strike
from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import passes_flat_check
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import FlatCheck, Moment
from scathe.rules.fight import Blow, Fight, Fighter, is_own_turn
from scathe.rules.powers.carrying_out import carry_out
from scathe.rules.powers.limits import action_cost, spend
from scathe.rules.powers.power_record import Power
from scathe.rules.powers.reactions import answer_triggers, provoke
from scathe.rules.powers.strikes import count_attacks, strike_with_riders
from scathe.rules.saves import flat_check_dc


def spend_actions(fight: Fight, fighter: Fighter, actions: int) -> None:
    """Count actions as spent, unless the fighter is acting outside its own turn."""
    if is_own_turn(fight, fighter):
        fighter.state.actions_spent += actions


def make_attack(dice: Dice, fight: Fight, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Make one Strike, with its riders and reactions. Outside Pathfinder, a turn's Strikes share one action."""
    if fight.rules.pathfinder:
        spend_actions(fight, attacker, 1)
    if not fight.rules.abilities:
        strike(dice, fight, attacker, attack, target, blow)
    elif not (attack.ranged and len(attacker.watchers.strikers)) or provoke(dice, fight, attacker, False, False):
        strike_with_riders(dice, fight, attacker, attack, target, blow)
    count_attacks(fight, attacker, 1)
    if fight.rules.abilities and fight.changed_count:
        answer_triggers(dice, fight)


def use_power(
    dice: Dice, fight: Fight, user: Fighter, power: Power, targets: list[int], count: int, blow: Blow
) -> None:
    """Pay for a power and use it on the first `count` of `targets`. The cost is paid even if it is disrupted."""
    state = user.state
    spend_actions(fight, user, action_cost(user, power))
    spend(dice, user, power)
    if is_own_turn(fight, user):
        state.flourished, state.finished = state.flourished or power.flourish, state.finished or power.finisher
    was_reacting, fight.reacting = fight.reacting, fight.reacting or power.reaction
    may_provoke = (power.provokes or power.concentrates) and len(user.watchers.strikers)
    goes_ahead = not may_provoke or provoke(dice, fight, user, not power.moves, not power.provokes)
    if goes_ahead and _passes_check_to_cast_or_speak(dice, fight, user, power):
        carry_out(dice, fight, user, power, targets, count, blow)
    fight.reacting = was_reacting
    answer_triggers(dice, fight)


def _passes_check_to_cast_or_speak(dice: Dice, fight: Fight, user: Fighter, power: Power) -> bool:
    """Whether the user passes the flat check that some conditions require for casting or speaking."""
    if not user.state.moments & Moment.CASTING_OR_SPEAKING:
        return True
    to_cast = flat_check_dc(user.state, FlatCheck.TO_CAST, NONE) if power.spell else 0
    dc = max(to_cast, flat_check_dc(user.state, FlatCheck.TO_SPEAK, NONE) if power.spoken else 0)
    return not dc or passes_flat_check(dice, fight.rules, user, dc)


def raise_shield(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    spend_actions(fight, fighter, 1)
    fighter.state.shield_raised = True
    dice.note("raises shield", fighter.who, 0)
