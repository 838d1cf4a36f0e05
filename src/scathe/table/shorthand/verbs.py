"""Each first word of the shorthand, and how the rest of its line is read."""

from collections.abc import Callable
from contextlib import suppress

from scathe.errors import ScatheError, unknown
from scathe.library import built_in
from scathe.roster.combatant import Combatant
from scathe.rulesets import preset_names
from scathe.table.conditions import condition_names
from scathe.table.shorthand import blows, options
from scathe.table.shorthand.blows import aimed, whose_turn
from scathe.table.shorthand.options import Keys, flags, rolling, take_all
from scathe.table.shorthand.reader import Reader

_EDITED_DIRECTLY = ("name", "hp_left", "hero_points_left", "shield_damage")


def _nothing(reader: Reader) -> Keys:
    return take_all(reader, {})


def _rolls(reader: Reader) -> Keys:
    return take_all(reader, {}, *rolling("recovery"))


def _one(reader: Reader) -> Keys:
    """A combatant or, if none is named, the one whose turn it is."""
    return {"target": (whose_turn(reader) if reader.done else reader.combatant()).name}


def _several(reader: Reader) -> Keys:
    return aimed(reader.combatants())


def _start(reader: Reader) -> Keys:
    """Names alone are the order; names with `=18` are initiatives, and the rest are rolled."""
    keys: Keys = {}
    reader.part_words_at("=")
    while not reader.done and not (options.dice(reader, keys) or flags(together="together")(reader, keys)):
        if reader.match("ask|ask-all"):
            keys["ask"] = ["party" if reader.tokens[reader.at - 1].lower() == "ask" else "all"]
            continue
        names = [each.name for each in reader.group()]
        if total := reader.match("=?(-?[0-9]{1,3})"):
            keys.setdefault("initiative", {}).update(dict.fromkeys(names, int(total[1])))
        else:
            keys.setdefault("order", []).extend(names)
        reader.match(",")
    return take_all(reader, keys, flags(together="together"), *rolling("initiative"))


def _move(reader: Reader) -> Keys:
    reader.part_words_at("=")
    keys = _one(reader)
    if word := reader.keyword(("before", "after"), least=1):
        return keys | {word: reader.combatant().name}
    total = reader.match("=?(-?[0-9]{1,3})")
    if total is None:
        raise reader.refusal("before, after, or an initiative")
    return keys | {"initiative": int(total[1])}


def _heal(reader: Reader) -> Keys:
    return take_all(reader, _several(reader) | {"amount": reader.amount()}, *rolling("healing"))


def _medicine_option(reader: Reader, keys: Keys) -> bool:
    if found := reader.match("[+-][0-9]{1,3}"):
        keys["bonus"] = int(found[0])
    elif reader.keyword(["by"]):
        keys["medic"] = reader.combatant().name
    elif found := reader.match("(?:dc)?([0-9]{1,3})|dc"):
        keys["dc"] = int(found[1]) if found[1] else reader.number()
    else:
        return False
    return True


def _medicine(reader: Reader) -> Keys:
    return take_all(reader, _one(reader), _medicine_option, flags(battle="battle"), *rolling("medicine"))


def _condition(reader: Reader) -> Keys:
    keys, known = _several(reader), condition_names(reader.board.ruleset)
    name = reader.keyword([*known, "flat-footed"], "condition")
    if name is None:
        raise reader.refusal("a condition") if reader.done else unknown("condition", reader.peek(), known)

    def value(reader: Reader, keys: Keys) -> bool:
        if found := "value" not in keys and ("0" if reader.match("off|ends?") else reader.amount()):
            keys["value"] = int(found) if found.isdecimal() else found
        return bool(found)

    takers = (value, options.duration, options.damage_type, flags(deep="deep"), options.dice)
    return take_all(reader, keys | {"name": name}, *takers)


def _effect(reader: Reader) -> Keys:
    keys = _several(reader) | {"name": reader.text()}
    return take_all(reader, keys, options.modifier("attack"), options.duration, flags(off="end", secret="secret"))


def _wound(reader: Reader) -> Keys:
    keys, removes = _one(reader), reader.tokens[-1].lower() == "off"
    keys |= {"name": reader.rest(leave=removes)}
    return take_all(reader, keys, flags(off="remove"))


def _join(reader: Reader) -> Keys:
    """`add [COUNT] NAME[, options]`: a stat block from this scene, from the library, or built in."""
    keys: Keys = {"count": reader.number() or 1}
    options_at = reader.tokens.index(",") if "," in reader.tokens else len(reader.tokens)
    keys["combatant"] = _stat_block(reader, len(reader.tokens) - options_at).as_table()

    def option(reader: Reader, keys: Keys) -> bool:
        word = reader.keyword(("initiative", "after", "mask", "side"), least=3)
        if word:
            keys[word] = reader.combatant().name if word == "after" else reader.text()
        return bool(word or reader.match(","))

    return take_all(
        reader, keys, option, flags(hidden="hidden"), options.choice("side", ("party", "foes")), options.dice
    )


def _stat_block(reader: Reader, leave: int) -> Combatant:
    board, library, began = reader.board, reader.context.library, reader.at
    here = {board.combatant(each).name: board.combatant(each) for each in board.members if each.name}
    kept = [each.name for each in library.search()]
    for known in (list(here), kept):
        reader.at = began
        names = reader.names(known, "stat block")
        if names and reader.at == len(reader.tokens) - leave:
            reader.at = began
            found = reader.one_of(known, "stat block") or ""
            return here.get(found) or library.get(found)
    reader.at = began
    name = reader.rest(leave)
    try:
        built = built_in(name)
    except ScatheError as error:
        raise ScatheError(f"nobody here or in the library is called that, and: {error}") from None
    # Its name will be read aloud, and its level is the GM's secret.
    return built.changed(name=built.name.removesuffix(f" (level {built.level})"))


def _pairs(reader: Reader) -> Keys:
    pairs = {}
    while not reader.done:
        key, is_pair, value = reader.tokens[reader.at].partition("=")
        if not (key and is_pair):
            raise reader.refusal("KEY=VALUE")
        reader.at += 1
        pairs[key.lower()] = value or reader.text()
    return pairs


def _edit(reader: Reader) -> Keys:
    keys, pairs = _several(reader), _pairs(reader)
    return keys | {key: pairs.pop(key) for key in _EDITED_DIRECTLY if key in pairs} | {"stats": pairs}


def _rules(reader: Reader) -> Keys:
    return {"ruleset": reader.keyword(preset_names(), "ruleset"), "options": _pairs(reader)}


def _reroll(reader: Reader) -> Keys:
    rolls = ("attack", "damage", "check", "save", "recovery", "medicine")
    return take_all(reader, {}, options.dice, flags(hero="hero_point"), options.choice("roll", rolls))


def _always(**keys: object) -> Callable[[Reader], Keys]:
    return lambda reader: keys


def _with(read: Callable[[Reader], Keys], **keys: object) -> Callable[[Reader], Keys]:
    return lambda reader: read(reader) | keys


_VERBS: dict[str, tuple[str, Callable[[Reader], Keys]]] = {
    "next": ("next", _rolls),
    "start": ("start", _start),
    "damage": ("damage", blows.damage),
    "area": ("area", blows.damage),
    "fall": ("fall", blows.fall),
    "heal": ("heal", _heal),
    "condition": ("condition", _condition),
    "effect": ("effect", _effect),
    "undo": ("undo", _nothing),
    "redo": ("redo", _nothing),
    "reroll": ("reroll", _reroll),
    "amend": (
        "amend",
        lambda reader: {"change": take_all(reader, {}, *blows.STRIKE_OPTIONS, flags(critical="critical"))},
    ),
    "block": ("amend", _always(change={"shield_block": True})),
    "hero": ("amend", _always(change={"hero_points": True})),
    "shield": ("shield", _one),
    "stand": ("condition", _with(_one, name="prone", value=0)),
    "treat": ("treat", _medicine),
    "aid": ("first_aid", _medicine),
    "assist": ("assist", lambda reader: take_all(reader, _one(reader), options.damage_type, *rolling("flat"))),
    "wake": ("wake", lambda reader: _several(reader) | {"minutes": options.minutes(reader)}),
    "noise": ("noise", lambda reader: {"dc": None if reader.match("off") else reader.number()}),
    "rest": ("rest", lambda reader: take_all(reader, {}, options.choice("kind", ("short", "night")), options.dice)),
    "refocus": ("rest", _always(kind="short")),
    "wait": ("wait", lambda reader: {"minutes": options.minutes(reader)}),
    "aftermath": ("aftermath", _rolls),
    "delay": ("delay", _rolls),
    "act": ("act", lambda reader: _one(reader) | _rolls(reader)),
    "move": ("move", _move),
    "turn": ("turn", _one),
    "wound": ("wound", _wound),
    "add": ("join", _join),
    "remove": ("leave", lambda reader: _several(reader) | _rolls(reader)),
    "hide": ("edit", _with(_several, hidden=True)),
    "reveal": ("edit", _with(_several, hidden=False)),
    "mask": ("edit", lambda reader: _several(reader) | {"mask": reader.rest()}),
    "unmask": ("edit", _with(_several, mask="")),
    "set": ("edit", _edit),
    "rules": ("rules", _rules),
    "note": ("note", lambda reader: {"text": reader.rest()}),
    "cancel": ("cancel", _nothing),
    "open": ("open", lambda reader: {"prepared": reader.rest()}),
    "pause": ("pause", _nothing),
    "resume": ("resume", lambda reader: {"fight": reader.number()}),
    "end": ("end", _nothing),
    "abandon": ("end", _always(keep_wounds=False)),
}
_ALIASES = {"n": "next", "u": "undo", "d": "damage", "dmg": "damage", "h": "heal", "c": "condition"}
_ALIASES |= {"join": "add", "leave": "remove", "edit": "set", "first_aid": "aid"}
_TYPED_IN_FULL = ("end", "abandon", "pause")


def read_line(reader: Reader) -> Keys:
    if reader.context.ask and (answer := _answer(reader)):
        return answer
    first = _ALIASES.get(reader.peek(), reader.peek())
    if ">" in reader.tokens and first not in ("note", "effect", "wound", "mask"):
        return blows.attack(reader)
    reader.offer("command", list(_VERBS))
    if first not in _VERBS:
        if _starts_with_a_name(reader):
            return _finished(reader, "condition", _condition)
        verbs = [each for each in _VERBS if first and each.startswith(first) and each not in _TYPED_IN_FULL]
        if len(verbs) > 1:
            raise ScatheError(f"{first!r} could be {' or '.join(verbs)}; type more of it")
        if not verbs:
            names = [each.name for each in reader.board.present()]
            raise unknown("command or combatant", first, [*_VERBS, *names]) if first else reader.refusal("a command")
        first = verbs[0]
    reader.at += 1
    return _finished(reader, *_VERBS[first])


def _finished(reader: Reader, do: str, read: Callable[[Reader], Keys]) -> Keys:
    keys = take_all(reader, read(reader))
    return {"do": do} | {key: value for key, value in keys.items() if value is not None}


def _starts_with_a_name(reader: Reader) -> bool:
    """A name and then a condition, as in `ogre 2 prone`. One word alone is a command's prefix."""
    found = False
    with suppress(ScatheError):
        reader.combatants()
        found = not reader.done or reader.line[-1].isspace() or reader.at > 1
    reader.at = 0
    return found


def _answer(reader: Reader) -> Keys | None:
    """While a command waits, a bare total, face, yes or no answers it."""
    assert reader.context.ask
    if reader.context.ask.is_choice and (word := reader.keyword(("yes", "no"), least=1)):
        return take_all(reader, {"do": "answer", "choice": word == "yes"})
    if reader.match("rest"):
        return take_all(reader, {"do": "answer", "rest": True})
    with suppress(ScatheError):
        reader.match(":")
        return {"do": "answer", "dice": options.typed_dice(reader)}
    reader.at = 0
    return None
