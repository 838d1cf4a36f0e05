"""Works out, in the background, how a Soak build fares in exact duels with the knight and the duelist."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from cachetools import LRUCache

from scathe import lab
from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.library import cast_member
from scathe.roster.combatant import PARTY, Combatant
from scathe.rulesets import Ruleset
from scathe.web.background.job_stack import JobStack
from scathe.web.background.worker import Worker, WorkerError

OPPONENTS = ("Knight", "Duelist")
_MAX_KEPT = 200


class TrialDuel(NamedTuple):
    opponent: str
    win_going_first: float
    win_going_second: float
    mean_rounds: float | None


def trial_duels(ruleset: Ruleset, build: Combatant) -> list[TrialDuel]:
    """The opponents go without their reactions, which an exact duel cannot play."""
    duels = []
    for name in OPPONENTS:
        side = "challengers" if not build.is_hero else PARTY  # A bonus for heroes must not reach a foe.
        challenger = build.changed(name="Challenger", side=side)
        opponent = cast_member(name).changed(side="foes", power=[], reactions=[])
        encounter = Encounter.read({"ruleset": ruleset, "combatants": [challenger, opponent]})
        first, second = (lab.duel(encounter, who.name) for who in (challenger, opponent))
        rounds = [duel.mean_rounds for duel in (first, second) if duel.mean_rounds is not None]
        duels.append(TrialDuel(name, first.win[side], second.win[side], fmean(rounds) if rounds else None))
    return duels


class TrialDuels:
    """Runs the duels in a process of their own, so that they wait for neither compiling nor tuning."""

    def __init__(self, on_update: Callable[[], None]) -> None:
        self.worker = Worker()
        self._on_update = on_update
        self._jobs = JobStack()
        self._results: LRUCache[tuple[str, str], list[TrialDuel] | ScatheError] = LRUCache(_MAX_KEPT)

    def of(self, ruleset: Ruleset, build: Combatant) -> list[TrialDuel] | ScatheError | None:
        """The duels, or why there are none, or `None` while they are being worked out."""
        key = ruleset.model_dump_json(), build.model_dump_json(exclude={"name"})

        async def work_out() -> None:
            if key not in self._results:
                try:
                    self._results[key] = await self.worker.run(trial_duels, ruleset, build)
                except ScatheError as refusal:
                    self._results[key] = refusal
                self._on_update()

        result = self._results.get(key)
        if result is None:
            self._jobs.push("the latest build", work_out)
        elif isinstance(result, WorkerError):  # It is shown once, and then tried again.
            del self._results[key]
        return result
