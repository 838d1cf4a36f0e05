"""Writes the lines to read aloud, and names each new wound."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scathe.dice.ledger import Note
from scathe.library import short_name
from scathe.roster.bodies import Body, body_of, kind_of_weapon
from scathe.roster.combatant import PARTY
from scathe.rules.degrees import SUCCESS
from scathe.rules.ladder import Drop
from scathe.rules.powers.power_record import Check, Trigger
from scathe.rules.tags import DAMAGE_TYPES
from scathe.table.model.board import Board
from scathe.table.model.events import Line
from scathe.table.model.member import Member
from scathe.table.narration.phrase_picker import PhrasePicker
from scathe.table.narration.phrasebook import Phrases, damage_phrases, phrases, sentences_for, wound_sentences
from scathe.table.narration.power_sentences import consequences, openings
from scathe.table.narration.wound_namer import WoundNamer

_SERIOUS_SHARE_OF_HP = 1 / 4
_MAX_WOUNDS_TOLD = 2
_NOT_READ_ALOUD = re.compile(r"\s*(?:\+\d+|\([^()]*\))")
_WIELDED_OTHERWISE = {("edge", "piercing"): "point", ("point", "slashing"): "edge"}
"""A sword that pierces is thrust, and a dagger that slashes is swung."""
_FALLS = {"dying": "falls", "knocked out": "knocked_out"}
_EVENTS = {"stable": "stable", "wakes": "wakes", "healed": "healed", "spends Hero Points": "heroic"}
_EVENTS |= {"persistent ends": "relief", "shield breaks": "shield_breaks"}


@dataclass(slots=True)
class HarmSource:
    """What is doing the harm just now."""

    type: str = "untyped"
    attacker: Member | None = None
    target: Member | None = None
    weapon: str = ""
    kind: str = ""
    """`spell` or `missile`, where the weapon's name need not be read to tell."""


class Narrator:
    def __init__(self, board: Board, phrase_picker: PhrasePicker, down: set[int]) -> None:
        self._board, self.phrase_picker, self._down = board, phrase_picker, down
        self.harm_source = HarmSource()
        self._bodies: dict[str, Body] = {}
        self._wound_namer = WoundNamer(board)

    def narrate(self, notes: Iterable[Note]) -> list[Line]:
        """One line for each run of sentences about one combatant."""
        runs: list[tuple[Member, list[str]]] = []
        for note in notes:
            if note.label == "attack roll" and self.harm_source.target:
                runs.append((self.harm_source.target, [self._opening(self.harm_source.target, note.value >= SUCCESS)]))
            elif note.label in ("uses", "reacts"):
                runs += self._use(note)
            elif sentence := self._sentence(note):
                if not runs or runs[-1][0].id != note.who:
                    runs.append((self._board.members[note.who], []))
                runs[-1][1].append(sentence)
        return [self._line(target, sentences) for target, sentences in runs]

    def _line(self, target: Member, sentences: list[str]) -> Line:
        """Build a line to read aloud. It uses masked names, and players are not told of a hidden attacker."""
        attacker = self.harm_source.attacker
        names = {
            "target": self._spoken_name(target),
            "attacker": attacker and self._spoken_name(attacker),
            "weapon": self._weapon(),
            "power": _NOT_READ_ALOUD.sub("", self.harm_source.weapon),
        }
        public = [sentence for sentence in sentences if not (attacker and attacker.hidden and "{attacker}" in sentence)]
        if public and public[0] != sentences[0] and public[0].startswith("It "):
            public[0] = public[0].replace("It", "Something", 1)
        text, for_players = " ".join(sentences).format(**names), " ".join(public)
        if target.hidden or not public:
            return Line("narration", text)
        told_of = [target, attacker] if attacker and re.search("{attacker}|{weapon}", for_players) else [target]
        named = tuple((member.id, member.public_name) for member in told_of)
        return Line("narration", text, for_players.format(**names), named)

    def _spoken_name(self, member: Member) -> str:
        """The name without its level, unless the level is all that distinguishes it from another visible combatant."""
        name, short = member.public_name, short_name(member.public_name)
        others = (other for other in self._board.present() if other.id != member.id and not other.hidden)
        return name if short == name or any(short_name(other.public_name) == short for other in others) else short

    def _weapon(self) -> str:
        """What to call the weapon. Its name could reveal a masked wielder, and its bonus is hidden from players."""
        is_masked = self.harm_source.attacker and self.harm_source.attacker.mask
        return ("" if is_masked else _NOT_READ_ALOUD.sub("", self.harm_source.weapon).strip().lower()) or "attack"

    def _body(self, member: Member) -> Body:
        """The kind of body to describe. The true kind is not used under a mask, which it would give away."""
        if member.mask:
            return "other"
        if member.sheet not in self._bodies:
            self._bodies[member.sheet] = body_of(self._board.combatant(member))
        return self._bodies[member.sheet]

    def _say(self, about: Member, told: Phrases, occasion: str) -> str:
        return self.phrase_picker.pick(sentences_for(self._body(about), told, occasion))

    def _opening(self, target: Member, lands: bool) -> str:
        kind = self.harm_source.kind or kind_of_weapon(self._weapon())
        kind = "helpless" if target.id in self._down else _WIELDED_OTHERWISE.get((kind, self.harm_source.type), kind)
        return self._say(target, phrases("weapons")[kind], "lands" if lands else "misses")

    def _use(self, note: Note) -> list[tuple[Member, list[str]]]:
        """The opening of a power. One that makes attack rolls needs none, since each of those has its own."""
        user, target = self._board.members[note.who], self.harm_source.target
        power = next((power for power in self._board.stats(user).powers if power.name == note.name), None)
        if power and (power.check in (Check.ATTACK, Check.STRIKES) or power.trigger == Trigger.AURA):
            return []
        about = target if target and not target.hidden else user
        is_known = user.side == PARTY and not user.mask
        sentences = openings(note.name, about.id != user.id, is_known, bool(power and power.spell))
        return [(about, [self.phrase_picker.pick(sentences)])]

    def _sentence(self, note: Note) -> str:
        label, who, value, name = note
        user = self.harm_source.attacker
        if label == "suffers":
            self.harm_source = HarmSource(DAMAGE_TYPES[value])
        elif label in ("row", "loses", "no damage"):
            return self._harm(self._board.members[who], label, value)
        elif label == "dies":
            return self._say(self._board.members[who], damage_phrases(self.harm_source.type), "kills")
        elif label in _FALLS and who not in self._down:
            self._down.add(who)
            return self._say(self._board.members[who], phrases("events"), _FALLS[label])
        elif label in _EVENTS:
            return self._say(self._board.members[who], phrases("events"), _EVENTS[label])
        elif (label, name, value) == ("chooses", "Shield Block", 1):
            return self._say(self._board.members[who], phrases("events"), "blocks")
        elif sentences := consequences(note, user.id if user else None):
            return self.phrase_picker.pick(sentences)
        return ""

    def _harm(self, member: Member, label: str, value: int) -> str:
        stats, told = self._board.stats(member), damage_phrases(self.harm_source.type)
        if label == "row":
            row = stats.ladder.rows[value]
            if row.drop == Drop.DEAD:
                return ""
            harms, serious = row.harms, bool(row.drop or row.staggered or row.impaired or row.disabled)
        else:
            harms, serious = value > 0, value >= stats.hp * _SERIOUS_SHARE_OF_HP
        if named := self.name_wounds(member):
            return " ".join(named[:_MAX_WOUNDS_TOLD])
        if member.id in self._down:
            return self._say(member, phrases("events"), "mauled" if harms else "spared")
        if not (harms and serious):
            return self._say(member, told, "light" if harms else "none")
        return self.phrase_picker.pick(wound_sentences(self._body(member), told))

    def name_wounds(self, member: Member) -> list[str]:
        """Keep one named wound for each of its ranks. Returns a sentence for each new one."""
        return self._wound_namer.update(member, self._body(member), self.harm_source.type, self.phrase_picker)
