"""A ruleset in words: how a blow is resolved, and its ladder as a table."""

from scathe.rules.ladder import row_at
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset

_PATHFINDER_DYING = (
    "Going down is Dying 1 plus Wounded, and moves you to just before the present turn. Each turn roll a d20 against "
    "10 + Dying. Dying 4, less Doomed, is death."
)
_SUMMARIES = {
    "soak": (
        "Attack with d20 + bonus against Defense. The DC is the weapon's rating + Strength + the margin by which the "
        "attack landed. The target rolls d20 + armor + Strength − Hits − Injuries against it.",
        "A Hit is −1 on Soak. An Injury is −1 on Soak, Defense, attacks and initiative. The dying roll a d20 each "
        "turn: 19 or 20 is stable, anything else is Dying +1, and Dying 10 is death.",
    ),
    "toughness": (
        "Attack and roll damage as in Pathfinder 2e. The margin is the damage less the target's Toughness: 10 (or a "
        "d20) + Constitution + level + proficiency − Bruised − Bloodied.",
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
    return _SUMMARIES[ruleset.family]


def ladder_table(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """A heading, then each span of margins with what it does to most combatants, to a Minion and to one of a Horde."""
    ladders = [ladder_of(ruleset, template) for template in (None, "minion", "horde")]
    starts = sorted({start for ladder in ladders for start in ladder.starts})
    spans = [(starts[0] - 1, f"{starts[0] - 1} or less")]
    for start, following in zip(starts, [*starts[1:], None], strict=True):
        last = " or more" if following is None else f" to {following - 1}" * (following - 1 > start)
        spans.append((start, f"{start}{last}"))
    rows = [(span.replace("-", "−"), *(each.rows[row_at(each, at)].name for each in ladders)) for at, span in spans]
    return [("Margin" if ruleset.family == "toughness" else "Failed by", "Result", "Minion", "Horde"), *rows]
