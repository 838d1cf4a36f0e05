"""Abilities whose text gives no dice or conditions of its own, and points to those of a spell or of a Strike."""

import re
from dataclasses import replace

from scathe.importers.abilities.parsing.conditions_of_use import limit_in
from scathe.importers.abilities.parsing.reading import Played
from scathe.importers.abilities.parsing.target_clauses import area_in
from scathe.importers.abilities.parsing.whole_ability import JUDGED_BY_THE_GM
from scathe.importers.abilities.scanning.sentences import Owner, sentences
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import TYPE
from scathe.importers.abilities.stated_rolls import rolls_in
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText
from scathe.library.spells import TOP_RANK, Caster, Spell, spell_named

_DAMAGE_OF_A_STRIKE = re.compile(
    r"(?<=[Dd]eal)(s|ing)? (?:(?:its|their|his|her|the [a-z-]{2,20}'s) )?"
    r"([a-z]{2,20}(?: [a-z]{2,20})?)(?: Strike(?:'s)?)? damage"
    r"|(?<=take)(s)? (?:the [a-z -]{2,20}'s )([a-z]{2,20})(?: Strike(?:'s)?)? damage"
    r"|(?:(?<=[Dd]eal)|(?<=take))(s|ing)? (?:the damage of|damage equal to(?: that of)?) "
    r"(?:its|their|his|her|the [a-z -]{2,20}'s) ([a-z]{2,20}(?: [a-z]{2,20})?) Strike"
)
_BEFORE_A_SPELL = re.compile(
    r"\b(?:effects? (?:of|as)|as|subject to|affected by|targeted with|casts?|This is|unleashes)(?: an?| the)? "
    r"(?:(?P<rank>\d{1,2})(?:st|nd|rd|th)-(?:rank|level) )?(?=(?P<words>[A-Za-z' ]{3,40}))"
)
_HAS_OPTIONS = re.compile(r"[Rr]oll \dd\d|following")
_MOST_WORDS_IN_A_NAME = 4


def with_strike_damage_spelt_out(ability: AbilityText, owner: Owner, attacks: list[Table]) -> AbilityText:
    """In an ability with a basic save, `deals its claw damage` becomes `deals 2d6+4 slashing damage`."""

    def spelt_out(found: re.Match[str]) -> str:
        ending, said = ("".join(found.groups("")[start::2]) for start in (0, 1))
        named = owner.strikes_in(said)
        strike = next((attack for attack in attacks if attack["name"] in named), {})
        has_other_words = strike and not set(said.split()) <= {*strike["name"].lower().split(), said.split()[-1]}
        if "damage" not in strike or has_other_words or re.fullmatch(TYPE, said):
            return found[0]
        parts = {strike.get("type", "untyped"): strike["damage"], **strike.get("plus", {})}
        parts |= {f"persistent {kind}": dice for kind, dice in strike.get("persistent", {}).items()}
        return f"{ending} {' and '.join(f'{dice} {kind} damage' for kind, dice in parts.items())}"

    if " basic " not in ability.effect:
        return ability
    return replace(ability, effect=_DAMAGE_OF_A_STRIKE.sub(spelt_out, ability.effect))


def as_a_spell(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    """An ability such as `The target is affected by fear (DC 20)` is that spell, with the ability's own cost."""
    checks = rolls_in(ability.text).checks
    if len({stated.dc for stated in checks}) != 1 or ability.degrees or not (found := _spell_in(ability.effect)):
        return None
    spell, rank = found
    if spell_named(ability.name) or _HAS_OPTIONS.search(ability.effect):
        return None  # The list of spells has the first kind already.
    if "save" not in spell.template or checks[0].check not in (None, spell.template["save"]):
        return None
    caster = Caster(draft.keys.get("level") or 0, checks[0].dc)
    power = spell.powers(label(ability.name), caster, min(rank, TOP_RANK))[0]
    power["traits"] = [trait for trait in power["traits"] if trait != "spells"]
    notes = [f"how it differs from the spell {spell.name}"]
    tokens = [token for sentence in sentences(ability.effect, ability.name, owner) for token in scan(sentence.plain)]
    limits = [ability.frequency.lower(), *(token.text for token in tokens if token.kind in ("recharge", "frequency"))]
    for wording in filter(None, limits):
        power |= limit_in(wording)
    if area := next((area_in(token.text) for token in tokens if token.kind == "area"), None):
        power["targets"] = area.targets
    power["actions"] = ability.cost.actions[0] if ability.cost.actions else 0
    if ability.cost.actions and not ability.requirements and "trigger" not in power:
        return Played([power], notes)
    return Played([power | {"trigger": "other"}], (JUDGED_BY_THE_GM, *notes))


def _spell_in(text: str) -> tuple[Spell, int] | None:
    """The first spell of the library whose effect the text borrows, and its rank."""
    for found in _BEFORE_A_SPELL.finditer(text):
        words = found["words"].split()
        for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            is_a_name = words[0][0].isupper() or words[length : length + 1] in ([], ["spell"])
            if is_a_name and (spell := spell_named(" ".join(words[:length]))):
                return spell, int(found["rank"] or spell.rank)
    return None
