"""Every command of the table, and reading one from JSON."""

from collections.abc import Mapping

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.roster.values import key_name, with_plain_keys
from scathe.table.commands import (
    abilities,
    attacks,
    checks,
    conditions,
    damage,
    healing,
    history,
    importing,
    patching_up,
    powers,
    resting,
    roster,
    rules_and_notes,
    turn_order,
    wounds,
)
from scathe.table.commands.base import Command

__all__ = ["COMMANDS", "Command", "read_command"]

_KINDS: tuple[type[Command], ...] = (
    *(
        turn_order.Start,
        turn_order.Next,
        turn_order.Delay,
        turn_order.Act,
        turn_order.Move,
        turn_order.Turn,
        turn_order.Aftermath,
    ),
    *(attacks.Attack, attacks.Volley, damage.Damage, damage.Area, damage.Fall, attacks.Shield),
    *(powers.Action, powers.Power, abilities.Ability, checks.Check, checks.Roll),
    *(abilities.Affliction, abilities.TempHp),
    *(
        healing.Heal,
        healing.Treat,
        healing.FirstAid,
        healing.Assist,
        resting.Wake,
        resting.Noise,
        patching_up.PatchUp,
        resting.Rest,
        resting.Wait,
    ),
    *(conditions.Condition, conditions.Effect, wounds.Wound),
    *(roster.Join, importing.Import, roster.Leave, roster.Edit, rules_and_notes.Rules, rules_and_notes.Note),
    *(history.Undo, history.Redo, history.AnswerCommand, history.Cancel, history.Amend, history.Reroll),
    *(history.Open, history.Pause, history.Resume, history.End, history.Keep),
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
