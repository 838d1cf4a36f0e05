"""Small encounters for tests, by hand and generated."""

from hypothesis import strategies as st

from scathe import Encounter, read_encounter
from scathe.rulesets import house_rules
from tests.making_abilities import abilities, bonuses, house_conditions, merged, some_of, strike_riders, types

BLOCK = {"level": 3, "ac": 18, "hp": 40, "defense": 15, "attack": [{"bonus": 8, "damage": "1d8+3", "type": "slashing"}]}


def hero(name="Hero", **keys):
    return BLOCK | {"name": name, "side": "party"} | keys


def foe(name="Foe", **keys):
    return BLOCK | {"name": name, "side": "foes"} | keys


def encounter(rules, *combatants, options=None, **keys):
    return read_encounter({"rules": rules, "options": options or {}, "combatant": list(combatants)} | keys)


dice = st.builds("{}d{}{:+}".format, st.integers(1, 2), st.sampled_from([4, 6, 8]), st.integers(-1, 7))
traits = ["agile", "deadly-d6", "fatal-d10", "nonlethal", "mechanical", "ranged", "silver", "threat-18", "critical-x3"]

options = some_of(
    lethality=st.integers(-2, 5),
    explode=st.booleans(),
    check=st.sampled_from(["static", "rolled"]),
    resist_with=st.sampled_from(["toughness", "fortitude", "armor"]),
    armor_stops_criticals=st.booleans(),
    fifth_outcome=st.booleans(),
    impairment=st.sampled_from(["slowed", "staggered", "none"]),
    impairment_lasts=st.sampled_from(["treated", "round"]),
)

strikes = merged(
    st.fixed_dictionaries({"bonus": st.integers(4, 13), "damage": dice, "type": types}),
    some_of(traits=st.lists(st.sampled_from(traits), max_size=2), plus=st.just({"fire": "1d4"})),
)

plain_blocks = merged(
    st.fixed_dictionaries(
        {
            "level": st.integers(-1, 4),
            "ac": st.integers(12, 20),
            "hp": st.integers(5, 40),
            "defense": st.integers(10, 18),
            "fortitude": st.integers(2, 9),
            "attack": st.lists(strikes, min_size=1, max_size=2),
        }
    ),
    some_of(
        armor=st.integers(0, 6),
        strength=st.integers(0, 3),
        constitution=st.integers(-1, 3),
        damage_reduction=st.integers(0, 3),
        strikes=st.integers(1, 3),
        template=st.sampled_from(["minion", "horde"]),
        immunities=st.lists(st.sampled_from(["cold", "critical-hits"]), max_size=1),
        weaknesses=st.dictionaries(st.sampled_from(["fire", "silver"]), st.integers(1, 5)),
        resistances=st.dictionaries(st.sampled_from(["physical", "all"]), st.integers(1, 2)),
    ),
)

powers = st.one_of(
    st.fixed_dictionaries({"name": st.just("Heal"), "heal": dice, "targets": st.integers(1, 3), "uses": st.just(2)}),
    merged(
        st.fixed_dictionaries({"name": st.just("Blast"), "damage": st.just("4d6"), "type": types}),
        st.sampled_from([{}, {"save": "reflex", "dc": 18}, {"bonus": 9}]),
        some_of(targets=st.integers(1, 4), actions=st.integers(1, 3), recharge=st.just("1d4"), uses=st.just(1)),
    ),
)

full_blocks = merged(
    plain_blocks,
    some_of(
        count=st.integers(1, 4),
        initiative=st.integers(-2, 6),
        targeting=st.sampled_from(["focus", "random", "weakest"]),
        rank=st.sampled_from(["front", "back"]),
        important=st.booleans(),
        attack=st.lists(merged(strikes, some_of(persistent=st.dictionaries(types, st.just("1d6")))), max_size=2),
        power=st.lists(powers, max_size=2),
        shield=st.just({"hardness": 3, "hp": 12}),
        sneak_attack=st.just("1d6"),
        hero_points=st.integers(0, 1),
        medicine=st.integers(0, 12),
        fast_healing=st.integers(0, 3),
        regeneration=st.just({"amount": 5, "stopped_by": ["fire"]}),
        reinforcements=st.just({"each": 2, "total": 7}),
    ),
)


@st.composite
def blocks_with_abilities(draw):
    block, more = draw(full_blocks), draw(abilities)
    attacks = [attack | draw(strike_riders) for attack in block["attack"]]
    return block | more | {"attack": attacks, "power": block.get("power", []) + more["power"]}


tactics = some_of(
    attacks=st.sampled_from(["first", "best"]),
    heal=st.sampled_from(["never", "down", "hurt"]),
    finish_fallen=st.booleans(),
    flee=st.sampled_from(["never", "half", "last"]),
    abilities=st.sampled_from(["all", "all", "damage"]),
)


@st.composite
def duels(draw, rules):
    """Two combatants with all that an exact duel plays. The hero acts first."""
    more = some_of(speed=st.just(25), temp_hp=st.integers(0, 8), modifiers=st.lists(bonuses, max_size=2))
    splashing = st.lists(merged(strikes, some_of(splash=st.integers(1, 2))), min_size=1, max_size=1)
    one, other = (draw(merged(plain_blocks, more, some_of(attack=splashing))) for _ in range(2))
    return encounter(rules, hero(**one, initiative=50), foe(**other), options=draw(options))


@st.composite
def battles(draw, rules):
    """Two or three sides, with anything that the simulator plays. About half of the stat blocks have abilities."""
    sides = ["party", "foes", *draw(st.lists(st.sampled_from(["party", "foes", "beasts"]), max_size=3))]
    blocks = blocks_with_abilities() | full_blocks
    combatants = [draw(blocks) | {"name": f"Kind{'ABCDE'[index]}", "side": side} for index, side in enumerate(sides)]
    if draw(st.booleans()):
        combatants[0] = {key: value for key, value in combatants[0].items() if key not in ("count", "reinforcements")}
        combatants.append(draw(blocks) | {"name": "Pet", "side": "party", "companion_of": "KindA"})
    keys = draw(some_of(surprise=st.sampled_from(sides), tactics=st.dictionaries(st.sampled_from(sides), tactics)))
    ruleset = house_rules({"extends": rules, "conditions": draw(house_conditions)}).with_options(draw(options))
    return Encounter.read({"ruleset": ruleset, "combatants": combatants} | keys)
