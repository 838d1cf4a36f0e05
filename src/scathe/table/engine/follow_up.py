"""What follows from a rule once it has run: reactions, moves in the order, timers and reinforcements."""

from scathe.dice.ledger import Note
from scathe.rules import blows
from scathe.rules.powers.reactions import answer_triggers
from scathe.rules.state import is_knocked_out
from scathe.table.engine.context import CommandContext
from scathe.table.engine.initiative import (
    set_initiative,
)
from scathe.table.engine.joining import bring_reinforcements
from scathe.table.engine.setting_conditions import TIMER_NAMES, set_condition
from scathe.table.model.member import Member

_TIMED_CONDITIONS = {timer: condition for condition, timer in TIMER_NAMES.items()}


def settle(context: CommandContext, *members: Member) -> None:
    """Follow up all that has happened since the last call: reactions, moves in the order, and reinforcements.

    Name any `members` that were changed by something other than a rule that takes the whole fight.
    """
    dice, fight = context.dice, context.fight
    for member in members:
        blows.after_change(dice, fight, context.fighter(member))
    answer_triggers(dice, fight)
    entries, context.entries_settled = dice.entries[context.entries_settled :], len(dice.entries)
    for note in (entry for entry in entries if isinstance(entry, Note)):
        if note.label == "moves before":
            set_initiative(context, context.members[note.who], context.members[note.value].initiative)
        elif note.label == "effect ends" and note.name in _TIMED_CONDITIONS:
            set_condition(context, context.members[note.who], _TIMED_CONDITIONS[note.name], 0)
    changed, fight.changed_count = fight.changed[: fight.changed_count], 0
    for who in changed:
        context.fighters[who].changed = False
    for who in changed:
        if not is_knocked_out(context.members[who].state):
            context.down.discard(who)
        elif who not in context.down:
            context.down.add(who)
            bring_reinforcements(context, context.members[who])
