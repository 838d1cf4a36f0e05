"""Giving abilities to a stat block that an earlier release imported, from the text that was kept with it.

That release kept no traits, action costs, skills or speed, and did not record which Strike has which rider. So only
some abilities can be read again, and the stat block says that importing it again gives the rest.
"""

import re

from scathe.importers.abilities.adder import AbilityAdder
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.salvage import without_invalid_entries
from scathe.importers.json_access import Table, without_note
from scathe.importers.text.ability_text import AbilityText, Cost, Timing
from scathe.roster.combatant import Ability, Combatant

NOT_YET_READ = "Its abilities, which an earlier release did not read"
"""The note with which a campaign's migration marks such a stat block."""
IMPORT_AGAIN = "Its speed, its skills and some abilities: import it again to play them"
_NEEDS_A_SKILL = re.compile(r"swallow whole|(?:improved )?(?:grab|knockdown|push)", re.IGNORECASE)
_OPENS_WITH_A_RADIUS = re.compile(r"\d{1,3} feet")
_PRINTED_NUMBERS = ("level", "ac", "hp", "fortitude", "reflex", "will", "weaknesses", "resistances", "side", "count")
_NEEDS_NO_COST = re.compile(
    r"(?!.{0,80}Strike)[^.]{0,80}$|\d|When|(?:A|Any) (?:living )?creature|.{0,160}(?:Trigger|Stage 1|two of"
    r"|off-guard|flat-footed)",
    re.DOTALL,
)
"""The text of a glossary entry, an aura, a rider, a reaction or an affliction."""
_MAY_INCAPACITATE = re.compile("paralyz|stunned|confused|petrif|controlled|unconscious|blinded|fleeing", re.IGNORECASE)
"""Without knowing whether it has the incapacitation trait, such an ability could be played as stronger than it is."""
_OLD_CAVEAT = " (beyond its damage"


def with_abilities_from_its_text(combatant: Combatant) -> Combatant:
    """Any stat block without the note `NOT_YET_READ` is returned as it is."""
    if NOT_YET_READ not in combatant.not_modelled:
        return combatant
    table = combatant.as_table()
    notes = {note.partition(_OLD_CAVEAT)[0]: note for note in combatant.not_modelled if note != NOT_YET_READ}
    for stored in combatant.abilities:
        if stored.name in notes and combatant.source != "Foundry hazard" and not _NEEDS_A_SKILL.match(stored.name):
            table = _with_ability(table, stored, notes[stored.name])
    kept = [note for note in table["not_modelled"] if note != NOT_YET_READ]
    return Combatant.read(without_invalid_entries(table | {"not_modelled": [*kept, IMPORT_AGAIN]}))


def is_older_import_of(kept: Combatant, imported: Combatant) -> bool:
    """Whether an earlier release imported the same creature, and the GM seems not to have changed it.

    That release did not record edits, so any number or name of its own is taken for one.
    """
    if IMPORT_AGAIN not in kept.not_modelled:
        return False
    texts = {ability.name for ability in imported.abilities}
    powers = {without_note(name) for name in (*texts, *(power.name for power in imported.power))}
    return (
        all(getattr(kept, key) == getattr(imported, key) for key in _PRINTED_NUMBERS)
        and _strikes(kept) == _strikes(imported)
        and all(ability.name in texts for ability in kept.abilities)
        and all(without_note(power.name) in powers for power in kept.power)
    )


def _strikes(combatant: Combatant) -> list[tuple[str, int, object]]:
    return [(attack.name, attack.bonus, attack.damage) for attack in combatant.attack]


def _with_ability(table: Table, stored: Ability, note: str) -> Table:
    """The stat block with this ability played, or unchanged if its text is not enough."""
    old: Table = next((power for power in table.get("power", ()) if power["name"] == stored.name), {})
    if "spells" in old.get("traits", ()) or not (old or _NEEDS_NO_COST.match(stored.text)):
        return table
    attacks = [{"traits": [], **attack} for attack in table.get("attack", ())]
    draft = Draft(table["name"], "", dict(table), list(table.get("traits", ())), attacks)
    AbilityAdder(draft, [_as_text(stored, old)]).add_all()
    is_by_hand = any(power.get("trigger") == "other" for power in draft.powers)
    is_never_inflicted = any("what exposes" in new for new in draft.not_modelled)
    if stored.name in draft.not_modelled or is_by_hand or is_never_inflicted or _MAY_INCAPACITATE.search(stored.text):
        return table
    return draft.keys | {
        "attack": attacks,
        "power": [*(power for power in table.get("power", ()) if power is not old), *draft.powers],
        "not_modelled": [*(other for other in table["not_modelled"] if other != note), *draft.not_modelled],
    }


def _as_text(stored: Ability, old_power: Table) -> AbilityText:
    if old_power:
        cost = Cost.of_actions(old_power.get("actions", 2))
    else:
        cost = Cost(Timing.REACTION if "Trigger" in stored.text else Timing.PASSIVE)
    traits = [*old_power.get("traits", ()), *(["aura"] if _OPENS_WITH_A_RADIUS.match(stored.text) else [])]
    traits += ["mental"] * ("Will" in stored.text) + ["poison"] * ("poison damage" in stored.text)
    return AbilityText.parse(stored.name, stored.text, cost, traits)
