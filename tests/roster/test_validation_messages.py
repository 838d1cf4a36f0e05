import pytest

from scathe import Combatant, ScatheError

STRIKE = {"name": "Claw", "bonus": 5, "damage": "1d6"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hp": 10_001}, "hp: 10001 is too high; use 10000 or less"),
        ({"level": -2}, "level: -2 is too low; use -1 or more"),
        ({"level": [3]}, "level: [3] will not do; write a whole number like 5 or -1"),
        ({"hidden": "perhaps"}, "hidden: 'perhaps' will not do; write true or false"),
        ({"attack": [STRIKE] * 51}, "attack: there are too many; list at most 50"),
        ({"attack": [STRIKE | {"bonus": 5000}]}, "attack 1, bonus: 5000 is too high; use 1000 or less"),
        ({"not_modelled": ["x" * 20_001]}, "not_modelled 1: is too long; use at most 20,000 characters"),
        ({"weaknesses": 5}, "weaknesses: 5 will not do; write a table, like { cold = 5 }"),
    ],
)
def test_a_bad_value_is_refused_in_our_own_words(keys, message):
    with pytest.raises(ScatheError) as refusal:
        Combatant.read({"name": "Wolf"} | keys)
    assert str(refusal.value) == message
