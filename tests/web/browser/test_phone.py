"""A player's phone, on a second address of this machine."""

import sys

import pytest
from playwright.sync_api import expect

from tests.web.conftest import ORDER
from tests.web.pointing import button, changing, typed

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")

SECOND_ADDRESS = "127.0.0.2"
WIDTH, HEIGHT = 390, 780
FLARE = {"name": "Flare", "save": "reflex", "dc": 19, "damage": "2d6", "type": "fire", "traits": ["area"], "uses": 1}
CHEER = {"name": "Cheer", "actions": 0, "affects": "self", "text": "It lifts the heart."}


@pytest.fixture
def shared_table(serve):
    table = serve("ambush", "--rules", "toughness", "--share", "--host", SECOND_ADDRESS)
    table.do("edit", target="Brannoc", stats={"power": [FLARE, CHEER], "reactions": ["nimble dodge"]})
    table.do("start", order=ORDER)
    return table


@pytest.fixture
def gm(shared_table, visit):
    return visit(shared_table.gm_link)


@pytest.fixture
def phone(gm, visit):
    """Brannoc's player, who has followed the link that the GM's page shows."""
    button(gm, "Players").click()
    link = gm.get_by_role("dialog").get_by_role("link").get_attribute("href")
    page = visit(link, width=WIDTH, height=HEIGHT, has_touch=True, is_mobile=True)
    button(page, "Brannoc").tap()
    expect(page.get_by_label("Your character")).to_contain_text("Brannoc")
    return page


def allow(gm, phone):
    with changing(gm):
        gm.get_by_label("Players take their own turns").check()
    gm.keyboard.press("Escape")
    expect(button(phone, "End turn")).to_be_visible()


def open_move(phone, name):
    phone.get_by_label("Brannoc’s actions").get_by_role("button", name=name).first.tap()
    return phone.get_by_role("form", name=name)


def tap_with_a_thumb(control):
    box = control.bounding_box()
    assert box["height"] >= 44
    assert HEIGHT / 2 < box["y"] < HEIGHT - 44
    control.tap()


def test_a_phone_on_the_second_address_reads_its_sheet_but_cannot_act_or_reach_the_gms_page(shared_table, phone):
    assert phone.url.startswith(f"http://{SECOND_ADDRESS}:")
    shared_table.do("damage", target="Brannoc", amount=20, type="slashing")
    expect(phone.get_by_label("Your character")).to_contain_text("It is a rank of Bloodied")
    expect(phone.get_by_label("Your character")).to_contain_text("If you are hit now")
    cheer = open_move(phone, "Cheer")
    expect(cheer).to_contain_text("It lifts the heart.")
    expect(cheer.get_by_role("button")).to_have_count(1)
    expect(button(phone, "End turn")).to_be_hidden()
    assert phone.goto(f"http://{SECOND_ADDRESS}:{shared_table.port}/").status == 401


def test_a_whole_turn_and_a_reaction_with_one_thumb(shared_table, gm, phone):
    allow(gm, phone)
    strike = phone.locator(".move-buttons b").first.inner_text()
    tap_with_a_thumb(open_move(phone, strike).get_by_role("button", name="Lookout 3"))
    phone.get_by_label("Your die shows").fill("2")
    phone.wait_for_timeout(600)  # Any sooner, a second tap in the same place is a double tap, which the page ignores.
    tap_with_a_thumb(button(phone, "Send"))
    expect(gm.get_by_role("log")).to_contain_text("Brannoc attacks Lookout 3")
    # The phone is drawn after the GM's page, and a tap that comes while its buttons move can miss.
    expect(phone.locator("#turn").get_by_label("Actions left: 2.")).to_be_visible()

    button(phone, "The table rolls").tap()
    expect(button(phone, "The table rolls")).to_have_attribute("aria-pressed", "true")
    flare = open_move(phone, "Flare")
    for name in ("Lookout 1", "Lookout 2"):
        flare.get_by_role("checkbox", name=name).tap()
    tap_with_a_thumb(button(flare, "Use Flare"))
    expect(gm.get_by_role("log")).to_contain_text("Brannoc uses Flare on Lookout 1")
    expect(phone.locator("#turn").get_by_label("Actions left: 0.")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= WIDTH

    tap_with_a_thumb(button(phone, "End turn"))
    expect(gm.get_by_role("heading", level=1)).to_contain_text("River Troll")
    typed(gm, "troll > bran : 15")
    tap_with_a_thumb(button(phone, "Use Nimble Dodge"))
    expect(phone.get_by_label("Reaction not available")).to_be_visible()


def test_a_stray_tap_neither_ends_the_turn_nor_presses_what_lies_behind_a_move(shared_table, gm, phone):
    allow(gm, phone)
    button(phone, "End turn").tap()  # Playwright says no to the question.
    box = button(phone, "Let go").bounding_box()
    cheer = open_move(phone, "Cheer")
    phone.evaluate("scrollTo(0, 0)")
    phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(cheer).to_be_hidden()
    button(open_move(phone, "Cheer"), "Use Cheer").tap()
    expect(gm.get_by_role("log")).to_contain_text("Brannoc uses Cheer")
    expect(cheer).to_be_hidden()
    assert shared_table.state()["turn"] == "Brannoc"


def test_a_player_delays_comes_back_flanks_and_spends_a_hero_point(shared_table, gm, phone):
    shared_table.do("edit", target="Brannoc", hero_points_left=1)
    allow(gm, phone)
    phone.on("dialog", lambda question: question.accept())
    button(phone, "The table rolls").tap()
    tap_with_a_thumb(button(phone, "Delay"))
    tap_with_a_thumb(button(phone, "Act after this turn"))
    button(gm, "Next: Brannoc").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Your turn")

    strike = open_move(phone, phone.locator(".move-buttons b").first.inner_text())
    strike.get_by_label("I am flanking it").tap()
    strike.get_by_role("button", name="River Troll").tap()
    expect(gm.get_by_role("log")).to_contain_text("off-guard")
    tap_with_a_thumb(button(phone, "Hero Point: reroll the attack"))
    expect(gm.get_by_role("log")).to_contain_text("Brannoc spends a Hero Point")
    expect(phone.get_by_role("button", name="Hero Point")).to_have_count(0)
