"""Whether a blow lands, and how well."""

from scathe.rules.degrees import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    SUCCESS,
    degree_of,
    graded_check,
    plain_check,
)
from scathe.rules.dice import Dice
from scathe.rules.hints import rarely
from scathe.rules.state import Blow, Fighter
from scathe.rules.stats import Attack, Family, Rules, Save

HELPLESS_DEFENSE = 5
UNCONSCIOUS_PENALTY = 4
OFF_GUARD_PENALTY = 2
PRONE_PENALTY = 2


def defense_of(dice: Dice, rules: Rules, target: Fighter) -> int:
    stats, state = target.stats, target.state
    if rules.pathfinder:
        ac = dice.term("AC", stats.defense)
        ac += dice.term("unconscious", -UNCONSCIOUS_PENALTY * state.unconscious)
        ac += dice.term("off-guard", -OFF_GUARD_PENALTY * (state.unconscious | state.prone))
        return dice.total("AC", ac + dice.term("shield", stats.shield_bonus * state.shield_raised))
    if rarely(state.unconscious):
        return dice.total("Defense", dice.term("unconscious", HELPLESS_DEFENSE))
    return dice.total("Defense", dice.term("Defense", stats.defense) + dice.term("Injuries", -state.injuries))


def attack_bonus(dice: Dice, rules: Rules, attacker: Fighter, attack: Attack) -> int:
    state = attacker.state
    bonus = dice.term("bonus", attack.bonus)
    if rules.pathfinder:
        bonus += dice.term("multiple attacks", -attack.repeat_penalty * min(state.attacks_made, 2))
        return bonus + dice.term("prone", -PRONE_PENALTY * state.prone)
    if rules.family == Family.TRUE20:
        return bonus + dice.term("wounded", -2 * (state.wounded > 0))
    return bonus + dice.term("Injuries", -state.injuries)


def roll_attack(
    dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, bonus: int, defense: int, blow: Blow
) -> None:
    """Roll against `defense`. This reads the two fighters' stats and never their states, which exact odds rely on."""
    who = attacker.who
    face = dice.roll("attack", who, 1, 20)
    extra = dice.roll("explosion", who, 1, 20) if rarely(rules.explode) and face == 20 else 0
    margin = dice.total("attack", face + extra + bonus) - defense
    if rules.pathfinder:
        degree = degree_of(face, margin, target.stats.critical_gap)
    else:
        degree = FAILURE + (((margin >= 0) & (face != 1)) | (face == 20))
    if rules.family == Family.MM3 and face == 20 and margin >= 0 and target.stats.minion >= attacker.stats.minion:
        degree = CRITICAL_SUCCESS
    threatens = dice.result("threat", rules.family >= Family.D20_HP and face >= attack.threat and degree == SUCCESS)
    blow.margin = dice.result("margin", max(margin, 0) if rules.family == Family.SOAK else 0)
    degree = dice.result("attack", max(degree, FAILURE))
    dice.note("attack roll", who, degree)
    if rarely(threatens) and _confirms(dice, who, bonus, defense):
        degree = CRITICAL_SUCCESS
    blow.landed = degree >= SUCCESS
    blow.critical = degree == CRITICAL_SUCCESS
    blow.halves = 4 if blow.critical & rules.pathfinder else 2
    blow.shared = False


def _confirms(dice: Dice, who: int, bonus: int, defense: int) -> bool:
    defense = dice.total("Defense", defense)
    bonus = dice.term("bonus", bonus)
    face = dice.roll("confirmation", who, 1, 20)
    check = dice.total("confirmation", face + bonus)
    confirmed = dice.result("confirmed", face == 20 or (face != 1 and check >= defense))
    dice.note("confirmed", who, confirmed)
    return confirmed > 0


def land_outright(blow: Blow, critical: bool) -> None:
    """A blow with no attack roll and no save. Its damage is not doubled, even if it counts as critical."""
    blow.landed, blow.critical = True, critical
    blow.halves, blow.margin = 2, 0
    blow.sneak = False


def roll_save(dice: Dice, rules: Rules, target: Fighter, save: int, dc: int, blow: Blow) -> None:
    """A basic save, where damage is rolled. Elsewhere the check against the blow is all the save there is."""
    land_outright(blow, False)
    if not rules.rolls_damage:
        return
    dc = dice.total("DC", dc)
    bonus = dice.term("bonus", target.stats.saves[save])
    if not rules.pathfinder:
        blow.halves = 1 if plain_check(dice, "save", target.who, bonus, dc) == SUCCESS else 2
        return
    bonus += dice.term("unconscious", -UNCONSCIOUS_PENALTY * (target.state.unconscious and save == Save.REFLEX))
    degree = graded_check(dice, "save", target.who, bonus, dc)
    blow.landed = degree != CRITICAL_SUCCESS
    blow.critical = degree == CRITICAL_FAILURE
    blow.halves = 4 >> degree
