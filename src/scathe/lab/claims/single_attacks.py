"""Soak's claims about single blows and duels, worked out exactly."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from scathe.lab.claims import soak_fighters
from scathe.lab.claims.claim import Claim, Figure, compared
from scathe.lab.exact.duels import duel
from scathe.lab.exact.enumeration import NoDice, chances
from scathe.lab.matchups import chance_to_drop, matchup, one_blow
from scathe.library import cast_member
from scathe.roster.attacks import Harm
from scathe.roster.combatant import PARTY, Combatant
from scathe.rules.attack_roll import attack_bonus, defense_of, land_outright
from scathe.rules.blows import deliver
from scathe.rules.dice import Dice
from scathe.rules.fight import Blow, Fight, Fighter
from scathe.rules.state import State, fresh_state
from scathe.rulesets import attack_of, load_ruleset, rules_of, stats_of
from scathe.rulesets.ratings import soak_rating

_EVEN_FROM, _EVEN_TO = 0.45, 0.55
_A_REAL_CHANCE = 0.05


def duel_chance(one: Combatant, other: Combatant, rules: str) -> float:
    """The chance that `one` wins, if each goes first half of the time."""
    pair = matchup([one], [other], rules)
    return sum(duel(pair, first).win[PARTY] for first in pair.names) / 2


def agile_and_armored() -> Claim:
    def figure(one: Combatant, other: Combatant) -> Figure:
        return compared(f"{one.name} beats {other.name}", lambda rules: duel_chance(one, other, rules))

    figures = tuple(
        figure(*pair)
        for pair in combinations((soak_fighters.light(), soak_fighters.medium(), soak_fighters.heavy()), 2)
    )
    return Claim(
        "Soak",
        "The agile and the armored fighter are level",
        "Each wins 45% to 55% of duels. With equal training: light is Dexterity 3, rapier and leather; medium is "
        "Dexterity 1, Strength 2, longsword and chainmail; heavy is Strength 3, warhammer and full plate.",
        all(_EVEN_FROM <= measured.value <= _EVEN_TO for measured in figures),
        figures,
    )


def sniper() -> Claim:
    def figure(level: int) -> Figure:
        shooter = soak_fighters.fighter("sniper", 3, 0, "Heavy crossbow", ["Leather"], level)
        return compared(
            f"one shot drops, at level {level}", lambda rules: chance_to_drop(one_blow(shooter, shooter, rules))
        )

    figures = tuple(map(figure, (2, 5, 10)))
    return Claim(
        "Soak",
        "A sniper can drop an equal",
        "At least 5% of shots from a heavy crossbow drop the sniper's unhurt twin.",
        all(chance.value >= _A_REAL_CHANCE for chance in figures),
        figures,
    )


def cliff() -> Claim:
    climber = soak_fighters.heavy(level=10)

    def figure(feet: int) -> Figure:
        fall = Harm.read({"name": "fall", "damage": f"{feet // 10}d6", "type": "bludgeoning"})
        return compared(f"a fall of {feet} feet drops", lambda rules: _after(fall, climber, rules, _is_down))

    figures = tuple(map(figure, (50, 100, 200)))
    return Claim(
        "Soak",
        "Nobody knows that they will walk away from a cliff",
        "Each fall drops an unhurt level 10 heavy fighter at least 5% of the time.",
        all(chance.value >= _A_REAL_CHANCE for chance in figures),
        figures,
    )


def puny_foe() -> Claim:
    foe, target = soak_fighters.puny(), soak_fighters.heaviest()
    harmed = compared("its natural 20 does harm", lambda rules: _after(foe, target, rules, _is_harmed))
    dropped = compared("its natural 20 drops", lambda rules: _after(foe, target, rules, _is_down))
    return Claim(
        "Soak",
        "A puny foe is never harmless",
        "A dagger at +1 rolls a natural 20 against Strength 3, full plate and a tower shield, and the Soak check "
        "fails more often than not.",
        harmed.value > 1 / 2,
        (harmed, dropped),
    )


def zombie() -> Claim:
    target = cast_member("zombie")

    def of_those_that_land(attacker: Combatant, outcomes: tuple[str, ...]) -> Callable[[str], float]:
        def measure(rules: str) -> float:
            found = one_blow(attacker, target, rules).outcomes
            return sum(found[outcome] for outcome in outcomes) / (1 - found["miss"])

        return measure

    strong = soak_fighters.fighter("strong", 0, 4, "Greataxe", [])
    shrugs = compared("a puny dagger does nothing", of_those_that_land(soak_fighters.puny(), ("unharmed",)))
    falls = compared("a greataxe with Strength 4 fells it", of_those_that_land(strong, ("down", "dead")))
    return Claim(
        "Soak",
        "A zombie shrugs off weak blows and falls to a strong one",
        "Both happen to more than half of the blows that land on the library's zombie.",
        min(shrugs.value, falls.value) > 1 / 2,
        (shrugs, falls),
    )


def attack_or_damage() -> Claim:
    plain = soak_fighters.medium()
    sword = plain.attack[0]

    def gain(rules: str, attack: int, damage: int) -> float:
        more = soak_rating(sword) + damage if rules == "soak" else f"{sword.damage}+{damage}"
        better = plain.changed(attack=[sword.changed(bonus=sword.bonus + attack, damage=more)])
        return duel_chance(better, plain, rules) - 1 / 2

    attack = compared("+1 attack adds to the chance of winning", lambda rules: gain(rules, 1, 0))
    damage = compared("+1 damage adds", lambda rules: gain(rules, 0, 1))
    ratio = attack.value / damage.value, attack.with_hit_points / damage.with_hit_points
    return Claim(
        "Soak",
        "A point of attack is worth two of damage",
        "In a duel between medium fighters, the ratio rounds to 2.",
        round(ratio[0]) == 2,
        (attack, damage, Figure("points of damage to a point of attack", *ratio, "number")),
    )


def _is_down(state: State) -> bool:
    return state.unconscious


def _is_harmed(state: State) -> bool:
    return bool(state.unconscious or state.hits or state.damage)


def _after(source: Combatant | Harm, target: Combatant, name: str, test: Callable[[State], bool]) -> float:
    """The chance that `test` holds for the target after one blow under the ruleset `name`.

    The blow is a combatant's natural 20 with no critical hit, or else a `Harm` that ignores armor.
    """
    ruleset = load_ruleset(name)
    rules, stats = replace(rules_of(ruleset), effects=False, abilities=False), stats_of(ruleset, target)
    own = stats_of(ruleset, source) if isinstance(source, Combatant) else stats
    striker, margin = Fighter(1, own, fresh_state(own)), 0
    if isinstance(source, Combatant):
        attack, defense = own.attacks[0], defense_of(NoDice(), rules, Fighter(0, stats, fresh_state(stats)))
        margin = max(20 + attack_bonus(NoDice(), rules, striker, attack) - defense, 0)
    else:
        attack = attack_of(ruleset, source, ignores_armor=True)

    def rule(dice: Dice) -> bool:
        victim, blow = Fighter(0, stats, fresh_state(stats)), Blow()
        land_outright(blow, 2, False)
        blow.margin = margin
        deliver(dice, Fight(rules, [victim, striker]), striker, attack, victim, blow)
        return test(victim.state)

    return chances(rule, merge=False).get(True, 0.0)
