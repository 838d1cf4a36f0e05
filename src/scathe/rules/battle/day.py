"""A day of simulated fights, with rest in between."""

from scathe.rules.battle.bookkeeping import muster, wounds_of
from scathe.rules.battle.fight_loop import play_battle
from scathe.rules.battle.records import Battle, Day, Outcome
from scathe.rules.care import TREATMENT_DCS, short_rest, treat
from scathe.rules.dice import Dice
from scathe.rules.dying import stabilise
from scathe.rules.stats import NONE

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


def _add(day: Outcome, fight: Outcome) -> None:
    # The dead and the maimed stay so from fight to fight, so the latest count is the whole of it.
    day.winner, day.down, day.dead, day.maimings = fight.winner, fight.down, fight.dead, fight.maimings
    day.fights += fight.fights
    day.rounds += fight.rounds
    day.attacks += fight.attacks
    day.blasts += fight.blasts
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
