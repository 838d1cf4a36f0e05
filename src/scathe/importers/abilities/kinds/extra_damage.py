"""Passive abilities that add damage to Strikes, such as Sneak Attack and Pack Attack."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.kinds.power_keys import first_strike
from scathe.importers.abilities.parsing.reading import Played
from scathe.importers.abilities.parsing.stated_outcomes import duration_of, first, outcome_of
from scathe.importers.abilities.parsing.strike_clauses import strikes_named
from scathe.importers.abilities.parsing.unread_words import is_conditional, rules_in
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import Token, scan
from scathe.importers.abilities.scanning.vocabulary import DICE, ITS, SPAN, STATE, TYPE
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Timing

_EXTRA = rf"(?:an? )?(?:(?:extra|additional) )?({DICE}) (?:(?:extra|additional) )?(?:precision )?damage"
_DICE_WITH_SIDES = r"\d{1,2}d\d{1,2}(?:\+\d{1,2})?"
_OWN_KEYS = {
    "sneak_attack": re.compile(
        rf".{{0,60}}deals? {_EXTRA} (?:to|against) (?:an? )?(?:off-guard [a-z]+|[a-z]+ (?:that|who) (?:is|are)"
        r" off-guard)"
    ),
    "pack_attack": re.compile(
        rf".{{0,60}}deals? {_EXTRA} (?:to|against) .{{0,40}}reach of (?:at least )?two .{{0,40}}"
    ),
}
_COULD_ADD_DAMAGE = re.compile(
    "extra|additional|precision|already|included|sneak attack|pack attack|off-guard|flat-footed|reach of"
)
_ALREADY_COUNTED = re.compile(
    r"already (?:been )?(?:included|factored|calculated|applied|reflected)|included (?:above|below|in)"
)
_EMPOWERS = re.compile(
    rf"(?P<until>until the (?:start|end) of {ITS} (?:next )?turn|for {SPAN}), (?:user|it|they|he|she|{ITS} "
    rf"(?:melee )?strikes)"
    rf" deals? an? (?:extra|additional) (?P<dice>{DICE}) (?:(?P<type>{TYPE}) )?damage(?: (?:with|on) {ITS} "
    rf"(?:melee )?strikes)?"
)
_STATE = rf"({STATE}(?:,? (?:or )?{STATE}){{0,3}})"
_ON_SOME_TARGETS = re.compile(
    rf"(?:to|against) (?:an? |any )?(?:{_STATE}(?: (?:creature|target|foe|enemie)s?)?|(?:creature|target|foe|enemie)s? "
    rf"(?:(?:that|who) (?:is|are)|with the) {_STATE}(?: trait| condition)?)(?: (?:it hits )?with ([a-z' ]{{3,30}}))?"
)


def extra_damage(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    if not (ability.damage_is_in_strikes or _COULD_ADD_DAMAGE.search(f"{ability.name} {ability.effect}".lower())):
        return None
    text = sentences(ability.effect, ability.name, owner)
    opening = text[0].plain if text else ""
    if ability.damage_is_in_strikes or any(_ALREADY_COUNTED.search(sentence.plain) for sentence in text):
        others = [sentence for sentence in text[1:] if not _ALREADY_COUNTED.search(sentence.plain)]
        return Played([], rules_in(others)) if ability.cost.timing is Timing.PASSIVE and "dc" not in opening else None
    for key, pattern in _OWN_KEYS.items():
        is_named = ability.name.lower().startswith(key.replace("_", " "))
        dice = first(_DICE_WITH_SIDES, f"{ability.name.lower()} {opening}") if is_named else ""
        found = pattern.fullmatch(opening)
        if (found and (is_named or not draft.keys.get(key))) or dice:
            draft.keys[key] = found[1] if found else dice
            is_usual = found or (not is_conditional(opening) and not re.search(r"\b(?:to|against) ", opening))
            return Played(
                [], rules_in(text[1:]) if is_usual else ("its own wording, so it is played in the usual way",)
            )
    if ability.cost.timing is Timing.ACTION:
        return _for_a_while(ability, text)
    if ability.cost.timing is not Timing.PASSIVE or not re.search(r"\b(?:extra|additional)\b", opening):
        return None
    token = next((token for token in scan(opening) if token.kind == "damage"), None)
    if token is None or not draft.attacks or not outcome_of(token).is_extra:
        return None
    return _in_the_strikes(draft, token, text) or _on_some_targets(draft, ability, token, text, owner)


def _for_a_while(ability: AbilityText, text: Sequence[Sentence]) -> Played | None:
    """An action such as `Until the end of its next turn, its Strikes deal 1d6 extra damage`."""
    sentence, found = next(
        ((other, found) for other in text if (found := _EMPOWERS.fullmatch(other.plain))), (None, None)
    )
    if (
        not found
        or ability.requirements
        or ability.frequency
        or any(is_conditional(other.plain) for other in text if other is not sentence)
    ):
        return None
    if any(token.kind in ("save", "strike", "recharge") for other in text for token in scan(other.plain)):
        return None
    melee = " melee" * ("melee" in found[0])
    effect = f"+{found['dice']}{melee} damage {duration_of(found['until'], on_user=True)}"
    power = {"name": label(ability.name), "actions": ability.cost.actions[0], "affects": "self", "effects": [effect]}
    notes = [f"that the damage is {found['type']}, and not of the Strike's type"] * bool(found["type"])
    return Played([power], (*notes, *rules_in(other for other in text if other is not sentence)))


def damage_beyond_the_main(strike: Table) -> list[str]:
    """The further damage in a Strike's own entry, as phrases."""
    plus = [f"{dice} {kind}" for kind, dice in strike.get("plus", {}).items()]
    return plus + [f"{dice} persistent {kind}" for kind, dice in strike.get("persistent", {}).items()]


def _in_the_strikes(draft: Draft, token: Token, text: Sequence[Sentence]) -> Played | None:
    """Stat blocks often explain, as an ability, damage that their Strikes list too."""
    opening = text[0].plain
    listed = [phrase for attack in draft.attacks for phrase in damage_beyond_the_main(attack)]
    if "dc " in opening or outcome_of(token).phrase() not in listed:
        return None
    after = opening[token.start + len(token.text) :]
    is_limited = is_conditional(opening) or re.search(r"\b(?:to|against|and|or|but)\b", after)
    return Played([], (*["all but the damage that its Strikes list"] * bool(is_limited), *rules_in(text[1:])))


def _on_some_targets(
    draft: Draft, ability: AbilityText, token: Token, text: Sequence[Sentence], owner: Owner
) -> Played | None:
    """`Its horns deal 2d6 extra damage to prone targets` is a rider with a requirement."""
    opening, damage = text[0].plain, outcome_of(token)
    before, after = opening[: token.start], opening[token.start + len(token.text) :].strip()
    targets = _ON_SOME_TARGETS.fullmatch(after)
    if not targets or is_conditional(before):
        return None
    strikes = strikes_named(f"{before} {targets[3] or ''}", owner)
    typed = damage if damage.name else damage.of_type(first_strike(strikes, draft.attacks).get("type", ""))
    states = re.findall(rf"\b{STATE}", targets[1] or targets[2])
    # Each rider rules out the states before its own, so that a target with two of them takes the damage once.
    powers: list[Table] = [
        {
            "name": label(f"{ability.name} ({state})" if len(states) > 1 else ability.name),
            "actions": 0,
            "requires": [f"target {state}", *(f"target not {earlier}" for earlier in states[:index])],
            "effects": [typed.phrase()],
        }
        for index, state in enumerate(states)
    ]
    names = [power["name"] for power in powers]
    notes = ["that it is precision damage"] * ("precision" in token.text)
    notes += ["its doubling on a critical hit"] * (typed.kind == "persistent")
    # A critical hit brings the rider a second time, which doubles it.
    return Played(powers, (*notes, *rules_in(text[1:])), strikes, names, names if typed.kind == "damage" else ())
