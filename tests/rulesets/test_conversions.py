import pytest

from tests.making import encounter, foe, hero

BOMB = {"bonus": 5, "damage": "1d6", "splash": 1, "on_hit": ["1d4 persistent fire"]}


@pytest.mark.parametrize(
    ("rules", "left_out"),
    [
        ("toughness", None),
        ("d20-hp", ["persistent damage", "splash damage"]),
        ("soak", ["persistent damage", "splash damage", "temporary Hit Points", "extra damage on Strikes"]),
    ],
)
def test_a_result_lists_what_its_ruleset_does_not_play(rules, left_out):
    made = encounter(rules, hero(attack=[BOMB], temp_hp=5, modifiers=["+1d6 damage"]), foe())
    assert made.not_modelled().get("Hero") == left_out
