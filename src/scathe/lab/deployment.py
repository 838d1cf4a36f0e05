"""Setting out the records that a simulated fight or day is played on."""

from collections.abc import Sequence
from dataclasses import dataclass

from scathe.encounters import Encounter
from scathe.errors import ScatheError
from scathe.lab.plans import NO_PLAN, mean_of, plan_against
from scathe.rules.battle.muster import muster, wounds_of
from scathe.rules.battle.records import Battle, Day, Line, Outcome, Plan, Reserve, Role, Side, Soldier, Targeting
from scathe.rules.order import link
from scathe.rules.state import Blow, Fight, Fighter, State, copy_state, fresh_state
from scathe.rules.stats import NONE
from scathe.rulesets import rules_of

MOST_PLANS = 100_000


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
    roles = _roles(encounter)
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
            for each, screen in zip(members, _screens(encounter), strict=True)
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


def _lines(encounter: Encounter) -> list[tuple[str, str]]:
    """Each rank of each side that has anybody in it, the front ranks first."""
    lines = dict.fromkeys((each.side, each.rank) for each in encounter.combatants)
    return sorted(lines, key=lambda line: line[1] == "back")


def _screens(encounter: Encounter) -> list[int]:
    lines = _lines(encounter)
    return [
        lines.index((side, "front")) if rank == "back" and (side, "front") in lines else NONE for side, rank in lines
    ]


def _side(encounter: Encounter, name: str, number: int, soldiers: list[Soldier]) -> Side:
    place = encounter.sides.index(name)
    members = tuple(who for who, soldier in enumerate(soldiers) if soldier.role.side == place)
    starting = sum(soldiers[who].present for who in members)
    flees_at = {"never": 0, "half": starting // 2, "last": min(starting - 1, 1)}[encounter.tactics_of(name).flee]
    return Side(number, members, flees_at)


def _roles(encounter: Encounter) -> list[Role]:
    lines, rules = _lines(encounter), rules_of(encounter.ruleset)
    has_ranks = any(screen != NONE for screen in _screens(encounter))
    side_tactics = {side: encounter.tactics_of(side) for side in encounter.sides}
    planners = sum(len(stats.attacks) > 1 or bool(stats.powers) for stats in encounter.stats)
    if planners * len(encounter.stats) > MOST_PLANS:
        raise ScatheError(f"{encounter.name}: it has too many different stat blocks to simulate; use 'count' for twins")
    healed = {who.side for who in encounter.combatants if any(power.heal is not None for power in who.power)}
    roles = []
    for kind, (who, stats) in enumerate(zip(encounter.combatants, encounter.stats, strict=True)):
        tactics = side_tactics[who.side]
        ranged = [place for place, attack in enumerate(stats.attacks) if attack.ranged]
        shoots = has_ranks and bool(ranged) and (who.rank == "back" or ranged[0] == 0)
        usable = ranged if shoots else list(range(len(stats.attacks)))
        plans: tuple[Plan, ...] = ()
        if len(stats.attacks) > 1 or stats.powers:
            plans = tuple(
                NO_PLAN
                if other.side == who.side
                else plan_against(rules, stats, target, usable, tactics.attacks == "best")
                for other, target in zip(encounter.combatants, encounter.stats, strict=True)
            )
        enemy_lines = [place for place, (side, _) in enumerate(lines) if side != who.side]
        healing = {place: mean_of(power.healing) for place, power in enumerate(stats.powers) if power.heals}
        gives_aid = who.medicine is not None and tactics.heal != "never"
        roles.append(
            Role(
                kind=kind,
                side=encounter.sides.index(who.side),
                line=lines.index((who.side, who.rank)),
                enemy_lines=tuple(enemy_lines),
                looks_around=len(enemy_lines) > 1 and (shoots or len(encounter.sides) > 2),
                changes_attack=any(any(plan.attacks) or plan.finisher for plan in plans),
                targeting=Targeting[(who.targeting or tactics.targeting or "").upper()],
                shoots=shoots,
                plans=plans,
                first_round=1 if encounter.surprise in (None, who.side) else 2,
                can_rise=stats.always_rolls or who.side in healed,
                resourceful=bool(stats.powers or gives_aid or tactics.flee != "never"),
                heals=tuple(sorted(healing, key=lambda place: -healing[place])) if tactics.heal != "never" else (),
                heals_the_hurt=tactics.heal == "hurt",
                medic=who.medicine is not None,
                gives_aid=gives_aid,
                medicine=who.medicine or 0,
                sneaks=who.sneak_attack is not None and rules.rolls_damage,
                finishes_fallen=tactics.finish_fallen,
                reinforcements_each=who.reinforcements.each if who.reinforcements else 0,
            )
        )
    return roles
