"""A combatant's state is stored by name, and none of it is left out."""

import json
from dataclasses import fields, replace

from scathe.rules.state import State
from scathe.table.storage.stored_state import UseKeys, from_stored, to_stored
from tests.table.cast import Table, table

ZAP = {"name": "Zap", "damage": "1d4", "type": "fire", "uses": 2, "recharge": 3}


def test_every_number_and_flag_of_the_rules_state_is_stored():
    keys = UseKeys((), ())
    for field in fields(State):
        if field.type in (int, bool) and not field.name.endswith("_count"):
            state = replace(State(), **{field.name: field.type(1)})
            assert from_stored(to_stored(state, keys), keys) == state, field.name


def test_persistent_damage_and_spent_uses_are_stored_by_name(tmp_path):
    with table(path=tmp_path / "c", ada={"power": [ZAP, ZAP]}) as t:
        t.burn("Ada", fire=3, acid=2)
        t.do("power", user="Ada", power=2, target="Cur")
        state, stored = t.board.find("Ada").state, json.loads(t.records()[1, "0"])["state"]
    assert list(stored["persistent"]) == ["fire", "acid"]
    assert (stored["spent"], stored["recharging"]) == ({"Zap #2": 1}, {"Zap #2": 4})
    with Table(tmp_path / "c") as t:
        assert t.board.find("Ada").state == state
