"""Soak and Toughness stated afresh in icepool, as a check that shares no code with the rules."""

from functools import cache

from icepool import Die, d, d20

KNIGHT = {"bonus": 5, "defense": 13, "force": 16, "soak": 9}
DUELIST = {"bonus": 8, "defense": 18, "force": 12, "soak": 3}


def soak_failure(attacker, target, attacker_injuries=0, hits=0, injuries=0):
    """By how much the Soak check fails; -99 for a miss."""

    def attack(face):
        margin = face + attacker["bonus"] - attacker_injuries - (target["defense"] - injuries)
        if face == 1 or (margin < 0 and face < 20):
            return -99
        return attacker["force"] + max(margin, 0) - (d20 + target["soak"] - hits - injuries)

    return d20.map(attack)


def harsh_duel(turns, lethality=0):
    """The chance that the Knight, going first, has won within `turns` turns."""

    @cache
    def wounds(actor, own_injuries, hits, injuries):
        attacker, target = (DUELIST, KNIGHT) if actor else (KNIGHT, DUELIST)
        failure = soak_failure(attacker, target, own_injuries, hits, injuries) + lethality
        return failure.map(lambda by: (by > 0) + (by >= 5) + (by >= 10))

    def turn(winner, actor, own_hits, own_injuries, hits, injuries):
        def after(wound):
            if wound == 3:
                return 1 + actor, 0, 0, 0, 0, 0
            return 0, 1 - actor, hits + (wound > 0), injuries + (wound > 1), own_hits, own_injuries

        return (winner, 0, 0, 0, 0, 0) if winner else wounds(actor, own_injuries, hits, injuries).map(after)

    ends = Die([(0, 0, 0, 0, 0, 0)]).map(turn, repeat=turns, star=True)
    return float(ends.marginals[0].probability(1))


def pathfinder_damage(bonus, ac, count, sides, flat, deadly=0, resistance=0):
    """The damage of one Strike; -1 for a miss."""

    def attack(face):
        total = face + bonus
        degree = 3 if total >= ac + 10 else 2 if total >= ac else 1 if total > ac - 10 else 0
        degree += (face == 20) - (face == 1)
        if degree < 2:
            return -1
        roll = (count @ d(sides) + flat).clip(1, None)
        return ((roll * 2 + (d(deadly) if deadly else 0) if degree > 2 else roll) - resistance).clip(0, None)

    return d20.map(attack)
