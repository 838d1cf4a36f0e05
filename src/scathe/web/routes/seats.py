"""The GM's control over players: who holds a hero, and whether they take their own turns."""

from fastapi import APIRouter

from scathe.roster.values import Flag, Value
from scathe.web.routes.common import change
from scathe.web.state import AppState

router = APIRouter()


class _Permission(Value):
    allowed: Flag


@change(router, "/seats/acting", _Permission)
def let_players_act(app_state: AppState, asked: _Permission) -> None:
    app_state.keys.let_players_act(asked.allowed)
