"""Effects that the GM adds and ends by hand."""

from collections.abc import Callable
from dataclasses import replace

from scathe.dice.ledger import blank_dice
from scathe.rules.damage_sources import Part
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import NO_CONDITIONS, UNTIL_ENDED, Change, ChangeKind, Condition, Duration, key_of
from scathe.rules.effects.ending import remove_ended
from scathe.rules.effects.gaining import gain
from scathe.rules.fight import note_affected
from scathe.rules.state import Effect, effects_of
from scathe.table.engine.context import CommandContext
from scathe.table.engine.game_time import Timer
from scathe.table.model.member import Member


def add_effect(
    context: CommandContext, member: Member, condition: Condition, value: int, timer: Timer | None, name: str = ""
) -> None:
    """Add an effect, even if the member is immune. The rules' notes are dropped, as the command logs its own line."""
    fighter = context.fighter(member)
    duration = Duration(timer.edge, Part("", (), timer.turns)) if timer else UNTIL_ENDED
    change = Change(ChangeKind.GAIN, name, key_of(name), condition, Part("", (), value), duration=duration)
    stats = fighter.stats
    if condition.bit & stats.condition_immunities:
        context.remind(f"{{}} is immune to being {condition.name}; undo if that was a slip", member)
        fighter.stats = replace(stats, condition_immunities=NO_CONDITIONS)
    index = gain(blank_dice(), context.fight, NONE, fighter, NONE, change, False)
    fighter.stats = stats
    if timer and index != NONE:
        fighter.state.effects[index].whose = timer.whose
        note_affected(context.fighters[timer.whose], member.id)


def end_effects(context: CommandContext, member: Member, is_over: Callable[[Effect], bool]) -> None:
    """End these effects, and whatever lasts only as long as they do."""
    fighter = context.fighter(member)
    for effect in effects_of(fighter.state):
        effect.ended = is_over(effect)
    remove_ended(blank_dice(), context.fight, fighter)
