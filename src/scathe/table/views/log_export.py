"""Exports a fight's log as Markdown or as JSON Lines."""

import json
import re

from scathe.table.campaign import Campaign
from scathe.table.model.board import Board
from scathe.table.model.command_keys import CommandKeys, without
from scathe.table.model.dealt_wounds import wounds_in_words
from scathe.table.model.events import Line, Story
from scathe.table.rolls.answers import as_dice
from scathe.table.scenes.switching import CATCH_UP
from scathe.table.views.player_log import text_for_players
from scathe.table.views.status_text import health_in_words

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_STYLES = {"heading": "\n**{}**\n", "narration": "- *{}*", "reminder": "- ({})"}


def _as_json_escape(control: re.Match[str]) -> str:
    return f"\\u{ord(control[0]):04x}"


def _text(text: str) -> str:
    """Users' text on one line, with nothing in it that Markdown or a terminal would act on."""
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(_as_json_escape, " ".join(text.split())))


def as_markdown(campaign: Campaign, fight: int | None = None, for_players: bool = False) -> str:
    """The whole fight, round by round. `for_players` gives only what they were shown."""
    board = campaign.fight(fight)
    parts = ["# The fight" if for_players else f"# {_text(board.scene.name)}\n\nRules: {_text(board.ruleset.title)}"]
    present_round = 0
    for event in campaign.log(fight=board.number):
        if event.scene == board.number and event.story.round != present_round:
            present_round = event.story.round
            parts.append(f"\n## Round {present_round}\n")
        parts += [_line(board, line, for_players) for line in event.lines if event.standing == "done"]
    if not for_players:
        parts.append("\n## As it stands\n\n| Combatant | Side | State | Wounds |\n|---|---|---|---|")
        for member in board.in_order():
            wounds = ", ".join(wounds_in_words(member))
            cells = member.name, member.side, health_in_words(board, member), wounds
            parts.append(f"| {' | '.join(map(_text, cells))} |")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(filter(None, parts))) + "\n"


def _line(board: Board, line: Line, for_players: bool) -> str:
    text = text_for_players(board, line) if for_players else line.text
    return _STYLES.get(line.kind, "- {}").format(_text(text)) if text and text.strip() else ""


def as_json_lines(campaign: Campaign, fight: int | None = None) -> str:
    """Each command that was not undone, with its dice and its log lines under `told`. It can be run as a script."""
    number = campaign.fight(fight).number
    events = (event for event in campaign.log(fight=number) if event.standing == "done" and event.scene == number)
    stories = (event.story for event in events if event.story.command["do"] != CATCH_UP)
    lines = (json.dumps(_script_line(story), ensure_ascii=False) for story in stories)
    return "".join(_CONTROL.sub(_as_json_escape, line) + "\n" for line in lines)


def _script_line(story: Story) -> CommandKeys:
    return with_its_dice(story) | {"told": [line.text for line in story.lines]}


def with_its_dice(story: Story) -> CommandKeys:
    """The command with all its rolls and decisions, so that it does the same when it is given again."""
    command = without(story.command, "dice", "ask", "ask_choices")
    if dice := list(as_dice(story.answers)):
        command["dice"] = dice
    if choices := [answer.chosen for answer in story.answers if answer.is_choice]:
        command["choices"] = choices
    return command
