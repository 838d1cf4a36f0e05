"""Tunes house rules so that a table's own encounters match another ruleset, or meet stated goals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from scathe.encounters.encounter import OtherRules, ruleset_from
from scathe.encounters.threat import threat_of
from scathe.errors import ScatheError, unknown
from scathe.lab.arguments import Encounters, as_day
from scathe.lab.progress import Progress, no_progress
from scathe.lab.simulation.variants import check_units
from scathe.lab.tuning.gaps import gap_between
from scathe.lab.tuning.goals import EXAMPLE, Goal, parse_goals
from scathe.lab.tuning.option_search import CHECKING_FIGHTS, FEWEST_FIGHTS, Search, TuningJob, option_knobs
from scathe.lab.tuning.result import Finding, Tuning
from scathe.lab.tuning.trials import Figures
from scathe.roster.values import key_name
from scathe.roster.words import word
from scathe.rulesets import Ruleset

NEAR_IN_POINTS, NEAR_IN_PERCENT = 6, 10
"""The mean errors, in the party's win rate and in length, within which two rulesets are alike."""

DIAL = {"forgiving": 0.005, "gentle": 0.02, "tense": 0.05, "harsh": 0.12, "deadly": 0.25}
"""For each setting of the dial, the chance that a severe fight kills a hero or wipes out the party."""
_ODDS_RELATIVE_TO_SEVERE = {"trivial": 1 / 27, "low": 1 / 9, "moderate": 1 / 3, "extreme": 3}


class Tuner(TuningJob):
    """Tunes a ruleset for some encounters. `like`, `to` and `dial` are the three ways to state the aim."""

    def __init__(
        self,
        encounters: Encounters,
        start: OtherRules = None,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress = no_progress,
        own_options: Sequence[Mapping[str, object]] = (),
    ) -> None:
        ruleset = ruleset_from(start) if start else None
        super().__init__(as_day(encounters), ruleset, seed, threads, progress, own_options)

    def like(self, model: Ruleset | str | Path) -> Tuning:
        """Make each encounter as hard and as long as it is under `model`."""
        search, model = Search(self), ruleset_from(model)
        check_units({"ours": search.under(search.start), "model": search.under(model)})
        wanted = search.trials(CHECKING_FIGHTS // 4).under(model)
        foes = (key_name(who.name) for encounter in self.encounters for who in encounter.combatants if not who.is_hero)
        knobs = [*option_knobs("lethality", "hero_bonus"), *(("adjustments", name) for name in dict.fromkeys(foes))]
        found = search.best(knobs, lambda played: gap_between(played, wanted).loss)
        wanted = search.check.under(model)
        before, after = (gap_between(played, wanted) for played in (found.before, found.after))
        findings = (
            Finding(
                f"the party's win rate within {NEAR_IN_POINTS} points of {model.title}",
                f"off by {before.win:.1f}",
                f"off by {after.win:.1f}",
                met=after.win <= NEAR_IN_POINTS,
            ),
            Finding(
                f"length within {NEAR_IN_PERCENT}% of {model.title}",
                f"off by {before.rounds:.1f}%",
                f"off by {after.rounds:.1f}%",
                met=after.rounds <= NEAR_IN_PERCENT,
            ),
        )
        return replace(found, findings=findings, model=wanted)

    def to(self, goals: Sequence[Goal | str] | str) -> Tuning:
        """Come as near to all of the goals as whole numbers allow. Words are read with `parse_goals`."""
        return self._to([goal for text in ([goals] if isinstance(goals, str) else goals) for goal in _read(text)])

    def _to(self, goals: Sequence[Goal]) -> Tuning:
        if not goals:
            raise ScatheError(f"there is no goal to aim at; give one like {EXAMPLE!r}")
        search = Search(self)
        # Encounters without levels cannot be rated, so if the goals name one threat, that is taken to be theirs.
        named = {goal.threat for goal in goals if goal.threat}
        threats = [threat_of(encounter) or (min(named) if len(named) == 1 else None) for encounter in self.encounters]
        for goal in goals:
            if goal.threat and goal.threat not in threats:
                found_threats = ", ".join(dict.fromkeys(threat or "unrated, for want of levels" for threat in threats))
                raise ScatheError(
                    f"none of these encounters is {goal.threat} (they are {found_threats}); "
                    f"add one that is, or leave {goal.threat!r} out of the goal"
                )

        present = search.trials(FEWEST_FIGHTS).under(search.start)

        def loss(played: Sequence[Figures]) -> float:
            misses = sum(goal.miss(goal.reached(played, threats)) ** 2 for goal in goals)
            # Of two answers that meet the goals, prefer the one that changes the win rate less.
            return misses + gap_between(played, present).win / 100

        about_death = any("death" in goal.figure for goal in goals) and search.start.family in ("soak", "toughness")
        found = search.best(option_knobs("lethality", "hero_bonus", *["dying_grace"] * about_death), loss)
        findings = []
        for goal in goals:
            before, after = (goal.reached(played, threats) for played in (found.before, found.after))
            met = abs(after - goal.target) <= goal.tolerance
            findings.append(Finding(str(goal), goal.written(before), goal.written(after), met=met))
        return replace(found, findings=tuple(findings))

    def dial(self, stop: str) -> Tuning:
        """Tune to the chance of a death or a wipe that `DIAL` gives for `stop`, while keeping the fights' length."""
        if (stop := word(stop)) not in DIAL:
            raise unknown("stop of the dial", stop, DIAL)
        search = Search(self)
        threats = list(dict.fromkeys(threat_of(encounter) for encounter in self.encounters))
        goals = [Goal("rounds", fmean(figures.rounds for figures in search.check.under(search.start)))]
        for threat in [None] if None in threats else threats:
            odds = DIAL[stop] / (1 - DIAL[stop]) * _ODDS_RELATIVE_TO_SEVERE.get(threat or "", 1)
            goals.append(Goal("death_or_wipe", odds / (1 + odds), threat))
        return self.to(goals)


def _read(goal: Goal | str) -> list[Goal]:
    return parse_goals(goal) if isinstance(goal, str) else [goal]
