"""What a player can send to the table: an awaited roll and, if the GM allows it, a move or a reaction.

No request holds a command. Each names something that the page offered, and the command is built here.
"""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Request
from pydantic import Field

from scathe.errors import ScatheError
from scathe.roster.values import Amount, Flag, Modifier, Name, Value
from scathe.table import Event, StaleRevisionError
from scathe.table.rolls.answers import Answer, Ask, index_of_awaited
from scathe.table.rolls.declared_damage import check_one_roll
from scathe.table.rolls.declared_totals import faces_behind, shared_out
from scathe.table.rolls.roll_options import MAX_NAMES
from scathe.web.routes.common import CurrentState
from scathe.web.routes.players import PLAYERS_PATH, Token
from scathe.web.security.allowed_moves import NOT_YOUR_TURN, AllowedMoves
from scathe.web.security.request_checks import json_of
from scathe.web.services.delaying import set_acting_next
from scathe.web.services.player_offers import checks_by
from scathe.web.services.player_turns import Seat
from scathe.web.state import AppState, Reply
from scathe.web.views.players import public_lines

router = APIRouter(prefix=PLAYERS_PATH)

_LINES_IN_A_NOTICE = 3


class _Ticketed(Value):
    ticket: Name


class _MoveRequest(_Ticketed):
    move: Name
    targets: Annotated[tuple[Name, ...], Field(max_length=MAX_NAMES)] = ()
    flanked: Flag = False


@router.post("/move", response_model=None)
async def make_move(request: Request, app_state: CurrentState, token: Token) -> Reply:
    asked = _MoveRequest.read(await json_of(request))
    seat, request_id = _acting_seat(app_state, token), _request_id(request, app_state, token)
    if request_id and app_state.campaign.journal.requested(request_id):
        return {}
    turn = seat.own_turn()
    if turn is None:
        raise StaleRevisionError(NOT_YOUR_TURN)
    if turn.ticket != asked.ticket:
        raise StaleRevisionError("your turn has moved on since that was shown; look again")
    move = next((move for move in AllowedMoves(seat.board, turn.hero) if move.key == asked.move), None)
    if move is None:
        raise ScatheError("that is not one of your moves; pick from those that are shown")
    event = seat.make_move(turn.hero, move.aimed_at(asked.targets, asked.flanked), request_id)
    app_state.changed()
    return _notice(seat, event, checks_by(turn.hero.id, event))


@router.post("/offer", response_model=None)
async def take_offer(request: Request, app_state: CurrentState, token: Token) -> Reply:
    asked = _Ticketed.read(await json_of(request))
    seat = _acting_seat(app_state, token)
    taken = next((offer for offer in seat.open_offers() if offer.ticket == asked.ticket), None)
    if taken is None:
        raise StaleRevisionError("that is no longer on offer; tell the GM if you still want it")
    event = seat.take_offer(taken)
    app_state.changed()
    return _notice(seat, event, checks_by(taken.offer.who, event) if taken.is_reroll else [])


class _ReturnFromDelay(Value):
    name: Name
    wanted: Flag


@router.post("/act-next", response_model=None)
async def ask_to_act_next(request: Request, app_state: CurrentState, token: Token) -> Reply:
    asked = _ReturnFromDelay.read(await json_of(request))
    seat = _acting_seat(app_state, token)
    hero = next((hero for hero in seat.delaying_heroes() if hero.public_name == asked.name), None)
    if hero is None:
        raise StaleRevisionError("that is not a hero of yours who is delaying; look again")
    set_acting_next(app_state.campaign, seat.board, hero, asked.wanted)
    app_state.player_chose()
    return {}


def _acting_seat(app_state: AppState, token: str) -> Seat:
    if not app_state.seats.players_may_act:
        raise HTTPException(403, "the GM enters what heroes do at this table; say what you want to do")
    return Seat(app_state, token)


def _request_id(request: Request, app_state: AppState, token: str) -> str | None:
    """A retry repeats its key. That is mixed with the token, so that it can match nobody else's request."""
    key = request.headers.get("idempotency-key")
    return key and app_state.auth.ticket(token, key)


def _notice(seat: Seat, event: Event, rolled_for_them: list[Answer]) -> Reply:
    """What the table rolled for the player, and what came of it. On a phone the narration may be out of view."""
    faces = ", then ".join(" + ".join(map(str, answer.faces)) for answer in rolled_for_them if answer.faces)
    told = [] if event.story.ask else public_lines(seat.campaign.fight(event.scene), [event])[-_LINES_IN_A_NOTICE:]
    return {"notice": "\n".join([f"You rolled {faces}", *told] if faces else told)}


class _Reply(_Ticketed):
    """With nothing but the ticket, the table rolls, or the decision is no."""

    faces: Annotated[tuple[Amount, ...], Field(max_length=100)] = ()
    total: Modifier | None = None
    choice: Flag = False


@router.post("/answer", response_model=None)
async def answer(request: Request, app_state: CurrentState, token: Token) -> Reply:
    reply = _Reply.read(await json_of(request))
    seat, waiting = Seat(app_state, token), app_state.campaign.waiting
    awaited = seat.awaited_answer()
    if waiting is None or awaited is None or awaited.ticket != reply.ticket:
        raise StaleRevisionError("that roll is not waiting for you; it may have been made already")
    ask = awaited.ask
    dice = [] if ask.is_choice else _dice_of(reply, ask)
    try:
        event = app_state.apply({"do": "answer", "dice": dice, "choice": reply.choice and ask.is_choice})
    except ScatheError:  # Its words are for the GM, and could hold a secret.
        raise ScatheError("the table could not take that; tell the GM what you rolled") from None
    is_rolled_for_them = not (dice or ask.is_choice)
    index = index_of_awaited(waiting.story.answers)
    return _notice(seat, event, [event.story.answers[index]] if is_rolled_for_them else [])


def _dice_of(reply: _Reply, ask: Ask) -> list[object]:
    """The reply as a command's dice. It is checked here, where a refusal can hold only what the player knows."""
    faces = _faces_of(reply, ask)
    if reply.total is None:
        return list(faces)
    if ask.is_check:
        faces_behind(ask, reply.total, faces)
    else:
        check_one_roll(ask, reply.total, faces)
    return [{"total": reply.total} | ({"natural": faces[0]} if faces and ask.is_check else {})]


def _faces_of(reply: _Reply, ask: Ask) -> tuple[int, ...]:
    """One number for several dice is their sum. More faces than were asked for would go to someone else's roll."""
    faces = shared_out(reply.faces[0], ask.count) if len(reply.faces) == 1 else reply.faces
    if len(faces) not in (0, ask.count) or not all(1 <= face <= ask.sides for face in faces):
        raise ScatheError(f"that cannot be rolled; give what the dice show, {ask.count} to {ask.count * ask.sides}")
    return faces
