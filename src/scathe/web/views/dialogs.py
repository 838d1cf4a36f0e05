"""The dialog that a page's address names, and what it needs. `about` is its one argument."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from scathe.errors import ScatheError
from scathe.files import parse_json
from scathe.rules.stats import NONE
from scathe.table import Campaign
from scathe.table.engine.attacks import place_named
from scathe.table.engine.conditions import condition_names
from scathe.table.model.board import Board
from scathe.table.views.cards import card_of
from scathe.web.services.saved_items import creature_named
from scathe.web.state import AppState
from scathe.web.views.chosen_attack import member_numbered
from scathe.web.views.command_forms import command_forms
from scathe.web.views.import_preview import import_preview
from scathe.web.views.search import search_of
from scathe.web.views.stat_blocks import harm_in_words

_PLAIN = ("keys", "players", "commands", "overrule", "paste", "create", "fight")


def dialog_of(
    app_state: AppState, view: Mapping[str, str], board: Board, place: Mapping[str, str]
) -> dict[str, Any] | None:
    """There is none if its subject has gone, as when another tab removes it."""
    name, about = view.get("dialog", ""), view.get("about", "")
    with suppress(ScatheError, LookupError):
        return {"name": name} | ({} if name in _PLAIN else _subject(app_state, name, about, view, board, place))
    return None


def _subject(
    app_state: AppState, name: str, about: str, view: Mapping[str, str], board: Board, place: Mapping[str, str]
) -> dict[str, Any]:
    campaign = app_state.campaign
    match name:
        case "add":
            return {"search": search_of(campaign, view, place["to"])}
        case "member" if member := member_numbered(board, about):
            return {"member": member, "card": card_of(board, member) if member.is_here else None}
        case "command" if isinstance(given := parse_json(about), dict):
            form, power = command_forms()[str(given["do"])], _power_of(board, given)
            choices = _rolls_made(campaign, board) if given["do"] == "reroll" else _choices(board, given)
            return {"form": form, "given": given, "power": power, "choices": choices}
        case "creature":
            return {"who": creature_named(campaign, about), "is_kept": about in campaign.library}
        case "entry" if about.isdecimal():
            return {"who": campaign.prepared.get(place["plan"]).combatants[int(about[:9])]}
        case "imported":
            batch = app_state.batches[about]
            return {"batch": batch, "preview": import_preview(campaign, batch, place["to"])}
        case "other_rules":
            return {"plan": campaign.prepared.get(about)}
    raise LookupError(name)


def _choices(board: Board, given: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs that a form's model leaves as free text, but for which this board has only a few answers."""
    choices: dict[str, Any] = {"name": condition_names(board.ruleset)} if given["do"] == "condition" else {}
    if "attacker" in given:
        attacks = board.combatant(board.find(str(given["attacker"]))).attack
        choices["attack"] = {number: each.name for number, each in enumerate(attacks, 1)}
    return choices


def _rolls_made(campaign: Campaign, board: Board) -> dict[str, dict[str, str]]:
    """What the last command rolled, and who rolled it."""
    last = campaign.journal.to_undo(board.number)
    rolls = [each.ask for each in last.story.answers if not each.ask.is_choice] if last else []
    rollers = (board.members[each.who].name for each in rolls if NONE < each.who < len(board.members))
    return {
        "roll": {"": "the first d20"} | {each.label: each.title for each in rolls},
        "who": {"": "whoever rolled it"} | {name: name for name in rollers},
    }


def _power_of(board: Board, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """The power that a form is for, if that is settled, and the place in `dice` of each total that can be called."""
    if not (given["do"] == "power" and "user" in given and "power" in given):
        return None
    user = board.find(str(given["user"]))
    powers = board.combatant(user).power
    power = powers[place_named("power", user, powers, str(given["power"]))]
    rolls = ["Attack total"] * (power.bonus is not None)
    if board.rules.rolls_damage and isinstance(power.heal or power.damage, str):
        rolls.append("Healing rolled" if power.heal else "Damage rolled")
    first = 1 if isinstance(power.recharge, str) else 0  # Its recharge is rolled before them.
    totals = dict(enumerate(rolls, first))
    return {"written": power, "summary": harm_in_words(board.ruleset, power), "totals": totals}
