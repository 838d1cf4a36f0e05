import pytest

from scathe.errors import ScatheError
from tests.table.cast import rolled, strike, table, told, total

BRUISED, BLOODIED = {"bruised": 1}, {"bloodied": 1, "slowed": 1}
DOWN = BLOODIED | {"dying": 1, "unconscious": 1}


@pytest.mark.parametrize(
    ("amount", "conditions"),
    [(5, {}), (6, BRUISED), (14, BRUISED), (15, BLOODIED), (24, BLOODIED), (25, DOWN), (99, DOWN)],
)
def test_each_side_of_each_threshold(amount, conditions):
    t = table()
    t.hit("Bo", amount)
    assert t.on("Bo") == conditions


@pytest.mark.parametrize(("amount", "conditions"), [(24, {"bloodied": 1}), (25, BLOODIED), (29, BLOODIED), (30, DOWN)])
def test_the_fifth_outcome_takes_fifteen_to_drop(amount, conditions):
    t = table(options={"fifth_outcome": True})
    t.hit("Bo", amount)
    assert t.on("Bo") == conditions


def test_the_thresholds_in_view_follow_wounds_conditions_and_lethality():
    t = table(options={"lethality": 1})
    t.set("Bo", bruised=2, frightened=1)
    assert [each.at for each in t.card("Bo").thresholds] == [2, 11, 21]
    t.hit("Bo", 11)
    assert t.on("Bo")["bloodied"] == 1


def test_no_damage_does_nothing_and_asks_for_no_die_whatever_the_lethality():
    t = table(options={"lethality": 30, "check": "rolled"}, bo={"resistances": {"all": 5}})
    assert rolled(t.hit("Bo", 0)) == rolled(t.hit("Bo", 5)) == []
    assert t.on("Bo") == {}
    with pytest.raises(ScatheError, match="left over"):
        t.hit("Bo", 0, 10)


def test_critical_damage_is_not_doubled_again_and_starts_dying_at_one():
    t = table()
    t.hit("Bo", 14, critical=True)
    assert t.on("Bo") == BRUISED
    t.hit("Ada", "2d6+13", 6, 6, critical=True)
    assert t.on("Ada") == DOWN


def test_dice_come_as_attack_damage_critical_persistent_defender():
    pick = strike("Pick", 10, "1d6+1", "piercing", traits=["fatal-d10"], persistent={"bleed": "1d4"})
    t = table(options={"check": "rolled"}, ada={"attack": [pick]})
    event = t.attack("Ada", "Cur", 20, 9, 2, 3, 17)
    assert (total(event, "damage"), total(event, "Toughness")) == (22, 22)
    assert t.of("Cur")["persistent"] == {"bleed": 6}


def test_the_multiple_attack_penalty_counts_only_the_attackers_own_turn():
    t = table()
    assert [total(t.attack("Ada", "Cur", 2), "attack") for _ in range(4)] == [12, 7, 2, 2]
    assert [total(t.attack("Cur", "Ada", 2), "attack") for _ in range(2)] == [12, 12]
    t.next()
    assert total(t.attack("Cur", "Ada", 2), "attack") == total(t.attack("Ada", "Cur", 2), "attack") == 12


def test_there_is_no_multiple_attack_penalty_before_the_start_or_on_a_reaction():
    t = table(order=None)
    assert [total(t.attack("Ada", "Cur", 2), "attack") for _ in range(2)] == [12, 12]
    t.play("start ada, cur, bo, dux")
    totals = [total(t.attack("Ada", "Cur", 2, reaction=reaction), "attack") for reaction in (False, True, False)]
    assert totals == [12, 12, 7]


def test_a_cold_iron_slash_counts_only_the_larger_weakness_and_says_which():
    sword = strike("Sword", 10, "1d8+4", "slashing", traits=["cold iron"])
    t = table(ada={"attack": [sword]}, cur={"weaknesses": {"slashing": 3, "cold-iron": 5}})
    event = t.attack("Ada", "Cur", 10, 4)
    assert total(event, "damage") == 13
    assert "weakness to cold-iron 5" in told(event)
    assert "weakness to slashing" not in told(event)


@pytest.mark.parametrize(("face", "dying"), [(1, 4), (2, 4), (3, 3), (11, 3), (12, 1), (19, 1), (20, 0)])
def test_the_recovery_check_is_against_ten_plus_dying(face, dying):
    t = table(bo={"diehard": True})
    t.set("Bo", dying=2)
    t.next_until("Bo", face)
    assert t.on("Bo").get("dying", 0) == dying


def test_going_down_in_ones_own_turn_or_before_the_start_moves_nobody():
    for t in (table(), table(order=None)):
        before = t.order
        t.hit("Ada" if t.turn else "Dux", 30)
        assert t.order == before


def test_damage_to_the_dying_adds_one_or_two_and_no_ranks():
    t = table(bo={"diehard": True})
    t.hit("Bo", 25)
    t.hit("Bo", 4)
    assert t.on("Bo") == DOWN
    t.hit("Bo", 30)
    t.hit("Bo", 6, critical=True)
    assert t.on("Bo") == DOWN | {"dying": 4}


def test_the_stable_start_dying_again_unless_it_is_nonlethal():
    t = table()
    t.set("Bo", unconscious=1, wounded=1)
    t.hit("Bo", 10, nonlethal=True)
    assert t.on("Bo") == {"unconscious": 1, "wounded": 1}
    t.hit("Bo", 10)
    assert t.on("Bo")["dying"] == 2


def test_the_unconscious_have_six_less_ac_and_stay_prone_until_they_stand():
    t = table()
    t.hit("Bo", 25)
    assert t.card("Bo").defense.value == 14
    t.do("heal", target="Bo", amount=1)
    assert t.card("Bo").defense.value == 18
    t.play("stand bo")
    assert t.card("Bo").defense.value == 20


def test_hero_points_are_spent_only_when_asked_and_leave_no_wounded():
    t = table(bo={"hero_points": 2})
    t.set("Bo", dying=3)
    event = t.next_until("Bo", 5)
    assert t.on("Bo") == {"dead": 1}
    t.apply(event.story.offers[0].command)
    assert t.on("Bo") == {"unconscious": 1}
    assert t.board.find("Bo").state.hero_points == 0


@pytest.mark.parametrize(("face", "conditions"), [(11, {"wounded": 1}), (10, {"dying": 1}), (1, {"dying": 2})])
def test_first_aid_is_against_fifteen_plus_dying(face, conditions):
    t = table(ada={"medicine": 5})
    t.set("Bo", dying=1)
    t.do("first_aid", target="Bo", medic="Ada", dice=[face])
    assert t.on("Bo") == conditions | {"unconscious": 1}


@pytest.mark.parametrize(
    ("dc", "face", "bloodied", "bruised"),
    [(15, 4, 9, 2), (15, 5, 8, 0), (15, 15, 7, 0), (20, 10, 7, 0), (30, 20, 3, 0), (30, 10, 9, 3)],
)
def test_treat_wounds_removes_ranks_by_its_dc(dc, face, bloodied, bruised):
    t = table()
    t.set("Bo", bloodied=9, bruised=2)
    t.do("treat", target="Bo", dc=dc, bonus=10, dice=[face])
    assert (t.on("Bo")["bloodied"], t.on("Bo").get("bruised", 0)) == (bloodied, bruised)


@pytest.mark.parametrize(("battle", "left"), [(False, {}), (True, {"wounded": 1})])
def test_treat_wounds_ends_wounded_and_battle_medicine_does_not(battle, left):
    t = table()
    t.hit("Bo", 25)
    t.do("treat", target="Bo", bonus=5, dice=[10], battle=battle)
    assert t.on("Bo") == left


def test_the_hour_between_treatments_reminds_and_never_refuses():
    t = table()
    t.set("Bo", bloodied=3)
    treat = {"do": "treat", "target": "Bo", "bonus": 5, "dice": [10]}
    assert not told(t.apply(treat), "reminder")
    assert "50 minutes" in told(t.play("rest short", treat), "reminder")
    assert not told(t.play("wait 1 hour", treat), "reminder")
    assert t.on("Bo") == {}


@pytest.mark.parametrize(("amount", "bloodied", "bruised"), [(10, 1, 2), (11, 0, 3), (21, 0, 3), (22, 0, 2)])
def test_healing_removes_a_rank_for_each_five_plus_twice_the_level(amount, bloodied, bruised):
    t = table()
    t.set("Bo", bloodied=1, bruised=3)
    t.do("heal", target="Bo", amount=amount)
    assert (t.on("Bo").get("bloodied", 0), t.on("Bo")["bruised"]) == (bloodied, bruised)


def test_a_night_lowers_doomed_and_leaves_bloodied_and_wounded():
    t = table()
    t.set("Bo", bloodied=1, bruised=2, wounded=1, doomed=2, unconscious=1)
    t.burn("Bo", fire=4)
    t.play("rest night")
    assert (t.on("Bo"), t.of("Bo")["persistent"]) == ({"bloodied": 1, "wounded": 1, "doomed": 1}, {})


def test_only_the_partys_dying_stop_a_rest():
    t = table()
    t.hit("Cur", 25)
    t.play("rest short")
    t.hit("Bo", 25)
    with pytest.raises(ScatheError, match="Bo is Dying"):
        t.play("rest short")


def test_an_impairment_of_one_round_ends_after_the_victims_next_turn():
    t = table(options={"impairment_lasts": "round"})
    t.hit("Ada", 15)
    t.next_until("Ada")
    assert (t.on("Ada"), t.card("Ada").actions) == (BLOODIED, 2)
    t.next()
    assert t.on("Ada") == {"bloodied": 1}


def test_fast_healing_and_regeneration_work_each_turn_until_a_bane_stops_them():
    t = table(cur={"regeneration": {"amount": 11, "stopped_by": ["fire"]}}, dux={"fast_healing": 3})
    t.hit("Cur", 25)
    t.hit("Dux", 6)
    t.next_until("Cur")
    assert (t.on("Cur"), t.on("Dux")) == ({"wounded": 1}, {})
    t.hit("Cur", 25, type="fire")
    t.hit("Cur", 25, type="fire", critical=True)
    assert t.on("Cur") == {"dead": 1}


@pytest.mark.parametrize(
    ("template", "amount", "dead"), [("minion", 14, 0), ("minion", 15, 1), ("horde", 5, 0), ("horde", 6, 1)]
)
def test_templates_die_on_their_rows(template, amount, dead):
    t = table(cur={"template": template})
    t.hit("Cur", amount)
    assert t.on("Cur").get("dead", 0) == dead


def test_a_fall_deals_half_its_feet_and_leaves_one_prone():
    t = table()
    t.play("fall bo 5")
    assert t.of("Bo")["conditions"] == {}
    t.play("fall bo 30")
    assert t.of("Bo")["conditions"] == BLOODIED | {"prone": 1}


def test_an_area_is_rolled_once_and_each_target_saves():
    t = table(dux={"weaknesses": {"area-damage": 3}})
    event = t.do(
        "area", targets=["all"], amount="4d6", type="fire", save="reflex", dc=20, dice=[4, 4, 4, 3, 20, 14, 13, 4]
    )
    assert [each[1] for each in event.story.sums if each[0] == "damage"] == [7, 15, 33]
    assert [t.on(name) for name in ("Ada", "Bo", "Cur", "Dux")] == [{}, BRUISED, BLOODIED, DOWN]


def test_shield_block_takes_hardness_off_only_when_asked():
    t = table(ada={"shield": {"bonus": 2, "hardness": 5, "hp": 20}})
    t.play("shield ada", "next")
    assert t.card("Ada").defense.value == 22
    t.hit("Ada", 15)
    assert t.on("Ada") == BLOODIED
    t.play("block")
    assert t.on("Ada") == BRUISED
    assert t.card("Ada").defense.value == 20  # The other 10 broke it.


def test_a_power_spends_its_use_and_a_spent_one_only_reminds():
    breath = {"name": "Breath", "damage": "2d6", "type": "fire", "save": "reflex", "dc": 20, "uses": 1, "targets": 2}
    t = table(cur={"power": [breath, {"name": "Mend", "heal": "1d8+8"}]})
    use = {"do": "power", "user": "Cur", "targets": ["party"], "dice": [3, 3, 13, 14]}
    assert not told(t.apply(use), "reminder")
    assert (t.on("Ada"), t.on("Bo"), t.card("Cur").powers[0].uses_left) == (BRUISED, {}, 0)
    assert "no use left" in told(t.apply(use), "reminder")
    t.play("cur > ada mend : 22")
    assert t.on("Ada") == {}


class TestPersistentDamage:
    @pytest.mark.parametrize(("face", "conditions", "left"), [(10, {}, 4), (9, BLOODIED, 5), (1, BLOODIED, 5)])
    def test_meeting_the_dc_succeeds_and_a_failure_is_bloodied_or_worse(self, face, conditions, left):
        t = table()
        t.burn("Ada", fire=5)
        t.next(face)
        assert (t.on("Ada"), t.of("Ada")["persistent"]) == (conditions, {"fire": left})

    def test_each_type_saves_in_the_order_applied_and_dying_is_gained_once(self):
        t = table()
        t.burn("Ada", fire=10, acid=1, cold=10)
        t.next(5, 7, 1)
        assert (t.on("Ada"), t.of("Ada")["persistent"]) == (DOWN, {"fire": 10, "cold": 10})
        assert t.order[0] == "Ada"

    def test_resistance_changes_the_severity_for_that_save_only(self):
        t = table(ada={"resistances": {"fire": 5}})
        t.burn("Ada", fire=5)
        assert rolled(t.next()) == []
        assert t.of("Ada")["persistent"] == {"fire": 5}

    def test_it_ends_after_ten_rounds(self):
        t = table(ada={"immunities": ["fire"]})
        t.burn("Ada", fire=5)
        for _ in range(9 * 4):
            t.next()
        assert t.of("Ada")["persistent"] == {"fire": 5}
        t.next()
        assert t.of("Ada")["persistent"] == {}

    def test_the_gm_sets_it_exactly_where_a_blow_keeps_the_higher(self):
        t = table()
        t.burn("Bo", fire=5, acid=2)
        t.hit("Bo", 6, persistent={"fire": 3})
        assert t.of("Bo")["persistent"] == {"fire": 5, "acid": 2}
        t.burn("Bo", fire=3, acid=0)
        assert t.of("Bo")["persistent"] == {"fire": 3}

    def test_a_blow_that_glances_off_leaves_none(self):
        t = table()
        t.hit("Bo", 5, persistent={"fire": 3})
        assert t.of("Bo")["persistent"] == {}

    def test_assisted_recovery_is_dc_fifteen_and_reminds_of_its_round(self):
        t = table()
        t.burn("Bo", fire=5)
        t.do("assist", target="Bo", type="fire", dice=[14])
        assert t.of("Bo")["persistent"] == {"fire": 5}
        assert "wait" in told(t.do("assist", target="Bo", type="fire", dice=[15]), "reminder")
        assert t.of("Bo")["persistent"] == {}

    def test_a_foe_that_is_down_rolls_nothing_even_in_its_own_turn(self):
        t = table()
        t.next()
        t.burn("Cur", fire=5)
        t.hit("Cur", 25)
        assert rolled(t.next()) == []


class TestSleep:
    @pytest.fixture
    def t(self):
        made = table(bo={"perception": 7})
        made.set("Bo", asleep=1)
        return made

    def test_a_sleeper_is_unconscious_and_a_glancing_blow_does_not_wake_it(self, t):
        t.hit("Bo", 5)
        assert t.on("Bo") == {"asleep": 1, "unconscious": 1}

    @pytest.mark.parametrize("line", ["heal bo 1", "wake bo", "bo asleep off", "bo unconscious 0", "rest night"])
    def test_each_way_of_waking(self, t, line):
        t.play(line)
        assert t.on("Bo") == {}

    @pytest.mark.parametrize(("amount", "conditions"), [(6, BRUISED), (25, DOWN)])
    def test_damage_wakes_unless_it_downs(self, t, amount, conditions):
        t.hit("Bo", amount)
        assert t.on("Bo") == conditions

    @pytest.mark.parametrize(("face", "asleep"), [(11, True), (12, False)])
    def test_noise_calls_for_perception_at_minus_four(self, t, face, asleep):
        t.play("noise 15")
        t.next_until("Bo", face)
        assert ("asleep" in t.on("Bo")) == asleep

    def test_deep_sleep_and_silence_allow_no_check(self, t):
        assert rolled(t.next_until("Bo")) == []
        t.play("noise 5", "bo asleep deep")
        assert rolled(t.next_until("Bo")) == []

    def test_the_stable_wake_at_the_time_that_the_gm_sets(self, t):
        t.play("ada unconscious", "wake ada 20 min", "wait 19")
        assert t.on("Ada") == {"unconscious": 1}
        t.play("wait 1")
        assert t.on("Ada") == {}


@pytest.mark.parametrize(("amount", "reminder"), [(10, "It takes 11 at once to rid Bo of a Bloodied rank"), (11, "")])
def test_healing_too_small_for_a_bloodied_rank_says_what_it_takes(amount, reminder):
    t = table()
    t.set("Bo", bloodied=2)
    assert told(t.do("heal", target="Bo", amount=amount), "reminder") == reminder
