"""What a power costs, and what it requires before it can be used.

These limits bind a simulated combatant. At the table they only remind the GM.
"""

from scathe.rules.damage_sources import roll_amount
from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import IMMUNITY_KEY, SUSTAINING_KEY, Behaviour, Known, Proviso
from scathe.rules.effects.status import (
    can_act,
    conditions_mask,
    conditions_towards,
    has_effect_from,
    is_held_by,
    slots_to_search,
    value_of,
)
from scathe.rules.fight import Fighter
from scathe.rules.powers.power_record import Power, Requirements, Trigger
from scathe.rules.stats import Rules, Stats


def is_being_sustained(user: Fighter, power: Power) -> bool:
    if power.sustained:
        for index in range(slots_to_search(user.state, power.key)):
            effect = user.state.effects[index]
            if effect.origin == power.key and effect.condition.key == SUSTAINING_KEY:
                return True
    return False


def action_cost(user: Fighter, power: Power) -> int:
    return 1 if is_being_sustained(user, power) else power.actions


def is_ready(user: Fighter, power: Power) -> bool:
    """Whether the power has a use left and is not recharging."""
    state = user.state
    if (power.flourish and state.flourished) or (power.recharges and state.waits[power.index]):
        return False
    has_uses = power.pool == NONE or state.spent[power.pool] < user.stats.pools[power.pool].size
    return has_uses or is_being_sustained(user, power)


def spend(dice: Dice, user: Fighter, power: Power) -> None:
    """Pay for one use, apart from its actions, before its effect is rolled."""
    state = user.state
    if power.reaction:
        state.reaction_used = True
    if power.pool != NONE and not is_being_sustained(user, power):
        state.spent[power.pool] += 1
    if power.recharges:
        state.waits[power.index] = 1 + roll_amount(dice, user.who, power.recharge)
        for index in power.recharges_with:
            state.waits[index] = state.waits[power.index]


def recharge(dice: Dice, user: Fighter, key: int) -> None:
    """End the wait for the power with this key, and for those that recharge with it."""
    for power in user.stats.powers:
        if power.key == key and power.recharges and user.state.waits[power.index]:
            user.state.waits[power.index] = 0
            for index in power.recharges_with:
                user.state.waits[index] = 0
            dice.note_about("recharges", user.who, 0, power.name)


def can_react(fighter: Fighter) -> bool:
    state = fighter.state
    return can_act(fighter) and not state.reaction_used and not state.conditions & Known.NO_REACTIONS


def can_trigger(rules: Rules, user: Fighter, power: Power) -> bool:
    """Whether the user could use this power now, if its trigger came about."""
    if power.reaction:
        is_able = can_react(user)
    elif power.trigger == Trigger.AURA:
        is_able = user.present and not user.state.unconscious and not user.state.out_of_the_fight
    else:
        is_able = power.trigger == Trigger.DIES or (can_act(user) and user.state.behaviour == Behaviour.NORMAL)
    return is_able and is_ready(user, power) and user_qualifies(rules, user, power.requires)


def user_qualifies(rules: Rules, user: Fighter, requires: Requirements) -> bool:
    if not requires.of_user:
        return True
    conditions = conditions_mask(rules, user.state)
    if requires.user_has & ~conditions or requires.user_lacks & conditions:
        return False
    for origin in requires.under:
        if not has_effect_from(user.state, origin):
            return False
    return True


def suits(requires: Requirements, target: Stats) -> bool:
    """Whether the target is of a kind and a size that the power works on."""
    for trait in requires.target_traits:
        if not has_trait(target, trait):
            return False
    for trait in requires.barred_traits:
        if has_trait(target, trait):
            return False
    return target.size <= requires.largest


def has_trait(stats: Stats, key: int) -> bool:
    for trait in stats.traits:
        if trait == key:
            return True
    return False


def meets(rules: Rules, target: Fighter, proviso: Proviso, origin: int) -> bool:
    """Whether the target is as the proviso says. `origin` is the key of the ability that has the proviso."""
    state, is_so = target.state, False
    if proviso.by_this:
        for index in range(slots_to_search(state, origin)):
            effect = state.effects[index]
            if effect.origin == origin and effect.condition.bit & proviso.conditions:
                is_so = is_so or effect.value >= proviso.at_least
    elif proviso.at_least:
        is_so = value_of(state, proviso.conditions) >= proviso.at_least
    elif proviso.conditions:
        is_so = conditions_mask(rules, state) & proviso.conditions != 0
    else:
        is_so = has_trait(target.stats, proviso.trait)
    return is_so != proviso.absent


def target_qualifies(rules: Rules, user: Fighter, power: Power, target: Fighter) -> bool:
    """Whether the power's requirements on the target are met, such as a condition, a hold or an earlier hit."""
    return qualifies_in_attack(rules, user, power, target, False)


def qualifies_in_attack(rules: Rules, user: Fighter, power: Power, target: Fighter, is_flanked: bool) -> bool:
    """The same, for the rider of an attack. A target that is flanked is off-guard to that attack alone."""
    requires, state = power.requires, user.state
    if not requires.of_target:
        return True
    conditions = conditions_towards(rules, target.state, user.who) | (Known.OFF_GUARD if is_flanked else 0)
    if requires.target_has & ~conditions or requires.target_lacks & conditions:
        return False
    if requires.target_has_one_of and not requires.target_has_one_of & conditions:
        return False
    if requires.untouched and is_temporarily_immune(target, power, user.who):
        return False
    if requires.marked and not _has_marked(user, target.who):
        return False
    holds = (requires.holding or power.keeps_hold) and is_held_by(target, user.who)
    if requires.holding and not holds:
        return False
    if requires.hits and not (power.keeps_hold and holds):
        has_hit = state.last_target == target.who and state.hits_in_a_row >= requires.hits
        # A free rider is only ever tried after a Strike that lists it, so only a rider with a cost is checked.
        is_chosen_rider = power.is_rider and power.actions > 0
        return has_hit and (not is_chosen_rider or _is_rider_of(user.stats, state.last_attack, power.index))
    return True


def _is_rider_of(stats: Stats, attack: int, power: int) -> bool:
    for rider in stats.attacks[attack].on_hit:
        if rider == power:
            return True
    for rider in stats.attacks[attack].on_critical:
        if rider == power:
            return True
    return False


def is_temporarily_immune(target: Fighter, power: Power, user: int) -> bool:
    for index in range(slots_to_search(target.state, power.key)):
        effect = target.state.effects[index]
        if effect.origin == power.key and effect.source == user and effect.condition.key == IMMUNITY_KEY:
            return True
    return False


def _has_marked(user: Fighter, target: int) -> bool:
    for index in range(user.state.effect_count):
        effect = user.state.effects[index]
        if effect.versus == target and effect.source == user.who and not effect.condition.implies & Known.OFF_GUARD:
            return True
    return False
