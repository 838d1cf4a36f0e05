"""The dialog that a page's address names, and what it needs. `about` is its one argument."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scathe.errors import ScatheError
from scathe.files import parse_json
from scathe.roster.corrections import corrections_in_words
from scathe.rules.dice import NONE
from scathe.table import Campaign
from scathe.table.engine.setting_conditions import condition_names
from scathe.table.model.board import Board
from scathe.table.rolls.roll_options import Rolling
from scathe.table.views.cards import card_of
from scathe.table.views.victory import is_being_fought
from scathe.web.services.adding_creatures import Destination
from scathe.web.services.lookups import creature_named
from scathe.web.services.saved_effects import saved_effects
from scathe.web.state import AppState
from scathe.web.views.chosen_attack import member_numbered
from scathe.web.views.command_forms import command_forms
from scathe.web.views.import_preview import import_preview
from scathe.web.views.power_form import modifiers_that_apply, power_form
from scathe.web.views.search import search_of
from scathe.web.views.soak_builder import soak_builder

_PLAIN = ("keys", "players", "commands", "overrule", "paste", "create", "fight", "save_effect")


def dialog_of(
    app_state: AppState, view: Mapping[str, str], board: Board, destination: Mapping[str, str]
) -> dict[str, Any] | None:
    """There is none if its subject has gone, as when another tab removes it."""
    name, about = view.get("dialog", ""), view.get("about", "")
    with suppress(ScatheError, LookupError):
        return {"name": name} | ({} if name in _PLAIN else _subject(app_state, name, about, view, board, destination))
    return None


def _subject(
    app_state: AppState, name: str, about: str, view: Mapping[str, str], board: Board, destination: Mapping[str, str]
) -> dict[str, Any]:
    campaign = app_state.campaign
    match name:
        case "add":
            return {"search": search_of(campaign, view, destination["to"])}
        case "member" if member := member_numbered(board, about):
            return {"member": member, "card": card_of(board, member) if member.is_here else None}
        case "command" if isinstance(given := parse_json(about), dict):
            return _command_form(campaign, board, given)
        case "creature":
            return _creature(campaign, about)
        case "soak_builder":
            in_force = Destination.read(destination).ruleset(campaign)
            return {"builder": soak_builder(app_state, view, in_force, destination["to"])}
        case "entry" if about.isdecimal():
            return {"who": campaign.prepared.get(destination["plan"]).combatants[int(about[:9])]}
        case "imported":
            batch = app_state.batches[about]
            return {"batch": batch, "preview": import_preview(campaign, batch, destination["to"])}
        case "saved_effect" if about in saved_effects(campaign):
            return {"effect": about}
        case "other_rules":
            return {"plan": campaign.prepared.get(about)}
    raise LookupError(name)


def _creature(campaign: Campaign, name: str) -> dict[str, Any]:
    who, is_kept = creature_named(campaign, name), name in campaign.library
    imported = campaign.library.as_imported(name) if is_kept else None
    corrections = corrections_in_words(imported, who) if imported else []
    return {"who": who, "is_kept": is_kept, "is_imported": imported is not None, "corrections": corrections}


def _command_form(campaign: Campaign, board: Board, given: Mapping[str, Any]) -> dict[str, Any]:
    """`given` holds the keys that the button which opened the form had already settled."""
    do, power, left_out = str(given["do"]), None, []
    modifiers = chosen = list(Rolling.read({"modifiers": given.get("modifiers", [])}).modifiers)
    if do in ("power", "action") and "user" in given and do in given:
        power = power_form(board, str(given["user"]), str(given[do]))
        modifiers = modifiers_that_apply(power.written, chosen)
        left_out = [modifier.label for modifier in chosen if modifier.label not in {kept.label for kept in modifiers}]
        left_out += [key for key in ("flanked", "sneak") if given.get(key) and not power.rolls_attack]
    return {
        "form": command_forms()[do],
        "given": given,
        "power": power,
        "choices": _rolls_made(campaign, board) if do == "reroll" else _choices(board, given),
        "modifiers": [modifier.model_dump(exclude_none=True) for modifier in modifiers],
        "left_out": left_out,
        "question": "The fight is not over. Rest anyway?" if do == "rest" and is_being_fought(board) else None,
    }


def _choices(board: Board, given: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs that a form's model leaves as free text, but for which this board has only a few answers."""
    choices: dict[str, Any] = {"name": condition_names(board.ruleset)} if given["do"] == "condition" else {}
    if attacker := given.get("attacker") or given.get("user"):
        attacks = board.combatant(board.find(str(attacker))).attack
        choices["attack"] = {number: attack.name for number, attack in enumerate(attacks, 1)}
    return choices


def _rolls_made(campaign: Campaign, board: Board) -> dict[str, dict[str, str]]:
    """What the last command rolled, and who rolled it."""
    last = campaign.journal.to_undo(board.number)
    rolls = [answer.ask for answer in last.story.answers if not answer.ask.is_choice] if last else []
    rollers = (board.members[roll.who].name for roll in rolls if NONE < roll.who < len(board.members))
    return {
        "roll": {"": "the first d20"} | {roll.label: roll.title for roll in rolls},
        "who": {"": "whoever rolled it"} | {name: name for name in rollers},
    }
