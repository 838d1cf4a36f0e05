import re

from playwright.sync_api import expect

HAG = """
[[combatant]]
name = "Bog Hag"
level = 4
ac = 20
hp = {hp}
not_modelled = ["Evil Eye"]
power = [{{ name = "Wail", save = "will", dc = 19, failure = ["frightened 1"] }}]
"""


def library_page(serve, visit):
    table = serve()
    gm = visit(table.gm_link)
    gm.goto(f"{table.url}/library")
    return gm


def test_building_for_soak_shows_the_usual_numbers_and_the_duels(serve, visit):
    gm = library_page(serve, visit)
    gm.get_by_role("button", name="Build for Soak").click()
    dialog = gm.get_by_role("dialog")
    dialog.get_by_label("Name").fill("Wren")
    dialog.get_by_label("Role").select_option("fencer")
    expect(dialog.get_by_label("Attack")).to_have_attribute("placeholder", "usual: 8")
    against_the_duelist = dialog.get_by_role("row", name="The duelist").get_by_role("cell").first
    expect(against_the_duelist).to_contain_text("5", timeout=60_000)
    expect(dialog).not_to_contain_text("Hit points")
    expect(dialog.get_by_label("Armor")).to_have_value("")
    dialog.get_by_label("Level").fill("99")
    expect(dialog.get_by_role("alert")).to_contain_text("use 20 or less")
    dialog.get_by_label("Level").fill("20")
    expect(against_the_duelist).to_have_text(re.compile(">99%|100%"), timeout=60_000)
    dialog.get_by_role("button", name="Keep in the library").click()
    gm.get_by_role("button", name="Wren").click()
    expect(dialog).to_contain_text("level 20")


def test_an_ability_is_corrected_with_errors_on_the_spot_and_outlasts_a_new_import(serve, visit):
    gm = library_page(serve, visit)
    dialog = gm.get_by_role("dialog")

    def import_the_hag(hp):
        file = {"name": "hag.toml", "mimeType": "text/plain", "buffer": HAG.format(hp=hp).encode()}
        gm.locator("input[type=file]").first.set_input_files(file)
        dialog.get_by_role("button", name="Keep in the library").click()
        expect(dialog).to_be_hidden()
        gm.get_by_role("button", name="Bog Hag").click()

    import_the_hag(60)
    dialog.get_by_text("Correct it").click()
    dialog.get_by_role("button", name="Wail").click()
    form = dialog.get_by_role("form", name="The power")
    form.get_by_label("DC", exact=True).fill("high")
    form.get_by_role("button", name="Save this power").click()
    expect(form.get_by_role("alert")).to_contain_text("is not a whole number")
    expect(form.get_by_label("DC", exact=True)).to_be_focused()
    form.get_by_label("DC", exact=True).fill("22")
    form.get_by_role("button", name="Save this power").click()
    corrections = dialog.get_by_label("Your corrections")
    expect(corrections.get_by_role("listitem")).to_have_text(["Wail, dc: 22 in place of 19"])

    dialog.get_by_role("button", name="Evil Eye").click()
    form.get_by_label("Save", exact=False).first.select_option("will")
    form.get_by_label("DC", exact=True).fill("20")
    form.get_by_label("Failure", exact=True).fill("sickened 1; prone")
    form.get_by_role("button", name="Save this power").click()
    expect(corrections).to_contain_text("not_modelled: Evil Eye is removed")

    gm.keyboard.press("Escape")
    import_the_hag(75)
    expect(corrections).to_contain_text("Wail, dc: 22")
    expect(dialog.locator("[name='block.hp']")).to_have_value("75")
    gm.on("dialog", lambda question: question.accept())
    corrections.get_by_role("button", name="Discard them").click()
    expect(corrections).to_be_hidden()
