"""The tables of spells, conditions and actions, compared with the game's own entries as Foundry has them."""

import json
import re
import tomllib
from importlib.resources import files
from zipfile import ZipFile

import pytest

from scathe.dice.notation import parse_dice
from scathe.library.spells import TOP_RANK, Caster, known_spells
from scathe.roster.phrases import Bonus, Damage, Named, number_named, parse_phrase
from scathe.roster.powers import DEGREES, Power
from scathe.roster.words import folded, word
from scathe.rules.tags import QUALITIES


def built_in_rules(name):
    return tomllib.loads(files("scathe.rulesets").joinpath(f"{name}.toml").read_text(encoding="utf-8"))


SPELLS = list({spell.name: spell for spell in known_spells().values()}.values())
CONDITIONS = built_in_rules("conditions")
ACTIONS = built_in_rules("abilities")["action"]
CASTER = Caster(level=20, dc=40)
PLAYED_TRAITS = {*QUALITIES, "mental", "poison", "incapacitation"}

ONLY_IN_OLDER_BOOKS = {"Chill Touch", "Produce Flame"}
ONLY_IN_SCATHE = {"staggered", "no-reactions", "swallowed", "panache", "fortune", "stratagem", "commanded"}
ONLY_IN_SCATHE |= {"hunting", "charged", "asleep", "stays-frightened", "stays-sickened", "half-healing", "no-healing"}
ONLY_IN_SCATHE |= {"distracted", "speechless", "cursed"}
SAVE_GIVEN_ONLY_IN_WORDS = {"Shadow Blast"}
NOT_THE_WHOLE_DAMAGE = {
    "Falling Stars": "the bludgeoning damage falls only on the centre of each burst",
    "Massacre": "each degree has its own damage",
    "Gust of Wind": "only a critical failure deals damage",
}
STANDS_FOR = {"controlled", "slowed", "dazzled", "no-reactions", "fortune", "asleep", "dead", "stunned"}
"""Conditions that a spell's entry can use for an effect that the game describes in other words."""


@pytest.fixture(scope="module")
def compendium(shared):
    """The `system` of each entry, by its pack and its folded name."""
    with ZipFile(shared / "data" / "compendium.zip") as archive:
        entries = {path: json.loads(archive.read(path)) for path in archive.namelist() if path.endswith(".json")}
    return {
        (path.partition("/")[0], folded(entry["name"])): entry["system"]
        for path, entry in entries.items()
        if isinstance(entry, dict)
    }


@pytest.fixture(params=[spell for spell in SPELLS if spell.name not in ONLY_IN_OLDER_BOOKS], ids=lambda each: each.name)
def spell(request):
    return request.param


@pytest.fixture
def printed(spell, compendium):
    return compendium["spells", folded(spell.name)]


def powers_of(spell, rank):
    return [Power.read(keys) for keys in spell.powers(spell.name, CASTER, rank)]


def prose(system):
    """The description, with each link replaced by its name without markup, and a paragraph to a line."""
    text = re.sub(r"@UUID\[[^]]*\]\{([^}]*)\}", r"\1", system["description"]["value"]).replace("<p>", "\n")
    return re.sub(r"<[^>]+>", "", re.sub(r"@UUID\[[^]]*\.([^].]*)\]", r"\1", text)).lower()


def conditions_in(phrases):
    """Each condition as the game prints it, such as `frightened 2`."""
    meanings = [parse_phrase(phrase).meaning for phrase in phrases]
    return [(each.name, each.value) for each in meanings if isinstance(each, Named)]


def test_a_spell_has_the_games_rank_actions_area_defense_and_traits(spell, printed):
    powers, traits = powers_of(spell, spell.rank), printed["traits"]["value"]
    assert spell.rank == printed["level"]["value"]
    assert printed["time"]["value"].startswith((str(powers[0].actions or "reaction"), "1 to 3"))
    if printed["area"] and len(powers) == 1:
        assert spell.template["area"] == [printed["area"]["type"], printed["area"]["value"]]
    save = ((printed["defense"] or {}).get("save") or {}).get("statistic")
    if spell.name not in SAVE_GIVEN_ONLY_IN_WORDS:
        assert save in [power.save for power in powers]
    if not save:
        assert (powers[0].bonus is not None) == ("attack" in traits)
    assert set(map(word, traits)) & PLAYED_TRAITS <= set(powers[0].traits)


def printed_damage(printed, rank, own_type):
    """The mean of each type of damage that is dealt at once. The game leaves a type that the caster chooses untyped."""
    heightening = printed.get("heightening") or {}
    rolls = printed["damage"]
    for from_rank, changes in heightening.get("levels", {}).items():
        if rank >= int(from_rank):
            rolls = changes.get("damage", rolls)
    steps = (rank - printed["level"]["value"]) // heightening.get("interval", TOP_RANK)
    means = {}
    for key, roll in rolls.items():
        if not roll.get("category") and roll.get("kinds") != ["healing"]:
            step = parse_dice(heightening.get("damage", {}).get(key) or 0)
            kind = own_type if roll["type"] == "untyped" else roll["type"]
            means[kind] = means.get(kind, 0) + parse_dice(roll["formula"]).mean + steps * step.mean
    return means


def test_a_spell_deals_the_games_damage_at_every_rank(spell, printed):
    for rank in range(spell.rank, TOP_RANK + 1):
        expected = printed_damage(printed, rank, spell.template.get("type"))
        if expected and spell.name not in NOT_THE_WHOLE_DAMAGE:
            dealt = [{kind: dice.mean for kind, dice in each.dice_by_type().items()} for each in powers_of(spell, rank)]
            assert any(expected.items() <= means.items() for means in dealt), (rank, expected, dealt)


def test_a_spell_gives_only_conditions_and_dice_that_its_text_names(spell, printed):
    text = prose(printed)
    for power in powers_of(spell, spell.rank):
        for name, value in conditions_in(power.phrases()):
            if name not in STANDS_FOR:
                assert (f"{name} {value}" if value and not value.groups else name) in text
        for meaning in (parse_phrase(phrase).meaning for phrase in power.phrases()):
            if isinstance(meaning, Bonus):
                assert f"{abs(meaning.amount)} {meaning.type.name.lower()}" in text.replace("-foot", "")
            elif isinstance(meaning, Damage):
                assert meaning.type in text


def test_each_condition_in_a_spells_outcomes_is_played_or_the_spell_says_that_something_is_not(spell, printed):
    outcomes = " ".join(re.findall(r"(?:Success|Failure)</strong>.*", printed["description"]["value"]))
    linked = {word(name) for name in re.findall(r"conditionitems\.Item\.([\w -]+)", outcomes)}
    played = {name for power in powers_of(spell, spell.rank) for name, _ in conditions_in(power.phrases())}
    assert linked <= played or spell.not_played


def test_every_condition_of_the_game_is_known_and_has_a_value_if_the_games_has(compendium):
    printed = {word(name): system for (pack, name), system in compendium.items() if pack == "conditions"}
    ours = {folded(name): entry for name, entry in CONDITIONS.items() if name not in ONLY_IN_SCATHE}
    kept_elsewhere = {"dying", "wounded", "doomed", "cursebound", "malevolence"}
    assert set(ours) == set(map(folded, printed)) - kept_elsewhere
    for name, system in printed.items():
        if folded(name) in ours:
            assert ours[folded(name)].get("valued", False) == system["value"]["isValued"], name


SELECTORS = {
    "all": "all checks",
    "saving-throw": "saves",
    "attack-roll": "attack",
    "skill-check": "skills",
    "dex-based": "dexterity skill",
    "str-based": "strength skill",
    "str-damage": "melee damage",
    "con-based": "fortitude",
    **dict.fromkeys(("int-based", "wis-based", "cha-based"), "mental skill"),
    "perception-initiative": "initiative",
}


@pytest.mark.parametrize("name", [name for name in CONDITIONS if name not in ONLY_IN_SCATHE])
def test_a_condition_has_the_games_modifiers_and_implies_what_the_games_does(name, compendium):
    ours, rules = CONDITIONS[name], compendium["conditions", folded(name)]["rules"]
    bonuses = [parse_phrase(phrase).meaning for phrase in ours.get("modifiers", ())]
    for rule in rules:
        if rule["key"] == "FlatModifier" and not rule.get("predicate"):
            amount = rule["value"] if isinstance(rule["value"], int) else -1
            for selector in [rule["selector"]] if isinstance(rule["selector"], str) else rule["selector"]:
                if selector in ("hp", "all-speeds"):
                    continue
                numbers = number_named(SELECTORS.get(selector, selector))
                matching = [(each.amount, each.type.name.lower()) for each in bonuses if each.numbers & numbers]
                assert (amount, rule.get("type", "untyped")) in matching, selector
        elif rule["key"] == "GrantItem" and "conditionitems" in rule["uuid"] and not rule.get("predicate"):
            # One who is knocked out falls prone and stays so on waking, so that is not merely implied.
            assert word(rule["uuid"].rpartition(".")[2]) in implied_by(name) | {"prone"}


def implied_by(name):
    direct = CONDITIONS[name].get("implies", ())
    return {*direct, *(further for each in direct for further in implied_by(each))}


@pytest.mark.parametrize(
    "action",
    [each for each in ACTIONS if each["name"] not in ("Retch", "Command", "Aid")],
    ids=lambda each: each["name"],
)
def test_an_action_has_the_games_cost_traits_check_and_conditions(action, compendium):
    printed = compendium["actions", folded(action["name"])]
    text, power = prose(printed), Power.read(action | {"text": "-"})
    assert power.actions == printed["actions"]["value"]
    shared_traits = {*PLAYED_TRAITS, "attack", "move", "concentrate"}
    assert set(map(word, printed["traits"]["value"])) & shared_traits == set(map(word, power.traits)) & shared_traits
    if power.skill and power.skill != "escape":
        assert power.skill in text
        assert f"{power.against} dc" in text
    for degree in DEGREES:
        for name, value in conditions_in(getattr(power, degree) or ()):
            line = re.search(rf"^{degree.replace('_', ' ')} .*", text, re.MULTILINE)[0]
            assert (f"{name} {value}" if value else name) in line
