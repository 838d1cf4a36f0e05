"""A hazard's routine and its reaction, each played as an action on the hazard's turn."""

import re
from dataclasses import replace

from scathe.importers.abilities.kinds.from_reading import as_powers
from scathe.importers.abilities.parsing.reading import Played, UnreadableError
from scathe.importers.abilities.parsing.whole_ability import read_ability
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.stated_rolls import rolls_in
from scathe.importers.builder.draft import Draft
from scathe.importers.text.ability_text import AbilityText, Cost

_ACTIONS_OF_A_ROUTINE = re.compile(r"^\(\d+ actions?[^()]{0,40}\) ?")


def played_routine(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A hazard's routine is used once each turn. If it only makes Strikes, the hazard's own Strikes play it."""
    effect = _ACTIONS_OF_A_ROUTINE.sub("", ability.effect)
    routine = replace(ability, cost=Cost.of_actions(1), effect=effect, frequency="once per round")
    try:
        reading = read_ability(routine, owner)
        return Played([], reading.left_out) if reading.strikes else as_powers(draft, routine, reading)
    except UnreadableError:
        return Played([], ("all but its Strikes",)) if draft.attacks else _damage_alone(draft, routine, owner)


def _damage_alone(draft: Draft, routine: AbilityText, owner: Owner) -> Played:
    """The first save and damage of a routine whose other wording cannot be read, so that the hazard still harms."""
    rolls = rolls_in(routine.effect)
    save = next((stated for stated in rolls.checks if stated.check in ("fortitude", "reflex", "will")), None)
    dice = next((stated for stated in rolls.dice if stated.damage_type and "d" in stated.dice), None)
    if not (save and (dice or routine.degrees)):
        raise UnreadableError
    check = f"a DC {save.dc} {'basic ' * save.is_basic}{save.check} save"
    degrees = {} if save.is_basic else routine.degrees  # Beside a basic save, they belong to some other check.
    depends_on_the_save = not degrees or "half damage" in " ".join(degrees.values())
    damage = f" takes {dice.dice} {dice.damage_type} damage and" if dice and depends_on_the_save else ""
    effect = f"Each creature{damage.replace(' untyped', '')} must attempt {check}."
    played = as_powers(draft, routine, read_ability(replace(routine, effect=effect, degrees=degrees), owner))
    return played._replace(left_out=("all but its first save and damage, which catch each creature", *played.left_out))


def sprung_once(draft: Draft, ability: AbilityText, owner: Owner) -> Played:
    """A hazard's reaction is sprung on its first turn. Every hazard lists its trigger as not played."""
    sprung = replace(ability, cost=Cost.of_actions(1), trigger="", frequency="once per day")
    return as_powers(draft, sprung, read_ability(sprung, owner))
