"""A simulated fight in words: each round, turn and deed, with the arithmetic of every blow."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from scathe.dice.explanation import tell
from scathe.dice.ledger import Note, Total
from scathe.encounters import Encounter
from scathe.rules.battle.records import Battle
from scathe.rules.conditions import conditions_of
from scathe.wording import counted

if TYPE_CHECKING:
    from scathe.lab.simulation.replay import Played

Line = tuple[int, str]
"""Its depth, from 0 for a heading to 3 for arithmetic, and its text."""

_DEEDS = {
    "stands": "stands up",
    "raises shield": "raises a shield",
    "first aid": "gives first aid to {other}",
    "assist": "helps {other} against persistent damage",
    "treat": "{name} treats {other}",
    "flees": "{name} flees",
    "joins after": "{name} joins the fight",
}
_FLAGS = ("dead", "unconscious", "asleep", "prone", "staggered", "disabled")
_MAX_LISTED = 40


def story_of(played: "Played") -> Iterator[Line]:
    """Each line indented for its depth, with an empty one before a heading."""
    for depth, text in _lines_of(played):
        yield depth, "  " * (depth - 1) + text if depth else f"\n{text}"


def _lines_of(played: "Played") -> Iterator[Line]:
    starts = [0, *(at for at, entry in enumerate(played.entries) if isinstance(entry, Note) and entry.label == "rest")]
    stretches = zip(played.encounters, played.day.battles, starts, [*starts[1:], None], strict=False)
    for encounter, battle, start, end in stretches:
        yield 0, f"{encounter.name}, under {encounter.ruleset.title}: fight {played.number} of seed {played.seed}"
        yield from _Teller(encounter, battle).lines(played.entries[start:end])
    rounds = played.day.outcome.rounds
    ending = f"Victory for {played.winner}" if played.winner else "A draw"
    yield 0, f"{ending}, after {counted(rounds, 'round')}"
    last = played.day.outcome.fights - 1
    yield from _final_states(played.encounters[last], played.day.battles[last])


class _Teller:
    def __init__(self, encounter: Encounter, battle: Battle) -> None:
        self._names, self._fight = encounter.names, battle.fight
        self._round, self._using = 0, ""

    def lines(self, entries: list[Total | Note]) -> Iterator[Line]:
        details: list[Total | Note] = []
        for entry in entries:
            headings = self._headings(entry) if isinstance(entry, Note) else []
            if headings:
                yield from ((3, line) for line in tell(details, self._fight, self._names))
                yield from headings
                details = []
            else:
                details.append(entry)
        yield from ((3, line) for line in tell(details, self._fight, self._names))

    def _headings(self, note: Note) -> list[Line]:
        label, who, value = note
        name, stats = self._names[who], self._fight.fighters[who].stats
        match label:
            case "turn":
                new_round, self._round = value != self._round, value
                return [(0, f"Round {value}")] * new_round + [(1, name)]
            case "attack" | "sneak attack":
                self._using = stats.attacks[value].name + ", with sneak attack," * (label == "sneak attack")
            case "power":
                self._using = ""
                return [(2, f"uses {stats.powers[value].attack.name}")]
            case "target":
                return [(2, f"{self._using or '…'} {'against' if self._using else 'on'} {self._names[value]}")]
            case "rest":
                return [(1, "Ten minutes' rest")]
            case "fight ends":
                return [(1, "The fight is over")]
            case _ if label in _DEEDS:
                return [(2, _DEEDS[label].format(name=name, other=self._names[value]))]
        return []


def _final_states(encounter: Encounter, battle: Battle) -> Iterator[Line]:
    fight = battle.fight
    on_the_field = [each for each in fight.fighters if battle.soldiers[each.who].present]
    for fighter in on_the_field[:_MAX_LISTED]:
        conditions = conditions_of(fight.rules, fighter).items()
        states = [name if value == 1 and name in _FLAGS else f"{name} {value}" for name, value in conditions]
        if fight.rules.hit_points and not fighter.state.dead:
            states.insert(0, f"{fighter.stats.hp - fighter.state.damage} of {fighter.stats.hp} hit points")
        yield 2, f"{encounter.names[fighter.who]}: {', '.join(states) or 'unhurt'}"
    if len(on_the_field) > _MAX_LISTED:
        yield 2, f"and {len(on_the_field) - _MAX_LISTED} more"
