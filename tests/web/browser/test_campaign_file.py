"""The table when its file is taken away during play."""

from playwright.sync_api import expect

from tests.web.pointing import button


def test_a_deleted_campaign_is_refused_until_the_gm_keeps_the_evening(table, visit):
    gm = visit(table.gm_link)
    table.do("next")
    table.campaign.unlink()
    answer = table.http.post("/api/commands", json={"do": "next"})
    assert (answer.status_code, "was deleted or moved" in answer.text) == (507, True)
    button(gm, "Next turn").click()
    expect(gm.get_by_text("Nothing more can be saved.", exact=True)).to_be_visible()
    button(gm, "Keep this evening").click()
    expect(gm.get_by_text("Nothing more can be saved.", exact=True)).to_be_hidden()
    table.do("next")
    table.kill()
    table.start()
    assert table.state()["turn"] == "Sela"
