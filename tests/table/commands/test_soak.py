import pytest

from scathe.errors import ScatheError
from tests.table.cast import rolled, soak, strike, table, told, total

DOWN = {"dying": 1, "unconscious": 1}


@pytest.mark.parametrize(
    ("rules", "failed_by", "conditions"),
    [
        ("soak", 0, {}),
        ("soak", 1, {"hits": 1}),
        ("soak", 9, {"hits": 1}),
        ("soak", 10, {"hits": 1} | DOWN),
        ("soak", 19, {"hits": 1} | DOWN),
        ("soak", 20, {"dead": 1}),
        ("soak-harsh", 4, {"hits": 1}),
        ("soak-harsh", 5, {"hits": 1, "injuries": 1}),
        ("soak-harsh", 14, {"hits": 1, "injuries": 1} | DOWN),
        ("soak-harsh", 15, {"hits": 1, "injuries": 1, "maimed": 1} | DOWN),
        ("soak-gritty", 4, {"injuries": 1}),
        ("soak-gritty", 5, {"injuries": 2}),
    ],
)
def test_each_side_of_each_threshold(rules, failed_by, conditions):
    t = table(rules)
    t.hit("Bo", 15 + failed_by, 10, nonlethal=True, critical=True)
    assert t.on("Bo") == conditions
    assert t.order == ["Ada", "Cur", "Bo", "Dux"]


def test_the_sum_is_on_one_line_with_the_conversion_shown():
    t = table("soak")
    t.set("Cur", hits=1)
    assert told(t.attack("Ada", "Cur", 14, 7), "sum").splitlines() == [
        "1d8 is rating 13",
        "attack 19 (d20 14 + Sword 5) against Defense 15: lands",
        "Soak DC 19 (Sword 13 + Strength 2 + margin 4) against 11 (d20 7 + armor 3 + Strength 2 − 1 Hit): "
        "failed by 8, Hit",
    ]


def test_a_volley_shows_the_conversion_once_for_each_stat_block():
    t = table("soak", more=[soak("Imp", "imps", count=3)])
    assert told(t.play("imps > ada : n2 n2 n2")).count("1d8 is rating 13") == 1


def test_damage_as_dice_is_a_rating_and_rolls_only_the_check():
    event = table("soak", options={"lethality": 2}).hit("Bo", "10d6")
    assert (rolled(event), total(event, "DC")) == (["Soak"], 27)


def test_a_fall_ignores_armor_and_damage_reduction_and_stops_at_twenty_dice():
    t = table("soak", bo={"damage_reduction": 5})
    event = t.play("fall bo 25 : n20")
    assert (total(event, "DC"), total(event, "Soak")) == (15, 22)
    assert total(t.play("fall bo 900 : n20"), "DC") == 29
    assert rolled(t.play("fall ada 9")) == []


def test_an_exploding_twenty_adds_one_more_die():
    assert total(table("soak", options={"explode": True}).attack("Ada", "Cur", 20, 20, 1), "DC") == 45


@pytest.mark.parametrize(("face", "conditions"), [(18, {"dying": 2}), (19, {})])
def test_the_dying_are_stable_on_nineteen(face, conditions):
    t = table("soak")
    t.set("Bo", dying=1)
    t.next_until("Bo", face)
    assert t.on("Bo") == conditions | {"unconscious": 1}


@pytest.mark.parametrize(("dying", "conditions"), [(9, {"dying": 9, "unconscious": 1}), (10, {"dead": 1})])
def test_dying_ten_is_death(dying, conditions):
    t = table("soak")
    t.set("Bo", dying=dying)
    assert t.on("Bo") == conditions


def test_the_unconscious_have_defense_five_and_any_failure_raises_dying():
    t = table("soak-harsh")
    t.set("Bo", unconscious=1, injuries=2)
    assert t.card("Bo").defense.value == 5
    t.hit("Bo", 14, 10)
    assert t.on("Bo") == {"hits": 1, "injuries": 2} | DOWN


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("rest short", {"injuries": 2}),
        ("rest night", {"injuries": 1}),
        ("heal bo", {"injuries": 1}),
        ("treat bo +5 : n10", {"hits": 3, "injuries": 1, "unconscious": 1}),
        ("treat bo +5 : n9", {"hits": 3, "injuries": 2, "unconscious": 1}),
    ],
)
def test_each_kind_of_recovery_leaves_maimed(line, conditions):
    t = table("soak-harsh")
    t.set("Bo", hits=3, injuries=2, maimed=1, unconscious=1)
    t.play(line)
    assert t.on("Bo") == conditions | {"maimed": 1}


def test_first_aid_is_dc_fifteen_whatever_the_dying():
    t = table("soak")
    t.set("Bo", dying=7)
    t.play("aid bo : n14")
    assert t.on("Bo")["dying"] == 7
    t.play("aid bo : n15")
    assert t.on("Bo") == {"unconscious": 1}


def test_a_maiming_is_drawn_from_the_table_or_typed_and_only_the_gm_removes_it():
    t = table("soak-harsh")
    t.hit("Bo", 30, 10, type="slashing")
    drawn = next(each.name for each in t.board.find("Bo").wounds if each.mark == "maimed")
    t.play("wound bo Wooden Leg")
    assert t.on("Bo")["maimed"] == 2
    t.do("wound", target="Bo", name=drawn, remove=True)
    t.play("heal bo")
    assert (t.on("Bo"), t.of("Bo")["wounds"]) == ({"maimed": 1}, ["Wooden Leg"])


def test_two_more_join_for_each_of_a_horde_that_falls_up_to_the_total():
    horde = soak("Rat", "foes", template="horde", count=2, reinforcements={"each": 2, "total": 5})
    t = table("soak", [horde])
    for name in ("Rat 1", "Rat 2", "Rat 3"):
        t.hit(name, 30, 1)
    assert t.order[4:] == ["Rat 1", "Rat 3", "Rat 4", "Rat 2", "Rat 5"]


def test_injuries_lower_initiative():
    t = table("soak-harsh", order=None)
    t.set("Ada", injuries=2)
    t.do("start", dice=[12, 11, 1, 1])
    assert t.order[:2] == ["Bo", "Ada"]


def test_another_rulesets_wounds_are_refused_by_name():
    with pytest.raises(ScatheError, match="soak has no 'bloodied'"):
        table("soak").set("Bo", bloodied=1)


class TestTheOtherSystems:
    def test_pathfinder_hit_points_drop_at_zero_and_a_critical_hit_gives_dying_two(self):
        t = table("pf2e-hp")
        t.hit("Bo", 39)
        assert (t.on("Bo"), t.of("Bo")["hp"]) == ({}, 1)
        t.hit("Bo", 1, critical=True)
        assert t.on("Bo") == {"dying": 2, "unconscious": 1}
        t.play("heal bo 7")
        assert (t.on("Bo"), t.of("Bo")["hp"]) == ({"wounded": 1}, 7)

    @pytest.mark.parametrize(("amount", "dead"), [(79, 0), (80, 1)])
    def test_twice_the_maximum_kills(self, amount, dead):
        t = table("pf2e-hp")
        t.hit("Bo", amount)
        assert t.on("Bo").get("dead", 0) == dead

    def test_persistent_dice_are_rolled_each_turn_and_end_on_a_flat_check(self):
        t = table("pf2e-hp")
        t.burn("Ada", fire="2d6")
        t.next(3, 4, 14)
        t.next_until("Cur", 1, 1, 15)
        assert (t.of("Ada")["hp"], t.of("Ada")["persistent"]) == (31, {})

    def test_drained_takes_hit_points_that_do_not_come_back_with_the_maximum(self):
        t = table("pf2e-hp")
        t.set("Bo", drained=2)
        assert (t.card("Bo").hp, t.card("Bo").max_hp) == (34, 34)
        t.set("Bo", drained=0)
        assert (t.card("Bo").hp, t.card("Bo").max_hp) == (34, 40)

    @pytest.mark.parametrize(("amount", "conditions"), [(19, {}), (20, {"disabled": 1}), (29, DOWN), (30, {"dead": 1})])
    def test_d20_is_disabled_at_zero_and_dead_at_minus_ten(self, amount, conditions):
        t = table("d20-hp")
        t.hit("Bo", amount, critical=True)
        assert t.on("Bo") == conditions

    def test_a_d20_threat_is_confirmed_by_a_second_roll(self):
        t = table("d20-hp")
        t.attack("Ada", "Cur", 20, 10, 3)
        t.attack("Ada", "Dux", 20, 11, 3, 3)
        assert (t.of("Cur")["hp"], t.of("Dux")["hp"]) == (15, 10)

    def test_mm3_is_incapacitated_when_staggered_twice(self):
        t = table("mm3")
        t.hit("Bo", 26, 10)
        assert t.on("Bo") == {"bruised": 1, "staggered": 1}
        t.hit("Bo", 25, 10)
        assert "unconscious" in t.on("Bo")

    def test_true20_nonlethal_damage_marks_only_its_own_track(self):
        t = table("true20", ada={"attack": [strike("Fist", 5, 0, "bludgeoning", traits=["nonlethal"])]})
        t.attack("Ada", "Cur", 10, 11)
        t.hit("Dux", 17, 11)
        assert (t.on("Cur"), t.on("Dux")) == ({"bruised": 1}, {"bruised": 1, "hurt": 1})


@pytest.mark.parametrize("count", [1, 9])
def test_adding_to_a_horde_adds_just_that_many(count):
    horde = soak("Rat", "foes", template="horde", count=2, reinforcements={"each": 2, "total": 5})
    t = table("soak", [horde], order=None)
    t.play(f"add {count} rat", "dmg rat 3 30 : n1")
    assert len(t.order) == 6 + count
