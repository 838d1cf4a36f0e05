"""The JSON that monster.pf2.tools exports. Most of its fields hold text as a stat block prints it."""

from dataclasses import replace
from functools import partial

from scathe.importers.abilities import add_abilities
from scathe.importers.builder.adding_defenses import add_hit_points_line, add_listed_shield
from scathe.importers.builder.draft import Draft
from scathe.importers.builder.file_record import Record
from scathe.importers.json_access import Table, keyword, listed, tables, text, whole
from scathe.importers.text.ability_text import AbilityText, Cost, Timing
from scathe.importers.text.damage_lines import parts_and_effects
from scathe.importers.text.defense_lines import split_list
from scathe.importers.text.html import without_tags
from scathe.importers.text.markdown import plain_lines, without_bold
from scathe.importers.text.printed_numbers import ordinal
from scathe.importers.text.statistics import save_bonuses_in, speed_in
from scathe.library.arithmetic import ATTRIBUTES, SAVE_ATTRIBUTES, SKILL_ATTRIBUTES

_COSTS = {
    "one": Cost.of_actions(1),
    "two": Cost.of_actions(2),
    "three": Cost.of_actions(3),
    "reaction": Cost(Timing.REACTION),
    "free": Cost(Timing.FREE),
}
_LISTS = {"immunity": "Immunities", "weakness": "Weaknesses", "resistance": "Resistances"}


def record(monster: Table) -> Record:
    why = "that field is blank; fill it in at monster.pf2.tools, and export it again"
    return Record(text(monster, "name"), partial(_read, monster), why_lacking=why)


def _read(monster: Table) -> Table:
    traits = split_list(f"{text(monster, 'size')}, {text(monster, 'type')}, {_plain(monster, 'traits')}")
    draft = Draft(text(monster, "name"), "monster.pf2.tools creature", traits=traits)
    draft.keys = {
        key: whole(monster, key) for key in ("level", "perception", "ac", "hp", *SAVE_ATTRIBUTES, *ATTRIBUTES)
    }
    draft.keys["speed"] = speed_in(_plain(monster, "speed"))
    draft.add_skills({skill: whole(monster, skill) for skill in SKILL_ATTRIBUTES})
    lists = [f"{label} {_plain(monster, key)} {_plain(monster, f'{key}.note')}" for key, label in _LISTS.items()]
    add_hit_points_line(draft, "; ".join([_plain(monster, "hp.note"), *lists]))
    for strike in tables(monster, "strikes"):
        _add_strike(draft, strike)
    add_abilities(draft, [*save_bonuses_in(_plain(monster, "savenote")), *map(_ability, tables(monster, "specials"))])
    for casting in (monster, *tables(monster, "morespells")):
        if wording := _spell_list(casting, draft.keys["level"] or 0):
            title = text(casting, "spelltype" if casting is monster else "name").title()
            draft.add_spell_list(f"{title.removesuffix('Spells')} Spells", wording)
    add_listed_shield(draft, _plain(monster, "ac.note"), _plain(monster, "items"))
    return draft.table()


def _plain(data: Table, *paths: str) -> str:
    """People type both HTML and Markdown into the site's fields."""
    return without_bold("\n".join(plain_lines(without_tags(text(data, *paths)))))


def _add_strike(draft: Draft, strike: Table) -> None:
    name = _plain(strike, "name")
    with draft.listing_if_unreadable(name):
        parts, effects = parts_and_effects(_plain(strike, "damage"))
        traits, is_ranged = split_list(_plain(strike, "traits")), keyword(strike, "type") == "ranged"
        draft.add_strike(name, whole(strike, "attack"), parts, traits, is_ranged)
        draft.add_effects(effects)


def _ability(special: Table) -> AbilityText:
    wording = f"{_plain(special, 'range')}\n{_plain(special, 'description')}"
    cost, traits = _COSTS.get(keyword(special, "actions")), split_list(_plain(special, "traits"))
    ability = AbilityText.parse(_plain(special, "name"), wording, cost, traits)
    # People file abilities of every kind under "general", so one that names damage or a DC counts wherever it is.
    return replace(ability, in_fights=keyword(special, "type") != "general" or "damage" in wording or "DC" in wording)


def _spell_list(casting: Table, level: int) -> str:
    """The spells as a stat block lists them. The file has a field for each rank, from the tenth down to cantrips."""
    cantrips = f"Cantrips ({whole(casting, 'cantriplevel') or max((level + 1) // 2, 1)})"
    ranks = [
        f"{ordinal(rank) if rank else cantrips} {without_tags(text(spells))}"
        for rank, spells in enumerate(reversed(listed(casting, "spells")))
        if text(spells)
    ]
    numbers = {"DC {}": "spelldc", "attack {:+}": "spellattack", "{} Focus Points": "focuspoints"}
    stated = [form.format(number) for form, key in numbers.items() if (number := whole(casting, key))]
    return "; ".join([*stated, *reversed(ranks)]) if ranks else ""
