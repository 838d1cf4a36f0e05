"""Who is about to act on whom, as the page's address has it, and the exact odds of that attack."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from scathe import lab
from scathe.errors import ScatheError
from scathe.files import parse_json
from scathe.roster.combatant import PARTY
from scathe.rules.dice import NONE
from scathe.table.commands import read_command, strikes
from scathe.table.engine.attack_lookup import index_named
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import OneOff, Rolling
from scathe.table.views.cards import Card, card_of, health_of
from scathe.table.views.lab_input import matchup
from scathe.web.services.turn_key import turn_key

FOR_ONE_BLOW = ("modifiers", "sneak", "flanked")
FOR_ONE_TURN = ("turn", "tab", "attacker", "attack", "target", *FOR_ONE_BLOW)
"""The parameters of the address that lapse."""


@dataclass(frozen=True)
class Aim:
    attacker: Card | None
    target: Card | None
    attack: int
    """Its number, from 1."""
    modifiers: list[dict[str, Any]]
    sneak: bool
    is_chosen: bool
    """The GM chose the target, and the page did not guess it."""
    flanked: bool = False

    @property
    def options(self) -> dict[str, object]:
        """What was pressed for the next attack roll, as the keys of its command."""
        return {"modifiers": self.modifiers, "sneak": self.sneak, "flanked": self.flanked}

    @property
    def is_at_an_ally(self) -> bool:
        return bool(self.attacker and self.target and self.attacker.member.side == self.target.member.side)

    @property
    def one_offs(self) -> tuple[OneOff, ...]:
        return Rolling.read({"modifiers": self.modifiers}).modifiers

    def modifier(self, label: str) -> int:
        return sum(modifier["value"] for modifier in self.modifiers if modifier.get("label") == label)

    def with_modifier(self, label: str, to: str, value: int, kind: str = "untyped") -> str:
        """The parameter that would set this one, where 0 drops it."""
        others = [modifier for modifier in self.modifiers if modifier.get("label") != label]
        return json.dumps([*others, {"to": to, "value": value, "label": label, "kind": kind}] if value else others)


def member_numbered(board: Board, number: str | None) -> Member | None:
    return next((member for member in board.members if str(member.id) == number and not member.is_gone), None)


def aim_of(board: Board, view: Mapping[str, str]) -> Aim:
    attacker = _chosen(board, view.get("attacker")) or _usual_attacker(board)
    chosen = _chosen(board, view.get("target"))
    target = chosen or _usual_target(board, attacker)
    attacker_card, target_card = (card_of(board, member) if member else None for member in (attacker, target))
    attack_count = len(attacker_card.attacks) if attacker_card else 0
    attack = next((number for number in range(1, attack_count + 1) if str(number) == view.get("attack")), 1)
    return Aim(
        attacker_card, target_card, attack, _modifiers(view), "sneak" in view, chosen is not None, "flanked" in view
    )


def _chosen(board: Board, number: str | None) -> Member | None:
    member = member_numbered(board, number)
    return member if member and member.is_here else None


def _usual_attacker(board: Board) -> Member | None:
    if board.scene.turn != NONE:
        return board.members[board.scene.turn]
    return next((member for member in board.in_order() if not member.state.unconscious), None)


def _usual_target(board: Board, attacker: Member | None) -> Member | None:
    """The enemy that it last attacked, or the first who still stands, or else the hero who most needs mending."""
    order = board.in_order()
    enemies = [member for member in order if attacker and member.side != attacker.side]
    enemies.sort(key=lambda enemy: attacker is None or enemy.id != attacker.state.last_target)
    standing = (member for member in enemies if not (member.state.unconscious or member.hidden))
    heroes = [member for member in order if member.side == PARTY]
    hurt = (hero for health in ("down", "bloodied", "hurt") for hero in heroes if health_of(board, hero) == health)
    return next(chain(standing, hurt, order), None)


def _modifiers(view: Mapping[str, str]) -> list[dict[str, Any]]:
    with suppress(ScatheError):
        given = Rolling.read({"modifiers": parse_json(view.get("modifiers", "[]"))})
        return [modifier.as_table() for modifier in given.modifiers]
    return []


def odds_of(board: Board, aim: Aim) -> dict[str, float]:
    """The chance of each row. There are none for an attack that cannot be made."""
    if not (aim.attacker and aim.target and aim.attacker.attacks):
        return {}
    attacker, target = aim.attacker.member, aim.target.member
    if attacker.state.unconscious or target.state.dead:
        return {}
    one_offs = [modifier.as_modifier() for modifier in aim.one_offs]
    try:
        return lab.row_chances(
            *matchup(board, attacker, aim.attack - 1, target, one_offs), sneak=aim.sneak, flanked=aim.flanked
        )
    except ScatheError:  # Too many dice to count exactly, which is no reason to hold up the attack.
        return {}


def view_of(board: Board, command: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that aim as this command does, if it is an attack."""
    with suppress(ScatheError):
        if isinstance(attack := read_command(command), strikes.Attack):
            attacker, target = board.find(attack.attacker), board.find(attack.target)
            modifiers = [modifier.as_table() for modifier in attack.modifiers]
            return {
                "attacker": attacker.id,
                "target": target.id,
                "attack": 1 + index_named("attack", attacker, board.combatant(attacker).attack, attack.attack),
                "modifiers": json.dumps(modifiers) if modifiers else None,
                "flanked": attack.flanked or None,
                "sneak": attack.sneak or None,
                "tab": "attack" if attacker.side == target.side else None,
            }
    return {}


def view_after(command: Mapping[str, Any], before: Board, after: Board) -> dict[str, Any]:
    """The parameters that change once a command has been carried out."""
    if turn_key(after) != turn_key(before):
        return dict.fromkeys(FOR_ONE_TURN)
    return view_of(after, command) | dict.fromkeys(FOR_ONE_BLOW)
