"""Everything that the report shows, gathered once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, get_args

from scathe.encounters import Encounter
from scathe.errors import ScatheError, unknown
from scathe.lab.claims import Claim, try_claims
from scathe.lab.claims.whole_fights import skirmish
from scathe.lab.progress import Progress, no_progress
from scathe.lab.report import exact_evidence
from scathe.lab.report.simulated_evidence import Simulator, Sweep, ways_of_playing
from scathe.lab.simulation.variants import with_setting
from scathe.lab.tuning.accuracy import Accuracy
from scathe.lab.tuning.bestiary import bestiary
from scathe.lab.tuning.landed_blows import row_shares
from scathe.lab.tuning.suites import MARTIAL, SUITES, Case, suite
from scathe.roster.values import key_name
from scathe.rulesets import Options, Ruleset, load_ruleset

USUAL_ENCOUNTERS = 6
_MAX_VALUES = 25
_SWEPT_ENCOUNTERS = 20
_STEPS = 22

T = TypeVar("T")


@dataclass(frozen=True)
class Study:
    """What to report on."""

    ruleset: Ruleset
    creatures: Sequence[Path] = ()
    option: str = "lethality"
    values: Sequence[str] = ()
    """The values of `option` to sweep. If empty, the sweep uses all of its values, or a range for a number."""
    swept: Sequence[Encounter] = ()
    """The encounters to run the sweep on. If empty, they are drawn at random."""
    encounters: int = USUAL_ENCOUNTERS
    """How many encounters to draw for each level and threat."""
    seed: int = 1
    threads: int | None = None


@dataclass(frozen=True)
class Evidence:
    study: Study
    creatures: int
    accuracy: dict[str, dict[str, Accuracy]]
    """The accuracy by party and then by ruleset. In every table here, the studied ruleset comes first."""
    ways: dict[str, Accuracy]
    rows: dict[str, dict[str, list[float]]]
    landed: dict[str, dict[str, float]]
    """By party, each row's share of the blows that land in whole fights."""
    goblin: dict[str, float]
    worths: dict[str, list[tuple[float, float]]]
    sweep: Sweep
    grids: dict[str, list[exact_evidence.Grid]]
    claims: list[Claim]

    def summary(self) -> dict[str, Any]:
        return {
            "rules": self.study.ruleset.title,
            "seed": self.study.seed,
            "held_out_creatures": self.creatures,
            "accuracy": {
                party: {rules: measured.summary() for rules, measured in found.items()}
                for party, found in self.accuracy.items()
            },
            "ways_of_playing": {way: measured.summary() for way, measured in self.ways.items()},
            "rows_by_level": self.rows,
            "landed_blows": self.landed,
            "sword_drops_goblin": self.goblin,
            "worths": self.worths,
            "sweep": {self.sweep.option: {value: figures._asdict() for value, figures in self.sweep.means.items()}},
            "claims": [claim.summary() for claim in self.claims],
        }


@dataclass(frozen=True)
class SoakEvidence:
    """The evidence for Soak. It has no published encounters to compare with, so this covers its armory and claims."""

    study: Study
    armory: list[exact_evidence.Grid]
    claims: list[Claim]

    def summary(self) -> dict[str, Any]:
        claims = [claim.summary() for claim in self.claims]
        return {"rules": self.study.ruleset.title, "seed": self.study.seed, "claims": claims}


def gather(study: Study, progress: Progress = no_progress) -> Evidence | SoakEvidence:
    ruleset = study.ruleset
    if ruleset.family == "toughness":
        return _gather_for_toughness(study, progress)
    if ruleset.family != "soak":
        raise ScatheError(f"there is no report on {ruleset.name}; choose a kind of Toughness or of Soak")
    if study.creatures or study.swept or study.values or study.option != Study.option:
        raise ScatheError("the report on Soak has no sweep and draws no creatures; use `scathe compare` to sweep")
    armory = [exact_evidence.armory_grid(rules) for rules in (ruleset, load_ruleset("d20-hp"))]
    return SoakEvidence(study, armory, try_claims(study.seed, study.threads, progress, game="Soak"))


def _gather_for_toughness(study: Study, progress: Progress) -> Evidence:
    ruleset, simulator, steps = study.ruleset, Simulator(study.seed, study.threads), iter(range(1, _STEPS + 1))

    def step(found: T) -> T:
        progress(next(steps, _STEPS) / _STEPS)
        return found

    held_out, hit_points = bestiary(study.creatures).held_out, load_ruleset("pf2e-hp")
    suites = {name: suite(held_out, kind, study.encounters, study.seed) for name, kind in SUITES.items()}
    sweep = step(_sweep(study, simulator, suites[MARTIAL]))
    compared = {variant.title: variant for variant in (ruleset, load_ruleset("toughness"))}
    references = {name: step(simulator.reference(cases)) for name, cases in suites.items()}

    def grids(grid: Callable[[Ruleset], exact_evidence.Grid]) -> list[exact_evidence.Grid]:
        return step([grid(variant) for variant in (*compared.values(), hit_points)])

    return Evidence(
        study=study,
        creatures=len(held_out),
        accuracy={
            party: {title: step(simulator.judged(reference, variant)) for title, variant in compared.items()}
            for party, reference in references.items()
        },
        ways={
            way: step(simulator.judged(references[MARTIAL], *variant))
            for way, variant in ways_of_playing(ruleset).items()
        },
        rows={title: step(exact_evidence.rows_by_level(variant)) for title, variant in compared.items()},
        landed={party: step(row_shares(cases, ruleset, study.seed)) for party, cases in suites.items()},
        goblin={variant.title: exact_evidence.goblin_drop(variant) for variant in (*compared.values(), hit_points)},
        worths=step(simulator.worths(ruleset)),
        sweep=sweep,
        grids={
            "levels": grids(exact_evidence.level_grid),
            "classes": grids(exact_evidence.class_grid),
        },
        claims=step(try_claims(study.seed, study.threads, game="Toughness")),
    )


def _sweep(study: Study, simulator: Simulator, cases: Sequence[Case]) -> Sweep:
    option = key_name(study.option)
    values = list(dict.fromkeys(study.values)) or _usual_values(option)
    if len(values) > _MAX_VALUES:
        raise ScatheError(f"--sweep: that is more than {_MAX_VALUES} values; give fewer")
    if study.swept:
        encounters, about = list(study.swept), ", ".join(encounter.name for encounter in study.swept)
    elif option in Options.keys_known() and option not in Options.used_by("toughness"):
        encounters, about = [skirmish("soak")], "a skirmish under soak"
    else:
        severe = [case.encounter for case in cases if case.threat == "severe"] or [cases[0].encounter]
        encounters = [
            encounter.under(study.ruleset) for encounter in severe[:: max(len(severe) // _SWEPT_ENCOUNTERS, 1)]
        ]
        about = f"{len(encounters)} severe encounters from all levels, under {study.ruleset.title}"
    for value in values:
        with_setting(encounters[:1], option, value)  # Refuses a wrong value before any is played.
    return simulator.sweep(encounters, about, option, values)


def _usual_values(option: str) -> list[str]:
    if option not in Options.keys_known():
        raise unknown("option", option, Options.keys_known())
    kind = Options.model_fields[option].annotation
    return ["false", "true"] if kind is bool else list(map(str, get_args(kind) or range(-4, 5)))
