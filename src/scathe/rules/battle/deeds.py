"""What a simulated combatant does with its turn: help, then powers, then Strikes, then its shield."""

from scathe.rules.battle.aid import aid_ally, heal_ally
from scathe.rules.battle.muster import flee, settle
from scathe.rules.battle.records import Battle, Plan, Role, Soldier
from scathe.rules.battle.targets import choose_target, enemies_in_reach, nth_enemy
from scathe.rules.blows import blast, has_whole_shield, strike
from scathe.rules.damage import roll_shared
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely, usually
from scathe.rules.powers import is_ready, spend
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE, Power
from scathe.rules.turns import actions_of, strikes_in

_STRIKES_BEFORE_A_SHIELD = 2


def act(dice: Dice, battle: Battle, fighter: Fighter, soldier: Soldier, actions: int) -> None:
    rules, role, raises_shield = battle.fight.rules, soldier.role, False
    soldier.acted = True
    if rules.pathfinder and rarely(fighter.state.prone):
        fighter.state.prone = False
        dice.note("stands", fighter.who, 0)
        actions -= 1
    if rarely(role.resourceful):
        actions = _use_resources(dice, battle, fighter, role, actions)
        if battle.sides_standing < 2:
            return
    if rules.pathfinder and rarely(fighter.stats.shield_bonus):
        spare = actions > min(strikes_in(rules, fighter, actions), _STRIKES_BEFORE_A_SHIELD)
        raises_shield = spare and has_whole_shield(fighter)
    strikes = strikes_in(rules, fighter, actions - raises_shield) * (len(fighter.stats.attacks) > 0)
    while usually(strikes > 0):
        _strike_once(dice, battle, fighter, soldier)
        if rarely(battle.sides_standing < 2):
            return
        strikes -= 1
        if not rules.pathfinder and usually(strikes == 0):
            break
    if rarely(raises_shield):
        fighter.state.shield_raised = True
        dice.note("raises shield", fighter.who, 0)


def actions_left(battle: Battle, fighter: Fighter, soldier: Soldier) -> int:
    """What the fighter has to spend of the present turn, which in a forecast may be partly spent."""
    rules = battle.fight.rules
    actions = actions_of(rules, fighter) - fighter.state.attacks_made * rules.pathfinder
    return 0 if battle.fight.round < soldier.role.first_round else actions


def _strike_once(dice: Dice, battle: Battle, fighter: Fighter, soldier: Soldier) -> None:
    role, fighters, outcome = soldier.role, battle.fight.fighters, battle.outcome
    if rarely(role.finishes_fallen) and _is_down_but_alive(battle, soldier.victim):
        target = fighters[soldier.victim]
    else:
        target = fighters[choose_target(dice, battle, soldier)]
    soldier.victim = target.who
    place = 0
    if rarely(role.changes_attack):
        plan = role.plans[battle.soldiers[target.who].role.kind]
        place = plan.finisher if target.state.unconscious else plan.attacks[min(fighter.state.attacks_made, 2)]
    attack = fighter.stats.attacks[place]
    # There is no map, so an ally in the same rank is taken to be flanking.
    battle.blow.sneak = rarely(role.sneaks) and (
        target.state.prone or (not attack.ranged and battle.lines[role.line].count > 1)
    )
    dice.note("sneak attack" if battle.blow.sneak else "attack", fighter.who, place)
    dice.note("target", fighter.who, target.who)
    outcome.attacks += 1
    rolled = dice.rolled
    landed = strike(dice, battle.fight.rules, fighter, attack, target, battle.blow)
    outcome.blow_dice += dice.rolled - rolled
    if landed:
        settle(dice, battle, target)


def _is_down_but_alive(battle: Battle, who: int) -> bool:
    return who != NONE and battle.fight.fighters[who].state.unconscious and not battle.fight.fighters[who].state.dead


def _use_resources(dice: Dice, battle: Battle, fighter: Fighter, role: Role, actions: int) -> int:
    """Returns the actions left for Strikes and a shield."""
    side = battle.sides[role.side]
    if side.standing <= side.flees_at:
        flee(dice, battle, fighter)
        return 0
    actions = heal_ally(dice, battle, fighter, role, actions)
    if role.gives_aid:
        actions = aid_ally(dice, battle, fighter, role, actions)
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
    """The power that gains most over spending its actions on Strikes, if any does."""
    rules = battle.fight.rules
    most, best = plan.strikes_worth[strikes_in(rules, fighter, actions)], NONE
    for prospect in plan.prospects:
        power = fighter.stats.powers[prospect.place]
        if power.actions <= actions and is_ready(fighter, prospect.place):
            caught = min(power.targets, max(enemies_in_reach(battle, role, power.attack.ranged), 1))
            worth = prospect.worth * caught + plan.strikes_worth[strikes_in(rules, fighter, actions - power.actions)]
            if worth > most:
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
            who = nth_enemy(battle, role, ranged, (start + step) % enemies)
            if who != foe and caught < power.targets:
                battle.scratch[caught] = who
                caught += 1
    return caught
