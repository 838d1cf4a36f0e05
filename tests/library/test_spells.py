import pytest

from scathe.library.spells import TOP_RANK, Caster, Spellbook, known_spells, spell_named
from scathe.roster.combatant import Combatant

CASTER = Caster(level=9, dc=27, attack=17, tradition="occult")


def cast(name, rank):
    return spell_named(name).powers(name, CASTER, rank)


def test_every_spell_can_be_read_at_every_rank():
    for spell in known_spells().values():
        ranks = range(spell.rank, TOP_RANK + 1)
        powers = [power for rank in ranks for power in spell.powers(spell.name, CASTER, rank)]
        for power in Combatant.read({"name": "Caster", "power": powers}).power:
            assert {"spells", "occult"} <= set(power.traits)


def test_fear_has_an_outcome_for_each_degree_and_more_targets_when_heightened():
    (fear,), (heightened,) = cast("Fear", 1), cast("Fear", 3)
    assert (fear["save"], fear["dc"], fear["failure"]) == ("will", 27, ["frightened 2"])
    assert (fear.get("targets", 1), heightened["targets"], heightened["rank"]) == (1, 5, 3)


def test_dice_inside_a_phrase_are_heightened_too():
    (grip,) = cast("Acid Grip", 5)
    assert (grip["damage"], grip["failure"][0]) == ("4d8", "2d6 persistent acid")


def test_heal_has_a_power_for_each_number_of_actions():
    forms = [(power["name"], power["actions"], power["heal"], power["damage"]) for power in cast("Heal", 2)]
    assert forms == [
        ("Heal", 2, "2d8+16", "2d8"),
        ("Heal (1 action)", 1, "2d8", "2d8"),
        ("Heal (3 actions)", 3, "2d8", "2d8"),
    ]


def test_force_barrage_gains_missiles_under_either_name():
    assert [power["split"] for power in cast("Magic Missile", 3)] == [6, 4, 2]


def test_holy_light_deals_spirit_damage_to_the_unholy_alone():
    assert [(power["requires"], power.get("plus")) for power in cast("Holy Light", 4)] == [
        (["target not unholy"], None),
        (["target unholy"], {"spirit": "7d6"}),
    ]


def test_the_forms_of_a_prepared_spell_share_its_uses():
    book = Spellbook()
    for uses in (2, 1):
        book.add("Heal", spell_named("Heal"), CASTER, rank=3, uses=uses)
    assert [power["slot"] for power in book.powers] == ["heal-rank-3"] * 3
    assert (book.slots, book.powers[1]["name"]) == ({"heal-rank-3": 3}, "Heal (rank 3, 1 action)")


@pytest.mark.parametrize("rank", [11, 10**9])
def test_a_spell_above_the_highest_rank_is_listed_and_not_played(rank):
    book = Spellbook()
    book.add("Fireball", spell_named("Fireball"), CASTER, rank)
    assert (book.powers, len(book.not_modelled)) == ([], 1)


def test_every_spell_that_is_not_played_is_named():
    book = Spellbook()
    for rank, name in enumerate(["Light", "Fly", "Mist", "Web", "Charm", "Maze"]):
        book.add(name, spell_named(name), CASTER, rank)
    assert book.not_modelled == ["Spells (Maze, Charm, Web, Mist)", "Spells (Fly)"]
