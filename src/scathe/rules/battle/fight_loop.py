"""A whole simulated fight, from initiative to the count of the fallen."""

from scathe.rules.aftermath import end_fight_for
from scathe.rules.battle.battle_state import Battle, Status
from scathe.rules.battle.bookkeeping import update_counts
from scathe.rules.battle.rolling_initiative import roll_turn_order
from scathe.rules.battle.turn_policy import act
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.status import MAX_ROUNDS
from scathe.rules.fight import Fighter
from scathe.rules.powers.reactions import answer_triggers, begin_fight
from scathe.rules.reinforcements import begin_with_conditions
from scathe.rules.turns import end_turn, give_turn, start_turn


def play_battle(dice: Dice, battle: Battle) -> bool:
    """Play a battle to its end, from the start or from the turn under way. Return whether the party won."""
    fight = battle.fight
    if fight.turn == NONE:
        _start_battle(dice, battle)
    if battle.sides_standing > 1 and (fight.turn != NONE or _begin_turn(dice, battle, NONE) != NONE):
        _play_turns(dice, battle)
    dice.note("fight ends", NONE, fight.round)
    _end_fight_for_all(dice, battle)
    return _sum_up(battle)


def _start_battle(dice: Dice, battle: Battle) -> None:
    fight = battle.fight
    dice.note("fight opens", NONE, 0)
    if fight.rules.abilities:
        for who in battle.starting_with_conditions:
            begin_with_conditions(dice, fight, fight.fighters[who])
    roll_turn_order(dice, battle)
    if fight.rules.abilities:
        begin_fight(dice, fight)
        update_counts(dice, battle, fight.fighters[0])


def _play_turns(dice: Dice, battle: Battle) -> None:
    who = battle.fight.turn
    while who != NONE:
        fighter = battle.fight.fighters[who]
        goes_on = _finish_turn(dice, battle, fighter, battle.statuses[who])
        who = _begin_turn(dice, battle, fighter.after) if goes_on else NONE


def _begin_turn(dice: Dice, battle: Battle, successor: int) -> int:
    """Start the next turn and return whose it is. Return `NONE` if the fight is decided or out of rounds."""
    fight = battle.fight
    who = give_turn(dice, fight, successor)
    if fight.round > MAX_ROUNDS:
        fight.round = MAX_ROUNDS
        return NONE
    fighter = fight.fighters[who]
    start_turn(dice, fight, fighter)
    may_rise = fight.rules.rolls_damage and fighter.stats.has_upkeep
    return who if _goes_on(dice, battle, fighter, may_rise) else NONE


def _finish_turn(dice: Dice, battle: Battle, fighter: Fighter, status: Status) -> bool:
    """Play the rest of the turn, stopping as soon as the fight is decided. Return whether the fight goes on."""
    fight, rules = battle.fight, battle.fight.rules
    if not status.is_surprised or fight.round > 1:
        act(dice, battle, fighter, status)
    if battle.sides_standing < 2 or not fighter.present:
        return battle.sides_standing > 1
    dice.note("turn ends", fighter.who, fight.round)
    may_fall = rules.below_zero or (rules.pathfinder and fighter.state.persistent_count > 0)
    end_turn(dice, fight, fighter)
    return _goes_on(dice, battle, fighter, may_fall)


def _goes_on(dice: Dice, battle: Battle, fighter: Fighter, may_have_changed: bool) -> bool:
    """Whether the fight goes on, after what the start or the end of the fighter's turn has done."""
    if battle.fight.rules.abilities and battle.fight.changed_count:
        answer_triggers(dice, battle.fight)
    if battle.fight.rules.abilities or may_have_changed:
        update_counts(dice, battle, fighter)
        return battle.sides_standing > 1
    return True


def _end_fight_for_all(dice: Dice, battle: Battle) -> None:
    """End the fight for everyone who is dying or has persistent damage. Listing them first is faster."""
    fight, count = battle.fight, 0
    for fighter in fight.fighters:
        battle.scratch[count] = fighter.who
        count += fighter.state.dying + fighter.state.persistent_count > 0
    for nth in range(count):
        fighter = fight.fighters[battle.scratch[nth]]
        end_fight_for(dice, fight.rules, fighter, battle.sides[fighter.side].standing > 0)


def _sum_up(battle: Battle) -> bool:
    """Finish `battle.outcome`, and say whether the party won."""
    fight, outcome, party_won = battle.fight, battle.outcome, False
    outcome.fights, outcome.rounds, outcome.overflows = 1, fight.round, int(fight.overflowed != NONE)
    outcome.attacks, outcome.other_checks, outcome.blasts = fight.attacks, fight.other_checks, fight.blasts
    for side in battle.sides:
        if side.standing > 0 and battle.sides_standing == 1:
            outcome.winner, party_won = side.number, fight.fighters[side.members[0]].stats.hero
    for who in battle.heroes:
        hero = fight.fighters[who]
        outcome.dead += hero.state.dead
        outcome.maimings += hero.state.maimed
        status = battle.statuses[who]
        is_down = hero.present & (status.slot == NONE)
        outcome.dropped += is_down | status.dropped
        outcome.down += is_down
        outcome.rounds_out += fight.round - status.down_since if is_down else 0
    return party_won
