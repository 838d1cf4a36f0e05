import re

import pytest

from scathe.files import MAX_BYTES
from scathe.web.app import GM_ROUTERS
from scathe.web.security.auth import Auth
from tests.web.visitors import BEARER, ORIGIN, SECRET, Player

GM_ROUTES = [
    (method, re.sub(r"{\w+}", "1", route.path))
    for router in GM_ROUTERS
    for route in router.routes
    for method in route.methods
]


@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer wrong"}, {"cookie": "scathe-gm-7420=wrong"}])
def test_every_route_of_the_gms_needs_the_secret(stranger, headers):
    assert {("POST", "/api/commands"), ("GET", "/events"), ("GET", "/backup")} <= set(GM_ROUTES)
    for method, path in GM_ROUTES:
        assert stranger.request(method, path, headers=headers).status_code == 401, path


def test_the_link_leaves_a_cookie_and_takes_the_secret_out_of_the_address(stranger):
    answer = stranger.get("/", params={"secret": SECRET})
    assert (answer.status_code, answer.headers["location"]) == (303, "/")
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert SECRET not in answer.headers["set-cookie"]
    assert stranger.get("/api/state").status_code == 200


def test_a_browser_stays_in_over_a_restart_unless_another_secret_is_chosen(campaign):
    token = Auth(campaign, None).admit_gm()
    assert Auth(campaign, None).is_gm(token)
    assert not Auth(campaign, "a new secret").is_gm(token)
    assert token.encode() not in campaign.as_bytes()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:7420"}, 200),
        ({"host": "elsewhere.invalid:7420"}, 403),
        ({"host": "127.0.0.1.invalid"}, 403),
        ({"origin": ORIGIN}, 200),
        ({"origin": "http://elsewhere.invalid"}, 403),
        ({"origin": "http://127.0.0.1:7421"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked_even_with_the_secret(stranger, ambush, headers, status):
    answer = stranger.post("/api/commands", json={"do": "next"}, headers=BEARER | headers)
    assert answer.status_code == status
    assert ambush.state()["turn"] == ("River Troll" if status == 200 else "Brannoc")


def test_the_players_page_needs_the_present_join_code(stranger, app_state, gm):
    link = Player(stranger, app_state, "a").link
    assert stranger.get(link).status_code == 200
    gm.change("/seats/free")
    assert [stranger.get(path).status_code for path in (link, f"{link}/events")] == [403, 403]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{", b"\xff\xfe", b"[" * 100_000, b'{"do": "nxt"}', b'{"do": "note", "text": "\\ud800"}']
)
def test_a_bad_command_is_refused_in_words_and_changes_nothing(stranger, ambush, content):
    before = ambush.revision
    answer = stranger.post("/api/commands", content=content, headers=BEARER)
    assert (answer.status_code, ambush.revision) == (400, before)
    assert answer.json()["error"]


def test_an_upload_that_says_it_is_too_large_is_refused_unread(stranger):
    answer = stranger.post("/imports", content=b"x", headers=BEARER | {"content-length": str(MAX_BYTES + 1)})
    assert answer.status_code == 413
    assert "32 MB" in answer.json()["error"]


def test_a_command_that_turns_out_too_large_is_refused(stranger):
    chunks = (b" " * 2**19 for _ in range(3))
    assert stranger.post("/api/commands", content=chunks, headers=BEARER).status_code == 413


@pytest.mark.parametrize(
    "template",
    ["[[combatant]]\nfrom = '{creature}'", "extends = '{rules}'", "rules = '{rules}'\n{sides}"],
    ids=["from", "extends", "rules"],
)
def test_an_upload_cannot_make_the_server_read_a_file(gm, tmp_path, template):
    creature, rules = tmp_path / "creature.toml", tmp_path / "rules.toml"
    creature.write_text('name = "Private"\ndefense = 12')
    rules.write_text('extends = "soak"\nname = "Private"')
    sides = "".join(f'[[combatant]]\nname = "{side}"\nside = "{side}"\ndefense = 10\n' for side in ("party", "foes"))
    key = gm.upload("upload.toml", template.format(creature=creature, rules=rules, sides=sides))
    batch = gm.app_state.batches[key]
    assert (len(batch.refusals), batch.rulesets, batch.plans) == (1, [], [])
    assert "Private" not in gm.get("/library", dialog="imported", about=key)


def test_no_other_name_from_a_page_can_stand_for_a_file(gm, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('extends = "soak"')
    assert gm.send("/rules", {"then": "use", "rules": str(rules)}).status_code == 400
    assert gm.send("/fights/open", {"example": str(rules)}).status_code == 400
    assert gm.send("/creatures/save", {"to": "library", "toml": f"from = '{rules}'"}).status_code == 400
