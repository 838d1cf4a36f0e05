"""`scathe campaign`: look at, play, export, back up and restore a campaign without the web table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scathe.cli.options import CampaignOption, JsonFlag, RulesOption, SetOption, open_encounter
from scathe.cli.output.files import ForceFlag, OutputFile
from scathe.cli.output.terminal import escape_controls, print_ignored_options, print_json, print_table, say
from scathe.errors import ScatheError
from scathe.wording import counted

if TYPE_CHECKING:
    from scathe.table import Campaign

command = typer.Typer(no_args_is_help=True, help="Look at, play, export, back up and restore a campaign.")


def _path_of(campaign: Path | None) -> Path:
    from scathe.table import default_path

    return campaign or default_path()


def open_campaign(campaign: Path | None, create: bool = False) -> "Campaign":
    """The named campaign, or the usual one. A missing file is refused unless it is to be created."""
    from scathe.table import Campaign
    from scathe.table.storage.backups import Backups

    path = _path_of(campaign)
    if not (create or path.exists()):
        if (backups := Backups(path)).latest_good():
            raise ScatheError(f"{path}: has been deleted or moved; {backups.advice()}")
        raise ScatheError(f"{path}: there is no campaign here yet; begin one with `scathe play`, or check --campaign")
    return Campaign(path)


@command.command()
def show(campaign: CampaignOption = None, as_json: JsonFlag = False) -> None:
    """Show the party, the fight being played, and every other fight."""
    from scathe.cli.output.table_text import show_board, show_fights, show_lines
    from scathe.table.engine.game_time import span
    from scathe.table.views.state_json import state_of

    with open_campaign(campaign) as table:
        if as_json:
            listed = {"fights": [fight._asdict() for fight in table.fights()], "prepared": table.prepared.names()}
            print_json({**table.state(), **listed, "party": state_of(table.party)["combatants"]})
            return
        passed, kept = span(table.board.scene.clock), counted(len(table.library), "stat block")
        say(f"{table.path}\nGame time so far: {passed}. The library has {kept}.")
        for board in table.boards:
            show_board(board)
        if table.waiting:
            show_lines(table.waiting.lines)
        show_fights(table)


@command.command()
def prepare(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Encounter files, or names of examples.")],
    campaign: CampaignOption = None,
    rules: RulesOption = None,
    options: SetOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a prepared fight of the same name.")] = False,
) -> None:
    """Keep encounters in the campaign, ready for `open NAME`. One whose name is taken gets a number after it."""
    from scathe.lab.simulation.summaries import caveats
    from scathe.table import PreparedFight
    from scathe.table.scenes.opening_fights import adopted

    encounters = [open_encounter(file, rules, options) for file in files]
    plans = [PreparedFight.of(encounter) for encounter in encounters]
    with open_campaign(campaign, create=True) as table, table.all_or_nothing():
        for plan in plans:
            if replace and plan.name in table.prepared:
                table.prepared.remove(plan.name)
        names = [table.prepared.add(adopted(plan, table.party)).name for plan in plans]
    say(f"Prepared: {', '.join(names)}")
    print_ignored_options(caveats(encounters)["ignored_options"])
    for plan, name in zip(plans, names, strict=True):
        if name.casefold() != plan.name.casefold():
            say(f"Another fight is called {plan.name}, so this one is {name}. To replace that one, add --replace.")


@command.command()
def do(
    lines: Annotated[
        list[str] | None, typer.Argument(metavar="[COMMAND]...", help="Shorthand or JSON, each in quotes.")
    ] = None,
    campaign: CampaignOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Carry out table commands. If one is refused, none is kept. With no commands, type them one at a time."""
    from scathe.cli.output.table_text import show_lines
    from scathe.table.scripts import play_script

    with open_campaign(campaign, create=True) as table:
        if not lines:
            from scathe.cli.prompt import play_by_hand

            play_by_hand(table)
            return
        with table.all_or_nothing():
            events = list(play_script(table, "\n".join(lines)))
        if as_json:
            print_json(table.state())
        else:
            show_lines(line for event in events for line in event.lines)


@command.command()
def export(
    out: Annotated[Path | None, typer.Argument(help="A .md or .jsonl file. Without one, it is printed.")] = None,
    fight: Annotated[int | None, typer.Option(help="Which fight. The default is the latest; 0 is the party.")] = None,
    jsonl: Annotated[bool, typer.Option("--jsonl", help="Write JSON Lines and not Markdown.")] = False,
    players: Annotated[bool, typer.Option("--players", help="Write only what the players were shown.")] = False,
    force: ForceFlag = False,
    campaign: CampaignOption = None,
) -> None:
    """Write a fight's log as Markdown or as JSON Lines."""
    from scathe.table.views.log_export import as_json_lines, as_markdown

    if out and out.suffix.lower() not in (".md", ".txt", ".jsonl"):
        raise ScatheError(f"{out}: a log is Markdown or JSON Lines; end the name with .md or .jsonl")
    jsonl |= out is not None and out.suffix.lower() == ".jsonl"
    if jsonl and players:
        raise ScatheError("--players: JSON Lines hold the GM's secrets; export Markdown for the players")
    with open_campaign(campaign) as table:
        if fight is None and not table.in_a_fight:
            fight = table.journal.last_scene
        text = as_json_lines(table, fight) if jsonl else as_markdown(table, fight, players)
    if out:
        OutputFile(out, "campaign export", force).write(text)
    print(escape_controls(f"Written to {out}.\n" if out else text), end="")


@command.command()
def backup(to: Annotated[Path, typer.Argument(help="Where the copy goes.")], campaign: CampaignOption = None) -> None:
    """Check the campaign, and copy it to a new file, which opens like the original."""
    from scathe.files import write_whole

    if to.exists():
        raise ScatheError(f"{to}: is already there, and a backup replaces nothing; name a new file")
    with open_campaign(campaign) as table:
        write_whole(to, table.as_bytes())
    say(f"Copied to {to}.")


@command.command()
def backups(campaign: CampaignOption = None) -> None:
    """List the backups that have been kept beside the campaign, and check each."""
    from scathe.table.storage.backups import Backups, is_good

    kept = Backups(_path_of(campaign))
    rows = [
        (backup.local_time, "good" if is_good(backup.path) else "unreadable", backup.path.name) for backup in kept.all()
    ]
    if rows:
        print_table(("Made", "Check", "File"), rows, text_columns=3)
    say(f"{len(rows)} in {kept.folder}.")


@command.command()
def restore(
    backup: Annotated[
        Path | None, typer.Argument(help="The copy to go back to. The default is the last good backup.")
    ] = None,
    campaign: CampaignOption = None,
) -> None:
    """Go back to a backup. The present file is kept among the backups."""
    from scathe.table.storage.backups import Backups

    path = _path_of(campaign)
    kept = Backups(path)
    chosen = kept.find(backup)
    set_aside = kept.restore(chosen)
    say(f"Restored {path} from {chosen}.")
    if set_aside:
        say(f"The file that was there is kept as {set_aside}.")
