"""Foundry's rule elements, inline links and packs."""

import json

import pytest

from scathe.importers.formats.foundry.markup import plain_text
from tests.importers.actors import action, character, item, npc, read, read_all, strike, weapon


def flask(*rules):
    return strike("Flask", 9, ("1d6", "acid"), rules=list(rules))


@pytest.mark.parametrize("scope", ["pf2e", "system"])
def test_a_strikes_own_rules_change_its_damage(scope):
    chosen = f"{{item|flags.{scope}.rulesSelections.flaskType}}"
    own = {"selector": "{item|_id}-damage"}
    rules = [
        {"key": "RollOption", "option": "flask-type", "alwaysActive": True, "suboptions": [{"value": "cold"}]},
        {"key": "DamageDice", "override": {"diceNumber": 3, "dieSize": "d4", "damageType": chosen}} | own,
        {"key": "FlatModifier", "damageCategory": "persistent", "damageType": chosen, "value": 2} | own,
    ]
    thrown, fist = read(npc(flask(*rules), strike("Fist", 9, ("1d4", "bludgeoning")))).attack
    assert (thrown.damage, thrown.type, thrown.persistent) == ("3d4", "cold", {"cold": 2})
    assert (fist.damage, fist.persistent) == ("1d4", {})


def test_damage_that_depends_on_a_ticked_box_is_not_on_every_hit():
    dice = {"key": "DamageDice", "selector": "strike-damage", "diceNumber": 1, "dieSize": "d4", "damageType": "fire"}
    ticked = {"key": "RollOption", "option": "first-hit", "toggleable": True, "value": True}
    sometimes = action("Opening Shot", "Its first hit burns.", rules=[ticked, dice | {"predicate": ["first-hit"]}])
    assert read(npc(flask(), sometimes)).attack[0].plus == {}
    assert read(npc(flask(), action("Ablaze", "", rules=[dice]))).attack[0].plus == {"fire": "1d4"}


def test_a_strikes_rule_that_cannot_be_worked_out_is_listed():
    rule = {"key": "FlatModifier", "selector": "flask-damage", "value": "@actor.mood"}
    assert "Flask (a rule that changes its damage)" in read(npc(flask(rule))).not_modelled


@pytest.mark.parametrize("scope", ["pf2e", "system"])
def test_a_characters_flags_are_read_under_either_name(scope):
    rank = {"key": "ActiveEffectLike", "mode": "upgrade", "path": f"flags.{scope}.favoredWeaponRank", "value": 3}
    items = item("deity", "Sun", weapons=["axe"]), item("feat", "Doctrine", rules=[rank]), weapon("Axe", "d8")
    assert read(character(*items)).attack[0].bonus == 5 + 6 + 4


def test_a_rule_removes_a_defense_whatever_its_case():
    rules = [{"key": key, "mode": "Remove", "type": "Poison"} for key in ("Immunity", "Weakness")]
    creature = npc(
        action("Living Wood", "", rules=rules), traits=["construct"], weaknesses=[{"type": "poison", "value": 5}]
    )
    assert "poison" not in (*read(creature).immunities, *read(creature).weaknesses)


def test_regeneration_learns_what_stops_it_from_its_rule():
    rule = {"key": "FastHealing", "type": "regeneration", "value": 5, "deactivatedBy": ["cold"]}
    creature = npc(action("Knit", "", rules=[rule]), hp={"max": 20, "details": "regeneration 5"})
    assert read(creature).regeneration.stopped_by == ("cold",)


def test_a_strike_without_a_bonus_is_listed_and_the_creature_is_kept():
    creature = read(npc(flask(), strike("Sigil", None, ("1d6", "force"), attackEffects={"value": ["holy"]})))
    assert [(attack.name, attack.traits) for attack in creature.attack] == [("Flask", ())]
    assert "Sigil (it has no attack bonus)" in creature.not_modelled


@pytest.mark.parametrize(
    ("markup", "wording"),
    [
        ("@Damage[2d6[fire],1d6[cold]]{2d6 fire and and 1d6 cold damage}", "2d6 fire and 1d6 cold damage"),
        ("@Damage[(@item.level+1)d10[fire]]", "(rank+1)d10 fire"),
        ("@Damage[(2d6+3[splash])[fire]]", "2d6 fire and 3 splash fire"),
        ("@Damage[(2d6+1d4[precision])[piercing]]", "2d6 piercing and 1d4 precision"),
        ("@Damage[2d6[fire]]{2d6} fire damage", "2d6 fire damage"),
        ("@Check[dc:20|type:Reflex|Basic:true]", "DC 20 basic Reflex"),
    ],
)
def test_a_link_gives_every_roll_in_it(markup, wording):
    assert plain_text(markup) == wording


def test_a_pack_has_an_actor_on_each_line_and_later_lines_amend_it():
    actors = [npc() | {"_id": key, "name": name} for key, name in ("aA", "bB", "cC", "aD")]
    lines = [*map(json.dumps, actors), '{"name": "cut', "", json.dumps({"$$deleted": True, "_id": "b"})]
    imported = read_all("\n".join(lines), "monsters.db")
    assert [creature.name for creature in imported.combatants] == ["D", "C"]
    (refusal,) = imported.refusals
    assert refusal.startswith("monsters.db: line 5: is not valid JSON")


def test_a_roll_that_grows_with_level_is_worked_out():
    markup = "@Damage[(max(1,floor(@actor.level/2)))d6[fire]] and @Damage[(@actor.level)[@actor.flags.pf2e.kind]]"
    assert read(npc(action("Flare", markup))).abilities[0].text == "2d6 fire and 4"
