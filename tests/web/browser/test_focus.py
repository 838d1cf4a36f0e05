"""Where the focus is, and what is in sight, as a GM works."""

import pytest
from playwright.sync_api import expect

from tests.web.pointing import button, changing, typed


def test_called_initiative_is_typed_straight_into_its_form(serve, visit):
    table = serve("ambush")
    gm = visit(table.gm_link)
    button(gm, "Enter initiative").click()
    expect(gm.get_by_role("dialog").get_by_label("Brannoc")).to_be_focused()
    expect(gm.get_by_label("Together")).to_be_checked()
    typed(gm, "40")
    assert table.state()["turn"] == "Brannoc"


def test_after_real_dice_the_keys_are_commands_again_with_caps_lock_too(table, visit):
    gm = visit(table.gm_link)
    gm.get_by_label("Attack total").click()
    typed(gm, "23")
    expect(gm.get_by_label("Command", exact=True)).to_be_focused()
    for chord, count in (("Control+Z", 0), ("Meta+Shift+z", 1), ("Meta+z", 0)):
        with changing(gm):
            gm.keyboard.press(chord)
        expect(gm.get_by_role("log").get_by_text("attack 23")).to_have_count(count)


@pytest.mark.parametrize(("platform", "keys"), [("Win32", "Ctrl Z"), ("MacIntel", "⌘ Z")])
def test_the_hint_names_the_keyboards_own_key(table, visit, platform, keys):
    gm = visit(table.gm_link)
    gm.add_init_script(f"Object.defineProperty(navigator, 'platform', {{value: '{platform}'}})")
    gm.reload()
    expect(gm.locator(".hints")).to_contain_text(f"completes {keys} undoes", use_inner_text=True)


@pytest.mark.parametrize(
    ("screen", "result"),
    [
        ({"width": 1366, "height": 650}, "[role=log]"),
        ({"width": 1024, "height": 700}, ".latest"),
        ({"width": 390, "height": 660, "has_touch": True}, ".latest"),
    ],
    ids=["laptop", "tablet", "phone"],
)
def test_on_a_small_screen_the_attack_button_and_its_result_are_in_sight(table, visit, screen, result):
    gm = visit(table.gm_link, **screen)
    button(gm, "River Troll").click()
    for total in ("21", "22", "16"):
        gm.evaluate("document.querySelectorAll('.beside, .target, .log').forEach((pane) => (pane.scrollTop = 999))")
        gm.get_by_label("Attack total").fill(total)
        typed(gm, "")
    expect(gm.locator(result).get_by_text("attack 16")).to_be_in_viewport()
    expect(button(gm, "Attack River Troll")).to_be_in_viewport(ratio=1)


def test_dragging_the_dial_stays_within_safaris_limit_on_changes_of_address(table, visit):
    gm = visit(table.gm_link)
    gm.goto(f"{table.url}/rules")
    gm.wait_for_selector("html[data-connection=live]")
    changes = gm.get_by_label("Hero bonus").evaluate("""(dial) => {
        let changes = 0;
        const replaceState = history.replaceState.bind(history);
        history.replaceState = (...words) => (changes++, replaceState(...words));
        for (let step = 0; step <= 200; step++) {
            dial.value = step % 6;
            dial.dispatchEvent(new Event("input", { bubbles: true }));
        }
        return changes;
    }""")
    assert 0 < changes < 100
    expect(gm.get_by_role("heading", level=1)).to_contain_text("hero_bonus=2")
    expect(gm).to_have_url(f"{table.url}/rules?set.hero_bonus=2")
