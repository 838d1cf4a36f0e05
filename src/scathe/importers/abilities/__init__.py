"""The one reader of rules text. It turns a creature's abilities into what the rules can play.

`wording` and `tokens` cut the text into set phrases. `clauses` and `paragraphs` work out what those mean and what must
be left out. `powers` and `forms` write the result as a stat block's keys, and `adding` puts them in it.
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
