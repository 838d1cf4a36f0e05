"""Toughness by thresholds: damage meets shares of the target's Hit Points, which fall with each step of its track.

Shares are whole thousandths, so that the table, the exact odds and the simulator all round alike.
"""

from scathe.rules.dice import Dice
from scathe.rules.effects.modifiers import modifier
from scathe.rules.fight import Fighter
from scathe.rules.ladder import shifted
from scathe.rules.state import State, is_knocked_out
from scathe.rules.stats import WHOLE_SHARE, Rules, Track

STEPS_PER_BLOODIED = 3
USUAL_ROLL = 10
ROLL_PER_STEP = 3
"""A rolled check reads the track one step away for each full 3 by which the d20 differs from 10."""
_SHARE_OF_A_SHARE = WHOLE_SHARE * WHOLE_SHARE


def steps_of(state: State) -> int:
    """How far along its track a fighter is."""
    return state.bruised + STEPS_PER_BLOODIED * state.bloodied - state.mended


def threshold(track: Track, row: int, steps: int, bonus: int) -> int:
    """The least damage that gives this row of the ladder or a worse one. Row 1 is the first that can harm."""
    least = _own_threshold(track, row, steps, bonus)
    for worse in range(row + 1, len(track.shares) + 1):
        least = min(least, _own_threshold(track, worse, steps, bonus))
    return least


def _own_threshold(track: Track, row: int, steps: int, bonus: int) -> int:
    """One row's threshold, ignoring the other rows. Far along the track it can exceed that of a worse row."""
    share = track.shares[row - 1] - track.falls[row - 1] * steps
    hit_points = track.hit_points * max(WHOLE_SHARE + track.point * bonus, 0)
    return max(hit_points * share + _SHARE_OF_A_SHARE // 2, _SHARE_OF_A_SHARE) // _SHARE_OF_A_SHARE


def bonus_of(dice: Dice, rules: Rules, target: Fighter) -> int:
    """The points that raise or lower all of the target's thresholds."""
    bonus = dice.term("Toughness", target.stats.check_bonus) + dice.term("lethality", -rules.lethality)
    return bonus + modifier(dice, rules, target, target.stats.check_number)


def steps_for_roll(face: int) -> int:
    """How many steps further along the track a rolled check reads. A high roll reads an earlier step."""
    steps = abs(face - USUAL_ROLL) // ROLL_PER_STEP
    return steps if face < USUAL_ROLL else -steps


def row_for_damage(dice: Dice, rules: Rules, target: Fighter, damage: int, steps: int) -> int:
    """The row of the ladder that this damage gives. This reads the target's stats and never its state."""
    bonus = bonus_of(dice, rules, target)
    if not rules.rolled_check:
        return dice.result("row", _row_reached(dice, target, damage, steps, dice.total("Toughness", bonus)))
    face = dice.roll("Toughness", target.who, 1, 20)
    bonus = dice.total("Toughness", face + bonus) - face
    row = _row_reached(dice, target, damage, steps + steps_for_roll(face), bonus)
    return dice.result("row", row_after_roll(target, row, face))


def row_after_roll(target: Fighter, row: int, face: int) -> int:
    """A natural 1 on a rolled check is one row worse, and a natural 20 one row better."""
    return shifted(target.stats.ladder, row, (face == 1) - (face == 20))


def _row_reached(dice: Dice, target: Fighter, damage: int, steps: int, bonus: int) -> int:
    track, reached = target.stats.track, 0
    for row in range(1, len(track.shares) + 1):
        dice.note("threshold", target.who, threshold(track, row, steps, bonus))
        reached = row if damage >= _own_threshold(track, row, steps, bonus) else reached
    return reached


def row_for_persistent(dice: Dice, rules: Rules, fighter: Fighter, amount: int) -> int:
    """The row that one turn's persistent damage gives, with no roll. Damage that glances off carries over."""
    state = fighter.state
    damage = dice.total("built-up damage", dice.term("this turn", amount) + dice.term("earlier", state.built_up))
    row = _row_reached(dice, fighter, damage, steps_of(state), dice.total("Toughness", bonus_of(dice, rules, fighter)))
    if is_knocked_out(state):  # As with hit points, any damage brings the fallen nearer to death.
        row = max(row, 1)
    row = dice.result("row", row)
    state.built_up = 0 if row else damage
    if not row:
        dice.note("builds up", fighter.who, damage)
    return row


def healing_due(track: Track, state: State, amount: int) -> int:
    """Add one turn's fast healing or regeneration to the running balance, and return the part that buys whole steps."""
    healing = amount - state.built_up
    due = max(healing, 0) // track.healing_per_step * track.healing_per_step
    state.built_up = due - healing
    return due


def give_back_steps(track: Track, state: State, healing: int) -> None:
    """Healing removes Bruised ranks, and then gives back the steps of Bloodied ones, which stay until treated."""
    past_the_end = max(steps_of(state) - track.length, 0)
    steps = past_the_end + max(healing // track.healing_per_step, 1)
    bruised = min(steps, state.bruised)
    state.bruised -= bruised
    state.mended = min(state.mended + steps - bruised, STEPS_PER_BLOODIED * state.bloodied)
