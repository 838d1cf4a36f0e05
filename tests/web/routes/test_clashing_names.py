"""Saving from a page loses nothing that has the same name."""

from scathe.library import built_in


def test_house_rules_saved_as_grim_are_kept_beside_those_called_grim(gm, campaign):
    gm.change("/rules", then="save", name="Grim", rules="toughness", options={"lethality": "3"})
    answer = gm.change("/rules", then="save", name="grim", rules="toughness", options={"lethality": "1"})
    assert answer["notice"] == "Saved as grim 2."
    assert {rules.name: rules.options.lethality for rules in campaign.house_rules.all()} == {"Grim": 3, "grim 2": 1}


def test_a_changed_wizard_5_is_kept_beside_a_changed_wizard_1(gm, campaign):
    for level in (1, 5):
        changed = built_in(f"wizard {level}").changed(ac=30 + level)
        gm.change("/creatures/save", to="library", name=changed.source, block=changed.as_table())
    assert [(entry.level, entry.ac) for entry in campaign.library.all()] == [(1, 31), (5, 35)]
