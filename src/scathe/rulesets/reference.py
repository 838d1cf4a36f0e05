"""A ruleset as tables to look things up in: its ladder, its wounds and its class tracks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

from scathe.roster.bodies import Body
from scathe.rules.effects.definitions import WoundChoices
from scathe.rules.ladder import row_at
from scathe.rules.state_in_words import effects_of_wound
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.ladders import ladder_of
from scathe.rulesets.ruleset import Ruleset
from scathe.rulesets.tracks import as_percent, shares_and_falls
from scathe.rulesets.wound_tables import has_wound_table, wounds_of_body
from scathe.wording import with_minus_sign

_MAX_TYPES_NAMED = 3
_THE_REST = "any other"
_OTHER_BODIES = {"beast": "beasts", "other": "other bodies"}


class WoundLine(NamedTuple):
    """One row of a wound table, as it is printed."""

    heading: str
    wounds: list[tuple[str, str]]
    """The name and the effects of each wound."""


def wound_lines(by_type: Sequence[WoundChoices], only: Sequence[str] = DAMAGE_TYPES) -> list[WoundLine]:
    """One body's wounds, with the damage types that share a row put together."""
    types_of: dict[WoundChoices, list[str]] = defaultdict(list)
    for damage_type, choices in zip(DAMAGE_TYPES, by_type, strict=False):
        if damage_type in only:
            types_of[choices].append(damage_type)
    return [
        WoundLine(_types_in_words(types), [(wound.name, effects_of_wound(wound)) for wound in choices.wounds])
        for choices, types in sorted(types_of.items(), key=lambda row: "untyped" in row[1])
    ]


def _types_in_words(types: list[str]) -> str:
    if "untyped" in types:
        return _THE_REST if len(types) < len(DAMAGE_TYPES) else "any"
    return ", ".join(types[:_MAX_TYPES_NAMED]) + (" and the like" if len(types) > _MAX_TYPES_NAMED else "")


def wound_table(ruleset: Ruleset, bodies: Sequence[Body] = get_args(Body)) -> list[WoundLine]:
    """The wounds for a person, followed by the rows in which another body's wounds have different effects."""
    if not has_wound_table(ruleset):
        return []
    of_people = wounds_of_body(ruleset, "person")
    lines = wound_lines(of_people)
    for body in (body for body in bodies if body != "person"):
        own = wounds_of_body(ruleset, body)
        rows = zip(DAMAGE_TYPES, own, of_people, strict=True)
        differing = [damage_type for damage_type, ours, theirs in rows if _effects(ours) != _effects(theirs)]
        alike = ", ".join(damage_type for damage_type in DAMAGE_TYPES if damage_type not in differing)
        for line in wound_lines(own, differing):
            heading = f"all but {alike}" if line.heading == _THE_REST and alike else line.heading
            lines.append(line._replace(heading=f"{_OTHER_BODIES[body]}: {heading}"))
    return lines


def _effects(choices: WoundChoices) -> list[str]:
    return [effects_of_wound(wound) for wound in choices.wounds]


def track_table(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """The Toughness tracks as a heading and a row for each, sturdiest first. It is empty if no track applies."""
    if ruleset.family != "toughness" or ruleset.options.resist_with != "toughness" or not ruleset.class_tracks:
        return []
    tracks = ruleset.class_tracks
    rows = [
        (", ".join(name for name in sorted(tracks) if tracks[name] == track), *map(str, track), *"—" * (3 - len(track)))
        for track in sorted(set(tracks.values()), key=lambda track: (not track, track))
    ]
    return [("Class", "Expert", "Master", "Legendary"), *rows]


def ladder_table(ruleset: Ruleset) -> list[tuple[str, ...]]:
    """The ladder as a heading and rows, with a column each for most combatants, a Minion and a Horde."""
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
