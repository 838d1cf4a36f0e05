"""Campaigns of earlier formats. Each in `released` was saved by that release, beside what that release showed of it."""

import ast
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scathe.rulesets import load_ruleset
from scathe.table.storage import migrations
from scathe.table.storage.migrations import runner
from scathe.table.views.cards import cards_of
from scathe.table.views.log_export import as_markdown
from scathe.table.views.state_json import state_of
from tests.table.cast import Table, pathfinder

RELEASED = Path(__file__).parent / "released"
NAMES = sorted(path.stem for path in RELEASED.glob("*.sql"))
WITH_EVERYTHING = ("format-1-balanced", "format-1-hit-points")


def released(name, folder):
    """The path of a new copy of the campaign, and what it should hold."""
    with closing(sqlite3.connect(folder / "c", isolation_level=None)) as database:
        database.executescript((RELEASED / f"{name}.sql").read_text(encoding="utf-8"))
    return folder / "c", json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))


def assert_shows(state, expected):
    """Later releases may add keys to the state and to each combatant."""
    assert [state[key] for key in ("round", "turn", "order")] == [expected[key] for key in ("round", "turn", "order")]
    for name, combatant in expected["combatants"].items():
        assert {key: state["combatants"][name][key] for key in combatant} == combatant


@pytest.mark.parametrize("name", NAMES)
def test_a_campaign_of_each_release_opens_whole(tmp_path, name):
    path, expected = released(name, tmp_path)
    Table(path).close()
    with Table(path) as t:
        assert t.journal.store.rows("PRAGMA user_version") == [(runner.FORMAT,)]
        assert_shows(t.state(), expected["state"])
        assert [fight.status for fight in t.fights()] == expected["fights"]
        kept = [value.name for shelf in (t.prepared, t.house_rules, t.library) for value in shelf.all()]
        assert kept == expected["kept"]
        assert all(as_markdown(t, fight.number) and cards_of(t.fight(fight.number)) for fight in t.fights())
        assert t.replayed() == t.records()


@pytest.mark.parametrize("name", NAMES)
def test_all_of_its_history_can_be_undone_and_redone(tmp_path, name):
    with Table(released(name, tmp_path)[0]) as t:
        if t.waiting:
            t.do("cancel")
        while t.journal.to_redo(t.board.number):
            t.play("redo")
        latest = t.state()
        while t.journal.to_undo(t.board.number):
            t.play("undo")
        assert t.state()["round"] == 0
        while t.journal.to_redo(t.board.number):
            t.play("redo")
        assert t.state() == latest


@pytest.mark.parametrize("name", WITH_EVERYTHING)
def test_it_keeps_its_party_spent_uses_log_and_settings(tmp_path, name):
    path, expected = released(name, tmp_path)
    with Table(path) as t:
        party = state_of(t.party)["combatants"]
        assert {name: hero["conditions"] for name, hero in party.items()} == expected["party"]
        assert {member.name: [member.state.spent, member.state.waits] for member in t.board.members} == expected["uses"]
        assert [event.title for event in t.log()] == expected["log"]
        assert {key: t.setting(key) for key in expected["settings"]} == expected["settings"]


@pytest.mark.parametrize("name", WITH_EVERYTHING)
def test_its_waiting_roll_paused_fight_and_prepared_fights_can_be_played(tmp_path, name):
    with Table(released(name, tmp_path)[0]) as t:
        assert t.do("answer", dice=[2]).title.startswith("Bo attacks Drake")
        assert t.board.find("Drake").mask == "Winged shadow"
        t.play("end", "resume")
        assert (t.board.find("Rat 1").mask, t.board.find("Rat 2").hidden) == ("Squeaking shape", True)
        assert t.on("Rat 1") == {"blinded": 1}
        t.play(*["next"] * 16)
        assert t.on("Rat 1") == {}
        t.play("abandon", "open Lair")
        assert "Drake" in t.order


def test_its_seats_and_prepared_fights_follow_a_hero_who_is_then_renamed(tmp_path):
    path, _ = released("format-1-balanced", tmp_path)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        [(lair,)] = database.execute("SELECT value FROM shelves WHERE key = 'lair'")
        cast = [pathfinder(name, "party") for name in ("Ada", "Bo", "Guide")]
        with_an_ally = json.dumps(json.loads(lair) | {"combatants": cast})
        database.execute("UPDATE shelves SET value = ? WHERE key = 'lair'", (with_an_ally,))
        database.execute("""INSERT OR REPLACE INTO shelves VALUES ('setting', 'seats', '[]', '{"ada": "a browser"}')""")
    with Table(path) as t:
        t.play("cancel", "set ada name=Ida", "end", "remove bo")
        t.do("join", combatant=pathfinder("Cy", "party"))
        t.play("open lair")
        assert (t.order, t.setting("seats")) == (["Cy", "Ida", "Guide"], {t.board.find("Ida").identity: "a browser"})


def test_its_paused_fight_does_not_undo_a_later_death(tmp_path):
    with Table(released("format-1-balanced", tmp_path)[0]) as t:
        t.play("cancel", "bo dead", "end", "resume", "end")
        assert t.on("Bo") == {"dead": 1}


def test_a_step_imports_nothing_that_a_later_release_could_change():
    for path in Path(migrations.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        imported += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        assert all(name.startswith(migrations.__name__) for name in imported if name.startswith("scathe"))


def test_each_step_is_named_for_the_format_that_it_makes():
    for number, step in enumerate(runner.STEPS, start=2):
        assert step.__module__.startswith(f"{migrations.__name__}.format_{number}_")


def test_rules_with_a_scale_get_thresholds_and_keep_their_options(tmp_path):
    with Table(released("format-1-balanced", tmp_path)[0]) as t:
        steep = t.house_rules.get("Steep")
        assert steep.thresholds == load_ruleset("toughness-balanced").thresholds
        assert (steep.options.check, steep.options.lethality) == ("static", 1)
        assert t.prepared.get("Lair").ruleset == steep
        assert t.state()["combatants"]["Drake"]["thresholds"].keys() == {"bruised", "bloodied", "down"}


def test_its_conditions_and_effects_keep_their_numbers_secrets_and_durations(tmp_path):
    with Table(released("format-1-conditions", tmp_path)[0]) as t:
        ada = t.card("Ada")
        assert (ada.hp, ada.max_hp, ada.defense.value, ada.attacks[0].bonus.value) == (29, 34, 18, 11)
        assert [(badge.name, badge.secret, badge.lasts) for badge in ada.badges[1:]] == [
            ("Bless", False, "for 2 minutes"),
            ("Curse", True, ""),
        ]
        assert (t.card("Cur").actions, t.of("Bo")["conditions"]) == (0, {"prone": 1, "clumsy": 1})
        t.play("next", "next", "heal ada 20")
        assert (t.of("Bo")["conditions"], t.of("Ada")["hp"]) == ({}, 34)
        t.do("wait", minutes=2)
        assert t.of("Ada")["effects"] == ["Curse"]
