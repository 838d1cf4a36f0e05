"""The allow-list of what a player can do in a hero's turn.

The page draws its buttons from this list, and a request can only pick an entry and some of that entry's targets. It is
given a `known_board`, so neither a refusal nor a missing target depends on a secret.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from scathe.errors import ScatheError
from scathe.rules.effects.definitions import Behaviour, Known
from scathe.rules.effects.status import can_act
from scathe.rules.fight import Fighter
from scathe.rules.powers import limits
from scathe.rules.powers.power_record import Affects, Check, Power, Trigger
from scathe.rules.powers.protecting import has_whole_shield
from scathe.rules.state import effects_of
from scathe.rules.turns import strikes_in
from scathe.table.engine.limit_reminders import why_not_ready
from scathe.table.engine.power_lookup import Usable
from scathe.table.engine.turn_changes import actions_left_to
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import fighter_with
from scathe.web.services.known_board import PLAIN_TO_SEE
from scathe.web.services.usable_powers import reference_to, usable_actions, usable_powers
from scathe.wording import counted

NOT_YOUR_TURN = "it is not your turn"
_JUDGED_BY_THE_GM = (Trigger.OTHER, Trigger.AURA, Trigger.FIGHT_STARTS, Trigger.DIES)

MoveKind = Literal["strike", "power", "action", "shield", "delay", "end"]


class Move(NamedTuple):
    kind: MoveKind
    number: int
    """Its position among the moves of its kind, from 1. Strikes and powers are in the stat block's order."""
    name: str
    cost: int
    refusal: str
    """Why it cannot be made now, if it cannot."""
    command: dict[str, object]
    targets: Sequence[Member] = ()
    """Those that the player picks from. A move that needs no choice has none."""
    max_targets: int = 1
    usable: Usable | None = None
    can_flank: bool = False

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.number}"

    def aimed_at(self, names: Sequence[str], flanked: bool = False) -> dict[str, object]:
        """The move's command, with the targets that players know by these names."""
        if self.refusal:
            raise ScatheError(f"{self.name}: {self.refusal}")
        if flanked and not self.can_flank:
            raise ScatheError(f"{self.name}: only a melee attack can flank")
        by_name = {target.public_name: target.name for target in self.targets}
        if not by_name.keys() >= set(names):
            raise ScatheError(f"{self.name}: that is not one of its targets; pick from those that are shown")
        if not self.targets:
            return self.command
        picked = [by_name[name] for name in dict.fromkeys(names)]
        if not 1 <= len(picked) <= self.max_targets:
            wanted = "one target" if self.max_targets == 1 else f"from 1 to {self.max_targets} targets"
            raise ScatheError(f"{self.name}: pick {wanted}")
        aim: dict[str, object] = {"target": picked[0]} if len(picked) == 1 else {"targets": picked}
        return self.command | aim | ({"flanked": True} if flanked else {})


class AllowedMoves:
    """Each of a hero's moves, whether or not it can be made just now."""

    def __init__(self, board: Board, hero: Member) -> None:
        self._board, self._hero, self._fighter = board, hero, board.fighter_of(hero)
        self._has_turn = board.scene.turn == hero.id

    def __iter__(self) -> Iterator[Move]:
        yield from self._strikes()
        yield from self._powers()
        if self._fighter.stats.shield_bonus:
            yield self._shield()
        yield from self._common_actions()
        yield self._delay()
        yield self._end_of_turn()

    @cached_property
    def actions_left(self) -> int:
        """Outside Pathfinder, a turn's one action serves for all of its Strikes, and is gone with the first."""
        has_struck = self._has_turn and self._hero.state.attacks_made and not self._board.rules.pathfinder
        return 0 if has_struck else actions_left_to(self._board, self._hero)

    def _strikes(self) -> Iterator[Move]:
        board, hero = self._board, self._hero
        if board.rules.pathfinder:
            refusal = self._why_not(1, is_attack=True)
        else:
            has_a_strike = strikes_in(board.rules, self._fighter, actions_left_to(board, hero))
            refusal = self._why_not(0, is_attack=True) or ("" if has_a_strike else "you have no attack left this turn")
        foes = [] if refusal else [member for member, _ in self._in_sight if member.side != hero.side]
        refusal = refusal or ("" if foes else "there is no foe in sight")
        attacks = board.combatant(hero).attack
        names = [attack.name for attack in attacks]
        for index, attack in enumerate(attacks):
            command: dict[str, object] = {"do": "attack", "attacker": hero.name, "attack": reference_to(names, index)}
            can_flank = board.rules.pathfinder and not attack.is_ranged
            yield Move("strike", index + 1, attack.name, 1, refusal, command, foes, can_flank=can_flank)

    def _powers(self) -> Iterator[Move]:
        for reference, usable in usable_powers(self._board, self._hero).items():
            yield self._using("power", usable.power.index + 1, reference, usable)

    def _common_actions(self) -> Iterator[Move]:
        for number, usable in enumerate(usable_actions(self._board, self._hero), 1):
            yield self._using("action", number, usable.power.name, usable)

    def _using(self, kind: Literal["power", "action"], number: int, reference: str, usable: Usable) -> Move:
        power, targets = usable.power, list[Member]()
        refusal = self._why_not_use(usable)
        if not refusal and power.affects != Affects.SELF:
            targets = [member for member, seen in self._in_sight if self._can_target(power, member, seen)]
            refusal = "" if targets else "nobody in sight is a target for it"
        command: dict[str, object] = {"do": kind, "user": self._hero.name, kind: reference}
        max_targets = len(power.strikes) or power.split or (len(targets) if power.area else power.targets)
        cost = limits.action_cost(self._fighter, power)
        can_flank = self._board.rules.pathfinder and power.melee and power.check in (Check.ATTACK, Check.STRIKES)
        return Move(kind, number, power.name, cost, refusal, command, targets, max_targets, usable, can_flank)

    def _shield(self) -> Move:
        refusal = self._why_not(1)
        if not refusal and not has_whole_shield(self._fighter):
            refusal = "your shield is broken"
        elif not refusal and self._hero.state.shield_raised:
            refusal = "your shield is already raised"
        return Move("shield", 1, "Raise a Shield", 1, refusal, {"do": "shield", "target": self._hero.name})

    def _delay(self) -> Move:
        state, refusal = self._hero.state, self._why_not(0, is_escape=True)
        if not refusal and (state.actions_spent or state.attacks_made or self._hero.delay != "no"):
            refusal = "you can Delay only as your turn begins, and once in a round"
        return Move("delay", 1, "Delay", 0, refusal, {"do": "delay"})

    def _end_of_turn(self) -> Move:
        refusal = "" if self._has_turn else NOT_YOUR_TURN
        if not refusal and self._hero.state.unconscious:
            refusal = "the GM ends the turn of a hero who is unconscious"
        return Move("end", 1, "End turn", 0, refusal, {"do": "next"})

    def _why_not(self, cost: int, is_attack: bool = False, is_escape: bool = False) -> str:
        state, left = self._hero.state, self.actions_left
        if not self._has_turn:
            return NOT_YOUR_TURN
        if not can_act(self._fighter):
            return "you cannot act just now"
        if state.behaviour != Behaviour.NORMAL:
            return "you are not in control, so the GM plays this turn"
        if state.conditions & Known.RESTRAINED and not is_escape:
            return "you are restrained; Escape, or ask the GM"
        if cost > left:
            return f"you have {'only ' + counted(left, 'action') if left else 'no actions'} left"
        return "a finisher has ended your attacks for this turn" if is_attack and state.finished else ""

    def _why_not_use(self, usable: Usable) -> str:
        power, fighter = usable.power, self._fighter
        if power.trigger:
            return (
                "tell the GM when it applies" if power.trigger in _JUDGED_BY_THE_GM else "it is offered when it applies"
            )
        if power.is_rider and not power.actions:
            return "it follows a hit by itself"
        is_attack, is_escape = (
            bool(power.counts_as_attack or power.strikes),
            power.against_condition & Known.IMMOBILIZED,
        )
        if refusal := self._why_not(limits.action_cost(fighter, power), is_attack, bool(is_escape)):
            return refusal
        if not limits.is_ready(fighter, power):
            return f"it {why_not_ready(self._hero, power)}"
        if usable.written.strikes and not power.strikes:
            return "you have no attack that suits it"
        if not limits.user_qualifies(self._board.rules, fighter, power.requires):
            return f"it requires: {', '.join(usable.written.requires)}"
        return ""

    @cached_property
    def _in_sight(self) -> list[tuple[Member, Fighter]]:
        living = (member for member in self._board.in_order() if not (member.hidden or member.state.dead))
        return [(member, self._as_seen(member)) for member in living]

    def _as_seen(self, member: Member) -> Fighter:
        """A foe has only the effects that anyone can see, and those that this hero gave it."""
        fighter = self._board.fighter_of(member)
        if member.side == self._hero.side or not member.state.effect_count:
            return fighter
        effects = effects_of(member.state)
        seen = (effect for effect in effects if effect.condition.name in PLAIN_TO_SEE or effect.source == self._hero.id)
        return fighter_with(self._board.rules, fighter, seen)

    def _can_target(self, power: Power, member: Member, seen: Fighter) -> bool:
        """Immunities, traits and size are not asked about. The rules apply them once the action is spent."""
        is_ally = member.side == self._hero.side
        if power.affects == Affects.COMPANION:
            is_on_its_side = seen.master == self._hero.id
        else:
            heals_or_harms = power.heals and power.attack.harms
            is_on_its_side = heals_or_harms or is_ally == (power.affects == Affects.ALLIES)
        return is_on_its_side and limits.target_qualifies(self._board.rules, self._fighter, power, seen)
