"""What is entered on the GM's page or on a phone is used."""

import pytest
from playwright.sync_api import expect

from tests.web.pointing import button, changing, typed

FLAMING_SWORD = {"name": "Sword", "bonus": 12, "damage": "2d8+4", "type": "slashing", "plus": {"fire": "1d6"}}


@pytest.fixture
def gm(table, visit):
    return visit(table.gm_link)


@pytest.fixture
def phone(table, visit):
    page = visit(table.players_link, width=390)
    button(page, "Sela").click()
    expect(page.get_by_label("Your character")).to_be_visible()
    return page


def log_of(page):
    return page.get_by_role("log")


def press(page, *names):
    """Press buttons that stay down, such as a target or a modifier."""
    for name in names:
        button(page, name).click()
        expect(button(page, name)).to_have_attribute("aria-pressed", "true")


def answer(phone, question, box, value):
    expect(phone.get_by_role("heading", name=question)).to_be_visible()
    phone.get_by_label(box).fill(value)
    button(phone, "Send").click()


@pytest.mark.parametrize(
    ("box", "values"), [("Your die shows", ["20", "4", "3", "5"]), ("Or total with bonus", ["30", "8", "3", "5"])]
)
def test_a_critical_hit_on_a_phone_is_the_same_by_faces_and_by_totals_with_a_secret_effect(gm, phone, box, values):
    typed(gm, "effect sela curse attack-2 damage+1 secret")
    typed(gm, "sela > troll sneak")
    answer(phone, "roll attack: d20+10", box, values[0])
    expect(phone.get_by_text("Critical hit")).to_be_visible()
    expect(phone.get_by_text("The table doubles it")).to_be_visible()
    questions = ("piercing damage: d6+4", "sneak attack: d6", "deadly damage: d8")
    for question, value in zip(questions, values[1:], strict=True):
        answer(phone, question, box, value)
    expect(log_of(gm)).to_contain_text("attack 28")
    expect(log_of(gm)).to_contain_text("damage 29")


def test_a_phone_is_told_why_a_total_is_impossible_and_takes_dice_with_plus_signs(table, gm, phone):
    table.do("edit", target="Sela", stats={"attack": FLAMING_SWORD | {"damage": "3d6", "plus": {}}})
    table.do("attack", attacker="Sela", target="River Troll", ask="Sela")
    answer(phone, "roll attack", "Or total with bonus", "155")
    expect(phone.locator("#notice")).to_contain_text("give a total from 13 to 32")
    answer(phone, "roll attack", "Or total with bonus", "22")
    answer(phone, "damage: 3d6", "Your dice add up to", "3+4+5")
    expect(log_of(gm)).to_contain_text("damage 12")


def test_a_hidden_heros_player_is_asked_for_its_roll_and_for_its_reroll(gm, phone):
    typed(gm, "hide sela")
    typed(gm, "sela > troll")
    answer(phone, "roll attack", "Your die shows", "2")
    expect(log_of(gm)).to_contain_text("misses")
    typed(gm, "reroll hero")
    answer(phone, "roll attack", "Your die shows", "3")
    expect(log_of(gm)).to_contain_text("attack 13")


def test_a_roll_that_was_typed_while_the_server_restarted_with_a_new_secret_is_taken(serve, visit):
    table = serve("ambush", "--rules", "toughness", secret="")
    phone = visit(table.players_link)
    button(phone, "Sela").click()
    table.do("attack", attacker="Sela", target="River Troll", ask="Sela")
    phone.get_by_label("Your die shows").fill("15")
    old_link = table.gm_link
    table.kill()
    expect(phone.get_by_text("Connection lost")).to_be_visible()
    table.start()
    expect(phone.get_by_text("Connection lost")).to_be_hidden()
    button(phone, "Send").click()
    expect(phone.get_by_role("heading", name="roll piercing damage")).to_be_visible()
    assert table.gm_link != old_link


def test_a_strike_of_two_types_has_a_box_for_each(table, gm):
    table.do("edit", target="Brannoc", stats={"attack": FLAMING_SWORD})
    press(gm, "Lookout 1")
    for box, value in {"d20 shows": "10", "Slashing damage": "15", "Fire damage": "3"}.items():
        gm.get_by_label(box).fill(value)
    button(gm, "Attack Lookout 1").click()
    expect(log_of(gm)).to_contain_text("damage 18")


def test_damage_entered_for_an_attack_that_misses_does_not_hold_up_the_gm(gm):
    gm.get_by_label("d20 shows").fill("2")
    gm.get_by_role("spinbutton", name="Damage").fill("9")
    button(gm, "Attack River Troll").click()
    expect(log_of(gm)).to_contain_text("Not used, since the attack missed: the slashing total 9")
    typed(gm, "sela > troll : n2 n4")
    expect(log_of(gm)).to_contain_text("Not used, since the attack missed: the face 4")


def test_dice_left_in_the_attack_form_do_not_pass_to_the_next_combatant(gm):
    gm.get_by_label("d20 shows").fill("17")
    with changing(gm):
        button(gm, "Next turn").click()
    expect(gm.get_by_label("d20 shows")).to_have_value("")


def test_modifiers_that_were_pressed_apply_to_a_whole_group_and_so_does_its_penalty(gm):
    typed(gm, "turn lookout 1")
    press(gm, "Cover")
    for _ in range(2):
        with changing(gm):
            button(gm, "All 3 attack").click()
    expect(log_of(gm).get_by_text("cover 2")).to_have_count(3)
    expect(log_of(gm).get_by_text("5 multiple attacks")).to_have_count(3)


@pytest.mark.parametrize(
    ("attacker", "pressed", "opens", "sends", "told"),
    [
        ("sela", ["Flanked"], "More options", "Attack", ["2 off-guard", "sneak attack d6"]),
        ("sela", ["Sneak"], "More options", "Attack", ["sneak attack d6"]),
        ("tamsin", ["River Troll", "Cover"], "Spark", "Use Spark", ["+ cover 2) against DC 19"]),
    ],
)
def test_modifiers_that_were_pressed_carry_into_a_form(gm, attacker, pressed, opens, sends, told):
    typed(gm, f"turn {attacker}")
    press(gm, *pressed)
    button(gm, opens).click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_text("Real dice and overrides").click()
    dialog.get_by_label("The faces").fill("15" if attacker == "sela" else "")
    dialog.get_by_role("group", name="Add to").get_by_label("Damage").fill("1")
    button(dialog, sends).click()
    for words in told:
        expect(log_of(gm)).to_contain_text(words)


def test_modifiers_that_were_pressed_apply_to_a_spell_that_is_cast_at_once(gm):
    typed(gm, "turn oriel")
    press(gm, "Cover")
    button(gm, "Divine lance").click()
    expect(log_of(gm)).to_contain_text("AC 21 (19 + cover 2)")


def test_an_area_effect_takes_the_results_that_were_picked_with_no_save_or_dc(table, gm):
    press(gm, "Damage")
    button(gm, "Area effect").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Amount").fill("40")
    dialog.get_by_label("River Troll’s save").select_option("critical success")
    with changing(gm):
        button(dialog, "Area effect").click()
    assert table.state()["combatants"]["River Troll"]["conditions"] == {}


def test_raising_a_condition_or_persistent_damage_keeps_its_duration(gm):
    typed(gm, "troll sickened 1 for 2 rounds")
    typed(gm, "troll persistent 2 acid for 3 rounds")
    button(gm, "More about River Troll").click()
    for name in ("sickened", "persistent acid"):
        with changing(gm):
            button(gm, f"Raise {name}").click()
    expect(gm.get_by_role("dialog")).to_contain_text("sickened 2 until the start of Brannoc's turn in 2 rounds")
    expect(gm.get_by_role("dialog")).to_contain_text("persistent acid 3 for at most 3 more rounds")


@pytest.mark.parametrize("by", ["pointer", "keyboard"])
def test_four_quick_undos_are_four(table, gm, by):
    for _ in range(5):
        table.do("next")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Lookout 1’s turn")
    if by == "pointer":
        button(gm, "Undo").click(click_count=4)
    else:
        for _ in range(4):
            gm.keyboard.press("Control+z")
    expect(gm.get_by_role("heading", level=1)).to_have_text("River Troll’s turn")
    assert table.state()["turn"] == "River Troll"


def test_a_rest_in_the_middle_of_a_fight_is_queried(gm):
    gm.keyboard.type("rest\n")
    expect(gm.locator("#notice")).to_contain_text("the fight is not over")
    button(gm, "All commands").click()
    button(gm, "Rest").click()
    expect(gm.get_by_role("heading", name="Rest")).to_be_visible()
    questions = []
    gm.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    button(gm, "Rest").click()
    assert questions == ["The fight is not over. Rest anyway?"]


def test_a_click_outside_closes_an_untouched_form_and_keeps_a_half_filled_one(gm):
    dialog = gm.get_by_role("dialog")
    for name in ("More options", "More about Sela"):
        button(gm, name).click()
        expect(dialog).to_be_visible()
        gm.mouse.click(2, 2)
        expect(dialog).to_have_count(0)
    button(gm, "More about Sela").click()
    dialog.get_by_label("New name").fill("Selanne")
    gm.mouse.click(2, 2)
    expect(gm.locator("#notice")).to_contain_text("still here")
    expect(dialog.get_by_label("New name")).to_have_value("Selanne")


def test_a_wrong_secret_is_said_to_be_wrong(table, visit):
    page = visit(table.gm_link)
    page.context.clear_cookies()
    page.goto(table.url)
    page.get_by_label("The secret").fill("a guess")
    button(page, "Come in").click()
    expect(page.get_by_text("That is not the secret")).to_be_visible()
