"""A stat block's bonus for each skill, save and other check that it can roll."""

from typing import NamedTuple

from scathe.errors import unknown
from scathe.roster.combatant import Combatant
from scathe.roster.words import word
from scathe.rules.numbers import Number
from scathe.rulesets.defenses import saves_of
from scathe.rulesets.ruleset import Ruleset

_DEXTERITY_SKILLS = ("acrobatics", "stealth", "thievery")
SKILLS = (
    *("athletics", *_DEXTERITY_SKILLS, "arcana", "crafting", "deception", "diplomacy", "intimidation", "medicine"),
    *("nature", "occultism", "performance", "religion", "society", "survival"),
)
_SHORT_FORMS = {"fort": "fortitude", "ref": "reflex"}


class Skill(NamedTuple):
    name: str
    bonus: int
    number: int
    """The `Number` whose modifiers it takes."""


def skill_of(ruleset: Ruleset, combatant: Combatant, typed: str) -> Skill:
    """Look up a skill, a save or `perception`. `escape` is the best way to Escape, and `best` is the best check."""
    name, saves = _SHORT_FORMS.get(word(typed), word(typed)), saves_of(ruleset, combatant)
    if name in saves:
        return Skill(name.capitalize(), saves[name], Number[name.upper()])
    if name == "perception":
        return Skill(
            "Perception",
            combatant.initiative if combatant.perception is None else combatant.perception,
            Number.PERCEPTION,
        )
    if name in ("escape", "best"):
        return _best(ruleset, combatant, ("athletics", "acrobatics", *(combatant.skills if name == "best" else ())))
    if name not in SKILLS and name not in combatant.skills and not name.endswith("lore"):
        raise unknown("check", typed, [*saves, "perception", *SKILLS, *combatant.skills])
    untrained, number = _untrained(combatant, name)
    return Skill(name.replace("-", " ").title(), combatant.skills.get(name, untrained), number)


def _untrained(combatant: Combatant, name: str) -> tuple[int, int]:
    if name == "athletics":
        return combatant.strength, Number.STRENGTH_SKILL
    if name in _DEXTERITY_SKILLS:
        return combatant.dexterity, Number.STEALTH if name == "stealth" else Number.DEXTERITY_SKILL
    return (combatant.medicine or 0, Number.MEDICINE) if name == "medicine" else (0, Number.MENTAL_SKILL)


def _best(ruleset: Ruleset, combatant: Combatant, names: tuple[str, ...]) -> Skill:
    choices = [skill_of(ruleset, combatant, name) for name in names]
    if combatant.attack:
        strike = combatant.attack[0].restated(ruleset.is_pathfinder)
        choices.append(Skill(strike.name, strike.bonus, Number.STRENGTH_ATTACK))
    return max(choices, key=lambda skill: skill.bonus)
