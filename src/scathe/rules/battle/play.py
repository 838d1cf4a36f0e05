"""A whole simulated fight, and a day of them with rest in between."""

from scathe.rules.battle.deeds import act, actions_left
from scathe.rules.battle.muster import muster, settle, wounds_of
from scathe.rules.battle.records import Battle, Day, Outcome
from scathe.rules.care import TREATMENT_DCS, short_rest, treat
from scathe.rules.dice import Dice
from scathe.rules.dying import recovery_check, stabilise
from scathe.rules.order import link, open_turn, order_key, pass_turn, roll_initiative, who_of
from scathe.rules.stats import NONE
from scathe.rules.turns import end_turn

MOST_ROUNDS = 100
_SAFE_TREATMENT_FACE = 8


def play_day(dice: Dice, day: Day) -> None:
    """Play each battle for as long as the party wins, and sum them up in `day.outcome`."""
    for place in range(len(day.battles)):
        battle = day.battles[place]
        if place:
            dice.note("rest", NONE, place)
            _carry_over(dice, day.battles[place - 1], battle, place == 1)
        party_won = play_battle(dice, battle)
        _add(day.outcome, battle.outcome)
        if not party_won:
            return


def play_battle(dice: Dice, battle: Battle) -> bool:
    """Play to the end from the start, or from the turn under way. Says whether the party won."""
    fight = battle.fight
    turn_is_open = fight.turn != NONE
    if not turn_is_open:
        _line_up(dice, battle)
    while battle.sides_standing > 1:
        if not turn_is_open:
            pass_turn(fight)
            if fight.round > MOST_ROUNDS:
                fight.round = MOST_ROUNDS
                break
            open_turn(dice, fight)
        turn_is_open = False
        fighter = fight.fighters[fight.turn]
        # Nothing but healing changes who stands at the start of a turn.
        if fighter.stats.fast_healing | fighter.stats.regeneration:
            settle(dice, battle, fighter)
        actions = actions_left(battle, fighter)
        if actions > 0:
            act(dice, battle, fighter, actions)
        if battle.sides_standing > 1 and battle.soldiers[fighter.who].present:
            dice.note("turn ends", fighter.who, fight.round)
            eventful = fighter.state.persistent_count | fighter.state.regeneration_off | fight.rules.hit_points
            end_turn(dice, fight.rules, fighter)
            if eventful:
                settle(dice, battle, fighter)
    dice.note("fight ends", NONE, fight.round)
    return _aftermath(dice, battle)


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
    while gap * 9 < count:
        gap = gap * 3 + 1
    while gap:
        for start in range(gap, count):
            key, place = keys[start], start
            while place >= gap and keys[place - gap] > key:
                keys[place] = keys[place - gap]
                place -= gap
            keys[place] = key
        gap //= 3


def _aftermath(dice: Dice, battle: Battle) -> bool:
    """A side that still stands stabilises its dying. The rest roll on until stable or dead."""
    fight, outcome, party_won = battle.fight, battle.outcome, False
    outcome.fights, outcome.rounds = 1, fight.round
    for who in range(len(fight.fighters)):
        fighter, soldier = fight.fighters[who], battle.soldiers[who]
        side, state = battle.sides[soldier.role.side], fighter.state
        state.persistent_count = 0
        if side.standing:
            stabilise(dice, fight.rules, fighter)
            if battle.sides_standing == 1:
                outcome.winner, party_won = side.number, fighter.stats.hero
        while state.dying:
            recovery_check(dice, fight.rules, fighter)
        if fighter.stats.hero:
            outcome.down += state.unconscious
            outcome.dead += state.dead
            outcome.maimings += state.maimed
            outcome.rounds_out += state.unconscious * (fight.round - soldier.down_since)
    return party_won


def _add(day: Outcome, fight: Outcome) -> None:
    # The dead and the maimed stay so from fight to fight, so the latest count is the whole of it.
    day.winner, day.down, day.dead, day.maimings = fight.winner, fight.down, fight.dead, fight.maimings
    day.fights += fight.fights
    day.rounds += fight.rounds
    day.attacks += fight.attacks
    day.blows += fight.blows
    day.blow_dice += fight.blow_dice
    day.dropped_before_acting += fight.dropped_before_acting
    day.dropped_by_one_blow += fight.dropped_by_one_blow
    day.rounds_out += fight.rounds_out


def _carry_over(dice: Dice, last: Battle, battle: Battle, first_rest: bool) -> None:
    """The party brings its wounds and spent slots along, after Refocus and one treatment each from its best medic."""
    rules, fighters, medic, bonus = battle.fight.rules, battle.fight.fighters, NONE, 0
    for nth in range(len(battle.heroes)):
        hero, soldier = fighters[battle.heroes[nth]], battle.soldiers[battle.heroes[nth]]
        hero.state = last.fight.fighters[last.heroes[nth]].state
        soldier.dropped = last.soldiers[last.heroes[nth]].dropped
        short_rest(dice, rules, hero)
        if soldier.role.medic and not hero.state.unconscious and (medic == NONE or soldier.role.medicine > bonus):
            medic, bonus = hero.who, soldier.role.medicine
    dc = TREATMENT_DCS[0]
    for harder in TREATMENT_DCS:
        dc = harder if rules.pathfinder and bonus + _SAFE_TREATMENT_FACE >= harder else dc
    for who in battle.heroes:
        hero, soldier = fighters[who], battle.soldiers[who]
        # Outside Pathfinder a treatment is once a day, so it comes in the first rest alone.
        allowed = medic != NONE and not hero.state.dead and (rules.pathfinder or first_rest)
        if allowed and (wounds_of(hero.state) or hero.state.wounded):
            dice.note("treat", medic, who)
            treat(dice, rules, medic, bonus, dc, hero, False)
            stabilise(dice, rules, hero)
        hero.state.fell, soldier.marked = False, wounds_of(hero.state) > 0
        muster(battle, hero)
