"""Fitting a whole scale, from nothing, so that fights go as they do with hit points."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from scathe.lab.progress import Progress, part_of, unwatched
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.descent import descend
from scathe.lab.tuning.parties import martials
from scathe.lab.tuning.suites import suite
from scathe.lab.tuning.tracks import fit_tracks
from scathe.lab.tuning.trials import Figures, Trials, play
from scathe.library import CREATURE_LEVELS, HERO_LEVELS
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset, load_ruleset
from scathe.rulesets.defenses import kind_of, modifier_terms
from scathe.rulesets.scale import Basis, Kind

_SLOPES = (4.3, 4.45, 4.6)
"""Close together, since a tenth here moves every margin by about a quarter, which no whole offset can."""
USUAL_ENCOUNTERS = 18
_LEVELS: dict[Kind, range] = {"hero": HERO_LEVELS, "creature": CREATURE_LEVELS}
_FIGHTS, _REFERENCE_FIGHTS = 400, 2000
_FIRST_GUESS = 23
_TRUST_IN_HIT_POINTS = 0.5
_COST_OF_LENGTH, _COST_OF_BIAS, _COST_OF_A_KINK = 0.25, 0.6, 0.03
"""In points of win rate: for each percent, the worst threat's bias, and a step of 1 between two levels' offsets."""

_Offsets = Mapping[tuple[Kind, int], int]


def fit_scale(
    creatures: Sequence[Combatant],
    seed: int,
    threads: int | None = None,
    progress: Progress = unwatched,
    encounters: int = USUAL_ENCOUNTERS,
    options: Mapping[str, object] | None = None,
) -> Ruleset:
    """`toughness` on the scale that fits best. `encounters` is how many to draw for each level and threat."""
    fit, stages = _Fit(creatures, encounters, seed, threads), len(_SLOPES) + 2
    steps = (part_of(progress, stage / stages, (stage + 1) / stages) for stage in range(stages))
    flat = [_flat(slope).with_options(options or {}) for slope in _SLOPES]
    starts = (each.with_options({"resist_with": "toughness"}) for each in flat)
    best = min((fit.searched(start, "hit_points", _LEVELS, next(steps)) for start in starts), key=fit.loss)
    for basis in ("toughness", "fortitude", "armor"):
        best = _with_offsets(best, basis, _level_with_hit_points(best, basis, fit.combatants))
    best = _with_scale(best, trust_in_hit_points=_TRUST_IN_HIT_POINTS)
    best = fit.searched(best, "hit_points", ["hero"], next(steps))
    # Armor leaves AC, so that more blows land, and only fighting can tell what that is worth.
    armored = fit.searched(best.with_options({"resist_with": "armor"}), "armor", _LEVELS, next(steps))
    return best.changed(scale=armored.scale, options=flat[0].options)


class _Fit:
    def __init__(self, creatures: Sequence[Combatant], encounters: int, seed: int, threads: int | None) -> None:
        self._cases = suite(creatures, martials, encounters, seed)
        fights = [case.encounter for case in self._cases]
        self.combatants = [*creatures, *(who for each in fights for who in each.combatants if who.is_hero)]
        self._wanted = play(fights, _REFERENCE_FIGHTS, seed, threads)
        self._trials = Trials(fights, _FIGHTS, seed, threads)

    def loss(self, ruleset: Ruleset) -> float:
        return self._loss(self._trials.under(ruleset))

    def _loss(self, played: Sequence[Figures]) -> float:
        accuracy = Accuracy(self._cases, played, self._wanted)
        gap = accuracy.gap
        return gap.win + _COST_OF_LENGTH * gap.rounds + _COST_OF_BIAS * max(map(abs, accuracy.bias.values()))

    def searched(self, ruleset: Ruleset, basis: Basis, kinds: Iterable[Kind], progress: Progress) -> Ruleset:
        """The ruleset with the best offsets of one basis."""
        start = {knob: value for knob, value in _offsets(ruleset, basis).items() if knob[0] in kinds}
        read = [{(kind_of(who), who.level or 0) for who in case.encounter.combatants} for case in self._cases]
        played, last = self._trials.under(ruleset), start

        def loss(offsets: _Offsets) -> float:
            nonlocal last
            changed, last = {knob for knob in offsets if offsets[knob] != last[knob]}, dict(offsets)
            places = [place for place, knobs in enumerate(read) if knobs & changed]
            again = self._trials.under(_with_offsets(ruleset, basis, offsets), places)
            for place, figures in zip(places, again, strict=True):
                played[place] = figures
            kinks = sum(abs(offsets[one] - offsets[other]) for one, other in pairwise(offsets) if one[0] == other[0])
            return self._loss(played) + _COST_OF_A_KINK * kinks

        return _with_offsets(ruleset, basis, descend(start, _moves(list(start)), loss, progress))


def _moves(knobs: list[tuple[Kind, int]]) -> list[dict[tuple[Kind, int], int]]:
    """Both sides at once, which changes a fight's length and hardly its winner; then one side; then one level."""
    bands = [range(low, low + width) for width in (9, 3) for low in range(CREATURE_LEVELS.start, 25, width)]
    together = [[knob for knob in knobs if knob[1] in band] for band in (CREATURE_LEVELS, *bands)]
    apart = [[knob for knob in group if knob[0] == kind] for group in together for kind in _LEVELS]
    groups = dict.fromkeys(tuple(group) for group in (*together, *apart, *([knob] for knob in knobs)))
    return [dict.fromkeys(group, 1) for group in groups if group]


def _flat(slope: float) -> Ruleset:
    bases = ("toughness", "hit_points", "fortitude", "armor")
    offsets = {str(kind): {basis: [_FIRST_GUESS] * len(levels) for basis in bases} for kind, levels in _LEVELS.items()}
    scale = {
        "per_doubling": slope,
        "trust_in_hit_points": 1,
        "unclassed_like": "fighter",
        "resistant_bonus": 1,
        **offsets,
    }
    return load_ruleset("toughness").with_options({"check": "bell"}).changed(scale=scale, class_tracks=fit_tracks())


def _with_scale(ruleset: Ruleset, **keys: object) -> Ruleset:
    assert ruleset.scale
    return ruleset.model_copy(update={"scale": ruleset.scale.changed(**keys)})


def _offsets(ruleset: Ruleset, basis: Basis) -> dict[tuple[Kind, int], int]:
    assert ruleset.scale
    return {(kind, level): ruleset.scale.offset(kind, basis, level) for kind in _LEVELS for level in _LEVELS[kind]}


def _with_offsets(ruleset: Ruleset, basis: Basis, changes: _Offsets) -> Ruleset:
    offsets = _offsets(ruleset, basis) | dict(changes)
    lists: dict[str, object] = {
        kind: getattr(ruleset.scale, kind).changed(**{basis: [offsets[kind, level] for level in levels]})
        for kind, levels in _LEVELS.items()
    }
    return _with_scale(ruleset, **lists)


def _level_with_hit_points(ruleset: Ruleset, basis: Basis, combatants: Sequence[Combatant]) -> _Offsets:
    """The offsets under which the usual modifier of each level is as sturdy as the usual hit points."""
    by_hit_points = _offsets(ruleset, "hit_points")
    leads: dict[Kind, dict[int, list[int]]] = {kind: defaultdict(list) for kind in _LEVELS}
    for who in combatants:
        if basis != "fortitude" or who.fortitude is not None:
            own, hinted = (sum(value for _, value in modifier_terms(ruleset, who, by)) for by in (basis, "hit_points"))
            leads[kind_of(who)][who.level or 0].append(own - hinted)
    offsets = {}
    for kind, level in by_hit_points:
        seen = sorted(leads[kind])
        lead = np.interp(level, seen, [fmean(leads[kind][each]) for each in seen]) if seen else 0
        offsets[kind, level] = by_hit_points[kind, level] + round(float(lead))
    return offsets
