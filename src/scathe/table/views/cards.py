"""A card for each combatant, with all that the GM sees of it, secrets included."""

from dataclasses import dataclass
from typing import NamedTuple

from scathe.dice.ledger import Total
from scathe.roster.attacks import Harm
from scathe.roster.combatant import Combatant
from scathe.rules.damage_sources import Attack
from scathe.rules.dice import NONE
from scathe.rules.powers.limits import can_react, is_ready
from scathe.rules.state import effects_of, is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.turns import takes_turns
from scathe.rulesets.attack_builder import dice_of
from scathe.table.engine.turn_changes import actions_left_to, is_surprised
from scathe.table.model.board import Board
from scathe.table.model.dealt_wounds import wounds_in_words
from scathe.table.model.member import Member
from scathe.table.views.badges import Badge, badges_of
from scathe.table.views.current_numbers import (
    Threshold,
    attack_bonus_now,
    defense_now,
    guard_now,
    hit_points_of,
    max_hit_points_of,
    thresholds_of,
)


class AttackView(NamedTuple):
    name: str
    bonus: Total
    """The current attack bonus, including the multiple attack penalty."""
    damage: str
    rolled_types: list[str]
    """Each type of its damage for which dice are rolled."""


class PowerView(NamedTuple):
    name: str
    ready: bool
    uses_left: int | None
    heals: bool
    targets: int


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One combatant, with its numbers as they stand."""

    member: Member
    combatant: Combatant
    public_name: str
    health: str
    """`unhurt`, `hurt`, `bloodied`, `down` or `dead`: what anyone could tell by looking."""
    takes_turns: bool
    actions: int
    """The actions left in its current turn, or the actions that its next turn will have."""
    has_reaction: bool
    defense: Total
    guard: Total | None
    """Its Soak or Toughness modifier."""
    thresholds: list[Threshold]
    hp: int | None
    max_hp: int | None
    badges: list[Badge]
    wounds: list[str]
    """The name of each wound, with its effects."""
    attacks: list[AttackView]
    powers: list[PowerView]


_MAX_CARDS_KEPT = 4096
_cards_kept: dict[tuple[object, ...], Card] = {}


def cards_of(board: Board) -> list[Card]:
    """In the turn order."""
    return [card_of(board, member) for member in board.in_order()]


def card_of(board: Board, member: Member) -> Card:
    """The member's card. Cards are cached by their inputs, since a command leaves most combatants unchanged."""
    effects = effects_of(member.state)
    named = [board.members[who].name for effect in effects for who in (effect.source, effect.whose, effect.versus)]
    circumstances = board.scene.ruleset, board.scene.status, is_surprised(board, member), board.master_of(member)
    key = board.texts[str(member.id)], *circumstances, *named
    if key not in _cards_kept:
        if len(_cards_kept) >= _MAX_CARDS_KEPT:
            _cards_kept.clear()
        _cards_kept[key] = _card(board, member)
    return _cards_kept[key]


def _card(board: Board, member: Member) -> Card:
    rules, fighter, combatant = board.rules, board.fighter_of(member), board.combatant(member)
    stats, state = fighter.stats, member.state
    return Card(
        member=member,
        combatant=combatant,
        public_name=member.public_name,
        health=health_of(board, member),
        takes_turns=bool(takes_turns(fighter)),
        actions=actions_left_to(board, member),
        has_reaction=can_react(fighter),
        defense=defense_now(board, member),
        guard=None if rules.hit_points else guard_now(board, member),
        thresholds=[] if rules.hit_points else thresholds_of(board, member),
        hp=hit_points_of(board, member),
        max_hp=max_hit_points_of(board, member),
        badges=list(badges_of(board, member)),
        wounds=wounds_in_words(member),
        attacks=[_attack_view(board, member, *pair) for pair in zip(combatant.attack, stats.attacks, strict=True)],
        powers=[
            PowerView(
                power.name,
                is_ready(fighter, power),
                None if power.pool == NONE else max(stats.pools[power.pool].size - state.spent[power.pool], 0),
                power.heals,
                power.targets,
            )
            for power in stats.powers
            if power.actions or not power.is_rider
        ],
    )


def health_of(board: Board, member: Member) -> str:
    state = member.state
    if is_knocked_out(state):
        return "dead" if state.dead else "down"
    is_serious = state.bloodied or state.injuries or state.staggered or state.disabled
    if is_serious or (board.rules.hit_points and 2 * state.damage >= board.stats(member).hp):
        return "bloodied"
    marks = state.hits, state.bruised, state.hurt, state.dazed, state.damage, state.wounded, member.wounds
    return "hurt" if any(marks) else "unhurt"


def _attack_view(board: Board, member: Member, written: Harm, attack: Attack) -> AttackView:
    rolled_types = [part.label for part in attack.parts if part.dice and board.rules.rolls_damage]
    bonus = attack_bonus_now(board, member, attack)
    return AttackView(written.name, bonus, _damage(board.rules, written, attack), rolled_types)


def _damage(rules: Rules, written: Harm, attack: Attack) -> str:
    if not rules.rolls_damage:
        dice = written.damage
        return f"DC {attack.rating} {written.type}" + (f" (from {dice})" if isinstance(dice, str) else "")
    parts = (*attack.parts, *attack.persistent)
    return " + ".join(f"{dice_of(part)} {part.label}" for part in parts) or "no damage"
