"""A day of simulated fights, with rest in between."""

from scathe.rules.battle.battle_state import Battle, Day, FightResult
from scathe.rules.battle.bookkeeping import count, is_hurt
from scathe.rules.battle.fight_loop import play_battle
from scathe.rules.care import treat, usual_treatment_dc
from scathe.rules.dice import NONE, Dice
from scathe.rules.dying import stabilise
from scathe.rules.effects.ending import remove_ended
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Fighter
from scathe.rules.rest import ROUNDS_IN_A_SHORT_REST, detach_effects, pass_rounds, short_rest


def play_day(dice: Dice, day: Day) -> None:
    """Play each battle for as long as the party wins, and sum them up in `day.outcome`."""
    for index in range(len(day.battles)):
        battle = day.battles[index]
        if index:
            dice.note("rest", NONE, index)
            _carry_over(dice, day.battles[index - 1], battle, index == 1)
        party_won = play_battle(dice, battle)
        _add(day.outcome, battle.outcome)
        if not party_won:
            return


def _add(day: FightResult, fight: FightResult) -> None:
    # Deaths and maimings carry over between fights, so the last fight's counts already cover the day.
    day.winner, day.down, day.dead, day.maimings = fight.winner, fight.down, fight.dead, fight.maimings
    day.dropped = fight.dropped
    day.fights += fight.fights
    day.rounds += fight.rounds
    day.attacks += fight.attacks
    day.other_checks += fight.other_checks
    day.blasts += fight.blasts
    day.blow_dice += fight.blow_dice
    day.overflows += fight.overflows
    day.dropped_before_acting += fight.dropped_before_acting
    day.dropped_by_one_blow += fight.dropped_by_one_blow
    day.rounds_out += fight.rounds_out


def _carry_over(dice: Dice, last: Battle, battle: Battle, is_first_rest: bool) -> None:
    """Carry the party's wounds and spent uses into the next battle, after Refocus and one treatment each."""
    fight, medic, bonus = battle.fight, NONE, 0
    for nth in range(len(battle.heroes)):
        hero, status = fight.fighters[battle.heroes[nth]], battle.statuses[battle.heroes[nth]]
        hero.state = last.fight.fighters[last.heroes[nth]].state
        refresh(fight.rules, hero)
        status.dropped = last.statuses[last.heroes[nth]].dropped
        _rest(dice, battle, hero)
        if status.strategy.medic and not hero.state.unconscious and (medic == NONE or status.strategy.medicine > bonus):
            medic, bonus = hero.who, status.strategy.medicine
    dc = usual_treatment_dc(fight.rules, bonus)
    for who in battle.heroes:
        hero = fight.fighters[who]
        # Outside Pathfinder a treatment is once a day, so it comes in the first rest alone.
        is_allowed = medic != NONE and not hero.state.dead and (fight.rules.pathfinder or is_first_rest)
        if is_allowed and (is_hurt(fight.rules, hero.state) or hero.state.wounded):
            dice.note("treat", medic, who)
            treat(dice, fight.rules, fight.fighters[medic], bonus, dc, hero, False)
            stabilise(dice, fight.rules, hero)
            remove_ended(dice, fight, hero)
        hero.state.fell, battle.statuses[who].hurt = False, is_hurt(fight.rules, hero.state)
        count(battle, hero)


def _rest(dice: Dice, battle: Battle, hero: Fighter) -> None:
    """Give one hero a short rest. If a poison drops the hero meanwhile, the others stabilise it."""
    fight = battle.fight
    if hero.state.effect_count:
        detach_effects(hero)
        remove_ended(dice, fight, hero)
        pass_rounds(dice, fight, hero, ROUNDS_IN_A_SHORT_REST)
        stabilise(dice, fight.rules, hero)
    short_rest(dice, fight, hero)
