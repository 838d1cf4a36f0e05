"""The strength of a blow that has landed: its rolled damage after the target's resistances, or its rating."""

from scathe.rules.damage_sources import Attack, Part, roll_group, roll_part
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Condition, Moment
from scathe.rules.effects.modifiers import modifier_against
from scathe.rules.effects.status import is_immune
from scathe.rules.fight import Blow, Fighter
from scathe.rules.resistances import after_resistances, blow_after_resistances
from scathe.rules.stats import Rules
from scathe.rules.tags import CRITICAL_HITS, NO_TAGS, PRECISION, SPLASH


def _damage_modifier(dice: Dice, rules: Rules, source: Fighter, attack: Attack, target: int) -> int:
    return modifier_against(dice, rules, source, attack.damage_number, target, NO_TAGS, False)


def roll_shared(dice: Dice, rules: Rules, source: Fighter, attack: Attack, blow: Blow) -> None:
    """Roll the damage once, for every target of an area. Several missiles at one target are added together."""
    blow.shared = True
    for index in range(len(attack.parts)):
        part = attack.parts[index]
        amount = _damage_modifier(dice, rules, source, attack, NONE) if index == 0 else 0
        for _ in range(blow.missiles):
            amount += roll_part(dice, source.who, part)
        blow.rolled[index] = dice.total(part.label, amount)


def _scaled(dice: Dice, amount: int, halves: int) -> int:
    """Raise the roll to at least 1, and then halve or double it as `halves` says."""
    amount += dice.term("at least 1", max(amount, 1) - amount)
    return amount + dice.term("doubled" if halves > 2 else "halved", (amount * halves >> 1) - amount)


def _roll_or_reuse(dice: Dice, rules: Rules, who: int, part: Part, index: int, blow: Blow) -> int:
    if rules.abilities and blow.shared:
        return dice.term(part.label, blow.rolled[index])
    return roll_part(dice, who, part)


def roll_damage(dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Work out `blow.damage` and its persistent damage. This reads neither fighter's wounds."""
    blow.harms = attack.harms
    if not rules.rolls_damage:
        return
    blow.damage, blow.stops_regeneration, blow.uses_precision = 0, False, False
    # A critically failed save is no critical hit: it has no extra dice, and nobody is immune to it.
    critical_hit = blow.critical & (not blow.shared)
    halves = blow.halves
    if target.stats.immunities & CRITICAL_HITS and critical_hit:
        halves = 2
    if len(attack.parts):
        blow.damage = dice.total("damage", _direct_damage(dice, rules, attacker, attack, target, halves, blow))
        blow.harms = blow.damage > 0
    if len(attack.persistent):
        _roll_severities(dice, rules, attacker.who, attack, halves, blow)


def _direct_damage(
    dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, halves: int, blow: Blow
) -> int:
    who, stats, critical_hit = attacker.who, target.stats, blow.critical & (not blow.shared)
    is_adjusted = (stats.adjusts | target.state.immunities) & (attack.tags | CRITICAL_HITS) != 0
    bonus = 0 if blow.shared else _damage_modifier(dice, rules, attacker, attack, target.who)
    first = attack.main_damage[int(critical_hit)]
    main = dice.result("main", _scaled(dice, bonus + _roll_or_reuse(dice, rules, who, first.part, 0, blow), halves))
    rest = 0
    for index in range(1, len(attack.parts)):
        part = attack.parts[index]
        amount = _scaled(dice, _roll_or_reuse(dice, rules, who, part, index, blow), halves)
        rest = dice.result("rest", rest + amount)
        if is_adjusted:
            blow.dealt[index] = dice.result(part.label, amount)
    if _may_have_extras(rules, attacker, attack):
        main = _with_extras(dice, attacker, attack, target, halves, main, blow)
    times = 1 if stats.immunities & CRITICAL_HITS else 2
    undoubled = dice.result("undoubled", (main + rest) // times) if stats.critical_resistance else 0
    for group in first.undoubled_dice:
        main = dice.result("main", main + roll_group(dice, who, group))
    if stats.critical_resistance and critical_hit:
        main += dice.term("resistance to critical hits", -min(stats.critical_resistance, main + rest - undoubled, main))
    if attack.splash:
        main += _splash(dice, attack, target)
    amount = main + rest
    if is_adjusted:
        blow.dealt[0] = main
        amount = blow_after_resistances(dice, attack, target, critical_hit, blow)
    return _after_hardness(dice, target, amount)


def _after_hardness(dice: Dice, target: Fighter, amount: int) -> int:
    if target.stats.hardness:
        amount += dice.term("Hardness", -min(target.stats.hardness, amount))
    return amount


def _splash(dice: Dice, attack: Attack, target: Fighter) -> int:
    return 0 if is_immune(target, SPLASH) else dice.term("splash", attack.splash)


def splash_of_a_miss(dice: Dice, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Deal only the splash damage, for a bomb that missed but not critically. This replaces `roll_damage`."""
    for index in range(len(attack.parts)):
        blow.dealt[index] = 0
    for index in range(len(attack.persistent)):
        blow.severities[index] = 0
    blow.dealt[0], blow.stops_regeneration, blow.uses_precision = _splash(dice, attack, target), False, False
    amount = blow_after_resistances(dice, attack, target, False, blow)
    blow.damage = dice.total("damage", _after_hardness(dice, target, amount))
    blow.harms = blow.damage > 0


def _may_have_extras(rules: Rules, attacker: Fighter, attack: Attack) -> bool:
    stats = attacker.stats
    if rules.effects and attacker.state.moments & Moment.EXTRA_DAMAGE:
        return True
    return len(stats.sneak_attack) + len(stats.pack_attack) + len(attack.precision) > 0


def _with_extras(
    dice: Dice, attacker: Fighter, attack: Attack, target: Fighter, halves: int, main: int, blow: Blow
) -> int:
    """Add a Strike's extra dice, such as sneak attack, to the `main` damage. They are doubled and resisted with it."""
    stats, state = attacker.stats, attacker.state
    if blow.shared or not (attack.is_strike or blow.sneak):
        return main
    if blow.sneak or blow.off_guard:
        main = _with_dice(dice, attacker, attack, target, stats.sneak_attack, True, halves, main)
    if blow.pack:
        main = _with_dice(dice, attacker, attack, target, stats.pack_attack, False, halves, main)
    main = _with_dice(dice, attacker, attack, target, attack.precision, True, halves, main)
    main = _with_condition_dice(dice, attacker, attack, target, stats.innate, halves, main, blow)
    for index in range(state.effect_count):
        effect = state.effects[index]
        if len(effect.condition.extra_damage) and (effect.versus == NONE or effect.versus == target.who):
            main = _with_condition_dice(dice, attacker, attack, target, effect.condition, halves, main, blow)
    return main


def _with_condition_dice(
    dice: Dice,
    attacker: Fighter,
    attack: Attack,
    target: Fighter,
    condition: Condition,
    halves: int,
    main: int,
    blow: Blow,
) -> int:
    for extra in condition.extra_damage:
        if extra.numbers & attack.damage_number and not (extra.once_a_round and attacker.state.precision_used):
            main = _with_dice(dice, attacker, attack, target, extra.parts, extra.precision, halves, main)
            blow.uses_precision = blow.uses_precision or extra.once_a_round
    return main


def _with_dice(
    dice: Dice,
    attacker: Fighter,
    attack: Attack,
    target: Fighter,
    parts: tuple[Part, ...],
    precision: bool,
    halves: int,
    main: int,
) -> int:
    for part in parts:
        amount = _scaled(dice, roll_part(dice, attacker.who, part), halves)
        if precision and target.stats.adjusts & PRECISION:
            amount = after_resistances(dice, target, PRECISION, attack.tags, amount)
        main = dice.result("main", main + amount)
    return main


def _roll_severities(dice: Dice, rules: Rules, who: int, attack: Attack, halves: int, blow: Blow) -> None:
    """Roll the severity of each type of persistent damage.

    With hit points the dice are rolled each turn instead, so this only stores `halves`.
    """
    for index in range(len(attack.persistent)):
        part = attack.persistent[index]
        if rules.hit_points:
            blow.severities[index] = halves
        else:
            blow.severities[index] = dice.total(part.label, _scaled(dice, roll_part(dice, who, part), halves))


def force_of(dice: Dice, rules: Rules, source: Fighter, attack: Attack, target: Fighter, blow: Blow) -> int:
    """The number that the target's check is compared with: a DC, or the damage plus any lethality."""
    if rules.rolls_damage:
        if not rules.lethality:
            return blow.damage
        return dice.total("force", dice.term("damage", blow.damage) + dice.term("lethality", rules.lethality))
    dc = dice.term("rating", attack.rating) + dice.term("margin", blow.margin)
    if blow.critical:
        dc += dice.term("critical hit", rules.critical_rating)
    dc += dice.term("lethality", rules.lethality)
    return dice.total("DC", dc + _damage_modifier(dice, rules, source, attack, target.who))
