"""A player's own sheet. It is drawn from a `known_board`, so no secret effect shows in a number."""

from typing import NamedTuple

from scathe.dice.ledger import blank_dice
from scathe.roster.powers import DEGREES, Power
from scathe.rules.effects.modifiers import modifier
from scathe.rules.turns import actions_of
from scathe.rulesets.defenses import saves_of
from scathe.rulesets.skills import skill_of
from scathe.table.model.board import Board
from scathe.table.model.records import Member
from scathe.table.views.cards import Card, card_of, health_of
from scathe.table.views.current_numbers import Threshold, thresholds_count
from scathe.web.security.allowed_moves import AllowedMoves, Move, MoveKind
from scathe.web.views.hero_marks import Mark, marks_of, wounds_of
from scathe.web.views.stat_blocks import harm_in_words
from scathe.web.views.uses import Uses, uses_of
from scathe.web.views.wording import signed


class TargetButton(NamedTuple):
    name: str
    health: str
    is_hero: bool


class MoveButton(NamedTuple):
    key: str
    kind: MoveKind
    name: str
    cost: str
    """A number of actions, `free` or `reaction`; or nothing, for what takes none of these."""
    summary: str
    details: list[str]
    refusal: str
    targets: list[TargetButton]
    max_targets: int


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
    uses: list[Uses]
    moves: list[MoveButton]
    skills: dict[str, str]
    abilities: list[tuple[str, str]]
    """The name and the text of each ability that the table does not play."""


def sheet_of(board: Board, hero: Member) -> Sheet:
    card, allowed, combatant = card_of(board, hero), AllowedMoves(board, hero), board.combatant(hero)
    moves = [_button(board, card, move) for move in allowed]
    played = {move.name for move in moves}
    return Sheet(
        name=hero.public_name,
        has_turn=board.scene.turn == hero.id,
        numbers=_numbers(board, card),
        thresholds=card.thresholds,
        thresholds_count=thresholds_count(board.rules),
        wounds=wounds_of(board, hero),
        marks=marks_of(board, card),
        actions_left=allowed.actions_left,
        actions=max(board.rules.actions, actions_of(board.rules, board.fighter_of(hero))),
        has_reaction=card.has_reaction,
        uses=uses_of(board, hero),
        moves=moves,
        skills=_bonuses(board, hero, ["perception", *combatant.skills]),
        abilities=[(ability.name, ability.text) for ability in combatant.abilities if ability.name not in played],
    )


def _numbers(board: Board, card: Card) -> dict[str, object]:
    numbers: dict[str, object] = {card.defense.label: card.defense.value}
    if card.guard is None:
        numbers["HP"] = f"{card.hp} of {card.most_hp}"
    elif not board.rules.thresholds:
        numbers[card.guard.label] = signed(card.guard.value)
    if board.rules.rolls_damage:
        numbers |= _bonuses(board, card.member, list(saves_of(board.ruleset, card.combatant)))
    return numbers | ({"Hero Points": card.member.state.hero_points} if card.combatant.hero_points else {})


def _bonuses(board: Board, hero: Member, names: list[str]) -> dict[str, str]:
    """Each of these saves and skills as it now stands."""
    fighter, skills = board.fighter_of(hero), (skill_of(board.ruleset, board.combatant(hero), name) for name in names)
    return {
        skill.name: signed(skill.bonus + modifier(blank_dice(), board.rules, fighter, skill.number)) for skill in skills
    }


def _button(board: Board, card: Card, move: Move) -> MoveButton:
    cost, summary, details = str(move.cost or ""), "", list[str]()
    if move.kind == "strike":
        attack, written = card.attacks[move.index], card.combatant.attack[move.index]
        summary = f"{signed(attack.bonus.value)}, {attack.damage}"
        details = _labelled(
            {"Traits": written.traits, "On a hit": written.on_hit, "On a critical hit": written.on_critical}
        )
    elif move.kind == "shield":
        details = [f"{signed(board.stats(card.member).shield_bonus)} circumstance to AC until your next turn."]
    elif move.usable:
        written_power, power = move.usable
        cost = "reaction" if power.reaction else cost or "free"
        summary = harm_in_words(board.ruleset, written_power.model_copy(update={"traits": ()}))
        details = _details(written_power) if move.kind == "power" or not written_power.text else [written_power.text]
    targets = [
        TargetButton(target.public_name, health_of(board, target), target.side == card.member.side)
        for target in move.targets
    ]
    return MoveButton(move.key, move.kind, move.name, cost, summary, details, move.refusal, targets, move.max_targets)


def _details(power: Power) -> list[str]:
    """Its text, and then what the table does with it."""
    degrees = {degree.replace("_", " ").capitalize(): getattr(power, degree) for degree in reversed(DEGREES)}
    parts = {"Requires": power.requires, "Effect": power.effects, **degrees, "Traits": power.traits}
    return [*([power.text] if power.text else []), *_labelled(parts)]


def _labelled(parts: dict[str, tuple[str, ...]]) -> list[str]:
    return [f"{label}: {', '.join(phrases)}" for label, phrases in parts.items() if phrases]
