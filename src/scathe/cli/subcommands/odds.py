"""`scathe odds`: the exact odds of one attack."""

from dataclasses import asdict
from typing import Annotated

import typer

from scathe.cli.lab_options import TacticOption, with_tactics
from scathe.cli.options import EncounterFile, JsonFlag, RulesOption, SetOption, open_encounter
from scathe.cli.output.lab_results import percent, print_caveats
from scathe.cli.output.terminal import print_json, print_table, say

_BAR_WIDTH = 30


def command(
    file: EncounterFile,
    attacker: Annotated[str, typer.Option(help="Who strikes.")],
    target: Annotated[str, typer.Option(help="Who is struck.")],
    attack: Annotated[str | None, typer.Option(help="Which attack. The default is its first.")] = None,
    rules: RulesOption = None,
    options: SetOption = None,
    tactics: TacticOption = None,
    as_json: JsonFlag = False,
) -> None:
    """The exact odds of one attack."""
    from scathe.lab import odds
    from scathe.lab.simulation.summaries import caveats

    (encounter,) = with_tactics((open_encounter(file, rules, options),), tactics)
    found = odds(encounter, attacker, target, attack)
    notes = caveats([encounter], only=[found.attacker, found.target])
    if as_json:
        print_json({**asdict(found), "rules": encounter.ruleset.title, **notes})
        return
    say(f"{found.attacker}'s {found.attack} against {found.target}, under {encounter.ruleset.title}\n", "bold")
    rows = (
        (name, percent(chance), ("█" * round(chance * _BAR_WIDTH)).ljust(_BAR_WIDTH, "·"))
        for name, chance in found.rows.items()
    )
    print_table(("Result", "Chance", ""), rows)
    say("\n" + ", ".join(f"{name} {percent(chance)}" for name, chance in found.outcomes.items()).capitalize())
    if found.mean_attacks_to_drop is None:
        say(f"This blow alone may never drop {found.target}.")
    else:
        say(f"This blow alone drops {found.target} in {found.mean_attacks_to_drop:.2f} attacks on average.")
    if found.left_out:
        say(f"These figures leave out {'; '.join(found.left_out)}. `scathe simulate` plays all of that.")
    print_caveats(notes)
