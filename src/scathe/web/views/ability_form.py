"""The form for one attack, power or affliction of a stat block. It has a field for every key."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args

from pydantic import Field

from scathe.errors import ScatheError
from scathe.roster.attacks import Save
from scathe.roster.combatant import Combatant
from scathe.roster.corrections import ABILITY_MODELS, ability_named_in, played_names
from scathe.roster.powers import DEGREES, Affects, Size, Trigger
from scathe.roster.values import Amount, Flag, Text, Value
from scathe.roster.words import folded

AbilityKind = Literal["attack", "power", "affliction"]

_PHRASE_KEYS = ("effects", "on_hit", "on_critical", *DEGREES)
_TABLE_KEYS = ("plus", "persistent", "pathfinder", "soak", "d20_extra")
_USUAL_KEYS = {
    "attack": ("name", "bonus", "damage", "type", "traits", "on_hit"),
    "power": ("name", "actions", "save", "dc", "damage", "type", "targets", "traits", *reversed(DEGREES), "text"),
    "affliction": ("name", "save", "dc", "rounds", "traits", "stages", "text"),
}
_CHOICES = {
    "save": get_args(Save),
    "trigger": get_args(Trigger),
    "affects": get_args(Affects),
    "largest": get_args(Size),
    "sustained": ("true", "false"),
    "combined": ("true", "false"),
}
_EXAMPLES = {
    "damage": "2d6+4",
    "plus": "fire 1d6",
    "persistent": "bleed 1d4",
    "on_hit": "grab; sickened 1",
    "effects": "self: +1 status to ac for 1 round",
    "failure": "frightened 2; prone",
    "stages": "1d6 poison\n1d8 poison; enfeebled 1",
    "recharge": "1d4",
    "onset": "1 hour",
    "pathfinder": "bonus 12; damage 1d8+4",
    "soak": "bonus 5; damage 13",
}
_NO_PHRASES = "nothing"


class KeyField(NamedTuple):
    key: str
    text: str
    example: str
    choices: tuple[str, ...]

    @property
    def has_lines(self) -> bool:
        return self.key in ("text", "stages")

    @property
    def is_wide(self) -> bool:
        return self.key in ("name", "traits", "requires", "strikes", *_PHRASE_KEYS, *_TABLE_KEYS)


class AbilityForm(NamedTuple):
    kind: str
    number: int | None
    """Its index among the abilities of its kind, or `None` for a new one."""
    fields: list[KeyField]
    more_fields: list[KeyField]
    """The less usual keys that it does not have yet."""
    note: str | None
    """The entry of `not_modelled` that is about it."""


class AbilityEdit(Value):
    """A filled-in `AbilityForm`, from which blank fields are absent."""

    kind: AbilityKind
    index: Amount | None = None
    keys: dict[str, Text] = Field(default_factory=dict)
    remove: Flag = False
    settled_note: Text | None = None
    """An entry of `not_modelled` to take away."""


def unplayed_abilities(who: Combatant) -> dict[int, str]:
    """By index in `not_modelled`, the names of those that have no attack, power or affliction yet."""
    played = played_names(who)
    names = {index: ability_named_in(note) for index, note in enumerate(who.not_modelled)}
    return {index: name for index, name in names.items() if folded(name) not in played and name != "Spells"}


def ability_form(who: Combatant, chosen: str) -> AbilityForm | None:
    """`chosen` is like `power 2`, `power new`, or `power for 0` for a new one that plays a `not_modelled` entry."""
    tables = who.as_table()
    match chosen.split():
        case [kind, "new"] if kind in ABILITY_MODELS:
            return _form(who, kind, None, {})
        case [kind, "for", index] if kind in ABILITY_MODELS and index in map(str, unplayed_abilities(who)):
            name = unplayed_abilities(who)[int(index)]
            text = next((ability.text for ability in who.abilities if folded(ability.name) == folded(name)), "")
            return _form(who, kind, None, {"name": name} | ({} if kind == "attack" else {"text": text}))
        case [kind, index] if kind in ABILITY_MODELS and index in map(str, range(len(tables.get(kind, ())))):
            return _form(who, kind, int(index), tables[kind][int(index)])
    return None


def _form(who: Combatant, kind: str, index: int | None, table: Mapping[str, Any]) -> AbilityForm:
    usual, known = _USUAL_KEYS[kind], ABILITY_MODELS[kind].keys_known()
    shown = sorted({*usual, *table}, key=lambda key: (key == "text", [*usual, *known].index(key)))
    fields, more_fields = (
        [KeyField(key, _as_text(key, table.get(key)), _EXAMPLES.get(key, ""), _CHOICES.get(key, ())) for key in keys]
        for keys in (shown, [key for key in known if key not in shown])
    )
    name = folded(table.get("name", ""))
    note = next((note for note in who.not_modelled if folded(ability_named_in(note)) == name), None)
    return AbilityForm(kind, index, fields, more_fields, note)


def _as_text(key: str, value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case dict():
            return "; ".join(f"{name} {amount}" for name, amount in value.items())
        case list() if key == "stages":
            return "\n".join("; ".join(stage) or _NO_PHRASES for stage in value)
        case list():
            return "; ".join(value) or (_NO_PHRASES if key in DEGREES else "")
    return str(value)


def _from_text(key: str, text: str) -> object:
    if key == "stages":
        return [_phrases(line) for line in text.splitlines() if line.strip()]
    if key in _PHRASE_KEYS:
        return _phrases(text)
    if key in _TABLE_KEYS:
        pairs = [part.split(maxsplit=1) for part in text.split(";") if part.strip()]
        if any(len(pair) != 2 for pair in pairs):
            raise ScatheError(f"{key}: give a name and then its value, like {_EXAMPLES.get(key, 'bonus 1; damage 2')}")
        return dict(pairs)
    return int(text) if key == "strikes" and text.strip() in list("123456789") else text


def _phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(";") if phrase.strip().lower() not in ("", _NO_PHRASES)]


def with_ability_edit(who: Combatant, edit: AbilityEdit) -> Combatant:
    abilities = list(who.as_table().get(edit.kind, ()))
    if edit.index is not None and edit.index >= len(abilities):
        raise ScatheError(f"{who.name} no longer has that {edit.kind}; look again")
    index = len(abilities) if edit.index is None else edit.index
    before = abilities[index] if edit.index is not None else {}
    # A field that was left alone keeps its value exactly, even if its text would be read a little differently.
    keys = {
        key: before[key] if key in before and text == _as_text(key, before[key]) else _from_text(key, text)
        for key, text in edit.keys.items()
        if text.strip()
    }
    abilities[index : index + 1] = [] if edit.remove else [ABILITY_MODELS[edit.kind].read(keys).as_table()]
    notes = [note for note in who.not_modelled if note != edit.settled_note]
    return who.changed(**{edit.kind: abilities}, not_modelled=notes)
