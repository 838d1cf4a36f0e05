"""Passive abilities that add damage to Strikes, such as Sneak Attack and Pack Attack."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from scathe.importers.abilities.kinds.power_keys import as_extra, first_strike, twice
from scathe.importers.abilities.parsing.reading import Played
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, first, outcome_of
from scathe.importers.abilities.parsing.strike_clauses import names_only_strikes, strikes_named
from scathe.importers.abilities.parsing.unread_words import PLAYED, is_conditional, rules_in, states_rules
from scathe.importers.abilities.parsing.whole_ability import JUDGED_BY_THE_GM
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import Token, scan
from scathe.importers.abilities.scanning.vocabulary import DICE, KINDS, NOUN, SIZES_FROM, STATE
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
_ALREADY_COUNTED = re.compile(
    r"already (?:been )?(?:included|factored|calculated|applied|reflected)|included (?:above|below|in)"
)
_KIND = rf"(?:{SIZES_FROM}|{STATE}|{'|'.join(KINDS)}|swarm)"
_STATE = rf"({_KIND}s?(?:,? (?:or |and )?{_KIND}s?){{0,3}})"
_ON_SOME_TARGETS = re.compile(
    rf"(?:(?:to|against|when(?:ever)? (?:it|they) (?:hits?|strikes?)) (?:an? |any )?"
    rf"(?:{_STATE}(?: {NOUN})?|{NOUN} (?:(?:that|who) (?:is|are|has the)|with the) {_STATE}"
    r"(?: trait| condition)?))? ?(?:(?:it hits )?(?:with|on) ([a-z' ]{3,30}))?(?:that (?P<aside>.{5,80}))?"
)
_WHILE_ARMED = re.compile(r"^while wielding [^,]{3,120}, ")
"""A creature is taken to hold the weapons in its stat block."""
_DEALS = re.compile(r"(?P<who>.{1,160}?)(?: (?P<more>(?:affect|have) .{5,100}) and)? (?:also )?(?:deals?|inflicts?)")
_GHOST_TOUCH = re.compile(r"[a-z' ]{10,90} a ghost touch (?:property |weapon )?rune")
_ON_A_CRITICAL_HIT = "on a critical hit, "
_JOINT = re.compile(r",? (?:and|or|as well as) $")


def extra_damage(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    if not (ability.damage_is_in_strikes or _COULD_ADD_DAMAGE.search(f"{ability.name} {ability.effect}".lower())):
        return None
    text = sentences(ability.effect, ability.name, owner)
    if ability.cost.timing is Timing.PASSIVE:
        text = tuple(dropwhile(lambda sentence: not states_rules(sentence.plain), text))
    opening = text[0].plain if text else ""
    if ability.damage_is_in_strikes or any(_ALREADY_COUNTED.search(sentence.plain) for sentence in text):
        others = [sentence for sentence in text[1:] if not _is_counted(draft, sentence)]
        if ability.cost.timing is not Timing.PASSIVE or "dc" in opening:
            return None
        draft.conversions.append(f"{label(ability.name)}: its damage is part of the Strikes' own.")
        return Played([], rules_in(others))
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
    if ability.cost.timing is not Timing.PASSIVE or not re.search(
        r"\b(?:extra|additional|also deals?)\b|to undead", opening
    ):
        return None
    token = next((token for token in scan(opening) if token.kind == "damage"), None)
    if token is None or not draft.attacks or "dc " in opening:
        return None
    if listed := _in_the_strikes(draft, token, text):
        return listed
    riders = damage_riders(draft, ability.name, opening, owner, is_surely_extra=False)
    return riders and riders._replace(left_out=(*riders.left_out, *rules_in(text[1:])))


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
    is_limited = is_conditional(opening) or re.search(r"\b(?:to|against|and|or|but)\b", after)
    return Played([], (*["all but the damage that its Strikes list"] * bool(is_limited), *rules_in(text[1:])))


def damage_riders(draft: Draft, name: str, opening: str, owner: Owner, is_surely_extra: bool) -> Played | None:
    """`Its horns deal 2d6 extra damage to prone targets` is a rider with a requirement.

    Unless the damage `is_surely_extra`, a Strike's own dice may include it already.
    """
    amounts = [token for token in scan(opening) if token.kind == "damage"]
    if not (amounts and draft.attacks):
        return None
    ends = [*(token.start for token in amounts[1:]), len(opening)]
    tails = [
        _JOINT.sub("", opening[token.start + len(token.text) : end]).strip()
        for token, end in zip(amounts, ends, strict=True)
    ]
    limits = [found for tail in tails if (found := _ON_SOME_TARGETS.fullmatch(tail))]
    subject = _DEALS.fullmatch(_WHILE_ARMED.sub("", opening[: amounts[0].start]).strip())
    if len(limits) < len(amounts) or not subject or is_conditional(subject[0]):
        return None
    needs_critical = subject["who"].startswith(_ON_A_CRITICAL_HIT)
    *earlier, dealer = subject["who"].removeprefix(_ON_A_CRITICAL_HIT).removeprefix("on a hit, ").split(", and ")
    if not names_only_strikes(dealer, owner):
        return None  # The other words may say when the damage is dealt, or by whom.
    strikes = strikes_named(f"{dealer} {limits[-1][3] or ''}", owner)
    usual_type = first_strike(strikes, draft.attacks).get("type", "")
    on_hit: list[Table] = []
    on_critical: list[Table] = []
    more = [
        *filter(None, [subject["more"]]),
        *(clause.removeprefix("user ") for clause in earlier if states_rules(clause)),
    ]
    has_ghost_touch = any(map(_GHOST_TOUCH.fullmatch, more))
    notes = [note for note in (*more, limits[-1]["aside"]) if note and not _GHOST_TOUCH.fullmatch(note)]
    for token, limit in zip(amounts, limits, strict=True):
        damage, states = (
            outcome_of(token),
            [state.replace(" ", "-") for state in re.findall(rf"\b{_KIND}", limit[1] or limit[2] or "")],
        )
        if not (states or is_surely_extra) and damage.name in ("", usual_type):
            return None
        riders = _riders(name, damage if damage.name else damage.of_type(usual_type), states, len(amounts) > 1)
        riders = [rider | {"traits": ["precision"]} for rider in riders] if "precision" in token.text else riders
        if needs_critical:
            on_critical += riders
            continue
        on_hit += riders
        # A critical hit brings the rider a second time. Persistent damage does not add up, so it needs a larger one.
        larger = replace(damage, amount=twice(damage.amount))
        on_critical += riders if damage.kind == "damage" else _riders(f"{name} (critical)", larger, states, False)
    powers = on_hit + [rider for rider in on_critical if rider not in on_hit]
    hit_names, critical_names = ([rider["name"] for rider in riders] for riders in (on_hit, on_critical))
    return Played(powers, notes, strikes, hit_names, critical_names, ["ghost-touch"] * has_ghost_touch)


def _riders(name: str, damage: Outcome, states: list[str], is_one_of_several: bool) -> list[Table]:
    """A rider for each state. Each rules out those before it, so that a target in two of them is damaged once."""
    if not states:
        return [{"name": label(name), "actions": 0, "effects": [damage.phrase()]}]
    return [
        {
            "name": label(f"{name} ({state})" if len(states) > 1 or is_one_of_several else name),
            "actions": 0,
            "requires": [f"target {state}", *(f"target not {earlier}" for earlier in states[:index])],
            "effects": [damage.phrase()],
        }
        for index, state in enumerate(states)
    ]
