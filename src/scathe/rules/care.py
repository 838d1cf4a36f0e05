"""Healing, first aid, treatment and rest."""

from scathe.rules.degrees import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS, graded_check, plain_check
from scathe.rules.dice import Dice
from scathe.rules.dying import raise_dying, stabilise, wake
from scathe.rules.state import Fighter, State
from scathe.rules.stats import Family, Rules
from scathe.rules.thresholds import STEPS_PER_BLOODIED, give_back_steps
from scathe.rules.wounds import inflict, is_knocked_out

FIRST_AID_DC = 15
TREATMENT_DCS = (15, 20, 30, 40)
_TREATMENT_EXTRA_POINTS = (0, 10, 30, 50)
_MINUTES_IN_A_SHORT_REST = 10


def heal(dice: Dice, rules: Rules, patient: Fighter, amount: int) -> None:
    """A spell or a potion, or one turn's fast healing."""
    state = patient.state
    if state.dead:
        return
    dice.note("healed", patient.who, amount)
    if rules.hit_points:
        state.damage = max(state.damage - amount, 0)
    elif rules.family == Family.SOAK:
        state.hits, state.injuries = 0, max(state.injuries - 1, 0)
    elif rules.thresholds:
        give_back_steps(patient.stats.track, state, amount)
    elif rules.family == Family.TOUGHNESS:
        ranks = amount // patient.stats.healing_per_rank
        bloodied = min(ranks, state.bloodied)
        shed_ranks(state, bloodied, ranks - bloodied if ranks else 1)
    else:
        _shed_worst(state)
    stabilise(dice, rules, patient)
    if state.damage <= patient.stats.hp:
        wake(dice, patient)


def shed_ranks(state: State, bloodied: int, bruised: int) -> None:
    """Impairment goes with the last Bloodied rank."""
    state.impaired &= not 0 < state.bloodied <= bloodied
    state.bloodied = max(state.bloodied - bloodied, 0)
    state.bruised = max(state.bruised - bruised, 0)
    state.mended = min(state.mended, STEPS_PER_BLOODIED * state.bloodied)


def _shed_worst(state: State) -> None:
    """One step of recovery under `mm3` and `true20`."""
    if state.staggered or state.disabled:
        state.staggered, state.disabled = False, False
    elif state.impaired or state.wounded or state.dazed:
        state.impaired, state.wounded, state.dazed = False, max(state.wounded - 1, 0), max(state.dazed - 1, 0)
    else:
        state.hurt, state.bruised = max(state.hurt - 1, 0), max(state.bruised - 1, 0)


def _medicine_check(dice: Dice, rules: Rules, medic: int, bonus: int, dc: int) -> int:
    dc = dice.total("DC", dc)
    bonus = dice.term("bonus", bonus)
    if rules.pathfinder:
        return graded_check(dice, "Medicine", medic, bonus, dc)
    return plain_check(dice, "Medicine", medic, bonus, dc)


def first_aid(dice: Dice, rules: Rules, medic: int, bonus: int, patient: Fighter) -> None:
    degree = _medicine_check(dice, rules, medic, bonus, FIRST_AID_DC + patient.state.dying * rules.pathfinder)
    if degree >= SUCCESS:
        stabilise(dice, rules, patient)
    elif degree == CRITICAL_FAILURE:
        raise_dying(dice, rules, patient, 1)


def treat(dice: Dice, rules: Rules, medic: int, bonus: int, dc: int, patient: Fighter, in_battle: bool) -> None:
    """Treat Wounds or, outside Pathfinder, a day's treatment. Battle Medicine (`in_battle`) leaves Wounded."""
    degree = _medicine_check(dice, rules, medic, bonus, dc)
    state = patient.state
    if degree == CRITICAL_FAILURE and rules.hit_points:
        inflict(dice, rules, patient, dice.total("damage", dice.roll("damage", medic, 1, 8)), False, False)
    elif degree == CRITICAL_FAILURE:
        state.bruised += 1
    elif degree >= SUCCESS and rules.pathfinder:
        _treat_wounds(dice, rules, medic, dc, 2 if degree == CRITICAL_SUCCESS else 1, patient)
        if not in_battle and not state.bloodied:
            state.wounded = 0
    elif degree >= SUCCESS:
        state.injuries = max(state.injuries - 1, 0)
        state.damage = max(state.damage - patient.stats.nightly_healing, 0)
        _shed_worst(state)


def _treat_wounds(dice: Dice, rules: Rules, medic: int, dc: int, times: int, patient: Fighter) -> None:
    tier = (dc >= TREATMENT_DCS[1]) + (dc >= TREATMENT_DCS[2]) + (dc >= TREATMENT_DCS[3])
    if rules.hit_points:
        amount = dice.term("higher DC", _TREATMENT_EXTRA_POINTS[tier]) + dice.roll("healing", medic, 2 * times, 8)
        heal(dice, rules, patient, dice.total("healing", amount))
    else:
        shed_ranks(patient.state, (tier + 1) * times, patient.state.bruised)
        stabilise(dice, rules, patient)
        wake(dice, patient)


def short_rest(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    """Ten minutes' Refocus. It does not end Dying."""
    stats, state = fighter.stats, fighter.state
    if state.dead:
        return
    if rules.family == Family.MM3:
        for _ in range(_MINUTES_IN_A_SHORT_REST - state.unconscious):
            _shed_worst(state)
    else:
        state.hits, state.bruised, state.dazed, state.staggered = 0, 0, 0, False
    if rules.family == Family.PF2E_HP and not state.dying:
        state.damage = min(state.damage, stats.hp - 1)
        state.wounded *= state.damage > 0
    if is_knocked_out(state) and not state.dying and state.damage <= stats.hp:
        wake(dice, fighter)
    state.impaired &= not rules.impairment_fades
    state.prone &= state.unconscious
    state.loses_turn, state.turn_lost, state.shield_raised, state.reaction_used = False, False, False, False
    state.persistent_count, state.built_up, state.regeneration_off, state.attacks_made = 0, 0, 0, 0
    for place in range(len(stats.pools)):
        state.spent[place] *= not stats.pools[place].refocuses
    for place in range(len(stats.powers)):
        state.waits[place] = 0


def nights_rest(dice: Dice, rules: Rules, fighter: Fighter) -> None:
    state = fighter.state
    if state.dead:
        return
    state.injuries, state.doomed = max(state.injuries - 1, 0), max(state.doomed - 1, 0)
    state.damage = max(state.damage - fighter.stats.nightly_healing * (not state.dying), 0)
    state.hurt = 0
    if state.asleep:
        wake(dice, fighter)
    short_rest(dice, rules, fighter)
    if rules.family == Family.TRUE20 and (state.wounded or state.disabled):
        dc = dice.total("DC", 10)
        bonus = dice.term("Constitution", fighter.stats.constitution)
        if plain_check(dice, "recovery", fighter.who, bonus, dc) == SUCCESS:
            _shed_worst(state)
    for place in range(len(state.spent)):
        state.spent[place] = 0
