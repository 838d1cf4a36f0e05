"""Building the records that a simulated fight or day is played on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.compiler.remembering import room_for_sums
from scathe.lab.simulation.needs import needs_of
from scathe.lab.simulation.strategies import screens_of, strategies_of
from scathe.roster.words import folded
from scathe.rules.battle.battle_state import Battle, BattleLine, Day, FightResult, Reserve, Side, Status, Targeting
from scathe.rules.battle.bookkeeping import count, is_hurt
from scathe.rules.battle.shortlists import room_for_shortlists
from scathe.rules.dice import NONE
from scathe.rules.effects.status import refresh
from scathe.rules.fight import Blow, Fight, Fighter, connect
from scathe.rules.hints import Cache, Scratch
from scathe.rules.order import link
from scathe.rules.state import MAX_EFFECTS, State, copy_state, fresh_state
from scathe.rules.stats import Rules, Stats
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets import rules_of

_CROWD = 200
_SLOTS_IN_A_CROWD = 16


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


def deploy(encounters: Sequence[Encounter], position: Position | None = None, is_told: bool = False) -> Day:
    """A fresh day of `encounters`, the first of which starts from `position`.

    A day that `is_told` blow by blow deals every wound, even one that cannot change the result.
    """
    encounters = [encounter.as_simulated for encounter in encounters]
    _check_day(encounters)
    needs = needs_of(encounters, position.states if position else (), is_told)
    strikes = (attack for encounter in encounters for stats in encounter.stats for attack in stats.attacks)
    persistent = DAMAGE_TYPES if needs.abilities else {part.type for attack in strikes for part in attack.persistent}
    battles = []
    for nth, encounter in enumerate(encounters):
        rules = replace(rules_of(encounter.ruleset), **needs._asdict())
        fight = _fight(encounter, rules, len(persistent), None if nth else position)
        battles.append(_battle(encounter, fight, sides_of(encounters), None if nth else position))
    return Day(battles, FightResult())


def check_slots(overflows: int) -> None:
    """Refuse a result from fights in which an effect was lost for want of a slot."""
    if overflows:
        raise ScatheError(
            f"a combatant would have more than {MAX_EFFECTS} effects at once ({_SLOTS_IN_A_CROWD} in a fight of over "
            f"{_CROWD}), so this cannot be simulated; give the abilities fewer or shorter effects"
        )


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


def _fight(encounter: Encounter, rules: Rules, room: int, position: Position | None) -> Fight:
    slots = (MAX_EFFECTS if len(encounter.names) <= _CROWD else _SLOTS_IN_A_CROWD) if rules.effects else 0
    known_sums = room_for_sums() if rules.effects else Cache()
    fighters: list[Fighter] = []
    for combatant, stats in zip(encounter.combatants, encounter.stats, strict=True):
        side = encounter.sides.index(combatant.side)
        for nth in range(combatant.headcount):
            state = _fitted(position.states[len(fighters)], stats) if position else fresh_state(stats)
            fighters.append(Fighter(len(fighters), stats, copy_state(state, room, slots), side, nth < combatant.count))
            fighters[-1].known_sums = known_sums
            if position:
                refresh(rules, fighters[-1])
    _find_masters(encounter, fighters)
    fight = Fight(rules, fighters)
    connect(fight)
    return fight


def _fitted(state: State, stats: Stats) -> State:
    """Compiled code checks no index, so a state that was made by hand gets an entry for each pool and power."""
    spent, waits = state.spent + [0] * len(stats.pools), state.waits + [0] * len(stats.powers)
    return replace(state, spent=spent[: len(stats.pools)], waits=waits[: len(stats.powers)])


def _find_masters(encounter: Encounter, fighters: list[Fighter]) -> None:
    """A companion whose master is not on its side of this fight acts by itself."""
    masters = {
        (folded(name), fighter.side): fighter.who
        for name, fighter, entry in zip(encounter.names, fighters, encounter.entries, strict=True)
        if fighter.present and not encounter.combatants[entry].companion_of
    }
    for fighter, entry in zip(fighters, encounter.entries, strict=True):
        if fighter.present and (master := encounter.combatants[entry].companion_of):
            fighter.master = masters.get((folded(master), fighter.side), NONE)


def _battle(encounter: Encounter, fight: Fight, all_sides: tuple[str, ...], position: Position | None) -> Battle:
    strategies, fighters = strategies_of(encounter, fight.rules), fight.fighters
    members: list[list[int]] = [[] for _ in range(1 + max(strategy.line for strategy in strategies))]
    statuses = []
    for fighter, entry in zip(fighters, encounter.entries, strict=True):
        line, facing = members[strategies[entry].line], strategies[entry].enemy_lines[0]
        is_surprised = encounter.surprise not in (None, encounter.combatants[entry].side)
        statuses.append(
            Status(strategies[entry], len(line), facing, is_surprised, hurt=is_hurt(fight.rules, fighter.state))
        )
        line.append(fighter.who)
    ranks_hurt = any(strategy.targeting == Targeting.WEAKEST for strategy in strategies)
    lines = [
        BattleLine(tuple(line), screen, [NONE] * len(line), [0] * (2 * len(line) if ranks_hurt else 0))
        for line, screen in zip(members, screens_of(encounter), strict=True)
    ]
    for rank in lines:
        rank.depth = 0 if rank.screen == NONE else len(members[rank.screen])
    newcomers = () if position else (fighter for fighter in fighters if fighter.present and fighter.stats.starts_with)
    shortlists, shortlist_length = room_for_shortlists(strategies)
    battle = Battle(
        fight=fight,
        outcome=FightResult(),
        blow=Blow(),
        statuses=statuses,
        lines=lines,
        sides=[_side(encounter, name, all_sides.index(name), fighters) for name in encounter.sides],
        reserves=_reserves(encounter),
        scratch=Scratch([0] * len(fighters)),
        heroes=tuple(sorted((hero.who for hero in fighters if hero.stats.hero), key=encounter.names.__getitem__)),
        companions=tuple(fighter.who for fighter in fighters if fighter.master != NONE),
        starting_with_conditions=tuple(fighter.who for fighter in newcomers),
        shortlists=shortlists,
        shortlist_length=shortlist_length,
        ranks_hurt=ranks_hurt,
    )
    for fighter in fighters:
        count(battle, fighter)
    if position and position.order:
        _resume(battle, position)
    return battle


def _reserves(encounter: Encounter) -> list[Reserve]:
    reserves, start = [], 0
    for combatant in encounter.combatants:
        reserves.append(Reserve(start + combatant.count, start + combatant.headcount))
        start += combatant.headcount
    return reserves


def _resume(battle: Battle, position: Position) -> None:
    """Those who have had a turn are taken to be within reach of their targets."""
    fight, has_had_a_turn = battle.fight, True
    for who in position.order:
        link(fight, fight.fighters[who], NONE)
        status = battle.statuses[who]
        has_had_a_turn = has_had_a_turn and who != position.turn
        status.acted, status.down_since = True, position.round
        status.is_in_place = has_had_a_turn or position.round > 1 or fight.fighters[who].state.actions_spent > 0
    fight.turn, fight.round = position.turn, position.round


def _side(encounter: Encounter, name: str, number: int, fighters: list[Fighter]) -> Side:
    index = encounter.sides.index(name)
    members = tuple(fighter.who for fighter in fighters if fighter.side == index)
    starting = sum(fighters[who].present for who in members)
    flees_at = {"never": 0, "half": starting // 2, "last": min(starting - 1, 1)}[encounter.tactics_of(name).flee]
    return Side(number, members, flees_at)
