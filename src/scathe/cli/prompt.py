"""Playing at the keyboard, in shorthand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from scathe.cli.output.table_text import show_board, show_card, show_due, show_fights, show_lines
from scathe.cli.output.terminal import escape_controls, is_interactive, print_table, say
from scathe.encounters import example_names, load_encounter
from scathe.errors import ScatheError
from scathe.files import is_file
from scathe.rules.dice import NONE
from scathe.table import Campaign, Event, Line
from scathe.table.commands import read_command
from scathe.table.commands.fights import Open
from scathe.table.commands.history import AnswerCommand
from scathe.table.shorthand import EXAMPLES
from scathe.table.shorthand.offers import how_to_choose
from scathe.table.views.cards import card_of

_CHANGE_THE_ORDER = ("start", "delay", "act")
_EVENTS_RECALLED = 10
_LOOKING = (
    ("show ogre 2", "Show its attacks, powers and conditions. `show` or an empty line shows the whole table"),
    ("log", f"Show the last {_EVENTS_RECALLED} commands, and what came of them"),
    ("fights", "List every fight, with the number that `resume` takes"),
    ("? heal", "Show only the examples that have this word"),
    ("quit", "Leave the fight as it stands"),
)


class _Shorthand(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        for found in self._campaign.complete(line):
            yield Completion(found.text, found.start - len(line), display_meta=found.kind)


def play_by_hand(campaign: Campaign) -> None:
    if not is_interactive():
        raise ScatheError("there is no keyboard to play at; give the commands as arguments, or in a script")
    session = PromptSession[str](completer=_Shorthand(campaign), complete_while_typing=False)
    show_board(campaign.board)
    kept = f"Each command is saved in {campaign.path}." if campaign.path else "Nothing is saved without --campaign."
    say(f"\nTab completes, ? gives examples, an empty line shows the table, and quit leaves.\n{kept}", "dim", wrap=True)
    if campaign.waiting:
        show_lines(campaign.waiting.lines)
    while True:
        try:
            line = session.prompt(_prompt(campaign)).strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if line.lower() in ("quit", "exit", "q"):
            return
        respond(campaign, line)


def _prompt(campaign: Campaign) -> str:
    scene = campaign.board.scene
    if campaign.waiting and (ask := campaign.waiting.story.ask):
        return "yes or no: " if ask.is_choice else "total (23), face (n17), or Enter to roll: "
    return "scathe: " if scene.turn == NONE else f"{escape_controls(campaign.board.members[scene.turn].name)}: "


def respond(campaign: Campaign, line: str) -> None:
    try:
        if not _show_if_asked(campaign, line):
            _carry_out(campaign, line)
    except ScatheError as error:
        say(error, "red", wrap=True)


def _show_if_asked(campaign: Campaign, line: str) -> bool:
    """Answer a line that only asks to see something. Returns false if it is not such a line."""
    match line.lower().replace("?", "help ", 1).split():
        case ["help", *words]:
            _show_examples(" ".join(words))
        case [] if campaign.waiting:
            return False
        case [] | ["show" | "status"]:
            show_board(campaign.board)
        case ["show", *words]:
            for member in campaign.members_named(" ".join(words)):
                show_card(campaign.board, card_of(campaign.board, member))
        case ["log"]:
            show_lines(logged for event in campaign.log(_EVENTS_RECALLED) for logged in event.lines)
        case ["fights"]:
            show_fights(campaign)
        case _:
            return False
    return True


def _show_examples(word: str) -> None:
    every = EXAMPLES | {"Looking": _LOOKING}
    fitting = {
        heading: [example for example in examples if word in " ".join((heading, *example)).lower()]
        for heading, examples in every.items()
    }
    for heading, examples in (fitting if any(fitting.values()) else every).items():
        if examples:
            say()
            print_table((heading, ""), examples, text_columns=2)


def _carry_out(campaign: Campaign, line: str) -> None:
    scene, waiting = campaign.board.number, campaign.waiting
    event = _apply(campaign, line)
    show_lines(_unseen_lines(event.lines, waiting.lines[:-1] if waiting else ()))
    if campaign.waiting:
        return
    if offers := event.story.offers:
        hint = "`yes` to take that" if len(offers) == 1 else how_to_choose(campaign.board, offers)
        say(f"  Type {hint}.", "dim", wrap=True)
    if campaign.board.number != scene or event.story.command["do"] in _CHANGE_THE_ORDER:
        show_board(campaign.board)
    elif event.story.command["do"] == "next":
        show_due(campaign.board)


def _unseen_lines(lines: Sequence[Line], shown: Sequence[Line]) -> Iterator[Line]:
    """An answer plays its command again from the start, so what was shown before the question is left out."""
    same = len(list(takewhile(bool, map(eq, lines, shown))))
    told = [line.text for line in shown[same:] if line.kind == "narration"]
    for line in lines[same:]:
        text = line.text.removeprefix(told.pop(0)).lstrip() if told and line.kind == "narration" else line.text
        if text:
            yield replace(line, text=text)


def _apply(campaign: Campaign, line: str) -> Event:
    """Apply the line. Here `open` can also name an encounter file or an example, which it cannot on the web."""
    command = read_command(campaign.parse(line)) if line else AnswerCommand()
    if isinstance(command, Open) and (name := command.prepared) and _is_an_encounter_to_load(campaign, name):
        return campaign.open(load_encounter(name), command.trial)
    return campaign.apply(command)


def _is_an_encounter_to_load(campaign: Campaign, name: str) -> bool:
    return name not in campaign.prepared and (name in example_names() or is_file(Path(name)))
