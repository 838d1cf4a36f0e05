"""The short form for a stat block: which fields it has, and reading it back without losing what it does not show."""

from typing import Any

from pydantic import Field

from scathe.files import parse_toml
from scathe.importers import read_entry
from scathe.roster.combatant import Combatant
from scathe.roster.values import Value
from scathe.rulesets import Ruleset
from scathe.table.model.command_keys import without
from scathe.table.preparation.library_corrections import check_playable
from scathe.web.views.ability_form import AbilityEdit, with_ability_edit

_PATHFINDER_NUMBERS = {
    "level": "Level",
    "ac": "AC",
    "constitution": "Constitution",
    "hp": "Hit points",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "hero_points": "Hero Points",
}
_SOAK_NUMBERS = {
    "defense": "Defense",
    "armor": "Armor",
    "armor_penalty": "Armor penalty",
    "strength": "Strength",
    "damage_reduction": "Damage reduction",
}
_COMMON_NUMBERS = {"initiative": "Initiative", "medicine": "Medicine", "strikes": "Attacks a turn"}
_ATTACK_KEYS = ("name", "type", "traits")
_RESTATED_KEYS = ("bonus", "damage")


class Edit(Value):
    """A filled-in form, from which blank fields are absent. It may be the whole block's `toml`, or one `ability`."""

    block: dict[str, Any] = Field(default_factory=dict)
    attacks: tuple[dict[str, Any] | None, ...] = ()
    toml: str | None = None
    ability: AbilityEdit | None = None


def number_fields(ruleset: Ruleset) -> dict[str, str]:
    if ruleset.is_pathfinder:
        return _PATHFINDER_NUMBERS | _COMMON_NUMBERS
    return _SOAK_NUMBERS | ({} if ruleset.rungs else {"hp": "Hit points"}) | _COMMON_NUMBERS


def edited(ruleset: Ruleset, before: Combatant | None, edit: Edit) -> Combatant:
    if before and edit.ability:
        after = with_ability_edit(before, edit.ability)
        check_playable(ruleset, before, after)
        return after
    if edit.toml is not None:
        return read_entry(parse_toml(edit.toml), folder=None)
    table = before.as_table() if before else {}
    old_attacks = dict(enumerate(table.get("attack", ())))
    shown = ["name", "template", *number_fields(ruleset)]
    if ruleset.is_pathfinder:
        shown += ["class", "toughness_rank"]
    attacks = [_attack(ruleset, old_attacks.get(index, {}), row) for index, row in enumerate(edit.attacks) if row]
    return Combatant.read(without(table, *shown) | edit.block | {"attack": attacks})


def _attack(ruleset: Ruleset, before: dict[str, Any], row: dict[str, Any]) -> dict[str, Any]:
    """The form shows an attack in the terms of the game being played, so that is where its numbers go back."""
    game = "pathfinder" if ruleset.is_pathfinder else "soak"
    if game not in before:
        return without(before, *_ATTACK_KEYS, *_RESTATED_KEYS) | row
    return without(before, *_ATTACK_KEYS) | without(row, *_RESTATED_KEYS) | {game: without(row, *_ATTACK_KEYS)}
