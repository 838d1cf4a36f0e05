"""`scathe rules`: list the rulesets, or explain one."""

from typing import Annotated

import typer

from scathe.cli.options import JsonFlag, SetOption, settings
from scathe.cli.output.terminal import print_ignored_options, print_json, print_table, say, with_ignored_options


def command(
    name: Annotated[str | None, typer.Argument(help="A preset or a house-rules file to explain.")] = None,
    rules: Annotated[str | None, typer.Option("--rules", hidden=True)] = None,
    options: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the rulesets, or explain one."""
    from scathe.encounters.ignored_options import unused_options
    from scathe.rules.state_in_words import wound_in_words
    from scathe.rulesets import Options, load_ruleset, preset_names
    from scathe.rulesets.explaining import summary_of
    from scathe.rulesets.reference import ladder_table, reference_tables, wound_table

    if not (chosen := name or rules):
        presets = {preset: load_ruleset(preset).description for preset in preset_names()}
        if as_json:
            print_json([{"name": preset, "description": description} for preset, description in presets.items()])
        else:
            print_table(("Ruleset", "What it is"), presets.items(), text_columns=2)
            say("\n`scathe rules NAME` explains one, or a house-rules file.", "dim")
        return
    ruleset = load_ruleset(chosen).with_options(settings(options))
    if as_json:
        print_json(with_ignored_options(ruleset.model_dump(mode="json"), unused_options(ruleset)))
        return
    say(ruleset.title, "bold")
    for paragraph in filter(None, (ruleset.description, *summary_of(ruleset))):
        say(f"\n{paragraph}", wrap=True)
    if ruleset.rungs:
        say()
        heading, *rows = ladder_table(ruleset)
        print_table(heading, rows, text_columns=len(heading))
        if lines := wound_table(ruleset):
            say()
            wounds = ((line.heading, "; ".join(wound_in_words(*wound) for wound in line.wounds)) for line in lines)
            print_table(("Damage", "Wounds"), wounds, text_columns=2)
        for title, (heading, *rows) in reference_tables(ruleset).items():
            say(f"\n{title}", "bold")
            print_table(heading, rows)
        say()
        values = ruleset.options.model_dump()
        described = ((key, str(values[key]).lower(), text) for key, text in Options.used_by(ruleset.family).items())
        print_table(("Option", "Value", "Meaning"), described, text_columns=3)
    print_ignored_options(unused_options(ruleset))
