"""`scathe tune`: find house rules that meet an aim for the user's own encounters."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.lab_options import CreaturesOption, ThreadsOption
from scathe.cli.options import JsonFlag, RulesOption, SeedOption, SetOption, settings
from scathe.cli.output.files import ForceFlag, OutputFile
from scathe.cli.output.lab_results import print_accuracy, print_caveats
from scathe.cli.output.progress import progress_bar
from scathe.cli.output.terminal import print_json, print_table, say, with_ignored_options
from scathe.errors import ScatheError, located

if TYPE_CHECKING:
    from scathe.lab.tuning import Tuning
    from scathe.lab.tuning.refit import Refit


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Your encounters. Each is fought by a fresh party.")
    ] = None,
    like: Annotated[str | None, typer.Option(help="Make the fights go as under these rules, such as pf2e-hp.")] = None,
    goal: Annotated[
        list[str] | None,
        typer.Option(help='Such as "a severe fight kills a hero 5% of the time and lasts 4 rounds". Repeatable.'),
    ] = None,
    dial: Annotated[str | None, typer.Option(help="forgiving, gentle, tense, harsh or deadly.")] = None,
    fit: Annotated[
        bool,
        typer.Option("--fit-thresholds", help="Fit toughness-balanced afresh, for all levels. It takes minutes."),
    ] = False,
    creatures: CreaturesOption = None,
    out: Annotated[Path | None, typer.Option(help="The house-rules file to write. Without one, it is printed.")] = None,
    force: ForceFlag = False,
    rules: RulesOption = None,
    options: SetOption = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find house rules for your own party and encounters."""
    if sum(map(bool, (like, goal, dial, fit))) != 1:
        raise ScatheError(
            'say what to aim for, with one of --like pf2e-hp, --goal "…", --dial deadly and --fit-thresholds'
        )
    if fit and files:
        raise ScatheError("--fit-thresholds draws its own encounters; leave out the files")
    if not fit and (creatures or not files):
        raise ScatheError("name the encounter files to tune for; --creatures goes with --fit-thresholds alone")
    if out and not out.suffix:
        raise ScatheError(f"--out {out}: a name without .toml would be taken for a preset; call it {out.name}.toml")
    output = OutputFile(out, "tune", force) if out else None
    if output:
        output.check()
    result: Tuning | Refit
    if files:
        result = _tune(files, like, goal or [], dial, rules, settings(options), seed, threads)
        show = partial(_print_tuning, result)
    else:
        result = _refit(creatures or [], rules, settings(options), seed, threads)
        show = partial(_print_refit, result)
    text, summary = result.house_file(), result.summary()
    if output:
        output.write(text)
    if as_json:
        from scathe.encounters.ignored_options import unused_options

        print_json(with_ignored_options(summary | {"house_rules": text}, unused_options(result.ruleset)))
        return
    show()
    say(f"\nWritten to {out}. Play them with --rules {out}" if out else f"\n{text}")


def _tune(
    files: list[str],
    like: str | None,
    goals: list[str],
    dial: str | None,
    rules: str | None,
    options: dict[str, str],
    seed: int | None,
    threads: int | None,
) -> "Tuning":
    from dataclasses import replace

    from scathe.lab.tuning import parse_goals, tuner_for
    from scathe.rulesets import load_ruleset

    with located("--like"):
        model = load_ruleset(like) if like else None
    wanted = [goal for text in goals for goal in parse_goals(text)]
    tuner = tuner_for(files, rules, options, model)
    with progress_bar("Tuning") as progress:
        tuner = replace(tuner, seed=seed, threads=threads, progress=progress)
        return tuner.like(model) if model else tuner.dial(dial) if dial else tuner.to(wanted)


def _refit(
    creatures: list[Path], rules: str | None, options: dict[str, str], seed: int | None, threads: int | None
) -> "Refit":
    from scathe.lab.arguments import seed_or_random
    from scathe.lab.tuning.refit import refit
    from scathe.rulesets import load_ruleset

    start = load_ruleset(rules or "toughness-balanced").with_options(options)
    with progress_bar("Fitting") as progress:
        return refit(start, creatures, seed_or_random(seed), threads, progress)


def _print_refit(refit: "Refit") -> None:
    say("Against pf2e-hp, on creatures and parties that the fit never saw\n", "bold")
    print_accuracy(refit.held_out)
    say()
    for suite, shares in refit.rows.items():
        say(f"{suite}: {', '.join(f'{row} {share:.0%}' for row, share in shares.items())}", wrap=True)


def _print_tuning(tuning: "Tuning") -> None:
    from scathe.encounters.threat import threat_of
    from scathe.lab.simulation.summaries import caveats

    def cell(index: int, figure: str, form: str) -> str:
        before, after, *model = (format(getattr(results[index], figure), form) for results in played)
        return f"{before} → {after}" + "".join(f" ({value})" for value in model)

    played = [results for results in (tuning.before, tuning.after, tuning.model) if results]
    say(f"Tuned from {tuning.start.title}, seed {tuning.seed}", "bold")
    aim = " (and the aim)" if tuning.model else ""
    say(f"Before → after{aim}, on dice that the search never saw\n", "dim")
    forms = {"win": ".0%", "rounds": ".1f", "death": ".0%", "death_or_wipe": ".0%"}
    rows = (
        (encounter.name, threat_of(encounter) or "", *(cell(index, *form) for form in forms.items()))
        for index, encounter in enumerate(tuning.encounters)
    )
    print_table(("Encounter", "Threat", "Party wins", "Rounds", "A hero dies", "Death or wipe"), rows, text_columns=2)
    print_caveats(caveats([encounter.under(tuning.ruleset) for encounter in tuning.encounters]))
    say("\nChanges:", "bold")
    for change in tuning.changes or ["none; the rules are as near as they can come"]:
        say(f"  {change}")
    say()
    for line in tuning.verdict:
        say(line, wrap=True)
