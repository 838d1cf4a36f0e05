"""When a simulated combatant uses a harmful power instead of Strikes, and on whom."""

from scathe.rules.battle.bookkeeping import settle
from scathe.rules.battle.records import Battle, Plan, Role
from scathe.rules.battle.targets import choose_target, enemies_in_reach, nth_enemy
from scathe.rules.blows import blast, strike
from scathe.rules.damage import roll_shared
from scathe.rules.dice import Dice
from scathe.rules.powers import is_ready, spend
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE, Power
from scathe.rules.turns import strikes_in


def use_powers(dice: Dice, battle: Battle, fighter: Fighter, role: Role, actions: int) -> int:
    """Use one after another for as long as that beats Striking. Returns the actions left."""
    while actions > 0 and battle.sides_standing > 1 and len(role.plans) and len(fighter.stats.powers):
        foe = choose_target(dice, battle, battle.soldiers[fighter.who])
        place = _best_power(battle, fighter, role, role.plans[battle.soldiers[foe].role.kind], actions)
        if place == NONE:
            break
        dice.note("power", fighter.who, place)
        spend(dice, fighter, place)
        _unleash(dice, battle, fighter, role, fighter.stats.powers[place], foe)
        actions -= fighter.stats.powers[place].actions
    return actions


def _best_power(battle: Battle, fighter: Fighter, role: Role, plan: Plan, actions: int) -> int:
    """The power that gains most over spending its actions on Strikes, if any does. Of equals, the first listed."""
    if actions < plan.fewest_actions:
        return NONE
    rules = battle.fight.rules
    most, best = plan.strikes_worth[strikes_in(rules, fighter, actions)], NONE
    for prospect in plan.prospects:
        if prospect.ceiling < most:
            break
        power = fighter.stats.powers[prospect.place]
        if power.actions <= actions and is_ready(fighter, prospect.place):
            in_reach = enemies_in_reach(battle, role, power.attack.ranged) if power.targets > 1 else 1
            caught = min(power.targets, max(in_reach, 1))
            worth = prospect.worth * caught + plan.strikes_worth[strikes_in(rules, fighter, actions - power.actions)]
            if worth > most or (worth == most and prospect.place < best):
                most, best = worth, prospect.place
    return best


def _unleash(dice: Dice, battle: Battle, fighter: Fighter, role: Role, power: Power, foe: int) -> None:
    rules, outcome, blow = battle.fight.rules, battle.outcome, battle.blow
    caught = _catch(dice, battle, role, power, foe)
    outcome.blow_dice -= dice.rolled
    blow.sneak = False
    if rules.rolls_damage and not power.rolls_attack:
        roll_shared(dice, fighter.who, power.attack, blow)
    for nth in range(caught):
        target = battle.fight.fighters[battle.scratch[nth]]
        dice.note("target", fighter.who, target.who)
        if power.rolls_attack:
            strike(dice, rules, fighter, power.attack, target, blow)
        else:
            blast(dice, rules, fighter, power.attack, target, power.save, power.dc, blow)
        settle(dice, battle, target)
    outcome.blow_dice += dice.rolled
    outcome.attacks += caught * power.rolls_attack
    outcome.blasts += caught * (not power.rolls_attack)


def _catch(dice: Dice, battle: Battle, role: Role, power: Power, foe: int) -> int:
    """Put the power's targets in `battle.scratch`, the chosen foe and then others at random, and count them."""
    battle.scratch[0], caught = foe, 1
    ranged = power.attack.ranged or role.shoots
    enemies = enemies_in_reach(battle, role, ranged)
    if power.targets > 1 and enemies > 1:
        start = dice.pick(enemies)
        for step in range(min(power.targets, enemies)):
            nth = start + step
            who = nth_enemy(battle, role, ranged, nth if nth < enemies else nth - enemies)
            if who != foe and caught < power.targets:
                battle.scratch[caught] = who
                caught += 1
    return caught
