"""Every command of the table, and reading one from JSON."""

from collections.abc import Mapping

from scathe.errors import ScatheError, located, quoted, unknown
from scathe.roster.values import key_name, with_plain_keys
from scathe.table.commands import (
    afflictions,
    checks_and_rolls,
    combatants,
    conditions_and_effects,
    direct_damage,
    fights,
    healing,
    history,
    importing,
    patching_up,
    powers_and_actions,
    resting,
    rules_and_notes,
    strikes,
    text_abilities,
    turn_order,
    wound_editing,
)
from scathe.table.commands.base import Command

__all__ = ["COMMANDS", "Command", "read_command"]

_KINDS: tuple[type[Command], ...] = (
    turn_order.Start,
    turn_order.Next,
    turn_order.Delay,
    turn_order.Act,
    turn_order.Move,
    turn_order.Turn,
    turn_order.Aftermath,
    strikes.Attack,
    strikes.Volley,
    direct_damage.Damage,
    direct_damage.Area,
    direct_damage.Fall,
    strikes.Shield,
    powers_and_actions.Action,
    powers_and_actions.Power,
    text_abilities.Ability,
    checks_and_rolls.Check,
    checks_and_rolls.Roll,
    afflictions.Affliction,
    healing.TempHp,
    healing.Heal,
    healing.Treat,
    healing.FirstAid,
    healing.Assist,
    resting.Wake,
    resting.Noise,
    patching_up.PatchUp,
    resting.Rest,
    resting.Wait,
    conditions_and_effects.Condition,
    conditions_and_effects.Effect,
    wound_editing.Wound,
    combatants.Join,
    importing.Import,
    combatants.Leave,
    combatants.Edit,
    rules_and_notes.Rules,
    rules_and_notes.Note,
    history.Undo,
    history.Redo,
    history.AnswerCommand,
    history.Cancel,
    history.Amend,
    history.Reroll,
    fights.Open,
    fights.Pause,
    fights.Resume,
    fights.End,
    fights.Keep,
)
COMMANDS = {kind.do: kind for kind in _KINDS}
"""Each command by its name, in the order in which the manual and the web table list them."""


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
