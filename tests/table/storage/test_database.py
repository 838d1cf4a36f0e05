"""The campaign file under crashes, full disks and rival processes."""

import multiprocessing
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from scathe.table import StorageError
from scathe.table.storage.migrations.runner import FORMAT
from tests.table.cast import Table, table

LINES = ("next", "dmg all 3d6", "heal all 30", "add 3 cur", "undo", "rest", "ada bruised 2")


def give_commands_for_ever(path, acknowledge):
    t = Table(path)
    while True:
        line = LINES[t.revision % len(LINES)]
        try:
            t.apply(line)
        except ValueError:
            t.apply("note refused")
        acknowledge.send((t.revision, t.order))


@pytest.mark.slow
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="200 fresh interpreters are too slow")
def test_killed_at_200_random_moments_it_keeps_every_acknowledged_command(tmp_path):
    path, forking, moments = tmp_path / "c", multiprocessing.get_context("fork"), random.Random(1)
    with table(path=path) as t:
        t.play(*LINES[:5])
    for _ in range(200):
        hears, says = forking.Pipe(duplex=False)
        child = forking.Process(target=give_commands_for_ever, args=(path, says))
        child.start()
        says.close()
        heard = [hears.recv()]
        time.sleep(moments.random() / 100)
        child.kill()
        child.join()
        with hears, pytest.raises(EOFError):
            while True:
                heard.append(hears.recv())
        revision, order = heard[-1]
        with Table(path) as t:
            assert t.revision in (revision, revision + 1)
            assert t.revision > revision or t.order == order
    with Table(path) as t:
        assert t.replayed() == t.records()
        assert t.journal.store.rows("PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_refuses_the_command_and_loses_nothing(tmp_path):
    with table(path=tmp_path / "c") as t:
        before, revision = t.records(), t.revision
        t.journal.store.persistence.file.connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StorageError, match="disk is full"):
            t.do("effect", targets="all", name="long", text="x" * 20_000)
        assert (t.records(), t.revision, t.of("Bo")["effects"]) == (before, revision, [])
        t.journal.store.persistence.file.connection.execute("PRAGMA max_page_count = 10000")
        t.play("next")
    with Table(tmp_path / "c") as t:
        assert t.turn == "Cur"


def test_a_second_process_is_told_so_and_the_first_goes_on(tmp_path):
    table(path=tmp_path / "c").close()
    with Table(tmp_path / "c") as t:
        words = [sys.executable, "-m", "scathe", "campaign", "do", "next", "--campaign", tmp_path / "c"]
        rival = subprocess.run(words, capture_output=True, text=True, check=False)
        assert (rival.returncode, "open in another scathe" in rival.stderr) == (2, True)
        assert t.play("next").title == "Round 1: Cur's turn"


def test_a_copy_of_the_one_file_holds_every_command(tmp_path):
    with table(path=tmp_path / "c") as t:
        t.play("next")
        shutil.copy(tmp_path / "c", tmp_path / "copy")
    with Table(tmp_path / "copy") as t:
        assert t.turn == "Cur"
    assert sorted(each.name for each in tmp_path.iterdir()) == ["c", "c.backups", "copy"]


def in_sqlite(path, statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript(statements)


def a_newer_campaign(path):
    table(path=path).close()
    in_sqlite(path, f"PRAGMA user_version = {FORMAT + 1}")


def a_cut_off_campaign(path):
    table(path=path).close()
    path.write_bytes(path.read_bytes()[:9000])


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda path: path.write_text("name = 'an encounter'\n" * 20), "not a scathe campaign"),
        (lambda path: path.write_text("x"), "not a scathe campaign"),
        (lambda path: in_sqlite(path, "CREATE TABLE recipes (name)"), "not a scathe campaign"),
        (a_newer_campaign, "newer scathe"),
        (a_cut_off_campaign, "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, make, why):
    make(tmp_path / "c")
    before = (tmp_path / "c").read_bytes()
    with pytest.raises(StorageError, match=why):
        Table(tmp_path / "c")
    assert (tmp_path / "c").read_bytes() == before


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StorageError, match="cannot be opened"):
        Table(tmp_path)
