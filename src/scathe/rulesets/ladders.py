"""Builds the ladder for one combatant, by applying its template to the ruleset's ladder and naming each row."""

from dataclasses import replace
from functools import lru_cache

from scathe.rules.ladder import Drop, Ladder, Row, make_ladder
from scathe.rulesets.ruleset import Ruleset, Rung

_COUNTED = {"hits": ("Hit", "Hits"), "injuries": ("Injury", "Injuries")}
_DEAD = Row("dead", harms=True, drop=Drop.DEAD)


def ladder_of(ruleset: Ruleset, template: str | None = None) -> Ladder:
    options = ruleset.options
    return _ladder(ruleset.family, ruleset.rungs, options.impairment, options.minion_dies_at, template)


@lru_cache(maxsize=256)
def _ladder(family: str, rungs: tuple[Rung, ...], impairment: str, minion_dies_at: int, template: str | None) -> Ladder:
    rows = [Row("glances off" if family == "toughness" else "no harm")]
    rows += [_row(family, rung, impairment) for rung in rungs]
    starts = [rung.from_ for rung in rungs]
    # Every row stays in place under a template, so that a natural 1 or 20 still moves the result by one of them.
    fate = _DEAD if family in ("soak", "toughness") else rows[-1]
    if template == "horde":
        rows = [fate if row.harms else row for row in rows]
    elif template == "minion" and rungs:
        spared = sum(start < minion_dies_at for start in starts)
        starts = sorted({*starts, minion_dies_at})
        rows = rows[: spared + 1] + [fate] * (len(starts) - spared)
    return make_ladder(tuple(rows), tuple(starts))


def _row(family: str, rung: Rung, impairment: str) -> Row:
    marks = {mark: value for mark, value in rung.marks.items() if mark != "impaired" or impairment != "none"}
    named = [_mark_name(impairment if mark == "impaired" else mark, value) for mark, value in marks.items()]
    name = rung.name or ", ".join([*named, rung.drop.capitalize()] if rung.drop else named) or "no harm"
    drop = Drop[rung.drop.upper()] if rung.drop else Drop.NONE
    row = replace(Row(name, harms=bool(marks or drop), drop=drop), **marks)  # type: ignore[arg-type]
    # Dazed in Mutants & Masterminds is what Toughness calls an impairment that lasts a round.
    return replace(row, impaired=row.dazed, dazed=0) if family == "mm3" else row


def _mark_name(mark: str, value: int) -> str:
    one, many = _COUNTED.get(mark, (mark.capitalize(), mark.capitalize()))
    return one if value == 1 else f"{value} {many}"
