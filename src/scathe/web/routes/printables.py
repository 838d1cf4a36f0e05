"""Pages for paper: a GM screen for the rules in force, and a card for each combatant."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from scathe.dice.notation import parse_dice
from scathe.rules.state import fresh_state
from scathe.rulesets import Ruleset
from scathe.rulesets.fighters import death_at_of
from scathe.rulesets.ratings import rating_of
from scathe.rulesets.reference import reference_tables
from scathe.table.engine.conditions import condition_names
from scathe.table.model.board import Board
from scathe.table.model.records import Member
from scathe.table.views.condition_help import explanation
from scathe.table.views.current_numbers import Threshold, thresholds_of
from scathe.web.routes.common import CurrentState, page
from scathe.web.views.rules import option_inputs

router = APIRouter()

_COMMON_DICE = ("1d4", "1d6", "1d8", "1d10", "2d6", "3d6", "4d6", "6d6", "10d6", "20d6")
_BOXES = {"hits": 10, "injuries": 6, "bruised": 10, "bloodied": 6, "hurt": 10, "wounded": 3}
_TOLD_ELSEWHERE = ("dying", "dead", "persistent")


@router.get("/screen")
async def screen_page(request: Request, app_state: CurrentState) -> Response:
    ruleset = app_state.campaign.board.ruleset
    shifts = [each for each in option_inputs(ruleset) if each.has_a_dial and each.value]
    return page(
        request,
        app_state,
        "screen.html",
        changed_options={f"{each.name.replace('_', ' ').capitalize()} {each.value:+}": each.help for each in shifts},
        hero_dies_at=death_at_of(ruleset, is_hero=True),
        ratings={dice: rating_of(parse_dice(dice)) for dice in _COMMON_DICE},
        reference=reference_tables(ruleset),
        glossary=_glossary(ruleset),
    )


def _glossary(ruleset: Ruleset) -> dict[str, str]:
    """The conditions that change something under these rules."""
    only_noted = explanation(ruleset, "")
    meanings = {name: explanation(ruleset, name) for name in condition_names(ruleset) if name not in _TOLD_ELSEWHERE}
    return {name: meaning for name, meaning in meanings.items() if meaning != only_noted}


def _when_unhurt(board: Board, member: Member) -> list[Threshold]:
    """A card outlasts the present wounds."""
    unhurt = replace(member, state=fresh_state(board.stats(member)), conditions=(), effects=())
    return thresholds_of(board, unhurt) if board.ruleset.rungs else []


@router.get("/cards")
async def cards_page(request: Request, app_state: CurrentState, plan: str = "") -> Response:
    campaign = app_state.campaign
    board = campaign.preview(campaign.prepared.get(plan)) if plan else campaign.board
    boxes = _BOXES | {"dying": death_at_of(board.ruleset, is_hero=True)}
    return page(
        request,
        app_state,
        "cards.html",
        board=board,
        ruleset=board.ruleset,
        thresholds={each.id: _when_unhurt(board, each) for each in board.present()},
        tallies={name: count for name, count in boxes.items() if name in condition_names(board.ruleset)},
    )
