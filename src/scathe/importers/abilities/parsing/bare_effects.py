"""The last resort for an ability whose wording is not understood: only its save or damage, for the GM to apply."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from scathe.importers.abilities.parsing.reading import Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first
from scathe.importers.abilities.parsing.whole_ability import read_for_the_gm
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import Token, scan
from scathe.importers.text.ability_text import AbilityText, Timing

_ROLLS = re.compile(r"must|attempt")
_UNKNOWN_SUBJECT = re.compile(r"\b(?:the|its|their) [a-z]{2,20} takes?$")
_STARTS_A_CLAUSE = re.compile(r"(?:^|[,;]|\b(?:and|then|but))$")


def read_bare_effect(ability: AbilityText, owner: Owner) -> Reading:
    """Read the ability as if it began at its first save, or with no save at its first damage."""
    text = sentences(ability.effect, ability.name, owner)
    scanned = [scan(sentence.plain) for sentence in text]
    if not (found := _find(scanned, "save") or _find(scanned, "damage")):
        raise UnreadableError
    index, position = found
    token, subject = scanned[index][position], _subject(scanned[index], position)
    is_scaled = re.match(r"per (?!round)", " ".join(after.text for after in scanned[index][position + 1 :]))
    is_only_a_price = subject == "user" and ability.cost.timing is not Timing.PASSIVE
    if is_only_a_price or (token.kind == "damage" and (is_scaled or not subject)):
        raise UnreadableError
    later = [] if (token.kind, subject) == ("damage", "user") else [sentence.printed for sentence in text[index + 1 :]]
    limits = [token.text for tokens in scanned[:index] for token in tokens if token.kind == "recharge"]
    bare = replace(ability, effect="\n".join([_opening(text[index], scanned, index, position), *later, *limits]))
    reading = read_for_the_gm(_with_the_user_as_target(bare, owner) if subject == "user" else bare, owner)
    reading.is_self_inflicted = subject == "user"
    reading.left_out.insert(1, "all but its save and what follows" if token.kind == "save" else "all but its damage")
    return reading


def _opening(sentence: Sentence, scanned: Sequence[Sequence[Token]], index: int, position: int) -> str:
    """The sentence with the save or the damage at `position`, put in words that are sure to be understood."""
    tokens, token = scanned[index], scanned[index][position]
    if token.kind == "damage":
        return f"a creature takes {_damage_in([tokens])}"
    area = next((token.text for tokens in scanned for token in tokens if token.kind == "area"), "")
    who = f"each creature in a {area}" if "-foot" in area else "the target"
    dc, save = first("[0-9]+", token.text), first("fort|ref|will", token.text)
    if "basic" in token.text:
        nearest_first = [tokens, *reversed(scanned[:index]), *scanned[index + 1 :]]
        return f"{who} takes {_damage_in(nearest_first)} (DC {dc} basic {save} save)"
    if _ROLLS.match(token.text):
        return f"{who} {sentence.plain[token.start :].replace('dc ', 'DC ')}"
    return f"{who} must attempt a DC {dc} {save} save"


def _with_the_user_as_target(ability: AbilityText, owner: Owner) -> AbilityText:
    def reworded(text: str) -> str:
        plain = "\n".join(sentence.plain for sentence in sentences(text, ability.name, owner))
        return re.sub(r"\buser\b", "the target", plain).replace("dc ", "DC ")

    degrees = {degree: reworded(text) for degree, text in ability.degrees.items()}
    return replace(ability, effect=reworded(ability.effect), degrees=degrees)


def _find(scanned: Sequence[Sequence[Token]], kind: str) -> tuple[int, int] | None:
    """The index of the first sentence that has this kind of token, and the token's index in it."""
    places = (
        (index, position)
        for index, tokens in enumerate(scanned)
        for position, token in enumerate(tokens)
        if token.kind == kind
    )
    return next(places, None)


def _subject(tokens: Sequence[Token], position: int) -> str:
    """`user` or `target`, for whoever must roll or takes the damage at `position`. It is empty if that is unclear."""
    token, before = tokens[position], tokens[position - 1].text if position else ""
    if token.kind == "save" and "basic" in token.text:
        return "target"
    if token.kind == "damage" and not re.search(r"\btakes?$", before):
        after = tokens[position + 1 : position + 3]
        return "user" if [token.text for token in after] == ["to", "user"] and before.endswith("deals") else ""
    if _UNKNOWN_SUBJECT.search(before) or re.search("additional|extra", token.text):
        return ""
    kinds = {"user": "user", "target": "target", "held": "target"}
    named = [(index, token) for index, token in enumerate(tokens[:position]) if token.kind in kinds]
    subjects = [token for index, token in named if not index or _STARTS_A_CLAUSE.search(tokens[index - 1].text)]
    # In `when the warden is hit by a creature, it takes`, `it` could be either of them.
    candidates = {kinds[token.kind] for token in subjects[-1:] or [token for _, token in named]}
    return candidates.pop() if len(candidates) == 1 else ""


def _damage_in(scanned: Sequence[Sequence[Token]]) -> str:
    """The first damage in these sentences, with any more that `and` joins to it."""
    if not (found := _find(scanned, "damage")):
        raise UnreadableError
    tokens = scanned[found[0]][found[1] :]
    joined = takewhile(lambda token: token.kind == "damage" or token.text in ("and", "plus"), tokens)
    return " and ".join(
        re.sub("(?:an )?(?:additional|extra) ", "", token.text) for token in joined if token.kind == "damage"
    )
