"""Prints the table's log, combatants and fights in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator

from rich.text import Text

from scathe.cli.output.terminal import console, escape_controls, print_table, say
from scathe.dice.explanation import arithmetic
from scathe.rulesets.ladders import ladder_of
from scathe.table import Campaign, Line
from scathe.table.model.board import Board
from scathe.table.views.cards import Card, cards_of
from scathe.table.views.current_numbers import defense_name, thresholds_count
from scathe.table.views.reminders import due_now
from scathe.wording import counted

_STYLES = {"heading": "bold", "narration": "italic cyan", "reminder": "yellow", "sum": "", "change": ""}
_INDENTS = {"heading": "", "reminder": "  ! "}


def show_lines(lines: Iterable[Line]) -> None:
    """Prints lines of the log. On a terminal, long ones are wrapped between words."""
    out, texts, heading = console(), [], ""
    width = out.width if out.is_terminal else None
    for line in lines:
        if line.kind == "change" and line.text == heading:
            continue
        heading = line.text if line.kind == "heading" else heading
        text = _INDENTS.get(line.kind, "  ") + escape_controls(line.text)
        if width and len(text) > width:
            text = textwrap.fill(text, width, subsequent_indent="    ", break_on_hyphens=False)
        texts.append(Text(text, _STYLES[line.kind]))
    if texts:
        out.print(Text("\n").join(texts), soft_wrap=True)


def show_board(board: Board) -> None:
    scene, rules = board.scene, board.rules
    say(f"\n{scene.name}" + (f", round {scene.round}" if scene.round else ""), "bold")
    rows = [_row(board, card) for card in cards_of(board)]
    print_table(("  Name", "Side", defense_name(rules), _resilience_heading(board), "State"), rows, text_columns=5)
    if rows and board.ruleset.family == "toughness":
        ladder = " / ".join(row.name.split(",")[0] for row in ladder_of(board.ruleset).rows[1:])
        say(f"  The thresholds are for {ladder}, and are measured in {thresholds_count(rules)}.", "dim")
    show_due(board)


def _row(board: Board, card: Card) -> tuple[str, ...]:
    member = card.member
    name = ("> " if member.id == board.scene.turn else "  ") + member.name + (" (hidden)" if member.hidden else "")
    numbers = ("", "") if member.state.dead else (str(card.defense.value), _resilience(board, card))
    state = ", ".join([*(badge.text for badge in card.badges), *card.wounds])
    return name, member.side, *numbers, state


def _resilience_heading(board: Board) -> str:
    if board.rules.hit_points:
        return "Hit points"
    if board.ruleset.family != "toughness":
        return board.rules.check_name
    return "Thresholds" if board.rules.thresholds else "Toughness: thresholds"


def _resilience(board: Board, card: Card) -> str:
    if card.guard is None:
        return f"{card.hp} of {card.max_hp}"
    if board.ruleset.family != "toughness":
        return f"{card.guard.value:+}"
    thresholds = " / ".join(str(threshold.at) for threshold in card.thresholds)
    return thresholds if board.rules.thresholds else f"{card.guard.value:+}: {thresholds}"


def show_due(board: Board) -> None:
    show_lines(Line("reminder", reminder) for reminder in due_now(board))


def show_card(board: Board, card: Card) -> None:
    """Prints what one combatant can do now, and what its conditions mean."""
    show_lines([Line("heading", card.member.name), *(Line("sum", line) for line in _card_lines(board, card))])


def _card_lines(board: Board, card: Card) -> Iterator[str]:
    if card.takes_turns:
        yield f"{counted(card.actions, 'action')} left, and {'its' if card.has_reaction else 'no'} reaction"
    yield arithmetic(card.defense)
    if card.guard and (card.guard.value or not board.rules.thresholds):
        yield arithmetic(card.guard)
    if board.rules.thresholds:
        yield ", ".join(f"{threshold.row} from {threshold.at} damage" for threshold in card.thresholds)
    yield from (f"{attack.name} {attack.bonus.value:+}, {attack.damage}" for attack in card.attacks)
    for power in card.powers:
        left = "" if power.uses_left is None else f", {counted(power.uses_left, 'use')} left"
        yield f"{power.name}: {'ready' if power.ready else 'not ready'}{left}"
    yield from (f"{badge.text} {badge.lasts}".strip() + f": {badge.explanation}" for badge in card.badges)


def show_fights(campaign: Campaign) -> None:
    if fights := campaign.fights():
        say()
        rows = [(fight.number, fight.name, fight.status, fight.rules, fight.round) for fight in fights]
        print_table(("Fight", "Name", "Status", "Rules", "Round"), rows, text_columns=4)
    if prepared := campaign.prepared.names():
        say(f"\nPrepared: {', '.join(prepared)}")
