"""One spelling for each damage type, trait and class, however it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from scathe.errors import ScatheError, nearest, quoted, unknown
from scathe.rules.tags import DAMAGE_TYPES, QUALITIES, TAG_WORDS

CLASSES = (
    *("alchemist", "animist", "barbarian", "bard", "champion", "cleric", "commander", "druid", "exemplar", "fighter"),
    *("guardian", "gunslinger", "inventor", "investigator", "kineticist", "magus", "monk", "oracle", "psychic"),
    *("ranger", "rogue", "sorcerer", "summoner", "swashbuckler", "thaumaturge", "warpriest", "witch", "wizard"),
)
_PLAYED_TRAITS = ("agile", "nonlethal", "mechanical", "ranged")
_OTHER_NAMES = {
    "positive": "vitality",
    "negative": "void",
    "flatfooted": "off-guard",
    "offguard": "off-guard",
    "alldamage": "all",
    "area": "area-damage",
    "splash": "splash-damage",
    "mithral": "dawnsilver",
    "darkwood": "duskwood",
    "magic": "magical",
    "spell": "spells",
    "death": "death-effects",
    "fear": "fear-effects",
    "nonlethalattacks": "nonlethal",
    "unarmedattacks": "unarmed",
    "precisiondamage": "precision",
    "bleeding": "bleed",
    "lightning": "electricity",
}
_SPELLING = {word.replace("-", ""): word for word in (*TAG_WORDS, *_PLAYED_TRAITS, *CLASSES)} | _OTHER_NAMES
_INITIALS = {"b": "bludgeoning", "p": "piercing", "s": "slashing"}

# These match a trait with its hyphens taken out: `deadly2d10`, `threat19`, `criticalx3`.
_CRITICAL_DICE = re.compile(r"(deadly|fatal)([1-9]?)d([1-9][0-9]?)")
_THREAT = re.compile(r"(threat)(1[0-9]|20)")
_MULTIPLIER = re.compile(r"(critical)(x[2-9])")
_FROM_THE_NUMBER_ON = re.compile(r"[dx]?[0-9].*")
_TRAIT_EXAMPLES = {"deadly": "deadly-d10", "fatal": "fatal-d12", "threat": "threat-19", "critical": "critical-x3"}


@lru_cache(maxsize=4096)
def word(typed: str) -> str:
    """Lower case with hyphens between its parts; a word that the rules know gets its present name."""
    parts = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", typed).lower())
    return _SPELLING.get("".join(parts), "-".join(parts))


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """A name as it is looked up: its letters and digits alone, in lower case."""
    return "".join(filter(str.isalnum, name.casefold()))


def qualities_among(traits: Iterable[str]) -> list[str]:
    """The traits that a blow can carry, for an immunity, weakness or resistance to meet."""
    return [trait for trait in map(word, traits) if trait in QUALITIES]


def type_word(typed: str) -> str:
    """As `word`, with `B`, `P` and `S` spelt out."""
    return _INITIALS.get(word(typed), word(typed))


def damage_type(typed: str) -> str:
    name = type_word(typed)
    if name not in DAMAGE_TYPES:
        raise unknown("damage type", typed, DAMAGE_TYPES)
    return name


def _unless_misspelt(kind: str, typed: str, known: tuple[str, ...], cutoff: float) -> str:
    """Refuse a word only if it is a near miss of a known one, since the games have more words than scathe plays."""
    name = word(typed)
    if not name:
        raise ScatheError(f"{quoted(typed)} is no {kind}; write a word, or leave it out")
    if name not in _SPELLING.values() and (guess := nearest(name, known, cutoff)) and len(name) <= len(guess) + 1:
        raise unknown(kind, typed, [guess])
    return name


@lru_cache(maxsize=4096)
def defense_word(typed: str) -> str:
    """What an immunity, weakness or resistance is to."""
    return _unless_misspelt("damage type", typed, (*DAMAGE_TYPES, "physical"), 0.75)


def class_name(typed: str) -> str:
    return _unless_misspelt("class", typed, CLASSES, 0.8)


@lru_cache(maxsize=4096)
def attack_trait(typed: str) -> str:
    closed_up = word(typed.replace("×", "x")).replace("-", "")
    if match := _CRITICAL_DICE.fullmatch(closed_up):
        name, count, sides = match.groups()
        return f"{name}-{'' if count == '1' else count}d{sides}"
    if match := _THREAT.fullmatch(closed_up) or _MULTIPLIER.fullmatch(closed_up):
        return "-".join(match.groups())
    # `fatal-aim-d12` is a trait of its own, which depends on the grip.
    stem = nearest(_FROM_THE_NUMBER_ON.sub("", closed_up), _TRAIT_EXAMPLES, 0.78)
    if stem and word(typed) not in TAG_WORDS:
        raise ScatheError(f"cannot read the trait {quoted(typed)}; write it like {_TRAIT_EXAMPLES[stem]!r}")
    return _unless_misspelt("trait", typed, ("agile", "nonlethal", "mechanical"), 0.8)
