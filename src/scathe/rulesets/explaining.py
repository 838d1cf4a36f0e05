"""A ruleset in words: how a blow is resolved, and its ladder as a table."""

from itertools import groupby
from math import ceil

from scathe.rules.checks import LUCK, LUCKY_FROM, UNLUCKY_TO
from scathe.rules.ladder import row_at
from scathe.rulesets.fighters import death_at_of
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.scale import FIRST_LEVEL, MOST_POINTS, Basis, Kind, Scale

_PATHFINDER_DYING = (
    "Going down is Dying 1 plus Wounded, and moves you to just before the present turn. Each turn roll a d20 against "
    "10 + Dying. Dying 4, less Doomed, is death."
)
_SCALE_COLUMNS = 4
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


def scale_table(scale: Scale) -> list[tuple[str, int]]:
    """The one lookup of play: each span of damage totals, with its force."""
    spans = []
    for force, run in groupby(range(1, MOST_POINTS + 1), scale.force):
        first, *rest = run
        last = "" if not rest else "+" if rest[-1] == MOST_POINTS else f"–{rest[-1]}"
        spans.append((f"{first}{last}", force))
    return spans


def offset_table(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """A heading, then the offsets in force at each level. Empty without a scale."""
    scale, resist_with = ruleset.scale, ruleset.options.resist_with
    if not scale:
        return []
    columns: dict[str, tuple[Kind, Basis]] = {"Hero": ("hero", resist_with), "Creature": ("creature", resist_with)}
    if resist_with == "toughness":
        columns |= {"Creature": ("creature", "hit_points"), "Creature without hit points": ("creature", "toughness")}
        columns |= {"Hero by hit points": ("hero", "hit_points")} if scale.trust_in_hit_points else {}
    levels = {kind: range(first, first + len(getattr(scale, kind).toughness)) for kind, first in FIRST_LEVEL.items()}

    def cell(kind: Kind, basis: Basis, level: int) -> str:
        return f"{scale.offset(kind, basis, level):+}" if level in levels[kind] else ""

    rows = [
        tuple(text.replace("-", "−") for text in (str(level), *(cell(*each, level) for each in columns.values())))
        for level in sorted({*levels["hero"], *levels["creature"]})
    ]
    return [("Level", *columns), *rows]


def track_table(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """A heading, then the classes that share each track, the sturdiest first. Empty if no track is in force."""
    if ruleset.family != "toughness" or ruleset.options.resist_with != "toughness" or not ruleset.class_tracks:
        return []
    tracks = ruleset.class_tracks
    rows = [
        (", ".join(name for name in sorted(tracks) if tracks[name] == track), *map(str, track), *"—" * (3 - len(track)))
        for track in sorted(set(tracks.values()), key=lambda track: (not track, track))
    ]
    return [("Class", "Expert", "Master", "Legendary"), *rows]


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


def reference_tables(ruleset: Ruleset) -> dict[str, list[tuple[str, ...]]]:
    """By title, whichever of the scale, the offsets and the class tracks are in force. Each starts with its heading."""
    tables = {"The scale": _folded(scale_table(ruleset.scale))} if ruleset.scale else {}
    tables |= {"Offsets": offset_table(ruleset), "Toughness by class": track_table(ruleset)}
    return {title: rows for title, rows in tables.items() if rows}


def _folded(spans: list[tuple[str, int]]) -> list[tuple[str, ...]]:
    height = ceil(len(spans) / _SCALE_COLUMNS)
    rows = [tuple(str(cell) for span in spans[row::height] for cell in span) for row in range(height)]
    return [("Damage", "Force") * (len(rows[0]) // 2), *(row + ("",) * (len(rows[0]) - len(row)) for row in rows)]
