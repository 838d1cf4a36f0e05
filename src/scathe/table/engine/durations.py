"""Effects that run out: at the start or end of someone's turn, or at a game time."""

from collections.abc import Collection
from dataclasses import replace

from scathe.rules.stats import NONE
from scathe.table.engine.conditions import conditions_on, set_condition
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.records import SECONDS_IN_A_ROUND, Duration, Edge, Effect, Member
from scathe.wording import counted

MINUTE, HOUR, DAY = 60, 3600, 86400


def tick(context: CommandContext, edge: Edge, whose: Collection[int]) -> None:
    """The turns of `whose` start or end. Time that is up is noticed here too."""
    for member in [each for each in context.members if each.effects and each.is_here]:
        effects = tuple(_counted_down(each, whose) if edge == "start" else each for each in member.effects)
        over = [each for each in effects if each.duration and _is_over(context, each.duration, edge, whose)]
        if over or effects != member.effects:
            context.touch(member).effects = effects
            for effect in over:
                expire(context, context.touch(member), effect)


def _counted_down(effect: Effect, whose: Collection[int]) -> Effect:
    if effect.duration and effect.duration.of in whose:
        return replace(effect, duration=replace(effect.duration, turns=max(effect.duration.turns - 1, 0)))
    return effect


def _is_over(context: CommandContext, duration: Duration, edge: Edge, whose: Collection[int]) -> bool:
    if duration.at is not None:
        return duration.at <= context.scene.clock
    return duration.of in whose and duration.edge == edge and duration.turns == 0


def pass_time(context: CommandContext, seconds: int) -> None:
    """Time passes outside the order. What is counted in turns loses one for each round's worth."""
    context.scene.clock += seconds
    rounds = seconds // SECONDS_IN_A_ROUND
    for member in [each for each in context.present() if each.effects]:
        member = context.touch(member)
        for effect in member.effects:
            duration = effect.duration
            if duration and (duration.turns <= rounds if duration.at is None else duration.at <= context.scene.clock):
                expire(context, member, effect)
            elif duration and duration.at is None:
                shorter = replace(effect, duration=replace(duration, turns=duration.turns - rounds))
                member.effects = tuple(shorter if each is effect else each for each in member.effects)


def expire(context: CommandContext, member: Member, effect: Effect) -> None:
    member.effects = tuple(each for each in member.effects if each != effect)
    context.say(f"{{}} is no longer {effect.name}" if effect.is_condition else f"{{}}'s {effect.name} ends", member)
    if effect.is_condition:
        set_condition(context, member, effect.name, 0, timed=True)


def drop_idle_timers(context: CommandContext, member: Member) -> None:
    """Forget the timer of a condition that has ended some other way. The dying do not wake by themselves."""
    if any(each.is_condition for each in member.effects):
        running = set(conditions_on(context, member)) - ({"unconscious"} if member.state.dying else set())
        member.effects = tuple(each for each in member.effects if not each.is_condition or each.name in running)


def span(seconds: int) -> str:
    """Such as `1 hour 10 minutes`."""
    units = {"day": seconds // DAY, "hour": seconds % DAY // HOUR, "minute": seconds % HOUR // MINUTE}
    units["second"] = seconds % MINUTE if seconds < 10 * MINUTE else 0
    return " ".join(counted(count, unit) for unit, count in units.items() if count) or "no time"


def duration_in_words(board: Board, duration: Duration | None) -> str:
    if duration is None:
        return ""
    if duration.of == NONE:
        return f"for {span(max((duration.at or 0) - board.scene.clock, 0))}"
    name = board.members[duration.of].name
    turn = {0: "turn", 1: "next turn"}.get(duration.turns, f"turn in {duration.turns} rounds")
    return f"until the {duration.edge} of {name}'s {turn}"


def timer_of(member: Member, condition: str) -> Duration | None:
    return next((each.duration for each in member.effects if each.is_condition and each.name == condition), None)


def set_timer(member: Member, condition: str, duration: Duration | None) -> None:
    """Say when a condition ends. With no duration, it lasts until something ends it."""
    others = tuple(each for each in member.effects if not (each.is_condition and each.name == condition))
    member.effects = (*others, Effect(condition, duration=duration, is_condition=True)) if duration else others
