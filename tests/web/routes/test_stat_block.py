"""What the table's page shows of a stat block, and what its buttons send."""

import json
import re
from html import unescape

import pytest

from scathe.encounters import load_encounter
from scathe.roster.combatant import Combatant
from scathe.rulesets import load_ruleset
from scathe.web.services.saved_effects import saved_effects
from scathe.web.views.stat_block_layout import layout_of
from tests.web.vault import BARD, LURKER, NOTES, ORDER, vault
from tests.web.visitors import BEARER, Player, text_of


@pytest.fixture
def fight(campaign):
    campaign.open(vault())
    campaign.apply({"do": "start", "order": ORDER})
    return campaign


def panel_of(gm, **view):
    page = gm.get("/", **view)
    return page[page.index('<div class="turn-panel') : page.index('<div class="record')]


def test_spells_are_grouped_by_rank_with_the_unplayed_ones_last():
    layout = layout_of(load_ruleset("pf2e-hp"), Combatant.read(BARD))
    assert {group.title: [spell.name for spell in group.spells] for group in layout.spells} == {
        "Rank 2": ["Sting (rank 2)", "Blaze"],
        "Rank 1": ["Dread", "Sting", "Mend"],
        "At will": ["Anthem"],
        "By hand": ["Lull"],
    }
    assert layout.spells[1].spells[0].text == "The target sees its own grave."
    assert layout.spells[-1].spells[0].rolls.checks == ((19, "will", False),)


def test_the_library_shows_the_same_stat_block_without_buttons(gm, fight):
    fight.keep([Combatant.read(LURKER)])
    in_the_library = gm.get("/library", dialog="creature", about="Lurker")
    for page in (in_the_library, panel_of(gm, attacker=2)):
        assert "Bite +40 2d8+4 piercing plus Fen Venom plus grab" in text_of(page)
        assert "Fortitude DC 60. Stage 1: 1 poison." in text_of(page)
        assert "The target takes 2d6 acid damage" in text_of(page)
    assert 'class="use"' not in in_the_library


def test_bonuses_and_dcs_are_shown_as_conditions_leave_them(gm, fight):
    gm.types("wren frightened 2", "lurker frightened 1", "wren > lurker : n2")
    shown = text_of(panel_of(gm, spells="open"))
    for words in ("Intimidation +8", "Knife +2", "Demoralize +8", "Trip −7", "Dread Will DC 17"):
        assert words in shown
    assert "AC 19 Fort DC 21 Ref DC 17 Will DC 15 Perc DC 19" in shown
    assert "Weaknesses fire 5" in shown


@pytest.mark.parametrize("rules", ["pf2e-hp", "toughness", "toughness-balanced"])
@pytest.mark.parametrize("attacker", [0, 1, 2])
def test_every_button_of_a_stat_block_is_taken_or_opens_its_form(gm, campaign, rules, attacker):
    campaign.open(vault(rules))
    campaign.apply({"do": "start", "order": ORDER})
    panel = panel_of(gm, attacker=attacker, modifiers='{"attack": 1}')
    commands = re.findall(r"<button[^>]*data-body='([^']*)'", panel)
    assert len(commands) > 20
    for command in commands:
        campaign.apply(json.loads(command))
        campaign.apply("undo")
    for view in re.findall(r"""data-show='(\{"about"[^']*)'""", panel):
        assert "<dialog" in gm.get("/", **json.loads(view))


def test_between_fights_a_save_is_rolled_for_the_party_and_not_in_the_open_fight(gm, fight):
    gm.change("/creatures/add", to="party", creature="library: fighter 3")
    assert "/commands/fight" not in gm.get("/party")


def test_soak_has_no_pips_saves_or_common_actions(gm, campaign):
    campaign.open(load_encounter("bridge", "soak"))
    panel = panel_of(gm)
    assert "Soak +" in text_of(panel)
    for absent in ("pip", "Fort", "Demoralize", "◆"):
        assert absent not in panel


def test_a_fights_notes_show_in_play(gm, fight):
    assert NOTES in gm.sees("/")


def test_a_level_is_left_out_of_a_name_unless_two_would_then_be_alike(gm, fight):
    gm.types("wren > lurker")
    assert "(Level 3)" not in gm.sees("/")
    fight.apply({"do": "join", "combatant": BARD | {"name": "Wren (Level 5)"}})
    assert "Wren (Level 3) attacks Lurker" in gm.sees("/")


def test_the_offer_to_escape_lasts_for_the_turn(gm, fight):
    gm.types("wren grabbed", "note The water rises.")
    assert "Wren: Escape" in unescape(gm.sees("/"))


def test_a_saved_effect_ends_on_the_turn_of_whoever_uses_it_again(gm, fight):
    gm.types("rat 1 blinded until end wren")
    gm.change("/effects/save", name="Pocket sand")
    gm.types("n", 'effect osric "pocket sand"')
    assert "until the end of Lurker's next turn" in gm.sees("/", dialog="member", about=1)


def test_saving_over_another_effect_or_saving_an_attack_is_refused(gm, fight):
    gm.types("dmg rat 1 2d6 fire")
    gm.change("/effects/save", name="Brazier")
    gm.types("rat 1 prone")
    assert "another effect is saved as 'Brazier'" in gm.send("/effects/save", {"name": "brazier"}).text
    gm.types("wren > lurker")
    assert "was not an effect" in gm.send("/effects/save", {"name": "Stab"}).text
    assert [(name, effect["amount"]) for name, effect in saved_effects(fight).items()] == [("Brazier", "2d6")]


def test_more_actions_than_the_turn_has_are_refused(gm, fight):
    refusal = gm.send("/commands/fight", {"do": "edit", "target": "Wren", "actions_left": 4}).json()["error"]
    assert "turn has 3 actions" in refusal


def test_the_texts_of_spells_are_drawn_only_while_their_fold_is_open(gm, fight):
    assert "sees its own grave" not in panel_of(gm)
    assert "sees its own grave" in panel_of(gm, spells="open")


def test_a_redrawn_page_leaves_out_the_rows_that_have_not_changed(gm, fight):
    shown = " ".join(re.findall(r'data-digest="(\w+)"', gm.get("/")))
    gm.types("rat 2 frightened 1")
    page = gm.client.get("/", headers=BEARER | {"scathe-digests": shown}).text
    assert re.findall(r"More about ([\w ]+)", page) == ["Rat 2"]
    assert len(re.findall(r'<li id="member-', page)) == len(fight.board.members)


def test_every_offer_on_the_page_is_taken_by_the_line_beside_it(gm, fight):
    gm.types("next", "lurker prone")
    assert "Lurker: Stand y If Lurker moves Osric: Reactive Strike y 2" in gm.sees("/")
    gm.types("y 2")
    assert fight.log(1)[-1].title.startswith("Osric (Level 3) uses Reactive Strike")
    gm.types(re.search(r"Lurker: Stand (y(?: \d)?)", gm.sees("/"))[1])
    assert not fight.board.find("Lurker").state.prone


def test_an_ally_is_offered_mending_first_and_an_attack_only_on_request(gm, fight):
    osric = fight.board.find("Osric").id
    assert "Attack Osric" not in gm.sees("/", target=osric)
    assert "Treat Wounds" in gm.sees("/", target=osric)
    assert "Attack Osric" in gm.sees("/", **gm.change("/commands/fight", line="wren > osric")["show"])


def test_a_forms_refusal_reads_as_a_sentence_without_the_commands_name(gm, fight):
    refusal = gm.send("/commands/fight", {"do": "power", "user": "Wren", "power": "Blaze"}).json()["error"]
    assert refusal == "target is missing; say whom Blaze is used on"


def test_after_a_fight_the_summary_leaves_out_levels_and_patching_up_is_highlighted(gm, fight):
    gm.types("dmg wren 30", "osric dead", "end")
    page = gm.get("/party")
    assert "(Level 3)" not in text_of(page)
    assert re.search(r'class="primary"[^>]*>Patch everyone up', page)
    assert not re.search(r'class="button primary"[^>]*>Next fight', page)


def test_players_see_a_heros_level_only_where_two_in_sight_share_a_name(gm, fight, stranger, app_state):
    player = Player(stranger, app_state, "hers")
    player.send("claim", name="Wren (Level 3)")
    gm.types("wren casts anthem")
    gm.change("/commands/fight", do="join", combatant=BARD | {"name": "Wren (Level 5)"}, hidden=True)
    assert "(Level" not in text_of(player.page())
    gm.change("/commands/fight", do="edit", target="Wren (Level 5)", hidden=False)
    assert all(name in text_of(player.page()) for name in ("Wren (Level 3)", "Wren (Level 5)"))


def test_once_there_is_a_party_the_first_page_leads_to_preparing_a_fight(gm, campaign):
    assert "bring your own party" in gm.sees("/")
    campaign.apply({"do": "join", "combatant": BARD}, party=True)
    assert "Your party is ready: Wren." in gm.sees("/")
    assert [text_of(label) for label in re.findall(r'class="primary"[^>]*>(.*)', gm.get("/"))] == ["Prepare a fight"]


def test_a_recharge_that_several_powers_share_says_so():
    breath = {"name": "Frost", "save": "reflex", "dc": 20, "damage": "2d6", "recharge": "1d4"}
    dragon = Combatant.read(LURKER | {"power": [breath | {"recharge_group": "Breath"}, breath | {"name": "Hail"}]})
    frost, hail, *_ = layout_of(load_ruleset("pf2e-hp"), dragon).actions
    assert frost.summary.endswith("recharge 1d4 for any Breath.")
    assert hail.summary.endswith("recharge 1d4.")


def test_after_a_wipe_the_highlighted_button_is_one_that_works(gm, fight):
    gm.types("wren dying 1", "osric dying 1", "end")
    banner = gm.get("/party").partition('aria-label="The turn"')[2].partition("</section>")[0]
    assert re.findall(r'primary"[^>]*>([^<]*)', banner) == ["Tend the dying"]
    gm.change("/commands/party", do="aftermath")


def test_the_dead_are_not_due_for_more_treatment(gm, fight):
    gm.types("dmg wren 30", "end")
    gm.change("/commands/party", do="treat", target="Wren", medic="Osric")
    assert "Wren can have more" in gm.sees("/party")
    gm.change("/commands/party", line="wren dead")
    assert "Wren can have more" not in gm.sees("/party")
