"""Suggests what a combatant could do next. Each suggestion holds a command that is ready to apply."""

from collections.abc import Iterator

from scathe.dice.ledger import Note
from scathe.roster.words import folded
from scathe.rules.effects.status import can_act
from scathe.rules.powers.limits import action_cost, is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.power_record import Power
from scathe.rules.state import effects_of
from scathe.rules.turns import actions_left
from scathe.table.engine.context import CommandContext
from scathe.table.engine.power_lookup import action_named, held_by, powers_of
from scathe.table.model.board import Board
from scathe.table.model.events import Offer
from scathe.table.model.member import Member

_WAYS_OUT = ("Escape", "Stand", "Retch")


def next_steps(context: CommandContext) -> Iterator[Offer]:
    """The offers that follow from a command: riders after a hit, and whatever applies as a turn starts."""
    notes = [entry for entry in context.dice.entries if isinstance(entry, Note)]
    for who in dict.fromkeys(note.who for note in notes if note.label == "attack roll"):
        yield from offers_after_a_hit(context, context.members[who])
    if any(note.label == "turn" and note.who == context.fight.turn for note in notes):
        yield from offers_for_the_turn(context, context.members[context.fight.turn])


def offers_after_a_hit(board: Board, attacker: Member) -> Iterator[Offer]:
    """Grab, Knockdown, Rend, and any other power that has to follow the hit which the attacker has just made."""
    was_a_reaction = attacker.state.reaction_used and board.scene.turn != attacker.id
    if attacker.state.hits_in_a_row and not was_a_reaction:
        target = board.members[attacker.state.last_target]
        for power in powers_of(board, attacker):
            has_happened = power.is_rider and not power.actions
            if power.requires.hits and not has_happened:
                yield from _power_on(board, attacker, power, target)


def offers_for_the_turn(board: Board, member: Member) -> Iterator[Offer]:
    """Sustain, the ways out of its own conditions, and what it can do to those whom it holds."""
    names = ["Sustain"] if _has_something_to_sustain(board, member) else []
    if member.state.prone or member.state.effect_count:
        names += _WAYS_OUT
    for name in names:
        if _can_use(board, member, action_named(board, member, name).power):
            yield Offer(name, member.id, {"do": "action", "user": member.name, "action": folded(name)})
    needing_a_hold = [power for power in powers_of(board, member) if power.requires.holding or power.keeps_hold]
    for target in held_by(board, member) if needing_a_hold else ():
        for power in needing_a_hold:
            yield from _power_on(board, member, power, target)


def _has_something_to_sustain(board: Board, member: Member) -> bool:
    effects = (effect for owner in board.present() for effect in effects_of(owner.state))
    return any(effect.sustained and effect.whose == member.id and not effect.turns for effect in effects)


def _can_use(board: Board, member: Member, power: Power) -> bool:
    fighter = board.fighter_of(member)
    has_actions = action_cost(fighter, power) <= actions_left(board.rules, fighter)
    is_able = can_act(fighter) and has_actions and not power.trigger
    return is_able and is_ready(fighter, power) and user_qualifies(board.rules, fighter, power.requires)


def _power_on(board: Board, user: Member, power: Power, target: Member) -> Iterator[Offer]:
    if not (target.is_here and not target.state.dead and _can_use(board, user, power)):
        return
    if target_qualifies(board.rules, board.fighter_of(user), power, board.fighter_of(target)):
        command = {"do": "power", "user": user.name, "power": power.name, "target": target.name}
        yield Offer(f"{power.name} on {target.name}", user.id, command)
