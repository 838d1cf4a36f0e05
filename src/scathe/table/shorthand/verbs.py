"""Each first word of the shorthand, and how the rest of its line is read."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from scathe.errors import ScatheError
from scathe.table.commands.resting import RestKind
from scathe.table.engine.setting_conditions import condition_named, condition_names
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand import afflictions, amending, checks, damage, offers, options, stat_blocks
from scathe.table.shorthand.activities import whose_turn
from scathe.table.shorthand.options import aimed, flags, rolling, take_all
from scathe.table.shorthand.reader import Reader
from scathe.table.views.victory import is_being_fought

Read = Callable[[Reader], CommandKeys]


class Verb(NamedTuple):
    do: str
    read: Read
    form: str
    """What follows the word, as a refusal shows it."""


def _nothing(reader: Reader) -> CommandKeys:
    return take_all(reader, {})


def _rolls(reader: Reader) -> CommandKeys:
    return take_all(reader, {}, *rolling("recovery"))


def _one(reader: Reader) -> CommandKeys:
    """Read the target. If none is named, it is the one whose turn it is."""
    return {"target": (whose_turn(reader) if reader.done else reader.combatant()).name}


def _several(reader: Reader) -> CommandKeys:
    return aimed(reader.combatants())


def _start(reader: Reader) -> CommandKeys:
    """Bare names give the order. A name with `=18` gives that initiative, and the others are then rolled."""
    keys: CommandKeys = {}
    parsers = flags(together="together"), options.modifier("initiative"), options.ask, options.dice
    reader.part_words_at("=")
    while not reader.done:
        if any(parser(reader, keys) for parser in parsers):
            continue
        names = [member.name for member in reader.group()]
        if total := reader.match("=?(-?[0-9]{1,3})"):
            keys.setdefault("initiative", {}).update(dict.fromkeys(names, int(total[1])))
        else:
            keys.setdefault("order", []).extend(names)
        reader.match(",")
    return keys


def _move(reader: Reader) -> CommandKeys:
    reader.part_words_at("=")
    keys = _one(reader)
    if word := reader.keyword(("before", "after"), min_letters=1):
        return keys | {word: reader.combatant().name}
    total = reader.match("=?(-?[0-9]{1,3})")
    if total is None:
        raise reader.refusal("before, after, or an initiative")
    return keys | {"initiative": int(total[1])}


def _heal(reader: Reader) -> CommandKeys:
    keys = _several(reader) | {"amount": reader.amount()}
    if keys["amount"] is None and reader.board.rules.rolls_damage:  # The line may then mean the spell.
        raise reader.refusal("an amount, like 12 or 2d8,")
    return take_all(reader, keys, *rolling("healing"))


def _temporary_hit_points(reader: Reader) -> CommandKeys:
    keys = aimed(reader.combatants())
    if reader.match("off"):
        return keys | {"amount": 0, "exactly": True}
    if (amount := reader.amount()) is None:
        raise reader.refusal("an amount, like 8 or 2d6,")
    return take_all(reader, keys | {"amount": amount}, options.dice)


def _medicine_bonus(reader: Reader, keys: CommandKeys) -> bool:
    if found := reader.match("[+-][0-9]{1,3}"):
        keys["bonus"] = int(found[0])
    return bool(found)


def _medic(reader: Reader, keys: CommandKeys) -> bool:
    if word := reader.keyword(["by"]):
        keys["medic"] = reader.combatant().name
    return bool(word)


def _first_aid(reader: Reader) -> CommandKeys:
    return take_all(reader, _one(reader), _medicine_bonus, _medic, *rolling("medicine"))


def _treat(reader: Reader) -> CommandKeys:
    own = _medicine_bonus, _medic, options.dc_or_number, flags(battle="battle")
    return take_all(reader, _one(reader), *own, *rolling("medicine"))


def _patch_up(reader: Reader) -> CommandKeys:
    return take_all(reader, {}, _medic, options.dc_or_number, options.ask)


def _act(reader: Reader) -> CommandKeys:
    """The name can be left out if only one combatant is delaying."""
    delaying = [member for member in reader.board.present() if member.delay == "waiting"]
    member = delaying[0] if len(delaying) == 1 and not reader.is_at_a_combatant() else reader.combatant()
    return {"target": member.name} | _rolls(reader)


def _shield(reader: Reader) -> CommandKeys:
    """Reads `shield bran`, and also `bran raises a shield`."""
    keys = _one(reader)
    if reader.match("raises"):
        reader.match("an?|his|her|its|their")
        if not reader.match("shield"):
            raise reader.refusal("the word shield")
    return keys


def _condition(reader: Reader) -> CommandKeys:
    keys, ruleset = _several(reader), reader.board.ruleset
    reader.match("is")
    ends = reader.match("not")
    name = reader.keyword(condition_names(ruleset), "condition")
    if name is None and reader.done:
        raise reader.refusal("a condition")
    keys["name"] = name or condition_named(ruleset, reader.text())
    if name == "off-guard":
        reader.match("guard")
    parsers = (_value, options.duration, options.damage_type, flags(deep="deep"), options.dice)
    return take_all(reader, keys | ({"value": 0} if ends else {}), *parsers)


def _value(reader: Reader, keys: CommandKeys) -> bool:
    if "value" in keys:
        return False
    if amount := "0" if reader.match("off|ends?") else reader.amount():
        keys["value"] = int(amount) if amount.isdecimal() else amount
    return bool(amount)


def _effect(reader: Reader) -> CommandKeys:
    keys = _several(reader) | {"name": reader.text()}
    return take_all(reader, keys, options.modifier("attack"), options.duration, flags(off="end", secret="secret"))


def _wound(reader: Reader) -> CommandKeys:
    keys, ends_with_off = _one(reader), reader.tokens[-1].lower() == "off"
    keys |= {"name": reader.rest(leave=1 if ends_with_off else 0)}
    return take_all(reader, keys, flags(off="remove"))


def _assist(reader: Reader) -> CommandKeys:
    return take_all(reader, _one(reader), options.damage_type, *rolling("flat"))


def _wake(reader: Reader) -> CommandKeys:
    return _several(reader) | ({} if reader.done else {"minutes": options.minutes(reader)})


def _rest(reader: Reader) -> CommandKeys:
    if reader.done and is_being_fought(reader.board):
        raise ScatheError("the fight is not over; end it first, or type `rest short` to rest in the middle of it")
    keys = {"kind": "night"} if reader.match("long") else {}
    return take_all(reader, keys, options.choice("kind", get_args(RestKind)), options.dice)


_CHOICES_OF_RULES = {", campaign rules": "campaign", ", own rules": "own"}


def _open(reader: Reader) -> CommandKeys:
    """Read a prepared fight's name. Words that match none are passed on as typed, since they may name a file."""
    known = reader.context.prepared.names()
    choice = _CHOICES_OF_RULES.get(" ".join(reader.tokens[-3:]).lower())
    left = 3 if choice else 0
    name = reader.one_of(known, "fight", up_to=len(reader.tokens) - left) or reader.rest(leave=left)
    if choice:
        reader.rest()
    return {"prepared": name} | ({"rules": choice} if choice else {})


def _always(**keys: object) -> Read:
    return lambda reader: keys


def _with(read: Read, **keys: object) -> Read:
    return lambda reader: read(reader) | keys


_DAMAGE = "TARGETS AMOUNT [TYPE] [crit] [reflex DC] [: TOTALS]"
_CHECK = "TARGETS SAVE-OR-SKILL [DC] [against TRAIT] [: TOTALS]"
_LASTS = "[for 3 rounds | until end NAME]"

VERBS = {
    "next": Verb("next", _rolls, "[: TOTALS]"),
    "start": Verb("start", _start, "[NAME=INITIATIVE, ... | NAME, NAME, ...]"),
    "damage": Verb("damage", damage.damage, _DAMAGE),
    "area": Verb("area", damage.damage, _DAMAGE),
    "fall": Verb("fall", damage.fall, "TARGETS FEET"),
    "heal": Verb("heal", _heal, "TARGETS AMOUNT"),
    "condition": Verb("condition", _condition, f"TARGETS CONDITION [VALUE | off] {_LASTS}"),
    "effect": Verb("effect", _effect, f"TARGETS EFFECT [attack+1 | off] {_LASTS}"),
    "undo": Verb("undo", _nothing, ""),
    "redo": Verb("redo", _nothing, ""),
    "reroll": Verb("reroll", amending.reroll, "[attack | damage | check | save] [NAME] [hero] [: TOTAL]"),
    "amend": Verb("amend", amending.amend, "[> TARGET] [OPTIONS] [: TOTALS]"),
    "block": Verb("amend", _always(change={"shield_block": True}), ""),
    "hero": Verb("amend", _always(change={"hero_points": True}), ""),
    "shield": Verb("shield", _shield, "[NAME]"),
    "stand": Verb("action", lambda reader: {"user": _one(reader)["target"], "action": "Stand"}, "[NAME]"),
    "yes": Verb("amend", offers.offer, "[OFFER] [: TOTALS]"),
    "save": Verb("check", checks.check, _CHECK),
    "check": Verb("check", checks.check, _CHECK),
    "flat": Verb("check", checks.flat_check, "TARGETS [DC] [: TOTALS]"),
    "roll": Verb("roll", checks.roll, f"DICE [public] | {_CHECK}"),
    "temp": Verb("temp_hp", _temporary_hit_points, "TARGETS AMOUNT | off"),
    "expose": Verb("affliction", afflictions.expose, "TARGETS [AFFLICTION] [: TOTALS]"),
    "stage": Verb("affliction", afflictions.stage, "TARGETS [AFFLICTION] STAGE"),
    "cure": Verb("affliction", afflictions.cure, "TARGETS [AFFLICTION]"),
    "patch": Verb("patch_up", _patch_up, "[by NAME] [dc 20]"),
    "treat": Verb("treat", _treat, "PATIENT [dc 20] [+BONUS | by NAME] [battle] [: TOTAL]"),
    "aid": Verb("first_aid", _first_aid, "PATIENT [+BONUS | by NAME] [: TOTAL]"),
    "assist": Verb("assist", _assist, "PATIENT [TYPE] [: TOTAL]"),
    "wake": Verb("wake", _wake, "TARGETS [20 min]"),
    "noise": Verb("noise", lambda reader: {"dc": None if reader.match("off") else reader.number()}, "DC | off"),
    "rest": Verb("rest", _rest, "[short | night]"),
    "refocus": Verb("rest", _always(kind="short"), ""),
    "wait": Verb("wait", lambda reader: {"minutes": options.minutes(reader)}, "10 min | 2 hours"),
    "aftermath": Verb("aftermath", _rolls, "[: TOTALS]"),
    "delay": Verb("delay", _rolls, "[: TOTALS]"),
    "act": Verb("act", _act, "NAME"),
    "move": Verb("move", _move, "NAME before NAME | after NAME | =INITIATIVE"),
    "turn": Verb("turn", _one, "NAME"),
    "wound": Verb("wound", _wound, "NAME WORDS [off]"),
    "add": Verb("join", stat_blocks.join, "[COUNT] STAT-BLOCK[, hidden | party | init 15 | after NAME]"),
    "remove": Verb("leave", lambda reader: _several(reader) | _rolls(reader), "TARGETS"),
    "hide": Verb("edit", _with(_several, hidden=True), "TARGETS"),
    "reveal": Verb("edit", _with(_several, hidden=False), "TARGETS"),
    "mask": Verb("edit", lambda reader: _several(reader) | {"mask": reader.rest()}, "TARGETS WORDS"),
    "unmask": Verb("edit", _with(_several, mask=""), "TARGETS"),
    "set": Verb("edit", stat_blocks.edit, "TARGETS KEY=VALUE ..."),
    "rules": Verb("rules", stat_blocks.rules, "[PRESET] [OPTION=VALUE ...]"),
    "note": Verb("note", lambda reader: {"text": reader.rest()}, "WORDS"),
    "cancel": Verb("cancel", _nothing, ""),
    "open": Verb("open", _open, "PREPARED-FIGHT"),
    "pause": Verb("pause", _nothing, ""),
    "resume": Verb("resume", lambda reader: {"fight": reader.number()}, "[NUMBER]"),
    "end": Verb("end", _nothing, ""),
    "keep": Verb("keep", lambda reader: {"fight": reader.number()}, "[FIGHT]"),
    "abandon": Verb("end", _always(keep_wounds=False), ""),
}
