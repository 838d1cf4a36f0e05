"""All that a GM sees of a scene, secrets included."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from scathe.dice.ledger import Total
from scathe.roster.combatant import Combatant
from scathe.rules.blows import has_whole_shield
from scathe.rules.conditions import persistent_of
from scathe.rules.dying import death_at, is_regenerating
from scathe.rules.powers import is_ready
from scathe.rules.stats import NONE, Rules
from scathe.rules.turns import takes_turns
from scathe.rules.wounds import is_knocked_out
from scathe.rulesets.attacks import dice_of
from scathe.table.engine.attacks import Weapon
from scathe.table.engine.conditions import conditions_on, has_value
from scathe.table.engine.durations import duration_in_words, span
from scathe.table.engine.turns import actions_left_to, is_surprised
from scathe.table.model.board import Board
from scathe.table.model.records import Member
from scathe.table.views.condition_help import explanation
from scathe.table.views.current_numbers import Threshold, attack_bonus_now, defense_now, guard_now, thresholds_of
from scathe.table.views.summary import hit_points_of
from scathe.wording import counted


class Badge(NamedTuple):
    """A condition, a type of persistent damage, or an effect."""

    name: str
    value: int | None
    explanation: str
    lasts: str = ""
    kind: str = "condition"
    secret: bool = False

    @property
    def text(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value}"


class AttackView(NamedTuple):
    name: str
    bonus: Total
    """As it stands, the multiple attack penalty included."""
    damage: str
    rolled_types: list[str]
    """Each type of its damage for which dice are rolled."""


class PowerView(NamedTuple):
    name: str
    ready: bool
    uses_left: int | None
    heals: bool
    targets: int


@dataclass(frozen=True, slots=True)
class Card:
    """One combatant, with its numbers as they stand."""

    member: Member
    combatant: Combatant
    public_name: str
    health: str
    """`unhurt`, `hurt`, `bloodied`, `down` or `dead`: what anyone could tell by looking."""
    takes_turns: bool
    actions: int
    defense: Total
    guard: Total | None
    """Its Soak or Toughness modifier."""
    thresholds: list[Threshold]
    hp: int | None
    most_hp: int | None
    badges: list[Badge]
    attacks: list[AttackView]
    powers: list[PowerView]


_MAX_CARDS_KEPT = 4096
_cards_kept: dict[tuple[str, str, bool], Card] = {}


def cards_of(board: Board) -> list[Card]:
    """In the turn order."""
    return [card_of(board, member) for member in board.in_order()]


def card_of(board: Board, member: Member) -> Card:
    """Most of a crowd is unchanged from one command to the next, so cards are kept by all that they depend on."""
    if member.effects:
        return _card(board, member)
    key = board.scene.ruleset, board.texts[str(member.id)], is_surprised(board, member)
    if key not in _cards_kept:
        if len(_cards_kept) >= _MAX_CARDS_KEPT:
            _cards_kept.clear()
        _cards_kept[key] = _card(board, member)
    return _cards_kept[key]


def _card(board: Board, member: Member) -> Card:
    rules, fighter, combatant = board.rules, board.fighter_of(member), board.combatant(member)
    stats, state = fighter.stats, member.state
    weapons = map(Weapon, combatant.attack, stats.attacks)
    return Card(
        member=member,
        combatant=combatant,
        public_name=member.public_name,
        health=health_of(board, member),
        takes_turns=bool(takes_turns(fighter)),
        actions=actions_left_to(board, member),
        defense=defense_now(board, member),
        guard=None if rules.hit_points else guard_now(board, member),
        thresholds=[] if rules.hit_points else thresholds_of(board, member),
        hp=hit_points_of(board, member),
        most_hp=stats.hp if rules.hit_points else None,
        badges=list(_badges(board, member)),
        attacks=[_attack_view(board, member, weapon) for weapon in weapons],
        powers=[
            PowerView(
                power.attack.name,
                is_ready(fighter, index),
                None if power.pool == NONE else max(stats.pools[power.pool].size - state.spent[power.pool], 0),
                power.heals,
                power.targets,
            )
            for index, power in enumerate(stats.powers)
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


def _attack_view(board: Board, member: Member, weapon: Weapon) -> AttackView:
    rolled_types = [part.label for part in weapon.attack.parts if part.dice and board.rules.rolls_damage]
    bonus = attack_bonus_now(board, member, weapon)
    return AttackView(weapon.written.name, bonus, _damage(board.rules, weapon), rolled_types)


def _damage(rules: Rules, weapon: Weapon) -> str:
    attack = weapon.attack
    if not rules.rolls_damage:
        dice = weapon.written.damage
        return f"DC {attack.rating} {weapon.written.type}" + (f" (from {dice})" if isinstance(dice, str) else "")
    parts = (*attack.parts, *attack.persistent)
    return " + ".join(f"{dice_of(part)} {part.label}" for part in parts) or "no damage"


def _badges(board: Board, member: Member) -> Iterator[Badge]:
    ruleset, state = board.ruleset, member.state
    timers = {each.name: duration_in_words(board, each.duration) for each in member.effects if each.is_condition}
    for name, value in conditions_on(board, member).items():
        yield Badge(name, value if has_value(name) else None, explanation(ruleset, name), timers.get(name, ""))
    if state.dead:
        return
    for (kind, severity), burn in zip(persistent_of(state).items(), state.persistent, strict=False):
        lasts = f"for at most {counted(burn.rounds_left, 'more round')}"
        yield Badge(f"persistent {kind}", severity, explanation(ruleset, "persistent"), lasts, "persistent")
    if board.stats(member).shield_bonus and not has_whole_shield(board.fighter_of(member)):
        yield Badge("shield broken", None, "It adds nothing and blocks nothing.", "until it is repaired", "gear")
    elif state.shield_raised:
        text = f"+{board.stats(member).shield_bonus} circumstance to AC."
        yield Badge("shield raised", None, text, "until the start of its next turn", "shield")
    if member.delay == "waiting":
        yield Badge("delaying", None, "Can act after any other turn.", "until its place comes round", "delay")
    for effect in member.effects:
        if not effect.is_condition:
            text = " ".join([effect.text, *(f"{each.value:+} {each.to}." for each in effect.bonuses)]).strip()
            yield Badge(effect.name, None, text, duration_in_words(board, effect.duration), "effect", effect.secret)


def due_now(board: Board) -> list[str]:
    """What the GM should have in mind during this turn; between fights, who can be treated when."""
    if board.scene.turn == NONE:
        return list(_care_due(board))
    member = board.members[board.scene.turn]
    return [*_this_turn(board, member), *_running_out(board, member), *_dying(board)]


def _this_turn(board: Board, member: Member) -> Iterator[str]:
    state, name, actions = member.state, member.name, actions_left_to(board, member)
    if state.dead:
        return
    if is_surprised(board, member):
        yield f"{name} is surprised, and does nothing this round"
    elif actions != board.rules.actions:
        yield f"{name} has {counted(actions, 'action')}" if actions else f"{name} cannot act"
    if state.prone and not state.unconscious:
        yield f"{name} is prone until it stands"
    faces = "takes" if board.rules.hit_points else "saves against"
    if member.delay == "no":
        for kind, severity in persistent_of(state).items():
            yield f"As this turn ends, {name} {faces} persistent {kind} {severity}"
    if board.stats(member).regeneration and not is_regenerating(board.fighter_of(member)):
        yield f"{name}'s regeneration is stopped"


def _running_out(board: Board, current: Member) -> Iterator[str]:
    for member in board.present():
        if member.delay == "waiting":
            yield f"{member.name} is delaying, and can act after this turn"
        for effect in member.effects:
            if effect.duration and (effect.duration.of, effect.duration.turns) == (current.id, 0):
                yield f"As this turn ends, so does {member.name}'s {effect.name}"


def _dying(board: Board) -> Iterator[str]:
    for member in board.present():
        if member.state.dying and board.stats(member).always_rolls:
            counts = board.rules.pathfinder or board.ruleset.family == "soak"
            at = f" {member.state.dying}, and dies at {death_at(board.fighter_of(member))}" if counts else ""
            yield f"{member.name} is Dying{at}"


def _care_due(board: Board) -> Iterator[str]:
    yield from _dying(board)
    for member in board.members:
        if member.presence == "benched":
            yield f"{member.name} sits out: its stat block lacks numbers that {board.ruleset.name} needs"
        for kind, time in member.cared_for:
            if member.is_here and time > board.scene.clock:
                yield f"{member.name} can have more {kind} in {span(time - board.scene.clock)}"
