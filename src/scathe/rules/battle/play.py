"""A whole simulated fight."""

from scathe.rules.battle.deeds import act, actions_left
from scathe.rules.battle.muster import settle
from scathe.rules.battle.records import Battle
from scathe.rules.dice import Dice
from scathe.rules.dying import recovery_check, stabilise
from scathe.rules.hints import is_exactly, rarely, usually
from scathe.rules.order import give_turn, link, open_turn, order_key, roll_initiative, who_of
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE, Family
from scathe.rules.turns import end_turn

MOST_ROUNDS = 100
_FEW = 16


def play_battle(dice: Dice, battle: Battle) -> bool:
    """Play to the end from the start, or from the turn under way. Says whether the party won."""
    rules = battle.fight.rules
    if battle.fight.turn == NONE:
        _line_up(dice, battle)
        if battle.sides_standing > 1:
            _begin_turn(dice, battle, NONE)
    # Compiled, each of these calls becomes a copy of the fight with the other families' rules left out.
    if is_exactly(rules, Family.SOAK):
        return _fight(dice, battle)
    if is_exactly(rules, Family.TOUGHNESS):
        return _fight(dice, battle)
    if is_exactly(rules, Family.PF2E_HP):
        return _fight(dice, battle)
    return _fight(dice, battle)


def _fight(dice: Dice, battle: Battle) -> bool:
    if battle.sides_standing > 1:
        _take_turns(dice, battle)
    dice.note("fight ends", NONE, battle.fight.round)
    return _aftermath(dice, battle)


def _take_turns(dice: Dice, battle: Battle) -> None:
    fight, rules, who = battle.fight, battle.fight.rules, battle.fight.turn
    while who != NONE:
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
    if rarely(fight.round > MOST_ROUNDS):
        fight.round = MOST_ROUNDS
        return NONE
    open_turn(dice, fight)
    fighter = fight.fighters[who]
    may_rise = fight.rules.rolls_damage and rarely(fighter.stats.fast_healing | fighter.stats.regeneration)
    return NONE if may_rise and not _still_on(dice, battle, fighter) else who


def _still_on(dice: Dice, battle: Battle, fighter: Fighter) -> bool:
    """Whether the fight goes on, after what the start or end of its own turn did to the fighter."""
    settle(dice, battle, fighter)
    return battle.sides_standing > 1


def _line_up(dice: Dice, battle: Battle) -> None:
    fight, keys, count = battle.fight, battle.scratch, 0
    for who in range(len(fight.fighters)):
        if battle.soldiers[who].present:
            roll_initiative(dice, fight.fighters[who])
            keys[count] = order_key(fight.fighters[who])
            count += 1
    _sort(keys, count)
    for place in range(count):
        link(fight, fight.fighters[who_of(keys[place])], NONE)


def _sort(keys: list[int], count: int) -> None:
    """Shell sort of the first `count`. Compiled rules have no `list.sort`."""
    gap = 1
    while gap * _FEW < count:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, count):
            key, place = keys[start], start
            # For a few, going all the way is quicker than having the processor guess where to stop.
            while place >= gap and (count <= _FEW or keys[place - gap] > key):
                keys[place], key = max(keys[place - gap], key), min(keys[place - gap], key)
                place -= gap
            keys[place] = key
        gap //= 3


def _aftermath(dice: Dice, battle: Battle) -> bool:
    """A side that still stands stabilises its dying. The rest roll on until stable or dead."""
    fight, outcome, dying, party_won = battle.fight, battle.outcome, 0, False
    for who in range(len(fight.fighters)):
        fight.fighters[who].state.persistent_count = 0
        battle.scratch[dying] = who
        dying += fight.fighters[who].state.dying > 0
    for nth in range(dying):
        fighter = fight.fighters[battle.scratch[nth]]
        if battle.sides[battle.soldiers[fighter.who].role.side].standing:
            stabilise(dice, fight.rules, fighter)
        while fighter.state.dying:
            recovery_check(dice, fight.rules, fighter)
    outcome.fights, outcome.rounds = 1, fight.round
    for side in battle.sides:
        won = (side.standing > 0) & (battle.sides_standing == 1)
        outcome.winner += won * (side.number - NONE)
        party_won |= won & fight.fighters[side.members[0]].stats.hero
    for who in battle.heroes:
        state = fight.fighters[who].state
        outcome.down += state.unconscious
        outcome.dead += state.dead
        outcome.maimings += state.maimed
        outcome.rounds_out += state.unconscious * (fight.round - battle.soldiers[who].down_since)
    return party_won
