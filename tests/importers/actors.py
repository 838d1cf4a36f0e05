"""Made-up creatures and characters, laid out as other programs export them."""

import json
from pathlib import Path

from scathe.importers import import_data

SAMPLES = Path(__file__).parent / "samples"


def read_all(content, name="sample", **assume):
    data = (
        content
        if isinstance(content, bytes)
        else (content if isinstance(content, str) else json.dumps(content)).encode()
    )
    return import_data(name, data, assume)


def read(content, **assume):
    imported = read_all(content, **assume)
    assert imported.refusals == []
    (combatant,) = imported.combatants
    return combatant


def refusal(content, name="sample"):
    imported = read_all(content, name)
    assert imported.combatants == []
    return "\n".join(imported.refusals)


def item(kind, name, **system):
    return {"_id": name.lower(), "type": kind, "name": name, "system": system}


def strike(name, bonus, *rolls, traits=(), **system):
    damage = {
        str(n): dict(zip(("damage", "damageType", "category"), roll, strict=False)) for n, roll in enumerate(rolls)
    }
    return item("melee", name, bonus={"value": bonus}, damageRolls=damage, traits={"value": list(traits)}, **system)


def action(name, text, actions=None, kind="action", **system):
    kind = kind if actions or kind != "action" else "passive"
    return item(
        "action", name, description={"value": text}, actions={"value": actions}, actionType={"value": kind}, **system
    )


def spell(name, rank, dice, kind, step, traits=(), location=None, **system):
    return item(
        "spell",
        name,
        level={"value": rank},
        time={"value": "2"},
        damage={"0": {"formula": dice, "type": kind, "kinds": ["damage"]}},
        heightening={"type": "interval", "interval": 1, "damage": {"0": step}},
        defense={"save": {"basic": True, "statistic": "reflex"}},
        traits={"value": list(traits)},
        location={"value": "spells"} | (location or {}),
        **system,
    )


def npc(*items, kind="npc", traits=(), **attributes):
    system = {
        "details": {"level": {"value": 4}},
        "attributes": {"ac": {"value": 20}, "hp": {"max": 66, "value": 3}} | attributes,
        "abilities": {"str": {"mod": 5}, "dex": {"mod": -1}, "con": {"mod": 3}},
        "saves": {"fortitude": {"value": 13}, "reflex": {"value": 7}, "will": {"value": 10}},
        "perception": {"mod": 11},
        "traits": {"value": list(traits)},
    }
    return {"name": "Mire Lurker", "type": kind, "system": system, "items": list(items)}


def foundry_lurker():
    breath = (
        "<p>Gas deals @Damage[5d6[poison]] damage in a @Template[cone|distance:30] "
        "(@Check[fortitude|dc:21|basic] save)."
        "</p><p>It can't use Bog Breath again for [[/gmr 1d4 #Recharge]]{1d4 rounds}.</p>"
    )
    jaws = ("1d6", "acid"), ("2d8 + 5", "piercing"), ("1d4", "bleed")
    cone = {"type": "cone", "value": 15}
    return npc(
        strike("Jaws", 14, *jaws, traits=["deadly-d8"], attackEffects={"value": ["improved-grab"]}),
        strike("Spit", 8, ("2d6-1", "acid"), range={"increment": 30}),
        action("Bog Breath", breath, 2),
        action("Sneak Attack", "<p>It deals 1d6 extra precision damage.</p>"),
        action("Darkvision", "", category="interaction"),
        item("spellcastingEntry", "Spells", prepared={"value": "innate"}, spelldc={"dc": 21, "value": 13}),
        spell("Breathe Fire", 1, "2d6", "fire", "2d6", location={"heightenedLevel": 2, "uses": {"max": 2}}, area=cone),
        spell("Electric Arc", 1, "2d4", "electricity", "1d4", traits=["cantrip"]),
        hp={"max": 66, "details": "regeneration 5 (deactivated by acid or fire)"},
        immunities=[{"type": "poison"}, {"type": "void"}],
        weaknesses=[{"type": "cold-iron", "value": 5}],
        resistances=[
            {"type": "physical", "value": 3, "exceptions": ["silver", "adamantine"]},
            {"type": "cold", "value": 5},
        ],
    )


def old_foundry_lurker():
    new = foundry_lurker()
    items = [{"data": each.pop("system"), **each} for each in new["items"]]
    rolls = ("2d8+5", "piercing"), ("1d6", "acid"), ("1d4", "persistentbleed")
    items[0]["data"] |= {
        "damageRolls": [{"damage": d, "damageType": t} for d, t in rolls],
        "traits": {"value": ["deadly 1d8"]},
    }
    items[1]["data"] |= {"range": None, "weaponType": {"value": "ranged"}}
    items[2]["data"]["description"]["value"] = (
        "[[/r 5d6 # poison]] poison damage in a 30-foot cone (DC 21 basic Fortitude). Can't be used for 1d4 rounds."
    )
    hit_points = new["system"]["attributes"]["hp"] | {"max": "66"}
    data = new["system"] | {
        "details": {"level": {"value": "4"}},
        "perception": None,
        "attributes": {"ac": {"value": "20"}, "hp": hit_points, "perception": {"value": 11}},
        "traits": {
            "di": {"value": ["poison", "negative"]},
            "dv": [{"type": "coldiron", "value": "5"}],
            "dr": [
                {"type": "physical", "value": "3", "exceptions": "silver or adamantine"},
                {"type": "cold", "value": 5},
            ],
        },
    }
    return {"name": "Mire Lurker", "type": "npc", "data": data, "items": items}


def pf2etools_lurker():
    jaws = "{@damage 2d8+5} P plus {@damage 1d6} acid, {@damage 1d4} {@condition x||bleed}, and Improved Grab"
    breath = (
        "{@damage 5d6} poison damage in a 30-foot cone ({@dc 21} basic Fortitude). Can't recur for {@dice 1d4} rounds."
    )
    spells = {
        "0": {"level": 2, "spells": [{"name": "electric arc"}]},
        "2": {"spells": [{"name": "burning hands", "amount": 2}]},
    }
    creature = {
        "name": "Mire Lurker",
        "level": 4,
        "perception": {"std": 11},
        "abilityMods": {"str": 5, "dex": -1, "con": 3},
        "attacks": [
            {"range": "Melee", "name": "jaws", "attack": 14, "traits": ["deadly <1d8>"], "damage": jaws},
            {"range": "Ranged", "name": "spit", "attack": 8, "damage": "{@dice 2d6} –1 acid"},
        ],
        "spellcasting": [{"type": "Innate", "tradition": "primal", "DC": 21, "entry": spells}],
        "abilities": {
            "bot": [
                {"name": "Bog Breath", "activity": {"number": 2, "unit": "action"}, "entries": [breath]},
                {"name": "Sneak Attack", "entries": ["It deals {@damage 1d6} extra precision damage."]},
            ]
        },
        "defenses": {
            "ac": {"std": 20},
            "savingThrows": {"fort": {"std": 13}, "ref": {"std": 7}, "will": {"std": 10}},
            "hp": [{"hp": 66, "abilities": ["{@ability regeneration} 5 (deactivated by acid or fire)"]}, {"hp": 5}],
            "immunities": ["poison", "negative"],
            "weaknesses": [{"name": "cold iron", "amount": 5}],
            "resistances": [
                {"name": "physical", "amount": 3, "note": "except silver or adamantine"},
                {"name": "cold 5"},
            ],
        },
    }
    return {"creature": [creature]}


def weapon(name, die, kind="slashing", traits=(), **system):
    damage = {"dice": 1, "die": die, "damageType": kind}
    return item(
        "weapon", name, **({"category": "martial", "damage": damage, "traits": {"value": list(traits)}} | system)
    )


def character(*items, level=5, class_="Fighter"):
    """Strength +4 (half a boost over), Dexterity +2, Constitution +3 and Wisdom +2, from level 5."""
    ranks = {
        "perception": 2,
        "savingThrows": {"fortitude": 2, "reflex": 2, "will": 1},
        "attacks": {"simple": 2, "martial": 2, "unarmed": 2},
        "defenses": {"unarmored": 1, "heavy": 1},
    }
    basics = [
        item(
            "ancestry",
            "Dwarf",
            hp=10,
            boosts={"0": {"value": ["con"]}, "1": {"selected": "str"}},
            flaws={"0": {"value": ["cha"]}},
        ),
        item("background", "Miner", boosts={"0": {"selected": "str"}, "1": {"selected": "dex"}}),
        item("class", class_, hp=10, keyAbility={"value": ["dex", "str"], "selected": "str"}, **ranks),
    ]
    boosts = {"1": ["str", "dex", "con", "wis"], "5": ["str", "con", "wis", "int"], "10": ["str", "con", "wis", "int"]}
    system = {"details": {"level": {"value": level}}, "abilities": None, "build": {"attributes": {"boosts": boosts}}}
    return {"name": f"Ilse (Level {level})", "type": "character", "system": system, "items": [*basics, *items]}


def pathbuilder(**changes):
    build = {
        "name": "Ilse",
        "class": "Fighter",
        "level": 5,
        "attributes": {"ancestryhp": 10, "classhp": 10, "bonushp": 0, "bonushpPerLevel": 1},
        "abilities": {"str": 19, "dex": 14, "con": 16, "int": 12, "wis": 14, "cha": 8},
        "proficiencies": {
            "perception": 4,
            "fortitude": 4,
            "reflex": 4,
            "will": 2,
            "martial": 4,
            "unarmed": 4,
            "classDC": 2,
        },
        "acTotal": {"acTotal": 23, "acAbilityBonus": 0},
    }
    return {"success": True, "build": build | changes}
