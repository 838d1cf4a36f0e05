"""The party, its imports, its seats and its rules, as a GM meets them in the browser."""

import pytest
from playwright.sync_api import expect

from tests.table.cast import pathfinder
from tests.web.browsing import Table
from tests.web.pointing import button, changing, going, row_of, typed

COLUMNS = "name,side,class,level,ac,hp\n"


def with_heroes(serve, visit, *names):
    """A table whose party has these heroes, and the GM's browser on the Party page."""
    table = serve("--rules", "toughness")
    for name in names:
        table.do("join", combatant=pathfinder(name, "party") | {"class": "fighter"})
    gm = visit(table.gm_link)
    gm.goto(f"{table.url}/party")
    return table, gm


def drop(page, text, name="cast.csv"):
    files = page.evaluate_handle("new DataTransfer()")
    files.evaluate("(held, [text, name]) => void held.items.add(new File([text], name))", [text, name])
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    expect(page.get_by_role("dialog")).to_be_visible()


def press_highlighted(page):
    with changing(page):
        page.get_by_role("dialog").locator("button.primary").click()


def prepare_a_fight(table, gm):
    gm.goto(f"{table.url}/fights")
    with going(gm):
        button(gm, "Prepare a fight").click()
    with changing(gm):
        button(gm, "Add Brute (level 3)").click()


def click_and_go(page, name):
    with going(page):
        button(page, name).click()


def conditions(table):
    return {name: member["conditions"] for name, member in table.state()["combatants"].items()}


def test_what_is_done_on_the_party_page_during_a_pause_stays(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    typed(gm, "ilse bloodied 1")
    prepare_a_fight(table, gm)
    click_and_go(gm, "Play it")
    for command in ("start", "pause"):
        table.do(command)
    gm.goto(f"{table.url}/party")
    typed(gm, "ilse bloodied 0")
    gm.goto(f"{table.url}/fights")
    click_and_go(gm, "Resume New fight")
    expect(gm.get_by_role("log")).to_contain_text("Ilse: unhurt")
    table.do("end")
    assert conditions(table) == {"Ilse": {}}


@pytest.mark.slow
def test_an_example_named_at_the_command_line_leaves_the_party_alone(tmp_path):
    with Table(tmp_path / "campaign") as table:
        table.do("join", combatant=pathfinder("Ilse", "party"))
    with Table(tmp_path / "campaign", "bridge") as table:
        assert table.state()["order"] == ["Dame Ysolt", "The Heron"]
        assert table.do("end")["order"] == ["Ilse"]


def test_a_copied_example_leaves_the_party_and_the_rules_alone(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    gm.goto(f"{table.url}/fights")
    click_and_go(gm, "Copy The duel on the bridge")
    expect(gm.get_by_label("Combatants", exact=True)).to_contain_text("leaves your party as it is")
    click_and_go(gm, "Play it")
    assert table.do("end")["order"] == ["Ilse"]
    gm.goto(f"{table.url}/rules")
    expect(gm.get_by_role("heading", level=1)).to_have_text("toughness")


def test_a_tried_example_ends_in_a_summary_and_its_heroes_can_be_kept(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    click_and_go(gm, "Try Ambush at the ford")
    table.do("start")
    table.do("condition", target="Sela", name="bloodied", value=1)
    with changing(gm):
        table.do("condition", targets=["foes"], name="dead", value=1)
    click_and_go(gm, "End the fight")
    summary = gm.get_by_label("How the fight ended")
    for words in ("The party won", "Dead River Troll, Lookout 1", "Sela: bloodied 1"):
        expect(summary).to_contain_text(words)
    button(gm, "Keep these heroes").click()
    expect(row_of(gm, "Sela")).to_contain_text("bloodied 1")
    expect(gm.locator("li.row")).to_have_count(4)


def test_dropped_heroes_join_the_party_and_monsters_the_library_in_one_step(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    monsters = "".join(f"Beast {number},foes,,2,17,30\n" for number in range(150))
    cast = COLUMNS + monsters + "Ilse,party,bard,3,18,30\nJory,party,monk,3,19,40\n"
    for page in ("/", "/party"):
        gm.goto(table.url + page)
        drop(gm, cast)
        press_highlighted(gm)
        assert (table.state()["order"], "Beast 149" in table.http.get("/library.csv").text) == (["Ilse", "Jory"], True)
        assert (table.do("undo")["order"], "You keep" in table.http.get("/library").text) == ([], False)


def test_the_preview_says_whom_an_import_would_update_and_the_gm_can_choose(serve, visit):
    table, gm = with_heroes(serve, visit, "Valeros (Level 3)")
    drop(gm, COLUMNS + "Valeros (Level 1),party,fighter,1,18,25\n")
    expect(gm.get_by_role("dialog")).to_contain_text("is of a higher level, so this would not update")
    with changing(gm):
        button(gm, "Keep in the library").click()
    assert table.state()["order"] == ["Valeros (Level 3)"]

    drop(gm, COLUMNS + "Valeros (Level 5),party,fighter,5,23,75\n")
    expect(gm.get_by_role("dialog")).to_contain_text("This would update Valeros (Level 3)")
    gm.get_by_label("What to do with Valeros (Level 5)").select_option("Keep it as a different hero")
    press_highlighted(gm)
    assert table.state()["order"] == ["Valeros (Level 3)", "Valeros (Level 5)"]


def test_two_characters_of_one_name_are_two_heroes(serve, visit):
    _, gm = with_heroes(serve, visit)
    drop(gm, COLUMNS + "Unknown Adventurer,party,bard,1,16,15\nUnknown Adventurer,party,monk,1,18,20\n")
    press_highlighted(gm)
    drop(gm, COLUMNS + "Unknown Adventurer,party,witch,1,15,14\n")
    press_highlighted(gm)
    expect(gm.locator("li.row")).to_have_count(3)


def test_a_renamed_hero_imported_a_level_higher_is_the_same_hero(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    typed(gm, "ilse bloodied 1")
    typed(gm, "set ilse name=Red")
    drop(gm, COLUMNS + "Ilse,party,fighter,4,27,50\n")
    press_highlighted(gm)
    expect(row_of(gm, "Red")).to_contain_text("27")
    assert conditions(table) == {"Red": {"bloodied": 1}}


def test_a_prepared_fight_with_an_ally_gets_the_present_party(serve, visit):
    table, gm = with_heroes(serve, visit, "Ada", "Ilse")
    prepare_a_fight(table, gm)
    gm.get_by_label("Side").select_option("party")
    with changing(gm):
        button(gm, "Add Sniper (level 3)").click()
    table.do("leave", target="Ada")
    table.do("join", combatant=pathfinder("Jory", "party"))
    expect(gm.get_by_label("Combatants", exact=True)).to_contain_text("Your party Ilse, Jory")
    click_and_go(gm, "Play it")
    assert table.state()["order"] == ["Ilse", "Jory", "Brute", "Sniper"]


def test_a_fight_prepared_under_another_family_of_rules_asks_first(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    typed(gm, "ilse bloodied 1")
    prepare_a_fight(table, gm)
    with changing(gm):
        gm.get_by_label("Settings").get_by_label("Rules").select_option("pf2e-hp")
    button(gm, "Play it").click()
    expect(gm.get_by_role("dialog")).to_contain_text("Wounds do not carry")
    click_and_go(gm, "Play it under pf2e-hp")
    assert table.state()["combatants"]["Ilse"]["hp"] == 40
    table.do("end")
    assert conditions(table) == {"Ilse": {"bloodied": 1}}


def test_rules_chosen_after_a_win_and_before_the_end_hold(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    prepare_a_fight(table, gm)
    click_and_go(gm, "Play it")
    table.do("condition", target="Brute", name="dead", value=1)
    gm.goto(f"{table.url}/rules?rules=toughness-balanced")
    with changing(gm):
        button(gm, "Use these in this fight and from now on").click()
    for command in ({"do": "end"}, {"do": "open", "prepared": "New fight"}) * 2:
        table.do(**command)
        gm.goto(f"{table.url}/rules")
        expect(gm.get_by_role("heading", level=1)).to_have_text("toughness-balanced")


def test_a_seat_follows_its_hero_and_is_not_shared_with_a_namesake(serve, visit):
    table, gm = with_heroes(serve, visit, "Ada (Level 3)", "Ada (Level 5)")
    phone = visit(table.players_link)
    phone.get_by_role("button", name="Ada (Level 3)").click()
    phone.get_by_text("Play another as well").click()
    expect(phone.locator(".claim button")).to_have_text(["Ada (Level 5)"])
    table.do("edit", target="Ada (Level 3)", name="Ida")
    table.do("open", encounter={"ruleset": "toughness", "combatants": [pathfinder("Rat", "foes")]})
    button(gm, "Players").click()
    expect(gm.get_by_role("dialog").get_by_role("listitem")).to_have_text(["Ida is claimedFree"])


def test_an_option_that_will_not_do_is_marked_and_nothing_is_saved(serve, visit):
    table, gm = with_heroes(serve, visit)
    gm.goto(f"{table.url}/rules?rules=soak")
    gm.get_by_label("Keep these as house rules").fill("Grim")
    gm.get_by_label("Dying grace").fill("99")
    button(gm, "Save").click()
    expect(gm.locator("#notice")).to_contain_text("dying_grace")
    expect(gm.get_by_label("Dying grace")).to_have_attribute("aria-invalid", "true")
    expect(gm.get_by_role("link", name="Grim")).to_have_count(0)
    gm.get_by_label("Dying grace").fill("4")
    button(gm, "Save").click()
    expect(gm.get_by_role("heading", level=1)).to_have_text("Grim (dying_grace=4)")


def test_a_changed_preset_can_be_downloaded_and_dropped_back(serve, visit):
    table, gm = with_heroes(serve, visit)
    file = table.http.get("/rules.toml", params={"rules": "soak", "set.lethality": 2}).text
    drop(gm, file, "soak.toml")
    press_highlighted(gm)
    gm.goto(f"{table.url}/rules?rules=My soak")
    expect(gm.get_by_role("heading", level=1)).to_have_text("My soak (lethality=2)")


def test_one_made_on_the_prepare_page_has_a_side_and_reaches_the_library(serve, visit):
    table, gm = with_heroes(serve, visit, "Ilse")
    prepare_a_fight(table, gm)
    button(gm, "Fill in a form").click()
    form = gm.get_by_role("dialog")
    for name, value in {"name": "Mother Wren", "level": "2", "ac": "16", "class": "Cleric"}.items():
        form.locator(f"[name='block.{name}']").fill(value)
    form.get_by_label("Side").select_option("party")
    press_highlighted(gm)
    click_and_go(gm, "Play it")
    assert table.state()["combatants"]["Mother Wren"]["side"] == "party"
    gm.goto(f"{table.url}/library")
    gm.get_by_label("Name, role or class").fill("cleric")
    expect(button(gm, "Brute (level 3)")).to_have_count(0)
    expect(button(gm, "Mother Wren")).to_be_visible()
