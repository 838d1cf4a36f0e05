"""A small cast with round numbers, and a table to play it at."""

import json

from scathe.encounters import read_encounter
from scathe.table import Campaign
from scathe.table.views.cards import card_of


def strike(name, bonus, damage, kind, **more):
    return {"name": name, "bonus": bonus, "damage": damage, "type": kind} | more


def pathfinder(name, side, **keys):
    """Toughness +5, so Bruised from 6, Bloodied from 15 and down from 25."""
    block = {"name": name, "side": side, "level": 3, "ac": 20, "hp": 40, "fortitude": 8, "reflex": 6, "will": 4}
    return block | {"attack": [strike("Sword", 10, "1d8+4", "slashing")]} | keys


def soak(name, side, **keys):
    """Defense 15 and Soak +5, with a blow of DC 15 before the margin."""
    block = {"name": name, "side": side, "defense": 15, "armor": 3, "strength": 2, "hp": 20}
    return block | {"attack": [strike("Sword", 5, "1d8", "slashing")]} | keys


def encounter(rules="toughness", more=(), options=None, **changes):
    """Ada and Bo of the party against Cur and Dux. A keyword in lower case changes that one's stat block."""
    block = pathfinder if rules.startswith(("toughness", "pf2e")) else soak
    sides = {"Ada": "party", "Bo": "party", "Cur": "foes", "Dux": "foes"}
    cast = [block(name, side) | changes.get(name.lower(), {}) for name, side in sides.items()]
    return read_encounter({"name": "Trial", "rules": rules, "options": options or {}, "combatant": [*cast, *more]})


class Table(Campaign):
    def do(self, do, **keys):
        return self.apply({"do": do} | keys)

    def play(self, *lines):
        return [self.apply(line) for line in lines][-1]

    def hit(self, target, amount, *dice, **keys):
        return self.do("damage", target=target, amount=amount, dice=dice, **{"type": "bludgeoning"} | keys)

    def attack(self, attacker, target, *dice, **keys):
        return self.do("attack", attacker=attacker, target=target, dice=dice, **keys)

    def set(self, target, **conditions):
        for name, value in conditions.items():
            self.do("condition", target=target, name=name, value=value)

    def burn(self, target, **severities):
        for kind, value in severities.items():
            self.do("condition", target=target, name="persistent", type=kind, value=value)

    def next(self, *dice, **keys):
        return self.do("next", dice=dice, **keys)

    def next_until(self, name, *dice, **keys):
        """Pass turns until the one before `name`'s, and end that one with these dice."""
        order = self.order
        while self.turn != order[order.index(name) - 1]:
            self.next()
        return self.next(*dice, **keys)

    def of(self, name):
        return self.state()["combatants"][name]

    def on(self, name):
        """Its conditions, but for prone, which nearly every fall brings."""
        return {key: value for key, value in self.of(name)["conditions"].items() if key != "prone"}

    def card(self, name):
        return card_of(self.board, self.board.find(name))

    @property
    def turn(self):
        return self.state()["turn"]

    @property
    def order(self):
        return self.state()["order"]

    def replayed(self):
        """The records that the log's changes add up to."""
        events = self.journal.store.rows("SELECT changes FROM events ORDER BY id")
        latest = {(scene, key): after for (changes,) in events for scene, key, _, after in json.loads(changes)}
        return {place: text for place, text in latest.items() if text is not None}

    def records(self):
        """All that is stored of every scene, as text."""
        return {
            (number, key): text
            for number in self.journal.scenes()
            for key, text in self.journal.store.records(number).items()
        }


def table(rules="toughness", more=(), options=None, order=("Ada", "Cur", "Bo", "Dux"), path=None, **changes):
    """The cast in round 1, on Ada's turn; or, with no order, before the start."""
    made = Table(path, seed=1)
    made.open(encounter(rules, more, options, **changes))
    if order:
        made.do("start", order=[*order, *(each["name"] for each in more)])
    return made


def told(event, kind=None):
    return "\n".join(line.text for line in event.lines if kind in (None, line.kind))


def total(event, label):
    """The last total of this label in the event."""
    return [each[1] for each in event.story.sums if each[0] == label][-1]


def rolled(event):
    return [each.label for each in event.story.answers if each.count]
