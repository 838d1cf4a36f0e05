"""How long an effect lasts, and game time that passes outside the turn order."""

from typing import NamedTuple

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Edge, UsedUp
from scathe.rules.persistent import ROUNDS_IN_A_MINUTE
from scathe.rules.rest import pass_rounds
from scathe.rules.state import Effect, effects_of
from scathe.rules.stats import Save
from scathe.rulesets.conditions import modifying_conditions
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.scene import SECONDS_IN_A_ROUND
from scathe.wording import counted

MINUTE, HOUR, DAY = 60, 3600, 86400
_USED_UP = {
    UsedUp.BY_ATTACKING: "until it attacks",
    UsedUp.BY_BEING_ATTACKED: "until it is attacked",
    UsedUp.BY_DAMAGE: "until it takes damage",
    UsedUp.BY_HEALING: "until it is healed",
    UsedUp.BY_PARTING: "until it moves away",
}


class Timer(NamedTuple):
    """An effect ends at the start or end (`edge`) of the turn of `whose`, once `turns` more of those have begun."""

    edge: Edge
    whose: int
    turns: int


def pass_time(context: CommandContext, seconds: int) -> None:
    """Advance game time, so that effects expire or wear off and afflictions progress."""
    context.scene.clock += seconds
    for member in [member for member in context.present() if effects_of(member.state)]:
        context.focus_on(member)
        pass_rounds(context.dice, context.fight, context.fighter(member), seconds // SECONDS_IN_A_ROUND)


def span(seconds: int) -> str:
    """A length of time in words, such as `1 hour 10 minutes`."""
    units = {"day": seconds // DAY, "hour": seconds % DAY // HOUR, "minute": seconds % HOUR // MINUTE}
    units["second"] = seconds % MINUTE if seconds < 10 * MINUTE else 0
    return " ".join(counted(count, unit) for unit, count in units.items() if count) or "no time"


def timer_in_words(board: Board, timer: Timer | None) -> str:
    if timer is None or timer.edge == Edge.NEVER:
        return ""
    if timer.turns >= ROUNDS_IN_A_MINUTE or board.scene.status == "party":
        return f"for {span(timer.turns * SECONDS_IN_A_ROUND)}"
    turn = {0: "turn", 1: "next turn"}.get(timer.turns, f"turn in {timer.turns} rounds")
    return f"until the {Edge(timer.edge).name.lower()} of {board.members[timer.whose].name}'s {turn}"


def duration_in_words(board: Board, effect: Effect) -> str:
    """Each thing that would end the effect. It is empty if the effect lasts until the GM ends it."""
    timer = Timer(effect.edge, effect.whose, effect.turns)
    ends = ["while sustained" if effect.sustained else timer_in_words(board, timer), _USED_UP.get(effect.used_up, "")]
    if effect.repeats_save != NONE:
        ends.append(f"until it makes a DC {effect.dc} {Save(effect.repeats_save).name.title()} save")
    if effect.needs:
        known = modifying_conditions(board.ruleset)
        ends += [f"while {name}" for name, condition in known.items() if condition.bit & effect.needs]
    if effect.of_stage:
        ends.append("while this stage lasts")
    return ", or ".join(filter(None, ends))
