"""The common abilities for which a stat block gives only a name and numbers, and leaves the rules to the glossary."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scathe.importers.abilities.parsing.reading import Played, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, outcome_of
from scathe.importers.abilities.parsing.target_clauses import MOST_HELD
from scathe.importers.abilities.parsing.unread_words import states_rules
from scathe.importers.abilities.parsing.whole_ability import JUDGED_BY_THE_GM
from scathe.importers.abilities.scanning.harmless_wording import is_harmless
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import DICE, SIZE, TYPE
from scathe.importers.builder.draft import label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText
from scathe.importers.text.damage_lines import harm_keys, part
from scathe.library.areas import Area

_TRAMPLED, _ENGULFED = 3, 2
"""How many creatures Trample and Engulf are taken to catch, since there is no map."""


class Entry(NamedTuple):
    """The numbers that a stat block gives for a glossary ability."""

    wording: str
    owner: Owner
    attacks: list[Table]

    def number(self, heading: str) -> int:
        found = re.search(rf"{heading} \(?(\d{{1,3}})", self.wording)
        if not found:
            raise UnreadableError
        return int(found[1])

    def damage(self) -> list[tuple[str, str, str]]:
        """The dice, type and kind of each amount of damage."""
        outcomes = [outcome_of(token) for token in scan(self.wording) if token.kind == "damage"]
        return [(outcome.amount, outcome.name or "bludgeoning", outcome.kind) for outcome in outcomes]

    def strike(self) -> Table:
        named = self.owner.strikes_in(self.wording)
        if not named:
            raise UnreadableError
        return next(attack for attack in self.attacks if attack["name"] == named[0])

    def strike_damage(self) -> Table:
        strike = self.strike()
        return {key: strike[key] for key in ("damage", "type", "plus", "persistent") if key in strike}

    def size(self) -> Table:
        return {"largest": size} if (size := first(SIZE, self.wording)) else {}

    def aura(self, save: str, *traits: str) -> Table:
        feet = first(r"\d{1,3}(?=[ -]f(?:ee|oo)t)", self.wording)
        targets = Area("emanation", int(feet or 30)).targets
        return {"trigger": "aura", "targets": targets, "save": save, "dc": self.number("dc"), "traits": [*traits]}

    def swallowed(self, condition: str) -> list[str]:
        """A swallowed creature takes the damage at once, and again as each of its turns ends."""
        damage = [f"{dice} {kind}" for dice, kind, _ in self.damage()]
        return [condition, *damage, *(f"{phrase} each turn" for phrase in damage)]


def _constrict(entry: Entry) -> Table:
    untyped = [(dice, "bludgeoning", "") for dice in re.findall(r"\d+d\d+(?:\+\d+)?", entry.wording)[:1]]
    if not (damage := harm_keys(part(*roll) for roll in entry.damage() or untyped)):
        raise UnreadableError
    return {
        "actions": 1,
        "requires": ["holding"],
        "targets": MOST_HELD,
        **damage,
        "save": "fortitude",
        "dc": entry.number("dc"),
    }


def _rend(entry: Entry) -> Table:
    return {"actions": 1, "requires": ["two hits"], **entry.strike_damage()}


def _trample(entry: Entry) -> Table:
    save = {"save": "reflex", "dc": entry.number("dc")}
    has_a_strike = entry.owner.strikes_in(entry.wording) or not entry.damage()
    damage = entry.strike_damage() if has_a_strike else harm_keys(part(*roll) for roll in entry.damage())
    return {"actions": 3, "targets": _TRAMPLED, **entry.size(), **damage, **save, "traits": ["move"]}


def _swallow_whole(entry: Entry) -> Table:
    check = {"skill": "athletics", "against": "reflex", "success": entry.swallowed("swallowed")}
    return {
        "actions": 1,
        "requires": ["holding"],
        **entry.size(),
        **check,
        "rupture": entry.number("rupture"),
        "traits": ["attack"],
    }


def _engulf(entry: Entry) -> Table:
    dc = entry.number("dc")
    escape = entry.number(r"escape \(?dc") if "escape" in entry.wording else dc
    save = {"save": "reflex", "dc": dc, "failure": entry.swallowed(f"swallowed (DC {escape})")}
    return {"actions": 2, "targets": _ENGULFED, **save, "rupture": entry.number("rupture"), "traits": ["move"]}


def _frightful_presence(entry: Entry) -> Table:
    return entry.aura("will", "emotion", "fear", "mental") | {
        "effects": ["immune for 1 minute"],
        "success": ["frightened 1"],
        "failure": ["frightened 2"],
        "critical_failure": ["frightened 4"],
    }


def _stench(entry: Entry) -> Table:
    # Whoever fails becomes immune on recovering, and is already sickened until then.
    return entry.aura("fortitude", "olfactory") | {
        "effects": ["immune for 1 minute"],
        "failure": ["sickened 1"],
        "critical_failure": ["sickened 1", "slowed 1 while sickened"],
    }


def _buck(entry: Entry) -> Table:
    """Nobody mounts a creature in a simulation, so nothing is lost by leaving this to the GM."""
    falls = {"failure": ["prone"], "critical_failure": ["prone", "1d6 bludgeoning"]}
    return {"trigger": "other", "save": "reflex", "dc": entry.number("dc"), **falls}


_POWERS: dict[str, Callable[[Entry], Table]] = {
    "constrict": _constrict,
    "greater constrict": _constrict,
    "buck": _buck,
    "rend": _rend,
    "trample": _trample,
    "swallow whole": _swallow_whole,
    "engulf": _engulf,
    "frightful presence": _frightful_presence,
    "stench": _stench,
}
_HARMED = {"constrict": ("success", "failure"), "swallow whole": ("success",), "engulf": ("failure",)}
"""The results on which an ability's target is exposed to an affliction that its numbers name."""
_AS_ANOTHER = re.compile(
    r"s(?:(?<=\bAs)|(?<=effect as)|(?<=effects as)|(?<=functions as)) (Trample|Swallow Whole|Engulf"
    r"|Frightful Presence)\b"
)
_GLOSSARYS_OWN = re.compile(r"(?<=.) (?=The monster |A Rend entry |A creature (?:that first enters|entering) the area)")
"""Where the glossary's text begins, in a copy that prints it after the numbers."""
_IN_ONE_FORM = re.compile(r"\([^()]*\b[Ff]orm\b")
_MORE_THAN_NUMBERS = re.compile(r"plus (?!\d)[a-z' -]{3,40}")
"""A rider among an entry's numbers, such as `plus paralysis`."""
_MORE_THAN_DAMAGE = re.compile(rf"\d (?:persistent )?{TYPE}(?: damage)?,? (and (?!\d)[a-z' -]{{3,40}})")
_NUMBERS = re.compile(
    rf"\b(?:dc|basic|fortitude|reflex|will|save|escape|rupture|feet|damage|persistent|strike|{DICE})\b|[+-]\d+"
)


def played(ability: AbilityText, owner: Owner, attacks: list[Table]) -> Played | None:
    """The power for a glossary ability, or `None` if this is another ability or its text spells out its own rules."""
    name = ability.name.lower().partition(" (")[0]
    is_in_full = name in _POWERS and bool(re.search(r"\b(?:[Tt]he|this) monster\b", ability.text))
    if ability.degrees and not is_in_full:
        return None
    if name not in _POWERS:
        return _modelled_on_one(ability, owner, attacks)
    text = _its_own_sentences(ability, owner) if is_in_full else sentences(ability.effect, ability.name, owner)
    count = next((index for index, sentence in enumerate(text) if not _is_numbers(sentence.plain)), len(text))
    # In `Rend (claw)`, the Strike's name looks like a trait.
    entry = Entry(", ".join([sentence.plain for sentence in text[:count]] or ability.traits), owner, attacks)
    if not ("dc" in entry.wording or name in ("rend", "swallow whole")):
        if text and count == len(text):
            raise UnreadableError  # It has only numbers, and lacks one.
        return None
    power = {"name": label(ability.name), **_POWERS[name](entry)}
    if senses := [trait for trait in ability.traits if trait in ("auditory", "visual")]:
        power["traits"] = [*power.get("traits", ()), *senses]
    if ability.cost.actions and "actions" in power:
        power["actions"] = ability.cost.actions[0]
    left_out = (*_add_afflictions(power, entry, _HARMED.get(name, ())), *_added_rules(text, count))
    is_limited = (ability.requirements and not is_in_full) or _IN_ONE_FORM.search(ability.name)
    left_out += ("when it can be used",) * bool(is_limited)
    if "only one" in entry.wording + ability.effect:
        power["targets"] = 1
    if name == "rend":
        return Played([power], left_out, (entry.strike()["name"],), [power["name"]])
    if name == "greater constrict":
        return Played(_with_unconsciousness(power), left_out)
    return Played([power], left_out)


def _add_afflictions(power: Table, entry: Entry, degrees: Sequence[str]) -> list[str]:
    """Add the afflictions among the entry's riders to these degrees, and return the other riders."""
    riders = _MORE_THAN_NUMBERS.findall(entry.wording) + _MORE_THAN_DAMAGE.findall(entry.wording)
    afflictions = {f"plus {name.lower()}": name for name in entry.owner.afflictions if degrees}
    for name in filter(None, map(afflictions.get, riders)):
        power |= {degree: [*power.get(degree, ()), name] for degree in degrees}
    return [rider for rider in riders if rider not in afflictions]


def _its_own_sentences(ability: AbilityText, owner: Owner) -> tuple[Sentence, ...]:
    """What comes before the glossary's text, and any later sentence that calls the creature by its name."""
    numbers, *rest = _GLOSSARYS_OWN.split(ability.effect, 1)
    later = sentences("".join(rest), ability.name, owner)
    named = (sentence for sentence in later if "user" in sentence.plain and "monster" not in sentence.printed)
    return (*sentences(numbers, ability.name, owner), *named)


def _with_unconsciousness(constrict: Table) -> list[Table]:
    """A success gives immunity only to falling unconscious, so a second power still damages such a creature."""
    immune = ["immune for 1 minute"]
    results = {"critical_success": immune, "success": immune, "failure": ["unconscious"]}
    return [constrict | results, constrict | {"name": label(f"{constrict['name']} (damage only)")}]


def _modelled_on_one(ability: AbilityText, owner: Owner, attacks: list[Table]) -> Played | None:
    """An ability such as `As Trample (Large or smaller, hoof, DC 20), but ...`."""
    model = _AS_ANOTHER.search(ability.effect)
    if not model or ability.trigger:
        return None
    entry = Entry(
        ", ".join(sentence.plain for sentence in sentences(ability.effect, ability.name, owner)), owner, attacks
    )
    power = {"name": label(ability.name), **_POWERS[model[1].lower()](entry)}
    if ("actions" in power) != bool(ability.cost.actions) or ability.frequency or " again for " in entry.wording:
        return None
    cost = {"actions": ability.cost.actions[0]} if ability.cost.actions else {}
    differs = f"how it differs from {model[1]}"
    if ability.requirements and model[1] != "Swallow Whole":
        return Played([power | {"actions": 0, **cost, "trigger": "other"}], (JUDGED_BY_THE_GM, differs))
    return Played([power | cost], (differs,))


def _added_rules(text: Sequence[Sentence], count: int) -> list[str]:
    """What follows the numbers, unless it is mere description."""
    return [
        sentence.printed.rstrip(".")
        for sentence in text[count:]
        if (states_rules(sentence.plain) or "user can" in sentence.plain) and not is_harmless(sentence.plain)
    ]


def _is_numbers(wording: str) -> bool:
    rest = _NUMBERS.sub("", _MORE_THAN_NUMBERS.sub("", wording))
    return not states_rules(rest) and len(re.findall("[a-z]+", rest)) <= 8
