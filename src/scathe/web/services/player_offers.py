"""What a player can still add to the last command that players were told of: a reaction, or a Hero Point's reroll.

Commands that players are not told of leave these offers open, since one that lapsed would give such a command away.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.table import Campaign, Event
from scathe.table.model.board import Board
from scathe.table.model.events import Offer
from scathe.table.model.member import Member
from scathe.table.rolls.answers import Answer
from scathe.table.scenes.switching import INVOLVING_OTHER_SCENES
from scathe.table.views.log_export import with_its_dice
from scathe.web.services.known_board import visible_turn

_MAX_UNTOLD_COMMANDS = 20


class LastTold(NamedTuple):
    event: Event
    untold: list[Event]
    """The commands since, oldest first."""


def last_told(campaign: Campaign) -> LastTold | None:
    """There is none once players have seen the turn move on."""
    board, untold = campaign.board, list[Event]()
    for event in reversed(campaign.log(_MAX_UNTOLD_COMMANDS + 1)):
        if event.scene != board.number or event.standing != "done":
            break
        if _is_told(event):
            then = campaign.journal.board_as_of(board.number, event.id) if untold else board
            return LastTold(event, untold[::-1]) if visible_turn(then) == visible_turn(board) else None
        untold.append(event)
    return None


def _is_told(event: Event) -> bool:
    is_narrated = any(line.public and line.kind != "heading" for line in event.lines)
    return is_narrated or any(offer.for_player for offer in event.story.offers)


def reactions_for(board: Board, hero: Member, event: Event) -> Iterator[Offer]:
    """The command is played again with the reactions already taken, so an earlier one would make two."""
    reactions = {"Shield Block", *(power.name for power in board.stats(hero).powers if power.reaction)}
    for offer in event.story.offers:
        if offer.for_player and offer.who == hero.id and not (hero.state.reaction_used and offer.label in reactions):
            yield offer


def rerolls_for(board: Board, hero: Member, event: Event) -> Iterator[Offer]:
    """One for each check that the hero rolled. A roll that players were not told of is secret."""
    is_told_of = any(line.public and who == hero.id for line in event.lines for who, _ in line.named or ())
    if not (board.rules.pathfinder and hero.state.hero_points and is_told_of):
        return
    if hero.id in event.story.hero_points_spent:
        return
    labels = [answer.label for answer in checks_by(hero.id, event)]
    for index, label in enumerate(labels):
        nth = labels[: index + 1].count(label)
        command = {"do": "reroll", "who": hero.name, "roll": label, "nth": nth, "hero_point": True}
        yield Offer(f"the {label}" if labels.count(label) == 1 else f"{label} {nth}", hero.id, command, True)


def checks_by(who: int, event: Event) -> list[Answer]:
    return [answer for answer in event.story.answers if answer.who == who and answer.ask.is_check]


def apply_to_last_told(campaign: Campaign, command: Mapping[str, object], told: LastTold) -> Event:
    """The untold commands are undone first, and then given again with the same dice. Call it inside a transaction."""
    if any(
        event.story.command["do"] in INVOLVING_OTHER_SCENES or event.story.hero_points_spent for event in told.untold
    ):
        raise ScatheError("a later command cannot be given again")
    while (last := campaign.journal.to_undo(told.event.scene)) and last.id != told.event.id:
        campaign.apply({"do": "undo"})
    amended = campaign.apply(command)
    for event in told.untold:
        campaign.apply(with_its_dice(event.story))
    return amended
