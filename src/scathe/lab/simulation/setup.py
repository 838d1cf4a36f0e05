"""Setting out the records that a simulated fight or day is played on."""

from collections.abc import Sequence
from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.simulation.roles import roles_of, screens_of
from scathe.rules.battle.bookkeeping import muster, wounds_of
from scathe.rules.battle.records import Battle, Day, Line, Outcome, Reserve, Side, Soldier, Targeting
from scathe.rules.order import link
from scathe.rules.state import Blow, Fight, Fighter, State, copy_state, fresh_state
from scathe.rules.stats import NONE
from scathe.rulesets import rules_of


@dataclass(frozen=True)
class Position:
    """A fight that is under way, or about to begin with wounds. Fighters are numbered as in `Encounter.names`."""

    states: Sequence[State]
    order: Sequence[int] = ()
    """Everyone who is on the field. Empty before initiative is rolled."""
    turn: int = NONE
    round: int = 0


def sides_of(encounters: Sequence[Encounter]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(side for encounter in encounters for side in encounter.sides))


def deploy(encounters: Sequence[Encounter], position: Position | None = None) -> Day:
    """A fresh day of `encounters`, the first of which starts from `position`."""
    _check_day(encounters)
    sides = sides_of(encounters)
    attacks = (
        attack
        for encounter in encounters
        for stats in encounter.stats
        for attack in (*stats.attacks, *(power.attack for power in stats.powers))
    )
    room = len({part.type for attack in attacks for part in attack.persistent})
    battles = [_battle(each, sides, room, None if nth else position) for nth, each in enumerate(encounters)]
    return Day(battles, Outcome())


def headcount_of(day: Day) -> int:
    """The fighters of all its battles, a hero counting once in each."""
    return sum(len(battle.soldiers) for battle in day.battles)


def _check_day(encounters: Sequence[Encounter]) -> None:
    def party(encounter: Encounter) -> dict[str, object]:
        """All that a hero's state depends on, so that it can be carried from one fight into the next."""
        heroes = zip(encounter.names, (encounter.stats[entry] for entry in encounter.entries), strict=True)
        return {name: (stats.pools, len(stats.powers)) for name, stats in heroes if stats.hero}

    first = encounters[0]
    for later in encounters[1:]:
        if not party(first) or party(later) != party(first):
            raise ScatheError(
                f"{later.name}: a day needs one party throughout; give it the heroes and powers of {first.name}"
            )
        if later.ruleset.family != first.ruleset.family:
            raise ScatheError(f"{later.name}: its rules are of another kind than {first.name}'s; name one with --rules")


def _battle(encounter: Encounter, all_sides: tuple[str, ...], room: int, position: Position | None) -> Battle:
    roles = roles_of(encounter)
    states = position.states if position else [fresh_state(encounter.stats[entry]) for entry in encounter.entries]
    fighters = [
        Fighter(who, encounter.stats[entry], copy_state(states[who], room))
        for who, entry in enumerate(encounter.entries)
    ]
    reserves, start = [], 0
    for each in encounter.combatants:
        reserves.append(Reserve(start + each.count, start + each.headcount))
        start += each.headcount
    members: list[list[int]] = [[] for _ in range(1 + max(role.line for role in roles))]
    soldiers = []
    for who, entry in enumerate(encounter.entries):
        line = members[roles[entry].line]
        present, marked = who < reserves[entry].next, wounds_of(states[who]) > 0
        soldiers.append(Soldier(roles[entry], len(line), roles[entry].enemy_lines[0], present, marked=marked))
        line.append(who)
    ranks_hurt = any(role.targeting == Targeting.WEAKEST for role in roles)
    heroes = sorted((each.who for each in fighters if each.stats.hero), key=encounter.names.__getitem__)
    battle = Battle(
        fight=Fight(rules_of(encounter.ruleset), fighters),
        outcome=Outcome(),
        blow=Blow(),
        soldiers=soldiers,
        lines=[
            Line(tuple(each), screen, [NONE] * len(each), [0] * (2 * len(each) * ranks_hurt))
            for each, screen in zip(members, screens_of(encounter), strict=True)
        ],
        sides=[_side(encounter, name, all_sides.index(name), soldiers) for name in encounter.sides],
        reserves=reserves,
        scratch=[0] * len(fighters),
        heroes=tuple(heroes),
        ranks_hurt=ranks_hurt,
    )
    for fighter in fighters:
        muster(battle, fighter)
    if position and position.order:
        _resume(battle, position)
    return battle


def _resume(battle: Battle, position: Position) -> None:
    fight = battle.fight
    for who in position.order:
        link(fight, fight.fighters[who], NONE)
        battle.soldiers[who].acted, battle.soldiers[who].down_since = True, position.round
    fight.turn, fight.round = position.turn, position.round


def _side(encounter: Encounter, name: str, number: int, soldiers: list[Soldier]) -> Side:
    place = encounter.sides.index(name)
    members = tuple(who for who, soldier in enumerate(soldiers) if soldier.role.side == place)
    starting = sum(soldiers[who].present for who in members)
    flees_at = {"never": 0, "half": starting // 2, "last": min(starting - 1, 1)}[encounter.tactics_of(name).flee]
    return Side(number, members, flees_at)
