from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.narration import phrases


def sentences(table):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from sentences(value)
        elif key not in ("names", "types"):
            yield from (each if isinstance(each, str) else each[1] for each in value)


def test_every_damage_type_has_words_for_every_row():
    groups = phrases()["damage"].values()
    assert sorted(kind for group in groups for kind in group["types"]) == sorted(DAMAGE_TYPES)
    assert all(group[key] for group in groups for key in ("none", "light", "wounds", "maimings", "kills"))


def test_every_phrase_is_a_sentence_that_fills_in_and_stands_once():
    every = list(sentences(phrases()))
    assert len(set(every)) == len(every)
    assert all(each.format(attacker="A", target="T", weapon="w").endswith(".") for each in every)


def test_only_a_weapons_phrases_speak_of_its_wielder():
    others = sentences({key: value for key, value in phrases().items() if key != "weapon"})
    assert not any("{attacker}" in each or "{weapon}" in each for each in others)
