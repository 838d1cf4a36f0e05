"""Passive abilities that are keys of the stat block, or that name something built in."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.parsing.unread_words import rules_in
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.vocabulary import count_in
from scathe.importers.builder.draft import Draft, label
from scathe.importers.text.ability_text import AbilityText
from scathe.roster import words
from scathe.rules.tags import TAG_WORDS

BUILT_IN_RIDER = re.compile(r"((?:improved )?(?:grab|knockdown|push))(?: \d{1,3} (?:feet|ft\.?))?")
_HAS_ITS_OWN_KEY = re.compile(r"(?:shield block|raise (?:a )?shield|regeneration|fast healing)\b")
_REACTIVE_STRIKE = re.compile(r"(?:reactive strike|attacks? of opportunity)(?: \((.*)\))?")
_EXTRA_REACTION = re.compile(
    r"[a-z' -]{2,40} (?:gains?|gets?|has) (?P<count>[1-6]|an|one|two|three) (?:extra|additional) reactions?"
    r" [a-z' ]{0,60}only (?:to make|for|to use) [a-z' ]{5,70}"
)
_DISRUPTIVE = (
    re.compile(
        r"[a-z' ]{3,60} when a creature (?:with)?in [a-z' ]{0,20}reach uses a concentrate action(?:, in addit.*)?"
    ),
    re.compile(r".{3,120}(?:not (?:just|only)|rather than disruption on only) a critical (?:hit|success).{0,50}"),
)
"""It also answers a concentrate action, and any hit disrupts."""
_KNOCKS_DOWN = re.compile(r"on a critical hit, the (?:target|creature) (?:is (?:also )?knocked|falls) prone")
_ONCE_A_TRIGGER = re.compile(r"can't use more than one .{5,60} (?:same|single) ")
_SAVE_BONUS = re.compile(
    r"([+-]\d) (?:(status|circumstance|item) )?(?:bonus |penalty )?(?:(?:to|on) )?(?:all )?(fortitude |reflex |will )?"
    r"(?:saves |saving throws )?(?:vs\.?|against) (.+)"
)


def add_passive(draft: Draft, ability: AbilityText, owner: Owner) -> tuple[str, ...] | None:
    """Play the ability if it is of a kind that needs no power, and return what is left out of it."""
    name = ability.name.lower()
    if _HAS_ITS_OWN_KEY.match(name):
        return ()
    if re.match(r"(?:void|negative) healing", name):
        draft.keys["void_healing"] = True
        return ()
    if name == "ferocity":
        extend(draft, "reactions", "ferocity")
        return ()
    if reaction := _REACTIVE_STRIKE.fullmatch(name):
        return _add_reactive_strike(
            draft, ability, reaction[1] or "", sentences(ability.effect, ability.name, owner), owner
        )
    if bonus := _SAVE_BONUS.fullmatch(name):
        return _add_save_bonus(draft, *bonus.groups())
    return None


def extend(draft: Draft, key: str, *values: object) -> None:
    """Add to one of the stat block's lists whatever is not yet in it."""
    present = list(draft.keys.get(key) or ())
    draft.keys[key] = present + [value for value in values if value not in present]


def _add_reactive_strike(
    draft: Draft, ability: AbilityText, note: str, text: Sequence[Sentence], owner: Owner
) -> tuple[str, ...]:
    short = text[0].plain if text and text[0].plain.endswith(" only") else ""
    only = owner.strikes_in(f"{note} {short}")
    disrupts = all(any(pattern.fullmatch(sentence.plain) for sentence in text) for pattern in _DISRUPTIVE)
    if disrupts:
        text = [sentence for sentence in text if not any(pattern.fullmatch(sentence.plain) for pattern in _DISRUPTIVE)]
    trips = [sentence for sentence in text if _KNOCKS_DOWN.fullmatch(sentence.plain)]
    text = [sentence for sentence in text if sentence not in trips]
    if only or disrupts or trips:
        keys = {"trigger": "provoked", "strikes": only[:1] or ["melee"], "counts_as": 0}
        keys |= {"critical_success": ["prone"]} if trips else {}
        draft.powers.append({"name": label(ability.name), **keys, **({"traits": ["disrupts"]} if disrupts else {})})
    else:
        extend(draft, "reactions", "reactive strike")
    if extra := next(filter(None, (_EXTRA_REACTION.fullmatch(sentence.plain) for sentence in text)), None):
        strike = owner.strikes_in(extra[0].partition(" with ")[2])[:1] or only[:1] or ["melee"]
        once_a_round = {"trigger": "provoked", "actions": 0, "recharge": 0, "counts_as": 0}
        for nth in range(count_in(extra["count"]) or 1):
            name = label(f"{ability.name} (extra{f' {nth + 1}' * bool(nth)})")
            draft.powers.append({"name": name, "strikes": strike, **once_a_round})
        text = [
            sentence for sentence in text if sentence.plain != extra[0] and not _ONCE_A_TRIGGER.search(sentence.plain)
        ]
    limits = [limit for limit in (note or short,) if limit.endswith(" only") and not only]
    if ability.trigger and not (text and text[0].plain.startswith("as ")):
        return tuple(limits)  # The text is the glossary's own, printed in full.
    return (*limits, *rules_in(text[bool(short) :]))


def _add_save_bonus(
    draft: Draft, amount: str, kind: str | None, save: str | None, against: str
) -> tuple[str, ...] | None:
    listed = [words.word(word.removesuffix(" effects")) for word in re.split(r",? (?:and|or) |, ", against)]
    played = [word for word in listed if word in TAG_WORDS]
    if not played:
        return None
    bonus = f"{amount} {kind}" if kind else amount
    extend(draft, "modifiers", *(f"{bonus} to {(save or 'saves').strip()} against {word}" for word in played))
    return tuple(f"against {word}" for word in listed if word not in played)
