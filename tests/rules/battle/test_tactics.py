import pytest

from scathe import ScatheError, play_fight, simulate
from scathe.dice.ledger import Note
from scathe.lab import Position
from scathe.rules.state import Persistent, State
from scathe.rules.tags import DAMAGE_TYPES
from tests.making import encounter, foe, hero

FIREBALL = {"name": "Fireball", "damage": "6d6", "type": "fire", "save": "reflex", "dc": 19, "targets": 6, "uses": 1}
HEAL = {"name": "Heal", "heal": "2d8+16", "uses": 3}
SWORD, MACE = ({"name": kind, "bonus": 8, "damage": "1d8+3", "type": kind} for kind in ("slashing", "bludgeoning"))
PATHFINDER = ["toughness", "toughness-balanced", "pf2e-hp"]


def party_wins(made):
    return simulate(made, 20_000, seed=1).win["party"].value


def noted(made, label, who=None, fights=1, position=None):
    notes = (
        each for k in range(fights) for each in play_fight(made, 1, k + 1, position).entries if isinstance(each, Note)
    )
    return [each.value for each in notes if each.label == label and who in (None, each.who)]


@pytest.mark.parametrize("rules", [*PATHFINDER, "soak", "d20-hp"])
def test_a_healer_raises_the_win_rate(rules):
    def with_cleric(**keys):
        return party_wins(encounter(rules, hero(count=3), hero("Cleric", **keys), foe(count=4)))

    assert with_cleric(power=[HEAL]) > with_cleric() + 0.03


@pytest.mark.parametrize("rules", PATHFINDER)
def test_a_fireball_is_worth_more_against_a_crowd(rules):
    def rounds_saved(foes):
        fights = [encounter(rules, hero(count=2, **keys), foes) for keys in ({}, {"power": [FIREBALL]})]
        without, having = (simulate(each, 20_000, seed=1).rounds.value for each in fights)
        return 1 - having / without

    assert rounds_saved(foe(count=6, hp=15, level=0, attack=[])) > rounds_saved(foe(hp=90, level=4, attack=[])) + 0.1


@pytest.mark.parametrize("rules", PATHFINDER)
def test_a_swarm_with_no_strike_is_still_a_danger(rules):
    bites = {"name": "Bites", "damage": "3d6", "save": "reflex", "dc": 19, "targets": 2, "actions": 1}
    assert party_wins(encounter(rules, hero(count=2), foe(attack=[], power=[bites]))) < 0.9


@pytest.mark.parametrize(
    "edge",
    [{"shield": {"hardness": 5}}, {"sneak_attack": "2d6"}, {"regeneration": {"amount": 10}}, {"fast_healing": 5}],
)
def test_each_edge_raises_the_win_rate(edge):
    assert party_wins(encounter("pf2e-hp", hero(count=2, **edge), foe(count=2))) > 0.05 + party_wins(
        encounter("pf2e-hp", hero(count=2), foe(count=2))
    )


def test_with_strikes_alone_the_first_attack_is_used_unless_it_cannot_harm():
    def attacks_used(target, **tactics):
        return set(
            noted(
                encounter("pf2e-hp", hero(attack=[SWORD, MACE]), foe(**target), tactics={"party": tactics}), "attack", 0
            )
        )

    assert attacks_used({"resistances": {"slashing": 3}}) == {0}
    assert attacks_used({"resistances": {"slashing": 3}}, attacks="best") == {1}
    assert attacks_used({"immunities": ["slashing"]}) == {1}


def test_a_first_attack_whose_mean_is_resisted_is_still_used():
    made = encounter("pf2e-hp", hero(attack=[SWORD, MACE]), foe(resistances={"slashing": 8}))
    assert set(noted(made, "attack", 0)) == {0}


@pytest.mark.parametrize(
    "keys", [{"shield": {}}, {"regeneration": {"amount": 3}}, {"hero_points": 1}, {"sneak_attack": 3}]
)
def test_a_key_that_the_ruleset_ignores_changes_no_tactics(keys):
    better = [SWORD, MACE | {"bonus": 20}]
    with_key, without = (encounter("soak", hero(**each), foe(attack=better)) for each in (keys, {}))
    assert party_wins(with_key) == party_wins(without)


def test_uses_slots_and_recharge_limit_a_power():
    blast = {"name": "Blast", "damage": 50, "actions": 1}

    def uses(power, **keys):
        return len(noted(encounter("pf2e-hp", hero(power=power, **keys), foe(hp=10_000, ac=99, attack=[])), "power"))

    assert uses([blast | {"uses": 2}]) == 2
    assert uses([blast | {"slot": "rank 1"}] * 2, slots={"rank 1": 3}) == 3
    assert [uses([blast | {"recharge": turns}]) for turns in (0, 1)] == [100, 50]


@pytest.mark.parametrize(("foes", "best"), [(1, 1), (2, 1), (3, 0), (9, 0)])
def test_a_power_is_judged_by_the_enemies_that_it_can_really_catch(foes, best):
    powers = [{"name": "Wave", "damage": 20, "targets": 9}, {"name": "Lance", "damage": 50}]
    made = encounter("pf2e-hp", hero(power=powers, attack=[]), foe(count=foes, hp=10_000, attack=[]))
    assert set(noted(made, "power")) == {best}


def test_of_two_powers_that_are_as_good_the_first_listed_is_used():
    powers = [{"name": "Lance", "damage": 50}, {"name": "Wave", "damage": 50, "targets": 9}]
    assert noted(encounter("pf2e-hp", hero(power=powers, attack=[]), foe(attack=[])), "power") == [0]


@pytest.mark.parametrize(("targeting", "first"), [("focus", {1}), ("weakest", {3}), ("random", {1, 2, 3})])
@pytest.mark.parametrize("last_side", ["foes", "beasts"])
def test_targeting(targeting, first, last_side):
    made = encounter("soak", hero(targeting=targeting, initiative=99), foe(count=2), foe("Last", side=last_side))
    start = Position([State(), State(), State(hits=1), State(hits=2)])
    assert {
        next(e.value for e in play_fight(made, 1, k, start).entries if e.label == "aims at") for k in range(1, 30)
    } == first


def test_melee_reaches_the_back_rank_only_when_the_front_is_down():
    foes = foe("Archer", rank="back", attack=[]), foe("Wall", attack=[])
    targets = noted(encounter("pf2e-hp", hero(), *foes), "aims at", 0)
    assert targets == sorted(targets, reverse=True)
    assert set(targets) == {1, 2}
    assert noted(encounter("pf2e-hp", hero(attack=[SWORD | {"traits": ["ranged"]}]), *foes), "aims at", 0)[0] == 1


def test_a_surprised_side_does_nothing_in_the_first_round():
    sure = [{"bonus": 99, "damage": 99}]
    assert party_wins(encounter("pf2e-hp", hero(attack=sure), foe(attack=sure, initiative=50), surprise="party")) == 1


def test_reinforcements_join_up_to_their_total():
    horde = foe(template="horde", count=2, reinforcements={"each": 2, "total": 7}, attack=[])
    assert len(noted(encounter("soak", hero(), horde), "joins after")) == 5


def test_finishing_the_fallen_kills_more_and_fleeing_shortens_the_fight():
    made = encounter("pf2e-hp", hero(count=4), foe(count=4))
    usual, cruel, timid = (
        simulate(made.with_tactics("foes", **each), 20_000, seed=1)
        for each in ({}, {"finish_fallen": True}, {"flee": "half"})
    )
    assert cruel.figures["any_hero_dies"].low > usual.figures["any_hero_dies"].high
    assert timid.rounds.high < usual.rounds.low
    assert timid.down["Foe 4"].value < 0.01 < usual.down["Foe 4"].value


def test_a_medic_gives_first_aid_near_death_and_helps_with_persistent_damage():
    made = encounter("toughness", hero(), hero("Medic", medicine=9, initiative=99), foe(attack=[]))
    alight = {"persistent_count": 1, "persistent": [Persistent(DAMAGE_TYPES.index("fire"), flat=3, rounds_left=10)]}

    def first_deed(**state):
        entries = play_fight(made, 1, 1, Position([State(**state), State(), State()])).entries
        return next(
            each.label for each in entries if isinstance(each, Note) and each.label in ("first aid", "assist", "attack")
        )

    assert first_deed(dying=1, unconscious=True) == "attack"
    assert first_deed(dying=2, unconscious=True) == "first aid"
    assert first_deed(bloodied=2, **alight) == "assist"


def test_a_day_carries_bloodied_and_spent_slots_but_not_bruised_or_focus():
    powers = [{"name": name, "damage": 99, "slot": name, "actions": 1} for name in ("focus", "daily")]
    caster = hero(power=powers, slots={"focus": 1, "daily": 1}, initiative=99)
    made = encounter("toughness", caster, foe(count=2, attack=[]))
    wounded = Position([State(bruised=2, bloodied=1, wounded=1, spent=[0, 0], waits=[0, 0]), State(), State()])
    played = play_fight([made, made], 1, 1, wounded)
    state = played.day.battles[1].fight.fighters[0].state
    assert (state.bruised, state.bloodied, state.wounded) == (0, 1, 1)
    assert noted([made, made], "power", position=wounded) == [0, 1, 0]


def test_treatment_between_fights_helps_a_day():
    def day(**keys):
        return party_wins(
            [encounter("pf2e-hp", hero(count=3, **keys), foe(count=2), tactics={"party": {"heal": "never"}})] * 3
        )

    assert day(medicine=12) > day() + 0.1


def test_a_day_needs_one_party():
    with pytest.raises(ScatheError, match="one party"):
        simulate([encounter("soak", hero(), foe()), encounter("soak", hero("Other"), foe())])


def test_an_archer_draws_a_blade_against_an_enemy_with_reactive_strike():
    bow = {"name": "Bow", "bonus": 9, "damage": "1d8+4", "traits": ["ranged"]}

    def first_attacks(**keys):
        archer = foe(attack=[bow, SWORD], initiative=-30, speed=25, hp=200, strikes=1)
        made = encounter("pf2e-hp", hero(attack=[MACE], speed=25, hp=200, **keys), archer)
        return set(noted(made, "attack", 1)[:3])

    assert first_attacks() == {0}
    assert first_attacks(reactions=["reactive strike"]) == {1}
    assert first_attacks(reactions=["reactive strike"], conditions=["no-reactions"]) == {0}


@pytest.mark.parametrize(("group", "uses"), [(None, 2), ("Breath", 1)])
def test_powers_of_one_recharge_group_wait_together(group, uses):
    breath = FIREBALL | {"uses": None, "recharge": 100, "recharge_group": group}
    dragon = foe(hp=9000, power=[breath | {"name": "Flame"}, breath | {"name": "Frost"}])
    assert len(noted(encounter("pf2e-hp", hero(hp=400), dragon), "power", who=1)) == uses


@pytest.mark.parametrize(("traits", "caught"), [(["mental"], {1}), (["mental", "area"], {1, 2})])
def test_a_second_target_is_not_picked_among_the_immune_unless_an_area_catches_it(traits, caught):
    spell = FIREBALL | {"damage": "20d6", "type": "mental", "traits": traits, "targets": 2}
    made = encounter("pf2e-hp", hero(attack=[], power=[spell]), foe(), foe("Golem", immunities=["mental"]))
    assert set(noted(made, "aims at", who=0, fights=5)) == caught


def test_a_modifier_that_a_hero_has_only_in_a_later_fight_counts_there():
    sure = [{"bonus": 99, "damage": 99}]
    first = encounter("pf2e-hp", hero(attack=sure, initiative=99), foe())
    later = encounter("pf2e-hp", hero(attack=sure, initiative=99, modifiers=["+50 status to initiative"]), foe())
    rolls = noted([first, later], "initiative", who=0)
    assert rolls[0] < 120 < 150 <= rolls[1]


@pytest.mark.parametrize(
    ("follower", "rider"),
    [({"trigger": "aura", "damage": "3d6", "targets": 3}, []), ({"actions": 0, "effects": ["3d6 fire"]}, ["Flames"])],
)
def test_a_power_is_used_for_what_works_while_it_lasts(follower, rider):
    powers = [
        {"name": "Kindle", "actions": 1, "lasts": "for 1 minute", "affects": "self"},
        {"name": "Flames", "requires": ["under Kindle"]} | follower,
    ]
    burning = hero(count=2, power=powers, attack=[SWORD | {"on_hit": rider}])
    cold = hero(count=2, attack=[SWORD])
    having, without = (party_wins(encounter("pf2e-hp", party, foe(count=2, hp=60))) for party in (burning, cold))
    assert having > without + 0.1


@pytest.mark.parametrize(("foes", "struck"), [(1, [1]), (2, [1, 2])])
def test_a_strike_for_each_target_never_falls_twice_on_one(foes, struck):
    sweep = {"name": "Sweep", "actions": 1, "uses": 1, "strikes": 2, "targets": 2, "strike_bonus": 2, "counts_as": 1}
    made = encounter("pf2e-hp", hero(power=[sweep]), foe(count=foes, attack=[]))
    assert sorted(noted(made, "strikes", who=0)) == struck


def test_the_second_half_of_a_power_follows_its_first():
    first = {
        "name": "Clap",
        "actions": 1,
        "uses": 1,
        "strikes": 2,
        "counts_as": 1,
        "lasts": "until the end of this turn",
    }
    second = {"name": "Echo", "actions": 0, "recharge": 0, "requires": ["under Clap"], "damage": "2d6"}
    assert noted(encounter("pf2e-hp", hero(power=[first, second]), foe(hp=200, attack=[])), "power", who=0) == [0, 1]
