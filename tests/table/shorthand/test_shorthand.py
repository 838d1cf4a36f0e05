from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scathe.errors import ScatheError
from scathe.table import PreparedFight
from scathe.table.shorthand import EXAMPLES
from tests.table.cast import pathfinder, strike, table

ATTACKS = [strike("Longsword", 10, "1d8+4", "slashing"), strike("Dagger", 10, "1d4", "piercing")]
ANTHEM = {
    "name": "Courageous Anthem",
    "affects": "allies",
    "targets": 6,
    "effects": ["+1 status to attack for 1 round"],
}
SELA = {"name": "Sela", "power": [{"name": "Fireball", "damage": "6d6", "type": "fire"}, ANTHEM]}
SELA |= {"skills": {"intimidation": 9}}
GIANT = {"name": "Fire Giant", "affliction": [{"name": "Venom", "dc": 20, "stages": [["1d6 poison"]]}]}


def ogre_table(**more):
    heroes = {"ada": {"name": "Brannoc", "attack": ATTACKS, "shield": {"bonus": 2}}, "bo": SELA}
    return table(order=None, cur={"name": "Ogre", "count": 2}, dux=GIANT, **heroes, **more)


@pytest.fixture(scope="module")
def t():
    return ogre_table(more=[pathfinder('Odd: "one", <b>', "wolves")])


@pytest.mark.parametrize(
    "line", ["bran > ogre 2 : 23 11", "BRAN>Ogre2:23 11", "  b > o 2 :23, 11 ", '"brannoc" > "Ogre 2" : 23 11']
)
def test_case_spacing_and_prefixes_do_not_matter(t, line):
    assert t.parse(line) == {
        "do": "attack",
        "attacker": "Brannoc",
        "target": "Ogre 2",
        "dice": [{"total": 23}, {"total": 11}],
    }


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("bran dag > giant", {"attack": "Dagger", "target": "Fire Giant"}),
        ("bran > giant with dagger : nat 20 _ 31n20", {"dice": [20, None, {"total": 31, "natural": 20}]}),
        ("bran > giant −2", {"modifiers": [{"to": "attack", "value": -2}]}),
        ("dmg fire giant 12 fire crit", {"target": "Fire Giant", "amount": 12, "type": "fire", "critical": True}),
        ("dmg ogre 2 2d6+1 cold", {"target": "Ogre 2", "amount": "2d6+1", "type": "cold"}),
        ("dmg sela 9 slash cold-iron plus 1d6 fire", {"traits": ["cold-iron"], "plus": {"fire": "1d6"}}),
        ("area foes 6d6 fire ref dc 21", {"targets": ["Ogre 1", "Ogre 2", "Fire Giant"], "save": "reflex", "dc": 21}),
        ("heal sela 2d8 + 8", {"amount": "2d8+8"}),
        ("sela fri 2", {"do": "condition", "name": "frightened", "value": 2}),
        ("s prone", {"do": "condition", "target": "Sela"}),
        ("sta", None),
        ("und", {"do": "undo"}),
        ("note he said: 3 > 2, twice", {"text": "he said: 3 > 2, twice"}),
        (r'heal "Odd: \"one\", <b>" 5', {"target": 'Odd: "one", <b>'}),
        ("heal odd one 5", {"target": 'Odd: "one", <b>'}),
        ('{"do": "next"}', {"do": "next"}),
    ],
)
def test_what_a_line_stands_for(t, line, keys):
    if keys is None:
        with pytest.raises(ScatheError, match="could be start or stand"):
            t.parse(line)
    else:
        assert {key: t.parse(line)[key] for key in keys} == keys


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bran > ogre", "could be Ogre 1 or Ogre 2"),
        ("bran > ogre 3", "'3'"),
        ("brennoc > sela", "did you mean 'Brannoc'"),
        ("bran > sela sidewise", "'sidewise'"),
        ("bran trips ogre", "could be Ogre 1 or Ogre 2"),
        ("bran trips", "where a combatant should be"),
        ("ogre trips bran", "could be Ogre 1 or Ogre 2"),
        ("save giant 19", "a save, a skill, perception or flat"),
        ("cure bran", "has no affliction"),
        ("yes", "nothing is on offer"),
        ("dmg sela", "an amount"),
        ("sela grumpy", "unknown condition"),
        ("> sela", "nobody's turn"),
        ("[1]", "not a command"),
        ("cast fireball on ogre", "nobody's turn"),
        ("bran casts fireball on ogre", "Brannoc has Longsword, Dagger; .*`NAME casts POWER on TARGETS`"),
        ("sela casts fireball", "where a combatant should be; write it as `NAME casts POWER on TARGETS`"),
        ("bran > sela 23 11", r"\[: TOTALS\]"),
        ("dmg 14 sela", "write it as `damage TARGETS AMOUNT"),
        ("bran sela", "after a name comes `> TARGET`"),
        ("bran", "after a name comes"),
        ("sela frightend", "did you mean 'frightened'"),
        ("sela hits 1", "toughness has no 'hits'"),
        ("set sela", "KEY=VALUE"),
        ("rules", "OPTION=VALUE"),
        ("wait", "a number"),
    ],
)
def test_a_line_that_is_unclear_says_why(t, line, why):
    with pytest.raises(ScatheError, match=why):
        t.parse(line)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Sela casts Fireball on ogres and giant", "sela fireball > ogre, giant"),
        ("sela uses fireb at ogre 2 : 20", "sela fireball > ogre 2 : 20"),
        ("cast fireball on ogre", "sela fireball > ogre"),
        ("cast fireball > ogre", "sela fireball > ogre"),
        ("cast fireball ogre 1", "sela fireball > ogre 1"),
        ("attack giant", "sela > giant"),
        ("bran attacks ogre 2 with dagger flanking", "bran dagger > ogre 2 flanked"),
        ("bran -> giant off-guard", "bran > giant flanked"),
        ("giant takes 14 lightning damage", "dmg giant 14 electricity"),
        ("dmg giant 14 S", "dmg giant 14 slashing"),
        ("giant is off guard", "giant off-guard"),
        ("giant flat-footed", "giant off-guard"),
        ("giant is not prone", "giant prone off"),
        ("giant paralysed for 1m", "giant paralyzed for 1 minute"),
        ("fall sela 30ft", "fall sela 30"),
        ("set sela ac = 19 hp 30", "set sela ac=19 hp=30"),
        ("end turn", "next"),
        ("end fight", "end"),
        ("long rest", "rest night"),
        ("rest long", "rest night"),
        ("treat wounds bran", "treat bran"),
        ("first aid bran", "aid bran"),
        ("sela trips giant", "trip giant"),
        ("Sela uses Demoralize on ogre 2 : 24", "dem ogre 2 : 24"),
        ("sela takes cover", "take cover"),
        ("sela retches dc 20", "retch dc20"),
        ("sela stands", "stand"),
        ("sela casts courageous anthem", "anthem"),
        ("trip > giant", "trip giant"),
        ("roll giant will save dc 19", "save giant wil 19"),
        ("flat check bran 5", "check bran flat 5"),
    ],
)
def test_a_line_as_it_is_said_stands_for_its_short_form(said, meant):
    t = ogre_table()
    t.play("start sela, bran, foes")
    assert t.parse(said) == t.parse(meant)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("cast fireball on bran", "Sela"),
        ("cast fireball > bran", "Caster"),
        ("cast > bran", "Caster"),
        ("cast casts fireball on bran", "Caster"),
        ("cast prone", "Caster"),
        ("ezren cast fireball on bran", "Ezren Castellan"),
        ("shield archon prone", "Shield Archon"),
    ],
)
def test_a_name_may_begin_like_a_verb(line, who):
    names = ("Caster", "Ezren Castellan", "Shield Archon")
    t = ogre_table(more=[pathfinder(name, "foes", power=SELA["power"]) for name in names])
    t.play("start sela, bran, foes")
    keys = t.parse(line)
    assert keys.get("user", keys.get("attacker", keys["target"])) == who


def bard_table():
    heal = {"heal": "1d8", "slot": "1"}
    spells = [ANTHEM, {"name": "Fear", "save": "will", "dc": 19, "failure": ["frightened 2"]}]
    spells += [{"name": "Slow", "effects": ["slowed 1"]}, {"name": "Heal Animal", "heal": 3}]
    spells += [heal | {"name": "Heal (rank 1)"}, heal | {"name": "Heal (rank 2)", "slot": "2"}]
    lem = {"name": "Lem", "power": spells, "slots": {"1": 1, "2": 1}}
    return table(ada=lem, cur={"name": "Troll"}, dux={"name": "Fearsome Demon"}, order=["Lem", "Bo", "foes"])


@pytest.mark.parametrize(
    ("line", "most_keys", "title"),
    [
        ("> troll", 15, "Lem attacks Troll with Sword"),
        ("demor troll", 15, "Lem uses Demoralize on Troll"),
        ("dem dem", 15, "Lem uses Demoralize on Fearsome Demon"),
        ("trip troll", 15, "Lem uses Trip on Troll"),
        ("fear troll", 15, "Lem uses Fear on Troll"),
        ("slow troll", 15, "Lem uses Slow on Troll"),
        ("heal bo", 15, "Lem uses Heal (rank 1) on Bo"),
        ("anthem", 10, "Lem uses Courageous Anthem on Lem and Bo"),
    ],
)
def test_on_its_own_turn_a_combatant_acts_in_few_keys(line, most_keys, title):
    assert bard_table().play(line).title == title
    assert len(line + "\n") <= most_keys


@pytest.mark.parametrize(
    ("line", "do"),
    [
        ("lem slow troll", "power"),
        ("lem slowed 1", "condition"),
        ("fear prone", "condition"),
        ("heal bo 8", "heal"),
        ("troll grab", "condition"),
        ("troll grapples lem", "action"),
        ("lem takes 5", "damage"),
    ],
)
def test_an_activity_is_told_from_a_condition_a_name_or_a_command_that_begins_alike(line, do):
    assert bard_table().parse(line)["do"] == do


def test_of_a_spells_forms_the_first_with_a_use_left_is_meant():
    t = bard_table()
    assert t.parse("cast heal rank 2 on bo")["power"] == "Heal (rank 2)"
    t.play("cast heal on bo")
    assert t.parse("cast heal on bo")["power"] == "Heal (rank 2)"
    assert t.do("power", user="Lem", power="heal", target="Bo").title == "Lem uses Heal (rank 2) on Bo"


def test_the_activities_of_the_present_turn_are_completed_without_a_name():
    assert "Courageous Anthem" in [completion.text for completion in bard_table().complete("anth")]


def test_of_several_offers_one_has_to_be_named():
    t = bard_table()
    t.play("bo prone", "bo sickened 1", "next")
    with pytest.raises(ScatheError, match="`yes 1` for Stand, `yes 2` for Retch"):
        t.play("yes")
    assert t.parse("y 2") == t.parse("yes retch")


def test_adding_none_is_refused():
    with pytest.raises(ScatheError, match="count"):
        ogre_table().play("add 0 ogre")


def test_of_two_that_fit_the_one_still_standing_is_meant():
    t = ogre_table()
    t.play("ogre 1 dying")
    assert t.parse("bran > ogre")["target"] == "Ogre 2"


@pytest.mark.parametrize(
    ("line", "finished"),
    [
        ("br", "Brannoc"),
        ("rer", "reroll"),
        ("bran > gi", "bran > Fire Giant"),
        ("bran > fire g", "bran > Fire Giant"),
        ("bran > sela da", "bran > sela Dagger"),
        ("sela fri", "sela frightened"),
        ("dmg sela 5 bl", "dmg sela 5 bludgeoning"),
        ("heal od", r'heal "Odd: \"one\", <b>"'),
        ("bran >", "bran >Brannoc"),
        ("bran demo", "bran Demoralize"),
        ("bran trips gi", "bran trips Fire Giant"),
        ("save giant wi", "save giant will"),
        ("expose bran v", "expose bran Venom"),
        ("sela casts fi", "sela casts Fireball"),
        ("sela casts fireball on gi", "sela casts fireball on Fire Giant"),
    ],
)
def test_completion_offers_what_can_stand_there(t, line, finished):
    assert finished in [line[: each.start] + each.text for each in t.complete(line)]


def test_an_attackers_enemies_are_offered_first(t):
    assert [t.complete(line)[0].text for line in ("bran > ", "giant > ")] == ["Ogre 1", "Brannoc"]


def test_a_built_in_joins_without_its_level_in_its_name():
    t = ogre_table()
    t.play("add 2 brute 2", "add brute 3")
    assert t.order[-3:] == ["Brute 1", "Brute 2", "Brute 3"]


@pytest.mark.parametrize("line", [line for examples in EXAMPLES.values() for line, _ in examples])
def test_every_example_plays(line):
    t = ogre_table()
    if line != "start":
        t.play(
            "start bran, ogre, giant, sela", "sela persistent 2 fire", "ogre 1 asleep" if "wake" in line else "noise"
        )
        needed_first = {"aid": ["sela dying"], "yes": ["ogre 1 prone", "next"], "patch": ["foes dead"]}
        t.play(*needed_first.get(line.split()[0], ["bran > giant"]))
    before = t.revision
    t.play(line)
    assert t.revision == before + 1


WORDS = sorted({word for examples in EXAMPLES.values() for line, _ in examples for word in line.split()})


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join))
def test_any_line_is_done_or_refused_and_can_be_completed(line):
    t = ogre_table()
    assert all(0 <= each.start <= len(line) for each in t.complete(line))
    with suppress(ScatheError):
        t.play("start", line)


def test_a_prepared_fight_is_opened_by_any_clear_beginning_of_its_name():
    t = table()
    t.prepared.keep(
        *(PreparedFight(name=name, ruleset="toughness") for name in ("Gnoll camp", "Gnoll cave", "Troll: 2"))
    )
    assert [each.text for each in t.complete("open gn")] == ["Gnoll camp", "Gnoll cave"]
    opened = [t.parse(f"open {words}")["prepared"] for words in ("gn cam", "tr", "Troll: 2", "gnoll den")]
    assert opened == ["Gnoll camp", "Troll: 2", "Troll: 2", "gnoll den"]
    with pytest.raises(ScatheError, match="could be Gnoll camp or Gnoll cave"):
        t.parse("open gnoll")


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("hide cur", "hidden from players"),
        ("reveal cur", "shown to players"),
        ("mask cur A shape", "masked as A shape"),
        ("unmask cur", "unmasked"),
        ("set cur ac=3 hero_points_left=1", "hero points left, ac changed"),
    ],
)
def test_the_log_says_what_an_edit_did(line, title):
    assert table().play(line).title == f"Cur: {title}"


@pytest.mark.parametrize("words", ['name="Sir Bo, 2nd"', 'name = "Sir Bo, 2nd"', "name=“Sir Bo, 2nd”"])
def test_a_value_of_several_words_goes_in_quotes(t, words):
    assert t.parse(f"set sela {words} ac=3") == {
        "do": "edit",
        "target": "Sela",
        "name": "Sir Bo, 2nd",
        "stats": {"ac": "3"},
    }


@pytest.mark.parametrize("line", ["foes > ada", "ada > foes", "ada casts sword on foes", "hide foes"])
def test_a_side_that_is_all_dead_is_refused(line):
    t = table()
    t.play("foes dead")
    with pytest.raises(ScatheError, match="none is alive"):
        t.play(line)


@pytest.mark.parametrize("line", ["treat party", "turn foes", "aid all"])
def test_a_side_is_refused_as_one_where_a_single_combatant_is_wanted(line):
    with pytest.raises(ScatheError, match="takes one combatant"):
        table().play(line)
