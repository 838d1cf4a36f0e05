"""A ruleset in words: how a blow is resolved, and how the fallen die."""

from scathe.rules.checks import LUCK, LUCKY_FROM, UNLUCKY_TO
from scathe.rulesets.fighters import death_at_of
from scathe.rulesets.ruleset import Ruleset

_PATHFINDER_DYING = (
    "Going down is Dying 1 plus Wounded, and moves you to just before the present turn. Each turn roll a d20 against "
    "10 + Dying. Dying 4, less Doomed, is death."
)
_SCALED_BLOW = (
    "Attack and roll damage as in Pathfinder 2e, and read the total on the scale to get its force. The margin is the "
    "force + the target's offset, less its check: {die} + Toughness − Bruised − Bloodied."
)
CHECK_DICE = {"static": "10", "rolled": "d20", "bell": "3d6"}
CHECK_ENDS = {
    "static": "",
    "rolled": "The defender's natural 20 is one row better, and a natural 1 one row worse.",
    "bell": f"A roll of {LUCKY_FROM} or more adds {LUCK} to the check, and a roll of {UNLUCKY_TO} takes {LUCK} off.",
}
_SUMMARIES = {
    "soak": (
        "Attack with d20 + bonus against Defense. The DC is the weapon's rating + Strength + the margin by which the "
        "attack landed. The target rolls d20 + armor + Strength − Hits − Injuries against it.",
        "A Hit is −1 on Soak. An Injury is −1 on Soak, Defense, attacks and initiative. The dying roll a d20 each "
        "turn: 19 or 20 is stable, anything else is Dying +1, and Dying 10 is death.",
    ),
    "toughness": (
        "Attack and roll damage as in Pathfinder 2e. The margin is the damage less the target's Toughness: {die} + "
        "Constitution + level + proficiency − Bruised − Bloodied.",
        _PATHFINDER_DYING,
    ),
    "pf2e-hp": (
        "Damage comes off hit points, and 0 is down. One blow of twice the maximum kills.",
        f"{_PATHFINDER_DYING} A critical hit starts Dying at 2.",
    ),
    "d20-hp": (
        "AC is Defense + armor. Strength adds to melee attack and damage, and a threat is confirmed by a second roll.",
        "At 0 hit points you are disabled, below it dying, and at −10 dead. A blow of 50 calls for a DC 15 Fortitude "
        "save or death.",
    ),
    "mm3": (
        "The target rolls d20 + Toughness − Bruised against 15 + the damage rank. A critical hit adds 5.",
        "Dazed lasts through your next turn. Staggered twice is incapacitated; a further failure is dying, and one "
        "more is death.",
    ),
    "true20": (
        "The target rolls d20 + Constitution + armor − Hurt − Wounded against 15 + weapon + Strength. A confirmed "
        "critical hit adds 3.",
        "Wounded is −2 on attacks and costs a turn. Disabled twice is one row worse. The dying roll Constitution "
        "against DC 10 each turn, and die on a failure.",
    ),
}


def summary_of(ruleset: Ruleset) -> tuple[str, ...]:
    blow, dying = _SUMMARIES[ruleset.family]
    if death_at_of(ruleset, True) != death_at_of(ruleset, False):
        dying += f" At this table a hero lasts until Dying {death_at_of(ruleset, True)}."
    if ruleset.family != "toughness":
        return blow, dying
    blow = (_SCALED_BLOW if ruleset.scale else blow).format(die=CHECK_DICE[ruleset.options.check])
    luck = CHECK_ENDS[ruleset.options.check]
    return f"{blow} {luck}".strip(), *scale_notes(ruleset), dying


def scale_notes(ruleset: Ruleset) -> tuple[str, ...]:
    """How to find the two numbers that a sheet needs on a scale. Nothing without one."""
    scale = ruleset.scale
    if not scale:
        return ()
    notes = ["Note each combatant's offset once, from its level. It is added to the force of every blow against it."]
    if ruleset.options.resist_with == "toughness":
        notes.append(
            "A hero's Toughness is Constitution + level + proficiency. A creature's is its hit points read on the "
            "scale; one without hit points reckons it as a hero does, and has its own column."
        )
        if scale.resistant_bonus:
            notes.append(
                f"Toughness from hit points is {scale.resistant_bonus:+} with resistance to physical or all damage."
            )
        if scale.unclassed_like:
            notes.append(
                f"A hero with no class is trained, and lowers its offset by 2 for each rank above trained that a "
                f"{scale.unclassed_like} would have."
            )
        if scale.trust_in_hit_points:
            notes.append(
                "A hero who knows its hit points can refine its offset: take Toughness − hit points on the scale + the "
                f"column 'Hero by hit points', and move {scale.trust_in_hit_points:.0%} of the way there, rounding "
                "halves up."
            )
    return " ".join(notes), "A save against persistent damage is a d20 + Toughness against its force + the offset."
