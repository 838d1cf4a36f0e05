"""`scathe duel`: the exact odds of a fight between two combatants."""

from dataclasses import asdict
from typing import Annotated

import typer

from scathe.cli.lab_options import TacticOption, with_tactics
from scathe.cli.options import EncounterFile, JsonFlag, RulesOption, SetOption, open_encounter
from scathe.cli.output.lab_results import percent, print_caveats
from scathe.cli.output.terminal import print_json, say


def command(
    file: EncounterFile,
    first: Annotated[str | None, typer.Option(help="Who acts first. The default is the first listed.")] = None,
    second: Annotated[str | None, typer.Option(help="The opponent, if the file has more than two.")] = None,
    rules: RulesOption = None,
    options: SetOption = None,
    tactics: TacticOption = None,
    as_json: JsonFlag = False,
) -> None:
    """The exact odds of a fight between two."""
    from scathe.lab import duel
    from scathe.lab.simulation.summaries import caveats

    (encounter,) = with_tactics((open_encounter(file, rules, options),), tactics)
    found = duel(encounter, first, second)
    notes = caveats([encounter], only=[found.first, found.second])
    if as_json:
        print_json({**asdict(found), "rules": encounter.ruleset.title, **notes})
        return
    say(f"{found.first}, acting first, against {found.second}, under {encounter.ruleset.title}\n", "bold")
    for name, chance in zip((found.first, found.second), found.win.values(), strict=True):
        say(f"{name} wins {percent(chance)}")
    if found.mean_rounds is None:
        say(f"Neither ever wins {percent(max(1 - sum(found.win.values()), 0))} of the time.")
    else:
        say(f"It lasts {found.mean_rounds:.2f} rounds on average.")
    print_caveats(notes)
