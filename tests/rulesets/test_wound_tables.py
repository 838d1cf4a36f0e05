import re
from typing import get_args

import pytest

from scathe.errors import ScatheError
from scathe.lab.tuning.house_file import house_file
from scathe.roster.bodies import Body
from scathe.rules.effects.definitions import Behaviour
from scathe.rules.numbers import CHECKS_AGAINST_HARM, Number
from scathe.rules.state_in_words import effects_of_wound
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets import house_rules, load_ruleset
from scathe.rulesets.wound_tables import wounds_of_body
from scathe.table.narration.phrasebook import phrases

BALANCED, HARSH = load_ruleset("toughness-balanced"), load_ruleset("soak-harsh")
BODIES = get_args(Body)


def every_wound(ruleset, bodies=BODIES):
    return [wound for body in bodies for choices in wounds_of_body(ruleset, body) for wound in choices.wounds]


def row(ruleset, damage_type, body="person"):
    wounds = wounds_of_body(ruleset, body)[DAMAGE_TYPES.index(damage_type)].wounds
    return [(wound.name, effects_of_wound(wound)) for wound in wounds]


def with_row(effects, **keys):
    rows = [{"wounds": [{"name": "nick", "effects": effects}]} | keys]
    return house_rules({"extends": "toughness-balanced", "wound_table": rows})


def test_every_wound_adds_to_a_condition_so_that_a_second_is_worse_than_one():
    assert all(any(change.condition.valued for change in wound.changes) for wound in every_wound(BALANCED))


def test_no_single_wound_takes_a_casters_turn():
    for change in (change for wound in every_wound(BALANCED) for change in wound.changes):
        assert change.condition.behaviour == Behaviour.NORMAL
        assert change.condition.actions_lost + change.condition.actions_lost_per_value * change.amount.flat <= 1


@pytest.mark.parametrize("body", BODIES)
def test_the_first_wounds_of_the_common_types_all_differ(body):
    types = ("bludgeoning", "piercing", "slashing", "fire", "cold", "electricity", "acid", "sonic", "poison", "mental")
    assert len({row(BALANCED, damage_type, body)[0][1] for damage_type in types}) == len(types)


def test_every_maiming_does_something_but_leaves_defense_and_soak_alone():
    for wound in every_wound(HARSH):
        [change] = wound.changes
        assert change.condition.numbers
        assert not change.condition.numbers & (Number.DEFENSE | CHECKS_AGAINST_HARM)


def test_the_narration_has_words_for_each_built_in_wound():
    assert {wound.name for wound in every_wound(BALANCED) + every_wound(HARSH)} <= phrases("wounds")["told"].keys()


def test_a_shapeless_body_is_never_told_to_have_parts():
    names = {wound.name for ruleset in (BALANCED, HARSH) for wound in every_wound(ruleset, ["other"])}
    sentences = " ".join(sentence for name in names for sentence in phrases("wounds")["told"][name])
    assert not re.findall(r"\b(arm|hand|leg|head|eye|skin|blood|bone|muscle|breath)s?\b", sentences)


def test_a_row_of_house_rules_replaces_only_what_it_names():
    ruleset = with_row(["-1 to attack", "dazzled"], types="Slashing", bodies=["person"])
    assert row(ruleset, "slashing") == [("nick", "dazzled, -1 to attack")]
    assert row(ruleset, "slashing", "beast") == row(BALANCED, "slashing", "beast")
    assert row(ruleset, "fire") == row(BALANCED, "fire")


def test_a_row_that_names_nothing_replaces_the_whole_table():
    assert {wound.name for wound in every_wound(with_row([]))} == {"nick"}


@pytest.mark.parametrize(
    "phrase", ["clumsy 1 for 1 round", "clumsy 1d4", "2d6 fire", "1 persistent bleed", "prone", "dead", "grabbed"]
)
def test_a_phrase_that_cannot_last_as_a_wound_is_refused(phrase):
    with pytest.raises(ScatheError, match="wound_table, nick: a wound cannot give"):
        with_row([phrase])


def test_a_wound_with_too_many_effects_is_refused():
    with pytest.raises(ScatheError, match="at most 3"):
        with_row(["clumsy 1", "enfeebled 1", "drained 1", "dazzled"])


def test_a_ruleset_without_wounds_refuses_a_table_of_them():
    with pytest.raises(ScatheError, match="pf2e-hp has none"):
        house_rules({"extends": "pf2e-hp", "wound_table": [{"wounds": [{"name": "nick"}]}]})


def test_a_saved_house_rules_file_keeps_the_table():
    ruleset = with_row(["clumsy 1", "-1 to attack"], types=["fire", "acid"])
    assert house_rules(house_file(ruleset)).wound_table == ruleset.wound_table
