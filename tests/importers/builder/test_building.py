import json

import pytest

from scathe.errors import ScatheError
from scathe.importers import read_entry
from tests.importers.actors import SAMPLES, foundry_lurker, npc, refusal


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "beasts").mkdir()
    (tmp_path / "beasts" / "lurker.json").write_text(json.dumps(foundry_lurker()))
    return tmp_path


def test_other_keys_override_the_file_whatever_their_case(folder):
    lurker = read_entry({"From": "beasts\\lurker.json", "AC": 25, "count": 2, "resistances": {"Fire": 2}}, folder)
    assert (lurker.ac, lurker.hp, lurker.count) == (25, 66, 2)
    assert (lurker.resistances, lurker.resistance_exceptions) == ({"fire": 2}, {})


def test_an_override_comes_after_the_adjustment(folder):
    lurker = read_entry({"from": "beasts/lurker.json", "adjust": "Elite", "hp": 70}, folder)
    assert (lurker.name, lurker.ac, lurker.hp) == ("Elite Mire Lurker", 22, 70)


def test_each_from_is_relative_to_its_own_file(folder):
    (folder / "beasts" / "old.toml").write_text('[[combatant]]\nfrom = "lurker.json"\nname = "Old Lurker"')
    assert read_entry({"from": "beasts/old.toml"}, folder).name == "Old Lurker"


def test_a_key_beside_from_supplies_a_missing_number(tmp_path):
    (tmp_path / "rune.json").write_text(json.dumps(npc(kind="hazard", hasHealth=False)))
    assert read_entry({"from": "rune.json", "ac": 18, "hp": 9}, tmp_path).defense is not None


def test_one_of_several_is_chosen_by_pick_by_name_or_by_the_files_name():
    chosen = [{"pick": "moor giant skirmisher"}, {"name": "Moor Giant Skirmisher"}, {}]
    assert [read_entry({"from": "moor-giant.txt"} | keys, SAMPLES).hp for keys in chosen] == [13, 13, 37]


def test_a_built_in_needs_no_folder():
    assert read_entry({"from": "Library: brute 3", "name": "Grum"}, None).level == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"from": "a.toml"}, r"cycle.*a\.toml → b\.toml → a\.toml"),
        ({"from": "two.csv"}, 'holds 2 combatants; choose one with a key like pick = "Ant"'),
        ({"from": "two.csv", "pick": "Beee"}, "did you mean 'Bee'"),
        ({"from": "absent.json"}, "from absent.json: no such file"),
        ({"from": "beasts"}, "is a folder"),
        ({"from": "beasts\troll.json"}, "write the path with /"),
        ({"from": 3}, "name a file"),
        ({"from": "library: brut 3"}, "did you mean 'brute'"),
        ({"from": "library: knight", "adjust": "elit"}, "did you mean 'elite'"),
        ({"name": "A", "pick": "B"}, "name the file"),
    ],
)
def test_refusals(folder, keys, cause):
    (folder / "a.toml").write_text('[[combatant]]\nname = "A"\nac = 9\n[[combatant]]\nfrom = "b.toml"')
    (folder / "b.toml").write_text('[[combatant]]\nfrom = "a.toml"')
    (folder / "two.csv").write_text("name,ac\nAnt,12\nBee,13")
    with pytest.raises(ScatheError, match=cause):
        read_entry(keys, folder)


def test_an_upload_cannot_name_a_file(folder):
    assert "cannot refer to a file" in refusal({"from": str(folder / "beasts" / "lurker.json")})
