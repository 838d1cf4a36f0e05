"""Triggered powers that are actions of their own: Reactive Strike, auras, ripostes, and the burst of a dying creature.

Each is put to `dice.choose`, so the table offers it and the GM decides. A reaction sets off no other reaction.
"""

from scathe.rules.dice import NONE, Dice
from scathe.rules.effects.definitions import Known
from scathe.rules.effects.status import can_act, can_fight
from scathe.rules.fight import Fight, Fighter
from scathe.rules.positions import are_engaged, is_within
from scathe.rules.powers.carrying_out import carry_out
from scathe.rules.powers.limits import can_trigger, spend, target_qualifies
from scathe.rules.powers.power_record import AFTER_AN_ACTION, Affects, Power, Trigger
from scathe.rules.powers.resolving import is_unaffected
from scathe.rules.state import is_knocked_out

_FEWEST_FREE_SLOTS = 8


def has_free_slots(fighter: Fighter) -> bool:
    """Whether the fighter has room for more effects. Simulated combatants give none to a target that is nearly full."""
    return len(fighter.state.effects) - fighter.state.effect_count >= _FEWEST_FREE_SLOTS


def _react(dice: Dice, fight: Fight, user: Fighter, power: Power, other: int) -> None:
    """Carry out a triggered power that has been paid for. `other` triggered it, and is the target of a hostile one."""
    targets, blow, count = fight.reaction_targets, fight.reaction_blow, 1
    targets[0] = other
    if other == NONE or not _targets_the_trigger(power):
        count = _pick_nearest(fight, user, power)
    elif power.area and power.trigger != Trigger.AURA:
        count = _pick_around(fight, user, power, other)
    dice.note_about("reacts", user.who, other, power.name)
    blow.landed, blow.critical = False, False
    if count:
        was_reacting, fight.reacting = fight.reacting, True
        carry_out(dice, fight, user, power, targets, count, blow)
        fight.reacting = was_reacting
    dice.note("reaction ends", user.who, 0)


def _targets_the_trigger(power: Power) -> bool:
    return power.affects == Affects.ENEMIES or power.trigger == Trigger.AURA


def _is_meant_for(user: Fighter, power: Power, other: Fighter) -> bool:
    if power.affects == Affects.SELF:
        return other.who == user.who
    if power.affects == Affects.COMPANION:
        return other.master == user.who
    return (power.affects == Affects.ALLIES) == (other.side == user.side)


def _pick_nearest(fight: Fight, user: Fighter, power: Power) -> int:
    """Put the targets in `fight.reaction_targets`, and return their number.

    With no map, the table and the simulator both take the user first and then the others as they are listed.
    """
    count = 0
    if _is_meant_for(user, power, user):
        fight.reaction_targets[0], count = user.who, 1
    for other in fight.fighters:
        if count == power.targets or power.affects == Affects.SELF:
            break
        if other.who != user.who and _is_meant_for(user, power, other) and can_fight(fight.rules, other):
            fight.reaction_targets[count] = other.who
            count += 1
    return count


def _pick_around(fight: Fight, user: Fighter, power: Power, other: int) -> int:
    """As `_pick_nearest`, but always including `other`, who replaces the last target if there is no room."""
    count = _pick_nearest(fight, user, power)
    for index in range(count):
        if fight.reaction_targets[index] == other:
            return count
    count = min(count + 1, power.targets)
    fight.reaction_targets[count - 1] = other
    return count


def _offer(dice: Dice, fight: Fight, user: Fighter, triggers: int, other: int) -> bool:
    """Offer each of the user's powers that has one of these triggers. Return whether any was used."""
    used = False
    for index in user.stats.triggered:
        power = user.stats.powers[index]
        is_available = power.trigger & triggers != 0 and can_trigger(fight.rules, user, power)
        if is_available and (other == NONE or _can_reach(fight, user, power, fight.fighters[other])):
            usual = other == NONE or _is_near(user, power, fight.fighters[other])
            if dice.choose(power.name, user.who, usual):
                spend(dice, user, power)
                _react(dice, fight, user, power, other)
                used = True
                if triggers == Trigger.PROVOKED:
                    break  # A creature with extra reactions still answers each provocation only once.
    return used


def _can_reach(fight: Fight, user: Fighter, power: Power, other: Fighter) -> bool:
    if not _targets_the_trigger(power):
        return True
    if power.trigger == Trigger.AURA and not _is_meant_for(user, power, other):
        return False
    return not (other.state.dead or is_unaffected(power, other)) and target_qualifies(fight.rules, user, power, other)


def _is_near(user: Fighter, power: Power, other: Fighter) -> bool:
    """Whether a simulated combatant counts `other` as close enough for the power."""
    if power.trigger == Trigger.AURA:
        return (other.who == user.who or is_within(user, other, power.targets)) and has_free_slots(other)
    if power.trigger == Trigger.PROVOKED:
        return are_engaged(user, other) and not other.state.conditions & Known.SWALLOWED
    return True


def provoke(dice: Dice, fight: Fight, actor: Fighter, can_be_disrupted: bool, only_concentrates: bool) -> bool:
    """Offer Reactive Strikes against an actor who moves, stands, casts or shoots. Return whether it can go on."""
    disrupted = False
    for who in actor.watchers.strikers:
        striker, blow = fight.fighters[who], fight.reaction_blow
        is_available = (striker.stats.disrupts or not only_concentrates) and not fight.reacting and can_act(actor)
        if is_available and _offer(dice, fight, striker, Trigger.PROVOKED, actor.who):
            disrupted = disrupted or (can_be_disrupted and (blow.landed if striker.stats.disrupts else blow.critical))
    if disrupted and can_act(actor):
        dice.note("is disrupted", actor.who, 0)
    return can_act(actor) and not disrupted


def meet_auras(dice: Dice, fight: Fight, fighter: Fighter) -> None:
    for who in fighter.watchers.auras:
        _offer(dice, fight, fight.fighters[who], Trigger.AURA, fighter.who)


def begin_fight(dice: Dice, fight: Fight) -> None:
    """Offer the powers that trigger after initiative is rolled and before the first turn."""
    for fighter in fight.fighters:
        if fighter.present and fighter.stats.triggers & Trigger.FIGHT_STARTS:
            _offer(dice, fight, fighter, Trigger.FIGHT_STARTS, NONE)
    answer_triggers(dice, fight)


def answer_triggers(dice: Dice, fight: Fight) -> None:
    """After an action, let everyone whom it affected use their triggered powers. One death can trigger another."""
    nth = 0
    while nth < fight.changed_count:
        fighter = fight.fighters[fight.changed[nth]]
        nth = 0 if fighter.stats.triggers & AFTER_AN_ACTION and _use_pending_triggers(dice, fight, fighter) else nth + 1


def _use_pending_triggers(dice: Dice, fight: Fight, fighter: Fighter) -> bool:
    owed, triggers, state = fighter.owed, fighter.triggers, fighter.state
    fighter.owed, fighter.triggers = NONE, 0
    if owed != NONE and can_act(fighter):
        _react(dice, fight, fighter, fighter.stats.powers[owed], fighter.triggered_by)
        return True
    if triggers and _offer(dice, fight, fighter, triggers, fighter.triggered_by):
        return True
    is_finished = state.dead or (is_knocked_out(state) and not fighter.stats.always_rolls)
    if is_finished and fighter.stats.triggers & Trigger.DIES and not state.has_burst:
        state.has_burst = True
        return _offer(dice, fight, fighter, Trigger.DIES, NONE)
    return False
