"""A ruleset as tables to look things up in: its ladder and its class tracks."""

from itertools import pairwise

from scathe.rules.ladder import row_at
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.tracks import as_percent, shares_and_falls
from scathe.wording import with_minus_sign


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
    """A heading, then what each span of blows does to most combatants, to a Minion and to one of a Horde."""
    ladders = [ladder_of(ruleset, template) for template in (None, "minion", "horde")]
    starts = sorted({start for ladder in ladders for start in ladder.starts})
    if ruleset.thresholds:
        shares = [as_percent(share) for share in shares_and_falls(ruleset.thresholds, tuple(starts))[0]]
        measure, spans = "Damage, when unhurt", [f"under {shares[0]} of Hit Points"]
        spans += [f"{share} or more" for share in shares]
    else:
        measure, spans = "Margin" if ruleset.family == "toughness" else "Failed by", _spans_of_margins(starts)
    rows = [
        (span, *(ladder.rows[row_at(ladder, margin)].name for ladder in ladders))
        for span, margin in zip(spans, [starts[0] - 1, *starts], strict=True)
    ]
    return [(measure, "Result", "Minion", "Horde"), *rows]


def _spans_of_margins(starts: list[int]) -> list[str]:
    middle = [f"{start} to {end - 1}" if end - 1 > start else str(start) for start, end in pairwise(starts)]
    return [with_minus_sign(span) for span in (f"{starts[0] - 1} or less", *middle, f"{starts[-1]} or more")]


def reference_tables(ruleset: Ruleset) -> dict[str, list[tuple[str, ...]]]:
    """The tables that a player of these rules looks things up in, by title. Each starts with its heading."""
    tracks = [] if ruleset.thresholds else track_table(ruleset)
    return {"Toughness by class": tracks} if tracks else {}
