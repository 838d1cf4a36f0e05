"""How hard a blow that landed strikes: its damage roll after the target's defenses, or its rating."""

from scathe.rules.dice import Dice
from scathe.rules.hints import rarely, usually
from scathe.rules.state import Blow, Fighter
from scathe.rules.stats import Attack, DiceGroup, Family, Part, Rules, Stats
from scathe.rules.tags import CRITICAL_HITS, PRECISION

_MM3_CRITICAL = 5
_TRUE20_CRITICAL = 3


def roll_part(dice: Dice, who: int, part: Part) -> int:
    amount = dice.term(part.label, part.flat)
    if usually(len(part.dice) == 1):  # Setting up the loop would take as long as the roll.
        return amount + _roll_group(dice, who, part.dice[0])
    return amount + _roll_groups(dice, who, part)


def _roll_groups(dice: Dice, who: int, part: Part) -> int:
    amount = 0
    for group in part.dice:
        amount += _roll_group(dice, who, group)
    return amount


def _roll_group(dice: Dice, who: int, group: DiceGroup) -> int:
    return dice.roll(group.label, who, group.count, group.sides)


def roll_shared(dice: Dice, who: int, attack: Attack, blow: Blow) -> None:
    """Roll the damage once, for every target of an area."""
    blow.shared = True
    for place in range(len(attack.parts)):
        part = attack.parts[place]
        blow.amounts[place] = dice.total(part.label, roll_part(dice, who, part))


def adjusted(dice: Dice, stats: Stats, tags: int, qualities: int, amount: int) -> int:
    """Damage of one type after immunity, the highest weakness and the highest resistance."""
    if stats.immunities & tags & ~CRITICAL_HITS:
        return amount + dice.term("immunity", -amount)
    for weakness in stats.weaknesses:  # The highest comes first.
        if weakness.to & tags and amount > 0:
            amount += dice.term(weakness.label, weakness.amount)
            break
    most, best = 0, 0
    for place in range(len(stats.resistances)):
        resistance = stats.resistances[place]
        if resistance.to & tags and not resistance.unless & (tags | qualities):
            worth = resistance.amount * (2 if resistance.doubled_by & (tags | qualities) else 1)
            if worth > most:
                most, best = worth, place
    if most:
        amount += dice.term(stats.resistances[best].label, -min(most, amount))
    return amount


def _share(dice: Dice, amount: int, halves: int) -> int:
    """The roll, at least 1, halved or doubled."""
    amount += dice.term("at least 1", max(amount, 1) - amount)
    return amount + dice.term("doubled" if halves > 2 else "halved", (amount * halves >> 1) - amount)


def _part_damage(dice: Dice, who: int, part: Part, place: int, halves: int, blow: Blow) -> int:
    amount = dice.term(part.label, blow.amounts[place]) if rarely(blow.shared) else roll_part(dice, who, part)
    return _share(dice, amount, halves)


def _dealt(dice: Dice, attack: Attack, stats: Stats, tags: int, amount: int, blow: Blow) -> int:
    if usually(not stats.heeds & tags):
        return amount
    amount = adjusted(dice, stats, tags, attack.tags, amount)
    if rarely(stats.regeneration_bane & tags) and amount > 0:
        blow.stops_regeneration = dice.result("bane", 1) > 0
    return amount


def roll_damage(dice: Dice, rules: Rules, attacker: Fighter, attack: Attack, target: Fighter, blow: Blow) -> None:
    """Work out `blow.damage` and its persistent damage. This reads the fighters' stats and never their states."""
    blow.stops_regeneration = False
    blow.harms, blow.damage = attack.harms, 0
    if not rules.rolls_damage:
        return
    stats, who = target.stats, attacker.who
    # A critically failed save is no critical hit: it has no extra dice, and nobody is immune to it.
    critical_hit = blow.critical & (not blow.shared)
    halves = 2 if critical_hit & (stats.immunities & CRITICAL_HITS != 0) else blow.halves
    if len(attack.parts):
        first = attack.critical_part if critical_hit else attack.parts[0]
        main, rest = dice.result("main", _part_damage(dice, who, first, 0, halves, blow)), 0
        for place in range(1, len(attack.parts)):
            part = attack.parts[place]
            amount = _part_damage(dice, who, part, place, halves, blow)
            rest = dice.result("rest", rest + _dealt(dice, attack, stats, part.tags, amount, blow))
        if rarely(blow.sneak):
            main = dice.result("main", main + _precision(dice, attacker, attack, stats, halves))
        if critical_hit:
            for group in attack.critical_dice:
                main = dice.result("main", main + dice.roll(group.label, who, group.count, group.sides))
        amount = rest + _dealt(dice, attack, stats, first.tags | CRITICAL_HITS * critical_hit, main, blow)
        if rarely(stats.hardness):
            amount += dice.term("Hardness", -min(stats.hardness, amount))
        blow.damage = dice.total("damage", amount)
        blow.harms = blow.damage > 0
    if rarely(len(attack.persistent)):
        _roll_severities(dice, rules, who, attack, halves, blow)


def _precision(dice: Dice, attacker: Fighter, attack: Attack, stats: Stats, halves: int) -> int:
    amount = _share(dice, roll_part(dice, attacker.who, attacker.stats.sneak_attack), halves)
    return adjusted(dice, stats, PRECISION, attack.tags, amount)


def _roll_severities(dice: Dice, rules: Rules, who: int, attack: Attack, halves: int, blow: Blow) -> None:
    """With hit points the dice are rolled each turn, so all that is settled now is how many times they count."""
    for place in range(len(attack.persistent)):
        part = attack.persistent[place]
        if rules.hit_points:
            blow.severities[place] = halves >> 1
        else:
            blow.severities[place] = dice.total(part.label, _share(dice, roll_part(dice, who, part), halves))


def force_of(dice: Dice, rules: Rules, attack: Attack, target: Fighter, blow: Blow) -> int:
    """The number that the target's check has to answer."""
    if not rules.rolls_damage:
        dc = dice.term("rating", attack.rating) + dice.term("margin", blow.margin)
        critical = _MM3_CRITICAL if rules.family == Family.MM3 else _TRUE20_CRITICAL
        dc += dice.term("critical hit", critical * (blow.critical & (rules.family != Family.SOAK)))
        return dice.total("DC", dc + dice.term("lethality", rules.lethality))
    if not rules.lethality:
        return blow.damage
    return dice.total("force", dice.term("damage", blow.damage) + dice.term("lethality", rules.lethality))
