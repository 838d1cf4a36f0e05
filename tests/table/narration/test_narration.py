import re

import pytest

from scathe.errors import ScatheError
from scathe.roster.bodies import body_of
from scathe.roster.combatant import Combatant
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.narration.phrasebook import damage_phrases, phrases, sentences_for, wound_sentences, wounds_for
from tests.table.cast import strike, table, told

LIMBS = "arm|hand|finger|leg|knee|foot|feet|toe|shoulder|thigh|hip|rib|skull|spine|bone|nose|ear|face|teeth|lung|limb"
FLESH = f"{LIMBS}|blood|skin|flesh|eye|head|heart|breath|throat|vein|flinch|flinches|wince|sting"


def parts_named(parts, text):
    return re.findall(rf"\b({parts})s?\b", text, re.IGNORECASE)


def sentences(table):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from sentences(value)
        elif key not in ("types", "wounds"):
            yield from value


def test_each_damage_type_is_told_in_one_way():
    assert sorted(kind for group in phrases("damage").values() for kind in group["types"]) == sorted(DAMAGE_TYPES)


@pytest.mark.parametrize(("body", "unsuited"), [("other", FLESH), ("beast", LIMBS), ("person", "tail")])
def test_each_body_has_words_for_all_that_can_befall_it_and_none_for_parts_that_it_may_lack(body, unsuited):
    lists = [sentences_for(body, phrases("events"), each) for each in phrases("events").keys() - {"beast", "person"}]
    for group in map(damage_phrases, DAMAGE_TYPES):
        lists += [sentences_for(body, group, each) for each in ("none", "light", "kills")]
        lists += [wounds_for(body, group), wound_sentences(body, group)]
    assert all(lists)
    assert not parts_named(unsuited, str(lists))
    attacks = [sentences_for(body, kind, each) for kind in phrases("weapons").values() for each in ("lands", "misses")]
    assert all(attacks)
    assert not re.findall(rf"{{target}}'s ({unsuited})\b", str(attacks))


def test_every_phrase_is_a_sentence_that_fills_in_and_stands_once():
    every = [each for file in ("weapons", "damage", "events", "wounds") for each in sentences(phrases(file))]
    assert len(set(every)) == len(every)
    assert all(each.format(attacker="A", target="T", weapon="w", wound="x").endswith(".") for each in every)


def test_only_a_weapons_phrases_speak_of_its_wielder():
    others = [*sentences(phrases("damage")), *sentences(phrases("events"))]
    assert not any("{attacker}" in each or "{weapon}" in each for each in others)


@pytest.mark.parametrize(
    ("name", "attack", "keys", "body"),
    [
        ("Orc", "Jaws", {"traits": ["Humanoid"]}, "person"),
        ("Ghost", "Claw", {"side": "party"}, "person"),
        ("Bandit", "Short sword", {}, "person"),
        ("Viper", "Fangs", {"traits": ["animal"]}, "beast"),
        ("Wolf", "Bite", {"side": "party", "traits": ["animal"]}, "beast"),
        ("Giant Snake", "Bite", {}, "beast"),
        ("Drip", "Club", {"traits": ["ooze"]}, "other"),
        ("Rats", "Bite", {"traits": ["animal", "swarm"]}, "other"),
        ("Bone Servant", "Axe", {"immunities": ["bleed"]}, "other"),
        ("Skeleton Guard", "Sword", {}, "other"),
        ("It", "Strike", {}, "other"),
    ],
)
def test_a_body_is_read_from_traits_or_else_from_the_name_and_the_attacks(name, attack, keys, body):
    assert body_of(Combatant.read({"name": name, "attack": [{"name": attack, "bonus": 1}]} | keys)) == body


@pytest.mark.parametrize(
    ("keys", "has_limbs"), [({}, True), ({"traits": ["ooze"]}, False), ({"mask": "Hooded figure"}, False)]
)
def test_only_an_unmasked_person_is_wounded_in_a_limb(keys, has_limbs):
    t = table(cur=keys)
    said = " ".join(told(t.play("ada > cur =bloodied")) for _ in range(8))
    assert len(t.of("Cur")["wounds"]) == 8
    assert bool(parts_named(LIMBS, said)) == has_limbs


def test_what_was_read_aloud_before_a_question_stands_after_it():
    t = table("soak", ada={"defense": 30}, dux={"attack": [strike("Axe", 40, "1d8", "slashing")]})
    for _ in range(5):
        before = told(t.play("foes > ada ask : n2 n2"), "narration")
        assert told(t.play("n20"), "narration").startswith(before)
        t.play("undo")


def test_a_described_wound_is_a_named_one_until_it_is_treated():
    t = table()
    first = t.hit("Bo", 15, type="fire")
    t.hit("Bo", 14, type="cold")
    older, newer = t.of("Bo")["wounds"]
    assert older in told(first, "change")
    t.play("rest night", "heal bo 11")
    assert t.of("Bo")["wounds"] == [newer]


def test_an_evening_of_the_same_blow_is_told_in_many_ways():
    t = table()
    lines = [told(t.play("bo > cur : n10 n3", "cur bruised 0", "bo > cur : n10 n3"), "narration") for _ in range(30)]
    assert len(set(lines)) >= 15
    assert all("Cur" in line for line in lines)


def test_a_name_with_braces_stays_text():
    t = table(order=None, ada={"name": "{0} {target} {}"})
    event = t.attack("{0} {target} {}", "Cur", 15, 5)
    assert event.title == "{0} {target} {} attacks Cur with Sword"


def test_a_heavy_blow_on_the_fallen_is_not_told_as_a_scratch():
    t = table()
    t.hit("Cur", 30)
    said = " ".join(line.text for line in t.hit("Cur", 30).lines)
    assert any(each.format(target="Cur") in said for each in phrases("events")["mauled"])


def test_a_hidden_attackers_blow_never_reads_as_someone_elses():
    t, heard = table(cur={"hidden": True}), []
    for _ in range(10):
        heard += [line.public for line in t.attack("Cur", "Ada", 12, 2).lines if line.kind == "narration"]
        t.do("undo")
    assert {each.split()[0] for each in heard} & {"It", "Something", "Cur"} == {"Something"}


def test_a_name_goes_without_its_level_unless_that_tells_two_apart():
    t = table(order=None, ada={"name": "Ada (Level 5)"}, cur={"name": "Imp (level 1)"}, dux={"name": "Imp (level 2)"})
    said = told(t.attack("Imp (level 1)", "ada", 12, 2), "narration")
    assert ("Ada" in said, "Level 5" in said, "Imp (level 1)" in said) == (True, False, True)
    with pytest.raises(ScatheError, match=r"could be Imp \(level 1\) or Imp \(level 2\)"):
        t.hit("Imp", 5)


def openings(kind, **names):
    return tuple(each.format(**names) for each in sentences_for("person", phrases("weapons")[kind], "lands"))


@pytest.mark.parametrize(
    ("name", "damage_type", "kind", "spoken"),
    [
        ("Short sword", "piercing", "point", "short sword"),
        ("Short sword", "slashing", "edge", "short sword"),
        ("Dagger", "slashing", "edge", "dagger"),
        ("+1 Greatclub (two hands)", "bludgeoning", "weight", "greatclub"),
    ],
)
def test_a_weapon_is_wielded_as_its_damage_says_and_named_without_its_numbers(name, damage_type, kind, spoken):
    t = table(cur={"attack": [strike(name, 10, "1", damage_type)]})
    for _ in range(8):
        said = told(t.attack("Cur", "Ada", 12), "narration")
        assert said.startswith(openings(kind, attacker="Cur", target="Ada", weapon=spoken))


def test_the_fallen_neither_parry_nor_dodge():
    t = table()
    t.hit("Ada", 30)
    said = told(t.play("cur > ada damage=1 : 15"), "narration")
    assert said.startswith(openings("helpless", attacker="Cur", target="Ada", weapon="sword"))
    assert said.endswith(tuple(each.format(target="Ada") for each in phrases("events")["spared"]))


def test_one_blast_gives_each_of_its_victims_a_different_wound():
    t = table(order=None, cur={"count": 6})
    t.play("area cur 15 fire")
    assert len({t.of(f"Cur {number}")["wounds"][0] for number in range(1, 7)}) == 6


def what_players_read(event):
    return " ".join(line.public for line in event.lines if line.public)


HEX = {"name": "Secret Hex", "save": "will", "dc": 23, "traits": ["spells"], "failure": ["frightened 2", "Grave Rot"]}
HEXER = {"power": [HEX], "affliction": [{"name": "Grave Rot", "dc": 27, "stages": [["clumsy 1"]]}]}


def test_a_foes_power_is_told_to_players_without_its_name_its_numbers_or_its_affliction():
    read = what_players_read(table(cur=HEXER).play("cur hex ada : n10 n10"))
    assert "Cur" in read
    assert "Ada" in read
    assert not re.search(r"hex|rot\b|\d", read, re.IGNORECASE)


def test_a_heros_power_is_told_by_name():
    assert "Secret Hex" in what_players_read(table(ada=HEXER).play("hex cur : n10 n10"))


@pytest.mark.parametrize("secret", ["hide cur", "mask cur A shape"])
@pytest.mark.parametrize("line", ["cur hex ada : n10 n10", "cur trips ada =success", "ada trips cur =success"])
def test_a_power_gives_away_nobody_who_is_hidden_or_masked(secret, line):
    assert not re.search("Cur|hex", what_players_read(table(cur=HEXER).play(secret, line)))


def test_a_condition_that_the_gm_sets_is_not_read_aloud():
    assert what_players_read(table().play("cur frightened 2")) == ""
