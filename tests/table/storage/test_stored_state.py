"""A combatant's state is stored by name, and none of it is left out."""

import json
from dataclasses import fields, replace

from scathe.rules.actions import use_power
from scathe.rules.fight import Blow
from scathe.rules.state import State
from scathe.rulesets import load_ruleset
from scathe.table.engine.context import CommandContext
from scathe.table.narration import PhrasePicker
from scathe.table.storage.stored_effects import EffectCodec
from scathe.table.storage.stored_state import UseKeys, from_stored, to_stored
from tests.table.cast import Table, table

ZAP = {"name": "Zap", "damage": "1d4", "type": "fire", "uses": 2, "recharge": 3}


DERIVED = (
    "modified",
    "behaviour",
    "actions_lost",
    "actions_gained",
    "moments",
    "out_of_the_fight",
    "will_wake",
)
CURSE = {
    "name": "Curse",
    "save": "will",
    "dc": 40,
    "rupture": 9,
    "sustained": True,
    "failure": [
        *("swallowed", "1d4 acid each turn", "immune for 1 minute", "Rot", "sickened 1 (DC 12)"),
        *("+1d6 damage while sickened", "-1 status to saves against fear until it saves"),
        *("off-guard against the user until it is attacked", "dazzled while sustained"),
    ],
}
ROT = {"name": "Rot", "dc": 40, "onset": "1 hour", "stages": [["drained 1"]]}


def test_every_number_and_flag_of_the_rules_state_is_stored():
    keys, codec = UseKeys((), ()), EffectCodec(load_ruleset("toughness"))
    for field in fields(State):
        if field.type in (int, bool) and not field.name.endswith("_count") and field.name not in DERIVED:
            state = replace(State(), **{field.name: field.type(1)})
            assert from_stored(to_stored(state, keys, codec), keys, codec, 0) == state, field.name


def test_every_kind_of_effect_is_read_back_as_the_rules_made_it():
    t = table("pf2e-hp", ada={"power": [CURSE], "affliction": [ROT]})
    context = CommandContext(t.board, lambda count: 0, None, (), PhrasePicker(0))
    user = context.fighter(context.find("Ada"))
    use_power(context.dice, context.fight, user, user.stats.powers[0], [2], 1, Blow())
    stored = t.board.after((change.key, change.after) for change in context.finish())
    assert [stored.find(name).state.effect_count for name in ("Ada", "Cur")] == [1, len(CURSE["failure"])]
    assert stored.members == context.members


def test_persistent_damage_and_spent_uses_are_stored_by_name(tmp_path):
    with table(path=tmp_path / "c", ada={"power": [ZAP, ZAP]}) as t:
        t.burn("Ada", fire=3, acid=2)
        t.do("power", user="Ada", power=2, target="Cur")
        state, stored = t.board.find("Ada").state, json.loads(t.records()[1, "0"])["state"]
    assert list(stored["persistent"]) == ["fire", "acid"]
    assert (stored["spent"], stored["recharging"]) == ({"Zap #2": 1}, {"Zap #2": 4})
    with Table(tmp_path / "c") as t:
        assert t.board.find("Ada").state == state
