import sqlite3
from contextlib import closing

from scathe.importers.abilities.upgrading import IMPORT_AGAIN
from scathe.roster.combatant import Combatant
from scathe.table.storage.migrations import format_5_unread_abilities
from tests.importers.abilities.test_upgrading import AS_IT_WAS_KEPT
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
