"""Extra damage on some Strikes or to some targets, written as riders."""

import re
from itertools import filterfalse
from typing import NamedTuple

from scathe.importers.abilities.kinds.power_keys import on_a_critical_hit, strikes_among
from scathe.importers.abilities.parsing.reading import Played
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, outcome_of
from scathe.importers.abilities.parsing.strike_clauses import names_only_strikes, strikes_named
from scathe.importers.abilities.parsing.unread_words import is_conditional, states_rules
from scathe.importers.abilities.scanning.sentences import Owner
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import KINDS, NOUN, SIZES_FROM, STATE
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table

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


class _Extra(NamedTuple):
    damage: Outcome
    states: list[str]
    """The target must be in one of these, if there are any."""
    is_precise: bool


def damage_riders(draft: Draft, name: str, clause: str, owner: Owner, under: str = "") -> Played | None:
    """`Its horns deal 2d6 extra damage to prone targets` is a rider with a requirement.

    `under` names the power that must still last, if the damage comes from one.
    """
    amounts = [token for token in scan(clause) if token.kind == "damage"]
    if not (amounts and draft.attacks):
        return None
    ends = [*(token.start for token in amounts[1:]), len(clause)]
    tails = [
        _JOINT.sub("", clause[token.start + len(token.text) : end]).strip()
        for token, end in zip(amounts, ends, strict=True)
    ]
    limits = [found for tail in tails if (found := _ON_SOME_TARGETS.fullmatch(tail))]
    subject = _DEALS.fullmatch(_WHILE_ARMED.sub("", clause[: amounts[0].start]).strip())
    if len(limits) < len(amounts) or not subject or is_conditional(subject[0]):
        return None
    *earlier, dealer = subject["who"].removeprefix(_ON_A_CRITICAL_HIT).removeprefix("on a hit, ").split(", and ")
    if not names_only_strikes(dealer, owner):
        return None  # The other words may say when the damage is dealt, or by whom.
    # In `1d6 precision and 1d6 bleed damage to prone targets`, the last limit is that of both amounts.
    limits = [limit if limit[0] else limits[-1] for limit in limits]
    extras = [
        _Extra(outcome_of(token), re.findall(rf"\b{_KIND}", limit[1] or limit[2] or ""), "precision" in token.text)
        for token, limit in zip(amounts, limits, strict=True)
    ]
    by_type = _by_type(strikes_among(draft.attacks, strikes_named(f"{dealer} {limits[-1][3] or ''}", owner)), extras)
    if not by_type or (not under and any(not own.states and own.damage.name in ("", *by_type) for own in extras)):
        return None  # The Strike's own dice may include it already.
    more = [subject["more"], *(words.removeprefix("user ") for words in earlier if states_rules(words))]
    notes = [note for note in (*more, limits[-1]["aside"]) if note]
    traits = ["ghost-touch"] * any(map(_GHOST_TOUCH.fullmatch, notes))
    needs_critical = subject["who"].startswith(_ON_A_CRITICAL_HIT)
    first, *others = (
        _played(f"{name} ({kind})" if nth else name, extras, kind, under, needs_critical)._replace(
            rides_on=tuple(strikes), strike_traits=traits
        )
        for nth, (kind, strikes) in enumerate(by_type.items())
    )
    return first._replace(left_out=list(filterfalse(_GHOST_TOUCH.fullmatch, notes)), on_other_strikes=others)


def _by_type(strikes: list[Table], extras: list[_Extra]) -> dict[str, list[str]]:
    """The names of the Strikes. Damage of no stated type is of each Strike's own, so each type needs its riders."""
    names: dict[str, list[str]] = {}
    is_typed = all(extra.damage.name for extra in extras)
    for strike in {strike["name"]: strike for strike in strikes}.values():
        names.setdefault((strikes[0] if is_typed else strike).get("type", ""), []).append(strike["name"])
    return names


def _played(name: str, extras: list[_Extra], usual_type: str, under: str, needs_critical: bool) -> Played:
    on_hit: list[Table] = []
    on_critical: list[Table] = []
    for nth, extra in enumerate(extras):
        typed = extra._replace(damage=extra.damage.of_type(extra.damage.name or usual_type))
        is_for_the_same = all(other.states == extra.states for other in extras)
        own_name = f"{name} ({typed.damage.name})" if nth and is_for_the_same else name
        riders = _riders(own_name, typed, under, not is_for_the_same)
        on_hit += [] if needs_critical else riders
        if not needs_critical and (second := on_a_critical_hit(typed.damage)) is not typed.damage:
            riders = _riders(f"{name} (critical)", typed._replace(damage=second), under, False)
        on_critical += riders
    powers = on_hit + [rider for rider in on_critical if rider not in on_hit]
    return Played(
        powers, on_hit=[rider["name"] for rider in on_hit], on_critical=[rider["name"] for rider in on_critical]
    )


def _riders(name: str, extra: _Extra, under: str, is_one_of_several: bool) -> list[Table]:
    """A rider for each state. Each rules out those before it, so that a target in two of them is damaged once."""
    states, riders = [state.replace(" ", "-") for state in extra.states], []
    for index, state in enumerate(states or [""]):
        requires = [f"under {under}"] * bool(under) + [f"target {state}"] * bool(state)
        keys = {
            "name": label(f"{name} ({state})" if state and (len(states) > 1 or is_one_of_several) else name),
            "requires": [*requires, *(f"target not {earlier}" for earlier in states[:index])],
            "traits": ["precision"] * extra.is_precise,
        }
        riders.append(
            {key: value for key, value in keys.items() if value} | {"actions": 0, "effects": [extra.damage.phrase()]}
        )
    return riders
