"""When a simulated combatant heals or helps an ally instead of attacking."""

from scathe.rules.battle.bookkeeping import WHOLLY_HURT, hurt_of, settle, wounds_of
from scathe.rules.battle.records import Battle, Role
from scathe.rules.care import first_aid, heal
from scathe.rules.damage import roll_part
from scathe.rules.dice import Dice
from scathe.rules.dying import death_at
from scathe.rules.hints import usually
from scathe.rules.persistent import assist
from scathe.rules.powers import is_ready, spend
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE, Family, Rules
from scathe.rules.wounds import is_knocked_out

_AID_ACTIONS = 2
_BADLY_HURT_RANKS = 3
_LAST_TURNS = 3
_D20_NEAR_DEATH = 7
_DOWN = 2 * WHOLLY_HURT


def _need(rules: Rules, fighter: Fighter) -> int:
    """How badly the fighter needs healing: not at all, by how hurt it is, or most of all if it is down."""
    state, hurt = fighter.state, hurt_of(rules, fighter)
    if is_knocked_out(state):
        return 0 if state.dead else _DOWN + state.dying
    is_share = rules.hit_points or rules.thresholds
    badly = 2 * hurt >= WHOLLY_HURT if is_share else hurt + state.bloodied >= _BADLY_HURT_RANKS
    return hurt if badly or state.staggered else 0


def _is_near_death(rules: Rules, fighter: Fighter) -> bool:
    state = fighter.state
    if rules.family == Family.D20_HP:
        return state.dying > 0 and state.damage >= fighter.stats.hp + _D20_NEAR_DEATH
    return state.dying > 0 and state.dying + _LAST_TURNS - rules.pathfinder >= death_at(fighter)


def heal_ally(dice: Dice, battle: Battle, healer: Fighter, role: Role, actions: int) -> int:
    """Spend the greatest healing that is ready on whoever needs it most. Returns the actions left."""
    ready = NONE
    for place in role.heals:
        if is_ready(healer, place) and healer.stats.powers[place].actions <= actions:
            ready = place
            break
    if ready == NONE:
        return actions
    rules, fighters, allies = battle.fight.rules, battle.fight.fighters, battle.sides[role.side].members
    most, neediest = 0 if role.heals_the_hurt else _DOWN - 1, NONE
    for who in allies:
        need = _need(rules, fighters[who]) * battle.soldiers[who].present
        if need > most:
            most, neediest = need, who
    if neediest == NONE:
        return actions
    power, patients = healer.stats.powers[ready], 1
    battle.scratch[0] = neediest
    for who in allies:
        hurt = wounds_of(fighters[who].state) > 0 and not fighters[who].state.dead
        if patients < power.targets and who != neediest and hurt and battle.soldiers[who].present:
            battle.scratch[patients] = who
            patients += 1
    dice.note("power", healer.who, ready)
    spend(dice, healer, ready)
    amount = dice.total("healing", roll_part(dice, healer.who, power.healing))
    for nth in range(patients):
        dice.note("target", healer.who, battle.scratch[nth])
        heal(dice, rules, fighters[battle.scratch[nth]], max(amount, 0))
        settle(dice, battle, fighters[battle.scratch[nth]])
    return actions - power.actions


def aid_ally(dice: Dice, battle: Battle, medic: Fighter, role: Role, actions: int) -> int:
    """First aid for one near death, or help with persistent damage for one badly off. Returns the actions left."""
    rules = battle.fight.rules
    cost = min(_AID_ACTIONS, rules.actions)
    if actions < cost:
        return actions
    burning = NONE
    for who in battle.sides[role.side].members:
        patient = battle.fight.fighters[who]
        if usually(not (patient.state.dying | patient.state.persistent_count)):
            continue
        if _is_near_death(rules, patient):
            dice.note("first aid", medic.who, who)
            first_aid(dice, rules, medic.who, role.medicine, patient)
            settle(dice, battle, patient)
            return actions - cost
        if burning == NONE and patient.state.persistent_count and _need(rules, patient):
            burning = who
    if burning == NONE:
        return actions
    dice.note("assist", medic.who, burning)
    assist(dice, battle.fight.fighters[burning], 0)
    return actions - cost
