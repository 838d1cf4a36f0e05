import pytest
from playwright.sync_api import expect

from tests.web.browsing import FIRST_COMPILE_MS

FIGHT = """
rules = "pf2e-hp"
[[combatant]]
from = "library: fighter 3"
name = "Ada"
side = "party"
[[combatant]]
from = "library: brute 3"
name = "Gorgon"
not_modelled = ["Stony Stare"]
"""
REGENERATING_FOE = """
[[combatant]]
from = "library: brute 2"
name = "Bog Troll"
regeneration = { amount = 5, stopped_by = ["acid"] }
not_modelled = ["Rend Armor", "Stinking Cloud", "Drag Under"]
"""


@pytest.fixture
def duel(serve, tmp_path):
    (tmp_path / "duel.toml").write_text(FIGHT, encoding="utf-8")
    return serve(tmp_path / "duel.toml")


def test_the_forecast_leads_with_three_chances_and_the_summary_has_its_turning_point(duel, visit):
    gm = visit(duel.gm_link)
    panel = gm.get_by_role("region", name="Forecast")
    expect(panel.get_by_text("Stony Stare")).to_be_visible()
    duel.do("start", order=["Ada", "Gorgon"])
    expect(panel.get_by_role("img")).to_be_visible(timeout=FIRST_COMPILE_MS)
    expect(panel.locator("dt")).to_have_text(
        ["the party wins", "a hero drops", "a hero dies or the party is wiped out"]
    )
    expect(panel).to_contain_text("20,000 simulated fights.", timeout=FIRST_COMPILE_MS)
    duel.do("damage", target="Gorgon", amount=500)
    expect(panel).to_contain_text("The fight is decided: the party has won.")
    expect(panel).not_to_contain_text(">99%")
    duel.do("end")
    gm.goto(f"{duel.url}/party")
    expect(gm.get_by_label("How the fight ended")).to_contain_text("The chance of winning rose")


def test_a_program_gets_the_forecast_under_the_tables_own_names(duel):
    duel.do("edit", target="Gorgon", name="Old Horn")
    forecast = duel.http.get("/api/forecast", timeout=FIRST_COMPILE_MS / 1000).json()
    assert forecast.keys() >= {"fights", "seconds", "win", "mean_rounds", "attacks"}
    assert list(forecast["down"]) == list(forecast["dead"]) == ["Ada", "Old Horn"]
    assert "Stony Stare" in forecast["not_modelled"]["Old Horn"]
    assert duel.http.get("/api/forecast", headers={"authorization": ""}).status_code == 401
    duel.do("end")
    assert "no fight" in duel.http.get("/api/forecast").json()["error"]


@pytest.mark.parametrize(("width", "height"), [(1366, 800), (1280, 900)])
def test_on_a_laptop_the_notes_on_the_forecast_are_read_without_scrolling(serve, visit, tmp_path, width, height):
    (tmp_path / "duel.toml").write_text(FIGHT + REGENERATING_FOE, encoding="utf-8")
    table = serve(tmp_path / "duel.toml")
    gm = visit(table.gm_link, width=width, height=height)
    panel = gm.get_by_role("region", name="Forecast")
    expect(panel.locator(".figures")).to_be_visible(timeout=FIRST_COMPILE_MS)
    table.do("start")
    expect(panel.get_by_role("img")).to_be_visible(timeout=FIRST_COMPILE_MS)
    for words in ("Bog Troll: nobody here can stop its regeneration", "Stony Stare", "Drag Under"):
        expect(panel.locator("p", has_text=words)).to_be_in_viewport(ratio=1)
    expect(gm.get_by_role("log").locator("li").first).to_be_in_viewport()
