from scathe.importers.abilities.older_imports import IMPORT_AGAIN, NOT_YET_READ, with_abilities_from_its_text
from scathe.roster.combatant import Combatant

SPRAY = "Mud deals 4d6 acid damage in a 30-foot cone (DC 20 basic Reflex save). A creature that fails is sickened 1."
AS_IT_WAS_KEPT = {
    "name": "Bog Warden",
    "source": "Foundry creature",
    "attack": [{"name": "Jaws", "bonus": 15, "damage": "2d8"}],
    "power": [{"name": "Spray", "actions": 1, "damage": "4d6", "type": "acid", "save": "reflex", "dc": 20}],
    "abilities": [
        {"name": "Spray", "text": SPRAY},
        {"name": "Reactive Strike", "text": ""},
        {"name": "Grab", "text": ""},
        {"name": "Frenzy", "text": "The warden makes two jaws Strikes."},
    ],
    "not_modelled": ["Spray (beyond its damage)", "Reactive Strike", "Grab", "Frenzy"],
}


def test_abilities_are_read_where_the_stored_text_is_enough():
    marked = AS_IT_WAS_KEPT | {"not_modelled": [*AS_IT_WAS_KEPT["not_modelled"], NOT_YET_READ]}
    warden = with_abilities_from_its_text(Combatant.read(marked))
    assert [(power.name, power.actions, power.failure) for power in warden.power] == [("Spray", 1, ("sickened 1",))]
    assert (warden.reactions, warden.not_modelled) == (("reactive strike",), ("Grab", "Frenzy", IMPORT_AGAIN))
    assert with_abilities_from_its_text(warden) == warden


def test_pack_attack_is_read_from_its_stored_text():
    text = "Its Strikes deal 1d4 extra damage to creatures within the reach of at least two of its allies."
    kept = {"abilities": [{"name": "Pack Attack", "text": text}], "not_modelled": ["Pack Attack", NOT_YET_READ]}
    warden = with_abilities_from_its_text(Combatant.read(AS_IT_WAS_KEPT | kept))
    assert (warden.pack_attack, warden.not_modelled) == ("1d4", (IMPORT_AGAIN,))
