"""The power, if any, that an ability's text describes: a breath weapon, a swarm's bites, a healing touch."""

import re
from typing import NamedTuple

from scathe.importers.json_access import Table
from scathe.importers.text.damage import TYPED_DAMAGE, WHOLE_DICE, harm_keys, parts_and_effects
from scathe.library.areas import SHAPES, Area
from scathe.library.spells import NOT_BASIC


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_DAMAGE = _pattern(rf"{TYPED_DAMAGE}(?:(?:,| and| plus|, and) {TYPED_DAMAGE})*|(?<![\w+-])\d+d\d+(?:\+\d+)? damage")
"""`4d6 fire damage and 1d6 persistent acid damage`, or `2d6 damage`."""
_SAVE = _pattern(
    r"DC (?P<dc>\d+),? (?:basic )?(?P<save>Fort|Ref|Will)|(?P<save2>Fort|Ref|Will)\w* (?:save,? )?\(?DC (?P<dc2>\d+)"
)
"""`DC 20 basic Reflex`, or `Reflex save (DC 20)`."""
_AREA = _pattern(rf"(?P<feet>\d+)[- ]foot[- ](?:radius[- ])?(?P<shape>{'|'.join(SHAPES)}|radius)")
_CROWD = _pattern(
    r"\b(?:each|all|every|any number of) (?:[\w-]+ ){0,2}(?:creature|enem|foe)|\b(?:creatures|enemies) (?:in|within)"
)
_WITHIN = _pattern(r"within (\d+) feet")
_HEALING = _pattern(rf"\b(?:heal|regain|recover|restor)\w* [^.]{{0,60}}?({WHOLE_DICE}) (?:Hit Points|HP)")
_RECHARGE = _pattern(rf"(?:can['’]?t|cannot|once every)[^.]{{0,90}}?({WHOLE_DICE}) (round|minute|hour)")
"""`can't use it again for 1d4 rounds`."""
_FREQUENCY = _pattern(r"\b(once|twice|three times|\d+ times) (?:per|every|a|each) (\d+ )?(round|turn|minute|hour|day)")
_SET_UP = _pattern(r"\bRequirements?\b|\bStage 1\b|\bRupture\b|\beach prone creature")
"""Anywhere in the text, these words show that it needs something else to happen first."""
_LEADS_UP = _pattern(
    r"\b(?:Strikes?|extra|additional|grabbed|Grapple|possess|hits a|next time|moving through|s under)\b"
)
"""Before the damage, these words make it hang on something else."""
_RIDER = _pattern(
    r"\b(?:also|pushed|prone|persistent|exposed|blinded|clumsy|confused|dazzled|deafened|doomed|drained|enfeebled"
    r"|frightened|immobilized|paralyzed|sickened|slowed|stunned|stupefied)\b"
)
"""After the damage, these words show that it does more."""
_ONCE_A_FIGHT = re.compile(r"is then \w+ for \d+ hours")
_SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
_UNSIZED_AREA = Area("burst", 20)
_TIMES = {"once": 1, "twice": 2, "three": 3}
_ROUNDS = {"round": 1, "turn": 1, "minute": 10, "hour": 600}


class Reading(NamedTuple):
    keys: Table
    """The keys of a power, but for its name and actions."""
    caveat: str | None = None
    """How the power falls short of the text."""


def power_in(wording: str, unavoidable: bool = False) -> Reading | None:
    """Damage counts if a save goes with it, or if it is `unavoidable`, as a trap's or a swarm's may be."""
    wording = " ".join(wording.split())
    if _SET_UP.search(wording):
        return None
    damage, save = _DAMAGE.search(wording), _SAVE.search(wording)
    if not damage:
        healing = _HEALING.search(wording)
        if healing and re.search(r"\ball(?:y|ies)\b", wording):
            return Reading({"heal": healing[1], **_limit(wording)})
        return None
    if _LEADS_UP.search(wording, 0, damage.end()) or not (save or unavoidable):
        return None
    keys = harm_keys(parts_and_effects(damage[0])[0]) | _reach(wording) | _limit(wording)
    if save:
        keys |= {"save": _SAVES[(save["save"] or save["save2"]).lower()], "dc": int(save["dc"] or save["dc2"])}
        if "basic" not in wording.lower():
            return Reading(keys, NOT_BASIC)
    does_more = keys.get("type") == "untyped" or _RIDER.search(wording, damage.end())
    return Reading(keys, "beyond its damage" if does_more else None)


def _reach(wording: str) -> Table:
    within = _WITHIN.search(wording)
    feet = int(within[1]) if within else 5
    if area := _AREA.search(wording):
        return Area(area["shape"].lower().replace("radius", "burst"), int(area["feet"])).reach()
    if not within and re.search(r"\b(?:in|within) the area", wording):
        return _UNSIZED_AREA.reach()
    if _CROWD.search(wording):
        return Area("emanation", feet).reach()
    return {"traits": ["ranged"] if feet > 10 else []}


def _limit(wording: str) -> Table:
    if wait := _RECHARGE.search(wording):
        amount, rounds = wait[1], _ROUNDS[wait[2].lower()]
        if amount.isdigit():
            return {"recharge": int(amount) * rounds}
        # One minute already outlasts a fight, so dice of minutes or hours count as one.
        return {"recharge": amount if rounds == 1 else rounds}
    if not (often := _FREQUENCY.search(wording)):
        return {"uses": 1} if _ONCE_A_FIGHT.search(wording) else {}
    count, period = often[1].lower().split()[0], often[3].lower()
    if period == "day":
        return {"uses": _TIMES.get(count) or int(count)}
    return {"recharge": int(often[2] or 1) * _ROUNDS[period] - 1}
