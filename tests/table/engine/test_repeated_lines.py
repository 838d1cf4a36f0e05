from tests.table.cast import table, told

ANTHEM = {"name": "Anthem {0}", "affects": "allies", "targets": 6, "effects": ["+1 status to attack for 1 round"]}


def test_an_effect_on_several_begins_in_one_line_and_ends_in_one():
    t = table(ada={"power": [ANTHEM]}, bo={"count": 2})
    assert told(t.play("anthem"), "sum") == "Ada, Bo 1 and Bo 2 are under Anthem {0}"
    assert told(t.next_until("Ada"), "sum") == "Anthem {0} ends for Ada, Bo 1 and Bo 2"


def test_an_effect_on_one_keeps_its_own_line():
    assert told(table(ada={"power": [ANTHEM]}).play("anthem on bo"), "sum") == "Bo is under Anthem {0}"
