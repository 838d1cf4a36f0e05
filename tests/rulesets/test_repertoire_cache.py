import pytest

from scathe import library
from scathe.rulesets import load_ruleset
from scathe.rulesets.repertoire import Repertoire, abilities_of

WIZARD = library.hero("wizard", 7)


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("toughness", {"lethality": 3, "hero_bonus": 2, "check": "static", "resist_with": "armor", "wounds": True}),
        ("soak", {"lethality": 3, "hero_bonus": 2, "explode": True}),
    ],
)
def test_no_option_changes_an_ability(rules, options):
    ruleset = load_ruleset(rules)
    assert abilities_of(ruleset, WIZARD).powers == Repertoire(ruleset.with_options(options), WIZARD).powers


def test_a_house_condition_reaches_a_stat_block_that_was_read_before():
    ruleset = load_ruleset("pf2e-hp")
    harsher = ruleset.changed(conditions={"frightened": {"modifiers": ["-2 status to attack"]}})
    assert abilities_of(ruleset, WIZARD).powers != abilities_of(harsher, WIZARD).powers
