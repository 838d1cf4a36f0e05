from tests.importers.actors import read, refusal

FIELDS = {"perception": "+9", "ac": 19, "hp": "48", "fortitude": 10, "reflex": 8, "will": "+6", "constitution": "+3"}
FIELDS |= {"immunity": "poison", "weakness": "Fire 5", "resistance": "3 cold", "spelldc": 20, "athletics": "+11"}
CRAB = {key: {"value": value, "note": ""} for key, value in FIELDS.items()} | {
    "name": "Kiln Crab",
    "level": 3,
    "type": "beast",
    "traits": "Uncommon, Fire",
    "creature": "Crab",
    "speed": "30 feet, swim 10 feet",
    "strikes": [
        {
            "name": "claw",
            "attack": "+12",
            "damage": "1d10+5 slashing plus 1d4 fire",
            "type": "Melee",
            "traits": "agile",
        },
        {"name": "cinder", "attack": 9, "damage": "2d6 fire", "type": "Ranged", "traits": ""},
    ],
    "specials": [
        {
            "name": "Vent",
            "actions": "two",
            "type": "offense",
            "description": "Those in a 15-foot cone take <b>4d6</b> fire damage (**DC 20** basic Reflex save).",
        }
    ],
    "spelltype": "primal innate",
    "spells": [*[""] * 8, "breathe fire (x2)", "", "electric arc"],
}


def test_a_creature_is_read_whole():
    crab = read(CRAB)
    assert (crab.level, crab.ac, crab.hp, crab.will, crab.constitution, crab.initiative) == (3, 19, 48, 6, 3, 9)
    assert (crab.immunities, crab.weaknesses, crab.resistances) == (("poison",), {"fire": 5}, {"cold": 3})
    claw, cinder = crab.attack
    assert (claw.bonus, claw.damage, claw.plus, claw.traits) == (12, "1d10+5", {"fire": "1d4"}, ("agile",))
    assert (cinder.is_ranged, crab.traits) == (True, ("beast", "uncommon", "fire"))
    assert (crab.speed, crab.skills) == (30, {"athletics": 11})
    powers = {power.name: (power.damage, power.dc) for power in crab.power}
    assert powers == {"Vent": ("4d6", 20), "Breathe Fire (rank 2)": ("4d6", 20), "Electric Arc": ("3d4", 20)}


def test_a_blank_field_is_refused_by_name():
    assert "has no 'hp': that field is blank" in refusal(CRAB | {"hp": {"value": ""}})
