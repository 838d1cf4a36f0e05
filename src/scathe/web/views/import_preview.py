"""What the GM is shown of an import before keeping it: where it can go, and which heroes it would update."""

from typing import NamedTuple

from scathe.roster.combatant import Combatant
from scathe.roster.corrections import corrections_in_words
from scathe.table import Campaign
from scathe.table.scenes.imported_heroes import Match, known_heroes, match_imports
from scathe.web.services.uploads import Batch

NEW_HERO = "new"
_MAX_ROWS = 100
_MAX_LIKELY_TO_JOIN = 20
"""More stat blocks than this are a bestiary, and are meant for the library."""


class PreviewRow(NamedTuple):
    number: int
    """Its index in the batch."""
    combatant: Combatant
    choice: str = ""
    """The identity of the hero that it would update, or `NEW_HERO`. Empty if there is nothing to choose."""
    remark: str = ""


class ImportPreview(NamedTuple):
    total: int
    rows: list[PreviewRow]
    corrections: dict[int, list[str]]
    """By a row's number, the GM's earlier corrections that it has taken on."""
    choices: dict[str, str]
    """The label of each choice that a hero's row offers."""
    buttons: dict[str, str]
    """The label of each destination, with the likeliest first."""


def import_preview(campaign: Campaign, batch: Batch, to: str) -> ImportPreview:
    """`to` is the destination of the page on which the files were dropped. Heroes are listed first."""
    combatants, known = batch.combatants, known_heroes(campaign.boards)
    matches = match_imports(combatants, known)
    indexes = sorted(range(len(combatants)), key=lambda index: not combatants[index].is_hero)[:_MAX_ROWS]
    shown = list(zip(indexes, campaign.library.with_corrections([combatants[index] for index in indexes]), strict=True))
    corrections = {index: corrections_in_words(combatants[index], combatant) for index, combatant in shown}
    rows = [
        _hero_row(index, combatant, matches.get(index)) if combatant.is_hero and known else PreviewRow(index, combatant)
        for index, combatant in shown
    ]
    choices = {NEW_HERO: "Keep it as a different hero"} | {
        identity: f"Update {hero.member.name}" for identity, hero in known.items()
    }
    return ImportPreview(len(combatants), rows, corrections, choices, _buttons(combatants, to, has_a_party=bool(known)))


def _hero_row(index: int, combatant: Combatant, match: Match | None) -> PreviewRow:
    if match is None:
        return PreviewRow(index, combatant, NEW_HERO)
    hero = match.hero.member
    if match.doubt:
        return PreviewRow(index, combatant, NEW_HERO, f"Your {hero.name} {match.doubt}, so this would not update them.")
    return PreviewRow(index, combatant, hero.identity, f"This would update {hero.name}, whose wounds stay.")


def _buttons(combatants: list[Combatant], to: str, has_a_party: bool) -> dict[str, str]:
    if not combatants:
        return {"library": "Keep"}
    library, heroes = {"library": "Keep in the library"}, sum(combatant.is_hero for combatant in combatants)
    is_mixed, is_a_few = 0 < heroes < len(combatants), len(combatants) <= _MAX_LIKELY_TO_JOIN
    party = {"party": "Keep, and add the heroes to the party" if is_mixed else "Keep, and add to the party"}
    if to in ("fight", "plan"):
        fight = {to: "Keep, and add to the fight"}
        return fight | library if is_a_few else library | (party if heroes else {})
    if heroes:
        is_likely = heroes <= _MAX_LIKELY_TO_JOIN and (to == "party" or not has_a_party)
        return party | library if is_likely else library | party
    return library | party if to == "party" and is_a_few else library
