"""The start and end of one fighter's turn, and what it has to spend in between."""

from scathe.rules.care import heal
from scathe.rules.dice import Dice
from scathe.rules.dying import bleed_below_zero, is_regenerating, recovery_check
from scathe.rules.hints import rarely, usually
from scathe.rules.persistent import suffer_persistent
from scathe.rules.state import Fighter
from scathe.rules.stats import Family, Rules
from scathe.rules.thresholds import healing_due, steps_of


def takes_turns(fighter: Fighter) -> bool:
    state = fighter.state
    return usually(not state.unconscious) or state.asleep or (fighter.stats.always_rolls and not state.dead)


def start_turn(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    stats, state = fighter.stats, fighter.state
    state.shield_raised, state.reaction_used = False, False
    if rules.impairment_fades:
        state.impairment_ending = state.impaired
    if rules.family == Family.TRUE20:
        state.turn_lost, state.loses_turn = state.loses_turn, False
    if rarely(stats.has_upkeep):
        for place in stats.recharging:
            state.waits[place] = max(state.waits[place] - 1, 0)
        amount = stats.fast_healing + stats.regeneration * is_regenerating(fighter)
        if amount and (state.damage or steps_of(state) or state.unconscious) and not state.asleep:
            if rules.thresholds and not state.unconscious:
                amount = healing_due(stats.track, state, amount)
            if amount:
                heal(dice, rules, fighter, amount)
    if rarely(state.dying):
        recovery_check(dice, rules, fighter)


def end_turn(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    state = fighter.state
    if rules.family == Family.D20_HP and state.attacks_made and is_disabled(rules, fighter):
        dice.note("overexerts", fighter.who, 1)
        bleed_below_zero(dice, rules, fighter, 1)
    if rules.impairment_fades:
        state.impaired &= not state.impairment_ending
    state.impairment_ending, state.turn_lost, state.attacks_made = False, False, 0
    if rules.pathfinder and rarely(state.persistent_count):
        suffer_persistent(dice, rules, fighter)
    if rules.rolls_damage and rarely(state.regeneration_off):
        state.regeneration_off -= 1


def is_disabled(rules: Rules, fighter: Fighter) -> bool:
    """On its feet, but only just."""
    if rules.family == Family.D20_HP:
        return fighter.state.damage == fighter.stats.hp and not fighter.state.unconscious
    return fighter.state.disabled


def actions_of(rules: Rules, fighter: Fighter) -> int:
    """Pathfinder has three actions a turn. In the other games a turn is one deed."""
    state = fighter.state
    actions = rules.impaired_actions if rules.pathfinder & state.impaired else rules.actions
    return 0 if state.unconscious | state.turn_lost else actions


def strikes_in(rules: Rules, fighter: Fighter, actions: int) -> int:
    """How many more Strikes the fighter makes with `actions` left of its turn."""
    state, strikes = fighter.state, fighter.stats.strikes
    if rules.pathfinder:
        return min(max(strikes - state.attacks_made, 0), actions)
    if rules.family != Family.SOAK and (state.impaired or state.staggered or is_disabled(rules, fighter)):
        strikes = min(strikes, 1)
    return max(strikes - state.attacks_made, 0) * actions
