"""Commands that set things by hand: conditions and effects."""

from typing import Annotated

from pydantic import BeforeValidator

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError, located, quoted, unknown
from scathe.roster.attacks import Harm
from scathe.roster.values import DamageType, DiceText, Flag, Name, Text
from scathe.rules.dice import NONE
from scathe.rules.fight import Fighter
from scathe.rules.persistent import ROUNDS_IN_A_MINUTE, end_persistent, gain_persistent, persistent_index
from scathe.rules.state import effects_of
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attack_builder import part_of
from scathe.rulesets.phrase_reader import PhraseReader
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted, Timed
from scathe.table.engine.context import CommandContext
from scathe.table.engine.follow_up import settle
from scathe.table.engine.game_time import timer_in_words
from scathe.table.engine.manual_effects import add_effect, end_effects
from scathe.table.engine.setting_conditions import change_value, condition_named, has_value, set_condition
from scathe.table.log_wording import listing, verbatim
from scathe.table.model import member
from scathe.table.model.member import Member
from scathe.table.model.names import normalized_name
from scathe.table.rolls.roll_options import OneOffs, described

MAX_RANKS = 100


class Condition(RollingCommand, Targeted, Timed):
    """Set a condition to exactly this value, or end it with 0. What it implies follows, but the turn order stays."""

    do = "condition"
    name: Name
    value: Annotated[DiceText, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)] = (
        described("A whole number, which is 1 by default. Persistent damage also takes dice.", 1)
    )
    type: DamageType | None = described("The type of persistent damage.")
    deep: Flag = described("It is a magical sleep, which is too deep for noise to end.", False)
    keep_duration: Flag = described("Change only the value, and leave how long it lasts as it is.", False)

    def run(self, context: CommandContext) -> None:
        name = condition_named(context.ruleset, self.name)
        self._refuse_what_does_not_apply(name)
        targets = self.named_targets(context) if name == "dead" and self.value == 0 else self.living_targets(context)
        if name == "persistent":
            self._set_persistent(context, targets)
            return
        if not isinstance(self.value, int) or self.value > MAX_RANKS:
            raise ScatheError(f"value: {name} cannot be {quoted(self.value)}; use 0 to {MAX_RANKS}")
        value = self.value if "value" in self.model_fields_set else None
        lasts = timer_in_words(context, self.timer(context, targets[0]))
        shows_value = has_value(context.ruleset, name) and not (name == "stunned" and lasts and value is None)
        what = f"{name} {self.value}" if shows_value else name
        if not self.value:
            what = f"no longer {name}"
        context.heading(f"{listing(targets)}: {what} {verbatim(lasts)}".strip(), *targets)
        for target in targets:
            if self.keep_duration and self.value:
                change_value(context, target, name, self.value)
            else:
                set_condition(context, target, name, value, self.timer(context, target))
            if name == "asleep":
                target.deep_sleep = self.deep
            settle(context, target)

    def _refuse_what_does_not_apply(self, name: str) -> None:
        if name != "persistent":
            self.refuse(["type"], "only persistent damage has a type")
        if name != "asleep":
            self.refuse(["deep"], "only sleep can be deep")
        if not self.value:
            self.refuse(Timed.model_fields, "the condition ends now")
        if self.keep_duration:
            self.refuse(Timed.model_fields, "the duration is kept")

    def _set_persistent(self, context: CommandContext, targets: list[Member]) -> None:
        if self.type is None and self.value:
            raise ScatheError('type: is missing; persistent damage needs one, like "fire"')
        if self.until:
            raise ScatheError("until: persistent damage counts its own rounds; give 'rounds' or 'minutes'")
        context.heading(f"{listing(targets)}: persistent {self.type or 'damage'} {self.value or 'ends'}", *targets)
        for fighter in map(context.fighter, targets):
            if self.value and self.type:
                self._catch(context, fighter, self.type)
                continue
            for index in reversed(range(fighter.state.persistent_count)):
                if self.type in (None, DAMAGE_TYPES[fighter.state.persistent[index].type]):
                    end_persistent(context.dice, fighter, index)

    def _catch(self, context: CommandContext, fighter: Fighter, damage_type: str) -> None:
        """Give persistent damage. With hit points its dice are rolled each turn, and under Toughness once, now."""
        state, kind, label = fighter.state, DAMAGE_TYPES.index(damage_type), f"persistent {damage_type}"
        Harm.read({"name": label, "persistent": {damage_type: self.value}})  # It refuses dice of several sizes.
        dice = parse_dice(self.value)
        if dice.groups and not context.rules.hit_points:
            dice = DiceSum(flat=max(context.roll_amount(label, part_of(label, dice)), 1))
        rounds = self.rounds or (self.minutes or 0) * ROUNDS_IN_A_MINUTE
        if (index := persistent_index(state, kind)) != NONE:
            rounds = state.persistent[index].rounds_left if self.keep_duration else rounds
            state.persistent[index].count, state.persistent[index].flat = 0, 0  # So that a lower value replaces it.
        count, sides = sum(count for count, _ in dice.groups), dice.groups[0][1] if dice.groups else 0
        gain_persistent(context.dice, fighter, kind, count, sides, dice.flat, 1)
        if rounds:
            state.persistent[persistent_index(state, kind)].rounds_left = rounds


class Effect(SceneCommand, Targeted, Timed):
    """Add an effect in the GM's own words, with any modifiers and duration. One of the same name is replaced."""

    do = "effect"
    name: Name
    text: Text = ""
    modifiers: OneOffs = described("What it adds to the target's numbers while it lasts.", ())
    secret: Flag = described("Players are not shown it.", False)
    end: Flag = described(
        "End the effect or the affliction of this name, or all that the power of this name did.", False
    )

    def run(self, context: CommandContext) -> None:
        targets, key = (
            self.named_targets(context) if self.end else self.living_targets(context),
            normalized_name(self.name),
        )
        context.heading(f"{listing(targets)}: {'the end of ' if self.end else ''}{verbatim(self.name)}", *targets)
        if self.end:
            self.refuse(["text", "modifiers", "secret", *Timed.model_fields], "the effect ends now")
            names = [effect.name for target in targets for effect in effects_of(target.state) if effect.name]
            if key not in map(normalized_name, names):
                raise unknown("effect", self.name, dict.fromkeys(names))
            for target in targets:
                end_effects(context, target, lambda effect: normalized_name(effect.name) == key)
            return
        with located("modifiers"):
            phrases = [modifier.as_phrase() for modifier in self.modifiers if modifier.value]
            condition = PhraseReader(context.ruleset, self.name).modifying(phrases)
        for target in targets:
            end_effects(context, target, lambda effect: normalized_name(effect.name) == key and effect.source == NONE)
            add_effect(context, target, condition, 1, self.timer(context, target), self.name)
            others = (note for note in target.effect_notes if normalized_name(note.name) != key)
            target.effect_notes = (*others, member.EffectNote(self.name, self.text, self.secret))
