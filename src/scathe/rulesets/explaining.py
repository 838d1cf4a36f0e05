"""A ruleset in words: how a blow is resolved, and how the fallen die."""

from scathe.rulesets.fighters import death_at_of
from scathe.rulesets.ruleset import Ruleset

_PATHFINDER_DYING = (
    "Going down is Dying 1 plus Wounded, and moves you to just before the present turn. Each turn roll a d20 against "
    "10 + Dying. Dying 4, less Doomed, is death."
)
CHECK_DICE = {"static": "10", "rolled": "d20"}
CHECK_ENDS = {
    "static": "",
    "rolled": "The defender's natural 20 is one row better, and a natural 1 one row worse.",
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
    if ruleset.thresholds:
        return "Compare the damage with the target's thresholds, which are shares of its Hit Points.", dying
    check = ruleset.options.check
    return f"{blow.format(die=CHECK_DICE[check])} {CHECK_ENDS[check]}".strip(), dying
