"""Keeps a named wound for each rank that a combatant has, and writes the sentences that tell of new ones."""

from random import Random

from scathe.roster.bodies import Body
from scathe.rules.stats import Family
from scathe.table.model.board import Board
from scathe.table.model.dealt_wounds import DealtWound, dealt_wounds
from scathe.table.model.member import Member, Wound
from scathe.table.narration.phrase_picker import PhrasePicker
from scathe.table.narration.phrasebook import damage_phrases, phrases, wound_sentences, wounds_for

_MARKS = ("maimed", "injuries", "bloodied", "wounded")
"""The conditions whose ranks are named wounds. Wounded is one under True20 alone."""
_WITHOUT_EFFECT = {"maimed": "lasting injury", "bloodied": "flesh wound"}
"""The name of a rank that the wound table did not deal, such as one that the GM set by hand."""


class WoundNamer:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._names_drawn: set[str] = set()

    def update(self, member: Member, body: Body, damage_type: str, picker: PhrasePicker) -> list[str]:
        """Bring `member.wounds` into line with its ranks and its effects. Returns a sentence for each new wound."""
        dealt = dealt_wounds(member.state)
        # The rules in force may be unable to read the stat block of one who sits out or has left.
        has_wound_table = member.is_here and bool(self._board.stats(member).wounds)
        sentences = []
        for mark in _MARKS:
            is_from_table = mark == "maimed" or (mark == "bloodied" and (has_wound_table or bool(dealt)))
            for _ in range(self._drop_healed(member, mark, is_from_table)):
                if is_from_table:
                    name = _next_dealt(member, mark, dealt)
                    sentence = _tell(member, name, dealt, damage_type, picker)
                else:
                    name = self._draw(member, body, damage_type)
                    sentence = picker.pick(phrases("wounds")["told"][name])
                member.wounds += (Wound(mark, name),)
                sentences.append(sentence)
        return sentences

    def _drop_healed(self, member: Member, mark: str, latest_first: bool) -> int:
        """Forget the wounds whose ranks have gone. Returns how many ranks have no wound yet."""
        is_a_wound = mark != "wounded" or self._board.rules.family == Family.TRUE20
        ranks = getattr(member.state, mark) if is_a_wound else 0
        indexes = [index for index, wound in enumerate(member.wounds) if wound.mark == mark]
        healed = indexes[ranks:] if latest_first else indexes[: max(len(indexes) - ranks, 0)]
        member.wounds = tuple(wound for index, wound in enumerate(member.wounds) if index not in healed)
        return ranks - len(indexes)

    def _draw(self, member: Member, body: Body, damage_type: str) -> str:
        """Choose a wound's name. No die is used, so a reroll or a replay of the same commands names the same wound."""
        every = wounds_for(body, damage_phrases(damage_type))
        taken = {wound.name for wound in member.wounds}
        draw = Random(f"{member.name} {self._board.scene.clock} {sorted(taken)}")
        new_to_it = [name for name in every if name not in taken] or every
        name = draw.choice([name for name in new_to_it if name not in self._names_drawn] or new_to_it)
        self._names_drawn.add(name)
        return name


def _next_dealt(member: Member, mark: str, dealt: list[DealtWound]) -> str:
    rank = 1 + sum(wound.mark == mark for wound in member.wounds)
    otherwise = "mortal wound" if member.state.dead else _WITHOUT_EFFECT[mark]
    return next((wound.name for wound in dealt if wound.rank == rank), otherwise)


def _tell(member: Member, name: str, dealt: list[DealtWound], damage_type: str, picker: PhrasePicker) -> str:
    """A sentence that tells of the wound. Under a mask it names no part of the body, which could give the mask away."""
    told, wound = phrases("wounds"), next((wound for wound in dealt if wound.name == name), None)
    if member.mask or wound is None:
        return picker.pick(wound_sentences("other", damage_phrases(damage_type)))
    escaped = name.replace("{", "{{").replace("}", "}}")
    sentence = picker.pick(told["told"].get(name, told["unlisted"])).replace("{wound}", escaped)
    shows = next((told["shows"][condition] for condition in wound.conditions if condition in told["shows"]), None)
    return f"{sentence} {picker.pick(shows)}" if shows and not member.state.unconscious else sentence
