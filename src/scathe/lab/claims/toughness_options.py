"""Toughness's claims: that two of its options make combatants tougher, and that a table can set its lethality."""

from math import inf

from scathe.lab.claims.claim import Claim, Figure
from scathe.lab.matchups import one_blow
from scathe.lab.tuning.parties import plain_hero
from scathe.library import creature
from scathe.rulesets import Ruleset, load_ruleset

_LEVELS = (1, 5, 10, 15, 20)


def fifth_outcome() -> Claim:
    return _tougher("The fifth outcome", {"fifth_outcome": True})


def armor_option() -> Claim:
    return _tougher("Armor as damage reduction", {"resist_with": "armor"})


def lethality() -> Claim:
    balanced, hit_points = load_ruleset("toughness-balanced"), load_ruleset("pf2e-hp")
    figures, holds = [], True
    for level in _LEVELS:
        gentler, usual, deadlier = (
            _attacks_to_drop(level, balanced.with_options(lethality=points)) for points in (-4, 0, 4)
        )
        holds &= gentler > usual > deadlier
        what = f"attacks to drop at level {level} ({gentler:.1f} at −4, {deadlier:.1f} at +4)"
        figures.append(Figure(what, usual, _attacks_to_drop(level, hit_points), "number"))
    return Claim(
        "Toughness",
        "A table can set its own lethality",
        "Under toughness-balanced, a brute needs fewer attacks to drop a fighter of its level as lethality rises, at "
        "every level tried.",
        holds,
        tuple(figures),
    )


def _tougher(title: str, options: dict[str, object]) -> Claim:
    written = load_ruleset("toughness")
    rulesets = written, written.with_options(options), load_ruleset("pf2e-hp")
    figures, holds = [], True
    for level in _LEVELS:
        without, with_it, with_hit_points = (_attacks_to_drop(level, ruleset) for ruleset in rulesets)
        holds &= with_it > without
        figures.append(
            Figure(f"attacks to drop at level {level} ({without:.1f} without)", with_it, with_hit_points, "number")
        )
    return Claim(
        "Toughness",
        f"{title} makes combatants tougher",
        "Under Toughness as written, a brute needs more attacks to drop a fighter of its level, at every level tried.",
        holds,
        tuple(figures),
    )


def _attacks_to_drop(level: int, ruleset: Ruleset) -> float:
    return one_blow(creature("brute", level), plain_hero("fighter", level), ruleset).mean_attacks_to_drop or inf
