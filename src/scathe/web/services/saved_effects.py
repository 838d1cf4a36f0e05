"""Effects that the GM has saved under a name, to use again on anyone in any fight."""

from collections.abc import Mapping
from typing import Any

from scathe.errors import ScatheError, quoted, unknown
from scathe.table import Campaign
from scathe.table.model.board import Board
from scathe.table.model.command_keys import without
from scathe.table.model.events import Event
from scathe.table.model.names import normalized_name

MAX_SAVED_EFFECTS = 200
_SETTING = "saved effects"
_KINDS = ("effect", "condition", "damage", "area", "fall", "heal", "temp_hp")
_FOR_ONE_USE = ("target", "targets", "dice", "spare_faces", "outcome", "outcomes", "ask", "ask_choices", "choices")

_Command = dict[str, Any]


def can_be_saved(event: Event | None) -> bool:
    return event is not None and event.story.command["do"] in _KINDS and not event.story.command.get("end")


def saved_effects(campaign: Campaign) -> dict[str, _Command]:
    """Each one's command without its targets, by name."""
    return dict(campaign.setting(_SETTING, {}))


def save_last_effect(campaign: Campaign, board: Board, name: str) -> None:
    last, saved = campaign.journal.to_undo(board.number), saved_effects(campaign)
    if last is None or not can_be_saved(last):
        raise ScatheError("the last command was not an effect, a condition, damage or healing; give one first")
    command = _for_anyone(last.story.command)
    if (taken := _saved_as(saved, name)) and saved[taken] != command:
        raise ScatheError(f"name: another effect is saved as {quoted(taken)}; choose another name, or forget that one")
    if len(saved) >= MAX_SAVED_EFFECTS:
        raise ScatheError(f"a campaign keeps at most {MAX_SAVED_EFFECTS} saved effects; forget one first")
    campaign.set_setting(_SETTING, saved | {taken or name: command})


def forget_effect(campaign: Campaign, name: str) -> None:
    saved = saved_effects(campaign)
    if (taken := _saved_as(saved, name)) is None:
        raise unknown("saved effect", name, saved)
    campaign.set_setting(_SETTING, without(saved, taken))


def with_saved_effect(campaign: Campaign, board: Board, command: _Command) -> _Command:
    """An `effect` command that gives only a saved name and its targets stands for the effect that was saved."""
    if command.get("do") != "effect" or any(without(command, "do", "name", "target", "targets").values()):
        return command
    saved = saved_effects(campaign)
    if (taken := _saved_as(saved, str(command.get("name")))) is None:
        return command
    effect = saved[taken] | without(command, "do", "name", *(key for key, value in command.items() if not value))
    if effect.get("until", {}).get("of"):
        user = board.members[board.scene.turn].name if board.scene.turn >= 0 else None
        effect["until"] = effect["until"] | {"of": user}
    return effect


def _for_anyone(command: Mapping[str, Any]) -> _Command:
    """A duration that was counted in the target's own turns is counted in those of each new target."""
    kept = {key: value for key, value in without(command, *_FOR_ONE_USE).items() if value is not None}
    if "until" in kept and kept["until"].get("of") in (command.get("target"), *command.get("targets", ())):
        kept["until"] = without(kept["until"], "of")
    return kept


def _saved_as(saved: Mapping[str, _Command], name: str) -> str | None:
    return next((taken for taken in saved if normalized_name(taken) == normalized_name(name)), None)
