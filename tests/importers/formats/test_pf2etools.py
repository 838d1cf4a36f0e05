import pytest

from tests.importers.actors import pf2etools_lurker, read_all

TAIL = {"name": "tail", "attack": 9, "damage": "1d4 slashing"}


def read_with_copies(*copies):
    return read_all({"creature": [*copies, *pf2etools_lurker()["creature"]]})


def copy_with(changes, **keys):
    copy, original = read_with_copies(
        {"name": "Elder", "_copy": {"name": "mire lurker", "_mod": changes}} | keys
    ).combatants
    assert [attack.name for attack in original.attack] == ["Jaws", "Spit"]
    return copy


def test_a_copy_has_its_own_keys_over_those_of_the_original():
    elder = copy_with({"_": {"mode": "setProp", "prop": "defenses.ac.std", "value": 23}}, level=6)
    assert (elder.name, elder.level, elder.ac, elder.hp) == ("Elder", 6, 23, 66)


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ({"mode": "appendArr", "items": TAIL}, ["Jaws", "Spit", "Tail"]),
        ({"mode": "insertArr", "index": 1, "items": [TAIL]}, ["Jaws", "Tail", "Spit"]),
        ({"mode": "replaceArr", "replace": "Jaws", "items": TAIL}, ["Tail", "Spit"]),
        ([{"mode": "removeArr", "names": "spit"}, {"mode": "prependArr", "items": TAIL}], ["Tail", "Jaws"]),
        ("remove", []),
    ],
)
def test_a_copy_may_change_a_list(change, names):
    assert [attack.name for attack in copy_with({"attacks": change}).attack] == names


def test_words_are_replaced_and_a_pattern_is_listed():
    assert (
        copy_with({"*": {"mode": "replaceTxt", "replace": "ACID", "with": "cold", "flags": "i"}}).attack[1].type
        == "cold"
    )
    unmade = copy_with({"attacks": {"mode": "replaceTxt", "replace": "(a+)+", "with": ""}})
    assert "A change to the copied attacks (replaceTxt)" in unmade.not_modelled


def test_a_copy_with_no_original_is_refused_for_that_reason():
    originals = {"Orphan": "Bog King", "Left": "Right", "Right": "Left"}
    imported = read_with_copies(*({"name": name, "_copy": {"name": other}} for name, other in originals.items()))
    assert "is a copy of 'Bog King', which is not in this file" in imported.refusals[0]
    assert ["copy of itself" in refusal for refusal in imported.refusals[1:]] == [True, True]


def test_a_link_to_the_rules_shows_its_name_and_not_its_chapter():
    ability = {"name": "Mire", "entries": ["The mud is {@quickref difficult terrain||3|terrain}."]}
    assert copy_with({}, abilities={"bot": [ability]}).abilities[0].text == "The mud is difficult terrain."
