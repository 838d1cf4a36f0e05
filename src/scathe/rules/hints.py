"""Advice for the compiler, which changes no result."""

from scathe.rules.stats import Family, Rules


def rarely(condition: int) -> bool:
    """The condition itself. Compiled, what it guards is laid aside, so that a fight pays only for what it uses."""
    return bool(condition)


def usually(condition: int) -> bool:
    return bool(condition)


def is_exactly(rules: Rules, family: int) -> bool:
    """Whether the rules are of this family, without its rarer options. It spells out all that follows from that."""
    pathfinder = family != Family.SOAK
    return (
        rules.family == family
        and rules.pathfinder == pathfinder
        and rules.rolls_damage == pathfinder
        and rules.hit_points == (family == Family.PF2E_HP)
        and not (rules.impairment_fades or rules.explode)
        and (pathfinder or (rules.rolled_check and not rules.bell_check and rules.actions == 1))
    )
