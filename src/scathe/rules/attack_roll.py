"""Whether an attack lands, and how well."""

from scathe.rules.damage_sources import Attack
from scathe.rules.degrees import CRITICAL_SUCCESS, FAILURE, SUCCESS, degree_of, succeeds_by_d20_rules
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Known
from scathe.rules.effects.modifiers import modifier_against
from scathe.rules.effects.status import has_towards, is_off_guard_to, value_of
from scathe.rules.fight import Blow, Fighter
from scathe.rules.numbers import Number
from scathe.rules.stats import Rules
from scathe.rules.tags import NO_TAGS

_WOUNDED_PENALTY = 2
_BONUS_AGAINST_HELPLESS = 4


def defense_of(dice: Dice, rules: Rules, target: Fighter) -> int:
    """The target's defense, leaving out modifiers that apply only against one attacker."""
    return defense_against(dice, rules, target, NONE, False)


def defense_against(dice: Dice, rules: Rules, target: Fighter, attacker: int, caught: bool) -> int:
    """The target's defense against `attacker`. If `caught` is set, the target is off-guard to this attack."""
    stats, state = target.stats, target.state
    if rules.pathfinder:
        defense = dice.term("AC", stats.defense)
    elif state.unconscious:
        defense = dice.term("unconscious", stats.helpless_defense)
    else:
        defense = dice.term("Defense", stats.defense) + dice.term("Injuries", -state.injuries)
    defense += modifier_against(dice, rules, target, Number.DEFENSE, attacker, NO_TAGS, caught)
    return dice.total("AC" if rules.pathfinder else "Defense", defense)


def defense_for_blow(dice: Dice, rules: Rules, attacker: Fighter, target: Fighter, blow: Blow) -> int:
    """The target's defense against this attack. This also sets `blow.off_guard`, if sneak attack needs it."""
    caught = rules.effects and (blow.flanked or has_towards(rules, attacker, Known.HIDDEN, target.who))
    if rules.rolls_damage and len(attacker.stats.sneak_attack):
        blow.off_guard = caught or is_off_guard_to(rules, target, attacker.who)
    return defense_against(dice, rules, target, attacker.who, caught)


def multiple_attack_penalty(dice: Dice, rules: Rules, attacker: Fighter, each_step: int, target: int) -> int:
    steps = min(attacker.state.attacks_made, 2)
    penalty = dice.term("multiple attacks", -each_step * steps)
    if rules.effects and attacker.state.modified & Number.MULTIPLE_ATTACK_PENALTY:
        for _ in range(steps):
            penalty += modifier_against(dice, rules, attacker, Number.MULTIPLE_ATTACK_PENALTY, target, NO_TAGS, False)
    return penalty


def attack_bonus(dice: Dice, rules: Rules, attacker: Fighter, attack: Attack) -> int:
    """The attack's bonus, leaving out modifiers that apply only against one target."""
    return attack_bonus_against(dice, rules, attacker, attack, NONE, False)


def attack_bonus_against(
    dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: int, is_helpless: bool
) -> int:
    state = attacker.state
    bonus = dice.term("bonus", attack.bonus)
    if rules.pathfinder:
        bonus += multiple_attack_penalty(dice, rules, attacker, attack.repeat_penalty, target)
    else:
        bonus += dice.term("Injuries", -state.injuries)
    if rules.lethal_apart and state.wounded:
        bonus += dice.term("wounded", -_WOUNDED_PENALTY)
    if rules.below_zero and is_helpless and not attack.ranged:
        bonus += dice.term("helpless target", _BONUS_AGAINST_HELPLESS)
    return bonus + modifier_against(dice, rules, attacker, attack.attack_number, target, NO_TAGS, False)


def roll_attack(
    dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, bonus: int, defense: int, blow: Blow
) -> None:
    """Roll against `defense`, and record the result in `blow`. The exact odds rely on this reading nobody's wounds."""
    who = attacker.who
    if has_towards(rules, attacker, Known.FORTUNE | Known.STRATAGEM, target.who):
        face = _fortune_or_stratagem_face(dice, rules, attacker, target.who)
    else:
        face = dice.roll("attack", who, 1, 20)
    extra = dice.roll("explosion", who, 1, 20) if rules.explode and face == 20 else 0
    margin = dice.total("attack", face + extra + bonus) - defense
    if rules.pathfinder:
        degree = degree_of(face, margin, target.stats.critical_gap)
    else:
        degree = SUCCESS if succeeds_by_d20_rules(face, margin) else FAILURE
    if rules.natural_criticals and face == 20 and margin >= 0 and (target.stats.minion or not attacker.stats.minion):
        degree = CRITICAL_SUCCESS
    threatens = dice.result("threat", rules.confirms_criticals and face >= attack.threat and degree == SUCCESS)
    blow.margin = dice.result("margin", max(margin, 0) if rules.soaks else 0)
    degree = dice.result("attack", degree)
    dice.note("attack roll", who, degree)
    if threatens and _confirms(dice, attacker, bonus, defense):
        degree = CRITICAL_SUCCESS
    blow.degree, blow.landed, blow.critical = degree, degree >= SUCCESS, degree == CRITICAL_SUCCESS
    if rules.rolls_damage:
        blow.halves, blow.shared = 4 if rules.pathfinder and blow.critical else 2, False


def _fortune_or_stratagem_face(dice: Dice, rules: Rules, attacker: Fighter, target: int) -> int:
    """The d20 result that Devise a Stratagem has fixed or, for a fortune effect, the better of two rolls."""
    if has_towards(rules, attacker, Known.STRATAGEM, target):
        return dice.term("stratagem", min(value_of(attacker.state, Known.STRATAGEM), 20))
    first, second = dice.roll("attack", attacker.who, 1, 20), dice.roll("attack", attacker.who, 1, 20)
    return first + second + dice.term("the lower die", -min(first, second))


def _confirms(dice: Dice, attacker: Fighter, bonus: int, defense: int) -> bool:
    """Roll to confirm a critical threat, with the same bonus against the same defense."""
    defense = dice.total("Defense", defense)
    bonus = dice.term("bonus", bonus)
    face = dice.roll("confirmation", attacker.who, 1, 20)
    margin = dice.total("confirmation", face + bonus) - defense
    confirmed = dice.result("confirmed", succeeds_by_d20_rules(face, margin))
    dice.note("confirmed", attacker.who, confirmed)
    return confirmed > 0


def land_outright(blow: Blow, halves: int, critical: bool) -> None:
    """Mark a blow that has no attack roll as landed. Only `halves` scales its damage, even if it is `critical`."""
    blow.landed, blow.critical, blow.halves = True, critical, halves
    blow.margin, blow.combined = 0, False
