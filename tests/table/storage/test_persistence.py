"""The campaign file when another program deletes, replaces or damages it, and its backups."""

import os
import shutil
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest

from scathe.table import StorageError
from scathe.table.storage import persistence
from scathe.table.storage.backups import AUTOMATIC, RESCUED, Backups
from scathe.table.storage.campaign_file import CampaignFile
from scathe.table.storage.migrations import runner
from tests.table.cast import Table, table
from tests.table.storage.test_migrations import released

SECTOR = 512


@pytest.fixture
def path(tmp_path):
    return tmp_path / "c"


def zero_sector(path, start):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(bytes(SECTOR))


def replace_with(path, content):
    path.with_name("new").write_bytes(content)
    path.with_name("new").replace(path)


INTERFERENCES = {
    "deleted": (lambda path, _: path.unlink(), "was deleted or moved"),
    "folder deleted": (lambda path, _: shutil.rmtree(path.parent), "was deleted or moved"),
    "replaced": (replace_with, "was replaced or overwritten"),
    "overwritten in place": (lambda path, older: path.write_bytes(older), "was replaced or overwritten"),
    "emptied": (lambda path, _: path.write_bytes(b""), "was damaged"),
    "damaged": (lambda path, _: zero_sector(path, 4096), "was damaged"),
}


@pytest.mark.parametrize(("interfere", "cause"), INTERFERENCES.values(), ids=INTERFERENCES)
def test_after_interference_commands_are_refused_until_the_evening_is_written_back(path, interfere, cause):
    with table(path=path) as t:
        older = t.as_bytes()
        t.play("ada bruised 2")
        interfere(path, older)
        intruder = path.read_bytes() if path.exists() else None
        for _ in range(2):
            with pytest.raises(StorageError, match=f"{cause}.*Keep this evening"):
                t.play("next")
        assert (t.turn, t.on("Ada")) == ("Ada", {"bruised": 2})
        set_aside = t.journal.store.write_back()
        assert (set_aside and set_aside.read_bytes()) == intruder
        assert set_aside is None or set_aside.name.endswith("-set-aside.scathe")
        t.play("next")
    with Table(path) as t:
        assert (t.turn, t.on("Ada")) == ("Cur", {"bruised": 2})


def test_restoring_the_rescued_backup_lets_the_open_campaign_go_on(path):
    with table(path=path) as t:
        t.play("ada bruised 2")
        path.write_bytes(b"")
        with pytest.raises(StorageError):
            t.play("next")
        backups = Backups(path)
        assert backups.latest().kind == RESCUED
        backups.restore(backups.find(None))
        t.play("next")
    with Table(path) as t:
        assert (t.turn, t.on("Ada")) == ("Cur", {"bruised": 2})


@pytest.mark.parametrize("touch", [os.utime, lambda path: replace_with(path, path.read_bytes())])
def test_a_file_that_was_only_touched_or_swapped_for_its_copy_is_still_used(path, touch):
    with table(path=path) as t:
        touch(path)
        t.play("next")
    with Table(path) as t:
        assert t.turn == "Cur"


def test_a_command_is_refused_if_the_file_goes_just_as_it_is_saved(path, monkeypatch):
    with table(path=path) as t:
        monkeypatch.setattr(os, "utime", lambda *_, **__: path.unlink())
        with pytest.raises(StorageError, match="deleted"):
            t.play("next")
        monkeypatch.undo()
        t.journal.store.write_back()
    with Table(path) as t:
        assert t.turn == "Ada"


def test_a_failure_inside_a_transaction_that_goes_on_saves_only_the_rest(path):
    with table(path=path) as t, t.all_or_nothing():
        t.set_setting("kept", 1)
        with pytest.raises(ZeroDivisionError), t.all_or_nothing():
            t.set_setting("dropped", 1)
            raise ZeroDivisionError
    with Table(path) as t:
        assert (t.setting("kept"), t.setting("dropped")) == (1, None)


def test_a_zeroed_sector_is_refused_with_the_last_good_backup_or_held_nothing(path):
    with table(path=path) as t:
        t.play("dmg all 3d6", "next", "undo", {"do": "effect", "target": "Bo", "name": "long", "text": "x" * 9000})
        whole = t.as_bytes()
    content, backup, refusals = path.read_bytes(), Backups(path).latest(), 0
    for start in range(0, len(content), SECTOR):
        path.write_bytes(content)
        zero_sector(path, start)
        try:
            Table(path).close()
        except StorageError as error:
            refusals += 1
            assert backup.path.name in str(error)
        else:
            assert dump(path.read_bytes()) == dump(whole)
    assert refusals > 20


def dump(content):
    database = sqlite3.connect(":memory:")
    database.deserialize(content)
    statements = list(database.iterdump())
    database.close()
    return statements


def test_an_emptied_file_is_no_new_campaign_and_a_damaged_backup_is_passed_over(path):
    table(path=path).close()
    with Table(path) as t:
        t.play("next")
    backups = Backups(path)
    zero_sector(backups.latest().path, 4096)
    path.write_bytes(b"")
    with pytest.raises(StorageError, match=f"is empty.*{backups.all()[1].path.name}"):
        Table(path)
    backups.restore(backups.find(None))
    with Table(path) as t:
        assert t.turn == "Ada"


def test_a_campaign_that_is_open_elsewhere_is_not_restored_over(path):
    with table(path=path) as t, pytest.raises(StorageError, match="open in another scathe"):
        Backups(path).replace_campaign(t.as_bytes())


def test_a_campaign_deleted_while_closed_is_noticed_and_its_backup_is_kept_for_good(path, caplog):
    table(path=path).close()
    path.unlink()
    for number in range(6):
        with Table(path) as t:
            t.set_setting("number", number)
    [rescued] = [backup for backup in Backups(path).all() if backup.kind == RESCUED]
    assert [rescued.path.name in message for message in caplog.messages] == [True]
    Backups(path).restore(rescued.path)
    with Table(path) as t:
        assert t.turn == "Ada"


def test_backups_are_made_during_play_and_only_a_few_are_kept(path, monkeypatch):
    backups = Backups(path)
    backups.folder.mkdir()
    for days in range(1, 9):
        (backups.folder / f"{datetime.now(UTC) - timedelta(days):%Y-%m-%dT%H%M%S.%fZ}-{AUTOMATIC}.scathe").touch()
    monkeypatch.setattr(persistence, "SECONDS_BETWEEN_BACKUPS", 0)
    with table(path=path) as t:
        t.play(*["next"] * 5)
        assert dump(backups.latest().path.read_bytes()) == dump(t.as_bytes())
        assert [(datetime.now(UTC) - backup.made).days for backup in backups.all()] == [0, 0, 0, 1, 2, 3]


def test_play_goes_on_when_no_backup_can_be_written(path, caplog):
    Backups(path).folder.write_text("in the way")
    table(path=path).close()
    assert "No backup was made" in caplog.text
    with Table(path) as t:
        assert t.turn == "Ada"


def test_a_copy_of_the_earlier_format_is_kept_before_migrating(tmp_path):
    path, _ = released("format-1-soak", tmp_path)
    before = dump(path.read_bytes())
    Table(path).close()
    assert [(backup.kind, dump(backup.path.read_bytes())) for backup in Backups(path).all()] == [("format-1", before)]


def test_a_step_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    path, _ = released("format-1-soak", tmp_path)
    before = path.read_bytes()
    monkeypatch.setattr(runner, "STEPS", (runner.STEPS[0], lambda _: {}["missing"]))
    with pytest.raises(StorageError, match="cannot be brought up to format"):
        Table(path)
    assert path.read_bytes() == before
    CampaignFile(path).close()  # It is not left locked.
