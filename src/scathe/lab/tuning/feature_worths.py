"""What weaknesses, healing and other features are worth, measured by how they change the length of a fight."""

from collections.abc import Mapping

from scathe.dice.notation import parse_dice
from scathe.encounters import Encounter
from scathe.lab.matchups import matchup
from scathe.lab.tuning.parties import plain_creature, plain_hero
from scathe.lab.tuning.trials import play
from scathe.library import creature
from scathe.rulesets import Ruleset

WORTH_LEVELS = (1, 5, 10, 15, 20)
_Keys = Mapping[str, object]


def changes_in_length(rules: Ruleset | str, fights: int, seed: int, threads: int | None) -> dict[str, list[float]]:
    """For each feature, the share by which it lengthens a fight at each of `WORTH_LEVELS`."""
    changes: dict[str, list[float]] = {}
    for level in WORTH_LEVELS:
        features = _features(level)
        encounters = [_fight(level, rules, hero, foe) for hero, foe in (({}, {}), *features.values())]
        plain, *played = play(encounters, fights, seed, threads)
        for name, figures in zip(features, played, strict=True):
            changes.setdefault(name, []).append(figures.rounds / plain.rounds - 1)
    return changes


def _fight(level: int, rules: Ruleset | str, hero: _Keys, foe: _Keys) -> Encounter:
    """Two fighters against two brutes of their level who do not strike back, so that only the party's work counts."""
    brutes = plain_creature(creature("brute", level), strikes=0).changed(count=2, **foe)
    return matchup([plain_hero("fighter", level).changed(count=2, **hero)], [brutes], rules)


def _features(level: int) -> dict[str, tuple[_Keys, _Keys]]:
    """What each feature gives the heroes and what it gives the foes, in the amounts that are usual at the level."""
    sword, amount, rank = plain_hero("fighter", level).attack[0], 2 + level * 2 // 3, (level + 1) // 2
    damage = parse_dice(sword.damage or 0)
    [(count, sides)] = damage.groups
    small = sword.changed(damage=f"{count}d{sides // 2}+{damage.flat // 2}")
    large = sword.changed(damage=f"{2 * count}d{sides}+{2 * damage.flat}")
    blast = {"name": "Blast", "damage": f"{2 * rank}d6", "type": "fire", "save": "reflex", "targets": 2, "uses": 2}
    return {
        "Blows of half the size": ({"attack": [small]}, {}),
        "Blows of twice the size": ({"attack": [large]}, {}),
        "Weakness": ({}, {"weaknesses": {"physical": amount}}),
        "Resistance": ({}, {"resistances": {"physical": amount}}),
        "Immunity to critical hits": ({}, {"immunities": ["critical-hits"]}),
        "A flaming rune": ({"attack": [sword.changed(plus={"fire": "1d6"})]}, {}),
        "Sneak attack": ({"sneak_attack": f"{1 + (level + 1) // 6}d6"}, {}),
        "An area with a basic save": ({"power": [blast | {"dc": 16 + level * 7 // 5}]}, {}),
        "A little persistent damage": ({"attack": [sword.changed(persistent={"bleed": f"{1 + level // 5}d6"})]}, {}),
        "Much persistent damage": ({"attack": [sword.changed(persistent={"bleed": f"{1 + level}d6"})]}, {}),
        "Healing": ({}, {"power": [{"name": "Heal", "heal": f"{rank}d8+{8 * rank}", "uses": 2}]}),
        "Fast healing": ({}, {"fast_healing": 1 + level}),
    }
