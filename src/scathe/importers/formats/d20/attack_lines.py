"""A d20 creature's attacks, with Strength taken out of them for Soak."""

import re

from scathe.dice.notation import DiceSum
from scathe.importers.builder.draft import Draft
from scathe.importers.formats.d20.columns import Column, is_blank
from scathe.importers.text.damage_lines import DICE, Part, parts_and_effects
from scathe.importers.text.printed_numbers import number_in
from scathe.library.areas import Area
from scathe.library.weapons import weapon_named

_ATTACK = re.compile(
    r"(?P<name>(?:\+\d )?[A-Za-z][^+;,]{0,60}?) ?"  # +1 greataxe
    r"(?P<bonus>[+-]\d+)(?:/[+-]\d+)*\*? ?"  # +9/+4
    r"(?P<reach>melee|ranged)?(?P<touch> touch)?,? ?"  # melee
    r"\((?P<damage>[^()]*)\)",  # (3d6+7/x3)
    re.IGNORECASE,
)
_BEFORE_A_NAME = re.compile(r"^(?:or|and) (?:\d+ )?", re.IGNORECASE)
_SWARM = re.compile(rf"Swarm \((?P<damage>{DICE})(?: plus (?P<effect>[^()]*))?", re.IGNORECASE)
_SEVERAL_ATTACKS = re.compile(r"^\d+ | and |\d/\+\d", re.IGNORECASE)
"""`2 claws`, `claw and bite`, or `+9/+4`."""
_CRITICAL_NOTE = re.compile(r"/(?:\d+-20|x\d)|\*")
"""`/19-20`, `/x3`, or a footnote's star."""
_NATURAL_TYPES = {"claw": "slashing", "talon": "slashing", "bite": "piercing", "gore": "piercing", "sting": "piercing"}


def add_attacks(draft: Draft, column: Column) -> None:
    single, full = column.get("attack") or column.get("attacks", ""), column.get("full attack", "")
    seen = set()
    for found in (*_ATTACK.finditer(single), *_ATTACK.finditer(full)):
        name = _BEFORE_A_NAME.sub("", found["name"].strip())
        if (key := name.lower().removesuffix("s")) not in seen:
            seen.add(key)
            with draft.listing_if_unreadable(name):
                _add_attack(draft, name, found, "weapon finesse" in column.get("feats", "").lower())
    if swarm := _SWARM.match(single):
        keys = {"name": "Swarm", "damage": swarm["damage"], "type": "piercing", "actions": 1, "recharge": 0}
        draft.powers.append(keys | Area("emanation", 5).reach())
        draft.leave_out(swarm["effect"] or "")
    elif not seen and not is_blank(single):
        draft.leave_out(single)
    if _SEVERAL_ATTACKS.search(full):
        draft.leave_out("Full attack")


def _add_attack(draft: Draft, name: str, found: re.Match[str], has_finesse: bool) -> None:
    strength, dexterity = draft.keys["strength"], draft.keys["dexterity"]
    printed, is_ranged = int(found["bonus"]), (found["reach"] or "").lower() == "ranged"
    wording = found["damage"].lower().replace("×", "x")
    traits = _traits(name, wording)
    bonus = printed if is_ranged or (has_finesse and dexterity > strength) else printed - strength + dexterity
    parts, effects = parts_and_effects(_CRITICAL_NOTE.sub("", wording))
    stated = parts[0].dice if parts and re.match(DICE, wording) else None
    # `d20-hp` adds Strength once, and only in melee. The rest of the printed numbers is kept apart.
    added = 0 if is_ranged or "mechanical" in traits else strength
    extra = {"bonus": printed - bonus - added}
    if stated:
        enhancement = number_in(r"\+(\d) ", name) or 0
        share = 0 if "mechanical" in traits else _strength_in(stated.flat - enhancement, strength)
        # Soak would take a bare number for a rating, so fixed damage is written with a one-sided die.
        dice = DiceSum(stated.groups, stated.flat - share) if stated.groups else DiceSum(((1, 1),), stated.flat - 1)
        extra["damage"] = (share if stated.groups else 0) - added
        parts[0] = Part(dice, _damage_type(name) if parts[0].type == "untyped" else parts[0].type)
    draft.add_strike(name, bonus, parts, traits, is_ranged)
    draft.add_effects([*effects, "touch attacks"] if found["touch"] else effects)
    attack = draft.attacks[-1]
    attack["pathfinder"] = {
        "bonus": printed + max(draft.keys["level"] or 0, 0),
        "damage": str(stated) if stated else None,
    }
    if any(extra.values()):
        attack["d20_extra"] = {key: amount for key, amount in extra.items() if amount}
    change = f" for {stated} becomes {bonus:+} for {attack.get('damage')}" if stated else f" becomes {bonus:+}"
    draft.conversions.append(f"Soak: {attack['name']} {printed:+}{change}, without Strength.")


def _traits(name: str, damage: str) -> list[str]:
    threats = [f"threat-{low}" for low in re.findall(r"/(1\d)-20", damage)]
    multipliers = [f"critical-x{times}" for times in re.findall(r"/x([3-9])", damage)]
    return threats + multipliers + (["mechanical"] if "crossbow" in name.lower() else [])


def _strength_in(flat: int, strength: int) -> int:
    """How much of a damage bonus is Strength: one and a half times it in two hands, half for a secondary attack."""
    if strength <= 0:
        return strength if flat < 0 else 0
    return next((share for share in (strength * 3 // 2, strength, strength // 2) if share <= flat), 0)


def _damage_type(name: str) -> str:
    """The SRD's stat blocks leave the type to the weapon's name."""
    terms = re.findall(r"[a-z]+", name.lower())
    for tail in ("".join(terms[start:]) for start in range(len(terms))):
        if weapon := weapon_named(tail):
            return weapon.type
    return next((kind for word, kind in _NATURAL_TYPES.items() if word in name.lower()), "bludgeoning")
