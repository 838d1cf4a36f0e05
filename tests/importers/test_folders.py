import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from scathe.importers import import_paths
from tests.importers.actors import foundry_lurker, read_all, refusal

LITTER = [".DS_Store", "__MACOSX/beasts/._b.json", "beasts/Thumbs.db", "Desktop.ini", "~$party.xlsx", ".git/HEAD"]


def creature(name):
    return json.dumps(foundry_lurker() | {"name": name})


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


FILES = {"C.json": creature("C"), "beasts/b.json": creature("B"), "a.json": creature("A")} | dict.fromkeys(LITTER, "\0")


def test_a_folder_is_read_in_one_order_and_without_the_systems_litter(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    imported = import_paths([tmp_path])
    assert ([each.name for each in imported.combatants], imported.refusals) == (["A", "B", "C"], [])


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_file_is_read_like_its_folder(slash):
    files = {name.replace("/", slash): text for name, text in (FILES | {"beasts/": "", "cut.json": "{"}).items()}
    imported = read_all(zipped(files), "Beasts.ZIP")
    assert [each.name for each in imported.combatants] == ["A", "B", "C"]
    (cut,) = imported.refusals
    assert cut.startswith("Beasts.ZIP: cut.json: is not valid JSON")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped(FILES)[:300], "is not a zip file"),
        (zipped({".DS_Store": ""}), "holds no files"),
        (zipped({"inner.zip": zipped(FILES)}), "inner.zip: is a zip file inside another"),
        (zipped({"a.toml": 'from = "b.json"'}), "cannot refer to a file"),
    ],
    ids=["cut off", "empty", "nested", "from"],
)
def test_a_zip_file_is_refused_with_its_cause(content, cause):
    assert cause in refusal(content, "beasts.zip")


def test_a_zip_file_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr("scathe.importers.archives._MAX_UNPACKED_BYTES", 1000)
    assert "unpacks to more than" in refusal(zipped(FILES), "beasts.zip")


def test_a_zip_file_stops_at_the_most_combatants(monkeypatch):
    monkeypatch.setattr("scathe.importers.MAX_COMBATANTS", 2)
    imported = read_all(zipped(FILES), "beasts.zip")
    assert (len(imported.combatants), "split it to read the rest" in imported.refusals[0]) == (2, True)


def test_several_processes_read_a_large_folder_as_one_does(tmp_path):
    for number in range(300):
        block = f"Toad {number} Creature 1\nPerception +4\nAC 14\nHP 20\nMelee jaws +7, Damage 1d6+2 acid"
        (tmp_path / f"{number:03}.txt").write_text("not a creature" if number % 100 == 7 else block)
    shared_out = import_paths(tmp_path, processes=2)
    assert (len(shared_out.combatants), len(shared_out.refusals)) == (297, 3)
    assert shared_out == import_paths(tmp_path)
