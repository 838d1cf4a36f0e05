"""Reminds the GM of limits that the simulator enforces. At the table, breaking one never refuses a command."""

from collections.abc import Sequence

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import Known
from scathe.rules.effects.ending import first_with
from scathe.rules.effects.status import can_act
from scathe.rules.powers import limits
from scathe.rules.powers.power_record import Against, Power, Trigger
from scathe.rules.turns import actions_left
from scathe.table.engine.context import CommandContext
from scathe.table.engine.power_lookup import Usable
from scathe.table.log_wording import verbatim
from scathe.table.model.member import Member
from scathe.wording import counted

_NEED_NO_ACTING = (Trigger.AURA, Trigger.DIES)


def remind_of_actions(context: CommandContext, member: Member, cost: int) -> None:
    fighter = context.fighter(member)
    left = actions_left(context.rules, fighter)
    if not can_act(fighter):
        context.remind("{} cannot act just now", member)
    elif context.fight.turn == member.id and cost > left:
        has = f"only {counted(left, 'action')}" if left else "no actions"
        context.remind(f"{{}} has {has} left this turn", member)


def remind_of_reaction(context: CommandContext, member: Member) -> None:
    if member.state.reaction_used:
        context.remind("{} has already used its reaction this round", member)
    elif not limits.can_react(context.fighter(member)):
        context.remind("{} cannot use reactions just now", member)


def remind_of_finisher(context: CommandContext, member: Member) -> None:
    if member.state.finished:
        context.remind("{} has used a finisher, which ends its attacks for this turn", member)


def remind_of_power(context: CommandContext, user: Member, usable: Usable, targets: Sequence[Member]) -> None:
    power, fighter, name = usable.power, context.fighter(user), verbatim(usable.power.name)
    if power.reaction:
        remind_of_reaction(context, user)
    elif power.trigger not in _NEED_NO_ACTING:
        remind_of_actions(context, user, limits.action_cost(fighter, power))
    if power.counts_as_attack or power.strikes:
        remind_of_finisher(context, user)
    if not limits.is_ready(fighter, power):
        context.remind(f"{{}}'s {name} {why_not_ready(user, power)}", user)
    if power.targets == 1 and not power.area and len(targets) > max(power.split, len(power.strikes), 1):
        context.remind(f"{name} is not meant for {len(targets)} targets", user)
    _remind_of_requirements(context, user, usable, targets)
    if power.against == Against.OWN_CONDITION:
        _remind_of_missing_dc(context, user, power)


def remind_of_second_half(context: CommandContext, user: Member, first: Power) -> None:
    """It is not offered, because the GM has to choose its targets."""
    fighter = context.fighter(user)
    for power in fighter.stats.powers:
        is_second_half = first.key in power.requires.under and not (power.actions or power.trigger or power.is_rider)
        if is_second_half and limits.user_qualifies(context.rules, fighter, power.requires):
            context.remind(f"{{}} can now use {verbatim(power.name)}, which takes no action", user)


def why_not_ready(user: Member, power: Power) -> str:
    if power.flourish and user.state.flourished:
        return "is a second flourish in one turn"
    return "has not recharged" if power.recharges and user.state.waits[power.index] else "has no use left"


def _remind_of_requirements(context: CommandContext, user: Member, usable: Usable, targets: Sequence[Member]) -> None:
    power, fighter, name = usable.power, context.fighter(user), verbatim(usable.power.name)
    if user.state.conditions & power.requires.user_lacks & Known.SPEECHLESS:
        context.remind("{} cannot speak just now", user)
        return
    is_met = limits.user_qualifies(context.rules, fighter, power.requires)
    for target in targets:
        if limits.is_temporarily_immune(context.fighter(target), power, user.id):
            context.remind(f"{{}} is still immune to {{}}'s {name}", target, user)
        else:
            is_met &= limits.target_qualifies(context.rules, fighter, power, context.fighter(target))
    if not is_met:
        required = usable.written.requires or ("a hit with an attack that lists it",)
        context.remind(f"{name} has a requirement that {{}} does not meet: {verbatim(', '.join(required))}", user)


def _remind_of_missing_dc(context: CommandContext, user: Member, power: Power) -> None:
    index = first_with(user.state, power.against_condition)
    if index != NONE and not (effect := user.state.effects[index]).dc:
        is_held = power.against_condition & Known.IMMOBILIZED and effect.source not in (NONE, user.id)
        if not is_held:
            context.remind("{}'s condition came with no DC, so a usual one for the level is used; amend with dc", user)
