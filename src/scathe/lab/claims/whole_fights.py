"""Soak's claims about whole fights, which are simulated."""

from functools import cache

import numpy as np

from scathe.encounters import Encounter
from scathe.lab.claims import soak_fighters
from scathe.lab.claims.claim import Claim, Figure, compared
from scathe.lab.matchups import matchup
from scathe.lab.simulation.running import Simulation, simulate
from scathe.roster.combatant import PARTY, Combatant

_FIGHTS = 20_000
_RARE = 0.1
_EVEN_MATCH, _MAX_OF_A_KIND = 6, 24
_FIREBALL = {"name": "Fireball", "damage": "10d6", "type": "fire", "save": "reflex", "dc": 17, "uses": 2}


def skirmish(rules: str, raiders: int = 3, template: str | None = None) -> Encounter:
    """Four fighters against raiders of a lower level."""
    party = [soak_fighters.heavy(), soak_fighters.medium(), soak_fighters.medium(), soak_fighters.light()]
    return matchup(party, [soak_fighters.raider().changed(count=raiders, template=template)], rules)


class Fights:
    def __init__(self, seed: int, threads: int | None) -> None:
        self._seed, self._threads = seed, threads
        self._skirmish = cache(self._play_skirmish)

    def _play(self, encounter: Encounter) -> Simulation:
        return simulate(encounter, _FIGHTS, self._seed, self._threads)

    def _play_skirmish(self, rules: str, raiders: int = 3, template: str | None = None) -> Simulation:
        return self._play(skirmish(rules, raiders, template))

    def _figure(self, what: str, key: str) -> Figure:
        return compared(what, lambda rules: self._skirmish(rules).figures[key].value)

    def death_is_rare(self) -> Claim:
        def of_the_fallen(rules: str) -> float:
            played = self._skirmish(rules)
            heroes = [who.name for who in played.encounters[0].combatants if who.is_hero]
            return sum(played.dead[name].value for name in heroes) / sum(played.down[name].value for name in heroes)

        death = self._figure("a hero dies", "any_hero_dies")
        return Claim(
            "Soak",
            "Death is rare in base Soak",
            "Fewer than 10% of skirmishes, four level 2 fighters against three level 1 raiders, kill a hero.",
            death.value < _RARE,
            (death, compared("of heroes who fall, die", of_the_fallen), self._figure("the party wins", f"win_{PARTY}")),
        )

    def harsher_variants(self) -> Claim:
        names = ("soak", "soak-harsh", "soak-gritty")
        base, harsh, gritty = (self._skirmish(rules, _EVEN_MATCH).figures["any_hero_dies"] for rules in names)
        with_hit_points = self._skirmish("d20-hp", _EVEN_MATCH).figures["any_hero_dies"].value
        return Claim(
            "Soak",
            "Harsh and gritty are deadlier, in that order",
            "Against six raiders, each kills a hero more often than the last, beyond the 95% intervals.",
            base.high < harsh.low and harsh.high < gritty.low,
            tuple(
                Figure(f"a hero dies, {rules}", figure.value, with_hit_points)
                for rules, figure in zip(names, (base, harsh, gritty), strict=True)
            ),
        )

    def less_rolling(self) -> Claim:
        def figure(what: str, party: Combatant) -> Figure:
            fights = (matchup([party], [soak_fighters.medium(10)], rules) for rules in ("soak", "d20-hp"))
            ours, theirs = (self._play(fight).figures["dice_per_blow"].value for fight in fights)
            return Figure(f"dice for each blow, {what}", ours, theirs, "number")

        mage = soak_fighters.fighter("mage", 2, 0, "Dagger", [], 10).changed(power=[_FIREBALL])
        swords, spells = figure("swords alone", soak_fighters.medium(10)), figure("with a mage's fireballs", mage)
        return Claim(
            "Soak",
            "There is less rolling and adding",
            "At level 10, fewer dice are rolled for each blow with spells, and no more with swords.",
            spells.value < spells.with_hit_points and swords.value <= swords.with_hit_points,
            (swords, spells),
        )

    def lesser_foes(self) -> Claim:
        minions, horde = (
            Figure(f"{name} to one ordinary foe", self._worth("soak", kind), self._worth("d20-hp", kind), "number")
            for kind, name in (("minion", "Minions"), ("horde", "members of a Horde"))
        )
        return Claim(
            "Soak",
            "Minions and Hordes are worth less each",
            "It takes more Minions, and still more of a Horde, to beat the party as often as six raiders do. Hit "
            "points have no such templates.",
            1 < minions.value < horde.value,
            (minions, horde),
        )

    def _worth(self, rules: str, template: str) -> float:
        def losing(raiders: int, kind: str | None) -> float:
            return self._skirmish(rules, raiders, kind).win["foes"].value

        wanted, losses = losing(_EVEN_MATCH, None), {}
        for raiders in range(_EVEN_MATCH, _MAX_OF_A_KIND):
            losses[raiders] = losing(raiders, template)
            if losses[raiders] >= wanted:
                break
        return float(np.interp(wanted, list(losses.values()), list(losses))) / _EVEN_MATCH
