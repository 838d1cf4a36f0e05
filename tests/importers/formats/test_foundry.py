import re

import pytest

from scathe.importers.formats.foundry.formulas import evaluate, holds
from scathe.importers.formats.foundry.markup import plain_text
from tests.importers.actors import action, character, foundry_lurker, item, npc, read, refusal, spell, strike, weapon


def with_rule(**rule):
    return action("Hide", "", rules=[rule])


def test_traits_imply_immunities_unless_a_rule_takes_one_away():
    doll = read(npc(with_rule(key="Immunity", mode="remove", type="spirit"), traits=["construct", "mindless"]))
    assert {"mental", "poison", "nonlethal"} <= set(doll.immunities)
    assert "spirit" not in doll.immunities


def test_a_rule_counts_as_it_stands_at_the_start_of_a_fight():
    whole = with_rule(key="Resistance", type="physical", value=10, predicate=[{"gte": ["hp-percent", 50]}])
    reacting = with_rule(key="Resistance", type="all-damage", value=15, predicate=["deflecting"])
    assert read(npc(whole, reacting)).resistances == {"physical": 10}


def test_a_weakness_that_no_blow_can_carry_is_kept_and_listed():
    tree = read(npc(weaknesses=[{"type": "axe-vulnerability", "value": 5}]))
    assert (tree.weaknesses, tree.not_modelled) == ({"axe-vulnerability": 5}, ("Weakness: axe vulnerability",))


def test_healing_that_needs_a_place_is_not_played():
    anywhere, wet = (
        read(npc(hp={"max": 9, "details": f"fast healing 2{note}"})) for note in ("", " (while underwater)")
    )
    assert (anywhere.fast_healing, wet.fast_healing, len(wet.not_modelled)) == (2, 0, 1)


def test_a_thrown_strike_is_ranged_and_a_web_deals_nothing():
    thrown, web = read(npc(strike("Spear", 9, ("1", "piercing"), traits=["thrown-20"]), strike("Web", 9))).attack
    assert (thrown.is_ranged, thrown.damage, web.damage) == (True, 1, None)


def test_a_creature_with_no_strike_uses_its_rules_or_its_weapons():
    base = {"base": {"dice": 2, "die": "d6", "modifier": 7, "damageType": "piercing"}}
    (jaws,) = read(npc(with_rule(key="Strike", slug="jaws", attackModifier=14, damage=base))).attack
    (club,) = read(npc(weapon("Club", "d6"))).attack
    assert [(each.name, each.bonus, each.damage) for each in (jaws, club)] == [
        ("Jaws", 14, "2d6+7"),
        ("Club", 11, "1d6+5"),
    ]


def test_a_strike_that_a_rule_gives_stands_beside_the_listed_ones_with_its_riders():
    base = {"base": {"dice": 2, "die": "d6", "modifier": 7, "damageType": "piercing"}}
    jaws = with_rule(key="Strike", slug="jaws", attackModifier=14, damage=base)
    grab = with_rule(key="Note", selector="jaws-damage", text="@Localize[PF2E.NPC.Abilities.Glossary.Grab]")
    shifter = read(npc(strike("Axe", 14, ("1d12+5", "slashing")), jaws, grab))
    assert [(each.name, each.on_hit) for each in shifter.attack] == [("Axe", ()), ("Jaws", ("grab",))]


def test_an_elite_sheet_is_adjusted():
    elite = read(npc(strike("Jaws", 14, ("2d8+5", "piercing")), adjustment="elite"))
    assert (elite.level, elite.ac, elite.hp, elite.attack[0].bonus, elite.attack[0].damage) == (5, 22, 81, 16, "2d8+7")


@pytest.mark.parametrize(
    ("kind", "location", "expected"),
    [
        ("prepared", {}, [("2d6", 2, None), ("4d6", 1, None)]),
        ("spontaneous", {}, [("2d6", None, "rank-1")]),
        ("spontaneous", {"signature": True}, [("2d6", None, "rank-1"), ("4d6", None, "rank-2")]),
        ("innate", {}, [("2d6", 1, None)]),
        ("focus", {}, [("4d6", None, "focus")]),
    ],
)
def test_a_spell_is_paid_for_as_its_entry_says(kind, location, expected):
    ready = {"id": "scald"}
    slots = {"slot1": {"max": 3, "prepared": [ready, ready]}, "slot2": {"max": 2, "prepared": [ready]}}
    entry = item("spellcastingEntry", "Spells", prepared={"value": kind}, spelldc={"dc": 21}, slots=slots)
    caster = read(npc(entry, spell("Scald", 1, "2d6", "fire", "2d6", location=location)))
    assert [(each.damage, each.uses, each.slot) for each in caster.power] == expected


def test_a_hazard_springs_once_and_acts_on_its_stealth():
    spring = action("Drop", "It deals @Damage[10[bludgeoning]] damage.", kind="reaction")
    pit = read(npc(spring, kind="hazard", traits=["mechanical"], hardness=3, stealth={"value": 8}))
    assert (pit.initiative, pit.hardness, pit.power[0].damage, pit.power[0].uses) == (8, 3, 10, 1)
    assert "poison" in pit.immunities


def test_a_hazard_that_cannot_be_attacked_is_refused_until_given_numbers():
    rune = npc(kind="hazard", hasHealth=False, ac={"value": 10}, hp={"max": 0})
    assert "has no 'ac' and no 'hp'" in refusal(rune)
    assert (read(rune, ac="22", hp=5).ac, read(npc(), ac=5).ac) == (22, 20)


@pytest.mark.parametrize(("kind", "cause"), [("familiar", "master"), ("class", "not a character"), ("loot", "'loot'")])
def test_other_documents_are_refused_for_what_they_are(kind, cause):
    assert cause in refusal(npc(kind=kind))


def test_markup_reads_as_the_sheet_shows_it():
    markup = (
        "<p>@Damage[(2d6+4)[fire],1d6[acid,persistent]] &amp; @Check[type:will|dc:20|basic:true]</p><hr />"
        "<p>@UUID[Compendium.x.Item.Prone] [[/r {3d6}[cold]]] [[/act escape dc=18]] @Localize[A.B]</p>"
    )
    assert plain_text(markup) == "2d6+4 fire and 1d6 persistent acid & DC 20 basic Will\nProne 3d6 cold Escape (DC 18)"


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("max(1,floor(@actor.level/2))", 2),
        ("ternary(gte(@actor.level,5),2,1)", 2),
        ("ternary(gte(@actor.level,6),2,1)", 1),
        ("@actor.level-1", 4),
        ({"brackets": [{"end": 4, "value": 1}, {"start": 5, "value": 3}]}, 3),
        ("@actor.unknown + 1", None),
        ("2 ** 3", None),
        ("len('abc')", None),
    ],
)
def test_formulas_are_arithmetic_and_nothing_more(formula, value):
    assert evaluate(formula, {"actor.level": 5}) == value


def test_predicates():
    options = {"a", "self:level:5"}
    assert holds(["a", {"or": ["b", {"not": "c"}]}, {"gte": ["self:level", 5]}], options)
    assert not holds([{"gte": ["self:level", 6]}], options)
    assert not holds([{"nor": ["a", "b"]}], options)


@pytest.mark.parametrize(
    ("basic", "traits", "listed"),
    [
        (True, [], ()),
        (False, [], ("Scald (beyond its damage; its save is played as a basic one)",)),
        (True, ["attack"], ("Scald (its attack roll; only its save is played)",)),
    ],
)
def test_a_spell_that_is_more_than_a_basic_save_is_played_and_says_so(basic, traits, listed):
    scald = spell("Scald", 1, "2d6", "fire", "2d6", traits)
    scald["system"]["defense"]["save"]["basic"] = basic
    caster = read(npc(item("spellcastingEntry", "Spells", prepared={"value": "innate"}, spelldc={"dc": 21}), scald))
    assert (caster.power[0].save, caster.not_modelled) == ("reflex", listed)


def respelt(value, spelling, key=""):
    """Every word of Foundry's own, as an edit by hand may leave it. Names, sentences and ids stay."""
    if isinstance(value, dict):
        return {key: respelt(each, spelling, key) for key, each in value.items()}
    if isinstance(value, list):
        return [respelt(each, spelling) for each in value]
    is_keyword = isinstance(value, str) and key != "_id" and re.fullmatch(r"[a-z][\w-]*|[1-3]", value)
    return spelling(value) if is_keyword else value


@pytest.mark.parametrize("spelling", [str.upper, str.capitalize, "{}.".format])
@pytest.mark.parametrize("actor", [foundry_lurker(), character(weapon("Axe", "d8", traits=["finesse"]))])
def test_keywords_are_read_whatever_their_case_and_with_a_full_stop(actor, spelling):
    assert read(respelt(actor, spelling)) == read(actor)


def casting(**changes):
    ray = spell("Ember Ray", 1, "2d6", "fire", "1d6")
    ray["system"] |= changes
    return read(npc(item("spellcastingEntry", "Spells", prepared={"value": "innate"}, spelldc={"dc": 21}), ray))


@pytest.mark.parametrize(("time", "actions"), [("2", 2), ("2 Actions", 2), ("1 action", 1), (3, 3)])
def test_a_casting_time_may_say_actions(time, actions):
    assert [each.actions for each in casting(time={"value": time}).power] == [actions]


@pytest.mark.parametrize("changes", [{"time": {"value": "two"}}, {"location": {"value": "lost"}}])
def test_a_spell_that_cannot_be_placed_is_listed(changes):
    assert (casting(**changes).power, casting(**changes).not_modelled) == ((), ("Spells (Ember Ray)",))


@pytest.mark.parametrize("changes", [{"time": {"value": "10 Minutes"}}, {"ritual": {"primary": 1}, "location": {}}])
def test_what_takes_too_long_for_a_fight_is_neither_played_nor_listed(changes):
    assert (casting(**changes).power, casting(**changes).not_modelled) == ((), ())


def test_an_item_of_a_misspelt_type_is_listed():
    assert read(npc(item("meele", "Jaws"), item("treasure", "Gem"))).not_modelled == ("Jaws (an item of unknown type)",)
