"""A stat block under construction. Each format's reader finds the facts; what they mean is settled here, once."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from scathe.errors import ScatheError
from scathe.importers.loose import Table
from scathe.importers.prose.damage import DICE, Part, harm_keys
from scathe.importers.prose.defenses import Adjustment, adjustments, healing_in, labelled_lists, split_list
from scathe.importers.prose.powers import power_in
from scathe.importers.prose.spell_lists import add_listed_spells
from scathe.library.spells import Spellbook
from scathe.library.weapons import rune_damage
from scathe.roster import words
from scathe.roster.values import LONGEST_NAME
from scathe.rules.tags import QUALITIES, TAG_WORDS

_LONGEST_TEXT = 20_000
_MOST_SPELLS_NAMED = 3
_LIFELESS = (
    *("bleed", "death-effects", "disease", "doomed", "drained", "fatigued", "healing", "nonlethal", "paralyzed"),
    *("poison", "sickened", "spirit", "unconscious", "vitality", "void"),
)
_IMPLIED_IMMUNITIES = {"construct": _LIFELESS, "mindless": ("mental",), "undead": ("void",)}
_OTHER_WORDS = {"negative-energy": "void", "paralyze": "paralyzed", "confusion": "confused", "vorpal": "adamantine"}
_MATERIALS = re.compile(r"cold iron|silver|adamantine|dawnsilver|mithral|orichalcum", re.IGNORECASE)
_RANGED = re.compile(r"range|reload|volley")
_AFTER_A_GRAB_OR_A_MOVE = re.compile(r"\b(?:constrict|engulf|rend|swallow whole|trample)\b")
"""Common abilities that stat blocks give only the numbers of, leaving their conditions to the glossary."""
_PLAYED = re.compile(
    r"(?:sneak attack|shield block|raise (?:a )?shield|(?:void|negative) healing|regeneration|fast healing)\b"
)
_NO_PART_IN_A_FIGHT = re.compile(
    r"vision|sense\b|scent\b|sight\b|echolocation|telepathy|(?:constant|at-will) spells|change shape|deep breath"
    r"|rejuvenation|coven|ritual|empathy|glide|\bstep\b|camouflage|swarm mind|buck\b|gallop|throw rock|catch rock"
)


@dataclass
class Draft:
    name: str
    source: str
    keys: Table = field(default_factory=dict)
    """Keys that need no interpreting. One that is `None` was not found."""
    traits: list[str] = field(default_factory=list)
    attacks: list[Table] = field(default_factory=list)
    spellbook: Spellbook = field(default_factory=Spellbook)
    powers: list[Table] = field(default_factory=list)
    immunities: list[str] = field(default_factory=list)
    not_immune: list[str] = field(default_factory=list)
    """Immunities that a trait implies, and that this creature lacks."""
    abilities: list[Table] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    conversions: list[str] = field(default_factory=list)

    def add_strike(
        self, name: str, bonus: int | None, parts: Iterable[Part], traits: Iterable[str], ranged: bool = False
    ) -> None:
        if bonus is None:
            raise ScatheError(f"the Strike {name!r} has no attack bonus; add it there, and import it again")
        kept = [trait for each in (*traits, *_MATERIALS.findall(name)) if (trait := self._strike_trait(each))]
        if ranged or any(_RANGED.match(trait) and trait != "ranged-trip" for trait in kept):
            kept.append("ranged")
        keys = harm_keys(parts) | {"traits": list(dict.fromkeys(kept))}
        self.attacks.append({"name": _label(name or "Strike"), "bonus": bonus, **keys})

    def _strike_trait(self, typed: str) -> str | None:
        try:
            return words.attack_trait(re.sub(r"\b(?:feet|ft)\b", "", typed, flags=re.IGNORECASE))
        except ScatheError:
            self.leave_out(f"the trait {typed}")
            return None

    def add_effects(self, effects: Iterable[str]) -> None:
        """What the last Strike does besides damage."""
        for effect in effects:
            if words.word(effect) in QUALITIES:
                self.attacks[-1]["traits"].append(words.word(effect))
            else:
                self.leave_out(effect)

    def add_ability(
        self, name: str, text: str, actions: int | None = None, traits: Iterable[str] = (), in_fights: bool = True
    ) -> None:
        """Keep an ability's text, and play it if it is a power. `actions` is `None` for reactions and passives."""
        self.keep_text(name, text)
        lowered = name.lower()
        if lowered.startswith("sneak attack") and (dice := re.search(rf"(?=\d+d){DICE}", text)):
            self.keys["sneak_attack"] = dice[0]
            return
        is_swarming = bool(re.search("swarm['’]s space", text))
        if (
            actions
            and not _AFTER_A_GRAB_OR_A_MOVE.search(lowered)
            and self.add_power(name, text, actions, traits, is_swarming)
        ):
            return
        matters = (in_fights and not _NO_PART_IN_A_FIGHT.search(lowered)) or "permanently slowed" in text.lower()
        if matters and not _PLAYED.match(lowered):
            self.leave_out(name)

    def assumed_cost(self, name: str, text: str) -> int | None:
        """Copies often drop the action icons. An area attack then takes the usual two actions, and a swarm's one."""
        reading = power_in(text)
        if (
            not reading
            or "area-damage" not in reading.keys.get("traits", ())
            or re.search(r"Trigger|\baura\b|^When", text)
        ):
            return None
        actions = 1 if "swarm" in text else 2
        self.conversions.append(f"{_label(name)}: the text shows no count of actions, so it is taken to be {actions}.")
        return actions

    def add_power(self, name: str, text: str, actions: int, traits: Iterable[str], unavoidable: bool) -> bool:
        """Play `text` as a power, if it describes one."""
        reading = power_in(text, unavoidable)
        if reading is None:
            return False
        qualities = [word for word in map(words.word, traits) if word in QUALITIES]
        reading.keys["traits"] = [*reading.keys.get("traits", ()), *qualities]
        self.powers.append({"name": _label(name), "actions": min(actions, 3), **reading.keys})
        if reading.does_more:
            self.leave_out(f"{name.strip()} (beyond its damage)")
        return True

    def add_hazard_routine(self, routine: str) -> None:
        """What a complex hazard does each turn. Call this for a simple one too, with no text."""
        self.traits.append("hazard")
        self.leave_out("Trigger, reset and disabling")
        if "mechanical" in self.traits:
            self.add_immunities(["object immunities"])
        actions = re.match(r"\((\d+) actions?", routine)
        self.keys["strikes"] = min(int(actions[1]), 3) if actions else 1
        if routine and self.add_power("Routine", routine, 1, (), unavoidable=True):
            self.powers[-1].setdefault("recharge", 0)
        elif routine and not self.attacks:
            self.leave_out("Routine")

    def add_hazard_ability(
        self, name: str, text: str, actions: int | None, traits: Iterable[str], is_reaction: bool
    ) -> None:
        """A hazard's reaction is sprung once, on its first turn."""
        if is_reaction and self.add_power(name, text, 1, traits, unavoidable=True):
            self.powers[-1]["uses"] = 1
            self.keep_text(name, text)
        else:
            self.add_ability(name, text, actions, traits)

    def keep_text(self, name: str, text: str) -> None:
        if name.strip():
            self.abilities.append({"name": _label(name), "text": text.strip()[:_LONGEST_TEXT]})

    def leave_out(self, what: str) -> None:
        if what.strip():
            self.not_modelled.append(_label(what))

    def add_immunities(self, typed: Iterable[str]) -> None:
        for each in typed:
            if words.word(each) == "object-immunities":
                self.immunities += [*_LIFELESS, "mental"]
            elif words.word(each).startswith("magic"):
                self.leave_out("immunity to magic")
            elif word := self._defense_word(each, "immunity"):
                self.immunities.append(word)

    def add_weakness(self, weakness: Adjustment) -> None:
        self._add_amount("weaknesses", "weakness", weakness)

    def add_resistance(self, resistance: Adjustment) -> None:
        if not (word := self._add_amount("resistances", "resistance", resistance)):
            return
        for key, typed in ("resistance_exceptions", resistance.exceptions), ("resistance_doubled", resistance.doubled):
            if kept := [each for one in typed if (each := self._exception(one))]:
                self.keys.setdefault(key, {})[word] = kept

    def _add_amount(self, key: str, kind: str, adjustment: Adjustment) -> str | None:
        word = self._defense_word(adjustment.to, kind)
        if word and (word not in TAG_WORDS or not adjustment.amount):
            self.leave_out(f"{f'{kind}: ' if adjustment.amount else ''}{word.replace('-', ' ')}")
        amounts = self.keys.setdefault(key, {})
        if not word or not adjustment.amount or adjustment.amount <= amounts.get(word, 0):
            return None
        amounts[word] = adjustment.amount
        return word

    def _exception(self, typed: str) -> str | None:
        word = self._defense_word(typed, "exception")
        if not word or word in TAG_WORDS:
            return word
        # A blow is matched on one word, so "magical silver" is met by any silver.
        self.leave_out(f"resistance except to {typed}")
        last = words.word(word.rpartition("-")[2])
        return last if last in TAG_WORDS else None

    def _defense_word(self, typed: str, kind: str) -> str | None:
        try:
            word = words.defense_word(re.sub(r"\(.*", "", typed)[:LONGEST_NAME])
        except ScatheError:
            self.leave_out(f"{kind}: {typed}")
            return None
        return _OTHER_WORDS.get(word, word)

    def add_healing(self, beside_hit_points: str) -> None:
        keys, conditional = healing_in(beside_hit_points)
        self.keys |= keys
        for each in conditional:
            self.leave_out(each)
        if re.search(r"(?:void|negative) healing", beside_hit_points, re.IGNORECASE):
            self.immunities.append("void")

    def add_hit_points_line(self, wording: str) -> None:
        """What a printed stat block lists after HP: healing, immunities, weaknesses and resistances."""
        self.add_healing(wording)
        for label, listing in labelled_lists(wording):
            if label == "immunities":
                self.add_immunities(split_list(listing))
            else:
                for each in adjustments(listing):
                    (self.add_weakness if label == "weaknesses" else self.add_resistance)(each)

    def add_listed_shield(self, raised_ac: int, items: str) -> None:
        """A printed stat block gives the AC with the shield raised, and its Hardness among the items."""
        block = " ".join(each["text"] for each in self.abilities if each["name"].lower() == "shield block")
        numbers = re.search(r"Hardness (\d+)(?:, HP (\d+))?", items) or re.search(r"damage by (\d+)()", block)
        hardness, hp = (int(numbers[1]), int(numbers[2] or 0)) if numbers else (None, None)
        if raised_ac > (ac := self.keys.get("ac") or raised_ac):
            self.add_shield(raised_ac - ac, hardness, hp, self.has_ability("shield block"))

    def add_spell_list(self, name: str, wording: str) -> None:
        self.keep_text(name, wording)
        add_listed_spells(self.spellbook, wording, self.keys.get("level") or 0)

    def add_runes(self, runes: Iterable[str]) -> None:
        """What the last Strike's property runes do besides damage."""
        for rune in runes:
            word = words.word(rune).replace("astral", "ghost-touch")
            if word in QUALITIES:
                self.attacks[-1]["traits"].append(word)
            elif not rune_damage([rune]):
                self.leave_out(f"{rune} rune")

    def add_shield(self, bonus: int, hardness: int | None, hp: int | None, can_block: bool) -> None:
        self.keys["shield"] = {"bonus": bonus, "hardness": (hardness or 0) if can_block else 0, "hp": hp or None}
        if can_block and not hardness:
            self.leave_out("Shield Block")

    def has_ability(self, name: str) -> bool:
        return any(ability["name"].lower().startswith(name) for ability in self.abilities)

    def table(self) -> Table:
        """The stat block, in the keys of the encounter file."""
        traits = [word for word in dict.fromkeys(map(words.word, self.traits)) if word]
        implied = [
            word for trait in traits for word in _IMPLIED_IMMUNITIES.get(trait, ()) if word not in self.not_immune
        ]
        if self.keys.get("initiative") is None:
            self.keys["initiative"] = self.keys.get("perception")
        if self.keys["initiative"] is None:
            self.leave_out("Initiative (none is given, so it is 0)")
        self._leave_out_spells()
        always: Table = {"weaknesses": {}, "resistances": {}, "attack": self.attacks}
        always |= {"immunities": list(dict.fromkeys(self.immunities + implied)), "not_modelled": self._unplayed()}
        where_any = {
            "power": self.powers + self.spellbook.powers,
            "slots": self.spellbook.slots,
            "traits": traits,
            "abilities": self.abilities,
            "conversions": self.conversions,
        }
        found = {key: value for key, value in self.keys.items() if value is not None}
        return {"name": self.name, "source": self.source} | always | found | {k: v for k, v in where_any.items() if v}

    def _leave_out_spells(self) -> None:
        unplayed = self.spellbook.unplayed
        if names := sorted(unplayed, key=lambda name: -unplayed[name]):
            more = len(names) - _MOST_SPELLS_NAMED
            self.leave_out(f"Spells ({', '.join(names[:_MOST_SPELLS_NAMED])}{f' and {more} more' if more > 0 else ''})")

    def _unplayed(self) -> list[str]:
        """Each thing once, under its last spelling: an ability's own name follows a Strike's mention of it."""
        return list({words.word(name): name for name in self.not_modelled}.values())


def _label(name: str) -> str:
    printable = "".join(filter(str.isprintable, " ".join(name.split())))
    return (printable[:1].upper() + printable[1:])[:LONGEST_NAME]
