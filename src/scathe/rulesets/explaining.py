"""A ruleset in words: how a blow is resolved, and how the fallen die."""

from scathe.rules.named_wounds import MAX_WOUNDS
from scathe.rules.thresholds import ROLL_PER_STEP, USUAL_ROLL
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.stats_builder import death_at_of
from scathe.rulesets.threshold_settings import Thresholds
from scathe.rulesets.tracks import as_percent, shares_and_falls
from scathe.rulesets.wound_tables import has_wound_table

_PATHFINDER_DYING = (
    "Going down is Dying 1 plus Wounded, and moves you to just before the present turn. Each turn roll a d20 against "
    "10 + Dying. Dying 4, less Doomed, is death."
)
_CRITICAL_DYING = "A critical hit that takes you down starts Dying at 2."
_NATURAL_ROLLS = "The defender's natural 20 is one row better, and a natural 1 one row worse."
_MODIFIERS = {
    "toughness": "Constitution + level + proficiency",
    "fortitude": "Fortitude",
    "armor": "armor proficiency + item bonus, which leave AC,",
}
_SUMMARIES = {
    "soak": (
        "Attack with d20 + bonus against Defense. The DC is the weapon's rating + Strength + the margin by which the "
        "attack landed. The target rolls d20 + armor + Strength − Hits − Injuries against it.",
        "A Hit is −1 on Soak. An Injury is −1 on Soak, Defense, attacks and initiative. The dying roll a d20 each "
        "turn: 19 or 20 is stable, anything else is Dying +1, and Dying 10 is death.",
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
    """Paragraphs: how a blow is resolved, any notes on that, and how the fallen die."""
    dying = _PATHFINDER_DYING if ruleset.family == "toughness" else _SUMMARIES[ruleset.family][1]
    if death_at_of(ruleset, True) != death_at_of(ruleset, False):
        dying += f" At this table a hero lasts until Dying {death_at_of(ruleset, True)}."
    paragraphs = (" ".join(rule_in_sentences(ruleset)), " ".join(threshold_notes(ruleset)), wound_rule(ruleset), dying)
    return tuple(filter(None, paragraphs))


def rule_in_sentences(ruleset: Ruleset) -> tuple[str, ...]:
    """How a blow is resolved."""
    if ruleset.family != "toughness":
        return (_SUMMARIES[ruleset.family][0],)
    if ruleset.thresholds:
        return _threshold_rule(ruleset, ruleset.thresholds)
    options = ruleset.options
    is_rolled = options.check == "rolled"
    return (
        "Attack and roll damage as in Pathfinder 2e.",
        f"The margin is the damage less the target's Toughness: {'d20' if is_rolled else 10} + "
        f"{_MODIFIERS[options.resist_with]} − Bruised − Bloodied.",
        *([_NATURAL_ROLLS] if is_rolled else []),
        *([_CRITICAL_DYING] if options.critical_dying else []),
    )


def wound_rule(ruleset: Ruleset) -> str:
    """How to read the wound table, if there is one."""
    if not has_wound_table(ruleset):
        return ""
    if ruleset.family == "soak":
        gained, counted, ending = "maiming", "Hit, Injury and maiming", "Their effects add up."
    else:
        gained, counted = "Bloodied rank", "Bruised and Bloodied rank"
        ending = "Values from several wounds add up. A wound stays until its rank is treated, the latest first."
    return (
        f"Each {gained}, up to {MAX_WOUNDS}, brings a wound from the row of the damage type. Start at the first, and "
        f"go one further for each {counted} from before the blow, round again if need be. Pass over a wound that the "
        f"victim has or is immune to. {ending}"
    )


def _threshold_rule(ruleset: Ruleset, thresholds: Thresholds) -> tuple[str, ...]:
    ladder = ladder_of(ruleset)
    shares, falls = shares_and_falls(thresholds, ladder.starts)
    rows = [f"{row.name} at {as_percent(share)}" for row, share in zip(ladder.rows[1:], shares, strict=True)]
    return (
        f"Your thresholds are shares of the Hit Points on your stat block: {_listed(rows)}.",
        "Attack and roll damage as in Pathfinder 2e: a blow gives the highest threshold that it meets, or else "
        "glances off.",
        "Bruised is one step along your track and Bloodied is three, and each step lowers the thresholds by "
        f"{_listed([as_percent(fall) for fall in falls])} of your Hit Points, before you round them.",
        "Down is also Bloodied, and leaves you Unconscious and Dying 1 + Wounded"
        + ("; every Bloodied rank brings a wound." if ruleset.options.wounds else "."),
        f"Healing gives back a step for each full {thresholds.healing * 100:g}% of your Hit Points, and at least one, "
        "but a Bloodied rank stays until it is treated.",
        "Persistent damage is a blow at the end of each of your turns, until a DC 15 flat check ends it, and what "
        "glances off is added to the next turn's.",
    )


def threshold_notes(ruleset: Ruleset) -> tuple[str, ...]:
    """What the options in force add to the rule for thresholds."""
    options = ruleset.options
    if not ruleset.thresholds:
        return ()
    notes = []
    if options.check == "rolled":
        notes.append(
            f"Against each blow, roll a d20: for each full {ROLL_PER_STEP} above {USUAL_ROLL}, read the track one "
            f"step earlier, and for each full {ROLL_PER_STEP} below, one step later. {_NATURAL_ROLLS}"
        )
    if options.resist_with == "armor":
        notes.append("Armor leaves AC. Each point given up, to 10, adds 10% to a hero's Hit Points and 6% to a foe's.")
    if options.resist_with == "fortitude":
        notes.append(
            "Each point of Fortitude above or below 6 + 1.4 × level adds or takes 5% of Hit Points, to half at most."
        )
    if options.critical_dying:
        notes.append(_CRITICAL_DYING)
    notes.append(
        f"Each point of bonus to Toughness counts as {ruleset.thresholds.point * 100:g}% more Hit Points, and each "
        "point of penalty or of lethality as that much fewer."
    )
    return tuple(notes)


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
