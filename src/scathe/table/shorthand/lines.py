"""Decides from a line's first words whether it is an answer, an attack, a command, or a change to a combatant."""

from contextlib import suppress

from scathe.errors import ScatheError, nearest, quoted, unknown
from scathe.rules.dice import NONE
from scathe.table.engine.setting_conditions import UnknownConditionError, condition_names
from scathe.table.model.command_keys import CommandKeys
from scathe.table.rolls.answers import Ask
from scathe.table.shorthand import options
from scathe.table.shorthand.activities import activities_of, activity, is_at_an_activity, whose_turn
from scathe.table.shorthand.checks import CHECKS
from scathe.table.shorthand.options import take_all
from scathe.table.shorthand.reader import Reader
from scathe.table.shorthand.verbs import VERBS

_ALIASES = {"n": "next", "u": "undo", "d": "damage", "dmg": "damage", "h": "heal", "c": "condition"}
_ALIASES |= {"join": "add", "leave": "remove", "edit": "set", "first_aid": "aid", "y": "yes", "temp_hp": "temp"}
_PHRASES = {"next turn": "next", "end turn": "next", "end fight": "end", "roll initiative": "start"}
_PHRASES |= {"first aid": "aid", "treat wounds": "treat", "raise shield": "shield", "patch up": "patch"}
_PHRASES |= {"flat check": "flat", "temp hp": "temp"}
_TYPED_IN_FULL = ("end", "abandon", "pause")
_MAY_HOLD_AN_ARROW = ("note", "effect", "wound", "mask", "amend")
"""In a line that begins with any other word, `>` means an attack."""
_VERBS_AFTER_A_NAME = {"takes": "damage", "raises": "shield"} | dict.fromkeys(("saves", "rolls", *CHECKS), "check")
_ACTION_WORDS = {"attack", "attacks", "cast", "casts", "use", "uses"}
_LIKELY_A_SLIP = 0.75
_AFTER_A_NAME = (
    "after a name comes `> TARGET`, `casts POWER on TARGETS`, `trips TARGET`, `takes 12 fire`, "
    "or a condition such as `prone`"
)


def read_line(reader: Reader) -> CommandKeys:
    if reader.context.ask and (answer := _answer(reader, reader.context.ask)):
        return answer
    reader.offer("command", [*VERBS, "attack", "cast", "use"])
    if reader.board.scene.turn != NONE:
        reader.offer("attack", list(activities_of(reader.board, whose_turn(reader))))
    if reader.peek() == ">" or _begins_with_an_action_verb(reader):
        return activity(reader, [whose_turn(reader)])
    if reader.words_left() == ["no"]:
        raise ScatheError("nothing is waiting for a yes or a no; to pass up an offer, give the next command")
    if ">" in reader.tokens and reader.peek() not in _MAY_HOLD_AN_ARROW:
        is_unnamed = not reader.is_at_a_combatant() and _is_an_activity_of_the_present_turn(reader)
        return activity(reader, [whose_turn(reader)] if is_unnamed else reader.combatants())
    try:
        return _command(reader)
    except ScatheError:
        reader.at = 0
        with suppress(ScatheError):  # A name may begin with a command's word, as in `shield archon prone`.
            return _after_a_name(reader)
        reader.at = 0
        if _is_an_activity_of_the_present_turn(reader):
            if reader.peek() not in VERBS and not reader.is_at_a_combatant():
                return activity(reader, [whose_turn(reader)])
            with suppress(ScatheError):
                return activity(reader, [whose_turn(reader)])
        raise


def _is_an_activity_of_the_present_turn(reader: Reader, in_full: bool = False) -> bool:
    """Whether the line starts with an activity of the acting combatant, as `trip ogre` and `anthem` do."""
    return reader.board.scene.turn != NONE and is_at_an_activity(reader, whose_turn(reader), in_full)


def _answer(reader: Reader, ask: Ask) -> CommandKeys | None:
    """While a command waits, a bare total, face, yes or no answers it."""
    if ask.is_choice and (word := reader.keyword(("yes", "no"), min_letters=1)):
        return take_all(reader, {"do": "answer", "choice": word == "yes"})
    if reader.words_left() == ["roll", "all"]:
        reader.at += 2
        return take_all(reader, {"do": "answer", "rest": True})
    with suppress(ScatheError):
        reader.match(":")
        return {"do": "answer", "dice": options.typed_dice(reader)}
    reader.at = 0
    return None


def _begins_with_an_action_verb(reader: Reader) -> bool:
    """Whether the line is like `cast fireball on ogre`. Without `on` or `at`, `cast` may abbreviate a name."""
    if reader.peek() not in _ACTION_WORDS:
        return False
    later = set(reader.words_left()[1:])
    return not reader.is_at_a_combatant() or bool(later & {"on", "at"} and not later & _ACTION_WORDS)


def _command(reader: Reader) -> CommandKeys:
    words = reader.words_left()
    if words[1:] == ["rest"] and words[0] in ("short", "long"):
        return {"do": "rest", "kind": "short" if words[0] == "short" else "night"}
    if phrase := _PHRASES.get(" ".join(words[:2])):
        reader.at += 2
        return _read(reader, phrase)
    first = _ALIASES.get(reader.peek(), reader.peek())
    if first not in VERBS:
        verbs = [verb for verb in VERBS if first and verb.startswith(first) and verb not in _TYPED_IN_FULL]
        # A word that stands alone is taken for the beginning of a command, even if it also begins a name.
        is_a_lone_verb = bool(verbs) and len(words) == 1 and not reader.line[-1].isspace()
        if reader.is_at_a_combatant() and not is_a_lone_verb:
            return _after_a_name(reader)
        if _is_an_activity_of_the_present_turn(reader, in_full=bool(verbs)):
            return activity(reader, [whose_turn(reader)])
        first = _the_only(reader, verbs)
    reader.at += 1
    return _read(reader, first)


def _the_only(reader: Reader, verbs: list[str]) -> str:
    if len(verbs) > 1:
        raise ScatheError(f"{quoted(reader.peek())} could be {' or '.join(verbs)}; type more of it")
    if verbs:
        return verbs[0]
    known = [*VERBS, *(member.name for member in reader.board.present())]
    if nearest(reader.peek(), known):
        raise unknown("command or combatant", reader.peek(), known)
    raise reader.refusal("a command or a name")


def _read(reader: Reader, word: str) -> CommandKeys:
    verb = VERBS[word]
    reader.form = f"{word} {verb.form}".strip()
    keys = take_all(reader, verb.read(reader))
    return {"do": verb.do} | {key: value for key, value in keys.items() if value is not None}


def _after_a_name(reader: Reader) -> CommandKeys:
    named, ruleset = reader.combatants(), reader.board.ruleset
    word, conditions = reader.peek(), condition_names(ruleset)
    reader.offer("condition", conditions)
    reader.offer("word", ["attacks", "casts", "uses", "takes"])
    is_a_condition = word in (*conditions, "is", "not", "off")
    is_damage = word == "takes" and reader.words_left()[1:2] != ["cover"]
    could_be_a_condition = any(condition.startswith(word) for condition in conditions)
    names_an_activity = is_at_an_activity(reader, named[0], in_full=could_be_a_condition)
    is_an_activity = names_an_activity and not (is_a_condition or is_damage)
    if is_an_activity or word in _ACTION_WORDS:
        return activity(reader, named)
    if not word:
        raise ScatheError(f"the line ends; {_AFTER_A_NAME}")
    reader.at = 0
    try:
        return _read(reader, "condition" if is_a_condition else _VERBS_AFTER_A_NAME.get(word, "condition"))
    except UnknownConditionError:
        if nearest(word, conditions, _LIKELY_A_SLIP) or word in ("is", "not"):
            raise
        raise ScatheError(f"unknown condition {quoted(word)}; {_AFTER_A_NAME}") from None
