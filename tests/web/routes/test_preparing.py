import pytest
import tomli_w

from scathe.files import parse_toml
from scathe.library import built_in
from scathe.roster.combatant import Combatant
from scathe.rulesets.loading import house_rules
from scathe.web.routes.prepared_fights import CAMPAIGN_RULES
from scathe.web.views.search import search_of

PLAN = {"to": "plan", "plan": "New fight"}
SHEET = "name,side,level,ac,hp\nIlse,party,{level},18,30\nBog Hag,foes,4,20,60\n"


@pytest.fixture
def foes(gm, campaign):
    gm.change("/plans/new")
    gm.change("/creatures/add", creature="library: brute 3", **PLAN)
    return lambda: campaign.prepared.get("New fight").combatants


def change_entry(gm, **keys):
    gm.change("/plans/entry", plan="New fight", entry=0, **keys)


def test_adding_a_monster_again_counts_it_and_another_level_is_told_apart(gm, foes):
    gm.change("/creatures/add", creature="library: brute 3", count=2, **PLAN)
    gm.change("/creatures/add", creature="library: brute 5", **PLAN)
    assert [(each.name, each.count) for each in foes()] == [("Brute", 3), ("Brute (level 5)", 1)]
    change_entry(gm, count=0)
    assert len(foes()) == 1


def test_elite_and_weak_are_switches_that_give_back_the_original(gm, foes):
    plain = foes()[0]
    change_entry(gm, adjust="elite")
    assert (foes()[0].name, foes()[0].ac) == ("Elite Brute", plain.ac + 2)
    change_entry(gm, count=2)
    change_entry(gm, adjust="weak")
    assert (foes()[0].name, foes()[0].ac) == ("Weak Brute", plain.ac - 2)
    change_entry(gm, adjust="weak")
    assert foes()[0] == plain.changed(count=2)


def test_the_short_form_keeps_what_it_does_not_show(gm, foes):
    before = foes()[0]
    change_entry(gm, block={"name": "Ogre", "level": "3", "ac": "25"}, attacks=[{"name": "Hook", "bonus": "9"}])
    after = foes()[0]
    assert (after.name, after.ac, after.hp, after.attack[0].bonus) == ("Ogre", 25, None, 9)
    assert (after.defense, after.attack[0].soak) == (before.defense, before.attack[0].soak)


def test_under_soak_the_form_changes_an_attacks_soak_numbers(gm, foes):
    before = foes()[0].attack[0]
    gm.change("/plans/change", plan="New fight", rules="soak")
    change_entry(gm, block={"name": "Brute", "defense": 12}, attacks=[{"bonus": "1", "damage": "13"}])
    assert (foes()[0].attack[0].bonus, foes()[0].attack[0].soak.bonus) == (before.bonus, 1)


def test_renaming_never_overwrites_another_prepared_fight(gm, campaign, foes):
    gm.change("/plans/new")
    assert gm.send("/plans/change", {"plan": "New fight 2", "name": "new FIGHT"}).status_code == 400
    assert len(foes()) == 1


def test_the_party_joins_a_prepared_fight_and_carries_its_wounds_home(gm, campaign, foes):
    gm.change("/creatures/add", to="party", creature="library: fighter 3", name="Ilse")
    gm.change("/fights/open", plan="New fight")
    gm.types("ilse bruised 2", "ilse bloodied 1")
    assert gm.change("/commands/fight", do="end") == {"go": "/party"}
    gm.change("/commands/party", do="rest")
    assert campaign.state()["combatants"]["Ilse"]["conditions"] == {"bloodied": 1}


def test_an_import_is_shown_before_it_is_kept_and_only_what_is_ticked_is(gm, campaign):
    batch = gm.upload("cast.csv", SHEET.format(level=3))
    assert "Bog Hag level 4" in gm.sees("/library", dialog="imported", about=batch)
    assert not len(campaign.library)
    gm.change("/imports/keep", batch=batch, to="library", chosen=["1"])
    assert campaign.library.names() == ["Bog Hag"]
    assert "Bog Hag" in gm.sees("/library", q="hag", level="3-5")
    assert "Bog Hag" not in gm.sees("/library", q="hag", level="5")


def test_importing_a_hero_again_updates_it_and_keeps_its_wounds(gm, campaign):
    gm.change("/imports/keep", batch=gm.upload("cast.csv", SHEET.format(level=3)), to="party", chosen=[0])
    gm.change("/commands/party", line="ilse bloodied 1")
    gm.change("/imports/keep", batch=gm.upload("cast.csv", SHEET.format(level=4)), to="party", chosen=[0])
    [ilse] = campaign.party.members
    assert (campaign.party.combatant(ilse).level, ilse.state.bloodied) == (4, 1)


def test_two_monsters_of_one_name_are_both_kept(gm, campaign):
    gm.change("/imports/keep", batch=gm.upload("cast.csv", "name,level,ac\nHag,4,20\nhag,5,21\n"), to="library")
    assert [kept.level for kept in campaign.library.all()] == [4, 5]


def test_an_import_that_cannot_join_keeps_nothing(gm, ambush):
    batch = gm.upload("cast.csv", "name,defense\nDuelist,15\n")
    assert "'ac' is missing" in gm.send("/imports/keep", {"batch": batch, "to": "fight"}).json()["error"]
    assert not len(ambush.library)


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n\0\0\0", b'{"name": "cut off'])
def test_what_cannot_be_read_is_named_in_the_preview(gm, data):
    assert "odd.json:" in gm.sees("/library", dialog="imported", about=gm.upload("odd.json", data))


def test_a_built_in_can_be_changed_and_kept(gm, campaign):
    gm.change("/creatures/save", to="library", name="library: knight", block={"name": "Black Knight", "defense": 19})
    assert campaign.library.get("Black Knight").defense == 19
    assert built_in("knight").defense != 19


def test_house_rules_are_kept_used_downloaded_and_uploaded_again(gm, ambush):
    gm.change("/rules", then="save", name="Grim", rules="toughness", options={"lethality": "3", "check": "rolled"})
    gm.change("/rules", then="use", rules="Grim")
    assert (ambush.board.ruleset.name, ambush.board.ruleset.options.lethality) == ("Grim", 3)
    file = gm.get("/rules.toml", rules="Grim")
    assert house_rules(parse_toml(file)) == ambush.board.ruleset
    gm.change("/rules", then="forget", rules="Grim")
    gm.change("/imports/keep", batch=gm.upload("grim.toml", file), to="library")
    assert ambush.house_rules.get("Grim") == ambush.board.ruleset


def test_house_rules_cannot_take_a_presets_name(gm):
    assert gm.send("/rules", {"then": "save", "name": "Soak"}).status_code == 400


def test_the_rules_page_shows_the_ladder_of_the_options_being_tried(gm):
    assert "15 or more down" not in gm.sees("/rules", rules="toughness")
    assert "15 or more down" in gm.sees("/rules", rules="toughness", **{"set.fifth_outcome": "true"})


def test_a_monster_added_as_the_fight_is_renamed_is_not_lost(gm, campaign, foes):
    gm.change("/plans/change", plan="New fight", name="The ford")
    gm.change("/creatures/add", creature="knight", **PLAN)
    assert len(campaign.prepared.get("The ford").combatants) == 2


def test_of_several_exports_of_one_hero_the_highest_level_is_kept(gm, campaign):
    batch = gm.upload("cast.csv", "name,side,level,ac\nIlse (Level 5),party,5,21\nIlse (Level 3),party,3,19\n")
    assert "That leaves out: Ilse (Level 3)" in gm.sees("/party", dialog="imported", about=batch)
    gm.change("/imports/keep", batch=batch, to="party")
    assert [each.name for each in campaign.party.members] == ["Ilse (Level 5)"]


def test_a_fight_is_offered_foes_of_the_partys_level_first_and_the_party_heroes(gm, campaign):
    sheet = "name,side,level,ac\nAda,party,4,20\nAncient Wyrm,foes,18,40\nBog Hag,foes,4,20\n"
    gm.change("/imports/keep", batch=gm.upload("cast.csv", sheet), to="library")
    gm.change("/creatures/add", to="party", creature="Ada")
    for_a_fight = [each.name for each in search_of(campaign, {}, "plan").shown]
    assert for_a_fight[:3] == ["Bog Hag", "Ancient Wyrm", "Brute (level 4)"]
    assert search_of(campaign, {}, "party").shown[0].name == "Ada"


def test_what_windows_leaves_in_a_folder_is_passed_over(gm):
    seen = gm.sees("/library", dialog="imported", about=gm.upload("Thumbs.db", b"\xd0\xcf\0"))
    assert "There is no stat block in that" in seen


@pytest.mark.parametrize(
    ("added", "heroes"), [("Guide", ["Ada", "Ilse", "Guide"]), ("Ilse", ["Ilse"])], ids=["an ally", "one of the party"]
)
def test_an_ally_in_a_prepared_fight_does_not_take_the_partys_place(gm, campaign, foes, added, heroes):
    for name in ("Ada", "Ilse"):
        gm.change("/creatures/add", to="party", creature="library: fighter 3", name=name)
    gm.change("/creatures/add", creature="library: sniper 3", name=added, side="party", **PLAN)
    gm.change("/fights/open", plan="New fight")
    assert [each.name for each in campaign.board.members if each.side == "party"] == heroes


def test_a_paused_fight_is_not_mistaken_for_one_that_is_over_or_unplayed(gm, foes):
    gm.change("/creatures/add", to="party", creature="library: fighter 3")
    assert "Play afresh" not in gm.sees("/fights")
    gm.change("/fights/open", plan="New fight")
    gm.types("start", "pause")
    assert "Play afresh" in gm.sees("/fights")
    assert "New fight is not over" in gm.sees("/party")
    gm.change("/commands/fight", do="resume", fight=1)
    gm.types("end")
    assert "not over" not in gm.sees("/party")


def test_prepared_fights_follow_the_campaigns_rules_unless_they_have_their_own(gm, campaign, foes):
    gm.change("/plans/new")
    gm.change("/plans/change", plan="New fight 2", rules="toughness")
    gm.change("/rules", then="use", rules="toughness-balanced")
    assert [campaign.preview(plan).ruleset.name for plan in campaign.prepared.all()] == [
        "toughness-balanced",
        "toughness",
    ]
    gm.change("/plans/change", plan="New fight 2", rules=CAMPAIGN_RULES)
    assert campaign.preview(campaign.prepared.get("New fight 2")).ruleset.name == "toughness-balanced"


def test_rules_used_in_one_fight_leave_the_campaign_alone(gm, ambush):
    gm.change("/rules", then="use in this fight", options={"lethality": 3})
    assert (ambush.board.ruleset.options.lethality, ambush.party.ruleset.options.lethality) == (3, 0)
    assert "In force in this fight only" in gm.sees("/rules")


@pytest.mark.parametrize(("rules", "warns"), [("soak", True), ("toughness-balanced", False)])
def test_rules_that_would_clear_the_partys_wounds_ask_first(gm, ambush, rules, warns):
    gm.types("dmg sela 18", "end")
    assert ("will be cleared" in gm.get("/rules", rules=rules)) == warns


def test_making_a_row_elite_never_gives_two_rows_one_name(gm, foes):
    gm.change("/creatures/add", creature="library: brute 3", adjust="elite", **PLAN)
    change_entry(gm, adjust="elite")
    assert [(entry.name, entry.count) for entry in foes()] == [("Elite Brute", 2)]
    gm.change("/creatures/add", creature="library: sniper 3", name="Brute", **PLAN)
    gm.change("/plans/entry", plan="New fight", entry=1, adjust="elite")
    assert [entry.name for entry in foes()] == ["Elite Brute", "Elite Brute (2)"]


@pytest.mark.parametrize("bonus", [0, 3], ids=["renamed", "renamed and edited"])
def test_a_changed_elite_is_made_plain_and_not_elite_twice(gm, foes, bonus):
    plain = foes()[0]
    change_entry(gm, adjust="elite")
    change_entry(gm, toml=tomli_w.dumps(foes()[0].changed(name="Gorm", ac=foes()[0].ac + bonus).as_table()))
    change_entry(gm, adjust="elite")
    assert foes()[0] == plain.changed(name="Gorm", ac=plain.ac + bonus)


def test_an_edit_in_the_library_reaches_prepared_fights_and_says_which(gm, campaign):
    hag = Combatant.read({"name": "Hag", "level": 4, "ac": 20})
    campaign.keep([hag])
    for plan in ("New fight", "New fight 2"):
        gm.change("/plans/new")
        gm.change("/creatures/add", creature="Hag", count=2, adjust="elite", to="plan", plan=plan)
    edited_there = campaign.prepared.get("New fight 2").combatants[0].changed(ac=1)
    gm.change("/plans/entry", plan="New fight 2", entry=0, toml=tomli_w.dumps(edited_there.as_table()))
    notice = gm.change("/creatures/save", to="library", name="Hag", block=hag.as_table() | {"ac": 25})["notice"]
    assert "changed in New fight too" in notice and "edited separately in New fight 2" in notice
    entries = [plan.combatants[0] for plan in campaign.prepared.all()]
    assert [(entry.name, entry.count, entry.ac) for entry in entries] == [("Elite Hag", 2, 27), ("Elite Hag", 2, 1)]


def test_a_listed_hero_is_shown_and_played_as_the_party_now_has_it(gm, campaign, foes):
    for name in ("Ada", "Ilse"):
        gm.change("/creatures/add", to="party", creature="library: fighter 3", name=name)
        gm.change("/creatures/add", creature="library: fighter 3", name=name, **PLAN)
    for line in ("remove ada", "set ilse name=Red level=4"):
        gm.change("/commands/party", line=line)
    gm.change("/creatures/add", to="party", creature="library: wizard 1", name="Ilse")
    seen = gm.sees("/prepare", plan="New fight")
    assert "Ada has left the party" in seen and "Red level 4" in seen
    gm.change("/fights/open", plan="New fight")
    assert campaign.state()["order"] == ["Brute", "Red"]


def test_a_fights_summary_says_which_wounds_go_home(gm, ambush):
    gm.types("sela bloodied 1", "oriel dead", "end")
    seen = gm.sees("/party")
    assert "Dead Oriel What goes home Brannoc : unhurt Sela : bloodied 1" in seen and "Keep these" not in seen
    gm.change("/commands/party", do="rest")
    assert "What goes home" not in gm.sees("/party")
