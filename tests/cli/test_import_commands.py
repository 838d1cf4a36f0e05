import json
from functools import partial

import pytest

from scathe.table import Campaign
from tests import running
from tests.importers.actors import SAMPLES, character, foundry_lurker, read


@pytest.fixture
def scathe(tmp_path):
    (tmp_path / "lurker.json").write_text(json.dumps(foundry_lurker()))
    (tmp_path / "cut.json").write_text("{")
    return partial(running.scathe, folder=tmp_path)


def test_json_is_alone_on_standard_output_and_a_bad_file_is_reported_beside_it(scathe):
    done = scathe("import", ".", "--json")
    (lurker,) = json.loads(done.stdout)
    assert (done.returncode, lurker["ac"], lurker["not_modelled"]) == (0, 20, [])
    assert "cut.json: is not valid JSON" in done.stderr


def test_a_paste_is_shown_with_its_conversion_and_markup_stays_text(scathe):
    paste = (SAMPLES / "moor-giant.txt").read_text(encoding="utf-8").replace("Skirmisher", "[red]Scout")
    shown = scathe("import", "-", paste=paste).stdout
    assert "Moor Giant [red]Scout" in shown
    assert "Soak: Defense 8 is AC 19 less" in shown


def test_a_refusal_exits_two_and_makes_no_campaign(scathe, tmp_path):
    done = scathe("import", "cut.json", "--campaign", "ours.scathe")
    assert (done.returncode, done.stdout, (tmp_path / "ours.scathe").exists()) == (2, "", False)


def test_what_is_kept_is_found_exported_and_removed(scathe, tmp_path):
    scathe("import", "lurker.json", "--keep", "--campaign", "ours.scathe")
    found = scathe("library", "lurk", "--level", "3-4", "--campaign", "ours.scathe", "--json", "--export", "out.csv")
    assert [each["name"] for each in json.loads(found.stdout)] == ["Mire Lurker"]
    assert read((tmp_path / "out.csv").read_bytes()).hp == 66
    assert scathe("library", "--remove", "mire lurker", "--campaign", "ours.scathe", "--json").stdout == "[]\n"


def test_a_levelled_up_character_is_updated_and_keeps_its_wounds(scathe, tmp_path):
    with Campaign(tmp_path / "ours.scathe") as campaign:
        campaign.apply({"do": "join", "combatant": read(character(level=4)).as_table()})
        campaign.apply({"do": "condition", "target": "Ilse (Level 4)", "name": "bloodied", "value": 2})
    for level in (10, 5):
        (tmp_path / f"ilse-{level}.json").write_text(json.dumps(character(level=level)))
    scathe("import", "ilse-10.json", "ilse-5.json", "--keep", "--campaign", "ours.scathe")
    with Campaign(tmp_path / "ours.scathe") as campaign:
        assert campaign.library.names() == ["Ilse (Level 10)"]
        assert campaign.state()["combatants"]["Ilse (Level 10)"]["conditions"]["bloodied"] == 2


def test_a_removal_says_what_went_and_does_not_list_the_rest(scathe):
    scathe("import", "lurker.json", "--keep", "--campaign", "ours.scathe")
    done = scathe("library", "--remove", "mire lurker", "--campaign", "ours.scathe")
    assert done.stdout == "Removed Mire Lurker. The library keeps 0.\n"


def test_a_soak_rating_does_not_pass_for_points(scathe):
    assert "Club +1, rating 11 bludgeoning" in scathe("library", "horde").stdout


@pytest.mark.parametrize("count", [1000, 1001])
def test_a_long_listing_has_the_same_columns_as_a_short_one(scathe, tmp_path, count):
    (tmp_path / "many.csv").write_text("Name,AC,HP\n" + "".join(f"Rat {n},15,{n + 1}\n" for n in range(count)))
    heading, _, first, *_, last, _ = scathe("import", "many.csv").stdout.splitlines()
    assert (first.split(), last.split()[-2]) == (["Rat", "0", "15", "1", "0"], str(count))
    assert len(heading) == len(first) == len(last)
