"""A player's wish to stop delaying. It waits for the end of the present turn, which is not that player's to end."""

from collections.abc import Mapping
from typing import Any

from scathe.table import Campaign
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.web.services.turn_key import turn_key

_SETTING = "acting next"


def is_delaying(member: Member) -> bool:
    return member.delay == "waiting" and member.is_here and not member.state.unconscious


def acting_next(campaign: Campaign, board: Board) -> list[Member]:
    """The heroes who have asked to act after the turn that it is on this board, in the order in which they asked."""
    asked = campaign.setting(_SETTING, {})
    heroes = (board.members[who] for who in asked.get(turn_key(board), ()) if who < len(board.members))
    return list(filter(is_delaying, heroes))


def set_acting_next(campaign: Campaign, board: Board, hero: Member, is_wanted: bool) -> None:
    others = [other.id for other in acting_next(campaign, board) if other.id != hero.id]
    campaign.set_setting(_SETTING, {turn_key(board): [*others, hero.id] if is_wanted else others})


def with_return_from_delay(campaign: Campaign, command: Mapping[str, Any]) -> dict[str, Any]:
    """Ending the turn gives the next one to the first hero who has asked for it."""
    waiting = acting_next(campaign, campaign.board) if command.get("do") == "next" else []
    return {**command, "do": "act", "target": waiting[0].name} if waiting else dict(command)
