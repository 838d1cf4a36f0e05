"""House rules for a table's own encounters: to go as under another ruleset, or to meet goals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from scathe.encounters import Encounter
from scathe.errors import ScatheError, located, unknown
from scathe.lab.replay import settled_seed
from scathe.lab.tuning.gaps import gap_between
from scathe.lab.tuning.goals import Goal
from scathe.lab.tuning.outcome import Finding, Tuning
from scathe.lab.tuning.search import descend
from scathe.lab.tuning.threat import threat_of
from scathe.lab.tuning.trials import Figures, Progress, Trials, part_of, unwatched
from scathe.lab.variants import check_units
from scathe.roster.combatant import PARTY
from scathe.roster.values import key_name
from scathe.roster.words import word
from scathe.rulesets import Options, Ruleset

MOST_ENCOUNTERS = 200
NEAR_IN_POINTS, NEAR_IN_PERCENT = 6, 10
"""The mean errors, in the party's win rate and in length, within which two rulesets are alike."""

DIAL = {"forgiving": 0.005, "gentle": 0.02, "tense": 0.05, "harsh": 0.12, "deadly": 0.25}
"""The chance that a severe fight kills a hero, at each stop."""
_ODDS_BESIDE_SEVERE = {"trivial": 1 / 27, "low": 1 / 9, "moderate": 1 / 3, "extreme": 3}

_FIGHTS_A_TRIAL, _FEWEST_FIGHTS, _MOST_FIGHTS = 15_000, 1000, 8000
_CHECKING_FIGHTS = 10_000
_COST_OF_A_CHANGE = 0.02
"""So that of two answers that are as good, the nearer to the table's own rules wins."""
_RANGES = {"lethality": (-40, 40), "hero_bonus": (-40, 40), "dying_grace": (-8, 4)}
_WIDEST_ADJUSTMENT = 40
_SEARCHING = 0.9

_Knobs = Mapping[tuple[str, str], int]
"""Each is an option or an adjustment, by its table in a house-rules file and its key."""


@dataclass(frozen=True)
class Tuner:
    encounters: Sequence[Encounter]
    start: Ruleset | None = None
    """The rules to change. Without them it is the first encounter's, with nothing laid over them."""
    seed: int | None = None
    threads: int | None = None
    progress: Progress = unwatched
    own_options: Sequence[Mapping[str, object]] = ()
    """Each encounter's, which will go on top of the house rules."""

    def __post_init__(self) -> None:
        if not 0 < len(self.encounters) <= MOST_ENCOUNTERS:
            raise ScatheError(f"tuning takes 1 to {MOST_ENCOUNTERS} encounters, not {len(self.encounters)}")
        for encounter in self.encounters:
            if PARTY not in encounter.sides:
                raise ScatheError(f'{encounter.name}: it has no party to tune for; give the heroes side = "party"')

    def like(self, model: Ruleset) -> Tuning:
        """Make each encounter as hard and as long as it is under `model`."""
        search = _Search(self)
        check_units({"ours": search.under(search.start), "model": search.under(model)})
        wanted = search.trials(_CHECKING_FIGHTS // 2).under(model)
        foes = (key_name(who.name) for each in self.encounters for who in each.combatants if not who.is_hero)
        knobs = [*_options("lethality", "hero_bonus"), *(("adjustments", name) for name in dict.fromkeys(foes))]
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

    def to(self, goals: Sequence[Goal]) -> Tuning:
        """Come as near to all of the goals as whole numbers allow."""
        search = _Search(self)
        # Encounters without levels cannot be rated, so if the goals name one threat, that is taken to be theirs.
        named = {goal.threat for goal in goals if goal.threat}
        threats = [threat_of(each) or (min(named) if len(named) == 1 else None) for each in self.encounters]
        for goal in goals:
            if goal.threat and goal.threat not in threats:
                found_threats = ", ".join(dict.fromkeys(threat or "unrated, for want of levels" for threat in threats))
                raise ScatheError(
                    f"none of these encounters is {goal.threat} (they are {found_threats}); "
                    f"add one that is, or leave {goal.threat!r} out of the goal"
                )

        present = search.trials(_FEWEST_FIGHTS).under(search.start)

        def loss(played: Sequence[Figures]) -> float:
            misses = sum(((goal.reached(played, threats) - goal.target) / goal.tolerance) ** 2 for goal in goals)
            return misses + gap_between(played, present).win / 100  # Of two ways there, keep the fights as winnable.

        about_death = any(goal.figure == "death" for goal in goals) and search.start.family in ("soak", "toughness")
        found = search.best(_options("lethality", "hero_bonus", *["dying_grace"] * about_death), loss)
        findings = []
        for goal in goals:
            before, after = (goal.reached(played, threats) for played in (found.before, found.after))
            met = abs(after - goal.target) <= goal.tolerance
            findings.append(Finding(str(goal), goal.written(before), goal.written(after), met=met))
        return replace(found, findings=tuple(findings))

    def dial(self, stop: str) -> Tuning:
        """Make death as likely as one of `DIAL` says, for each threat, and keep fights as long as they are."""
        if (stop := word(stop)) not in DIAL:
            raise unknown("stop of the dial", stop, DIAL)
        search = _Search(self)
        threats = list(dict.fromkeys(threat_of(each) for each in self.encounters))
        goals = [Goal("rounds", fmean(each.rounds for each in search.check.under(search.start)))]
        for threat in [None] if None in threats else threats:
            odds = DIAL[stop] / (1 - DIAL[stop]) * _ODDS_BESIDE_SEVERE.get(threat or "", 1)
            goals.append(Goal("death", odds / (1 + odds), threat))
        return self.to(goals)


def _options(*names: str) -> list[tuple[str, str]]:
    return [("options", name) for name in names]


class _Search:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, self.seed = tuner, settled_seed(tuner.seed)
        self.start = tuner.start or tuner.encounters[0].ruleset
        if not self.start.rungs:
            raise ScatheError(f"{self.start.name} counts hit points, and has nothing to tune; choose a ladder's rules")
        self.under(self.start)  # Refuses a stat block that these rules cannot read, by its encounter's name.
        self.check = self.trials(_CHECKING_FIGHTS, fresh=True)

    def under(self, ruleset: Ruleset) -> tuple[Encounter, ...]:
        def one(encounter: Encounter) -> Encounter:
            with located(encounter.name):
                return encounter.under(ruleset)

        return tuple(map(one, self._tuner.encounters))

    def trials(self, fights: int, fresh: bool = False) -> Trials:
        tuner = self._tuner
        return Trials(tuner.encounters, fights, self.seed + fresh, tuner.threads, tuner.own_options)

    def best(self, knobs: list[tuple[str, str]], loss: Callable[[Sequence[Figures]], float]) -> Tuning:
        """The best setting of the knobs, played on dice that the search never saw. It has no findings yet."""
        tuner, given = self._tuner, self.start.model_dump(include={"options", "adjustments"})
        trials = self.trials(min(max(_FIGHTS_A_TRIAL // len(tuner.encounters), _FEWEST_FIGHTS), _MOST_FIGHTS))
        start = {(table, key): given[table].get(key, 0) for table, key in knobs}

        def cost(values: _Knobs) -> float:
            if not all(_is_allowed(knob, value) or value == start[knob] for knob, value in values.items()):
                return float("inf")
            changes = sum(
                abs(value - start[knob]) / (1 if knob[0] == "options" else len(tuner.encounters))
                for knob, value in values.items()
            )
            return loss(trials.under(self._ruleset(values))) + _COST_OF_A_CHANGE * changes

        options = [knob for knob in knobs if knob[0] == "options"]
        half = part_of(tuner.progress, 0, _SEARCHING / 2)
        # What holds for everybody goes first, so that a creature is singled out only for what is left.
        found = descend(start, list(_shared_moves(options)), cost, half)
        moves = [*({knob: 1} for knob in knobs if knob not in options), *_shared_moves(options)]
        ruleset = self._ruleset(descend(found, moves, cost, part_of(tuner.progress, _SEARCHING / 2, _SEARCHING)))
        before, after = self.check.under(self.start), self.check.under(ruleset)
        tuner.progress(1)
        names = {key_name(who.name): who.name for each in tuner.encounters for who in each.combatants}
        overridden = tuple(
            f"{encounter.name} sets {key} itself, which house rules cannot change"
            for encounter, own in zip(tuner.encounters, tuner.own_options, strict=False)
            for _, key in options
            if key in own
        )
        return Tuning(self.start, ruleset, tuple(tuner.encounters), before, after, self.seed, names, overridden)

    def _ruleset(self, values: _Knobs) -> Ruleset:
        options = {key: value for (table, key), value in values.items() if table == "options"}
        own = {key: value for (table, key), value in values.items() if table == "adjustments"}
        adjustments = {key: value for key, value in (self.start.adjustments | own).items() if value}
        changed = Options.read(self.start.options.as_table() | options)
        return self.start.model_copy(update={"options": changed, "adjustments": adjustments})


def _is_allowed(knob: tuple[str, str], value: int) -> bool:
    low, high = _RANGES[knob[1]] if knob[0] == "options" else (-_WIDEST_ADJUSTMENT, _WIDEST_ADJUSTMENT)
    return low <= value <= high


def _shared_moves(options: list[tuple[str, str]]) -> Iterator[_Knobs]:
    """Long strides first, which cross the stretches where every fight is a rout. Each pair also moves together."""
    lethality, hero_bonus, *grace = options
    for stride in (4, 1):
        yield from ({lethality: stride}, {hero_bonus: stride}, {lethality: stride, hero_bonus: stride})
    for knob in grace:
        yield {knob: 1}
        yield from (
            {knob: 1, **dict.fromkeys(others, sign)} for sign in (1, -1) for others in ([lethality], [hero_bonus])
        )
