"""Raising or lowering all of a stat block's checks, DCs and damage together, as elite and weak do."""

import re
from collections.abc import Collection

from scathe.dice.notation import DiceSum, parse_dice
from scathe.library.templates import Keys
from scathe.roster.combatant import Combatant
from scathe.roster.phrases import Damage, DamageShare, parse_phrase
from scathe.roster.powers import DEGREES
from scathe.roster.words import folded

_SHIFTED = ("ac", "defense", "fortitude", "reflex", "will", "perception", "initiative", "medicine")
_PHRASE_LISTS = ("on_hit", "on_critical", "effects", *DEGREES)
_DC_IN_A_PHRASE = re.compile(r"(?<=\(dc )\d+", re.IGNORECASE)
_DICE_OF_A_PHRASE = re.compile(r"d?\d(?:[\dd+\-−– ]*\d)?", re.IGNORECASE)


def shifted(combatant: Combatant, shift: int) -> Keys:
    """The combatant's keys, with `shift` added to its defenses, attacks, DCs, saves, skills and damage."""
    table = combatant.as_table()
    table |= {key: table[key] + shift for key in _SHIFTED if key in table}
    if "skills" in table:
        table["skills"] = {skill: bonus + shift for skill, bonus in combatant.skills.items()}
    own_names = {folded(ability["name"]) for key in ("power", "affliction") for ability in table.get(key, ())}
    for ability in (*table.get("attack", ()), *table.get("power", ()), *table.get("affliction", ())):
        _shift_checks(ability, shift)
        _shift_damage(ability, shift, own_names)
    return table


def _versions(ability: Keys) -> list[Keys]:
    """The ability's own numbers, and those that it has for the other game."""
    return [ability, *(ability[game] for game in ("soak", "pathfinder") if game in ability)]


def _shift_checks(ability: Keys, shift: int) -> None:
    """The DC of a skill check is one that the combatant has to beat, so it stays as it is."""
    for numbers in _versions(ability):
        if "bonus" in numbers:
            numbers["bonus"] += shift
    if "dc" in ability and "skill" not in ability:
        ability["dc"] = max(ability["dc"] + shift, 0)
    for phrases in (*(ability.get(key, []) for key in _PHRASE_LISTS), *ability.get("stages", ())):
        phrases[:] = [_DC_IN_A_PHRASE.sub(lambda dc: str(max(int(dc[0]) + shift, 0)), phrase) for phrase in phrases]


def _shift_damage(ability: Keys, shift: int, own_names: Collection[str]) -> None:
    """Each blow changes once, and twice as much if the ability's uses are limited."""
    if "strikes" in ability or ability.get("affects", "enemies") != "enemies":
        return
    if "uses" in ability or "slot" in ability or ability.get("recharge"):
        shift *= 2
    for numbers in _versions(ability):
        if "damage" in numbers:
            numbers["damage"] = _shifted_dice(parse_dice(numbers["damage"]), int(shift / ability.get("split", 1)))
    always = ability.get("effects", [])
    is_shifted = "damage" in ability or _shift_first_damage(always, shift, own_names)
    for phrases in (*(ability.get(degree, []) for degree in DEGREES), *ability.get("stages", ())):
        meanings = [parse_phrase(phrase).meaning for phrase in phrases if folded(phrase) not in own_names]
        if not is_shifted or DamageShare(0) in meanings:
            _shift_first_damage(phrases, shift, own_names)


def _shift_first_damage(phrases: list[str], shift: int, own_names: Collection[str]) -> bool:
    """Change the first phrase that damages the target at once, and say whether there was one."""
    for index, written in enumerate(phrases):
        if folded(written) in own_names:
            continue
        phrase = parse_phrase(written)
        if isinstance(phrase.meaning, Damage) and not (phrase.meaning.persistent or phrase.on_user):
            phrases[index] = _DICE_OF_A_PHRASE.sub(_shifted_dice(phrase.meaning.dice, shift), written, count=1)
            return True
    return False


def _shifted_dice(dice: DiceSum, shift: int) -> str:
    flat = dice.flat + shift
    return str(DiceSum(dice.groups, flat if dice.groups else max(flat, 1)))
