"""The GM's control over players: who holds a hero, and whether they take their own turns."""

from fastapi import APIRouter

from scathe.roster.values import Flag, Name, Value
from scathe.web.routes.common import change
from scathe.web.state import AppState

router = APIRouter()


class _Permission(Value):
    allowed: Flag


@change(router, "/seats/acting", _Permission)
def let_players_act(app_state: AppState, asked: _Permission) -> None:
    app_state.seats.let_players_act(asked.allowed)


class _Seat(Value):
    hero: Name | None = None
    """The identity of the hero."""


@change(router, "/seats/free", _Seat)
def free_seat(app_state: AppState, asked: _Seat) -> None:
    """Free one character or, with none named, turn every player out."""
    if asked.hero:
        app_state.seats.free(asked.hero)
    else:
        app_state.seats.free_all()
        app_state.auth.change_join_code()
