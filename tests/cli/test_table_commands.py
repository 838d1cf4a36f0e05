import json
import subprocess
import sys

import pytest
import tomli_w
from typer.testing import CliRunner

from scathe.cli import prompt
from scathe.cli.main import app
from scathe.cli.prompt import respond
from scathe.cli.subcommands.run import _play_at_the_keyboard
from scathe.encounters import load_encounter
from scathe.errors import ScatheError
from tests.table.cast import pathfinder, table, told

START = '{"do": "start", "order": ["Ada", "Cur"]}'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.toml").write_text(
        tomli_w.dumps({"rules": "toughness", "combatant": [pathfinder("Ada", "party"), pathfinder("Cur", "foes")]})
    )
    return tmp_path


def scathe(*words, **keys):
    return CliRunner().invoke(app, list(words), catch_exceptions=False, **keys).stdout


def run(script, *more):
    return json.loads(scathe("run", "e.toml", "--script", "-", "--json", *more, input=script))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_mixes_json_and_shorthand_however_it_was_saved(encoding):
    lines = [
        START,
        "",
        "# a remark",
        '{"DO": " Damage ", "Target": "cur", "amount": "+ 15", "type": "FIRE"}',
        "ada > cur : 19",
    ]
    state = run("\r\n".join(lines).encode(encoding))
    assert (state["round"], state["turn"], state["order"]) == (1, "Ada", ["Ada", "Cur"])
    assert state["combatants"]["Cur"]["conditions"] == {"bloodied": 1, "slowed": 1}


def test_an_empty_script_gives_the_state_before_the_start():
    assert (run("")["round"], run("")["turn"]) == (0, None)


def test_one_seed_gives_the_same_missing_dice():
    script = "start\n" + "ada > cur\n" * 2 + "area all 4d6 will 20"
    assert run(script, "--seed", "5") == run(script, "--seed", "5")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('{"do": "atack"}', "did you mean 'attack'"),
        ('{"do": "attack", "attacker": "Ada"}', "target: is missing"),
        ('{"do": "attack", "attacker": "Ada", "target": "Kur"}', "did you mean 'Cur'"),
        ('{"do": "attack", "attacker": "Ada", "target": "Cur", "attack": "Swrod"}', "did you mean 'Sword'"),
        ('{"do": "damage", "target": "Cur", "ammount": 3}', "did you mean 'amount'"),
        ('{"do": "damage", "target": "Cur", "amount": -3}', "out of range"),
        ('{"do": "damage", "target": "Cur", "amount": 3, "type": "fyre"}', "did you mean 'fire'"),
        ('{"do": "condition", "target": "Cur", "name": "domed"}', "did you mean 'doomed'"),
        ('{"do": "condition", "target": "Cur", "name": "persistent", "value": 2}', "type: is missing"),
        ('{"do": "assist", "target": "Cur", "type": "fire"}', "no persistent damage"),
        ('{"do": "rest", "kind": "long"}', "short, night"),
        ('{"do": "redo"}', "nothing to redo"),
        ('{"do": "next"', "not valid JSON"),
        ("{}", "do: is missing"),
    ],
)
def test_a_refusal_names_the_line_and_the_cure(line, why):
    with pytest.raises(ScatheError, match=f"line 3: .*{why}"):
        run(f"{START}\n\n{line}\n")


def test_a_refusal_exits_2_with_nothing_on_standard_output_and_numba_is_never_loaded(folder):
    (folder / "s.jsonl").write_text('{"do": "next"}\n')
    words = [sys.executable, "-X", "importtime", "-m", "scathe", "run", "e.toml", "--script", "s.jsonl", "--json"]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "scathe: s.jsonl: line 1: next: the fight has not started" in done.stderr
    assert "numba" not in done.stderr


def test_a_script_that_is_refused_leaves_the_campaign_as_it_was():
    run(START, "--campaign", "c")
    with pytest.raises(ScatheError):
        run(f"{START}\nnonsense", "--campaign", "c")
    assert len(json.loads(scathe("campaign", "show", "--campaign", "c", "--json"))["fights"]) == 1


def test_a_seed_alone_watches_a_simulated_fight():
    state = json.loads(scathe("run", "e.toml", "--seed", "1", "--fight", "2", "--json"))
    assert f"Victory for {state['winner']}, after {state['round']} round" in scathe(
        "run", "e.toml", "--seed", "1", "--fight", "2"
    )


def test_a_campaign_is_prepared_played_exported_and_backed_up(folder):
    here = ("--campaign", "c")
    scathe("campaign", "prepare", "e.toml", *here)
    assert "Bloodied, Slowed" in scathe("campaign", "do", "open e", "start", "dmg ada 15", "end", *here)
    scathe("campaign", "export", "log.md", *here)
    assert "| Ada | party | bloodied 1, slowed 1 |" in (folder / "log.md").read_text(encoding="utf-8")
    scathe("campaign", "backup", "copy", *here)
    assert "Prepared: e" in scathe("campaign", "show", "--campaign", "copy")
    with pytest.raises(ScatheError, match="already there"):
        scathe("campaign", "backup", "c", *here)


def test_showing_a_campaign_says_which_roll_is_awaited():
    run(f"{START}\nada > cur ask", "--campaign", "c")
    assert "Waiting for Ada to roll attack (d20+10)" in scathe("campaign", "show", "--campaign", "c")


def test_showing_a_combatant_gives_its_thresholds_in_place_of_a_modifier_of_0(capsys):
    respond(table("toughness-balanced"), "show ada")
    printed = capsys.readouterr().out
    assert "Bruised from 3 damage, Bloodied from 9 damage, down from 32 damage" in printed
    assert "Toughness" not in printed


def test_the_keyboard_answers_mistakes_and_keeps_text_inert(capsys):
    t = table()
    for line in ("?", "nxt", "note [red]\x1b[2J", "ada > cur ask", "", "cancel", ""):
        respond(t, line)
    printed = capsys.readouterr().out
    assert all(each in printed for each in ("Correcting and ending", "unknown command", r"[red]\x1b[2J", "> Ada"))


@pytest.mark.parametrize(
    ("line", "shown", "not_shown"),
    [
        ("show cu", "Sword +9, 1d8+4 slashing", "Ada"),
        ("log", "Cur: frightened 1", "Side"),
        ("fights", "current", "Ada"),
        ("? heal", "heal bran", "Correcting and ending"),
    ],
)
def test_looking_changes_nothing(capsys, line, shown, not_shown):
    t = table()
    revision = t.play("cur frightened").id
    respond(t, line)
    printed = capsys.readouterr().out
    assert (printed.count(shown), not_shown in printed, t.revision) == (1, False, revision)


@pytest.mark.parametrize(("rules", "fights"), [(None, 1), ("pf2e-hp", 2)])
def test_running_the_same_fight_again_goes_on_with_it(folder, monkeypatch, rules, fights):
    run(START, "--campaign", "c")
    seen = []
    monkeypatch.setattr(prompt, "play_by_hand", lambda campaign: seen.extend(campaign.fights()))
    _play_at_the_keyboard(load_encounter("e.toml", rules), folder / "c")
    assert (len(seen), seen[0].round) == (fights, 1)


def test_only_the_keyboard_opens_a_file():
    t = table()
    with pytest.raises(ScatheError, match="unknown prepared fight"):
        t.play("open e.toml")
    for line in ("open e.toml", "open bridge"):
        respond(t, line)
    assert [each.name for each in t.fights()] == ["Trial", "e", "The duel on the bridge"]


def test_an_answer_does_not_repeat_what_was_read_aloud_before_the_question(capsys):
    t = table(ada={"shield": {"bonus": 2, "hardness": 5}})
    opening = told(t.play("shield ada", "cur > ada ask : 25 12"), "narration")
    respond(t, "yes")
    printed = capsys.readouterr().out
    assert opening not in printed
    assert told(t.log(1)[0], "narration").removeprefix(opening).strip() in printed
