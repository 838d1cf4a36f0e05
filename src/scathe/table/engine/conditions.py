"""Every condition: which rules have it, what it means, and setting it by hand."""

from scathe.errors import ScatheError, unknown
from scathe.roster.words import word
from scathe.rules.care import shed_ranks
from scathe.rules.conditions import conditions_of
from scathe.rules.dying import D20_DEATH_BELOW_ZERO, death_at, die, knock_out, stabilise, wake
from scathe.rules.stats import Family
from scathe.rulesets import Ruleset
from scathe.rulesets.ruleset import EFFECTS
from scathe.table.engine.context import CommandContext
from scathe.table.model.board import Board
from scathe.table.model.records import Member

_EVERY_RULESET = ("dying", "unconscious", "asleep", "dead", "prone", "slowed", "staggered")
_VALUED = ("clumsy", "drained", "enfeebled", "frightened", "sickened", "slowed", "stunned", "stupefied")
_PLAIN = (
    *("blinded", "concealed", "confused", "controlled", "dazzled", "deafened", "encumbered", "fascinated", "fatigued"),
    *("fleeing", "grabbed", "hidden", "immobilized", "invisible", "off-guard", "paralyzed", "petrified", "quickened"),
    *("restrained", "undetected", "unnoticed", "staggered"),
)
_SELDOM_IN_A_FIGHT = ("observed", "broken", "helpful", "friendly", "indifferent", "unfriendly", "hostile")
_COUNTED = ("hits", "injuries", "maimed", "bruised", "bloodied", "hurt", "dazed", "wounded", "doomed")
_OTHER_NAMES = {"hit": "hits", "injury": "injuries", "injured": "injuries", "sleeping": "asleep"}
_OTHER_NAMES |= {"persistent-damage": "persistent", "paralysed": "paralyzed", "immobilised": "immobilized"}


class UnknownConditionError(ScatheError):
    """The word is a condition under no rules at all."""


def condition_names(ruleset: Ruleset) -> list[str]:
    """What `condition` can set under these rules."""
    own = [mark for mark in EFFECTS.get(ruleset.family, ()) if mark != "impaired"]
    own += ["wounded", "doomed", "persistent"] if ruleset.is_pathfinder else []
    return list(dict.fromkeys([*own, *_EVERY_RULESET, *sorted((*_VALUED, *_PLAIN))]))


def has_value(name: str) -> bool:
    return name in (*_COUNTED, *_VALUED, "dying", "persistent")


def condition_named(ruleset: Ruleset, typed: str) -> str:
    name, known = _OTHER_NAMES.get(word(typed), word(typed)), condition_names(ruleset)
    name = next((each for each in known if each.replace("-", "") == name.replace("-", "")), name)
    if name in (*known, *_SELDOM_IN_A_FIGHT):
        return name
    if name in (*_COUNTED, "persistent", "disabled"):
        raise ScatheError(f"{ruleset.name} has no {name!r}; use one of its own conditions, or add it as an effect")
    raise UnknownConditionError(*unknown("condition", typed, known).args)


def conditions_on(board: Board, member: Member) -> dict[str, int]:
    found = conditions_of(board.rules, board.fighter_of(member))
    if not member.state.dead:
        for name, value in member.conditions:
            found[name] = max(found.get(name, 0), value)
    return found


def set_own(member: Member, name: str, value: int) -> None:
    """Set a condition that only the table plays."""
    member.conditions = tuple((key, each) for key, each in (dict(member.conditions) | {name: value}).items() if each)


def set_condition(context: CommandContext, member: Member, name: str, value: int, timed: bool = False) -> None:
    """Set it to exactly `value`, with what that implies. A `timed` one is kept apart from a wound's impairment."""
    rules, state, fighter = context.rules, member.state, context.fighter(member)
    value = value if has_value(name) else min(value, 1)
    if name in ("dying", "unconscious", "asleep", "dead"):
        _set_consciousness(context, member, name, value)
    elif name == rules.impairment and rules.family in (Family.TOUGHNESS, Family.MM3):
        is_wound = value == 1 or name == "dazed"
        if not timed:
            state.impaired, state.impairment_ending = is_wound and value > 0, False
        set_own(member, name, value if timed or not is_wound else 0)
    elif name == "bloodied" and value < state.bloodied:
        shed_ranks(state, state.bloodied - value, 0)
    elif name in _COUNTED:
        setattr(state, name, value)
    elif name == "prone" or (name in ("staggered", "disabled") and rules.family in (Family.MM3, Family.TRUE20)):
        setattr(state, name, value > 0)
    else:
        _set_own_and_hit_points(context, member, name, value)
    if name in ("dying", "doomed") and not state.dead and state.dying >= death_at(fighter):
        die(context.dice, rules, fighter)


def _set_own_and_hit_points(context: CommandContext, member: Member, name: str, value: int) -> None:
    """Drained moves the maximum. That drops nobody, and what it took comes back only with rest."""
    state, most_before = member.state, context.stats(member).hp
    set_own(member, name, value)
    context.refit(member)
    most = context.stats(member).hp
    if most >= most_before:
        state.damage += most - most_before
    else:
        state.damage = min(state.damage, most if state.unconscious else most - 1)


def _set_consciousness(context: CommandContext, member: Member, name: str, value: int) -> None:
    dice, rules, state, fighter = context.dice, context.rules, member.state, context.fighter(member)
    if name == "dead" and value:
        die(dice, rules, fighter)
    elif name == "dead":
        state.dead = False
        state.damage = min(state.damage, fighter.stats.hp + D20_DEATH_BELOW_ZERO - 1)
    elif name == "dying" and value:
        knock_out(rules, fighter)
        state.dying = value
        below_zero = 1 if rules.family == Family.D20_HP else 0
        state.damage = max(state.damage, fighter.stats.hp + below_zero)
    elif name == "dying":
        stabilise(dice, rules, fighter)
    elif value:
        if name == "asleep":
            stabilise(dice, rules, fighter)
        knock_out(rules, fighter)
        state.asleep = name == "asleep"
    elif name == "unconscious" or state.asleep:
        stabilise(dice, rules, fighter)
        wake(dice, fighter)
        if rules.hit_points:
            least_hp_awake = 1 if rules.pathfinder else 0
            state.damage = min(state.damage, fighter.stats.hp - least_hp_awake)
