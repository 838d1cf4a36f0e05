"""The party between fights, paused fights, and undo across all of it."""

import json

import pytest

from scathe.errors import ScatheError
from scathe.roster.combatant import Combatant
from scathe.table import PreparedFight, StaleRevisionError
from scathe.table.scripts import play_script
from scathe.table.views.log_export import as_json_lines, as_markdown
from tests.table.cast import Table, encounter, pathfinder, soak, table, told

FOES_ALONE = PreparedFight.read(
    {"name": "Cellar", "ruleset": "toughness", "combatants": [pathfinder("Rat", "foes", count=2)]}
)


def test_wounds_carry_to_the_next_fight_and_refocus_clears_only_bruised():
    t = table()
    t.set("Bo", bruised=2, bloodied=1, wounded=1)
    wounds = t.of("Bo")["wounds"]
    t.play("end")
    t.open(FOES_ALONE)
    assert (t.order, t.on("Bo")) == (["Ada", "Bo", "Rat 1", "Rat 2"], {"bruised": 2, "bloodied": 1, "wounded": 1})
    t.play("refocus")
    assert (t.on("Bo"), t.of("Bo")["wounds"]) == ({"bloodied": 1, "wounded": 1}, wounds)


def test_opening_a_fight_ends_a_decided_one_so_that_no_wound_is_lost():
    t = table()
    t.play("dmg foes 30", "dmg bo 15")
    t.open(encounter())
    assert ([each.status for each in t.fights()], t.on("Bo")["bloodied"], t.on("Cur")) == (["ended", "current"], 1, {})


def test_a_paused_fight_keeps_its_turn_wounds_and_undo_history(tmp_path):
    with table(path=tmp_path / "c") as t:
        t.play(*["next"] * 9, "dmg bo 15", "dmg ada 6", "undo")
        paused = t.records()
        t.open(FOES_ALONE)
        t.play("start", "dmg rat 1 15", "undo")
    with Table(tmp_path / "c") as t:
        t.play("resume 1")
        assert {key: t.records()[key] for key in paused} == paused
        assert (t.state()["round"], t.turn) == (3, "Cur")
        t.play("redo")
        assert t.on("Ada") == {"bruised": 1}
        t.play("undo", "undo")
        assert t.on("Bo") == {}


def test_undo_past_an_expiry_and_a_recovery_check_is_exact_and_redo_keeps_the_dice(tmp_path):
    with table(path=tmp_path / "c") as t:
        t.play("bo dying", "ada blinded until start bo", "next")
        before = t.records()
        t.next()
        after = t.records()
        assert t.on("Ada") == {}
    with Table(tmp_path / "c") as t:
        t.play("undo")
        assert t.records() == before
    with Table(tmp_path / "c") as t:
        t.play("redo")
        assert t.records() == after


def test_there_is_nothing_to_undo_at_first_and_nothing_to_redo_after_a_new_command():
    t = table(order=None)
    with pytest.raises(ScatheError, match="nothing to undo"):
        t.play("undo")
    with pytest.raises(ScatheError, match="nothing to redo"):
        t.play("start", "undo", "bo prone", "redo")


def test_ending_a_fight_can_be_undone_and_redone():
    t = table()
    t.hit("Bo", 15)
    during = t.records()
    t.play("end", "rest")
    t.play("undo", "undo")
    assert (t.in_a_fight, t.records()) == (True, during)
    t.play("redo")
    assert (t.in_a_fight, t.order, t.on("Bo")["bloodied"]) == (False, ["Ada", "Bo"], 1)


def test_the_partys_log_says_that_a_fight_ended_and_how_each_came_home():
    t = table()
    t.play("dmg bo 6", "end", "rest")
    ending, rest = t.log()
    assert (ending.title, told(ending, "change"), rest.title) == (
        "Trial ends",
        "Ada: unhurt\nBo: bruised 1",
        "A short rest",
    )
    assert "Trial ends" in as_markdown(t) and "Round" not in as_markdown(t)
    assert [json.loads(line)["do"] for line in as_json_lines(t).splitlines()] == ["rest"]
    t.play("undo", "undo")
    assert t.log(fight=0) == []
    assert "as it was" in told(t.play("abandon"))


def test_opening_a_fight_says_what_became_of_the_last_and_resume_alone_goes_back():
    t = table()
    with pytest.raises(ScatheError, match="no fight is paused"):
        t.play("resume")
    assert told(t.open(FOES_ALONE), "reminder") == "Fight 1, Trial, is paused"
    t.play("resume", "dmg foes 30")
    assert told(t.open(FOES_ALONE), "reminder") == "Fight 1, Trial, has ended"


def test_game_time_and_what_hangs_on_it_follow_the_party():
    t = table()
    t.play("effect ada ward for 20 min", "effect bo haste for 3 rounds", *["next"] * 4, "end")
    assert (t.board.scene.clock, t.of("Bo")["effects"]) == (6, ["haste"])
    t.play("rest")
    assert (t.of("Ada")["effects"], t.of("Bo")["effects"]) == (["ward"], [])
    t.play("rest")
    assert (t.board.scene.clock, t.of("Ada")["effects"]) == (1206, [])


def test_a_preview_has_the_party_with_its_wounds_and_saves_nothing():
    t = table()
    t.play("dmg bo 15", "end")
    before, board = t.records(), t.preview(FOES_ALONE)
    assert ([each.state.bloodied for each in board.in_order()], t.records()) == ([0, 1, 0, 0], before)


def test_a_trial_neither_takes_nor_leaves_wounds():
    t = table()
    t.play("dmg bo 15", "end")
    t.open(FOES_ALONE, trial=True)
    assert t.on("Bo") == {}
    t.play("dmg ada 15", "end")
    assert (t.on("Ada"), t.on("Bo")["bloodied"]) == ({}, 1)


def test_a_hero_whom_other_rules_cannot_read_sits_out_with_its_wounds():
    t = table()
    t.play("dmg bo 15", "end")
    t.open(PreparedFight.read({"ruleset": "soak", "combatants": [soak("Knight", "party"), soak("Orc", "foes")]}))
    t.play("knight hits 2", "end")
    assert t.order == ["Ada", "Bo"]
    t.play("rules soak")
    assert (t.order, t.on("Knight")) == (["Knight"], {"hits": 2})
    t.open(FOES_ALONE)
    assert (t.order[:2], t.on("Bo")["bloodied"]) == (["Ada", "Bo"], 1)


def test_a_levelled_up_hero_is_updated_everywhere_and_keeps_its_wounds():
    t = table()
    t.play("dmg bo 15", "end")
    t.open(FOES_ALONE)
    wounds = t.of("Bo")["wounds"]
    for level in (4, 5):
        assert t.keep([Combatant.read(pathfinder(f"Bo (Level {level})", "party", level=level))]) == [
            f"Bo (Level {level})"
        ]
    assert (t.card("Bo (Level 5)").guard.value, t.library.names()) == (6, ["Bo (Level 5)"])
    t.play("end")
    assert (t.order, t.of("Bo (Level 5)")["wounds"]) == (["Ada", "Bo (Level 5)"], wounds)


def test_a_level_gained_during_a_pause_or_missing_from_the_file_is_kept():
    t = table()
    t.play("end")
    t.open(FOES_ALONE)
    t.play("dmg bo 15", "pause")
    t.keep([Combatant.read(pathfinder("Bo", "party", level=5))])
    t.play("resume 2", "end")
    t.open(encounter())
    assert (t.card("Bo").combatant.level, t.on("Bo")["bloodied"]) == (5, 1)


def test_heroes_come_home_once_each_though_renamed_fled_or_alike_in_name():
    t = table(more=[pathfinder(f"Cleric (level {level})", "party", level=level) for level in (1, 2)])
    t.play("end")
    t.open(FOES_ALONE)
    t.play("dmg party 6", "set ada name=Ida", "remove bo", "end")
    assert {name: t.on(name) for name in t.order} == {
        name: {"bruised": 1} for name in ("Ida", "Bo", "Cleric (level 1)", "Cleric (level 2)")
    }


def test_an_empty_party_takes_up_the_rules_of_its_first_hero():
    t = Table()
    t.do("join", combatant=soak("Knight", "foes"))
    assert (t.board.ruleset.name, t.of("Knight")["side"]) == ("soak", "party")


def test_an_abandoned_fight_leaves_the_party_as_it_was():
    t = table()
    t.play("end")
    t.open(FOES_ALONE)
    t.play("dmg bo 15", "abandon")
    assert t.on("Bo") == {}


def test_a_fight_is_under_way_while_anything_can_be_undone_or_redone():
    t = table(order=None)
    assert not t.under_way
    t.play("start", "undo")
    assert t.under_way


def test_an_import_that_the_fight_cannot_use_changes_nothing():
    t = table()
    before = t.records()
    with pytest.raises(ScatheError, match="'ac' is missing"):
        t.keep([Combatant.read(soak("Bo", "party"))])
    assert (t.records(), len(t.library)) == (before, 0)


def test_the_shelves_outlast_a_restart(tmp_path):
    with Table(tmp_path / "c") as t:
        t.prepared.keep(FOES_ALONE)
        t.house_rules.keep(encounter(options={"lethality": 3}).ruleset.changed(name="Grim"))
        t.keep(
            Combatant.read(pathfinder(name, "foes", level=level)) for level, name in enumerate(["Éel", "Elk", "Yak"])
        )
        t.set_setting("code", {"a": 1})
    with Table(tmp_path / "c") as t:
        assert t.house_rules.get("grim").options.lethality == 3
        assert [each.name for each in t.library.search("e", "0-1")] == ["Elk", "Éel"]
        assert t.setting("code") == {"a": 1}
        t.play("open cellar", "add 2 eel")
        assert t.order == ["Rat 1", "Rat 2", "Éel 1", "Éel 2"]


def test_a_stale_revision_is_refused_and_a_repeated_request_is_not_done_twice(tmp_path):
    with table(path=tmp_path / "c") as t:
        seen = t.revision
        first = t.apply("next", revision=seen, request="a")
        with pytest.raises(StaleRevisionError):
            t.apply("next", revision=seen, request="b")
    with Table(tmp_path / "c") as t:
        again = t.apply("next", revision=seen, request="a")
        assert (again.repeated, again.id, t.turn) == (True, first.id, "Cur")


def test_a_stat_block_in_a_command_cannot_name_a_file():
    with pytest.raises(ScatheError, match="from"):
        table().do("join", combatant={"from": "secret.json"})


class TestTheLog:
    @pytest.fixture
    def t(self):
        made = table(cur={"mask": "Hooded figure"}, dux={"hidden": True}, ada={"hero_points": 1})
        made.play("ada > cur : n19 n8", "reroll hero : n20", "undo", "next", "cur > bo : n20 n8", "dux > bo : n19")
        made.play("dmg dux 30", "add 3 dux", "next", "next", "next", 'effect ada "<b>*x*</b>"', "remove dux 2")
        return made

    def test_players_lines_name_no_masked_or_hidden_foe_and_give_no_number(self, t):
        public = as_markdown(t, for_players=True)
        assert "Hooded figure" in public
        assert not any(secret in public for secret in ("Cur", "Dux", "20", "17"))

    def test_markdown_has_the_rounds_and_keeps_names_as_text(self, t):
        text = as_markdown(t)
        assert "## Round 1" in text
        assert r"\<b\>\*x\*\</b\>" in text
        assert "Rerolled" not in text

    def test_json_lines_play_again_as_a_script(self, t):
        text = as_json_lines(t)
        again = table(order=None, cur={"mask": "Hooded figure"}, dux={"hidden": True}, ada={"hero_points": 1})
        list(play_script(again, text))
        assert json.loads(text.splitlines()[1])["dice"] == [19, 8]
        assert (again.order, again.turn) == (t.order, t.turn)
        assert [again.on(name) for name in t.order] == [t.on(name) for name in t.order]


def test_of_several_exports_of_one_hero_the_highest_is_kept():
    t = table()
    t.keep(Combatant.read(pathfinder(f"Bo (Level {level})", "party", level=level)) for level in (5, 4))
    assert (t.library.names(), t.card("Bo").combatant.level) == (["Bo (Level 5)"], 5)
