"""Field types that read a value as people type it, and the base of every validated value."""

import re
import unicodedata
from collections.abc import Collection, Iterator, KeysView, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from scathe.dice.notation import parse_dice, plain
from scathe.errors import ScatheError, quoted, unknown
from scathe.roster import words
from scathe.roster.validation_messages import refusal
from scathe.rules.tags import DAMAGE_TYPES

PARTY = "party"
LONGEST_NAME = 120
LONGEST_TEXT = 20_000
_SHORTEST_SHORT_FORM = 3
_WHOLE_NUMBER = re.compile(r"([+-]?(?:[0-9]{1,18}|[1-9][0-9]?,[0-9]{3}))(?:[.,]00?)?")
"""`7`, `1,200` or `20.00`. Not `1.000`, which is one or a thousand, by the country."""


def whole_number(typed: str) -> int | None:
    """The number that text such as `+ 7`, `−1` or a spreadsheet's `20.0` stands for."""
    found = _WHOLE_NUMBER.fullmatch(plain(unicodedata.normalize("NFKC", typed)))
    return int(found[1].replace(",", "")) if found else None


def _whole(value: object) -> object:
    if isinstance(value, str) and (number := whole_number(value)) is not None:
        return number
    if isinstance(value, bool | str) or (isinstance(value, float) and not value.is_integer()):
        raise ScatheError(f"{quoted(value)} is not a whole number; write one like 5 or -1")
    return value


def _dice(value: object) -> str | int:
    written = int(value) if isinstance(value, float) and value.is_integer() else value
    if isinstance(written, bool) or not isinstance(written, str | int):
        raise ScatheError(f'{quoted(value)} is not dice; write it like "2d6+4", or as a whole number')
    if (kind := str(written).rpartition(" ")[2]).lower() in DAMAGE_TYPES:
        raise ScatheError(f'{quoted(value)} is not dice alone; give the type apart, as in type = "{kind.lower()}"')
    dice = parse_dice(written)
    return str(dice) if dice.groups else dice.flat


def _name(value: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(value.split()))
    has_controls = not name.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if has_controls or not 0 < len(name) <= LONGEST_NAME:
        raise ScatheError(f"{quoted(value)} cannot be a name; use 1 to {LONGEST_NAME} printable characters")
    return name


def _side(name: str) -> str:
    side = unicodedata.normalize("NFKC", name).lower().removeprefix("+").rstrip(".").strip() or name
    return PARTY if plain(side) == PARTY else side


def _no_twins(table: object, read: ValidatorFunctionWrapHandler) -> Any:
    result = read(table)
    if isinstance(table, Mapping) and len(result) < len(table):
        raise ScatheError(f"two of {quoted(list(table))} are one word spelt two ways; keep one")
    return result


def _listed(value: object) -> object:
    """A lone table, or words between commas, where a list is wanted."""
    if isinstance(value, str):
        return [part for part in re.split("[,;]", value) if part.strip()]
    return [value] if isinstance(value, Mapping) else value


def one_of(kind: str, choices: Any) -> BeforeValidator:
    """Reads one of a `Literal`'s words, whatever its case and spacing."""
    by_letters = {re.sub("[-_ ]", "", choice): choice for choice in get_args(choices)}

    def read(value: object) -> object:
        letters = re.sub("[-_]", "", plain(str(value)).removeprefix("+"))
        if letters not in by_letters:
            raise unknown(kind, value, by_letters.values())
        return by_letters[letters]

    return BeforeValidator(read)


WHOLE = BeforeValidator(_whole)
LISTED = BeforeValidator(_listed)
AS_LIST = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
"""Takes one string where a list is wanted, for text that may itself hold commas."""
NO_TWINS = WrapValidator(_no_twins)

Modifier = Annotated[int, Field(ge=-1000, le=1000), WHOLE]
Amount = Annotated[int, Field(ge=0, le=10_000), WHOLE]
Positive = Annotated[int, Field(ge=1, le=10_000), WHOLE]
Flag = Annotated[
    bool, BeforeValidator(lambda value: plain(value).removeprefix("+") if isinstance(value, str) else value)
]
Name = Annotated[str, AfterValidator(_name)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Side = Annotated[Name, AfterValidator(_side)]
Word = Annotated[Name, AfterValidator(words.word)]
DiceText = Annotated[str | int, BeforeValidator(_dice)]
DamageType = Annotated[str, AfterValidator(words.damage_type)]
DefenseWord = Annotated[Name, AfterValidator(words.defense_word)]


def key_name(typed: object) -> str:
    key = str(typed).strip().lower()
    return key if key.isidentifier() else re.sub(r"[\s-]+", "_", key)


def with_plain_keys(table: Mapping[Any, Any]) -> dict[str, Any]:
    """The table with `AC` as `ac` and `armor penalty` as `armor_penalty`."""
    renamed: dict[str, Any] = {}
    for key, value in table.items():
        if key_name(key) in renamed:
            raise ScatheError(f"the key {quoted(key)} is given twice; keep one")
        renamed[key_name(key)] = value
    return renamed


class Value(BaseModel):
    """An immutable value that refuses unknown keys, with the nearest right spelling."""

    model_config = ConfigDict(frozen=True, serialize_by_alias=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = cls.keys_known()
        table = data if data.keys() <= known else with_plain_keys(data)
        for key in table:
            if key not in known:
                raise cls._stray(key)
        return table

    @classmethod
    def _stray(cls, key: str) -> ScatheError:
        if cure := cls.home_of(key):
            return ScatheError(f"the key {quoted(key)} does not go here; {cure}")
        # By their letters alone, `con` is nearest to `count`, and `damage_type` to `damage`.
        meant = [
            known_key for known_key in cls.keys_known() if known_key.startswith(key) or key.endswith(f"_{known_key}")
        ]
        if meant and len(key) >= _SHORTEST_SHORT_FORM:
            return ScatheError(f"unknown key {quoted(key)}; did you mean {meant[0]!r}?")
        return unknown("key", key, cls.keys_known())

    @classmethod
    def home_of(cls, key: str) -> str | None:
        """Where to move a key that is another table's. In TOML, a key falls under whichever heading came last."""
        return None

    @classmethod
    @cache
    def keys_known(cls) -> KeysView[str]:
        return dict.fromkeys(field.alias or name for name, field in cls.model_fields.items()).keys()

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate `data`, or raise a `ScatheError` that names each faulty key."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise refusal(error) from None

    def __repr_args__(self) -> Iterator[tuple[str, object]]:
        return ((name, value) for name, value in self if name in self.model_fields_set)

    def as_table(self) -> dict[str, Any]:
        """The keys that were given, as plain data that `read` takes back and TOML can hold."""
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)

    def changed(self, **keys: object) -> Self:
        """A copy with some keys replaced, validated like the original."""
        return self.read(self.as_table() | keys)


_Kept = TypeVar("_Kept", bound=Value)


@dataclass(frozen=True, eq=False)
class ByIdentity(Generic[_Kept]):
    """A cache's key for a value that is slow to compare. It keeps the value alive, so that its `id` is not reused."""

    value: _Kept

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByIdentity) and other.value is self.value


class NestedValue(Value):
    """A table inside another. In TOML, a key of the outer table that is written too low lands in this one."""

    outer_keys: ClassVar[Collection[str]] = ()

    @classmethod
    def home_of(cls, key: str) -> str | None:
        if key in cls.outer_keys:
            return "it is the combatant's, so move it above that one's attacks and powers"
        return None
