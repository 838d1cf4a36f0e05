"""A ruleset as tables to look things up in: its ladder, scale, offsets and class tracks."""

from itertools import groupby
from math import ceil

from scathe.rules.ladder import row_at
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.scale import FIRST_LEVEL, MAX_POINTS, Basis, Kind, Scale
from scathe.wording import with_minus_sign

_SCALE_COLUMNS = 4


def scale_table(scale: Scale) -> list[tuple[str, int]]:
    """The one lookup of play: each span of damage totals, with its force."""
    spans = []
    for force, run in groupby(range(1, MAX_POINTS + 1), scale.force):
        first, *rest = run
        last = "" if not rest else "+" if rest[-1] == MAX_POINTS else f"–{rest[-1]}"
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
        tuple(map(with_minus_sign, (level, *(cell(*each, level) for each in columns.values()))))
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
    rows = [(with_minus_sign(span), *(each.rows[row_at(each, at)].name for each in ladders)) for at, span in spans]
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
