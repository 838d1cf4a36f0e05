"""Shorthand for adding combatants, and for changing stat blocks and rules."""

from scathe.errors import ScatheError, quoted
from scathe.library import built_in, short_name
from scathe.roster.combatant import Combatant
from scathe.rulesets import preset_names
from scathe.table.model.command_keys import CommandKeys
from scathe.table.shorthand import options
from scathe.table.shorthand.options import aimed, flags, take_all
from scathe.table.shorthand.reader import Reader

_EDITED_DIRECTLY = ("name", "hp_left", "hero_points_left", "shield_damage", "actions_left")
_AFTER_THE_NAME = (",", "hidden", "init", "initiative")
"""The words that end a stat block's name. Any other option needs a comma before it, since it could be part of one."""


def join(reader: Reader) -> CommandKeys:
    count = reader.number()
    words = enumerate(reader.words_left()[1:], reader.at + 1)
    name_ends = next((index for index, word in words if word in _AFTER_THE_NAME), len(reader.tokens))
    keys = {"count": 1 if count is None else count, "combatant": _stat_block(reader, name_ends).as_table()}
    sides = options.choice("side", ("party", "foes"))
    return take_all(reader, keys, _joining_option, flags(hidden="hidden"), sides, options.dice)


def _joining_option(reader: Reader, keys: CommandKeys) -> bool:
    word = reader.keyword(("initiative", "after", "mask", "side"), min_letters=3)
    if word:
        keys[word] = reader.combatant().name if word == "after" else reader.text()
    return bool(word or reader.match(","))


def _stat_block(reader: Reader, name_ends: int) -> Combatant:
    """Read a stat block's name, and look for it in this scene, then in the library, then among the built-ins.

    A copy of someone in the scene does not bring that combatant's reinforcements a second time.
    """
    library = reader.context.library
    here = {combatant.name: combatant for combatant in map(reader.board.combatant, reader.board.members)}
    for known in (list(here), [entry.name for entry in library.search()]):
        if name := reader.one_of(known, "stat block", up_to=name_ends):
            return here[name].changed(reinforcements=None) if name in here else library.get(name)
    name = reader.rest(leave=len(reader.tokens) - name_ends)
    try:
        built = built_in(name)
    except ScatheError as error:
        raise ScatheError(f"{quoted(name)} is not in this fight or in the library; {error}") from None
    # A built-in's full name includes its level, which players should not hear when the name is read aloud.
    return built.changed(name=short_name(built.name))


def _key_values(reader: Reader) -> CommandKeys:
    """Read the rest of the line as keys and values, each written as `ac=19`, `ac = 19` or `ac 19`."""
    pairs = {}
    while not reader.done:
        if not reader.peek()[:1].isalpha():
            raise reader.refusal("a key")
        key, sign, value = reader.text().partition("=")
        if not sign and reader.peek().startswith("="):
            value = reader.text().removeprefix("=")
        if not value and reader.done:
            raise reader.refusal(f"the value of {key}")
        pairs[key.lower()] = value or reader.text()
    return pairs


def edit(reader: Reader) -> CommandKeys:
    keys, pairs = aimed(reader.combatants()), _key_values(reader)
    if not pairs:
        raise reader.refusal("a key")
    return keys | {key: pairs.pop(key) for key in _EDITED_DIRECTLY if key in pairs} | {"stats": pairs}


def rules(reader: Reader) -> CommandKeys:
    if reader.done:
        raise reader.refusal("a preset or an option")
    return {"ruleset": reader.keyword(preset_names(), "ruleset"), "options": _key_values(reader)}
