import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.encounters import load_encounter
from scathe.table import COMMANDS
from scathe.table.views.cards import card_of
from scathe.web.services.examples import examples
from scathe.web.views.badge_commands import to_end
from scathe.web.views.command_forms import command_forms
from scathe.web.views.uses import Uses, spent_in_brief
from scathe.web.views.wording import briefly, percent, sampled
from tests.web.visitors import BEARER, text_of

PAGES = ("/", "/fights", "/party", "/library", "/rules", "/screen", "/cards")
DIALOGS = ("add", "commands", "create", "fight", "keys", "overrule", "paste", "players")
HAVE_THEIR_OWN_PLACE = {
    *("join", "edit", "rules", "undo", "redo", "answer", "cancel", "amend", "open", "pause", "resume", "end"),
    *("import", "keep"),
}


def test_every_command_has_a_form_or_a_place_of_its_own():
    assert command_forms().keys() | HAVE_THEIR_OWN_PLACE == COMMANDS.keys()


@pytest.mark.parametrize("example", [*examples(), "pf2e-hp", "toughness-balanced"])
def test_every_page_and_dialog_can_be_drawn_under_every_ruleset(gm, campaign, example):
    campaign.open(load_encounter(example) if example in examples() else load_encounter("ambush", example))
    first = campaign.board.members[0].name
    gm.types("start")
    gm.change("/commands/fight", do="condition", target=first, name="dying")
    for path in PAGES:
        assert "<h1" in gm.get(path) or path == "/cards"
    for tab in ("attack", "damage", "mend", "condition"):
        assert first in gm.sees("/", tab=tab, target=0)
    forms = [("command", json.dumps({"do": do})) for do in command_forms()]
    for dialog, about in [*((each, "") for each in DIALOGS), ("member", "0"), ("creature", "knight"), *forms]:
        assert "<dialog" in gm.get("/", dialog=dialog, about=about), (dialog, about)


@settings(max_examples=150)
@given(
    path=st.sampled_from(PAGES),
    view=st.dictionaries(
        st.sampled_from(["about", "target", "attacker", "attack", "modifiers", "tab", "level", "rules", "set.check"]),
        st.text(max_size=4) | st.sampled_from(["0", "99", "[{}]", '{"do": "area", "targets": 1}', '{"do": []}']),
    ),
    dialog=st.sampled_from([*DIALOGS, "", "member", "command", "creature", "entry", "imported", "../base"]),
)
def test_an_address_that_is_stale_or_mistyped_still_gives_the_page(gm, ambush, path, view, dialog):
    assert 'id="page"' in gm.get(path, dialog=dialog, **view)


def test_a_new_campaign_is_offered_examples_and_the_balanced_rules_first(gm):
    assert "Try it" in gm.sees("/")
    assert re.search(r'href="/rules\?rules=([\w-]+)', gm.get("/rules"))[1] == "toughness-balanced"


def test_an_example_leaves_the_party_alone(gm, campaign):
    gm.change("/fights/open", example="ambush")
    gm.types("start", "end")
    assert not campaign.party.members


def test_the_odds_are_those_of_the_attack_as_it_would_be_made(gm, ambush):
    def miss(**view):
        return re.search(r"miss (\d+)%", gm.sees("/", target=4, **view))[1]

    assert miss() == "30"  # +12 against AC 19 misses on 1 to 6.
    assert miss(modifiers='[{"to": "defense", "value": -2}]') == "20"
    gm.types("bran > troll : n1")
    assert miss() == "55"


def test_typing_an_attack_aims_it_and_offers_names(gm, ambush):
    def typed(line):
        return gm.client.get("/completions/fight", params={"line": line}, headers=BEARER).json()

    assert typed("sela > riv")["completions"][0]["text"] == "River Troll"
    assert [typed("sela > riv short")["show"][key] for key in ("attacker", "target", "attack")] == [1, 4, 2]


def test_a_row_shows_wounds_present_numbers_and_thresholds(gm, ambush):
    gm.types("dmg bran 18 slashing")
    row = re.search(r'<li id="member-0".*?More about', gm.get("/"), re.DOTALL)[0]
    assert "Toughness +7 bruised at 8 bloodied at 17 down at 27 bloodied 1 slowed 1" in text_of(row)
    assert 'data-tip="Each rank is −1 Toughness' in row


@pytest.mark.parametrize(("dice", "attack"), [({"natural": 17}, 29), ({"total": 23}, 23)])
def test_a_form_takes_a_face_or_a_total(gm, ambush, dice, attack):
    gm.change("/commands/fight", do="attack", attacker="Brannoc", target="River Troll", dice=[dice])
    assert f"attack {attack} (" in gm.sees("/")


def test_a_fight_and_the_campaign_can_be_taken_away(gm, ambush):
    assert "Ambush at the ford" in gm.get("/fights/1.md")
    assert gm.get("/backup").startswith("SQLite format 3")


@pytest.mark.parametrize(
    ("chance", "exact", "from_a_sample"),
    [(0, "0%", "<1%"), (0.004, "<1%", "<1%"), (0.006, "1%", "1%"), (0.996, ">99%", ">99%"), (1, "100%", ">99%")],
)
def test_only_certainty_is_written_as_none_or_all(chance, exact, from_a_sample):
    assert (percent(chance), sampled(chance)) == (exact, from_a_sample)


def test_a_threshold_is_named_for_what_its_row_adds():
    assert briefly(["Hit", "Hit, Injury", "Hit, Injury, Dying", "Dead"]) == ["Hit", "Injury", "Dying", "Dead"]


def test_with_no_enemy_left_the_aim_is_on_whoever_needs_mending(gm, campaign):
    for name in ("Ada", "Ilse"):
        gm.change("/creatures/add", to="party", creature="library: fighter 3", name=name)
    assert "Set it on Ada" in gm.sees("/party", tab="condition")
    gm.change("/commands/party", line="ilse bloodied 1")
    gm.change("/commands/party", line="ada bruised 1")
    assert "Set it on Ilse" in gm.sees("/party", tab="condition")


def test_a_party_that_cannot_rest_for_its_dying_is_offered_the_aftermath(gm, campaign):
    gm.change("/creatures/add", to="party", creature="library: fighter 3", count=2)
    gm.change("/commands/party", do="condition", target="Fighter 1", name="dying")
    assert "Tend the dying Next fight" in gm.sees("/party")
    gm.change("/commands/party", do="aftermath")
    assert "Rest a night Next fight" in gm.sees("/party")


def test_spent_uses_show_in_the_row_the_dialog_and_the_printed_card(gm, ambush):
    def row():
        return text_of(re.search(r'<li id="member-2".*?More about Oriel', gm.get("/"), re.DOTALL)[0])

    assert "Heal" not in row()
    gm.change("/commands/fight", do="power", user="Oriel", power="Heal", targets=["Sela"])
    assert "Heal: 2 of 3 left" in row()
    assert "Heal: 2 of 3 left Refill powers" in gm.sees("/", dialog="member", about=2)
    assert '<dt>Heal</dt><dd aria-label="1 marked">' in gm.get("/cards")


def test_uses_spent_of_several_powers_are_summed_in_the_row():
    assert spent_in_brief([Uses("Heal", 4, 2), Uses("focus", 1, 1), Uses("Bless", 1, 0)]) == "3 uses spent"


def test_a_power_that_is_recharging_shows_in_the_row(gm, ambush):
    breath = {"name": "Breath", "damage": "1d4", "save": "reflex", "dc": 10, "recharge": "1d4"}
    gm.change("/commands/fight", do="join", combatant={"name": "Drake", "level": 5, "ac": 22, "power": [breath]})
    gm.change("/commands/fight", do="power", user="Drake", power="Breath", targets=["Sela"])
    assert "Breath recharging" in gm.sees("/")


def test_the_command_lines_example_is_one_that_this_fight_takes(gm, ambush):
    gm.types('set bran name="Bran, the Bold (Level 3)"')
    example = unescape(re.search("such as  (.*?)   or", gm.get("/"))[1])
    assert ambush.apply(example).title == "Bran, the Bold (Level 3) attacks River Troll with Longsword"


def test_the_reroll_form_offers_the_rolls_that_were_made(gm, ambush):
    gm.types("bran > troll : n12")
    form = gm.sees("/", dialog="command", about='{"do": "reroll"}')
    assert "Roll the first d20 attack slashing damage Who whoever rolled it Brannoc Which of several Hero Point" in form


def test_a_broken_shield_shows_until_it_is_repaired(gm, ambush):
    gm.types("shield bran", "troll > bran block : 27 30", "rest night")
    [broken] = [each for each in card_of(ambush.board, ambush.board.find("Brannoc")).badges if each.kind == "gear"]
    assert ("shield broken" in (seen := gm.sees("/")), "Raise a Shield" in seen) == (True, False)
    gm.change("/commands/fight", **to_end(broken, "Brannoc"))
    assert ("shield broken" in (seen := gm.sees("/")), "Raise a Shield" in seen) == (False, True)


def test_a_refusal_on_a_page_gives_no_advice_for_the_command_line(gm, ambush):
    refusal = gm.send("/commands/fight", {"line": "rules foes.flee=half"}).json()["error"]
    assert refusal.endswith("set it under [tactics.SIDE]")
    haunt = {"name": "Cold Spot", "type": "hazard", "items": [], "system": {"details": {"level": {"value": 1}}}}
    preview = gm.sees("/library", dialog="imported", about=gm.upload("haunt.json", json.dumps(haunt)))
    assert "supply what is missing" in preview
    assert "--assume" not in preview
