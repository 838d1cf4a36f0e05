"""The table as a terminal shows it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from scathe.cli.common import console, inert, print_table, say

if TYPE_CHECKING:
    from scathe.table import Line
    from scathe.table.board import Board
    from scathe.table.view import Card

_STYLES = {"heading": "bold", "narration": "italic cyan", "reminder": "yellow", "sum": "", "change": ""}
_INDENTS = {"heading": "", "reminder": "  ! "}


def show_lines(lines: Iterable["Line"]) -> None:
    texts = [Text(_INDENTS.get(line.kind, "  ") + inert(line.text), _STYLES[line.kind]) for line in lines]
    console().print(Text("\n").join(texts), soft_wrap=True)


def show_board(board: "Board") -> None:
    from scathe.rulesets.ladders import ladder_of
    from scathe.table.numbers import thresholds_count
    from scathe.table.view import cards_of

    scene = board.scene
    say(f"\n{scene.name}" + (f", round {scene.round}" if scene.round else ""), "bold")
    rows = [
        (
            ("> " if card.member.id == scene.turn else "  ") + card.member.name + " (hidden)" * card.member.hidden,
            card.member.side,
            "" if card.member.state.dead else str(card.defense.value),
            "" if card.member.state.dead else _resilience(board, card),
            ", ".join([*(each.text for each in card.badges), *(each.name for each in card.member.wounds)]),
        )
        for card in cards_of(board)
    ]
    resilience = "Hit points" if board.rules.hit_points else board.rules.check_name
    print_table(("  Name", "Side", "AC" if board.rules.pathfinder else "Defense", resilience, "State"), rows, 5)
    if rows and board.ruleset.family == "toughness":
        ladder = " / ".join(row.name.split(",")[0] for row in ladder_of(board.ruleset).rows[1:])
        say(f"  After Toughness come {ladder}, in {thresholds_count(board.rules)}.", "dim")
    show_due(board)


def show_due(board: "Board") -> None:
    from scathe.table.view import due_now

    for line in due_now(board):
        say(f"  ! {line}", "yellow")


def _resilience(board: "Board", card: "Card") -> str:
    if card.guard is None:
        return f"{card.hp} of {card.most_hp}"
    if board.ruleset.family != "toughness":
        return f"{card.guard.value:+}"
    return f"{card.guard.value:+}: {' / '.join(str(each.at) for each in card.thresholds)}"
