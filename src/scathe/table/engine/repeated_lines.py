"""Shortens the log where one effect begins or ends for several combatants in a row, as a bard's anthem does."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from scathe.dice.explanation import tell
from scathe.dice.ledger import Note, Total
from scathe.rules.fight import Fight
from scathe.table.log_wording import listing
from scathe.table.model.events import Line

_FOR_SEVERAL = {"is affected by": "{names} are under {effect}", "effect ends": "{effect} ends for {names}"}


def with_repeats_merged(
    lines: Iterable[Line], entries: Iterable[Total | Note], fight: Fight, names: Sequence[str]
) -> Iterator[Line]:
    """The lines, with one in place of each run that says the same of several combatants."""
    notes = (entry for entry in entries if isinstance(entry, Note) and entry.label in _FOR_SEVERAL)
    note_behind = {Line("sum", text): note for note in notes for text in tell([note], fight, names)}

    def subject(line: Line) -> tuple[str, str] | None:
        note = note_behind.get(line)
        return (note.label, note.name) if note else None

    for shared, group in groupby(lines, subject):
        run = list(group)
        whom = list(dict.fromkeys(names[note_behind[line].who] for line in run)) if shared else []
        if shared and len(whom) > 1:
            label, effect = shared
            yield Line("sum", _FOR_SEVERAL[label].format(names=listing(whom).format(*whom), effect=effect))
        else:
            yield from run
