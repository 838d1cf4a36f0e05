"""What any command that rolls can say about its dice: faces, totals, modifiers, overrides and decisions."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from scathe.errors import ScatheError
from scathe.roster.values import LISTED, WHOLE, Flag, Modifier, Name, Value, one_of
from scathe.roster.words import word
from scathe.rules import numbers

MAX_FACES = 50_000
MAX_NAMES = 2_000

NumberWord = Literal[
    "attack",
    "defense",
    "damage",
    "check",
    "save",
    "skill",
    "dc",
    "recovery",
    "persistent",
    "flat",
    "medicine",
    "healing",
    "initiative",
    "perception",
]
"""The numbers that a modifier or an override can change. `check` is Soak or Toughness, and `defense` is also AC."""

OTHER_NAMES_OF_NUMBERS = {"ac": "defense", "def": "defense", "dmg": "damage", "init": "initiative"}
OTHER_NAMES_OF_NUMBERS |= {"soak": "check", "toughness": "check", "saves": "save", "flat-check": "flat"}

BonusKind = Literal["untyped", "status", "circumstance", "item"]
AttackOutcome = Literal["miss", "lands", "critical"]
Degree = Literal["critical failure", "failure", "success", "critical success"]


def described(text: str, default: Any = None) -> Any:
    """An optional field of a command. The web table's forms and the manual show `text`."""
    return Field(default=default, description=text)


def _names(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _modifiers(value: object) -> object:
    """`{"attack": 2}` is short for `{"to": "attack", "value": 2}`, whether it is alone or in a list."""
    items = [value] if isinstance(value, Mapping) else value
    if not isinstance(items, list):
        return value
    modifiers = []
    for item in items:
        is_short = isinstance(item, Mapping) and not item.keys() & {"to", "value"}
        modifiers += [{"to": to, "value": amount} for to, amount in item.items()] if is_short else [item]
    return modifiers


def _spaced(value: object) -> object:
    return word(value).replace("-", " ") if isinstance(value, str) else value


NumberName = Annotated[
    NumberWord,
    one_of("number", NumberWord),
    BeforeValidator(lambda name: OTHER_NAMES_OF_NUMBERS.get(word(str(name)), name)),
]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_NAMES), BeforeValidator(_names)]
Whole = Annotated[int, Field(ge=-10_000, le=100_000), WHOLE]


class CalledTotal(Value):
    """A total that a player calls out, with every modifier that the player can know of."""

    total: Whole
    natural: Annotated[int, Field(ge=1, le=20), WHOLE] | None = None
    of: Name | None = described("The roll that it is for, such as fire. The default is the next roll.")
    one_roll: Flag = described("For damage: it is one roll alone, to which the table adds the rest.", False)

    def __str__(self) -> str:
        return f"the {self.of} total {self.total}" if self.of else f"the total {self.total}"


class _Die(Value):
    face: Whole


def _die(value: object) -> object:
    if value is None or isinstance(value, CalledTotal) or type(value) is int:
        return value
    if not isinstance(value, Mapping):
        return _Die.read({"face": value}).face
    # A form has a box for the face and a box for the total, and either may be blank.
    if value.keys() <= {"natural"}:
        return _die(value.get("natural"))
    return CalledTotal.read(value)


def _without_blank_totals(dice: object) -> object:
    """Drop the entries for a form's empty boxes, which name a roll but give no total."""
    if not isinstance(dice, list | tuple):
        return dice
    return [entry for entry in dice if not (isinstance(entry, Mapping) and entry.keys() == {"of"})]


Die = Annotated[int | CalledTotal | None, BeforeValidator(_die)]
"""A face, a total, or nothing for a roll that the table makes."""
Dice = Annotated[tuple[Die, ...], Field(max_length=MAX_FACES), BeforeValidator(_without_blank_totals)]


class OneOff(Value):
    to: NumberName
    value: Modifier
    label: Name = "modifier"
    kind: Annotated[BonusKind, one_of("kind of modifier", BonusKind)] = "untyped"
    who: Name | None = described("Only this combatant's number, where several roll.")

    def as_modifier(self) -> numbers.Modifier:
        modifier_type = numbers.ModifierType[self.kind.upper()]
        return numbers.Modifier(self.label, self.value, modifier_type, numbers.NUMBERS_BY_WORD[self.to])

    def as_phrase(self) -> str:
        return f"{self.value:+} {self.kind} to {self.to}".replace(" untyped", "")


OneOffs = Annotated[tuple[OneOff, ...], Field(max_length=100), LISTED, BeforeValidator(_modifiers)]


class ForcedOutcome(Value):
    """A result that the GM forces, whatever the dice say."""

    attack: Annotated[AttackOutcome, one_of("outcome of an attack", AttackOutcome)] | None = None
    degree: Annotated[Degree, BeforeValidator(_spaced)] | None = described("The result of a save or a check.")
    row: Annotated[str, Field(coerce_numbers_to_str=True, max_length=120)] | None = described(
        "A row of the target's ladder: a word of its name, or its number from 0."
    )


class Rolling(Value):
    dice: Dice = described("Faces or totals, in the order in which they come up. The rest are rolled.", ())
    spare_faces: Flag = described("Faces that a miss leaves over are noted in the log, and not refused.", False)
    modifiers: OneOffs = described("One-off modifiers, such as cover or flanking.", ())
    override: dict[NumberName, Whole] = described("Totals to use in place of those worked out.", {})
    outcome: ForcedOutcome | None = described("Outcomes to use, whatever the dice say.")
    outcomes: dict[Name, ForcedOutcome] = described("An outcome for each of several targets, by name.", {})
    ask: Names = described("Whose missing rolls to stop and ask for: names, party, or all.", ())
    ask_choices: Flag = described("Stop to ask about each reaction, aura and use of Hero Points.", False)
    shield_block: Flag = described("A target with its shield raised blocks.", False)
    hero_points: Flag = described("One whose Dying would rise spends all its Hero Points.", False)
    usual_choices: Flag = described("Decide each as a simulated combatant would.", False)
    choices: Annotated[tuple[Flag, ...], Field(max_length=MAX_NAMES)] = described(
        "Yes or no to each reaction, aura and use of Hero Points, as they come up.", ()
    )

    @model_validator(mode="after")
    def _few_enough(self) -> Self:
        if len(self.outcomes) > MAX_NAMES:
            raise ScatheError(f"outcomes: there are more than {MAX_NAMES:,}; give one for each target")
        return self
