"""Healing, first aid and treatment."""

from scathe.rules.degrees import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, skill_check
from scathe.rules.dice import Dice
from scathe.rules.dying import raise_dying, stabilise, wake
from scathe.rules.effects.definitions import Known, Moment, UsedUp
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fighter
from scathe.rules.numbers import Number
from scathe.rules.state import State
from scathe.rules.stats import Rules
from scathe.rules.tags import UNTYPED
from scathe.rules.thresholds import STEPS_PER_BLOODIED, give_back_steps
from scathe.rules.wounds import inflict

FIRST_AID_DC = 15
TREATMENT_DCS = (15, 20, 30, 40)
_TREATMENT_EXTRA_POINTS = (0, 10, 30, 50)
_SAFE_TREATMENT_FACE = 8


def heal(dice: Dice, rules: Rules, patient: Fighter, amount: int) -> None:
    """Heal the patient, as a spell, a potion or one turn of fast healing does."""
    state = patient.state
    if state.dead:
        return
    if state.conditions & Known.NO_HEALING:
        dice.note_about("immune", patient.who, 0, "healing")
        return
    if state.conditions & Known.HALF_HEALING:
        amount >>= 1
    dice.note("healed", patient.who, amount)
    if rules.abilities:
        flag_what_healing_ends(state)
    if rules.hit_points:
        regain_hit_points(state, amount)
    elif rules.soaks:
        state.hits, state.injuries = 0, max(state.injuries - 1, 0)
    elif rules.thresholds:
        give_back_steps(patient.stats.track, state, amount)
    elif rules.damage_saves:
        recover_from_worst(state)
    else:
        ranks = amount // patient.stats.healing_per_rank
        bloodied = min(ranks, state.bloodied)
        remove_ranks(state, bloodied, ranks - bloodied if ranks else 1)
    stabilise(dice, rules, patient)
    if state.damage <= patient.stats.hp:
        wake(dice, patient)


def flag_what_healing_ends(state: State) -> None:
    for index in range(state.effect_count):
        if state.effects[index].used_up == UsedUp.BY_HEALING:
            state.effects[index].ended = True
            state.moments |= Moment.ANY_CHANGE


def regain_hit_points(state: State, amount: int) -> None:
    state.damage = max(state.damage - amount, min(state.drained_hp, state.damage))


def remove_ranks(state: State, bloodied: int, bruised: int) -> None:
    loses_the_last_bloodied = 0 < state.bloodied <= bloodied
    if loses_the_last_bloodied:
        state.impaired = False
    state.bloodied = max(state.bloodied - bloodied, 0)
    state.moments |= Moment.ANY_CHANGE  # This makes `remove_ended` drop the wounds that came with those ranks.
    state.bruised = max(state.bruised - bruised, 0)
    state.mended = min(state.mended, STEPS_PER_BLOODIED * state.bloodied)


def recover_from_worst(state: State) -> None:
    """Recover from the worst condition, which is one step of recovery under `mm3` and `true20`."""
    if state.staggered or state.disabled:
        state.staggered, state.disabled = False, False
    elif state.impaired or state.wounded or state.dazed:
        state.impaired, state.wounded, state.dazed = False, max(state.wounded - 1, 0), max(state.dazed - 1, 0)
    else:
        state.hurt, state.bruised = max(state.hurt - 1, 0), max(state.bruised - 1, 0)


def _medicine_check(dice: Dice, rules: Rules, medic: Fighter, bonus: int, dc: int) -> int:
    dc = dice.total("DC", dc)
    bonus = dice.term("bonus", bonus) + modifier(dice, rules, medic, Number.MEDICINE)
    return skill_check(dice, rules, "Medicine", medic.who, bonus, dc)


def first_aid(dice: Dice, rules: Rules, medic: Fighter, bonus: int, patient: Fighter) -> None:
    degree = _medicine_check(dice, rules, medic, bonus, FIRST_AID_DC + (patient.state.dying if rules.pathfinder else 0))
    if degree >= SUCCESS:
        stabilise(dice, rules, patient)
    elif degree == CRITICAL_FAILURE:
        raise_dying(dice, rules, patient, 1)


def usual_treatment_dc(rules: Rules, bonus: int) -> int:
    """The highest DC that a medic with this bonus makes about two times in three."""
    dc = TREATMENT_DCS[0]
    for harder in TREATMENT_DCS:
        if rules.pathfinder and bonus + _SAFE_TREATMENT_FACE >= harder:
            dc = harder
    return dc


def treat(dice: Dice, rules: Rules, medic: Fighter, bonus: int, dc: int, patient: Fighter, in_battle: bool) -> None:
    """Roll Treat Wounds or, outside Pathfinder, a day's treatment. Battle Medicine (`in_battle`) never ends Wounded."""
    degree = _medicine_check(dice, rules, medic, bonus, dc)
    state = patient.state
    if degree == CRITICAL_FAILURE and rules.hit_points:
        damage = dice.total("damage", dice.roll("damage", medic.who, 1, 8))
        inflict(dice, rules, patient, damage, UNTYPED, False, False)
    elif degree == CRITICAL_FAILURE:
        state.bruised += 1
    elif degree >= SUCCESS and rules.pathfinder:
        _treat_wounds(dice, rules, medic, dc, 2 if degree == CRITICAL_SUCCESS else 1, patient)
        if not in_battle and not state.bloodied:
            state.wounded = 0
    elif degree >= SUCCESS:
        flag_what_healing_ends(state)
        state.injuries = max(state.injuries - 1, 0)
        regain_hit_points(state, patient.stats.nightly_healing)
        recover_from_worst(state)


def _treat_wounds(dice: Dice, rules: Rules, medic: Fighter, dc: int, times: int, patient: Fighter) -> None:
    tier = (dc >= TREATMENT_DCS[1]) + (dc >= TREATMENT_DCS[2]) + (dc >= TREATMENT_DCS[3])
    if rules.hit_points:
        amount = modifier(dice, rules, medic, Number.HEALING) + dice.term("higher DC", _TREATMENT_EXTRA_POINTS[tier])
        amount += dice.roll("healing", medic.who, 2 * times, 8)
        heal(dice, rules, patient, max(dice.total("healing", amount), 0))
    else:
        flag_what_healing_ends(patient.state)
        remove_ranks(patient.state, (tier + 1) * times, patient.state.bruised)
        stabilise(dice, rules, patient)
        wake(dice, patient)
