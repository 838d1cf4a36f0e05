"""Actions that turn an aura's effect on one creature."""

import re

from scathe.importers.abilities.parsing.reading import Played
from scathe.importers.abilities.parsing.stated_outcomes import outcome_of
from scathe.importers.abilities.parsing.unread_words import is_conditional, rules_in
from scathe.importers.abilities.scanning.sentences import Owner, sentences
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.builder.draft import Draft, label
from scathe.importers.text.ability_text import AbilityText

_SAVES_AGAINST = re.compile(r"must (?:immediately )?attempt an? [a-z\d ]{0,20}save against (?P<name>[a-z' -]{3,60})")


def repeats_an_aura(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    """An action such as Focus Gaze, whose target saves against one of the user's auras."""
    if (
        not ability.cost.actions
        or ability.requirements
        or ability.frequency
        or ability.degrees
        or " against " not in ability.effect
    ):
        return None
    text = sentences(ability.effect, ability.name, owner)
    save = next((sentence for sentence in text if _SAVES_AGAINST.search(sentence.plain)), None)
    auras = [power for power in draft.powers if power.get("trigger") == "aura" and "save" in power]
    aura = next((aura for aura in auras if save and aura["name"].lower() in save.printed.lower()), None)
    if not (save and aura) or is_conditional(save.plain):
        return None
    immunities = {
        sentence: outcome_of(token).phrase()
        for sentence in text
        for token in scan(sentence.plain)
        if token.kind == "immune"
    }
    traits = [*aura.get("traits", ()), *(trait for trait in ability.traits if trait == "incapacitation")]
    power = {key: value for key, value in aura.items() if key not in ("trigger", "targets")} | {
        "name": label(ability.name),
        "actions": ability.cost.actions[0],
        "traits": ["ranged", *(trait for trait in dict.fromkeys(traits) if trait not in ("area-damage", "ranged"))],
        "effects": [*aura.get("effects", ()), *immunities.values()],
    }
    is_in_part = any(note.startswith(f"{aura['name']}:") for note in draft.not_modelled)
    others = rules_in(sentence for sentence in text[1:] if sentence is not save and sentence not in immunities)
    return Played([power], (*[f"what is left out of {aura['name']}"] * is_in_part, *others))
