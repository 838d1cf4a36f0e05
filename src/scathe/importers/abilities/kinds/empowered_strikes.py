"""Actions that add damage to the user's Strikes: for a while, on its next Strike, or against one chosen creature."""

import re
from collections.abc import Sequence

from scathe.importers.abilities.kinds.damage_riders import damage_riders
from scathe.importers.abilities.parsing.conditions_of_use import limit_in, note_requirements
from scathe.importers.abilities.parsing.reading import Played, Reading
from scathe.importers.abilities.parsing.stated_outcomes import duration_of
from scathe.importers.abilities.parsing.unread_words import is_conditional, rules_in
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import scan
from scathe.importers.abilities.scanning.vocabulary import ATTACK, DICE, ITS, NOUN, SPAN
from scathe.importers.builder.draft import Draft, label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText, Timing

_FOR_THE_FIGHT = "for 10 minutes"
_HOW_LONG = (
    rf"(?:until the (?:start|beginning|end) of (?:{ITS}|this) (?:next )?turn|for (?:the next )?{SPAN}|this turn"
    r"|while in this (?:stance|ability))"
)
_TIMED = re.compile(rf"(?P<before>{_HOW_LONG}), (?P<first>.+)|(?P<second>.+) (?P<after>{_HOW_LONG})")
_EXTRA = (
    rf"(?:an? )?(?:(?:extra|additional) (?P<dice>{DICE})|(?P<leading>{DICE}) (?:extra|additional))"
    r"(?P<precision> precision)? damage"
)
_ON_ANY_STRIKE = re.compile(
    rf"(?:(?P<more>user gains .{{5,80}}), and )?(?:user|it|they|he|she|{ITS} (?P<next>next )?(?:melee )?{ATTACK}"
    r"(?: with (?:that|this) weapon)?(?P<this_turn> this turn)?)"
    rf" deals? {_EXTRA}(?: (?:with|on) (?:{ITS} )?(?:melee )?{ATTACK})?"
)
_PICKS_ONE = re.compile(
    rf"\b(?:designates(?: as {ITS} prey)?|marks|studies|chooses) (?:an?|one|{ITS}) (?:single )?{NOUN}"
)
_PREY = rf"(?:(?:that|the marked|the) {NOUN}|{ITS} (?:hunted |designated )?(?:prey|culprit|mark|quarry))"
_ON_THE_PREY = re.compile(
    r"(?:the (?P<first>first) time (?:each round |in a round )?(?:that )?(?:user|it|they|he|she) "
    rf"(?:hits?|strikes?) {_PREY}"
    rf"(?: (?:in a|each) round)?,? (?:user|it|they|he|she|the strike)|user|{ITS} {ATTACK}(?: against {_PREY})?)"
    rf" deals? {_EXTRA}(?: (?:to|against) {_PREY}"
    rf"| the (?P<then_first>first) time (?:it|they|he|she) hits? {_PREY} (?:in a|each) round)?"
)
_ABOUT_THE_HUNT = re.compile(r"\b(?:seek|track)\b|(?:lasts?|remains marked)\b.*\buntil|range increment|only one prey")
_ADDS_DAMAGE = re.compile(r"(?:extra|additional) (?:\d|precision|damage)")


def empowered_strikes(draft: Draft, ability: AbilityText, owner: Owner) -> Played | None:
    if ability.trigger or ability.degrees or not _ADDS_DAMAGE.search(ability.effect):
        return None
    text = sentences(ability.effect, ability.name, owner)
    if ability.cost.timing is Timing.PASSIVE:
        # Such an ability completes Hunt Prey, which takes one action.
        return _against_prey(ability, text, {"actions": 1}) if "hunted prey" in text[0].plain else None
    if any(token.kind in ("save", "strike", "skill", "recharge") for other in text for token in scan(other.plain)):
        return None
    if not (cost := _cost(ability, owner)):
        return None
    if _PICKS_ONE.search(text[0].plain):
        return _against_prey(ability, text, cost)
    for sentence in text:
        others = [other for other in text if other is not sentence]
        if any(is_conditional(other.plain) for other in others):
            continue
        if played := _for_a_while(draft, ability, sentence, owner, {"name": label(ability.name), **cost}):
            return played._replace(left_out=(*played.left_out, *rules_in(others)))
    return None


def _cost(ability: AbilityText, owner: Owner) -> Table | None:
    """The keys for its actions and its frequency. There are none if it asks for what a user may lack."""
    reading = Reading(limit=limit_in(ability.frequency.lower()) if ability.frequency else {})
    for requirement in sentences(ability.requirements, ability.name, owner):
        note_requirements(reading, requirement.plain, owner)
    is_usable = ability.cost.actions or reading.limit
    actions = ability.cost.actions[0] if ability.cost.actions else 0
    return {"actions": actions, **reading.limit} if is_usable and not reading.requires else None


def _against_prey(ability: AbilityText, text: Sequence[Sentence], cost: Table) -> Played | None:
    clauses = [sentence._replace(plain=clause) for sentence in text for clause in sentence.plain.split(", and ")]
    edge = next(filter(None, (_ON_THE_PREY.fullmatch(clause.plain) for clause in clauses)), None)
    if not edge or not re.search(_PREY, edge[0]):
        return None
    effect = (
        f"self: {_extra_phrase(edge)}{' once a round' * bool(edge['first'] or edge['then_first'])} against the target"
    )
    power = {"name": label(ability.name), **cost, "traits": ["ranged"], "effects": [effect]}
    others = (other for other in clauses if other.plain != edge[0] and not _ABOUT_THE_HUNT.search(other.plain))
    return Played([power], tuple(dict.fromkeys(rules_in(others))))


def _extra_phrase(found: re.Match[str]) -> str:
    return f"+{found['dice'] or found['leading']}{found['precision'] or ''}{' melee' * ('melee' in found[0])} damage"


def _for_a_while(draft: Draft, ability: AbilityText, sentence: Sentence, owner: Owner, power: Table) -> Played | None:
    """Read a sentence such as `until the end of its next turn, its Strikes deal 1d6 extra damage`."""
    timed = _TIMED.fullmatch(sentence.plain)
    clause = timed["first"] or timed["second"] if timed else sentence.plain
    duration = _duration(timed["before"] or timed["after"]) if timed else _FOR_THE_FIGHT * ("stance" in ability.traits)
    power = power | {"affects": "self"}
    if found := _ON_ANY_STRIKE.fullmatch(clause):
        duration = _duration("this turn") if found["this_turn"] else duration
        duration = f"{duration or _FOR_THE_FIGHT} or until it attacks" if found["next"] else duration
        notes = [found["more"].removeprefix("user ")] if found["more"] else []
        return Played([power | {"effects": [f"{_extra_phrase(found)} {duration}"]}], notes) if duration else None
    played = damage_riders(draft, f"{ability.name} (damage)", clause, owner, under=power["name"]) if duration else None
    if not played:
        return None
    return played._replace(powers=[power | {"lasts": duration}, *played.powers])


def _duration(wording: str) -> str:
    if wording.startswith("while"):
        return _FOR_THE_FIGHT
    return "until the end of this turn" if wording == "this turn" else duration_of(wording, on_user=True)
