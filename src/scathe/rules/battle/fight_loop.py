"""A whole simulated fight."""

from scathe.rules.battle.aftermath import see_to_the_dying, sum_up
from scathe.rules.battle.bookkeeping import settle
from scathe.rules.battle.initiative import line_up
from scathe.rules.battle.records import Battle
from scathe.rules.battle.turn_policy import act, actions_left
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely, usually
from scathe.rules.order import give_turn, open_turn
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE, Family
from scathe.rules.turns import end_turn

MAX_ROUNDS = 100


def play_battle(dice: Dice, battle: Battle) -> bool:
    """Play to the end from the start, or from the turn under way. Says whether the party won."""
    if battle.fight.turn == NONE:
        line_up(dice, battle)
        if battle.sides_standing > 1:
            _begin_turn(dice, battle, NONE)
    # Compiled, each of these is a copy of the fight with the other families' rules left out.
    if not (_fought_as_soak(dice, battle) or _fought_as_toughness(dice, battle) or _fought_as_pf2e(dice, battle)):
        _fight(dice, battle)
    return sum_up(battle)


def _fought_as_soak(dice: Dice, battle: Battle) -> bool:
    return _fought_as(dice, battle, Family.SOAK)


def _fought_as_toughness(dice: Dice, battle: Battle) -> bool:
    return _fought_as(dice, battle, Family.TOUGHNESS)


def _fought_as_pf2e(dice: Dice, battle: Battle) -> bool:
    return _fought_as(dice, battle, Family.PF2E_HP)


def _fought_as(dice: Dice, battle: Battle, family: int) -> bool:
    """Fight if the rules are of this family, without its rarer options. Each term tells the compiler a fact."""
    rules, pathfinder = battle.fight.rules, family != Family.SOAK
    if (
        rules.family == family
        and rules.pathfinder == pathfinder
        and rules.rolls_damage == pathfinder
        and rules.hit_points == (family == Family.PF2E_HP)
        and not (rules.impairment_fades or rules.explode)
        and (pathfinder or (rules.rolled_check and rules.actions == 1))
    ):
        _fight(dice, battle)
        return True
    return False


def _fight(dice: Dice, battle: Battle) -> None:
    if battle.sides_standing > 1:
        _take_turns(dice, battle)
    dice.note("fight ends", NONE, battle.fight.round)
    see_to_the_dying(dice, battle)


def _take_turns(dice: Dice, battle: Battle) -> None:
    fight, rules, who = battle.fight, battle.fight.rules, battle.fight.turn
    while usually(who != NONE):
        fighter, soldier = fight.fighters[who], battle.soldiers[who]
        actions = actions_left(battle, fighter, soldier)
        if usually(actions > 0):
            act(dice, battle, fighter, soldier, actions)
            if rarely(battle.sides_standing < 2):
                return
        if usually(soldier.present):
            dice.note("turn ends", who, fight.round)
            may_fall = fighter.state.persistent_count | fighter.state.regeneration_off | (rules.family == Family.D20_HP)
            end_turn(dice, rules, fighter)
            if rules.rolls_damage and rarely(may_fall) and not _still_on(dice, battle, fighter):
                return
        who = _begin_turn(dice, battle, fighter.after)


def _begin_turn(dice: Dice, battle: Battle, successor: int) -> int:
    """Says whose turn it is now: nobody's, once the rounds have run out."""
    fight = battle.fight
    who = give_turn(fight, successor)
    if rarely(fight.round > MAX_ROUNDS):
        fight.round = MAX_ROUNDS
        return NONE
    open_turn(dice, fight)
    fighter = fight.fighters[who]
    may_rise = fight.rules.rolls_damage and rarely(fighter.stats.fast_healing | fighter.stats.regeneration)
    return NONE if may_rise and not _still_on(dice, battle, fighter) else who


def _still_on(dice: Dice, battle: Battle, fighter: Fighter) -> bool:
    """Whether the fight goes on, after what the start or end of its own turn did to the fighter."""
    settle(dice, battle, fighter)
    return battle.sides_standing > 1
