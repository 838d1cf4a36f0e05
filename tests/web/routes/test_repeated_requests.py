"""No change is made twice, or to a state that the GM did not see."""

from scathe.web.state import AppState
from tests.web.visitors import BEARER

NEXT = {"do": "next"}


def test_a_retried_command_is_done_once(gm, ambush):
    seen = gm.app_state.revision
    answers = [gm.send("/commands/fight", NEXT, seen, "one press") for _ in range(2)]
    assert [each.status_code for each in answers] == [200, 200]
    assert ambush.state()["turn"] == "River Troll"


def test_the_second_tab_to_press_is_refused(gm, ambush):
    seen = gm.app_state.revision
    assert [gm.send("/commands/fight", NEXT, seen).status_code for _ in range(2)] == [200, 409]
    assert ambush.state()["turn"] == "River Troll"


def test_undoing_does_not_make_an_old_view_good_again(gm, ambush):
    seen = gm.app_state.revision
    gm.types("next", "undo")
    assert gm.send("/commands/fight", NEXT, seen).status_code == 409


def test_a_change_that_names_no_revision_is_refused(stranger, ambush):
    assert stranger.post("/commands/fight", json=NEXT, headers=BEARER).status_code == 400


def test_a_monster_is_added_to_a_prepared_fight_once(gm, campaign):
    gm.change("/plans/new")
    seen, addition = gm.app_state.revision, {"to": "plan", "plan": "New fight", "creature": "brute 3"}
    statuses = [gm.send("/creatures/add", addition, seen, request).status_code for request in ("a", "a", "b")]
    assert statuses == [200, 200, 409]
    assert [each.count for each in campaign.prepared.get("New fight").combatants] == [1]
    assert AppState(campaign, gm.app_state.network).revision == gm.app_state.revision


def test_a_program_can_ask_for_the_same_care(stranger, ambush):
    seen = stranger.get("/api/state", headers=BEARER).headers["etag"]

    def send(request):
        return stranger.post(
            "/api/commands", json=NEXT, headers=BEARER | {"if-match": seen, "idempotency-key": request}
        )

    assert [send(request).status_code for request in ("a", "a", "b")] == [200, 200, 409]
    assert ambush.state()["turn"] == "River Troll"
