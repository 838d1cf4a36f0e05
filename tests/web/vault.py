"""A made-up fight with a caster, a champion and a monster that grabs, for the tests of the stat block."""

from scathe.table import PreparedFight

_SPELL = {"traits": ["spells"], "save": "will", "dc": 19}
_SWORD = {"name": "Sword", "bonus": 12, "damage": "1d8+4", "type": "slashing"}
_HERO = {"side": "party", "level": 3, "ac": 18, "hp": 400, "fortitude": 8, "reflex": 7, "will": 9, "speed": 25}

BARD = _HERO | {
    "name": "Wren (Level 3)",
    "skills": {"intimidation": 10},
    "slots": {"rank-1": 3, "rank-2": 2},
    "attack": [_SWORD | {"name": "Knife", "bonus": 9}],
    "power": [
        _SPELL | {"name": "Dread", "rank": 1, "slot": "rank-1", "failure": ["frightened 2"]},
        _SPELL | {"name": "Sting", "rank": 1, "slot": "rank-1", "damage": "2d6", "type": "mental"},
        _SPELL | {"name": "Sting (rank 2)", "rank": 2, "slot": "rank-2", "damage": "4d6", "type": "mental"},
        {"name": "Blaze", "traits": ["spells", "area"], "rank": 2, "slot": "rank-2", "targets": 3}
        | {"save": "reflex", "dc": 19, "damage": "3d6", "type": "fire"},
        {"name": "Mend", "traits": ["spells"], "rank": 1, "slot": "rank-1", "heal": 10},
        {"name": "Anthem", "traits": ["spells"], "actions": 1, "affects": "allies", "targets": 10}
        | {"effects": ["+1 status to attack for 1 round"]},
    ],
    "abilities": [
        {"name": "Occult Spells", "text": "DC 19: Dread, Lull"},
        {"name": "Dread", "text": "The target sees its own grave."},
        {"name": "Lull", "text": "The target attempts a Will save, or forgets what it was doing."},
    ],
}
CHAMPION = _HERO | {
    "name": "Osric (Level 3)",
    "medicine": 30,
    "skills": {"athletics": 11},
    "reactions": ["reactive strike"],
    "attack": [_SWORD],
    "power": [{"name": "Guard", "trigger": "ally damaged", "reduces": 5}],
}
LURKER = {
    "name": "Lurker",
    "level": 4,
    **{"ac": 20, "hp": 400, "fortitude": 12, "reflex": 8, "will": 6, "perception": 10},
    "skills": {"athletics": 40},
    "weaknesses": {"fire": 5},
    "attack": [{"name": "Bite", "bonus": 40, "damage": "2d8+4", "type": "piercing", "on_hit": ["Fen Venom", "grab"]}],
    "affliction": [{"name": "Fen Venom", "dc": 60, "traits": ["poison"], "stages": [["1 poison"]] * 4}],
    "abilities": [{"name": "Mud Spit", "text": "The target takes 2d6 acid damage (DC 21 basic Reflex save)."}],
}
RATS = {"name": "Rat", "count": 4, "level": 0, "ac": 14, "hp": 400, "attack": [_SWORD | {"name": "Teeth"}]}
NOTES = "The lurker flees into the pool when it is burned."
ORDER = ["Wren", "Lurker", "Osric", "Rat"]


def vault(rules="pf2e-hp"):
    combatants = [BARD, CHAMPION, LURKER, RATS]
    return PreparedFight.read({"name": "The vault", "description": NOTES, "ruleset": rules, "combatants": combatants})
