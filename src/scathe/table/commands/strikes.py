"""Commands for Strikes, and for raising a shield against them."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError
from scathe.roster.values import WHOLE, DiceText, Flag, Name
from scathe.rules import damage_sources
from scathe.rules.actions import make_attack, raise_shield
from scathe.rules.dice import NONE
from scathe.rules.effects.status import can_act
from scathe.rules.fight import Blow
from scathe.rules.powers.protecting import has_whole_shield
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted
from scathe.table.engine.attack_lookup import Weapon, explain_rating, weapon_of, with_extra_damage
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.limit_reminders import remind_of_actions, remind_of_finisher, remind_of_reaction
from scathe.table.log_wording import listing, verbatim
from scathe.table.model.member import Member
from scathe.table.rolls.roll_options import Names, described

NameOrNumber = Annotated[str, Field(coerce_numbers_to_str=True, max_length=120)]


class Striking(RollingCommand):
    """What can be said of any attack roll, whether one combatant makes it, a group does, or a power needs it."""

    flanked: Flag = described("The target is off-guard to this attack.", False)
    pack: Flag = described("Two allies are on the target too, so Pack Attack applies.", False)
    sneak: Flag = described("Add sneak attack even though the target is not off-guard.", False)
    extra: DiceText | None = described("More damage of the attack's own type, such as 2d6.")
    nonlethal: Flag | None = described("Whether it is nonlethal, in place of the attack's own trait.")
    reaction: Flag = described("It spends the reaction, and is outside the multiple attack penalty.", False)
    attacks_made: Annotated[int, Field(ge=0, le=20), WHOLE] | None = described(
        "How many attacks count as made before it, for the multiple attack penalty."
    )

    def new_blow(self, context: CommandContext, attacker: Member) -> Blow:
        stats, rolls_damage = context.stats(attacker), context.rules.rolls_damage
        if self.sneak and not (rolls_damage and stats.sneak_attack):
            context.remind("{} has no sneak attack here; add it as extra damage", attacker)
        if self.pack and not (rolls_damage and stats.pack_attack):
            context.remind("{} has no Pack Attack here; add it as extra damage", attacker)
        if self.nonlethal is not None and context.rules.soaks:
            context.not_used("nonlethal")
        return Blow(flanked=self.flanked, sneak=self.sneak, pack=self.pack)

    def adjusted(self, context: CommandContext, attack: damage_sources.Attack) -> damage_sources.Attack:
        if self.nonlethal is not None and not context.rules.soaks:
            attack = replace(attack, nonlethal=self.nonlethal)
        if self.extra is None:
            return attack
        extra = parse_dice(self.extra)
        if extra.groups and not context.rules.rolls_damage:
            raise ScatheError(f"extra: {context.ruleset.name} rolls no damage; give a whole number to add to the DC")
        return with_extra_damage(attack, extra)

    @contextmanager
    def counting(self, context: CommandContext, attacker: Member, is_reaction: bool) -> Iterator[None]:
        """Apply `attacks_made`. A reaction takes no action, and leaves the multiple attack penalty as it was."""
        state = attacker.state
        attacks_before, actions_before = state.attacks_made, state.actions_spent
        if is_reaction:
            state.attacks_made, state.reaction_used, context.fight.reacting = 0, True, True
        if self.attacks_made is not None:
            state.attacks_made = self.attacks_made
        yield
        if is_reaction:
            state.actions_spent, context.fight.reacting = actions_before, False
        if is_reaction or context.fight.turn != attacker.id:
            state.attacks_made = attacks_before

    def strike(
        self, context: CommandContext, attacker: Member, weapon: Weapon, target: Member, shares_turn: bool = False
    ) -> None:
        """Make one Strike. It adds to the multiple attack penalty only in the attacker's turn, or in its group's."""
        if self.reaction:
            remind_of_reaction(context, attacker)
        else:
            remind_of_actions(context, attacker, 1)
            remind_of_finisher(context, attacker)
        attack, blow = self.adjusted(context, weapon.attack), self.new_blow(context, attacker)
        context.tracker.begin(attacker.id, blow, attack, None, [target.id])
        with self.counting(context, attacker, self.reaction):
            make_attack(context.dice, context.fight, context.fighter(attacker), attack, context.fighter(target), blow)
        settle(context)
        is_in_a_shared_turn = context.fight.turn != attacker.id and (shares_turn or attacker.state.attacks_made)
        if is_in_a_shared_turn and not self.reaction:
            attacker.state.attacks_made += 1


class Attack(Striking):
    """Make one attack, with its damage, the target's check against that, and any riders that cost no action."""

    do = "attack"
    attacker: Name
    target: Name
    attack: NameOrNumber | None = described("The attack's name or number. The default is the attacker's first.")

    def run(self, context: CommandContext) -> None:
        attacker, target = context.actor(self.attacker), context.target(self.target)
        weapon = weapon_of(context, attacker, self.attack)
        _announce(context, attacker, weapon, target)
        explain_rating(context, weapon)
        self.strike(context, attacker, weapon, target)


def _announce(context: CommandContext, attacker: Member, weapon: Weapon, target: Member) -> None:
    context.heading(f"{{}} attacks {{}} with {verbatim(weapon.written.name)}", attacker, target)


class Volley(Striking, Targeted):
    """Have several combatants attack once each. They take the targets in turn, and pass over any who has dropped."""

    do = "volley"
    attackers: Names = Field(
        description="A list of names, a group's name, or a side. Those who cannot act are left out."
    )
    attack: NameOrNumber | None = described("The attack's name or number. The default is each attacker's first.")

    def run(self, context: CommandContext) -> None:
        attackers = [member for member in context.find_all(self.attackers) if can_act(context.fighter(member))]
        targets = self.living_targets(context)
        if not attackers:
            raise ScatheError("attackers: none of them can act; name others")
        context.heading(f"{len(attackers)} attack {listing(targets)}", *targets)
        shares_turn = _is_turn_of_any(context, attackers)
        waiting, explained = deque(targets), set[str]()
        for number, attacker in enumerate(map(context.touch, attackers)):
            if not waiting:
                context.dice.note("no target left", attacker.id, 0)
                context.say(f"No target is left for the other {len(attackers) - number}")
                break
            if not attacker.state.unconscious:
                weapon, target = weapon_of(context, attacker, self.attack), waiting.popleft()
                was_down = target.state.unconscious
                _announce(context, attacker, weapon, target)
                if attacker.sheet not in explained:
                    explained.add(attacker.sheet)
                    explain_rating(context, weapon)
                self.strike(context, attacker, weapon, target, shares_turn)
                if not (target.state.dead or (target.state.unconscious and not was_down)):
                    waiting.append(target)


def _is_turn_of_any(context: CommandContext, attackers: list[Member]) -> bool:
    """Whether the present turn belongs to one of them, or to another of their group."""
    turn = context.fight.turn
    return turn != NONE and any(attacker.group == context.members[turn].group for attacker in attackers)


class Shield(SceneCommand):
    """Raise a Shield, until the start of the bearer's next turn."""

    do = "shield"
    target: Name
    raised: Flag = described("Turn this off to lower the shield.", True)

    def run(self, context: CommandContext) -> None:
        bearer = context.actor(self.target)
        fighter = context.fighter(bearer)
        if not self.raised:
            context.heading("{} lowers its shield", bearer, public=True)
            bearer.state.shield_raised = False
            return
        if not fighter.stats.shield_bonus:
            raise ScatheError(
                f"{bearer.name} has no shield that {context.ruleset.name} plays; give it one, or add an effect"
            )
        context.heading("{} raises a shield", bearer, public=True)
        remind_of_actions(context, bearer, 1)
        if not has_whole_shield(fighter):
            context.remind("{}'s shield is broken", bearer)
        raise_shield(context.dice, context.fight, fighter)
