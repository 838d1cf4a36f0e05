"""`scathe report`: write the evidence for a ruleset as a web page."""

from pathlib import Path
from typing import Annotated

import typer

from scathe.cli.lab_options import DEFAULT_SEED, CreaturesOption, FixedSeedOption, ThreadsOption, listed_values
from scathe.cli.options import JsonFlag, SetOption, settings
from scathe.cli.output.files import ForceFlag, OutputFile
from scathe.cli.output.lab_results import print_accuracy
from scathe.cli.output.progress import progress_bar
from scathe.cli.output.terminal import print_ignored_options, print_json, say, with_ignored_options
from scathe.errors import ScatheError


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help="Your own encounters, to sweep the option on.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The HTML file to write.")] = Path("scathe-report.html"),
    rules: Annotated[str | None, typer.Option(help="The rules to study, in place of toughness-balanced.")] = None,
    options: SetOption = None,
    creatures: CreaturesOption = None,
    sweep: Annotated[str, typer.Option(metavar="OPTION[=A,B,C]", help="The option or tactic to sweep.")] = "lethality",
    charts: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Also save each chart there, as SVG.")] = None,
    encounters: Annotated[int, typer.Option(min=1, max=100, help="How many to draw for each level and threat.")] = 6,
    seed: FixedSeedOption = DEFAULT_SEED,
    threads: ThreadsOption = None,
    force: ForceFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write the evidence for toughness-balanced, Soak or your house rules as one HTML file, with charts."""
    from scathe.encounters import load_day
    from scathe.encounters.ignored_options import unused_options
    from scathe.lab.simulation.summaries import caveats
    from scathe.rulesets import load_ruleset

    page = OutputFile(out, "report", force)
    page.check()
    if out.suffix.lower() not in (".html", ".htm"):
        raise ScatheError(f"--out {out}: the report is a web page; end its name with .html")
    if charts and not charts.is_dir():
        raise ScatheError(f"--charts {charts}: name a folder that exists")
    ruleset = load_ruleset(rules or "toughness-balanced").with_options(settings(options))
    swept = [encounter for file in files or [] for encounter in load_day(file, rules=rules, options=settings(options))]
    option, _, listed = sweep.partition("=")
    values = listed_values(listed)

    from scathe.lab.report import Evidence, Study, charts_of, gather, page_of

    with progress_bar("Gathering") as progress:
        evidence = gather(Study(ruleset, creatures or [], option, values, swept, encounters, seed, threads), progress)
        drawn = charts_of(evidence)
    page.write(page_of(evidence, drawn))
    if charts:
        for name, svg in drawn.items():
            OutputFile(charts / f"{name}.svg", "report", force).write(svg)
    ignored = unused_options(ruleset) | caveats(swept)["ignored_options"]
    if as_json:
        print_json(with_ignored_options(evidence.summary() | {"report": str(out)}, ignored))
        return
    if isinstance(evidence, Evidence):
        say(f"{ruleset.title} against pf2e-hp\n", "bold")
        print_accuracy({party: by_rules[ruleset.title] for party, by_rules in evidence.accuracy.items()})
    print_ignored_options(ignored)
    say(f"\nWritten to {out}")
