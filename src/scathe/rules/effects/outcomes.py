"""Applying what an ability does to its target, once its check is settled."""

from scathe.rules.attack_roll import land_outright
from scathe.rules.blows import after_change, deliver
from scathe.rules.care import heal
from scathe.rules.damage import roll_shared
from scathe.rules.damage_sources import Attack, roll_amount
from scathe.rules.dice import Dice
from scathe.rules.effects.definitions import Change, ChangeKind, Known, Outcome
from scathe.rules.effects.durations import sustain
from scathe.rules.effects.ending import end_condition, escape, release
from scathe.rules.effects.gaining import gain
from scathe.rules.fight import Fight, Fighter
from scathe.rules.positions import close_with, disengage
from scathe.rules.powers.limits import meets, recharge


def deal(
    dice: Dice, fight: Fight, source: Fighter, attack: Attack, target: Fighter, halves: int, critical: bool
) -> None:
    """Deal damage that needs no check, such as that of a poison's stage."""
    if target.state.dead:
        return
    blow = fight.second_blow
    blow.missiles = 1
    dice.note_about("takes damage from", target.who, source.who, attack.name)
    if fight.rules.rolls_damage:
        roll_shared(dice, fight.rules, source, attack, blow)
    land_outright(blow, halves, critical)
    fight.blasts += 1
    deliver(dice, fight, source, attack, target, blow)


def apply_outcome(
    dice: Dice, fight: Fight, user: Fighter, outcome: Outcome, target: Fighter, critical: bool, of_stage: bool
) -> None:
    """Apply an outcome's damage and then its changes. The caller handles exposure to afflictions."""
    for attack in outcome.damage:
        deal(dice, fight, user, attack, target, 2, critical)
    for change in outcome.changes:
        owner, other = (user, target) if change.on_user else (target, user)
        if change.kind != ChangeKind.EXPOSE and not owner.state.dead and _applies(fight, change, target):
            _apply(dice, fight, user, change, owner, other, of_stage)
            after_change(dice, fight, owner)


def _needs_damage(change: Change) -> bool:
    return change.kind == ChangeKind.HEAL_BY_DAMAGE or change.kind == ChangeKind.TEMPORARY_HIT_POINTS_BY_DAMAGE


def _points(dice: Dice, fight: Fight, user: Fighter, change: Change) -> int:
    return fight.damage_dealt if _needs_damage(change) else roll_amount(dice, user.who, change.amount)


def _applies(fight: Fight, change: Change, target: Fighter) -> bool:
    """Whether the damage, the trait or the condition that the change may depend on is there."""
    if _needs_damage(change) and fight.damage_dealt == 0:
        return False
    return len(change.only_if) == 0 or meets(fight.rules, target, change.only_if[0], change.origin)


def _apply(
    dice: Dice, fight: Fight, user: Fighter, change: Change, owner: Fighter, other: Fighter, of_stage: bool
) -> None:
    if change.kind == ChangeKind.GAIN:
        gain(dice, fight, user.who, owner, other.who, change, of_stage)
    elif change.kind == ChangeKind.REMOVE:
        end_condition(dice, fight, owner, change.condition, change.amount.flat)
    elif change.kind == ChangeKind.HEAL or change.kind == ChangeKind.HEAL_BY_DAMAGE:
        heal(dice, fight.rules, owner, max(_points(dice, fight, user, change), 0))
    elif change.kind == ChangeKind.TEMPORARY_HIT_POINTS or change.kind == ChangeKind.TEMPORARY_HIT_POINTS_BY_DAMAGE:
        give_temporary_hit_points(dice, fight, owner, _points(dice, fight, user, change))
    elif change.kind == ChangeKind.DAMAGE:
        deal(dice, fight, user, change.damage[0], owner, 2, False)
    elif change.kind == ChangeKind.PUSH or change.kind == ChangeKind.PULL:
        _move(dice, fight, owner, other, change.kind == ChangeKind.PULL)
    elif change.kind == ChangeKind.RECHARGE:
        recharge(dice, owner, change.condition.key)
    elif change.kind == ChangeKind.ESCAPE:
        escape(dice, fight, owner, Known.IMMOBILIZED)
    elif change.kind == ChangeKind.RELEASE:
        release(dice, fight, user.who, owner)
    else:
        sustain(fight, owner)


def _move(dice: Dice, fight: Fight, moved: Fighter, mover: Fighter, is_pulled: bool) -> None:
    dice.note("is pulled" if is_pulled else "is pushed", moved.who, 0)
    disengage(fight, moved)
    if is_pulled and mover.side != moved.side:
        close_with(fight, moved, mover.who)


def give_temporary_hit_points(dice: Dice, fight: Fight, fighter: Fighter, amount: int) -> None:
    """Keep the higher of the old and the new amount. Rules that do not roll damage have no temporary Hit Points."""
    if fight.rules.rolls_damage:
        fighter.state.temp_hp = max(fighter.state.temp_hp, amount)
        dice.note("temporary Hit Points", fighter.who, fighter.state.temp_hp)
