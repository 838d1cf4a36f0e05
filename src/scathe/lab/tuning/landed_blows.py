"""Which rows of the ladder come up in whole fights."""

from collections import Counter
from collections.abc import Sequence

from scathe.dice.ledger import Note
from scathe.lab.simulation.replay import play_fight
from scathe.lab.tuning.suites import Case
from scathe.rulesets import Ruleset
from scathe.rulesets.ladders import ladder_of

FROM_LEVEL = 5
"""Below this level a blow is so large a share of Hit Points that few are light."""


def row_shares(cases: Sequence[Case], ruleset: Ruleset, seed: int) -> dict[str, float]:
    """Each row's share of the blows that land, in one fight of each case from `FROM_LEVEL` up."""
    rows = ladder_of(ruleset).rows
    counts = Counter(dict.fromkeys((row.name for row in rows), 0))
    for number, case in enumerate(cases, 1):
        if case.level >= FROM_LEVEL:
            entries = play_fight(case.encounter.under(ruleset), seed, number).entries
            counts.update(rows[note.value].name for note in entries if isinstance(note, Note) and note.label == "row")
    return {name: count / max(counts.total(), 1) for name, count in counts.items()}
