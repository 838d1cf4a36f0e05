"""Lines to read aloud, and the named wounds that they leave. The words are in `phrases.toml`."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from random import Random
from typing import Any

from scathe.dice.ledger import Note
from scathe.roster.words import word
from scathe.rules.degrees import SUCCESS
from scathe.rules.ladder import Drop
from scathe.rules.state import scalars_of
from scathe.rules.stats import Family
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.board import Board
from scathe.table.events import Line
from scathe.table.records import Member, Wound

WOUND_MARKS = ("maimed", "injuries", "bloodied", "wounded")
"""The conditions whose ranks are named wounds. Wounded is one under True20 alone."""

_SERIOUS_SHARE_OF_HP = 4
_EVENTS = {"stable": "stable", "wakes": "wakes", "healed": "healed", "spends Hero Points": "heroic"}
_EVENTS |= {"persistent ends": "relief", "shield breaks": "shield_breaks", "chooses Shield Block": "blocks"}


@cache
def phrases() -> dict[str, Any]:
    return tomllib.loads((files("scathe.table") / "phrases.toml").read_text(encoding="utf-8"))


def public_name(member: Member) -> str:
    return member.mask or member.name


@dataclass(slots=True)
class Blame:
    """What is doing the harm just now."""

    type: str = "untyped"
    attacker: Member | None = None
    target: Member | None = None
    weapon: str = ""
    kind: str = ""
    """`spell` or `missile`, where the weapon's name need not be read to tell."""


class Voice:
    """Picks among the phrases that have rested longest, so that none comes twice running."""

    def __init__(self, seed: int) -> None:
        self._random, self._clock = Random(seed), count(1)
        self._last_said: dict[str, int] = {}

    def pick(self, choices: Sequence[str]) -> str:
        shuffled = self._random.sample(choices, len(choices))
        rested = sorted(shuffled, key=lambda each: self._last_said.get(each, 0))
        phrase = self._random.choice(rested[: (len(rested) + 1) // 2])
        self._last_said[phrase] = next(self._clock)
        return phrase


class Narrator:
    def __init__(self, board: Board, voice: Voice, down: set[int]) -> None:
        self._board, self._pick, self._down = board, voice.pick, down
        self.blame = Blame()

    def narrate(self, notes: Iterable[Note]) -> list[Line]:
        """One line for each run of sentences about one combatant."""
        runs: list[tuple[Member, list[str]]] = []
        for note in notes:
            if note.label == "attack roll" and self.blame.target:
                runs.append((self.blame.target, [self._opening(note.value >= SUCCESS)]))
            elif sentence := self._sentence(note):
                if not runs or runs[-1][0].id != note.who:
                    runs.append((self._board.members[note.who], []))
                runs[-1][1].append(sentence)
        return [self._line(target, sentences) for target, sentences in runs]

    def _line(self, target: Member, sentences: list[str]) -> Line:
        """It is read aloud, so it keeps to masks. Players are not told of a blow's source if that is hidden."""
        attacker = self.blame.attacker
        names = {
            "target": public_name(target),
            "attacker": attacker and public_name(attacker),
            "weapon": self._weapon(),
        }
        public = [each for each in sentences if not (attacker and attacker.hidden and "{attacker}" in each)]
        if public and public[0] != sentences[0] and public[0].startswith("It "):
            public[0] = public[0].replace("It", "Something", 1)
        for_players = " ".join(public).format(**names) if public and not target.hidden else None
        return Line("narration", " ".join(sentences).format(**names), for_players)

    def _weapon(self) -> str:
        """A weapon's name can give away who is behind a mask."""
        return "attack" if self.blame.attacker and self.blame.attacker.mask else self.blame.weapon.lower()

    def _opening(self, lands: bool) -> str:
        words = word(self._weapon()).split("-")
        kinds = phrases()["weapon"]
        named = (kind for kind in kinds.values() if any(each.endswith(tuple(kind["names"])) for each in words))
        kind = kinds[self.blame.kind] if self.blame.kind else next(named, kinds["other"])
        return self._pick(kind["lands" if lands else "misses"])

    def _sentence(self, note: Note) -> str:
        label, who, value = note
        if label == "suffers":
            self.blame = Blame(DAMAGE_TYPES[value])
        elif label in ("row", "loses", "no damage"):
            return self._harm(self._board.members[who], label, value)
        elif label == "dies":
            return self._pick(self._of_type()["kills"])
        elif label in ("dying", "knocked out") and who not in self._down:
            self._down.add(who)
            return self._pick(phrases()["event"]["falls" if label == "dying" else "knocked_out"])
        elif label in _EVENTS:
            return self._pick(phrases()["event"][_EVENTS[label]])
        return ""

    def _of_type(self) -> Any:
        by_type = phrases()["damage"].values()
        return next(each for each in by_type if self.blame.type in each["types"])

    def _harm(self, member: Member, label: str, value: int) -> str:
        stats, words = self._board.stats(member), self._of_type()
        if label == "row":
            row = stats.ladder.rows[value]
            if row.drop == Drop.DEAD:
                return ""
            harms, serious = row.harms, bool(row.drop or row.staggered or row.impaired or row.disabled)
        else:
            harms, serious = value > 0, value * _SERIOUS_SHARE_OF_HP >= stats.hp
        if named := self.name_wounds(member):
            return " ".join(named[:2])
        if harms and serious and member.id in self._down:
            return self._pick(phrases()["event"]["mauled"])
        if harms and serious:
            return self._pick([sentence for _, sentence in words["wounds"]])
        return self._pick(words["light" if harms else "none"])

    def name_wounds(self, member: Member) -> list[str]:
        """Keep one named wound for each rank, losing the oldest first. Returns a sentence for each new one."""
        sentences = []
        for mark in WOUND_MARKS:
            ranks = getattr(member.state, mark) * (mark != "wounded" or self._board.rules.family == Family.TRUE20)
            named = [each for each in member.wounds if each.mark == mark]
            for healed in named[: max(len(named) - ranks, 0)]:
                place = member.wounds.index(healed)
                member.wounds = member.wounds[:place] + member.wounds[place + 1 :]
            for _ in range(ranks - len(named)):
                every = self._of_type()["maimings" if mark == "maimed" else "wounds"]
                taken = {each.name for each in member.wounds}
                # Drawn from the state alone, so that the same commands always give the same state.
                draw = Random(f"{member.name} {self._board.scene.clock} {sorted(taken)} {scalars_of(member.state)}")
                name, sentence = draw.choice([each for each in every if each[0] not in taken] or every)
                member.wounds += (Wound(mark, name),)
                sentences.append(sentence)
        return sentences
