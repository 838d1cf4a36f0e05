"""Generated conditions and abilities, with every kind of phrase, duration, trigger and requirement."""

from typing import get_args

from hypothesis import strategies as st

from scathe.roster.powers import DEGREES, Size, Trigger
from scathe.rules.numbers import NUMBERS_BY_WORD
from scathe.rulesets import house_rules
from scathe.rulesets.conditions import written_conditions


def some_of(**strategies):
    return st.fixed_dictionaries({}, optional=strategies)


def merged(*strategies):
    return st.tuples(*strategies).map(lambda tables: {key: value for table in tables for key, value in table.items()})


def any_of(*values):
    return st.sampled_from(values)


def joined(*parts):
    """Text made of these parts, each of which is a strategy or a fixed string."""
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map("".join)


def rarely(text):
    return any_of("", "", "", text)


# Phrases

CONDITIONS = written_conditions(house_rules({"extends": "pf2e-hp"}))
HOUSE_CONDITION = "hexed"
AFFLICTION, RIDER = "Venom", "Rider"
_VALUED = [name for name, entry in CONDITIONS.items() if entry.valued] + [HOUSE_CONDITION]
_UNVALUED = [name for name, entry in CONDITIONS.items() if entry.text and not entry.valued]
_MARKS = ["dead", "dying 1", "doomed 1", "wounded 1", "bruised 1", "bloodied 1", "hits 1", "injuries 1"]
_COMMON = ["prone", "grabbed", "frightened", "sickened", "off-guard"]

types = any_of("slashing", "piercing", "fire", "cold", "bleed")
small_dice = any_of("1d4", "1d6", "2", "2d4+1")
saves = any_of("fortitude", "reflex", "will")
dcs = st.integers(12, 21)
condition_names = st.sampled_from(_COMMON) | st.sampled_from(_VALUED + _UNVALUED)
conditions = st.one_of(
    st.sampled_from(_UNVALUED),
    joined(st.sampled_from(_VALUED), any_of(" 1", " 2", " 1d4", " 1 up to 4")),
    any_of("prone", "grabbed", "swallowed", "stunned", "frightened 2", "sickened 1", *_MARKS),
)
bonuses = joined(
    any_of("+1", "+2", "-1", "-2"),
    any_of("", " status", " circumstance", " item"),
    " to ",
    any_of("attack", "ac", "damage", "saves", "attack and damage") | st.sampled_from(list(NUMBERS_BY_WORD)),
    any_of("", "", "", " against fear", " against magic"),
)
extra_damage = joined("+", small_dice, rarely(" precision"), rarely(" melee"), " damage", rarely(" once a round"))
modifiers = bonuses | extra_damage
_spans = any_of(
    *("", " for 1 round", " for 1d4 rounds", " for 1 minute", " while sustained", " while sickened", " while grabbed"),
    *(" until the end of your next turn", " until the start of its next turn", " until the end of this turn"),
    *(" until the start of your next turn", " until the end of its next turn", " while persistent-damage"),
)
_damage = joined(small_dice, rarely(" persistent"), " ", types | any_of("poison", "mental", "vitality", "void"))
_provisos = joined(
    "if ", rarely("not "), any_of("undead", "prone", "frightened by this", "sickened 2", "medium-or-smaller"), ": "
)


def phrases(has_save=False):
    """Any phrase. Only a power with a save can have one that repeats it."""
    repeated_saves = [" or until it saves", " or until it saves at a falling DC"] * has_save
    events = any_of(
        "", "", "", " or until it attacks", " or until it is attacked", " or until it takes damage", *repeated_saves
    )
    between = any_of("", "", "", " against the target", " against the user")
    lasting = joined(rarely("self: "), conditions | modifiers, between, rarely(" (DC 17)"), _spans, events)
    return st.one_of(
        lasting,
        joined(conditions, _spans),
        joined(_provisos, conditions, _spans),
        joined(_provisos | st.just("self: "), _damage),
        joined(conditions, " while near the user"),
        _damage,
        joined(small_dice, " acid each turn", _spans),
        any_of("no damage", "half damage", "full damage", "double damage", "immune for 1 minute"),
        joined(rarely("self: "), any_of("heal 1d8", "5 temp hp", "1d6 temp hp for 1 round")),
        joined(
            rarely("self: "), joined("end ", condition_names) | joined("reduce ", st.sampled_from(_VALUED), " by 1")
        ),
        joined(rarely("self: "), any_of("pushed", "pulled", "escape", "release", "sustain", "stay standing")),
        st.just("self: recharge Trick 1"),
    )


def _phrase_lists(has_save=False):
    return st.lists(phrases(has_save) | phrases(has_save) | st.just(AFFLICTION), min_size=1, max_size=2)


def _degrees(has_save=False):
    lists = _phrase_lists(has_save)
    likely = st.fixed_dictionaries({"failure" if has_save else "success": lists})
    return merged(some_of(**dict.fromkeys(DEGREES, lists)), likely)


# Powers

_TRAITS = (
    *("mental", "emotion", "fear", "poison", "disease", "death", "sleep", "visual", "auditory", "healing", "spells"),
    *("incapacitation", "area", "attack", "flourish", "finisher", "precision", "melee", "move", "manipulate"),
    *("keeps-hold", "arcane", "nonlethal", "worse-on-critical", "raises-shield", "worse-for-undead"),
)
requirements = st.one_of(
    st.just("target prone or frightened"),
    any_of(
        "hit",
        "two hits",
        "holding",
        "marked",
        "under Trick 1",
        "target living",
        "target spellcaster",
        "target not undead",
    ),
    joined(any_of("", "not ", "target ", "target not "), condition_names),
)
_harm = st.fixed_dictionaries({"damage": any_of("1d6", "3d6"), "type": types | any_of("vitality", "void")})
_higher_dcs = st.dictionaries(any_of("undead", "prone", "critical-hit"), any_of(-2, 4), max_size=2)
_save = merged(
    st.fixed_dictionaries({"save": saves, "dc": dcs}, optional={"dc_higher_for": _higher_dcs}), _degrees(has_save=True)
)
_skill = merged(
    st.fixed_dictionaries({"skill": any_of("athletics", "intimidation", "escape", "will")}),
    st.fixed_dictionaries({"against": saves | any_of("perception", "ac")}) | st.just({"dc": 15}),
    _degrees(),
)
_effects = st.fixed_dictionaries({"effects": _phrase_lists()})
_attack = merged(st.just({"bonus": 9}), _degrees())
_strikes = merged(
    st.fixed_dictionaries({"strikes": st.lists(any_of("any", "melee", "ranged"), min_size=1, max_size=3)}),
    some_of(
        strike_bonus=st.integers(-2, 2),
        counts_as=st.integers(0, 2),
        combined=st.booleans(),
        damage=small_dice,
        success=_phrase_lists() | st.just([RIDER]),
    ),
)
_without_strikes = st.one_of(
    merged(st.one_of(_save, _skill, _effects, _attack), st.just({}) | _harm),
    merged(
        _harm, any_of({"effects": ["self: heal the damage dealt"]}, {"effects": ["temp hp equal to the damage dealt"]})
    ),
    merged(_harm, some_of(split=st.integers(2, 3))),
    any_of({"heal": "1d8+4"}, {"heal": "2d8", "damage": "2d8", "type": "vitality", "save": "fortitude", "dc": 17}),
)
_details = merged(
    some_of(traits=st.lists(st.sampled_from(_TRAITS), max_size=3), targets=st.integers(1, 4)),
    st.just({})
    | some_of(
        requires=st.lists(requirements, max_size=1),
        affects=any_of("enemies", "allies", "self", "companion"),
        largest=st.sampled_from(get_args(Size)),
        rank=st.integers(1, 3),
        rupture=st.just(6),
        sustained=st.booleans(),
        lasts=any_of("for 1 minute", "until the end of this turn", "while sustained"),
    ),
    any_of({}, {}, {"uses": 1}, {"slot": "focus"}, {"recharge": "1d4"}, {"recharge": 0}),
)
_FITTING_REACTIONS = (
    {"trigger": "damaged", "reduces": 4, "affects": "self"},
    {"trigger": "damaged", "damaged_by": ["slashing"], "actions": 0, "damage": "1d6", "targets": 2, "traits": ["area"]},
    {"trigger": "ally damaged", "reduces": 4, "strikes": ["melee"]},
    {"trigger": "drops", "affects": "self", "effects": ["stay standing"]},
    {"trigger": "targeted", "affects": "self", "effects": ["+2 circumstance to ac until it is attacked"]},
)
_triggers = st.one_of(
    st.fixed_dictionaries({"trigger": st.sampled_from(get_args(Trigger))}),
    st.fixed_dictionaries(
        {"trigger": st.sampled_from(get_args(Trigger)), "actions": st.just(0), "recharge": st.just(0)}
    ),
)
_powers = st.one_of(
    merged(_without_strikes | _strikes, _details, some_of(actions=st.integers(0, 3))),
    merged(_without_strikes, _details, some_of(actions=st.integers(1, 2))),
    merged(_without_strikes | _strikes, _details, _triggers),
    st.sampled_from(_FITTING_REACTIONS),
)
_riders = merged(
    _save | _skill | _effects,
    some_of(actions=st.integers(0, 1), traits=st.just(["worse-on-critical"])),
    st.just({"name": RIDER}),
)
_stages = st.lists(phrases(has_save=True) | any_of("for 2 rounds", "for 1 day"), min_size=1, max_size=2)
_afflictions = merged(
    st.fixed_dictionaries(
        {"name": st.just(AFFLICTION), "dc": dcs, "stages": st.lists(_stages, min_size=1, max_size=3)}
    ),
    some_of(
        save=saves,
        rounds=st.integers(1, 6),
        onset=any_of("1 round", "1 hour"),
        only_for=st.just(["living"]),
        spares=st.just(["small"]),
        traits=st.lists(any_of("poison", "disease", "curse", "virulent", "incapacitation"), max_size=2),
    ),
)

# Stat blocks

_BUILT_IN_RIDERS = ("grab", "improved grab", "knockdown", "improved knockdown", "push", "improved push")
_rider_lists = st.lists(any_of(AFFLICTION, RIDER, *_BUILT_IN_RIDERS) | phrases(), min_size=1, max_size=2)
strike_riders = some_of(on_hit=_rider_lists, on_critical=_rider_lists, splash=st.integers(1, 3))


def _named_powers(rider, powers):
    return [rider, *(power | {"name": f"Trick {number}"} for number, power in enumerate(powers, 1))]


abilities = merged(
    st.fixed_dictionaries(
        {
            "affliction": st.tuples(_afflictions).map(list),
            "slots": st.just({"focus": 1}),
            "power": st.builds(_named_powers, _riders, st.lists(_powers, min_size=1, max_size=3)),
        }
    ),
    some_of(
        speed=any_of(0, 5, 25, 40),
        skills=st.dictionaries(any_of("athletics", "acrobatics", "intimidation", "deception"), st.integers(4, 14)),
        conditions=st.lists(joined(conditions, any_of("", " for 1 round", " for 1d4 rounds")), max_size=1),
        modifiers=st.lists(modifiers, max_size=2),
        temp_hp=st.integers(0, 8),
        void_healing=st.booleans(),
        pack_attack=st.just("1d4"),
        traits=st.lists(any_of("undead", "construct", "small", "huge"), max_size=2),
        immunities=st.lists(any_of("mental", "fear", "poison", "paralyzed", "precision", "death"), max_size=2),
        reactions=st.lists(any_of("reactive strike", "ferocity", "nimble dodge"), max_size=2, unique=True),
        features=st.lists(st.sampled_from(_BUILT_IN_RIDERS), max_size=1),
    ),
)
"""The keys to add to a stat block. Its Strikes may then have `strike_riders`."""

house_conditions = merged(
    st.just({"valued": True}),
    some_of(
        modifiers=st.lists(modifiers, max_size=2),
        implies=st.lists(st.sampled_from(_UNVALUED + _VALUED), max_size=2),
        decays=any_of("never", "each turn", "with actions", "each night"),
        behaviour=any_of("normal", "cannot act", "compelled", "attacks at random"),
        actions_lost=st.integers(0, 1),
        actions_gained=st.integers(0, 1),
        flat_checks=st.dictionaries(any_of("to target", "to be targeted", "to cast", "to speak"), st.integers(1, 11)),
        immunities=st.lists(any_of("fire", "mental"), max_size=1),
        escapable=st.booleans(),
        held=st.booleans(),
        ends_on_damage=any_of(0, 1, 11),
    ),
).map(lambda entry: {HOUSE_CONDITION: entry})
"""The `conditions` of the house rules that generated phrases need."""
