from scathe.importers.builder.salvage import without_invalid_entries
from scathe.roster.combatant import Combatant


def test_invalid_entries_are_listed_and_the_rest_is_kept():
    table = {
        "name": "Adder",
        "speed": -5,
        "skills": {"stealth": 6, "athletics": 9000},
        "attack": [{"name": "Fangs", "bonus": 6, "damage": "1d4", "on_hit": ["Venom", "grab"]}],
        "affliction": [{"name": "Venom", "dc": -1, "stages": [["1d6 poison"]]}],
    }
    adder = Combatant.read(without_invalid_entries(table))
    assert (adder.speed, adder.skills, adder.affliction) == (None, {"stealth": 6}, ())
    assert adder.attack[0].on_hit == ("grab",)
    assert [note.partition(" (")[0] for note in adder.not_modelled] == ["Speed", "Skills: athletics", "Venom"]
