import sqlite3
from contextlib import closing

import pytest

from scathe.importers.abilities.older_imports import IMPORT_AGAIN, NOT_YET_READ
from scathe.roster.combatant import Combatant
from scathe.table.storage.migrations import format_5_unread_abilities
from tests.importers.abilities.test_older_imports import AS_IT_WAS_KEPT
from tests.table.cast import Table


def test_the_library_gives_an_older_import_its_abilities_and_leaves_a_new_one_alone(tmp_path):
    warden = Combatant.read(AS_IT_WAS_KEPT)
    with Table(tmp_path / "campaign") as table:
        table.library.keep(warden)
        assert table.library.get("Bog Warden") == warden
    with closing(sqlite3.connect(tmp_path / "campaign", isolation_level=None)) as database:
        format_5_unread_abilities.migrate(database)
    with Table(tmp_path / "campaign") as table:
        assert table.library.get("Bog Warden").reactions == ("reactive strike",)
        assert [entry.not_modelled[-1] for entry in table.library.all()] == [IMPORT_AGAIN]


@pytest.mark.parametrize(
    ("edit", "names"),
    [({}, ["Bog Warden"]), ({"hp": 99}, ["Bog Warden", "Bog Warden (2)"])],
    ids=["unchanged", "edited"],
)
def test_importing_again_updates_an_older_import_unless_its_numbers_differ(tmp_path, edit, names):
    older = Combatant.read(AS_IT_WAS_KEPT | edit | {"not_modelled": [NOT_YET_READ]})
    newer = Combatant.read(AS_IT_WAS_KEPT | {"speed": 25, "not_modelled": []})
    with Table(tmp_path / "campaign") as table:
        table.library.save_edit(older)  # Like an entry of release 0.1.0, it is not marked as an import.
        table.library.keep(newer)
        assert sorted(entry.name for entry in table.library.all()) == names
        assert table.library.get(names[-1]).speed == 25
