"""The search for the options and adjustments that bring some encounters nearest to an aim."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError, located
from scathe.lab.arguments import seed_or_random
from scathe.lab.progress import Progress, no_progress, part_of
from scathe.lab.tuning.descent import descend
from scathe.lab.tuning.result import Tuning
from scathe.lab.tuning.trials import Figures, Trials
from scathe.roster.combatant import PARTY
from scathe.roster.values import key_name
from scathe.rulesets import Options, Ruleset

MAX_ENCOUNTERS = 200
_FIGHTS_A_TRIAL, FEWEST_FIGHTS = 20_000, 1000
CHECKING_FIGHTS = 20_000
_COST_OF_A_CHANGE = 0.02
"""A small penalty for each change, so that of two equally good answers the one nearer the present rules wins."""
_RANGES = {"lethality": (-40, 40), "hero_bonus": (-40, 40), "dying_grace": (-8, 4)}
_WIDEST_ADJUSTMENT = 40
_SEARCH_SHARE = 0.9
"""The share of the progress bar that the search takes up."""
_Knobs = Mapping[tuple[str, str], int]
"""The value of each setting that is tuned, keyed by its table in a house-rules file and its name there."""


@dataclass(frozen=True)
class TuningJob:
    """What to tune, and how to play it."""

    encounters: Sequence[Encounter]
    start: Ruleset | None = None
    """The rules to change. By default these are the first encounter's rules."""
    seed: int | None = None
    threads: int | None = None
    progress: Progress = no_progress
    own_options: Sequence[Mapping[str, object]] = ()
    """The options that each encounter sets itself, which override the house rules."""

    def __post_init__(self) -> None:
        if len(self.encounters) > MAX_ENCOUNTERS:
            raise ScatheError(f"tuning takes at most {MAX_ENCOUNTERS} encounters, not {len(self.encounters)}")
        for encounter in self.encounters:
            if PARTY not in encounter.sides:
                raise ScatheError(f'{encounter.name}: there is no party to tune for; give the heroes side = "party"')


def option_knobs(*names: str) -> list[tuple[str, str]]:
    return [("options", name) for name in names]


class Search:
    def __init__(self, job: TuningJob) -> None:
        self._job, self.seed = job, seed_or_random(job.seed)
        self.start = job.start or job.encounters[0].ruleset
        if not self.start.rungs:
            raise ScatheError(f"{self.start.name} counts hit points, and has nothing to tune; choose Soak or Toughness")
        self.under(self.start)  # Refuses a stat block that these rules cannot read, by its encounter's name.
        self.check = self.trials(CHECKING_FIGHTS, fresh=True)

    def under(self, ruleset: Ruleset) -> tuple[Encounter, ...]:
        def one(encounter: Encounter) -> Encounter:
            with located(encounter.name):
                return encounter.under(ruleset)

        return tuple(map(one, self._job.encounters))

    def trials(self, fights: int, fresh: bool = False) -> Trials:
        job = self._job
        return Trials(job.encounters, fights, self.seed + fresh, job.threads, job.own_options)

    def best(self, knobs: list[tuple[str, str]], loss: Callable[[Sequence[Figures]], float]) -> Tuning:
        """Find the best settings, and check them on dice that the search never saw. The caller adds the findings."""
        job, given = self._job, self.start.model_dump(include={"options", "adjustments"})
        trials = self.trials(max(_FIGHTS_A_TRIAL // len(job.encounters), FEWEST_FIGHTS))
        start = {(table, key): given[table].get(key, 0) for table, key in knobs}

        def cost(values: _Knobs) -> float:
            if not all(_is_allowed(knob, value) or value == start[knob] for knob, value in values.items()):
                return float("inf")
            changes = sum(
                abs(value - start[knob]) / (1 if knob[0] == "options" else len(job.encounters))
                for knob, value in values.items()
            )
            return loss(trials.under(self._ruleset(values))) + _COST_OF_A_CHANGE * changes

        options = [knob for knob in knobs if knob[0] == "options"]
        quarter = _SEARCH_SHARE / 4
        # Options for everyone are tuned first, so that a creature gets an adjustment only for what remains. Long
        # strides get past settings where every fight is one-sided but can overshoot, so short ones are tried too.
        far = descend(start, list(_shared_moves(options)), cost, part_of(job.progress, 0, quarter))
        near = descend(start, list(_shared_moves(options, [1])), cost, part_of(job.progress, quarter, 2 * quarter))
        found = min(far, near, key=cost)
        moves = [*({knob: 1} for knob in knobs if knob not in options), *_shared_moves(options)]
        ruleset = self._ruleset(descend(found, moves, cost, part_of(job.progress, _SEARCH_SHARE / 2, _SEARCH_SHARE)))
        before, after = self.check.under(self.start), self.check.under(ruleset)
        job.progress(1)
        names = {key_name(who.name): who.name for encounter in job.encounters for who in encounter.combatants}
        overridden = tuple(
            f"{encounter.name} sets {key} itself, which house rules cannot change"
            for encounter, own in zip(job.encounters, job.own_options, strict=False)
            for _, key in options
            if key in own
        )
        return Tuning(self.start, ruleset, tuple(job.encounters), before, after, self.seed, names, overridden)

    def _ruleset(self, values: _Knobs) -> Ruleset:
        options = {key: value for (table, key), value in values.items() if table == "options"}
        own = {key: value for (table, key), value in values.items() if table == "adjustments"}
        adjustments = {key: value for key, value in (self.start.adjustments | own).items() if value}
        changed = Options.read(self.start.options.as_table() | options)
        return self.start.model_copy(update={"options": changed, "adjustments": adjustments})


def _is_allowed(knob: tuple[str, str], value: int) -> bool:
    low, high = _RANGES[knob[1]] if knob[0] == "options" else (-_WIDEST_ADJUSTMENT, _WIDEST_ADJUSTMENT)
    return low <= value <= high


def _shared_moves(options: list[tuple[str, str]], strides: Sequence[int] = (4, 1)) -> Iterator[_Knobs]:
    """The moves that change each option alone, and each pair of options together."""
    lethality, hero_bonus, *grace = options
    for stride in strides:
        yield from ({lethality: stride}, {hero_bonus: stride}, {lethality: stride, hero_bonus: stride})
    for knob in grace:
        yield {knob: 1}
        yield from (
            {knob: 1, **dict.fromkeys(others, sign)} for sign in (1, -1) for others in ([lethality], [hero_bonus])
        )
