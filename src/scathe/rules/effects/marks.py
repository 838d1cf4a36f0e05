"""Setting and lowering marks, which are the conditions that are stored in fields of `State`, such as prone."""

from scathe.rules.dice import Dice
from scathe.rules.dying import death_at, die, knock_out, raise_dying, stabilise, wake
from scathe.rules.effects.definitions import Condition, Mark
from scathe.rules.fight import Fighter
from scathe.rules.state import State, is_knocked_out
from scathe.rules.stats import Rules
from scathe.rules.thresholds import STEPS_PER_BLOODIED


def mark_adds_up(mark: int) -> bool:
    return mark == Mark.HITS or mark == Mark.INJURIES or mark == Mark.BRUISED or mark == Mark.BLOODIED


def set_mark(dice: Dice, rules: Rules, fighter: Fighter, condition: Condition, value: int) -> None:
    """Give the fighter a mark. Hits, Injuries and ranks add up, and for any other mark the higher value stays."""
    state, mark = fighter.state, condition.mark
    if mark == Mark.DEAD:
        die(dice, rules, fighter)
    elif mark == Mark.DYING:
        state.damage = max(state.damage, fighter.stats.hp + (1 if rules.below_zero else 0))
        raise_dying(dice, rules, fighter, value)
    elif mark == Mark.ASLEEP or mark == Mark.UNCONSCIOUS:
        if not is_knocked_out(state):
            knock_out(rules, fighter)
            state.asleep = mark == Mark.ASLEEP
            dice.note_about("gains", fighter.who, 0, condition.name)
    else:
        present = mark_value(state, mark)
        _set_count(state, mark, present + value if mark_adds_up(mark) else max(present, value))
        dice.note_about("gains", fighter.who, value if condition.valued else 0, condition.name)
        if mark == Mark.DOOMED and state.dying >= death_at(fighter):
            die(dice, rules, fighter)


def mark_value(state: State, mark: int) -> int:
    """How much of the mark the fighter has. The dying do not count as unconscious, since no timer wakes them."""
    if mark == Mark.PRONE:
        return int(state.prone)
    if mark == Mark.ASLEEP:
        return int(state.asleep)
    if mark == Mark.UNCONSCIOUS:
        return int(state.unconscious and not state.dying)
    if mark == Mark.DYING:
        return state.dying
    if mark == Mark.DOOMED:
        return state.doomed
    if mark == Mark.WOUNDED:
        return state.wounded
    if mark == Mark.HITS:
        return state.hits
    if mark == Mark.INJURIES:
        return state.injuries
    if mark == Mark.BRUISED:
        return state.bruised
    return state.bloodied if mark == Mark.BLOODIED else int(state.dead)


def lower_mark(dice: Dice, rules: Rules, fighter: Fighter, condition: Condition, by: int) -> None:
    """Lower a mark's value, or end the mark if `by` is 0."""
    state, mark = fighter.state, condition.mark
    if state.dead or not mark_value(state, mark):
        return
    left = max(mark_value(state, mark) - by, 0) if by else 0
    if mark == Mark.ASLEEP or mark == Mark.UNCONSCIOUS:
        if rules.hit_points:
            state.damage = min(state.damage, fighter.stats.hp - (1 if rules.pathfinder else 0))
        wake(dice, fighter)
    elif mark == Mark.DYING and not left:
        stabilise(dice, rules, fighter)
    else:
        _set_count(state, mark, left)
        dice.note_about("condition falls to", fighter.who, left, condition.name)


def _set_count(state: State, mark: int, value: int) -> None:
    if mark == Mark.PRONE:
        state.prone = value > 0
    elif mark == Mark.DYING:
        state.dying = value
    elif mark == Mark.DOOMED:
        state.doomed = value
    elif mark == Mark.WOUNDED:
        state.wounded = value
    elif mark == Mark.HITS:
        state.hits = value
    elif mark == Mark.INJURIES:
        state.injuries = value
    elif mark == Mark.BRUISED:
        state.bruised = value
    else:
        state.bloodied, state.impaired = value, state.impaired and value > 0
        state.mended = min(state.mended, STEPS_PER_BLOODIED * value)
