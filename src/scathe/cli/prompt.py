"""Playing at the keyboard, in shorthand."""

import sys
from collections.abc import Iterator
from itertools import dropwhile

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from scathe.cli.common import inert, say
from scathe.cli.tableside import show_board, show_due, show_lines
from scathe.errors import ScatheError
from scathe.rules.stats import NONE
from scathe.table import Campaign
from scathe.table.shorthand import EXAMPLES

_CHANGE_THE_BOARD = ("start", "next", "delay", "act", "open", "pause", "resume", "end")


class _Shorthand(Completer):
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        for each in self._campaign.complete(line):
            yield Completion(each.text, each.start - len(line), display_meta=each.kind)


def play_by_hand(campaign: Campaign) -> None:
    if not sys.stdin.isatty():
        raise ScatheError("there is no keyboard to play at; give the commands as arguments, or in a script")
    session = PromptSession[str](completer=_Shorthand(campaign), complete_while_typing=False)
    show_board(campaign.board)
    kept = f"Each command is saved in {campaign.path}." if campaign.path else "Nothing is saved without --campaign."
    say(f"\nTab completes, ? gives examples, an empty line shows the table, and quit leaves. {kept}", "dim")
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
        return "yes or no: " if ask.is_choice else "total, n and the face, or Enter to roll: "
    return "scathe: " if scene.turn == NONE else f"{inert(campaign.board.members[scene.turn].name)}: "


def respond(campaign: Campaign, line: str) -> None:
    if line.lower() in ("?", "help"):
        for heading, examples in EXAMPLES.items():
            say(f"\n{heading}", "bold")
            for example, meaning in examples:
                say(f"  {example:<46}{meaning}")
        return
    if not line and not campaign.waiting:
        show_board(campaign.board)
        return
    shown = {each.text for each in campaign.waiting.lines[:-1]} if campaign.waiting else set()
    try:
        event = campaign.apply(line or {"do": "answer"})
    except ScatheError as error:
        say(error, "red")
        return
    show_lines(dropwhile(lambda each: each.text in shown, event.lines))
    if not campaign.waiting and event.story.command["do"] in _CHANGE_THE_BOARD:
        (show_due if event.story.command["do"] == "next" else show_board)(campaign.board)
