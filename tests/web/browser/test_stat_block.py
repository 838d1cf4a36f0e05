"""The stat block's buttons and the offers, each with the number of presses or keys that it takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.pointing import button, changing, going, row_of, typed
from tests.web.vault import ORDER, RATS, vault

WREN, OSRIC = "Wren (Level 3)", "Osric (Level 3)"


@pytest.fixture
def table(serve):
    table = serve()
    table.do("open", encounter=vault().as_table())
    table.do("start", order=ORDER)
    return table


@pytest.fixture
def gm(table, visit):
    return visit(table.gm_link)


def aim_at(page, name):
    button(page, name).click()
    expect(button(page, name)).to_have_attribute("aria-pressed", "true")


def use(page, name, within="Stat block"):
    with changing(page):
        page.get_by_label(within, exact=True).get_by_role("button", name=name).first.click()


def latest(page):
    return page.get_by_role("log").get_by_role("listitem").first


def test_a_strike_a_skill_action_or_a_spell_takes_two_presses(gm):
    for target, name, told in (
        ("Rat 1", "Knife", "Wren attacks Rat 1 with Knife"),
        ("Rat 2", "Demoralize", "Wren uses Demoralize on Rat 2"),
        ("Rat 3", "Trip", "Wren uses Trip on Rat 3"),
        ("Rat 4", "Dread", "Wren uses Dread on Rat 4"),
    ):
        aim_at(gm, target)
        use(gm, name)
        expect(latest(gm)).to_contain_text(told)
    expect(gm.get_by_role("img", name="rank-1: 2 of 3 left")).to_be_visible()


def test_a_song_for_all_allies_takes_one_press_and_one_pip(table, gm):
    use(gm, "Anthem")
    assert table.state()["combatants"][OSRIC]["effects"]
    expect(gm.get_by_role("group", name="2 of 3 actions left")).to_be_visible()


def test_a_pip_is_spent_or_given_back_by_hand(gm):
    for pip, left in (("Action 2", 1), ("Action 3", 3)):
        use(gm, pip)
        expect(gm.get_by_role("group", name=f"{left} of 3 actions left")).to_be_visible()
    for is_left in ("false", "true"):
        use(gm, "Reaction")
        expect(button(gm, "Reaction")).to_have_attribute("aria-pressed", is_left)


def test_an_area_on_five_takes_seven_presses_or_three_for_a_whole_side(table, gm):
    foes, dialog = ["Lurker", *(f"Rat {number}" for number in range(1, 5))], gm.get_by_role("dialog")
    for ticks in ([dialog.get_by_role("checkbox", name=foe) for foe in foes], [button(gm, "All of the foes")]):
        button(gm, "Blaze").click()
        for tick in ticks:
            tick.click()
        with changing(gm):
            button(gm, "Use Blaze").click()
        expect(latest(gm).get_by_text("against DC 19")).to_have_count(5)


def test_after_healing_an_ally_the_next_strike_is_aimed_at_an_enemy(gm):
    aim_at(gm, "Osric")
    use(gm, "Mend")
    expect(latest(gm)).to_contain_text("Wren uses Mend on Osric")
    use(gm, "Knife")
    expect(latest(gm)).to_contain_text("Wren attacks Lurker")


def test_real_dice_in_the_attack_form_go_to_the_button_that_is_pressed(gm):
    gm.get_by_label("d20 shows").fill("13")
    use(gm, "Demoralize")
    expect(latest(gm)).to_contain_text("Intimidation 23")
    expect(gm.get_by_label("d20 shows")).to_have_value("")
    gm.get_by_label("d20 shows").fill("4")
    button(gm, "Sting").click()
    expect(gm.get_by_role("dialog").get_by_label("Damage rolled")).to_be_visible()


def test_a_grab_a_champions_reaction_and_a_stage_of_poison_take_one_press_each(table, gm):
    typed(gm, "n")
    use(gm, "Bite")
    hurt = table.state()["combatants"][WREN]["hp"]
    use(gm, "Guard", within="Offers")
    assert table.state()["combatants"][WREN]["hp"] == hurt + 5
    use(gm, "Grab on Wren", within="Offers")
    expect(row_of(gm, "Wren")).to_contain_text("restrained")

    typed(gm, "turn wren")
    expect(gm.get_by_label("Offers").get_by_role("button", name="Escape")).to_be_visible()
    expect(gm.get_by_label("Due now")).to_contain_text("Wren saves against Fen Venom")
    with changing(gm):
        button(gm, "Next turn").click()
    assert table.state()["combatants"][WREN]["afflictions"] == {"Fen Venom": 4}


def test_a_reactive_strike_at_a_move_that_the_table_cannot_see_takes_one_press(gm):
    typed(gm, "n")
    use(gm, "Reactive Strike", within="Offers")
    expect(latest(gm)).to_contain_text("Osric attacks Lurker with Sword")
    expect(gm.get_by_label("Offers")).to_have_count(0)


def test_the_dc_and_the_dice_of_an_ability_that_is_not_played_roll(table, gm):
    typed(gm, "n")
    use(gm, "DC 21 Reflex")
    expect(latest(gm)).to_contain_text("against DC 21")
    use(gm, "2d6 acid", within="Offers")
    expect(latest(gm)).to_contain_text("Wren faces 2d6 acid damage (Mud Spit)")


def test_an_effect_is_saved_used_again_by_pointer_and_by_keyboard_and_forgotten(table, gm):
    typed(gm, "effect osric hex attack-2 for 3 rounds")
    button(gm, "Save this effect").click()
    with changing(gm):
        button(gm, "Save").click()
    aim_at(gm, "Lurker")
    button(gm, "Condition").click()
    use(gm, "hex", within="Saved effects")
    typed(gm, "effect wren hex")
    expect(gm.get_by_label("Stat block").get_by_role("button", name="Knife +7")).to_be_visible()
    assert table.state()["combatants"]["Lurker"]["effects"] == table.state()["combatants"][OSRIC]["effects"]

    gm.on("dialog", lambda question: question.accept())
    button(gm, "Use hex on several, or forget it").click()
    button(gm, "Forget it").click()
    expect(gm.get_by_label("Saved effects")).to_have_count(0)


def test_ending_the_fight_and_patching_the_party_up_take_two_presses(table, gm):
    typed(gm, "dmg party 20")
    typed(gm, "foes dead")
    with going(gm):
        button(gm, "End the fight").click()
    with changing(gm):
        button(gm, "Patch everyone up").click()
    expect(latest(gm)).to_contain_text("It takes")
    assert [hero["hp"] for hero in table.state()["combatants"].values()] == [400, 400]


@pytest.mark.parametrize("screen", [{"height": 500}, {"width": 390, "height": 500}], ids=["laptop", "phone"])
def test_the_present_turn_stays_in_view_however_the_order_is_scrolled(table, visit, screen):
    gm = visit(table.gm_link, **screen)
    button(gm, "Rat 4").scroll_into_view_if_needed()
    expect(button(gm, "Lurker")).not_to_be_in_viewport(ratio=1)
    expect(button(gm, "Wren")).to_be_in_viewport(ratio=1)


def test_escape_closes_an_untouched_form_and_warns_before_it_discards_a_half_filled_one(gm):
    dialog = gm.get_by_role("dialog")
    for is_filled in (False, True):
        button(gm, "Blaze").click()
        expect(dialog).to_be_visible()
        if is_filled:
            dialog.get_by_label("Damage rolled").fill("11")
            gm.keyboard.press("Escape")
            expect(gm.locator("#notice")).to_contain_text("Press Escape again")
            expect(dialog.get_by_label("Damage rolled")).to_have_value("11")
        gm.keyboard.press("Escape")
        expect(gm.locator("dialog")).to_have_count(0)


def test_the_texts_of_spells_open_at_a_press_and_stay_open_after_a_reload(gm):
    gm.get_by_text("What each spell does").click()
    text = gm.get_by_text("The target sees its own grave.")
    expect(text).to_be_visible()
    expect(gm).to_have_url(re.compile("spells=open"))
    gm.reload()
    expect(text).to_be_visible()
    gm.get_by_text("What each spell does").click()
    expect(text).to_have_count(0)


def test_unchanged_rows_stay_when_what_is_around_them_is_drawn_anew(table, gm):
    gm.evaluate("document.querySelector('.order').prepend(...Array.from('abc', () => document.createElement('hr')))")
    typed(gm, "rat 2 frightened 1")
    expect(row_of(gm, "Rat 2")).to_contain_text("frightened 1")
    expect(gm.locator("li.row .name")).to_have_count(len(table.state()["order"]))


def test_the_next_in_the_order_is_in_view_below_the_present_turn(table, visit):
    table.do("join", combatant=RATS | {"name": "Bat", "count": 30})
    gm = visit(table.gm_link)
    typed(gm, "turn bat 20")
    for name in ("Bat 20", "Bat 21"):
        expect(button(gm, name)).to_be_in_viewport(ratio=0.9)


def test_on_a_tablet_a_fights_summary_is_in_view_as_it_ends(table, visit):
    table.do("end")
    gm = visit(table.gm_link.replace("/?", "/party?"), width=1180, height=820)
    expect(gm.get_by_role("heading", name="The fight ended undecided")).to_be_in_viewport()
