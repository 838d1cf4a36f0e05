"""The YAML of Obsidian's Fantasy Statblocks, laid out as the text that it displays."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from scathe.errors import ScatheError
from scathe.importers.json_access import Table, listed, tables, text, whole

_ATTRIBUTES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_LONGEST = 200_000


def as_text(source: str) -> str:
    """The stat block in one `statblock` fence, or in the properties of a note."""
    if len(source) > _LONGEST:
        raise ScatheError("is longer than any stat block; check that its fence is closed")
    source = source.replace("\xa0", " ")  # YAML does not take the no-break spaces of a copied page for spaces.
    try:
        # Every value stays text, as it was typed. Aliases could make a short file expand without end.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(source, yaml.BaseLoader)):
            raise ScatheError("uses a YAML alias; write the value out")
        block = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        raise ScatheError(
            f"is not valid YAML{f' at its line {mark.line + 1}' if mark else ''}; correct it there"
        ) from None
    if not re.search(r"\d", text(block, "level")) or not text(block, "name"):
        raise ScatheError("has no name or no level; it must be a whole Pathfinder 2e stat block")
    return "\n".join(" ".join(line.split()) for line in _lines(block))


def _lines(block: Table) -> Iterator[str]:
    level = text(block, "level")
    yield f"{text(block, 'name')} {level if level[0].isalpha() else f'Creature {level}'}"
    traits = (trait for key, value in block.items() if key.startswith(("trait", "size")) for trait in _traits(value))
    yield " ".join(dict.fromkeys(traits))
    yield f"Source {text(block, 'source')}"
    if (perception := whole(block, "modifier")) is not None:
        yield f"{'Stealth' if level.startswith('Hazard') else 'Perception'} {perception:+}"
    yield from _entries(block, "perception", "skills")
    modifiers = [whole(modifier) for modifier in listed(block, "abilityMods", "attributes")]
    if modifiers and None not in modifiers:
        yield ", ".join(f"{name} {value:+}" for name, value in zip(_ATTRIBUTES, modifiers, strict=False))
    yield from _entries(block, "abilities_top")
    for label, key, detailed in ("AC", "ac", "armorclass"), ("HP", "hp", "health"):
        wording = "; ".join(text(entry, "desc") for entry in tables(block, detailed))
        yield f"{label} {wording}" if wording[:1].isdigit() else f"{label} {text(block, key)}; {wording}"
    yield from _entries(block, "abilities_mid")
    yield f"Speed {text(block, 'speed')}"
    yield from _entries(block, "attacks", "spellcasting", "abilities_bot")


def _traits(value: Any) -> list[str]:
    """A trait may be a link, `[[rules/undead|Undead]]`, which without quotes is a list in a list to YAML."""
    if isinstance(value, list):
        return [trait for inner in value for trait in _traits(inner)]
    return re.findall(r"(?<![\w/])[A-Za-z]+(?=$|\])", text(value))


def _entries(block: Any, *keys: str) -> Iterator[str]:
    for entry in (entry for key in keys for entry in tables(block, key)):
        name = re.sub(r"[*_]", "", text(entry, "name"))
        strike = re.match(r"(Melee|Ranged)(?: [Ss]trike$)?(.*)", name)
        name, more = strike.groups() if strike else (name, "")
        yield f"**{name}** {more} {text(entry, 'desc').removeprefix(name)}" if name else text(entry, "desc")
