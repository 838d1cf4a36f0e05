"""What conditions and effects add to each number, and which of them stack."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from scathe.dice.ledger import Roll, Term
from scathe.rules.attack_roll import OFF_GUARD_PENALTY
from scathe.rulesets import Ruleset
from scathe.table.model.records import Bonus, Member

Number = Literal[
    "attack",
    "defense",
    "damage",
    "check",
    "save",
    "dc",
    "recovery",
    "persistent",
    "flat",
    "medicine",
    "healing",
    "initiative",
    "perception",
]
"""What a modifier or an override can change. `check` is Soak or Toughness, and `defense` is also AC."""

OTHER_NAMES_OF_NUMBERS = {"ac": "defense", "def": "defense", "dmg": "damage", "init": "initiative"}
OTHER_NAMES_OF_NUMBERS |= {"soak": "check", "toughness": "check", "saves": "save", "flat-check": "flat"}

NUMBER_OF_LABEL = {
    **{label: label.lower() for label in ("attack", "Defense", "damage", "save", "DC", "recovery", "persistent")},
    **{label: label.lower() for label in ("Medicine", "healing", "initiative", "Perception")},
    **{"confirmation": "attack", "AC": "defense", "massive damage": "save", "flat check": "flat"},
    **dict.fromkeys(("Soak", "Toughness", "Toughness save"), "check"),
}

_CHECKS_AND_DCS = {"attack", "defense", "check", "save", "dc", "medicine", "initiative", "perception"}
_PENALISES = {
    "frightened": _CHECKS_AND_DCS,
    "sickened": _CHECKS_AND_DCS,
    "clumsy": {"defense", "reflex", "deft attack"},
    "enfeebled": {"strong attack", "melee damage"},
    "drained": {"fortitude", "hardy check"},
    "stupefied": {"will", "spell attack", "spell dc", "medicine", "perception"},
    "fatigued": {"defense", "save", "check"},
}
_OFF_GUARD = {"off-guard", "grabbed", "restrained", "paralyzed", "confused"}
_KIND_OF_TERM = {"unconscious": "status"} | dict.fromkeys(("off-guard", "prone", "shield"), "circumstance")


class Use(NamedTuple):
    """A number, and how it is being used: the save's name, or `deft`, `strong`, `melee` or `spell`."""

    number: str
    manner: str = ""


def standing_bonuses(ruleset: Ruleset, member: Member, use: Use) -> list[Bonus]:
    """What the member's conditions and effects add, beyond those that the rules add themselves."""
    bonuses = [each for effect in member.effects for each in effect.bonuses if each.to == use.number]
    if member.conditions and ruleset.is_pathfinder:
        bonuses += _from_conditions(ruleset, member, use)
    return bonuses


def _from_conditions(ruleset: Ruleset, member: Member, use: Use) -> Iterator[Bonus]:
    number, manner = use
    if number == "check" and ruleset.options.resist_with != "armor":
        manner = "hardy"
    words = {number, f"{manner} {number}", manner if number == "save" else ""}
    for name, value in member.conditions:
        if words & _PENALISES.get(name, set()):
            yield Bonus(number, -value, name, "status")
        if name in _OFF_GUARD and number == "defense":
            yield Bonus(number, -OFF_GUARD_PENALTY, "off-guard", "circumstance")


def stacked(parts: Sequence[Roll | Term], bonuses: Iterable[Bonus]) -> list[Roll | Term]:
    """The parts of a sum with the bonuses added. Of each kind only the best bonus and the worst penalty stay."""
    kinds = [_KIND_OF_TERM.get(part.label, "untyped") for part in parts]
    every = [*zip(parts, kinds, strict=True), *((Term(each.label, each.value), each.kind) for each in bonuses)]
    best: dict[object, Roll | Term] = {}
    for place, (part, kind) in enumerate(every):
        slot = place if kind == "untyped" else (kind, part.value > 0)
        if slot not in best or abs(part.value) > abs(best[slot].value):
            best[slot] = part
    return list(best.values())


def worth(parts: Iterable[Roll | Term]) -> int:
    return sum(part.value for part in parts)
