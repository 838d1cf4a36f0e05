import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.roster.corrections import carried_over, corrections_in_words, with_correction

WAIL = {"name": "Wail", "save": "will", "dc": 19, "failure": ["frightened 1"]}
HAG = Combatant.read(
    {
        "name": "Bog Hag",
        "ac": 20,
        "hp": 60,
        "immunities": ["fear"],
        "weaknesses": {"fire": 5},
        "attack": [{"name": "Claw", "bonus": 12, "damage": "2d6"}, {"name": "Claw", "bonus": 10, "damage": "1d6"}],
        "power": [WAIL],
        "not_modelled": ["Evil Eye"],
    }
)


def test_a_corrected_key_of_an_ability_stays_while_its_other_keys_are_updated():
    corrected = with_correction(HAG, {"power": [{"name": "wail", "dc": 22}]})
    [wail] = carried_over(HAG, corrected, HAG.changed(power=[WAIL | {"dc": 20, "targets": 3}])).power
    assert (wail.name, wail.dc, wail.targets) == ("Wail", 22, 3)


def test_what_was_removed_stays_removed_and_what_is_new_arrives():
    corrected = with_correction(HAG, {"remove": ["Wail", "weaknesses"], "immunities": []})
    newer = HAG.changed(
        power=[WAIL, WAIL | {"name": "Hex"}], weaknesses={"fire": 5, "cold": 2}, immunities="fear, sleep"
    )
    merged = carried_over(HAG, corrected, newer)
    assert ([power.name for power in merged.power], merged.weaknesses) == (["Hex"], {"cold": 2})
    assert merged.immunities == ("sleep",)


def test_two_attacks_of_one_name_are_corrected_apart():
    corrected = with_correction(HAG, {"attack": [{"name": "Claw"}, {"name": "Claw", "bonus": 11}]})
    assert [attack.bonus for attack in carried_over(HAG, corrected, HAG).attack] == [12, 11]
    assert corrections_in_words(HAG, corrected) == ["Claw, bonus: 11 in place of 10"]


def test_an_ability_that_is_added_is_no_longer_listed_as_not_played():
    assert not with_correction(HAG, {"power": WAIL | {"name": "Evil Eye"}}).not_modelled


def test_writing_a_default_is_not_a_correction():
    assert corrections_in_words(HAG, HAG.changed(side="foes", initiative=0)) == []


def test_removing_a_misspelt_name_is_refused_but_removing_twice_is_not():
    with pytest.raises(ScatheError, match="did you mean 'Wail'"):
        with_correction(HAG, {"remove": "Wale"})
    once = with_correction(HAG, {"remove": "Wail"})
    assert not with_correction(once, {"remove": "Wail"}, imported=HAG).power


NUMBERS = st.dictionaries(st.sampled_from(["ac", "hp", "will", "speed"]), st.integers(100, 200))


@given(NUMBERS, NUMBERS)
def test_each_number_is_the_corrected_one_or_else_the_newest(corrections, updates):
    merged = carried_over(HAG, HAG.changed(**corrections), HAG.changed(**updates))
    assert merged.model_dump() == HAG.changed(**updates | corrections).model_dump()
