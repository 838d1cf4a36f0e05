"""Which sentences can tell of a power: its use, and the conditions that it brings."""

from collections.abc import Sequence

from scathe.dice.ledger import Note
from scathe.roster.words import word
from scathe.table.narration.phrasebook import phrases

_OCCASIONS = {"immune": "immune", "stage": "stage", "is pushed": "pushed"}
_OCCASIONS |= {"stays standing": "stays_standing", "is disrupted": "disrupted"}


def openings(name: str, is_aimed: bool, may_be_named: bool, is_spell: bool) -> Sequence[str]:
    """The sentences that can introduce a power.

    Anyone can see a Trip or a Grab for what it is. Any other power is named only if the players know of it.
    """
    uses, form = phrases("powers")["uses"], "aimed" if is_aimed else "alone"
    known = (told for kind, told in uses.items() if word(name) in (kind, *told.get("also", ())) and form in told)
    unnamed = uses["spell" if is_spell else "other"]
    sentences: Sequence[str] = next(known, uses["named"] if may_be_named else unnamed)[form]
    return sentences


def consequences(note: Note, user: int | None) -> Sequence[str]:
    """The sentences for one thing that followed, if it can be seen. `user` is the one who is acting, if anyone is."""
    told = phrases("powers")
    sentences: Sequence[str] = ()
    if note.label in _OCCASIONS and (user is not None or note.label != "immune"):
        sentences = told[_OCCASIONS[note.label]]
    elif note.label == "gains" and user is not None:
        sentences = told["gains"].get(note.name, ())
    elif note.label == "condition falls to" and not note.value and note.who == user:
        sentences = told["loses"].get(note.name, ())
    return sentences
