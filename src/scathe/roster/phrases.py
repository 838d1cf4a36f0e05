"""The short phrases that say what an ability does, such as `2d6 poison` or `slowed 1 for 1 minute`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError, located, quoted, unknown
from scathe.roster import words
from scathe.roster.durations import Duration, split_duration
from scathe.rules.numbers import NUMBERS_BY_WORD, OTHER_WORDS, ModifierType
from scathe.rules.tags import TAG_WORDS

LONGEST_PHRASE = 200
MAX_VALUE = 100


@dataclass(frozen=True, slots=True)
class Damage:
    """`2d6 poison`, `1d4 persistent bleed`, or `2d8 acid each turn`."""

    dice: DiceSum
    type: str
    persistent: bool = False
    each_turn: bool = False


@dataclass(frozen=True, slots=True)
class DamageShare:
    """`no damage`, `half damage`, `full damage` or `double damage`, in place of what a basic save gives."""

    halves: int


@dataclass(frozen=True, slots=True)
class Healing:
    """`heal 2d8`, or `10 temp hp`."""

    dice: DiceSum
    temporary: bool = False


@dataclass(frozen=True, slots=True)
class Named:
    """A condition, such as `prone` or `frightened 2`. The ruleset knows which names there are."""

    name: str
    value: DiceSum | None = None
    up_to: int | None = None
    """From `drained 1 up to 4`: the value is added to the present one, as far as this."""


@dataclass(frozen=True, slots=True)
class Removal:
    """`end prone`, or `reduce sickened by 1`."""

    name: str
    by: int | None = None


@dataclass(frozen=True, slots=True)
class Recharge:
    """`recharge Frost Breath`."""

    power: str


@dataclass(frozen=True, slots=True)
class Bonus:
    """`+1 status to attack and damage`, `-2 circumstance to ac`, or `+1 status to saves against magic`."""

    amount: int
    type: ModifierType
    numbers: int
    against: str | None = None


@dataclass(frozen=True, slots=True)
class ExtraDamage:
    """`+1d8 precision damage once a round`, or `+1d6 damage`, on the Strikes of whoever has it."""

    dice: DiceSum
    precision: bool
    melee_only: bool
    once_a_round: bool


@dataclass(frozen=True, slots=True)
class Keyword:
    """One of `KEYWORDS`. The empty word is a duration alone, which gives the length of an affliction's stage."""

    word: str


KEYWORDS = (
    *("", "immune", "pushed", "pulled", "escape", "release", "sustain", "stay standing"),
    *("heal the damage dealt", "temp hp equal to the damage dealt"),
)
Meaning = Damage | DamageShare | Healing | Named | Removal | Recharge | Bonus | ExtraDamage | Keyword


@dataclass(frozen=True, slots=True)
class Proviso:
    """`if undead:` or `if prone:`, a trait or a condition that the target must already have."""

    name: str
    absent: bool = False
    """From `if not undead:`."""
    at_least: int = 0
    """From `if slowed 2:`."""
    by_this: bool = False
    """From `if slowed by this:`. The same ability must have given the condition."""


@dataclass(frozen=True, slots=True)
class Phrase:
    meaning: Meaning
    duration: Duration
    on_user: bool = False
    """It began with `self:`, so it falls on the one who uses the ability."""
    between_them: bool = False
    """It said `against the target` or `against the user`, so it counts only between those two."""
    dc: int | None = None
    """The DC to be rid of it, from `(DC 20)`."""
    only_if: Proviso | None = None


_DICE = r"[0-9d][0-9d+\- ]*?"
_SHARES = {"no": 0, "half": 1, "full": 2, "double": 4}
_TYPES = "|".join(kind.name.lower() for kind in ModifierType)
_NAME = r"[^\W\d][\w' -]*?"


def number_named(typed: str) -> int:
    """The bits of the numbers that a word such as `ac` or `saves` stands for."""
    word = " ".join(re.split(r"[\s_-]+", typed.strip().lower()))
    word = OTHER_WORDS.get(word, word)
    if word not in NUMBERS_BY_WORD:
        raise unknown("number to modify", typed, NUMBERS_BY_WORD)
    return NUMBERS_BY_WORD[word]


def _within_limit(value: float) -> None:
    if not 0 < abs(value) <= MAX_VALUE:
        raise ScatheError(f"the value {value:g} is out of range; give one from 1 to {MAX_VALUE}")


def _bonus(found: re.Match[str]) -> Bonus:
    numbers = 0
    for word in re.split(r", and |, | and ", found["numbers"]):
        numbers |= number_named(word)
    against = words.word(found["against"]) if found["against"] else None
    if against and against not in TAG_WORDS:
        raise unknown("trait", found["against"], TAG_WORDS)
    _within_limit(int(found["amount"]))
    return Bonus(int(found["amount"]), ModifierType[(found["type"] or "untyped").upper()], numbers, against)


def _damage(found: re.Match[str]) -> Damage:
    dice, persistent = parse_dice(found["dice"]), bool(found["persistent"])
    if persistent and len({sides for _, sides in dice.groups}) > 1:
        raise ScatheError("persistent damage cannot mix die sizes; write it like 2d6+1")
    return Damage(dice, words.damage_type(found["type"] or "untyped"), persistent, bool(found["each"]))


def _named(found: re.Match[str]) -> Named:
    value = parse_dice(found["value"]) if found["value"] else None
    if value is not None:
        _within_limit(value.mean)
    return Named(words.word(found["name"]), value, int(found["most"]) if found["most"] else None)


_FORMS: tuple[tuple[str, Callable[[re.Match[str]], Meaning]], ...] = (
    ("|".join(KEYWORDS), lambda found: Keyword(found[0])),
    (rf"({'|'.join(_SHARES)}) damage", lambda found: DamageShare(_SHARES[found[1]])),
    (rf"heal ({_DICE})", lambda found: Healing(parse_dice(found[1]))),
    (rf"({_DICE}) temp(?:orary)? (?:hp|hit points)", lambda found: Healing(parse_dice(found[1]), temporary=True)),
    (rf"end ({_NAME})", lambda found: Removal(words.word(found[1]))),
    (r"recharge (.+)", lambda found: Recharge(found[1])),
    (rf"reduce ({_NAME}) by ([1-9])", lambda found: Removal(words.word(found[1]), int(found[2]))),
    (
        rf"(?P<amount>[+-][0-9]{{1,4}})(?: (?P<type>{_TYPES}))?(?: bonus| penalty)? "
        r"to (?P<numbers>.+?)(?: against (?P<against>.+))?",
        _bonus,
    ),
    (
        rf"\+({_DICE})( precision)?( melee)? damage( once a round)?",
        lambda found: ExtraDamage(parse_dice(found[1]), bool(found[2]), bool(found[3]), bool(found[4])),
    ),
    (
        rf"(?=d?[0-9])(?P<dice>{_DICE})(?P<persistent> persistent)?(?: (?!damage)(?P<type>[a-z]+))?(?: damage)?"
        r"(?P<each> each turn)?",
        _damage,
    ),
    (rf"(?P<name>{_NAME})(?: \+?(?P<value>[0-9][0-9d+]*)(?: up to (?P<most>[1-9][0-9]?))?)?", _named),
)


def _split_proviso(text: str) -> tuple[str, Proviso | None]:
    if not (found := re.match(rf"if (not )?({_NAME})(?: ([1-9]))?( by this)?: ?", text)):
        return text, None
    return text[found.end() :], Proviso(words.word(found[2]), bool(found[1]), int(found[3] or 0), bool(found[4]))


@lru_cache(maxsize=4096)
def parse_phrase(written: str) -> Phrase:
    if len(written) > LONGEST_PHRASE or not written.strip():
        raise ScatheError(f"{quoted(written)} is not a phrase; use 1 to {LONGEST_PHRASE} characters")
    text = " ".join(re.sub("[−–]", "-", written).replace("’", "'").lower().split())
    with located(f"the phrase {quoted(written)}"):
        text, only_if = _split_proviso(text)
        on_user, text = text.startswith("self:"), text.removeprefix("self:").strip()
        dc = re.search(r" \(dc ([0-9]{1,3})\)", text)
        text, duration = split_duration(text.replace(dc[0], "") if dc else text)
        text, between_them = re.subn(r" against the (?:target|user)$", "", text)
        for pattern, read in _FORMS:
            if found := re.fullmatch(pattern, text):
                dc_to_end = int(dc[1]) if dc else None
                return Phrase(read(found), duration, on_user, bool(between_them), dc_to_end, only_if)
        raise ScatheError('it cannot be read; write one like "2d6 poison", "prone" or "slowed 1 for 1 minute"')
