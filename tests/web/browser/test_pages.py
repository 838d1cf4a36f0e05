import json
import re
from itertools import product

from playwright.sync_api import expect

from scathe.rulesets import preset_names
from tests.web.pointing import button, changing, going, row_of, typed

FIRST_COMPILE_MS = 240_000


def test_nothing_is_done_twice_by_a_double_click_a_lost_answer_or_a_second_tab(table, visit):
    gm, other = visit(table.gm_link), visit(table.gm_link)
    with changing(gm):
        button(gm, "Next turn").dblclick(delay=150)
    expect(other.get_by_role("heading", level=1)).to_have_text("River Troll’s turn")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    gm.route("**/commands/fight", lose_the_answer, times=1)
    button(gm, "Next turn").click()
    expect(gm.locator("#notice")).to_contain_text("Already done")
    expect(gm.get_by_text("Connection lost")).to_be_hidden()
    assert table.state()["turn"] == "Sela"

    expect(other.get_by_role("heading", level=1)).to_have_text("Sela’s turn")
    other.route(lambda url: "/commands" not in url, lambda route: route.abort())
    table.do("next")
    button(other, "Next turn").click()
    expect(other.locator("#notice")).to_contain_text("has changed since")
    assert table.state()["turn"] == "Oriel"


def test_a_quick_typist_loses_no_command_and_a_refused_line_comes_back(table, visit):
    gm = visit(table.gm_link)
    gm.keyboard.type("n\nn\nn\n")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Oriel’s turn")
    gm.keyboard.type("bran > dragon\n")
    expect(gm.locator("#notice")).to_contain_text("dragon")
    expect(gm.get_by_label("Command", exact=True)).to_have_value("bran > dragon")


def test_an_aim_lapses_when_the_turn_is_ended_elsewhere(table, visit):
    gm = visit(table.gm_link)
    gm.get_by_label("Attacker").select_option("Sela")
    button(gm, "Lookout 1").click()
    expect(button(gm, "Attack Lookout 1")).to_be_visible()
    table.do("next")
    expect(button(gm, "Attack Brannoc")).to_be_visible()
    expect(gm.get_by_label("Attacker").locator(":checked")).to_have_text("River Troll")


def test_names_stay_text_everywhere(table, visit):
    names = [
        "<script>window.ran = 1</script>",
        '"',
        "{{7*7}}",
        "<img src=x onerror=window.ran=1>",
        "a.b'c",
        "__proto__",
    ]
    for name in names:
        stats = {"name": name, "level": 1, "ac": 15, "attack": {"name": name, "bonus": 5, "damage": "1d6"}}
        table.do("join", combatant=stats, side="party")
        table.do("attack", attacker=name, target="River Troll")
    gm, phone = visit(table.gm_link), visit(table.players_link)
    button(gm, "Attack").click()  # An ally is otherwise offered mending.
    for name in names:
        expect(phone.get_by_label("Turn order").get_by_text(name, exact=True)).to_be_visible()
        button(gm, name).click()
        expect(gm.locator("#attack button")).to_have_text(f"Attack {name}")
    button(gm, "All commands").click()
    gm.get_by_role("dialog").get_by_role("button", name="Area effect").click()
    for field, value in {"amount": "1", "dc": "40"}.items():
        gm.get_by_role("dialog").locator(f"[name={field}]").fill(value)
    gm.get_by_role("dialog").locator("[name=save]").select_option("reflex")
    for name in names:
        gm.get_by_role("checkbox", name=name, exact=True).check()
        gm.get_by_label(f"{name}’s save", exact=True).select_option("critical success")
    with changing(gm):
        button(gm, "Area effect").click()
    expect(gm.get_by_role("log").get_by_text("critical success")).to_have_count(len(names))
    for path in ("/?dialog=member&about=8", "/cards"):
        gm.goto(table.url + path)
        expect(gm.get_by_role("heading", name=names[0]).first).to_be_visible()
    assert [page.evaluate("window.ran") for page in (gm, phone)] == [None, None]


def test_conditions_overrides_and_wounds_by_pointer(table, visit):
    gm = visit(table.gm_link)
    button(gm, "Lookout 2").click()
    button(gm, "Flanked").click()
    expect(gm.get_by_label("Exact odds")).to_contain_text("miss5%")
    gm.get_by_label("d20 shows").fill("1")
    button(gm, "Attack Lookout 2").click()
    button(gm, "Overrule").click()
    gm.get_by_label("The wound").select_option("Bloodied, Slowed")
    gm.get_by_role("dialog").get_by_role("button", name="Overrule").click()
    row_of(gm, "Lookout 2").get_by_text("slowed 1").hover()
    expect(gm.get_by_role("tooltip")).to_contain_text("Loses this many actions")

    button(gm, "Condition").click()
    gm.locator("#condition [name=name]").select_option("blinded")
    gm.get_by_text("How long it lasts").click()
    gm.get_by_label("Of the next turn of").select_option("River Troll")
    button(gm, "Set it on Lookout 2").click()
    expect(row_of(gm, "Lookout 2")).to_contain_text("blinded")
    button(gm, "More about Lookout 2").click()
    gm.get_by_label("Wound (bloodied)").fill("split lip")
    with changing(gm):
        button(gm, "Rename").click()
    button(gm, "Close").click()
    expect(gm.get_by_role("dialog")).to_be_hidden()
    for _ in range(2):
        typed(gm, "next")
    lookout = table.state()["combatants"]["Lookout 2"]
    assert (lookout["conditions"], lookout["wounds"]) == ({"bloodied": 1, "slowed": 1}, ["split lip"])


def test_preparing_a_fight_with_its_forecast_and_watching_one(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    gm.goto(f"{table.url}/party")
    button(gm, "Add heroes").click()
    gm.get_by_label("Name, role or class").fill("fighter 3")
    button(gm, "Add Fighter (level 3)").click()
    button(gm, "Paste a stat block").click()
    gm.locator("#paste textarea").fill("name,side,level,ac,hp\nIlse,party,3,19,40")
    button(gm, "Read it").click()
    button(gm, "Keep, and add to the party").click()
    expect(gm.locator("li.row")).to_have_count(2)

    gm.goto(f"{table.url}/fights")
    with going(gm):
        button(gm, "Prepare a fight").click()
    button(gm, "Add Brute (level 3)").click()
    chance = gm.locator(".figures:not(.stale, .rough) .win dd")
    expect(chance).to_be_visible(timeout=FIRST_COMPILE_MS)
    chances = [chance.inner_text()]
    for harder in ("Make Brute elite", "One more Elite Brute"):
        with changing(gm):
            button(gm, harder).click()
        chances.append(chance.inner_text())
    percents = [int(each.strip("<>%")) for each in chances]
    assert percents[0] > percents[1] > percents[2]

    with going(gm):
        button(gm, "A wipe").click()
    while button(gm, "Next step").is_visible():
        typed(gm, "")
    expect(gm.get_by_role("heading", level=1)).to_have_text("Only the foes can fight on")
    expect(gm.get_by_role("img", name="The forecast after each command")).to_be_visible()


def test_dropped_files_are_shown_and_one_too_large_is_not_sent(table, visit):
    gm = visit(table.gm_link)

    def drop(content):
        files = gm.evaluate_handle("new DataTransfer()")
        files.evaluate(f"(held) => void held.items.add(new File([{content}], 'cast.csv'))")
        gm.dispatch_event("body", "drop", {"dataTransfer": files})

    drop("new Uint8Array(33 * 2 ** 20)")
    expect(gm.locator("#notice")).to_contain_text("larger than the limit")
    drop(json.dumps("name,level,ac,hp\nBog Hag,4,20,60"))
    button(gm, "Keep, and add to the fight").click()
    expect(row_of(gm, "Bog Hag")).to_be_visible()


def test_the_dial_moves_the_forecast_and_the_tuner_sets_it(table, visit):
    gm = visit(table.gm_link)
    gm.goto(f"{table.url}/rules")
    death = gm.locator(".figures:not(.stale, .rough) .death_or_wipe dd")
    expect(death).to_be_visible(timeout=FIRST_COMPILE_MS)
    before = int(death.inner_text().strip("<>%"))
    gm.get_by_label("Hero bonus").fill("-6")
    expect(gm.get_by_role("heading", level=1)).to_contain_text("hero_bonus=-6")
    assert int(death.inner_text().strip("<>%")) > before
    with changing(gm):
        button(gm, "Use these in this fight and from now on").click()
    button(gm, "Forgiving").click()
    expect(gm.get_by_label("Tuner")).to_contain_text("a hero dies", timeout=FIRST_COMPILE_MS)
    assert int(death.inner_text().strip("<>%")) < before
    gm.get_by_label("Lethality").fill("9")
    expect(gm.get_by_label("Tuner")).not_to_contain_text("a hero dies")


def test_no_page_is_wider_than_a_phone_and_every_control_has_a_label(table, visit):
    phone = visit(table.gm_link, width=390)
    table.do("damage", target="Sela", amount=30)
    paths = ("/?target=4", "/?dialog=member&about=0", "/?dialog=create", "/fights", "/party", "/library", "/rules")
    for link in (*(table.url + path for path in (*paths, "/screen", "/cards", "/handout")), table.players_link):
        phone.goto(link)
        assert phone.evaluate("document.documentElement.scrollWidth") <= 390, link
        unnamed = re.findall(
            r"- (?:button|textbox|combobox|checkbox|spinbutton|link)(?::|$)",
            phone.locator("body").aria_snapshot(),
            re.MULTILINE,
        )
        assert not unnamed, link


def test_the_gm_screen_and_the_handout_are_one_printed_page_each_under_every_ruleset(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    options = {"lethality": 1, "hero_bonus": 1, "dying_grace": 1}
    toughness_options = {"check": "rolled", "fifth_outcome": True, "critical_dying": True}
    choices = [(rules, {"lethality": 1}) for rules in preset_names() if not rules.endswith("-hp")]
    choices += [("pf2e-hp", {}), ("d20-hp", {}), ("soak-harsh", options | {"explode": True})]
    for rules, resist_with in product(("toughness", "toughness-balanced"), ("toughness", "armor")):
        choices.append((rules, options | toughness_options | {"resist_with": resist_with}))
    for rules, options in choices:
        table.do("rules", ruleset=rules, options=options)
        for path in ("/screen", "/handout"):
            gm.goto(table.url + path)
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", gm.pdf(format=paper))) == 1, (rules, options, path, paper)
