"""What a player character's feats and class features do, known by their names."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from scathe.importers.builder.draft import Draft
from scathe.importers.text.damage_lines import part
from scathe.library.arithmetic import steps_by
from scathe.library.features import Character, feature_keys, is_known_feature
from scathe.library.weapons import specialization
from scathe.roster import words
from scathe.roster.combatant import PARTY
from scathe.roster.words import folded

_SNEAK_ATTACK_DICE = (1, 5, 11, 17)
_RAGE = {"animal": (2, 5, 12), "dragon": (4, 8, 16), "fury": (3, 7, 13), "giant": (6, 10, 18), "spirit": (3, 7, 13)}
"""By instinct: at first, with weapon specialization, and with greater specialization."""
_PLAIN_RAGE = 2
_BLASTS = {
    "air": ("d6", "electricity"),
    "earth": ("d8", "bludgeoning"),
    "fire": ("d6", "fire"),
    "metal": ("d8", "piercing"),
    "water": ("d8", "bludgeoning"),
    "wood": ("d8", "bludgeoning"),
}
_PLAYED_BY_KEYS = {"shieldblock", "sneakattack", "elementalblast", "channelelements", "raiseashield"}


class Features(NamedTuple):
    names: frozenset[str]
    class_: str
    level: int

    @classmethod
    def of(cls, names: Iterable[str], class_: str, level: int) -> "Features":
        """A choice may follow a feature's name, as in `Hunter's Edge: Flurry`, and then both count."""
        pieces = (piece for name in names for piece in name.partition("(")[0].split(":"))
        return cls(frozenset(map(folded, pieces)), words.word(class_), level)

    def has(self, name: str) -> bool:
        return folded(name) in self.names

    @property
    def _specialized(self) -> int:
        """This is 1 for a character with weapon specialization, and 2 with the greater one."""
        if any(name.startswith("greaterweaponspecialization") for name in self.names):
            return 2
        return int(any(name.endswith("weaponspecialization") for name in self.names))

    def specialization(self, rank: int) -> int:
        return specialization(rank, self._specialized)

    def rage(self, traits: Iterable[str]) -> int:
        """What Rage adds to a Strike with these traits."""
        if not self.has("rage") or "ranged" in traits:
            return 0
        instinct = next((steps for name, steps in _RAGE.items() if self.has(f"{name} instinct")), None)
        damage = instinct[self._specialized] if instinct and self.class_ == "barbarian" else _PLAIN_RAGE
        return damage // 2 if "agile" in traits else damage

    def add_to(self, draft: Draft) -> None:
        draft.keys["side"] = PARTY
        if self.class_ in words.CLASSES:
            is_warpriest = self.class_ == "cleric" and any("warpriest" in name for name in self.names)
            draft.keys["class"] = "warpriest" if is_warpriest else self.class_
        if self.has("toughness"):
            draft.keys["recovery_bonus"] = 1
        if self.has("diehard"):
            draft.keys["diehard"] = True
        if self.has("sneak attack") and self.class_ == "rogue":
            draft.keys["sneak_attack"] = f"{steps_by(self.level, _SNEAK_ATTACK_DICE)}d6"
        elif self.has("sneak attacker"):
            draft.keys["sneak_attack"] = "1d6" if self.level >= 6 else "1d4"
        if self.has("rage"):
            draft.conversions.append(f"Rage: {self.rage(()):+} is in the damage of melee Strikes (half, if agile).")

    def add_abilities(self, draft: Draft, modifiers: Mapping[str, int], medicine_rank: int) -> None:
        """Add the built-in abilities that the features give. They draw on the Strikes and spells, so those go first."""
        spells = draft.spellbook.powers
        keys = feature_keys(Character(self.level, self.names, modifiers, draft.attacks, spells, max(medicine_rank, 1)))
        draft.powers += keys.pop("power", [])
        for note in keys.pop("not_modelled", ()):
            draft.leave_out(note)
        for key, entries in keys.items():
            draft.keys[key] = [*draft.keys.get(key, ()), *entries]

    def add_elemental_blasts(self, draft: Draft, bonus: int) -> None:
        for element, (die, kind) in _BLASTS.items():
            if self.has("elemental blast") and (self.has(f"{element} gate") or self.has(f"{element} element")):
                damage = part(f"{1 + (self.level - 1) // 4}{die}", kind)
                draft.add_strike(f"Elemental Blast ({element})", bonus, [damage], ["magical"], ranged=True)


def is_played(feature: str) -> bool:
    """Whether the feature needs no note of its own: it is played, or what is left out of it is listed already."""
    return folded(feature) in _PLAYED_BY_KEYS or is_known_feature(feature)
