"""An ability that cannot be played is refused when it is loaded, with where it is and what is wrong."""

import pytest

from scathe import ScatheError
from scathe.rulesets import house_rules
from tests.making import encounter, foe, hero

STRIKE = {"name": "Bite", "bonus": 5, "damage": 5}


def power(**keys):
    return {"power": [{"name": "Hex"} | keys]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (power(effects=["slowed 1 for a while"]), "power 'Hex'.*not a length of time"),
        (power(effects=["2d6 poisn"]), "power 'Hex'.*poison"),
        (power(effects=["frightend 1"]), "power 'Hex'.*frightened"),
        (power(effects=["frightened 1000"]), "power 'Hex'.*from 1 to 100"),
        (power(effects=["+1 status to luck"]), "power 'Hex'.*number to modify"),
        (power(effects=["dazzled until it saves"]), "power 'Hex'.*no save to repeat"),
        (power(effects=["dazzled while dying"]), "power 'Hex'.*nothing can last while 'dying'"),
        (power(effects=["if prone: half damage"]), "power 'Hex'.*a share cannot depend"),
        (power(effects=["prone"], lasts="a while"), "a while.*is not a duration"),
        (power(effects=["prone"], dc_higher_for={"plant": 2}), "'dc_higher_for' is for a save"),
        (power(damage=5, requires=["target dying"]), "power 'Hex'.*cannot be required"),
        (power(damage=5, requires=["target pron"]), "power 'Hex'.*prone"),
        (power(strikes=["Claw"]), "power 'Hex'.*Claw"),
        (power(trigger="hit", actions=0, strikes=["melee"]), "could set itself off without end"),
        (power(strikes=1, actions=0) | {"attack": [STRIKE | {"on_hit": ["Hex"]}]}, "set it off again without end"),
        ({"attack": [STRIKE | {"on_hit": ["Marsh Venom"]}]}, "Bite.*Marsh Venom"),
        ({"reactions": ["reactive strik"]}, "reactions.*Reactive Strike"),
        ({"reactions": ["grab"]}, "has no trigger"),
        ({"conditions": ["2d6 fire"]}, "conditions.*only conditions and modifiers"),
        ({"modifiers": ["prone"]}, "modifiers.*is not a modifier"),
        ({"affliction": [{"name": "Rot", "dc": 15, "stages": [["Rot"]]}]}, "affliction 'Rot'"),
    ],
)
def test_a_bad_ability_is_refused(keys, message):
    with pytest.raises(ScatheError, match=message):
        encounter("pf2e-hp", hero(**keys), foe())


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"conditions": {"hexed": {"modifiers": ["prone"]}}}, "hexed.*is not a modifier"),
        ({"conditions": {"hexed": {"implies": ["jinxed"]}}}, "hexed.*jinxed"),
        ({"conditions": {"hexed": {"decays": "often"}}}, "hexed.*often"),
        ({"conditions": {"dying": {"valued": True}}}, "another name"),
        ({"conditions": {f"hex{letter * size}": {} for letter in "abcde" for size in range(1, 6)}}, "too many"),
        ({"action": [{"name": "Taunt", "effects": ["frightend 1"]}]}, "Taunt.*frightened"),
        ({"ability": [{"name": "Taunt", "effects": ["slowed 1 for a while"]}]}, "Taunt.*length of time"),
    ],
)
def test_bad_house_rules_are_refused_before_anyone_uses_them(rules, message):
    with pytest.raises(ScatheError, match=message):
        house_rules({"extends": "pf2e-hp"} | rules)


def test_conditions_may_imply_each_other():
    conditions = {"hexed": {"implies": ["jinxed"]}, "jinxed": {"implies": ["hexed"], "modifiers": ["-1 to ac"]}}
    ruleset = house_rules({"extends": "pf2e-hp", "conditions": conditions})
    made = encounter("pf2e-hp", hero(), foe()).under(ruleset).changed(combatants=[hero(conditions=["hexed"]), foe()])
    assert len(made.stats[0].starts_with[0].condition.modifiers) == 1
