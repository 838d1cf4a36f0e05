"""All that players are shown. Their page is given these values and nothing else, so a secret is one left out here."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scathe.roster.combatant import PARTY
from scathe.rules.stats import NONE
from scathe.table import Campaign
from scathe.table.engine.masks import told_to_players
from scathe.table.model.board import Board
from scathe.table.model.effects import without_secrets
from scathe.table.model.records import PARTY_SCENE, Member
from scathe.table.replay import is_a_replay
from scathe.table.rolls.answers import Ask
from scathe.table.views.cards import Card, card_of
from scathe.web.security.auth import Keys
from scathe.web.services.replays import board_for_players
from scathe.web.views.uses import Uses, uses_of
from scathe.web.views.wording import signed

_LINES_SHOWN = 8
_PLAIN_TO_SEE = ("prone", "asleep", "frightened", "grabbed", "restrained", "blinded", "shield raised")


class Figure(NamedTuple):
    name: str
    is_hero: bool
    has_turn: bool
    health: str
    marks: list[tuple[str, str]]
    """Each condition, and what it means."""
    wounds: list[str]


class Own(NamedTuple):
    figure: Figure
    numbers: dict[str, object]
    uses: list[Uses]


class Asked(NamedTuple):
    """A roll or a decision that is this player's."""

    name: str
    ask: Ask
    """Its modifier holds only what the player can know of."""
    ticket: str


class PlayersView(NamedTuple):
    in_a_fight: bool
    round: int
    order: list[Figure]
    own: list[Own]
    unclaimed: list[str]
    story: list[str]
    """The latest line first."""
    request: Asked | None


def visible_heroes(board: Board) -> dict[str, Member]:
    """By the names that players know them by."""
    return {each.public_name: each for each in board.present() if each.side == PARTY and not each.hidden}


def players_view(campaign: Campaign, keys: Keys, token: str) -> PlayersView:
    board, mine = board_for_players(campaign), keys.heroes_of(token)
    cards = [_card_without_secrets(board, each) for each in board.in_order() if not each.hidden]
    turn, round_ = _seeming_turn(board)
    figures = {card.member.id: _figure(card, card.member.id == turn) for card in cards}
    heroes = {name: each.identity for name, each in visible_heroes(board).items()}
    own = [card for card in cards if card.member.side == PARTY and heroes[card.public_name] in mine]
    return PlayersView(
        in_a_fight=board.number != PARTY_SCENE,
        round=round_,
        order=list(figures.values()),
        own=[Own(figures[card.member.id], _numbers(board, card), uses_of(board, card.member)) for card in own],
        unclaimed=[name for name, key in heroes.items() if key not in keys.claimed],
        story=_story(campaign, board),
        request=request_of(campaign, keys, token),
    )


def request_of(campaign: Campaign, keys: Keys, token: str) -> Asked | None:
    waiting = campaign.waiting
    if waiting is None or (ask := waiting.story.ask) is None or is_a_replay(campaign, waiting.scene):
        return None
    # A hero who is hidden from the other players is still its own player's to roll for.
    for hero in campaign.fight(waiting.scene).present():
        if hero.id == ask.who and hero.side == PARTY and hero.identity in keys.heroes_of(token):
            return Asked(hero.public_name, ask, keys.ticket(waiting.id))
    return None


def _card_without_secrets(board: Board, member: Member) -> Card:
    """A secret effect must not show in the numbers either."""
    known = without_secrets(board.rules, member, board.fighter_of(member))
    return card_of(board, replace(member, state=known.state))


def _seeming_turn(board: Board) -> tuple[int, int]:
    """During a hidden combatant's turn, it seems to be that of the next one whom players can see."""
    turn, round_ = board.scene.turn, board.scene.round
    if turn == NONE or not board.members[turn].hidden:
        return turn, round_
    place = board.order.index(turn)
    for later, ids in enumerate((board.order[place:], board.order[:place])):
        for member in (board.members[who] for who in ids):
            if member.is_here and not member.hidden and card_of(board, member).takes_turns:
                return member.id, round_ + later
    return NONE, round_


def _figure(card: Card, has_turn: bool) -> Figure:
    """A badge's duration is left out, since it can name whoever caused it."""
    if card.member.side == PARTY:
        marks = [(each.text, each.explanation) for each in card.badges]
        return Figure(card.public_name, True, has_turn, card.health, marks, [each.name for each in card.member.wounds])
    seen = (each for each in card.badges if each.kind in ("condition", "persistent", "shield") and card.takes_turns)
    marks = [(each.name, "") for each in seen if each.name in _PLAIN_TO_SEE or each.kind == "persistent"]
    return Figure(card.public_name, False, has_turn, card.health, marks, [])


def _numbers(board: Board, card: Card) -> dict[str, object]:
    numbers: dict[str, object] = {card.defense.label: card.defense.value}
    if board.rules.thresholds:
        numbers |= {threshold.row.capitalize() + " at": threshold.at for threshold in card.thresholds}
    elif card.guard:
        numbers[card.guard.label] = signed(card.guard.value)
    else:
        numbers["HP"] = f"{card.hp} of {card.most_hp}"
    return numbers | ({"Hero Points": card.member.state.hero_points} if card.combatant.hero_points else {})


def _story(campaign: Campaign, board: Board) -> list[str]:
    """It looks back as far as it must, lest unseen commands push a line off the page, but not past a fight's end.

    Headings are left out: one that was missing would show that a hidden combatant has the turn.
    """
    limit = 4 * _LINES_SHOWN
    waiting = [each for each in (campaign.waiting,) if each and each.scene == board.number]
    while True:
        latest_first = [*waiting, *campaign.log(limit, fight=board.number)[::-1]]
        events = list(takewhile(lambda each: each.scene == board.number, latest_first))
        every = (line for event in events for line in event.lines[::-1] if line.kind != "heading")
        lines = [text for line in every if (text := told_to_players(board, line))]
        if len(lines) >= _LINES_SHOWN or len(events) < len(latest_first) or limit >= campaign.revision:
            return lines[:_LINES_SHOWN]
        limit *= 4
