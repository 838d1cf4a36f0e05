"""Giving each degree of success its full list of outcomes, where the text states one in terms of another."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import Outcome

_CRITICAL: dict[Scope, Scope] = {"failure": "critical_failure", "success": "critical_success", "hit": "critical_hit"}
_SLOWED = Outcome("condition", "slowed").key


def resolve_inline_results(reading: Reading) -> None:
    """In running text, `on a failure` covers a critical failure too, unless that is given something in its place."""
    for plain, critical in _CRITICAL.items():
        milder, stated = reading.following(plain), reading.following(critical)
        by_key = {outcome.key: outcome for outcome in milder}
        adds = any(outcome.is_extra or outcome.key in by_key for outcome in stated)
        replaces = not adds and any(
            outcome.is_open_ended or outcome.duration or (outcome.name == "stunned" and _SLOWED in by_key)
            for outcome in stated
            if outcome.can_last and not outcome.only_if
        )
        replaces |= any(outcome.phrase() == "no damage" for outcome in stated)
        instead = {outcome.kind for outcome in stated if outcome.is_instead}
        needed = {outcome.duration.removeprefix("while ") for outcome in stated} - {outcome.name for outcome in stated}
        kept = [
            outcome
            for outcome in milder
            if outcome.name in needed or not ((replaces and outcome.can_last) or outcome.kind in instead)
        ]
        replaced = next((outcome for outcome in milder if outcome not in kept), None)
        stated = [
            _with_duration_of(outcome, by_key.get(outcome.key, replaced if outcome.is_open_ended else None))
            for outcome in stated
        ]
        _set(reading, critical, [*kept, *stated])
    harmed = reading.following("harmed")
    reading.outcomes = [outcome for outcome in reading.outcomes if outcome not in harmed]
    for degree in ("success", "failure", "critical_failure") if harmed else ():
        _set(reading, degree, [*harmed, *reading.following(degree)])


def resolve_listed_degrees(reading: Reading, listed: Collection[Scope]) -> None:
    """In a list of degrees, a critical result with no entry, or none that was read, is the same as the plain one."""
    for plain, critical in _CRITICAL.items():
        _set(reading, plain, reading.following(plain))
        is_unread = critical == "critical_failure" and reading.save and not reading.following(critical)
        is_own = (critical in listed and not is_unread) or plain == "hit"
        _set(reading, critical, reading.following(critical if is_own else plain))


def extend_to_critical_failure(reading: Reading, listed_failure: Collection[Outcome]) -> None:
    """What a sentence after the list adds for `a creature that fails` holds for one that critically fails too."""
    if critical := reading.following("critical_failure"):
        added = [outcome for outcome in reading.following("failure") if outcome not in listed_failure]
        _set(reading, "critical_failure", [*added, *critical])


def _with_duration_of(outcome: Outcome, milder: Outcome | None) -> Outcome:
    """`slowed 1 for 1 round (slowed 2 on a critical failure)` lasts a round either way."""
    if milder is None:
        return outcome
    _, joint, repeated_save = milder.duration.partition(" or until it saves")
    is_only_longer = re.fullmatch(r"for \w+ \w+", outcome.duration)
    duration = outcome.duration + joint + repeated_save if is_only_longer else outcome.duration
    return replace(outcome, duration=duration or milder.duration, note=outcome.note or milder.note)


def _set(reading: Reading, scope: Scope, outcomes: Iterable[Outcome]) -> None:
    """Make these the outcomes of `scope`. Of two with one key the later stands, unless it is extra damage."""
    merged: dict[object, Outcome] = {}
    for index, outcome in enumerate(outcomes):
        adds = outcome.kind == "damage" and outcome.is_extra and scope != "critical_hit"
        key = index if adds else outcome.key
        merged[key] = _with_duration_of(outcome, merged.get(key))
    others = [outcome for outcome in reading.outcomes if outcome.scope != scope]
    reading.outcomes = others + [replace(outcome, scope=scope) for outcome in merged.values()]


def resolve_stage(reading: Reading, stage: Scope) -> None:
    """In `as stage 2, except drained 3`, the later value replaces the earlier."""
    _set(reading, stage, reading.following(stage))
