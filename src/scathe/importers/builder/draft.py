"""A stat block under construction. Each format's reader adds what it finds, and this module interprets it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from scathe.errors import ScatheError
from scathe.importers.json_access import Table
from scathe.importers.text.damage_lines import Part, strike_keys
from scathe.importers.text.defense_lines import what_stops_regeneration
from scathe.importers.text.markdown import visible
from scathe.importers.text.spell_lists import add_listed_spells
from scathe.library.spells import Spellbook
from scathe.library.weapons import rune_damage
from scathe.roster import words
from scathe.roster.values import LONGEST_NAME, LONGEST_TEXT
from scathe.rules.tags import QUALITIES, TAG_WORDS

LIFELESS = (
    *("bleed", "death-effects", "disease", "doomed", "drained", "fatigued", "healing", "nonlethal", "paralyzed"),
    *("poison", "sickened", "spirit", "unconscious", "vitality", "void"),
)
_IMPLIED_IMMUNITIES = {"construct": LIFELESS, "mindless": ("mental",), "undead": ("void",)}
_MATERIALS = re.compile(r"cold iron|silver|adamantine|dawnsilver|mithral|orichalcum", re.IGNORECASE)
_RANGED = re.compile(r"range|reload|volley")


class Rider(NamedTuple):
    """Something that a Strike lists after its damage, such as Grab or the name of a venom."""

    strike: Table
    name: str
    """In lower case, with spaces in place of hyphens: `improved grab`, or `push 10 feet`."""


@dataclass
class Draft:
    name: str
    source: str
    keys: Table = field(default_factory=dict)
    """Keys that need no interpreting. One that is `None` was not found."""
    traits: list[str] = field(default_factory=list)
    attacks: list[Table] = field(default_factory=list)
    riders: list[Rider] = field(default_factory=list)
    spellbook: Spellbook = field(default_factory=Spellbook)
    powers: list[Table] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    not_immune: list[str] = field(default_factory=list)
    """Immunities that a rule takes away, whether they are listed or a trait implies them."""
    abilities: list[Table] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    conversions: list[str] = field(default_factory=list)

    @contextmanager
    def listing_if_unreadable(self, name: str) -> Iterator[None]:
        """One entry that cannot be read is listed as not modelled, and the rest of the creature is kept."""
        try:
            yield
        except ScatheError as error:
            self.leave_out(f"{name} ({str(error).partition(';')[0]})")

    def add_strike(
        self, name: str, bonus: int | None, parts: Iterable[Part], traits: Iterable[str], ranged: bool = False
    ) -> None:
        if bonus is None:
            raise ScatheError("it has no attack bonus")
        kept = [trait for written in (*traits, *_MATERIALS.findall(name)) if (trait := self._strike_trait(written))]
        if ranged or any(_RANGED.match(trait) and trait != "ranged-trip" for trait in kept):
            kept.append("ranged")
        keys = self._strike_damage(name, list(parts)) | {"traits": list(dict.fromkeys(kept))}
        self.attacks.append({"name": label(name or "Strike"), "bonus": bonus, **keys})

    def _strike_damage(self, name: str, parts: list[Part]) -> Table:
        keys = strike_keys(parts)
        if "splash" not in keys and any(roll.splash for roll in parts):
            self.leave_out(f"{name} (its splash damage is played as ordinary damage)")
        return keys

    def add_skills(self, skills: Mapping[str, int | None]) -> None:
        """A skill whose modifier is `None` is untrained."""
        trained = {skill: modifier for skill, modifier in skills.items() if modifier is not None}
        self.keys |= {"skills": trained or None, "medicine": trained.get("medicine")}

    def _strike_trait(self, typed: str) -> str | None:
        try:
            return words.attack_trait(re.sub(r"\b(?:feet|ft)\b", "", typed, flags=re.IGNORECASE))
        except ScatheError:
            self.leave_out(f"the trait {typed}")
            return None

    def add_effects(self, effects: Iterable[str]) -> None:
        """Record what the most recently added Strike does besides damage."""
        for effect in effects:
            if words.word(effect) in QUALITIES:
                self.attacks[-1]["traits"].append(words.word(effect))
            elif name := " ".join(effect.lower().replace("’", "'").replace("-", " ").split()):
                listed = [rider.name for rider in self.riders if rider.strike is self.attacks[-1]]
                if name not in listed:
                    self.riders.append(Rider(self.attacks[-1], name))

    def keep_text(self, name: str, text: str) -> None:
        if name.strip():
            self.abilities.append({"name": label(name), "text": text.strip()[:LONGEST_TEXT]})

    def leave_out(self, what: str) -> None:
        if what.strip():
            self.not_modelled.append(label(what))

    def add_spell_list(self, name: str, wording: str) -> None:
        self.keep_text(name, wording)
        add_listed_spells(self.spellbook, name, wording, self.keys.get("level") or 0)

    def add_runes(self, runes: Iterable[str]) -> None:
        """Record what the most recently added Strike's property runes do besides damage."""
        for rune in runes:
            word = words.word(rune).replace("astral", "ghost-touch")
            if word in QUALITIES:
                self.attacks[-1]["traits"].append(word)
            elif not rune_damage([rune]):
                self.leave_out(f"{rune} rune")

    def has_ability(self, name: str) -> bool:
        return any(ability["name"].lower().startswith(name) for ability in self.abilities)

    def table(self) -> Table:
        """The stat block, in the keys of the encounter file."""
        traits = [word for word in dict.fromkeys(map(words.word, self.traits)) if word]
        if self.keys.get("initiative") is None:
            self.keys["initiative"] = self.keys.get("perception")
        if self.keys["initiative"] is None:
            self.leave_out("Initiative (none is given, so it is 0)")
        if self.keys.get("regeneration"):
            self._settle_regeneration(self.keys["regeneration"])
        for spell in self.spellbook.not_modelled:
            self.leave_out(spell)
        always = {
            "name": visible(self.name),
            "source": self.source,
            "attack": self.attacks,
            "immunities": self._immunities_with(traits),
            "weaknesses": {},
            "resistances": {},
            "not_modelled": self._unplayed(),
        }
        where_any = {
            "power": self.powers + self.spellbook.powers,
            "slots": self.spellbook.slots,
            "traits": traits,
            "abilities": self.abilities,
            "conversions": self.conversions,
        }
        found = {key: value for key, value in self.keys.items() if value is not None}
        return always | found | {key: value for key, value in where_any.items() if value}

    def _settle_regeneration(self, regeneration: Table) -> None:
        """If the Hit Points line does not say what stops it, an ability may. What no blow can carry is listed."""
        texts = (f"{ability['name']} {ability['text']}" for ability in self.abilities)
        described = " ".join(text for text in texts if text.lower().startswith("regeneration"))
        stated = regeneration["stopped_by"] or what_stops_regeneration(described)
        regeneration["stopped_by"] = [word for word in map(words.word, stated) if word in TAG_WORDS]
        if unplayed := [typed for typed in stated if words.word(typed) not in TAG_WORDS]:
            self.leave_out(f"What stops its regeneration ({', '.join(unplayed)})")
        elif not stated:
            self.leave_out("What stops its regeneration (the source does not say, so nothing does)")

    def _immunities_with(self, traits: list[str]) -> list[str]:
        implied = [word for trait in traits for word in _IMPLIED_IMMUNITIES.get(trait, ())]
        removed = set(map(words.word, self.not_immune))
        return [word for word in dict.fromkeys(self.immunities + implied) if word not in removed]

    def _unplayed(self) -> list[str]:
        """Each note once. The last spelling wins, since an ability's own name follows a Strike's mention of it."""
        return list({words.word(name): name for name in self.not_modelled}.values())


def is_listed(skill: str, is_trained: bool, modifier: int | None) -> bool:
    """Whether a character's skill goes in its stat block. Anyone can Demoralize, and Charisma has no key of its own."""
    return is_trained or (skill == "intimidation" and (modifier or 0) > 0)


def label(name: str) -> str:
    """The name as a stat block can hold it: printable, capitalised and not too long."""
    spaced = " ".join(name.split())
    printable = spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced))
    return (printable[:1].upper() + printable[1:])[:LONGEST_NAME]
