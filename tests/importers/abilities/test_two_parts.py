"""Abilities that are played as two powers, and smoke."""

from tests.importers.abilities.blocks import action, warden, whole


def test_an_area_that_lasts_is_an_aura_for_that_long():
    creature = action(
        "The warden belches fumes in a 20-foot burst that lasts for 1 minute. A creature that starts its turn in the "
        "cloud must succeed at a DC 20 Fortitude save or be sickened 1."
    )
    surge, area = creature.power
    assert (surge.lasts, surge.save, creature.not_modelled) == ("for 1 minute", None, ())
    assert (area.trigger, area.requires, area.failure) == ("aura", ("under Surge",), ("sickened 1",))


def test_a_save_for_everyone_after_a_strike_is_a_free_action_once_in_that_turn():
    creature = action(
        "The warden makes a jaws Strike. Whether or not the Strike hits, each creature in a 10-foot emanation takes "
        "2d6 sonic damage (DC 20 basic Fortitude save)."
    )
    surge, save = creature.power
    assert (surge.strikes, surge.lasts, creature.not_modelled) == (("Jaws",), "until the end of this turn", ())
    assert (save.actions, save.recharge, save.requires, save.damage) == (0, 0, ("under Surge",), "2d6")


def test_smoke_conceals_those_inside_and_hides_everything_from_them():
    creature = warden(
        defensive="Fumes (aura) 15 feet. Creatures within the aura are concealed, and creatures outside the aura are "
        "concealed to creatures within."
    )
    effects = [f"{name} until the start of its next turn" for name in ("concealed", "dazzled")]
    assert (whole(creature, "effects"), creature.conditions) == ({"effects": effects}, ("concealed",))
