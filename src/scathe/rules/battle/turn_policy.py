"""What a simulated combatant does with its turn: help, then powers, then Strikes, then its shield."""

from scathe.rules.battle.bookkeeping import flee, settle
from scathe.rules.battle.choosing_powers import use_powers
from scathe.rules.battle.helping_allies import aid_ally, heal_ally
from scathe.rules.battle.records import Battle, Role, Soldier
from scathe.rules.battle.targets import choose_target
from scathe.rules.blows import has_whole_shield, strike
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely, usually
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE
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
    battle.outcome.blow_dice -= dice.rolled
    while usually(strikes > 0):
        if _strike_once(dice, battle, fighter, soldier) and rarely(battle.sides_standing < 2):
            raises_shield = False
            break
        strikes -= 1
        if not rules.pathfinder and usually(strikes == 0):
            break
    battle.outcome.blow_dice += dice.rolled
    if rarely(raises_shield):
        fighter.state.shield_raised = True
        dice.note("raises shield", fighter.who, 0)


def actions_left(battle: Battle, fighter: Fighter, soldier: Soldier) -> int:
    """What the fighter has to spend of the present turn, which in a forecast may be partly spent."""
    rules = battle.fight.rules
    actions = actions_of(rules, fighter) - fighter.state.attacks_made * rules.pathfinder
    return 0 if battle.fight.round < soldier.role.first_round else actions


def _strike_once(dice: Dice, battle: Battle, fighter: Fighter, soldier: Soldier) -> bool:
    """Says whether it landed."""
    role, fighters = soldier.role, battle.fight.fighters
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
    battle.outcome.attacks += 1
    landed = strike(dice, battle.fight.rules, fighter, attack, target, battle.blow)
    if landed:
        settle(dice, battle, target)
    return landed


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
    return use_powers(dice, battle, fighter, role, actions)
