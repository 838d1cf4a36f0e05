"""`scathe run`: play an encounter from a script or at the keyboard, or watch a simulated fight blow by blow."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import EncounterFile, JsonFlag, RulesOption, SeedOption, SetOption, open_encounter, settings
from scathe.cli.output.terminal import is_interactive, print_ignored_options, print_json, say, with_ignored_options
from scathe.errors import ScatheError, located

if TYPE_CHECKING:
    from scathe.encounters import Encounter

_STANDARD_INPUT = Path("-")


def command(
    file: EncounterFile,
    script: Annotated[
        Path | None, typer.Option(help="Table commands, one a line, as JSON or shorthand; - is standard input.")
    ] = None,
    seed: SeedOption = None,
    fight: Annotated[int | None, typer.Option(min=1, help="Watch this fight of the simulation with --seed.")] = None,
    campaign: Annotated[Path | None, typer.Option(help="Keep the fight in this campaign file.")] = None,
    rules: RulesOption = None,
    options: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a fight from a script or by typing. With --seed or --fight and no script, watch a simulated one."""
    if script and fight:
        raise ScatheError("--fight picks a simulated fight, and --script plays your own; give one of them")
    if script:
        _play_script(open_encounter(file, rules, options), script, seed, campaign, as_json)
    elif seed is not None or fight or as_json or not is_interactive():
        from scathe.encounters import load_day

        _watch(load_day(file, rules=rules, options=settings(options)), seed, fight or 1, campaign, as_json)
    else:
        _play_at_the_keyboard(open_encounter(file, rules, options), campaign)


def _play_at_the_keyboard(encounter: "Encounter", kept_in: Path | None) -> None:
    """If the campaign is in the middle of this same fight, it goes on. Otherwise the fight is opened anew."""
    from scathe.cli.output.table_text import show_lines
    from scathe.cli.prompt import play_by_hand
    from scathe.table import Campaign

    with Campaign(kept_in) as table:
        if table.under_way and (table.board.scene.name, table.board.ruleset) == (encounter.name, encounter.ruleset):
            say(f"Going on with {encounter.name}. End or abandon it to begin it anew.")
        else:
            show_lines(table.open(encounter).lines)
        print_ignored_options(encounter.ignored_options())
        play_by_hand(table)


def _play_script(encounter: "Encounter", script: Path, seed: int | None, kept_in: Path | None, as_json: bool) -> None:
    from scathe.files import decode, read_all, read_bytes
    from scathe.table import Campaign
    from scathe.table.scripts import play_script

    with located(script):
        text = decode(read_all(sys.stdin.buffer) if script == _STANDARD_INPUT else read_bytes(script))
    with Campaign(kept_in, seed) as table, table.all_or_nothing():
        events = [table.open(encounter)]
        with located(script):
            events += play_script(table, text)
        state, board = table.state(), table.board
    if as_json:
        print_json(with_ignored_options(state, encounter.ignored_options()))
    else:
        from scathe.cli.output.table_text import show_board, show_lines

        show_lines(line for event in events for line in event.lines)
        show_board(board)
        print_ignored_options(encounter.ignored_options())


def _watch(day: "tuple[Encounter, ...]", seed: int | None, number: int, kept_in: Path | None, as_json: bool) -> None:
    from scathe.lab import play_fight
    from scathe.lab.simulation.summaries import caveats
    from scathe.table import Campaign
    from scathe.table.simulation_replay import open_replay

    played = play_fight(day, seed, number)
    if as_json or kept_in:
        with Campaign(kept_in) as table:
            open_replay(table, day, played.entries, f"{day[0].name[:80]} (seed {played.seed}, fight {number})")
            state = table.state()
    if as_json:
        result = {**state, "seed": played.seed, "fight": number, "winner": played.winner}
        print_json(with_ignored_options(result, caveats(day)["ignored_options"]))
    else:
        from scathe.cli.output.simulated_fight import show

        show(played)
