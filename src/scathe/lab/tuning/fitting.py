"""Fits a ruleset's thresholds by least squares, so that fights go as they do with hit points."""

from collections.abc import Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from scathe.lab.progress import Progress, no_progress
from scathe.lab.tuning import feature_worths
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.suites import SUITES, suite
from scathe.lab.tuning.trials import play
from scathe.roster.combatant import Combatant
from scathe.rulesets import Ruleset
from scathe.rulesets.threshold_settings import Thresholds

USUAL_ROUNDS = 4
_FIGHTS, _REFERENCE_FIGHTS = 400, 2000
_NUDGES = {
    "bruised": 0.015,
    "bloodied": 0.03,
    "down": 0.05,
    "bruised_step": 0.004,
    "bloodied_step": 0.006,
    "down_step": 0.008,
    "healing": 0.02,
}
"""The shares that are fitted, each with the change by which its effect is measured."""
_LEAST_SHARE, _LEAST_STEP = 0.01, 0.0
_DAMPINGS = (0.03, 0.2, 1.0)
"""Each round tries a bold, a middling and a cautious move, and keeps the best."""

# Each error is divided by its tolerance, so that all of them can be added.
_WIN_TOLERANCE, _BIAS_TOLERANCE = 0.03, 0.03
_LENGTH_TOLERANCE, _DEATHS_TOLERANCE, _WORTH_TOLERANCE = 0.07, 0.4, 0.045

_Vector = NDArray[np.float64]


def fit_thresholds(
    start: Ruleset,
    creatures: Sequence[Combatant],
    encounters: int,
    seed: int,
    threads: int | None = None,
    progress: Progress = no_progress,
    rounds: int = USUAL_ROUNDS,
) -> Ruleset:
    """`start` with the thresholds that fit best. `encounters` is how many to draw for each level and threat."""
    assert start.thresholds
    fit = _Fit(start, start.thresholds, creatures, encounters, seed, threads)
    shares = np.array([getattr(start.thresholds, name) for name in _NUDGES])
    nudges, errors = np.array(list(_NUDGES.values())), fit.errors(shares)
    for done in range(rounds):
        columns = []
        for index, nudge in enumerate(np.diag(nudges)):
            columns.append(fit.errors(shares + nudge) - errors)
            progress((done + (index + 1) / (len(nudges) + len(_DAMPINGS))) / rounds)
        slopes = np.column_stack(columns)
        moves = (
            np.linalg.solve(slopes.T @ slopes + damping * np.eye(len(nudges)), -slopes.T @ errors)
            for damping in _DAMPINGS
        )
        candidates = [_allowed(shares + nudges * move) for move in moves]
        tried = [(shares, errors), *((candidate, fit.errors(candidate)) for candidate in candidates)]
        shares, errors = min(tried, key=lambda pair: float(pair[1] @ pair[1]))
    progress(1)
    return fit.ruleset(shares)


def _allowed(shares: _Vector) -> _Vector:
    """The nearest shares that a ruleset can hold: in thousandths, not too small, and with the thresholds rising."""
    least = [_LEAST_STEP if name in ("bruised_step", "bloodied_step") else _LEAST_SHARE for name in _NUDGES]
    allowed = np.clip(shares, least, 1).round(3)
    allowed[:3] = np.maximum.accumulate(np.maximum(shares[:3], _LEAST_SHARE).round(3))
    return allowed


class _Fit:
    """Measures the errors of candidate thresholds. Every candidate plays the same encounters with the same dice."""

    def __init__(
        self,
        start: Ruleset,
        thresholds: Thresholds,
        creatures: Sequence[Combatant],
        encounters: int,
        seed: int,
        threads: int | None,
    ) -> None:
        self._start, self._thresholds, self._playing = start, thresholds, (seed, threads)
        self._suites = [suite(creatures, kind, encounters, seed) for kind in SUITES.values()]
        self._wanted = [
            play([case.encounter for case in cases], _REFERENCE_FIGHTS, seed, threads) for cases in self._suites
        ]
        self._wanted_worths = self._worths("pf2e-hp", _REFERENCE_FIGHTS)

    def ruleset(self, shares: _Vector) -> Ruleset:
        changes = dict(zip(_NUDGES, map(float, _allowed(shares)), strict=True))
        return self._start.model_copy(update={"thresholds": self._thresholds.changed(**changes)})

    def errors(self, shares: _Vector) -> _Vector:
        ruleset, groups = self.ruleset(shares), []
        for cases, wanted in zip(self._suites, self._wanted, strict=True):
            played = play([case.encounter.under(ruleset) for case in cases], _FIGHTS, *self._playing)
            accuracy, pairs = Accuracy(cases, played, wanted), list(zip(played, wanted, strict=True))
            groups += [
                np.array([ours.win - theirs.win for ours, theirs in pairs]) / _WIN_TOLERANCE,
                np.array([log(ours.rounds / theirs.rounds) for ours, theirs in pairs]) / _LENGTH_TOLERANCE,
                np.array(list(accuracy.bias.values())) / 100 / _BIAS_TOLERANCE,
                np.array([log(accuracy.deaths_ratio or 1)]) / _DEATHS_TOLERANCE,
            ]
        groups.append((self._worths(ruleset, _FIGHTS) - self._wanted_worths) / _WORTH_TOLERANCE)
        # Each kind of error counts as much as any other, however many figures it has.
        return np.concatenate([group / np.sqrt(len(group)) for group in groups])

    def _worths(self, rules: Ruleset | str, fights: int) -> _Vector:
        changes = feature_worths.changes_in_length(rules, fights, *self._playing)
        return np.array([log(1 + change) for by_level in changes.values() for change in by_level])
