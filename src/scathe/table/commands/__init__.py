"""Every command of the table, and reading one from JSON."""

from collections.abc import Mapping

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.roster.values import key_name, with_plain_keys
from scathe.table.commands import attacks, care, history, marks, order, roster
from scathe.table.commands.base import Command

__all__ = ["COMMANDS", "Command", "read_command"]

_KINDS: tuple[type[Command], ...] = (
    *(order.Start, order.Next, order.Delay, order.Act, order.Move, order.Turn, order.Aftermath),
    *(attacks.Attack, attacks.Volley, attacks.Damage, attacks.Area, attacks.Fall, attacks.Power, attacks.Shield),
    *(care.Heal, care.Treat, care.FirstAid, care.Assist, care.Wake, care.Noise, care.Rest, care.Wait),
    *(marks.Condition, marks.Effect, marks.Wound),
    *(roster.Join, roster.Leave, roster.Edit, roster.Rules, roster.Note),
    *(history.Undo, history.Redo, history.Answer, history.Cancel, history.Amend, history.Reroll),
    *(history.Open, history.Pause, history.Resume, history.End),
)
COMMANDS = {kind.do: kind for kind in _KINDS}


def read_command(data: object) -> Command:
    if isinstance(data, Command):
        return data
    if not isinstance(data, Mapping):
        raise ScatheError(f'{quoted(data)} is not a command; write one like {{"do": "next"}}')
    keys = with_plain_keys(data)
    if "do" not in keys:
        raise ScatheError('do: is missing; say what to do, like {"do": "next"}')
    name = keys.pop("do")
    if key_name(name) not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    with located(key_name(name)):
        return COMMANDS[key_name(name)].read({key: value for key, value in keys.items() if value is not None})
