from tests.importers.actors import item, npc, read, spell

INNATE = item(
    "spellcastingEntry", "Spells", prepared={"value": "innate"}, spelldc={"dc": 21}, tradition={"value": "primal"}
)


def caster_of(name, rank=3, dice="6d6", **changes):
    entry = spell(name, rank, dice, "fire", "2d6")
    entry["system"] |= changes
    return read(npc(INNATE, entry))


def test_a_spell_of_the_table_has_its_outcomes_its_rank_and_the_casters_tradition():
    (slow,) = caster_of("Slow", damage={}).power
    assert (slow.save, slow.dc, slow.failure, slow.rank) == ("fortitude", 21, ("slowed 1 for 1 minute",), 3)
    assert "primal" in slow.traits


def test_dice_that_were_edited_in_the_file_come_before_the_tables():
    assert caster_of("Fireball", dice="9d8").power[0].damage == "9d8"


def test_an_unlisted_spell_that_does_more_than_damage_says_so():
    link = "@UUID[Compendium.pf2e.conditionitems.Item.Prone]"
    assert caster_of("Scald").not_modelled == ()
    assert caster_of("Scald", description={"value": link}).not_modelled == ("Scald (beyond its damage)",)


def test_a_rank_that_no_spell_has_costs_only_that_spell():
    caster = caster_of("Scald", rank=10**9)
    assert caster.power == ()
    assert caster.not_modelled[0].startswith("Scald (its casting at a rank above 10")
