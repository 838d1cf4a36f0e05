import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scathe.files import MAX_BYTES
from scathe.importers import import_paths
from tests.importers import actors
from tests.importers.actors import SAMPLES, read_all, refusal

DOCUMENTS = [
    actors.foundry_lurker(),
    actors.old_foundry_lurker(),
    actors.pf2etools_lurker(),
    actors.character(actors.weapon("Axe", "d8")),
    actors.pathbuilder(),
]
TEXTS = [path.read_text(encoding="utf-8") for path in sorted(SAMPLES.iterdir())]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is a picture"),
        (b"\0\1\2\3\xff" * 20, "is not text"),
        (json.dumps(DOCUMENTS[0])[:300], "is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ('[[combatant]]\nname = "A', "is not valid TOML"),
        ('{"name": "left-pad", "version": "1.0"}', "holds no combatant"),
        ('{"character": {"name": "Ada"}, "build": {}, "invItems": []}', "Ada: is a Wanderer's Guide export"),
        ("Buy torches and rope.", "holds no combatant"),
        ("Melee [one-action] fist +17, Damage 2d10+4 bludgeoning", "copy the whole stat block"),
        ("```pf2e-stats\n# Toad\n## Creature 1\nAC 14\nHP 9", "may be cut off"),
        ("Newt\nHit Dice:\t1d8 (4 hp)\nArmor Class:\t13", "no 'Abilities' row"),
        ("```statblock\nname: [\n```", "is not valid YAML"),
        ("```statblock\na: &a [1]\nb: *a\n```", "alias"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_not_a_combatant_is_refused_with_its_name_and_cause(content, cause):
    message = refusal(content, "upload")
    assert message.startswith("upload: ")
    assert cause in message


def test_one_bad_file_in_a_folder_does_not_stop_the_rest(tmp_path):
    (tmp_path / "a.json").write_text("{")
    (tmp_path / ".hidden").write_text("{")
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "b.json").write_text(json.dumps(DOCUMENTS[0]))
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    imported = import_paths([tmp_path])
    assert [each.name for each in imported.combatants] == ["Mire Lurker"]
    cut, large = imported.refusals
    assert "a.json: is not valid JSON" in cut
    assert "huge.json: is larger than the limit" in large


@given(st.sampled_from(DOCUMENTS), st.data())
def test_a_damaged_export_is_read_or_refused(document, data):
    damaged = node = copy.deepcopy(document)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 4))):
            break
        node = node[key]
    node[key] = data.draw(st.sampled_from([None, "", "x", -1, 10**30, 1.5, True, [], [[]], {}, {"value": {}}]))
    imported = read_all(damaged)
    assert len(imported.combatants) + len(imported.refusals) == 1


@given(st.sampled_from(TEXTS), st.integers(0, 1500), st.integers(0, 1500))
def test_any_piece_of_a_paste_is_read_or_refused(text, start, length):
    imported = read_all(text[:start] + text[start + length :])
    assert imported.combatants or imported.refusals
    assert not any("is not laid out" in each for each in imported.refusals)
