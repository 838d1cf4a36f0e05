"""Every command's form, filled in and sent as a GM would."""

import json

from playwright.sync_api import expect

from scathe.web.views.command_forms import command_forms
from tests.web.pointing import button, changing

FORMS = {
    "start": {'["initiative", "Brannoc"]': "40"},
    "attack": {"attacker": "Brannoc", "target": "River Troll", "dice[]": "15 3", "modifiers.attack": "1"},
    "reroll": {"dice[]": "2"},
    "volley": {"attackers[]": "Lookout 1", "targets[]": "Oriel", "outcome.attack": "miss"},
    "power": {"user": "Tamsin", "power": "Spark", "targets[]": "Lookout 2"},
    "action": {"user": "Brannoc", "action": "trip", "targets[]": "Lookout 2"},
    "ability": {"user": "River Troll", "ability": "Gurgle"},
    "affliction": {"name": "Mud Fever", "stage": "1", "targets[]": "Lookout 2"},
    "check": {"check": "will", "dc": "15", "targets[]": "Oriel"},
    "roll": {"amount": "2d6+3"},
    "temp_hp": {"amount": "5", "targets[]": "Brannoc"},
    "area": {"amount": "1", "targets[]": "Lookout 3"},
    "damage": {"amount": "30", "type": "fire", "targets[]": "Sela"},
    "fall": {"feet": "10", "targets[]": "Oriel"},
    "first_aid": {"target": "Sela", "medic": "Oriel", "dice[]": "15"},
    "wake": {"targets[]": "Sela"},
    "heal": {"amount": "2d8", "targets[]": "Sela"},
    "treat": {"target": "Sela", "dc": "20", "battle": "true"},
    "condition": {"name": "persistent", "type": "acid", "value": "3", "targets[]": "Tamsin"},
    "assist": {"target": "Tamsin"},
    "effect": {"name": "Bless", "targets[]": "Oriel", "modifiers.attack": "1", "rounds": "2"},
    "shield": {"target": "Brannoc"},
    "noise": {"dc": "12"},
    "note": {"text": "The ford runs red."},
    "delay": {},
    "act": {"target": "Brannoc"},
    "next": {},
    "move": {"target": "Oriel", "before": "Brannoc"},
    "turn": {"target": "Tamsin"},
    "leave": {"targets[]": "River Troll"},
    "wait": {"minutes": "5"},
    "rest": {"kind": "night"},
    "aftermath": {},
    "patch_up": {"medic": "Oriel"},
    "wound": {"target": "Oriel", "name": "split lip"},
}
_OPEN_EVERY_FOLD = "(dialog) => dialog.querySelectorAll('details').forEach((each) => (each.open = true))"


def fill(dialog, name, value):
    fields = dialog.locator(f"[name={json.dumps(name)}]")
    if fields.first.get_attribute("type") == "checkbox":
        fields.and_(dialog.locator(f'[value="{value}"]')).check()
    elif fields.evaluate("(field) => field.nodeName") == "SELECT":
        fields.select_option(value)
    else:
        fields.fill(value)


def test_every_command_can_be_given_by_pointer(serve, visit):
    assert FORMS.keys() == command_forms().keys()
    table = serve("ambush", "--rules", "toughness")
    fever = {"name": "Mud Fever", "dc": 10, "rounds": 1, "stages": [["sickened 1"]]}
    table.do("edit", target="River Troll", stats={"abilities": [{"name": "Gurgle"}], "affliction": [fever]})
    gm = visit(table.gm_link)
    gm.on("dialog", lambda question: question.accept())
    dialog = gm.get_by_role("dialog")
    for do, fields in FORMS.items():
        if do == "aftermath":
            table.do("leave", targets=["foes"])
        title = command_forms()[do].title
        button(gm, "All commands").click()
        button(dialog, title).click()
        expect(dialog.get_by_role("heading", level=2)).to_have_text(title)
        dialog.evaluate(_OPEN_EVERY_FOLD)
        for name, value in fields.items():
            fill(dialog, name, value)
        with changing(gm):
            button(dialog, title).click()
        assert gm.locator("#notice").text_content() == "", do
    order = table.state()["order"]
    assert order.index("Oriel") + 1 == order.index("Brannoc")
    assert "split lip" in table.state()["combatants"]["Oriel"]["wounds"]


def test_a_spells_called_damage_is_still_doubled_and_halved_by_saves(serve, visit):
    gm = visit(serve("ambush", "--rules", "toughness").gm_link)
    gm.get_by_label("Attacker").select_option("Tamsin")
    gm.get_by_role("button", name="Fan of flame").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Damage rolled").fill("14")
    for target in ("Lookout 1", "River Troll"):
        fill(dialog, "targets[]", target)
    dialog.get_by_label("Lookout 1’s save").select_option("critical failure")
    dialog.get_by_label("River Troll’s save").select_option("success")
    button(dialog, "Use Fan of flame").click()
    expect(gm.get_by_role("log")).to_contain_text("damage 28")
    expect(gm.get_by_role("log")).to_contain_text("damage 12")
