"""What anyone can do. Cur's DCs are Fortitude 18, Reflex 16, Will 14 and Perception 10, and Ada's skills are +5."""

import pytest

from scathe.errors import ScatheError
from tests.table.cast import table, told, total

SKILLS = {"athletics": 5, "intimidation": 5, "deception": 5}


def skilled(rules="pf2e-hp", ada=None, **changes):
    return table(rules, ada={"skills": SKILLS} | (ada or {}), **changes)


def act(t, user, action, *dice, **keys):
    return t.do("action", user=user, action=action, dice=dice, **keys)


def conditions(t, name):
    return t.of(name)["conditions"]


@pytest.mark.parametrize(("face", "frightened"), [(8, None), (9, 1), (18, 1), (19, 2)])
def test_demoralize_frightens_from_the_will_dc_and_twice_as_much_from_ten_over(face, frightened):
    t = skilled()
    act(t, "Ada", "demoralize", face, target="Cur")
    assert t.on("Cur").get("frightened") == frightened


def test_demoralize_is_outside_the_multiple_attack_penalty():
    t = skilled()
    t.attack("Ada", "Cur", 2)
    assert total(act(t, "Ada", "demoralize", 2, target="Cur"), "Intimidation") == 7
    assert total(t.attack("Ada", "Cur", 2), "attack") == 7


def test_a_second_demoralize_by_the_same_user_brings_a_reminder_and_is_still_played():
    t = skilled()
    act(t, "Ada", "demoralize", 2, target="Cur")
    assert "Cur is still immune to Ada's Demoralize" in told(act(t, "Ada", "demoralize", 9, target="Cur"), "reminder")
    assert t.on("Cur") == {"frightened": 1}
    assert not told(act(t, "Bo", "demoralize", 2, target="Cur"), "reminder")


@pytest.mark.parametrize("immunity", ["mental", "emotion", "fear"])
def test_one_immune_to_a_trait_of_demoralize_is_not_rolled_against(immunity):
    t = skilled(cur={"immunities": [immunity]})
    assert not act(t, "Ada", "demoralize", target="Cur").story.answers
    assert t.on("Cur") == {}


@pytest.mark.parametrize(
    ("dice", "ada", "cur", "hp"),
    [
        ([1], {"prone": 1}, {}, 40),
        ([2], {}, {}, 40),
        ([10], {}, {}, 40),
        ([11], {}, {"prone": 1}, 40),
        ([19], {}, {"prone": 1}, 40),
        ([20, 4], {}, {"prone": 1}, 36),
    ],
)
def test_trip_by_degree(dice, ada, cur, hp):
    t = skilled()
    act(t, "Ada", "trip", *dice, target="Cur")
    assert (conditions(t, "Ada"), conditions(t, "Cur"), t.of("Cur")["hp"]) == (ada, cur, hp)


def test_trip_takes_the_multiple_attack_penalty_and_adds_to_it():
    t = skilled()
    t.attack("Ada", "Cur", 2)
    assert total(act(t, "Ada", "trip", 10, target="Cur"), "Athletics") == 10
    assert total(t.attack("Ada", "Cur", 2), "attack") == 2


@pytest.mark.parametrize(("face", "held"), [(12, {}), (13, {"grabbed": 1}), (20, {"restrained": 1})])
def test_grapple_by_degree(face, held):
    t = skilled()
    act(t, "Ada", "grapple", face, target="Cur")
    assert t.on("Cur") == held


def test_a_failed_grapple_lets_go():
    t = skilled()
    act(t, "Ada", "grapple", 13, target="Cur")
    act(t, "Ada", "grapple", 15, target="Cur")
    assert t.on("Cur") == {}


@pytest.mark.parametrize(
    ("line", "still_held"),
    [
        ("ada dying", False),
        ("ada dead", False),
        ("ada asleep", False),
        ("ada paralyzed", False),
        ("ada petrified", False),
        ("ada stunned for 2 rounds", False),
        ("remove ada", False),
        ("ada slowed 2", True),
    ],
)
def test_a_grab_ends_when_the_grabber_can_no_longer_act(line, still_held):
    t = skilled()
    act(t, "Ada", "grapple", 13, target="Cur")
    t.play(line)
    assert ("grabbed" in t.on("Cur")) == still_held


@pytest.mark.parametrize(("face", "held"), [(4, {"grabbed": 1}), (5, {})])
def test_escape_uses_the_first_strikes_bonus_against_the_holders_athletics_dc(face, held):
    t = skilled()
    act(t, "Ada", "grapple", 13, target="Cur")
    t.next()
    act(t, "Cur", "escape", face)
    assert t.on("Cur") == held


def test_escape_uses_a_skill_that_is_better_and_counts_as_an_attack():
    t = skilled(cur={"skills": {"acrobatics": 12}})
    act(t, "Ada", "grapple", 13, target="Cur")
    t.next()
    assert total(act(t, "Cur", "escape", 3), "Acrobatics") == 15
    assert total(t.attack("Cur", "Ada", 2), "attack") == 7


@pytest.mark.parametrize(("face", "held"), [(14, {"immobilized": 1}), (15, {})])
def test_escape_takes_a_dc_where_the_condition_came_with_none(face, held):
    t = skilled()
    t.set("Ada", immobilized=1)
    assert "came with no DC" in told(act(t, "Ada", "escape", face), "reminder")
    assert "came with no DC" not in told(t.play("amend dc 25"))
    assert t.on("Ada") == held


@pytest.mark.parametrize(("face", "left"), [(6, 3), (7, 2), (16, 2), (17, 1)])
def test_retch_is_a_fortitude_save_against_the_dc_that_sickened(face, left):
    reek = {"name": "Reek", "save": "fortitude", "dc": 12, "failure": ["sickened 3"]}
    t = skilled(cur={"power": [reek]})
    t.do("power", user="Cur", target="Ada", dice=[2])
    act(t, "Ada", "retch", face)
    assert t.on("Ada") == {"sickened": left}


def test_a_feint_leaves_the_target_off_guard_to_one_attack_of_its_user():
    t = skilled()
    act(t, "Ada", "feint", 5, target="Cur")
    assert [total(t.attack(name, "Cur", 2), "AC") for name in ("Bo", "Ada", "Ada")] == [20, 18, 20]


@pytest.mark.parametrize(("face", "pushed"), [(12, False), (13, True)])
def test_shove_pushes_from_the_fortitude_dc(face, pushed):
    assert ("Cur is pushed away" in told(act(skilled(), "Ada", "shove", face, target="Cur"))) == pushed


@pytest.mark.parametrize(("face", "bonus"), [(1, -1), (4, 0), (5, 1), (15, 2)])
def test_aid_helps_one_attack(face, bonus):
    t = skilled()
    act(t, "Ada", "aid", face, target="Bo")
    assert [total(t.attack("Bo", "Cur", 2), "attack") for _ in range(2)] == [12 + bonus, 12]


def test_cover_lasts_until_its_user_attacks():
    t = skilled()
    act(t, "Ada", "take cover")
    assert total(t.attack("Cur", "Ada", 2), "AC") == 22
    t.attack("Ada", "Cur", 2)
    assert total(t.attack("Cur", "Ada", 2), "AC") == 20


def test_a_fourth_action_brings_a_reminder_and_is_still_played():
    t = skilled(ada={"shield": {"bonus": 2}})
    t.set("Ada", prone=1)
    for line in ("stand", "shield", "> cur : n2"):
        assert not told(t.play(line), "reminder")
    assert told(t.play("dem cur : n9"), "reminder") == "Ada has no actions left this turn"
    assert (conditions(t, "Ada"), t.on("Cur")) == ({}, {"frightened": 1})


@pytest.mark.parametrize(
    ("condition", "offered"),
    [("prone", ["Stand"]), ("grabbed", ["Escape"]), ("sickened", ["Retch"]), ("frightened", []), ("paralyzed", [])],
)
def test_the_way_out_of_a_condition_is_offered_as_the_turn_starts(condition, offered):
    t = skilled()
    t.set("Cur", **{condition: 1})
    assert [offer.label for offer in t.next().story.offers] == offered


def test_an_offer_is_a_ready_command_and_one_undo_takes_it_back():
    t = skilled()
    t.set("Cur", prone=1)
    t.apply(t.next().story.offers[0].command)
    assert conditions(t, "Cur") == {}
    t.play("undo")
    assert conditions(t, "Cur") == {"prone": 1}


def test_an_action_can_be_asked_for_overruled_and_rerolled():
    t = skilled()
    assert "Waiting for Ada to roll Athletics (d20+5)" in told(t.play("trip cur ask"))
    t.play("15")
    assert conditions(t, "Cur") == {}
    t.play("amend =success")
    assert conditions(t, "Cur") == {"prone": 1}
    t.play("undo", "reroll : 16")
    assert conditions(t, "Cur") == {"prone": 1}


def test_a_bare_modifier_goes_to_the_users_check_alone():
    event = skilled().play("trip cur +2 : n5")
    assert (total(event, "Athletics"), total(event, "DC")) == (12, 16)


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"action": "trip"}, "target: is missing"),
        ({"action": "stand", "target": "Cur"}, "affects only its user"),
        ({"action": "trp", "target": "Cur"}, "did you mean 'Trip'"),
        ({"action": "trip", "target": "Cur", "flanked": True}, "flanked: would not be used"),
        ({"action": "stand", "dc": 12}, "dc: would not be used"),
        ({"action": "trip", "target": "Cur", "dice": [5, 5]}, "left over"),
    ],
)
def test_what_an_action_cannot_use_is_refused(keys, why):
    with pytest.raises(ScatheError, match=why):
        skilled().do("action", user="Ada", **keys)


@pytest.mark.parametrize("rules", ["soak", "d20-hp", "mm3", "true20", "toughness-balanced"])
def test_actions_are_played_under_every_family(rules):
    t = skilled(rules)
    t.play("trip cur =success")
    assert conditions(t, "Cur") == {"prone": 1}


def test_first_aid_takes_two_of_the_medics_actions():
    t = skilled()
    t.play("bo dying", "aid bo by ada", "> cur")
    assert "no actions left" in told(t.play("> cur"), "reminder")


def test_outside_pathfinder_standing_up_leaves_the_turn_for_attacking():
    assert not told(skilled("soak").play("ada prone", "stand", "> cur : n2"), "reminder")
