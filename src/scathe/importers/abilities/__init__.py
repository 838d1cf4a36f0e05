"""The one reader of rules text. It turns a creature's abilities into what the rules can play.

Reading takes three steps, each with its own folder. `scanning` cuts the text into tokens, such as a save or a duration.
`parsing` works out what the tokens mean together, and which words must be left out. `kinds` writes the result as keys
of a stat block. `adder` takes each ability through those steps, and lists whatever is not played.
"""

from collections.abc import Sequence

from scathe.importers.abilities.adder import AbilityAdder
from scathe.importers.builder.draft import Draft
from scathe.importers.text.ability_text import AbilityText


def add_abilities(draft: Draft, abilities: Sequence[AbilityText]) -> None:
    """Play each ability and each Strike's rider, or list it as not modelled. Call this once the Strikes are in."""
    for ability in abilities:
        draft.keep_text(ability.name, ability.text)
    AbilityAdder(draft, abilities).add_all()
