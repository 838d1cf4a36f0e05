"""A player's own sheet. It is drawn from a `known_board`, so no secret effect shows in a number."""

from collections.abc import Iterator
from typing import NamedTuple

from scathe.rules.powers.power_record import Affects
from scathe.rules.turns import actions_of
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.views.cards import card_of, health_of
from scathe.table.views.current_numbers import Threshold, thresholds_count
from scathe.web.security.allowed_moves import AllowedMoves, Move, MoveKind
from scathe.web.views.ability_wording import power_in_words
from scathe.web.views.chosen_attack import Aim
from scathe.web.views.hero_marks import Mark, marks_of, wounds_of
from scathe.web.views.stat_block_in_play import InPlay
from scathe.web.views.stat_block_layout import Entry
from scathe.web.views.wording import signed


class TargetButton(NamedTuple):
    name: str
    health: str
    is_hero: bool


class MoveButton(NamedTuple):
    key: str
    name: str
    cost: str
    """A number of actions, `free` or `reaction`."""
    refusal: str
    targets: tuple[TargetButton, ...]
    max_targets: int
    can_flank: bool
    summary: str = ""
    uses: str = ""
    text: str = ""
    traits: tuple[str, ...] = ()


class MoveGroup(NamedTuple):
    title: str
    buttons: list[MoveButton]
    uses: str = ""
    """What is left of the slots that they share."""


class Sheet(NamedTuple):
    name: str
    has_turn: bool
    numbers: dict[str, object]
    thresholds: list[Threshold]
    thresholds_count: str
    wounds: list[Mark]
    marks: list[Mark]
    actions_left: int
    actions: int
    has_reaction: bool
    groups: list[MoveGroup]
    common_actions: MoveGroup
    """Only those that can be taken now."""
    delay: MoveButton
    end_of_turn: MoveButton
    skills: dict[str, object]
    abilities: list[tuple[str, str]]
    """The name and the text of each ability that has no button."""


def sheet_of(board: Board, hero: Member) -> Sheet:
    card, allowed = card_of(board, hero), AllowedMoves(board, hero)
    in_play = InPlay(board, card, Aim(card, card, attack=1, modifiers=[], sneak=False, is_chosen=False))
    buttons, layout = _Buttons(board, in_play, list(allowed)), in_play.layout
    saves = {save.name: signed(in_play.bonus(save)) for save in layout.saves}
    hero_points = {"Hero Points": hero.state.hero_points} if card.combatant.hero_points else {}
    skills = {skill.name: signed(in_play.bonus(skill)) for skill in (layout.perception, *layout.skills) if skill}
    entries = (*layout.reactions, *layout.actions, *layout.others, *layout.described_spells)
    return Sheet(
        name=hero.public_name,
        has_turn=board.scene.turn == hero.id,
        numbers={**in_play.numbers, **saves, **hero_points},
        thresholds=card.thresholds,
        thresholds_count=thresholds_count(board.rules),
        wounds=wounds_of(hero),
        marks=marks_of(board, card),
        actions_left=allowed.actions_left,
        actions=max(board.rules.actions, actions_of(board.rules, board.fighter_of(hero))),
        has_reaction=card.has_reaction,
        groups=[group for group in buttons.groups() if group.buttons],
        common_actions=buttons.common_actions(),
        delay=buttons.only("delay"),
        end_of_turn=buttons.only("end"),
        skills={**skills, **({"Speed": card.combatant.speed} if card.combatant.speed else {})},
        abilities=[(entry.name, f"{entry.summary} {entry.text}") for entry in entries if entry.kind != "power"],
    )


class _Buttons:
    """Puts the stat block's words to each move, in the stat block's own sections."""

    def __init__(self, board: Board, in_play: InPlay, moves: list[Move]) -> None:
        self._board, self._in_play = board, in_play
        self._moves = {(move.kind, move.number): move for move in moves}

    def groups(self) -> Iterator[MoveGroup]:
        layout = self._in_play.layout
        yield MoveGroup("Strikes", [self._strike(entry) for entry in layout.strikes])
        yield MoveGroup("Abilities", [*self._powers(layout.actions), *self._shield()])
        for title, slot, spells in layout.spells:
            uses = self._in_play.uses_of_slot(slot).left_in_words if slot else ""
            yield MoveGroup(f"Spells: {title}", self._powers(spells, slot), uses)
        yield MoveGroup("Reactions and auras", self._powers(layout.reactions))

    def common_actions(self) -> MoveGroup:
        buttons = [
            self._button(move)._replace(text=written.text or power_in_words(self._board.ruleset, written))
            for move in self._moves.values()
            if move.kind == "action" and move.usable and not move.refusal
            for written in [move.usable.written]
        ]
        return MoveGroup("Common actions", buttons)

    def only(self, kind: MoveKind) -> MoveButton:
        return self._button(self._moves[kind, 1])

    def _strike(self, entry: Entry) -> MoveButton:
        bonus = signed(self._in_play.card.attacks[entry.number - 1].bonus.value)
        button = self._button(self._moves["strike", entry.number])
        return button._replace(summary=f"{bonus}, {entry.summary}", traits=_traits(entry))

    def _powers(self, entries: list[Entry], shared_slot: str | None = None) -> list[MoveButton]:
        return [self._power(entry, shared_slot) for entry in entries if entry.kind == "power"]

    def _power(self, entry: Entry, shared_slot: str | None) -> MoveButton:
        uses = self._in_play.uses(entry)
        return self._button(self._moves["power", entry.number])._replace(
            summary=self._in_play.summary(entry),
            uses=uses.left_in_words if uses and uses.name != shared_slot else "",
            text=entry.text,
            traits=_traits(entry),
        )

    def _shield(self) -> Iterator[MoveButton]:
        if move := self._moves.get(("shield", 1)):
            bonus = signed(self._board.stats(self._in_play.card.member).shield_bonus)
            yield self._button(move)._replace(summary=f"{bonus} to AC until your next turn")

    def _button(self, move: Move) -> MoveButton:
        """Where a power can fall on either side, the side that it is meant for comes first."""
        power, side = move.usable.power if move.usable else None, self._in_play.card.member.side
        targets = [
            TargetButton(target.public_name, health_of(self._board, target), target.side == side)
            for target in move.targets
        ]
        targets.sort(key=lambda target: target.is_hero, reverse=bool(power and power.affects == Affects.ALLIES))
        cost = "reaction" if power and power.reaction else str(move.cost or "free")
        return MoveButton(move.key, move.name, cost, move.refusal, tuple(targets), move.max_targets, move.can_flank)


def _traits(entry: Entry) -> tuple[str, ...]:
    return entry.written.traits if entry.written else ()
