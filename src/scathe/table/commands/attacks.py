"""Commands that deal damage: attacks, powers, areas and falls."""

from collections import deque
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError
from scathe.roster.attacks import Harm, Save, Trait
from scathe.roster.values import LISTED, WHOLE, Amount, DamageType, DiceText, Flag, Name, Positive, one_of
from scathe.rules import stats
from scathe.rules.blows import has_whole_shield
from scathe.rules.powers import is_ready, spend
from scathe.rules.stats import NONE
from scathe.rules.tags import CRITICAL_HITS
from scathe.rulesets import attack_of
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted
from scathe.table.commands.healing import heal_each
from scathe.table.engine.attacks import Weapon, harm_all, index_named, make_attack, weapon_of
from scathe.table.engine.context import CommandContext
from scathe.table.model.records import Member
from scathe.table.rolls.roll_options import Names, described
from scathe.table.rolls.table_dice import RollContext
from scathe.table.wording import listing, listing_that, verbatim

_FEET_A_DIE, _MAX_FALLING_DICE = 10, 20
_HARMLESS_FEET, _MAX_FALLING_DAMAGE = 5, 750

_AttackName = Annotated[str, Field(coerce_numbers_to_str=True, max_length=120)]


class _Striking(RollingCommand):
    """What can be said of any attack roll, whether one makes it, a group does, or a spell needs it."""

    sneak: Flag = described("Add its sneak attack.", False)
    extra: DiceText | None = described("More damage of the attack's own type, such as 2d6.")
    nonlethal: Flag | None = described("Whether it is nonlethal, in place of the attack's own trait.")
    reaction: Flag = described("It spends the reaction, and is outside the multiple attack penalty.", False)
    attacks_made: Annotated[int, Field(ge=0, le=20), WHOLE] | None = described(
        "How many attacks count as made before it, for the multiple attack penalty."
    )

    def strike(
        self, context: CommandContext, attacker: Member, weapon: Weapon, target: Member, shares_turn: bool = False
    ) -> None:
        """Only attacks in the attacker's own turn, or in a turn that its group shares, count toward its penalty."""
        if self.nonlethal is not None and context.ruleset.family == "soak":
            context.not_used("nonlethal")
        elif self.nonlethal is not None:
            weapon = weapon._replace(attack=replace(weapon.attack, nonlethal=self.nonlethal))
        extra = None if self.extra is None else parse_dice(self.extra)
        if extra and extra.groups and not context.rules.rolls_damage:
            raise ScatheError(f"extra: {context.ruleset.name} rolls no damage; give a whole number to add to the DC")
        sneak = self.sneak and context.rules.rolls_damage and bool(context.combatant(attacker).sneak_attack)
        if self.sneak and not sneak:
            context.remind("{} has no sneak attack here; add it as extra damage", attacker)
        state, made = attacker.state, attacker.state.attacks_made
        if self.reaction:
            _spend_reaction(context, attacker)
            state.attacks_made = 0
        if self.attacks_made is not None:
            state.attacks_made = self.attacks_made
        make_attack(context, attacker, weapon, target, sneak, extra)
        if self.reaction or not (shares_turn or made or context.fight.turn == attacker.id):
            state.attacks_made = made


class Attack(_Striking):
    """One attack: the attack roll, the damage, and the check that meets it."""

    do = "attack"
    attacker: Name
    target: Name
    attack: _AttackName | None = described("Which of its attacks. The first if left out.")

    def run(self, context: CommandContext) -> None:
        attacker, target = context.actor(self.attacker), context.target(self.target)
        weapon = weapon_of(context, attacker, self.attack)
        _announce(context, attacker, weapon, target)
        _explain_rating(context, weapon)
        self.strike(context, attacker, weapon, target)


def _announce(context: CommandContext, attacker: Member, weapon: Weapon, target: Member) -> None:
    context.heading(f"{{}} attacks {{}} with {verbatim(weapon.written.name)}", attacker, target)


def _spend_reaction(context: CommandContext, member: Member) -> None:
    if member.state.reaction_used:
        context.remind("{} has already used its reaction this round", member)
    member.state.reaction_used = True


def _explain_rating(context: CommandContext, weapon: Weapon) -> None:
    """Say what dice became, since a rating looks like points of damage."""
    written = weapon.written
    if not context.rules.rolls_damage and isinstance(written.damage, str) and written.damage_rank is None:
        parts = dict(getattr(weapon.attack.rating, "parts", ()))
        kind = "rating" if context.ruleset.family == "soak" else "damage rank"
        dice = " + ".join(map(str, written.dice_by_type().values()))
        context.say(f"{dice} is {kind} {parts.get(written.name, 0)}", kind="sum")


class Volley(_Striking, Targeted):
    """Several attack in one command, each once. They take the targets in turn, and leave any that they drop."""

    do = "volley"
    attackers: Names = Field(description="Names, a group's name, or a side. Those who cannot act are left out.")
    attack: _AttackName | None = described("Which of their attacks. Each one's first if left out.")

    def run(self, context: CommandContext) -> None:
        attackers = [each for each in context.find_all(self.attackers) if not each.state.unconscious]
        targets = self.victims(context)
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
                    _explain_rating(context, weapon)
                self.strike(context, attacker, weapon, target, shares_turn)
                if not (target.state.dead or (target.state.unconscious and not was_down)):
                    waiting.append(target)


def _is_turn_of_any(context: CommandContext, attackers: list[Member]) -> bool:
    """Whether the present turn belongs to one of them, or to another of their group."""
    turn = context.fight.turn
    return turn != NONE and any(each.group == context.members[turn].group for each in attackers)


class Damage(RollingCommand, Targeted):
    """Damage with no attack roll: a trap, a hazard, or a blow that was rolled somewhere else."""

    do = "damage"
    amount: DiceText = Field(description="Points or dice, before weaknesses and resistances; or else the Soak DC.")
    type: DamageType = "untyped"
    critical: Flag = described("It is from a critical hit. The amount is already doubled.", False)
    nonlethal: Flag = False
    plus: dict[DamageType, DiceText] = described("More damage in the same blow, by type.", {})
    persistent: dict[DamageType, DiceText] = described("Persistent damage that comes with it, by type.", {})
    traits: Annotated[tuple[Trait, ...], Field(max_length=40), LISTED] = described("Such as cold-iron or holy.", ())
    save: Annotated[Save, one_of("save", Save)] | None = described("The basic save that each target makes.")
    dc: Amount | None = described("The DC of that save.")
    name: Name | None = described("What it is called in the log.")

    @model_validator(mode="after")
    def _save_has_a_dc(self) -> Self:
        if (self.save is None) != (self.dc is None):
            raise ScatheError("'save' and 'dc' go together; give both or neither")
        return self

    def more_traits(self) -> list[str]:
        return ["nonlethal"] if self.nonlethal else []

    def run(self, context: CommandContext) -> None:
        targets, rolled = self.victims(context), context.rules.rolls_damage
        harm = Harm.read(
            {"name": self.name or "Damage", "type": self.type, "plus": self.plus, "persistent": self.persistent}
            | {"damage": None if rolled and self.amount == 0 else self.amount}
            | {"traits": [*self.traits, *self.more_traits()]}
        )
        weapon = Weapon(harm, attack_of(context.ruleset, harm))
        if not rolled and isinstance(self.amount, int) and not self.plus:
            weapon = weapon._replace(attack=replace(weapon.attack, rating=self.amount))
        amount = self.amount if rolled or isinstance(self.amount, str) else f"DC {self.amount}"
        called = f" ({verbatim(self.name)})" if self.name else ""
        context.heading(f"{listing_that(targets, 'face')} {amount} {self.type} damage{called}", *targets)
        _explain_rating(context, weapon)
        if self.critical and self.save and rolled:
            self.refuse(["critical"], "the save decides how much of the damage is dealt")
        if self.persistent and not context.rules.pathfinder:
            context.not_used("persistent")
        if context.ruleset.family == "soak":
            context.not_used(*self.given(["critical", "nonlethal"]))
        if self.save and not rolled:
            context.remind(f"Under {context.ruleset.name} the check against the blow is the only save")
        for each in targets:
            if self.critical and context.stats(each).immunities & CRITICAL_HITS:
                context.remind("{} is immune to critical hits, so the amount should not be doubled", each)
        save = stats.Save[self.save.upper()].value if self.save else NONE
        harm_all(context, None, weapon, targets, save, self.dc or 0, self.critical)


class Area(Damage):
    """An area effect such as a fireball: the damage is rolled once, and each target makes its basic save."""

    do = "area"

    def more_traits(self) -> list[str]:
        return [*super().more_traits(), "area-damage"]


class Fall(RollingCommand, Targeted):
    """A fall. Neither armor nor damage reduction helps against it."""

    do = "fall"
    feet: Positive

    def run(self, context: CommandContext) -> None:
        targets, pathfinder = self.victims(context), context.rules.pathfinder
        context.heading(f"{listing_that(targets, 'fall')} {self.feet} feet", *targets, public=True)
        damage = self._points() if pathfinder else self._dice()
        if not damage:
            context.say("That is too short a fall to harm")
            return
        harm = Harm(name="Fall", damage=damage, type="bludgeoning" if context.ruleset.family != "d20-hp" else "untyped")
        weapon = Weapon(harm, replace(attack_of(context.ruleset, harm, ignores_armor=True), weapon_damage=False))
        _explain_rating(context, weapon)
        harm_all(context, None, weapon, targets)
        for each in targets:
            each.state.prone |= pathfinder

    def _points(self) -> int:
        return min(self.feet // 2, _MAX_FALLING_DAMAGE) if self.feet > _HARMLESS_FEET else 0

    def _dice(self) -> str:
        count = min(self.feet // _FEET_A_DIE, _MAX_FALLING_DICE)
        return f"{count}d6" if count else ""


class Power(_Striking, Targeted):
    """Use a spell, a breath weapon or a healing power from the stat block. A spent one only brings a reminder."""

    do = "power"
    user: Name
    power: _AttackName | None = described("Which of its powers. The first if left out.")

    def run(self, context: CommandContext) -> None:
        user, targets = context.actor(self.user), self.victims(context)
        fighter, listed = context.fighter(user), context.combatant(user).power
        index = index_named("power", user, listed, self.power)
        power, written = fighter.stats.powers[index], listed[index]
        weapon = Weapon(written, power.attack)
        context.heading(f"{{}} uses {verbatim(written.name)} on {listing(targets)}", user, *targets)
        if power.heals or not power.rolls_attack:
            self.refuse(
                _Striking.model_fields.keys() - RollingCommand.model_fields, f"{written.name} makes no attack roll"
            )
        if not is_ready(fighter, index):
            context.remind(f"{{}}'s {verbatim(written.name)} has no use left, or has not recharged", user)
        spend(context.dice, fighter, index)
        if power.heals:
            context.dice.roll_context = RollContext(user.id)
            heal_each(context, targets, context.roll_amount("healing", power.healing, user.id))
            return
        _explain_rating(context, weapon)
        if not power.rolls_attack:
            harm_all(context, user, weapon, targets, power.save, power.dc)
            return
        for target in targets:
            self.strike(context, user, weapon, target)


class Shield(SceneCommand):
    """Raise a Shield, until the start of the bearer's next turn."""

    do = "shield"
    target: Name
    raised: Flag = True

    def run(self, context: CommandContext) -> None:
        bearer = context.actor(self.target)
        fighter = context.fighter(bearer)
        if self.raised and not fighter.stats.shield_bonus:
            raise ScatheError(
                f"{bearer.name} has no shield that {context.ruleset.name} plays; give it one, or add an effect"
            )
        context.heading("{} raises a shield" if self.raised else "{} lowers its shield", bearer, public=True)
        if self.raised and not has_whole_shield(fighter):
            context.remind("{}'s shield is broken", bearer)
        bearer.state.shield_raised = self.raised
