"""Passive abilities that add damage to Strikes, such as Sneak Attack and Pack Attack."""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise

from scathe.importers.abilities.kinds.damage_riders import damage_riders
from scathe.importers.abilities.kinds.power_keys import as_extra, first_strike
from scathe.importers.abilities.parsing.reading import Played, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, outcome_of
from scathe.importers.abilities.parsing.unread_words import PLAYED, is_conditional, rules_in, states_rules
from scathe.importers.abilities.parsing.whole_ability import JUDGED_BY_THE_GM
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import Token, scan
from scathe.importers.abilities.scanning.vocabulary import DICE
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Timing

_EXTRA = rf"(?:an? )?(?:(?:extra|additional) )?({DICE}) (?:(?:extra|additional) )?(?:precision )?damage"
_DICE_WITH_SIDES = r"\d{1,2}d\d{1,2}(?:\+\d{1,2})?"
_OWN_KEYS = {
    "sneak_attack": re.compile(
        rf".{{0,60}}deals? {_EXTRA} (?:to|against) (?:an? )?"
        r"(?:off-guard (?:or prone )?[a-z]+|[a-z]+ (?:that|who) (?:is|are) off-guard)"
    ),
    "pack_attack": re.compile(
        rf".{{0,60}}deals? {_EXTRA} (?:to|against) .{{0,40}}reach of (?:at least )?two .{{0,60}}"
    ),
}
_COULD_ADD_DAMAGE = re.compile(
    "extra|additional|precision|already|included|sneak attack|pack attack|off-guard|flat-footed"
    "|reach of|to undead|also deal"
)
_ON_ANY_HIT = re.compile(r"^when(?:ever)? user (?:hits|(?:deals|inflicts) damage) with a strike,")
_ALREADY_COUNTED = re.compile(
    r"already (?:been )?(?:included|factored|calculated|applied|reflected)|included (?:above|below|in)"
)


def extra_damage(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    if not (ability.damage_is_in_strikes or _COULD_ADD_DAMAGE.search(f"{ability.name} {ability.effect}".lower())):
        return None
    text = sentences(ability.effect, ability.name, owner)
    if ability.cost.timing is Timing.PASSIVE:
        text = tuple(dropwhile(lambda sentence: not states_rules(sentence.plain), text))
    opening = text[0].plain if text else ""
    if ability.damage_is_in_strikes or any(_ALREADY_COUNTED.search(sentence.plain) for sentence in text):
        return _already_counted(draft, ability, text)
    for key, pattern in _OWN_KEYS.items():
        is_named = ability.name.lower().startswith(key.replace("_", " "))
        dice = first(_DICE_WITH_SIDES, f"{ability.name.lower()} {opening}") if is_named else ""
        found = pattern.fullmatch(opening)
        if (found and (is_named or not draft.keys.get(key))) or dice:
            draft.keys[key] = found[1] if found else dice
            is_usual = found or (not is_conditional(opening) and not re.search(r"\b(?:to|against) ", opening))
            notes = rules_in(text[1:]) if is_usual else ("its own wording, so it is played in the usual way",)
            is_precise = key == "pack_attack" and "precision" in opening
            return Played([], (*notes, *["that its extra damage is precision damage"] * is_precise))
    if ability.cost.timing is not Timing.PASSIVE or not re.search(
        r"\b(?:extra|additional|also deals?)\b|to undead", opening
    ):
        return None
    token = next((token for token in scan(opening) if token.kind == "damage"), None)
    if token is None or not draft.attacks or "dc " in opening:
        return None
    if listed := _in_the_strikes(draft, token, text):
        return listed
    riders = damage_riders(draft, ability.name, opening, owner)
    return riders and riders._replace(left_out=(*riders.left_out, *rules_in(text[1:])))


def _already_counted(draft: Draft, ability: AbilityText, text: Sequence[Sentence]) -> Played | None:
    """An ability whose file or text says that the Strikes include its damage."""
    opening = text[0].plain if text else ""
    if not ability.damage_is_in_strikes and _is_of_a_type_that_no_strike_has(draft, opening):
        raise UnreadableError
    if ability.cost.timing is not Timing.PASSIVE or "dc" in opening:
        return None
    draft.conversions.append(f"{label(ability.name)}: its damage is part of the Strikes' own.")
    return Played([], rules_in(sentence for sentence in text[1:] if not _is_counted(draft, sentence)))


def extra_damage_by_hand(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    """Extra damage that depends on what only the GM can tell, such as being under water, for the GM to add."""
    text = sentences(ability.effect, ability.name, owner)
    for sentence in text if draft.attacks and ability.cost.timing is Timing.PASSIVE else ():
        tokens = scan(sentence.plain)
        for before, token in pairwise(tokens):
            if token.kind == "damage" and outcome_of(token).is_extra and re.search(r"\bdeals?$", before.text):
                damage = as_extra(
                    outcome_of(token), first_strike(tuple(owner.strikes_in(sentence.plain)), draft.attacks)
                )
                power = {"name": label(ability.name), "actions": 0, "trigger": "other", "effects": [damage.phrase()]}
                power |= {"traits": ["precision"]} if "precision" in token.text else {}
                return Played([power], (JUDGED_BY_THE_GM, "all but its extra damage"))
    return None


def _is_counted(draft: Draft, sentence: Sentence) -> bool:
    """Whether the sentence says that damage is in the Strikes, or does no more than describe such damage."""
    played = [token for token in scan(sentence.plain) if token.kind in PLAYED]
    rest = re.sub(r"while [a-z]+ly [a-z]+ing|this ability", "", sentence.plain)
    for token in played:
        is_listed = token.kind == "damage" and _is_listed(draft, token)
        rest = rest.replace(token.text, "") if is_listed else rest
    return bool(_ALREADY_COUNTED.search(sentence.plain)) or not (states_rules(rest) or is_conditional(rest))


def _is_of_a_type_that_no_strike_has(draft: Draft, sentence: str) -> bool:
    dealt = {
        kind
        for strike in draft.attacks
        for kind in (strike.get("type"), *strike.get("plus", ()), *strike.get("persistent", ()))
    }
    stated = {outcome_of(token).name for token in scan(sentence) if token.kind == "damage"} - {""}
    return bool(stated) and not stated & dealt


def damage_beyond_the_main(strike: Table) -> list[str]:
    """The further damage in a Strike's own entry, as phrases."""
    plus = [f"{dice} {kind}" for kind, dice in strike.get("plus", {}).items()]
    return plus + [f"{dice} persistent {kind}" for kind, dice in strike.get("persistent", {}).items()]


def _is_listed(draft: Draft, damage: Token) -> bool:
    """Whether some Strike's own entry has this damage."""
    phrase = outcome_of(damage).phrase()
    return any(phrase in damage_beyond_the_main(attack) for attack in draft.attacks)


def _in_the_strikes(draft: Draft, token: Token, text: Sequence[Sentence]) -> Played | None:
    """Stat blocks often explain, as an ability, damage that their Strikes list too."""
    opening = text[0].plain
    if not _is_listed(draft, token):
        return None
    after = opening[token.start + len(token.text) :]
    is_limited = is_conditional(_ON_ANY_HIT.sub("", opening)) or re.search(
        r"\b(?:to|against|and|or|but)\b", after.partition(" as ")[0]
    )
    return Played([], (*["all but the damage that its Strikes list"] * bool(is_limited), *rules_in(text[1:])))
