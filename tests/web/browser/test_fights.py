"""Whole fights in a real browser, with a player's page open beside the GM's."""

import re

from playwright.sync_api import expect

from tests.web.pointing import button, changing, going, row_of, typed

MAX_STEPS = 200


def restart(table, *pages):
    table.kill()
    for page in pages:
        expect(page.get_by_text("Connection lost")).to_be_visible()
    table.start()
    for page in pages:
        expect(page.get_by_text("Connection lost")).to_be_hidden()


def standing(state, is_hero):
    able = {name: each for name, each in state["combatants"].items() if (each["side"] == "party") == is_hero}
    return [name for name, each in able.items() if not each["conditions"].keys() & {"unconscious", "dead"}]


def test_a_toughness_fight_by_keyboard_alone(serve, visit):
    table = serve("ambush", "--rules", "toughness")
    gm, phone = visit(table.gm_link), visit(table.players_link, width=390)
    button(phone, "Sela").press("Enter")
    expect(phone.get_by_label("Your character")).to_contain_text("Sela")

    gm.keyboard.press("?")
    expect(gm.get_by_role("dialog")).to_contain_text("bran > ogre 2 : 23 11")
    gm.keyboard.press("Escape")
    expect(gm.get_by_role("dialog")).to_be_hidden()
    typed(gm, "start bran, troll, sela, oriel, tamsin, lookout")

    gm.keyboard.type("bran > riv")
    gm.keyboard.press("Tab")
    expect(gm.get_by_label("Command", exact=True)).to_have_value("bran > River Troll ")
    expect(gm.get_by_label("Exact odds")).to_contain_text("miss30%")
    typed(gm, ": 23 20")
    expect(row_of(gm, "River Troll")).to_contain_text("bloodied 1")
    expect(phone.get_by_role("listitem").filter(has_text="River Troll").last).to_contain_text("bloodied")
    with changing(gm):
        gm.keyboard.press("Control+z")
    expect(row_of(gm, "River Troll")).not_to_contain_text("bloodied 1")
    with changing(gm):
        gm.keyboard.press("Control+y")

    typed(gm, "next")
    typed(gm, "troll > sela : 25 27")
    expect(phone.get_by_label("Your character")).to_contain_text("dying 1")
    gm.reload()
    expect(row_of(gm, "Sela")).to_contain_text("dying 1")
    typed(gm, "area lookout 30 fire")
    while not table.state()["waiting"]:
        typed(gm, "n")

    restart(table, gm, phone)
    expect(gm.get_by_role("status").filter(has_text="Waiting")).to_contain_text("Sela to roll recovery")
    with changing(gm):
        phone.get_by_label("Your die shows").fill("14")
        phone.keyboard.press("Enter")
    expect(phone.get_by_label("Your character")).to_contain_text("wounded 1")

    for _ in range(MAX_STEPS):
        state = table.state()
        if not (foes := standing(state, is_hero=False)):
            break
        if state["turn"] in standing(state, is_hero=True):
            typed(gm, f"> {foes[0]} : 26 30")
        typed(gm, "next")
    expect(gm.get_by_role("heading", level=1)).to_have_text("The party has won")
    with going(gm):
        gm.keyboard.type("end\n")
    expect(row_of(gm, "Sela")).to_contain_text("wounded 1")


def test_a_soak_fight_by_pointer(serve, visit):
    table = serve("--rules", "soak-harsh", "--set", "lethality=6")
    gm, phone = visit(table.gm_link, width=1024, height=768), visit(table.players_link, width=390)
    with going(gm):
        button(gm, "Try The duel on the bridge").click()
    button(gm, "Roll initiative").click()
    expect(gm.get_by_role("heading", level=1)).to_contain_text("’s turn")
    [hero] = standing(table.state(), is_hero=True)
    with changing(gm, "version"):
        button(phone, hero).click()
    answered = 0

    for step in range(MAX_STEPS):
        if step == 1:
            gm.reload()
            restart(table, gm, phone)
        with changing(gm):
            gm.locator("#attack button").click()
        while table.state()["waiting"]:
            asked = phone.locator("form.asked").get_attribute("id")
            with changing(gm):
                button(phone, "Roll for me").click()
            expect(phone.locator(f"#{asked}")).to_be_hidden()
            answered += 1
        if button(gm, "End the fight").is_visible():
            break
        with changing(gm):
            button(gm, "Next turn").click()

    assert step >= 1
    assert answered > 1
    expect(gm.get_by_role("log")).to_contain_text(re.compile(r"Soak DC \d+ .* against"))
    expect(phone.get_by_label("Turn order")).to_contain_text(re.compile("down|dead"))
    with going(gm):
        button(gm, "End the fight").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("The party")
