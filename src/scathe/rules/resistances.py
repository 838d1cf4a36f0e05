"""Immunities, weaknesses and resistances.

Each type of damage in a blow meets the highest weakness that applies to it. A resistance applies once to a blow, to
the type that it spares the most of. A trait of the whole blow, such as holy, counts once.
"""

from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.status import is_immune
from scathe.rules.fight import Blow, Fighter
from scathe.rules.stats import Adjustment, Stats
from scathe.rules.tags import BLUDGEONING, CRITICAL_HITS, PIERCING, SPLASH


def _amount_resisted(resistance: Adjustment, tags: int, context: int) -> int:
    """How much the resistance takes off damage with these tags.

    `context` holds the tags of the rest of the blow, which can also bypass or double the resistance.
    """
    if not resistance.to & tags or resistance.unless & (tags | context):
        return 0
    return resistance.amount * (2 if resistance.doubled_by & (tags | context) else 1)


def _best_resistance(stats: Stats, tags: int, context: int) -> int:
    """The index of the highest resistance that applies, or `NONE`."""
    most, best = 0, NONE
    for index in range(len(stats.resistances)):
        worth = _amount_resisted(stats.resistances[index], tags, context)
        if worth > most:
            most, best = worth, index
    return best


def _resistance_to(stats: Stats, tags: int, context: int) -> int:
    best = _best_resistance(stats, tags, context)
    return 0 if best == NONE else _amount_resisted(stats.resistances[best], tags, context)


def _weakness(dice: Dice, stats: Stats, tags: int) -> int:
    for weakness in stats.weaknesses:
        if weakness.to & tags:
            return dice.term(weakness.label, weakness.amount)
    return 0


def after_resistances(dice: Dice, target: Fighter, tags: int, context: int, amount: int) -> int:
    """Apply the target's immunity, weakness and resistance to one lot of damage, such as persistent damage."""
    stats = target.stats
    if is_immune(target, tags):
        return amount + dice.term("immunity", -amount)
    if amount > 0:
        amount += _weakness(dice, stats, tags)
    best = _best_resistance(stats, tags, context)
    if best != NONE:
        resistance = stats.resistances[best]
        amount += dice.term(resistance.label, -min(_amount_resisted(resistance, tags, context), amount))
    return amount


def _tags_to_resist(target: Fighter, attack: Attack, index: int) -> int:
    """A concussive weapon pierces or bludgeons, whichever the target resists less."""
    tags: int = attack.parts[index].tags
    if not (attack.concussive and tags & PIERCING) or is_immune(target, BLUDGEONING):
        return tags
    blunt = tags & ~PIERCING | BLUDGEONING
    resists_less = _resistance_to(target.stats, blunt, attack.tags) < _resistance_to(target.stats, tags, attack.tags)
    return blunt if resists_less or is_immune(target, PIERCING) else tags


def blow_after_resistances(dice: Dice, attack: Attack, target: Fighter, critical_hit: bool, blow: Blow) -> int:
    """Apply the target's immunities, weaknesses and resistances to `blow.dealt`, and return the total."""
    stats, parts = target.stats, len(attack.parts)
    qualities = attack.qualities | (CRITICAL_HITS if critical_hit else 0) | (SPLASH if attack.splash else 0)
    for index in range(parts):
        blow.spared[index], blow.spared_by[index] = 0, NONE
        if is_immune(target, _tags_to_resist(target, attack, index) | attack.qualities):
            blow.dealt[index] += dice.term("immunity", -blow.dealt[index])
    if not blow.combined and stats.weak_to & (attack.tags | qualities):
        carrier = _part_with_the_qualities(attack, target, blow) if stats.weak_to & qualities else NONE
        for index in range(parts):
            if blow.dealt[index] > 0:
                tags = attack.parts[index].tags | (qualities if index == carrier else 0)
                blow.dealt[index] += _weakness(dice, stats, tags)
    _assign_resistances(attack, target, qualities, blow)
    total, blow.resisted = 0, 0
    for index in range(parts):
        if blow.spared[index]:
            blow.dealt[index] += dice.term(stats.resistances[blow.spared_by[index]].label, -blow.spared[index])
            blow.resisted += blow.spared[index]
        if blow.dealt[index] > 0 and stats.regeneration_bane & (attack.parts[index].tags | qualities):
            blow.stops_regeneration = True
        total += blow.dealt[index]
    blow.stops_regeneration = dice.result("bane", blow.stops_regeneration) > 0
    return total


def _part_with_the_qualities(attack: Attack, target: Fighter, blow: Blow) -> int:
    """The index of the part that carries the whole blow's traits, such as holy.

    This is the first part that deals damage and meets no resistance, or else the first that deals any damage.
    """
    carrier = NONE
    for index in range(len(attack.parts)):
        if blow.dealt[index] > 0:
            if not _resistance_to(target.stats, attack.parts[index].tags, attack.qualities):
                return index
            if carrier == NONE:
                carrier = index
    return carrier


def _assign_resistances(attack: Attack, target: Fighter, qualities: int, blow: Blow) -> None:
    """Apply each resistance to the part where it prevents the most damage. Of two on one part, the higher counts."""
    resistances, already = target.stats.resistances, blow.resisted if blow.combined else 0
    tags = attack.tags | qualities | (BLUDGEONING if attack.concussive else 0)
    for nth in range(len(resistances)):
        most, best = 0, NONE
        for index in range(len(attack.parts) if resistances[nth].to & tags else 0):
            worth = _amount_resisted(resistances[nth], _tags_to_resist(target, attack, index) | qualities, 0) - already
            gain = min(worth, blow.dealt[index]) - blow.spared[index]
            if gain > most:
                most, best = gain, index
        for index in range(len(attack.parts) if most else 0):  # This is faster than storing at `best` alone.
            blow.spared[index] += most if index == best else 0
            blow.spared_by[index] = nth if index == best else blow.spared_by[index]
