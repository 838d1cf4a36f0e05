"""Poisons, diseases and curses that have stages."""

import re
from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from scathe.dice.notation import parse_dice
from scathe.importers.abilities.parsing.changed_saves import trait_needed, traits_spared
from scathe.importers.abilities.parsing.degree_outcomes import resolve_stage
from scathe.importers.abilities.parsing.paragraphs import ParagraphReader
from scathe.importers.abilities.parsing.reading import Played, Reading, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import first, phrases, span_in
from scathe.importers.abilities.parsing.triggers import without_its_trigger
from scathe.importers.abilities.parsing.unread_words import is_conditional, rules_in, split_unread
from scathe.importers.abilities.scanning.harmless_wording import is_harmless
from scathe.importers.abilities.scanning.sentences import Owner, Sentence, sentences
from scathe.importers.abilities.scanning.tokens import OUTCOMES, Token, scan
from scathe.importers.abilities.scanning.vocabulary import SPAN
from scathe.importers.builder.draft import label
from scathe.importers.json_access import Table
from scathe.importers.text.ability_text import AbilityText
from scathe.roster.durations import ROUNDS_IN

_LINE = re.compile(r"^(Saving Throw|Onset|Maximum Duration|Stage \d+) (.*)$", re.MULTILINE)
_STAGE_LENGTH = re.compile(rf" ?\(({SPAN})\)")
_EXPOSES = re.compile(r"\b(?:exposed to|contracts?|afflicted (?:by|with)|inflicts?)\b")
_STAYS_SICKENED = re.compile(
    r"(?:the sickened (?:condition|and unconscious conditions) (?:from|caused by) [a-z' -]{3,40} "
    r"(?:can't (?:end or )?be (?:reduced|removed)|(?:don't|doesn't) improve on (?:its|their) own)"
    r"|[a-z ]{3,30} can't (?:reduce|recover from) (?:its|their|the) sickened (?:condition|value)"
    r"(?: from [a-z' -]{3,40})?) "
    r"(?:until [a-z' -]{3,40} is cured|while [a-z' -]{3,40} (?:remains|lasts)"
    r"|while (?:it is )?(?:poisoned|afflicted|affected)(?: (?:by|with) [a-z' -]{3,40})?)"
)
_UNTIL_THE_MOON = re.compile(r"Saving Throw DC (\d\d) (Fortitude|Will)[ .;]+On each full moon")
_SICKENS = re.compile("sickened")
_PLAYED_TRAITS = (
    *("poison", "disease", "curse", "virulent", "incapacitation", "inhaled", "nonlethal"),
    *("mental", "emotion", "fear", "sleep"),
)
_MAX_STAGES = 20


class ReadAffliction(NamedTuple):
    keys: Table
    strikes: list[str]
    """The Strikes that its own text says inflict it."""
    left_out: tuple[str, ...]


def has_stages(ability: AbilityText) -> bool:
    return "Stage 1 " in ability.effect


def read_affliction(ability: AbilityText, owner: Owner) -> ReadAffliction:
    lines = _LINE.findall(ability.effect)
    labelled = {heading: wording.lower() for heading, wording in lines}
    stated = labelled.get("Saving Throw", "")
    usual = "fortitude" * bool({"poison", "disease"} & {*ability.traits})
    save, dc = first("fortitude|reflex|will", stated) or usual, first(r"(?<=dc )\d{1,2}", stated)
    if not (save and dc) or len(labelled) < len(lines) or len(lines) > _MAX_STAGES or "Stage 1" not in labelled:
        raise UnreadableError
    keys: Table = {
        "save": save,
        "dc": int(dc),
        "traits": [trait for trait in ability.traits if trait in _PLAYED_TRAITS],
    }
    if onset := span_in(labelled.get("Onset", "")):
        keys["onset"] = onset
    if longest := span_in(labelled.get("Maximum Duration", "")):
        count, unit = longest.split()
        keys["rounds"] = int(parse_dice(count).mean * ROUNDS_IN[unit.removesuffix("s")])
    reader = ParagraphReader(Reading(has_target=True), owner, is_passive=False)
    preface = sentences(_LINE.sub("", ability.effect), ability.name, owner)
    others = [sentence for sentence in preface if not _STAYS_SICKENED.fullmatch(sentence.plain)]
    strikes = _read_preface(reader.reading, [other for other in others if not _says_whom(other)], owner)
    keys |= _whom_it_affects(others)
    if stated.count("dc ") > 1:
        reader.reading.leave_out("its other DC")
    keys["stages"], length = [], ""
    for heading, wording in lines:
        if heading.startswith("Stage"):
            length = span_in(first(_STAGE_LENGTH.pattern, wording)) or length
            scope = heading.lower().replace(" ", "_")
            reader.read(sentences(_STAGE_LENGTH.sub("", wording), ability.name, owner), scope)
            resolve_stage(reader.reading, scope)
            lasts = [f"for {length}"] if length not in ("", "1 round") else []
            keys["stages"].append([*phrases(reader.reading.following(scope)), *lasts])
    if len(others) < len(preface):
        _keep_sickened(reader.reading, keys)
    if not reader.reading.outcomes:
        raise UnreadableError
    return ReadAffliction(keys, strikes, tuple(reader.reading.left_out))


def _says_whom(sentence: Sentence) -> bool:
    return bool(traits_spared(sentence.plain) or trait_needed(sentence.plain))


def _whom_it_affects(text: Sequence[Sentence]) -> dict[str, list[str]]:
    only_for = list(filter(None, (trait_needed(sentence.plain) for sentence in text)))
    spares = [trait for sentence in text for trait in traits_spared(sentence.plain)]
    return {key: traits for key, traits in (("only_for", only_for), ("spares", spares)) if traits}


def curse_of_the_moon(ability: AbilityText, owner: Owner, listed_by: tuple[str, ...]) -> Played | None:
    """A werecreature's curse has no stages, and does nothing until the full moon. The victim only has to carry it."""
    if not (listed_by and (found := _UNTIL_THE_MOON.search(ability.effect))):
        return None
    preface = sentences(ability.effect[: found.start()], ability.name, owner)
    rider = {"name": label(ability.name), "actions": 0, "save": found[2].lower(), "dc": int(found[1])}
    needs = [f"target {trait}" for trait in _whom_it_affects(preface).get("only_for", ())]
    rider |= {"traits": ["curse"], "requires": ["target not cursed", *needs], "failure": ["cursed"]}
    return Played([rider], rules_in(filterfalse(_says_whom, preface)), listed_by, [label(ability.name)])


def _keep_sickened(reading: Reading, keys: Table) -> None:
    """Make each stage's Sickened last as long as the stage."""
    keys["stages"] = [[*stage, *["stays-sickened"] * any(map(_SICKENS.match, stage))] for stage in keys["stages"]]
    if any(outcome.name == "sickened" and outcome.amount != "1" for outcome in reading.outcomes):
        reading.leave_out("that retching cannot lower Sickened to 1")


def _changes_it(tokens: list[Token]) -> bool:
    words = " ".join(token.text for token in tokens if token.kind != "harmless")
    has_unread = bool(split_unread(tokens, is_opening=True, is_result=False)[1])
    return has_unread or is_conditional(words) or bool(re.search("save|rather than", words))


def _read_preface(reading: Reading, preface: Sequence[Sentence], owner: Owner) -> list[str]:
    """Return the Strikes that inflict it, and leave out whatever else the text before its stages rules."""
    strikes: list[str] = []
    for sentence in preface:
        tokens = [] if is_harmless(sentence.plain) else list(scan(sentence.plain))
        hit = Reading()
        rest = without_its_trigger(hit, sentence.plain, owner)
        if rest and hit.rides_on and _EXPOSES.search(rest) and not hit.needs_critical:
            strikes += hit.rides_on
        elif any(token.kind in OUTCOMES and token.text != "death" for token in tokens) or _changes_it(tokens):
            reading.leave_out(sentence.printed.rstrip("."))
    return strikes
