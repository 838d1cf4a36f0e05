"""A ruleset as tables to look things up in: its ladder and its class tracks."""

from scathe.rules.ladder import row_at
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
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
    """The tables that a player of these rules looks things up in, by title. Each starts with its heading."""
    tracks = [] if ruleset.thresholds else track_table(ruleset)
    return {"Toughness by class": tracks} if tracks else {}
