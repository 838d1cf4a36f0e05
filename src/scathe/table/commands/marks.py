"""Commands that set things by hand: conditions, effects and named wounds."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from scathe.dice.notation import DiceSum, parse_dice
from scathe.errors import ScatheError, quoted, unknown
from scathe.roster.attacks import Harm
from scathe.roster.values import DamageType, DiceText, Flag, Name, Text, one_of
from scathe.rules.persistent import ROUNDS_IN_A_MINUTE, catch, end_persistent, place_of
from scathe.rules.state import Fighter
from scathe.rules.stats import NONE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attacks import part_of
from scathe.table import records
from scathe.table.board import folded
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted, Timed
from scathe.table.conditions import condition_named, has_value, set_condition
from scathe.table.durations import duration_in_words, expire, set_timer
from scathe.table.joining import settle
from scathe.table.play import Play
from scathe.table.records import Member
from scathe.table.rolling import OneOffs, described
from scathe.table.wording import listing

MOST_RANKS = 100
MOST_EFFECTS = 100
_Mark = Literal["maimed", "injuries", "bloodied"]


class Condition(RollingCommand, Targeted, Timed):
    """Set a condition to exactly this value, and whatever follows from it. Nobody moves, and 0 ends it."""

    do = "condition"
    name: Name
    value: Annotated[DiceText, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)] = (
        described("A whole number; for persistent damage, also dice.", 1)
    )
    type: DamageType | None = described("The type of persistent damage.")
    deep: Flag = described("A magical sleep too deep for noise to end.", False)

    def run(self, play: Play) -> None:
        name = condition_named(play.ruleset, self.name)
        targets = self.named(play) if name == "dead" and self.value == 0 else self.victims(play)
        if name == "persistent":
            self._set_persistent(play, targets)
            return
        if not isinstance(self.value, int) or self.value > MOST_RANKS:
            raise ScatheError(f"value: {quoted(self.value)} will not do for {name}; use 0 to {MOST_RANKS}")
        what = f"no longer {name}" if not self.value else f"{name} {self.value}" if has_value(name) else name
        lasts = duration_in_words(play, self.duration(play, targets[0])) if self.value else ""
        play.heading(f"{listing(targets)}: {what} {lasts}".strip(), *targets)
        for target in targets:
            duration = self.duration(play, target) if self.value else None
            set_condition(play, target, name, self.value, timed=duration is not None)
            set_timer(target, name, duration)
            if name == "asleep":
                target.deep_sleep = self.deep
            settle(play, target)

    def _set_persistent(self, play: Play, targets: list[Member]) -> None:
        if self.type is None and self.value:
            raise ScatheError('type: is missing; persistent damage needs one, like "fire"')
        if self.until:
            raise ScatheError("until: persistent damage counts its own rounds; give 'rounds' or 'minutes'")
        play.heading(f"{listing(targets)}: persistent {self.type or 'damage'} {self.value or 'ends'}", *targets)
        for fighter in map(play.fighter, targets):
            if self.value and self.type:
                self._catch(play, fighter, self.type)
                continue
            for place in reversed(range(fighter.state.persistent_count)):
                if self.type in (None, DAMAGE_TYPES[fighter.state.persistent[place].type]):
                    end_persistent(play.dice, fighter, place)

    def _catch(self, play: Play, fighter: Fighter, damage_type: str) -> None:
        """With hit points its dice are rolled each turn. Under Toughness they are rolled now, for its severity."""
        state, kind, label = fighter.state, DAMAGE_TYPES.index(damage_type), f"persistent {damage_type}"
        Harm.read({"name": label, "persistent": {damage_type: self.value}})  # It refuses dice of several sizes.
        dice = parse_dice(self.value)
        if dice.groups and not play.rules.hit_points:
            dice = DiceSum(flat=max(play.roll_amount(label, part_of(label, dice)), 1))
        if (place := place_of(state, kind)) != NONE:
            state.persistent[place].count, state.persistent[place].flat = 0, 0  # So that a lower value replaces it.
        count, sides = sum(count for count, _ in dice.groups), dice.groups[0][1] if dice.groups else 0
        catch(play.dice, fighter, kind, count, sides, dice.flat, 1)
        if rounds := self.rounds or (self.minutes or 0) * ROUNDS_IN_A_MINUTE:
            state.persistent[place_of(state, kind)].rounds_left = rounds


class Effect(SceneCommand, Targeted, Timed):
    """Add an effect in the GM's own words, with any modifiers and duration. One of the same name is replaced."""

    do = "effect"
    name: Name
    text: Text = ""
    modifiers: OneOffs = described("What it adds to the target's numbers while it lasts.", ())
    secret: Flag = described("Players are not shown it.", False)
    end: Flag = described("End the effect of this name.", False)

    def run(self, play: Play) -> None:
        targets, key = self.named(play) if self.end else self.victims(play), folded(self.name)
        play.heading(f"{listing(targets)}: {'the end of ' if self.end else ''}{self.name}", *targets)
        if self.end:
            found = [(each, effect) for each in targets for effect in each.effects if folded(effect.name) == key]
            if not found:
                raise unknown("effect", self.name, [effect.name for each in targets for effect in each.effects])
            for target, effect in found:
                expire(play, target, effect)
            return
        bonuses = tuple(each.as_bonus(self.name) for each in self.modifiers)
        for target in targets:
            others = [each for each in target.effects if each.is_condition or folded(each.name) != key]
            if len(others) >= MOST_EFFECTS:
                raise ScatheError(f"{target.name} already has {MOST_EFFECTS} effects; end some of them")
            effect = records.Effect(self.name, self.text, bonuses, self.duration(play, target), secret=self.secret)
            target.effects = (*others, effect)


class Wound(SceneCommand):
    """Add a named wound with its rank, or rename or remove one. This is how Maimed is typed in, and removed."""

    do = "wound"
    target: Name
    name: Name = Field(description="Such as cracked ribs.")
    rename: Name | None = described("A new name for the wound that it has.")
    remove: Flag = described("Remove the wound, and its rank.", False)
    mark: Annotated[_Mark, one_of("kind of wound", _Mark)] | None = described(
        "What a new wound is a rank of: maimed under Soak and bloodied under Toughness if left out."
    )

    def run(self, play: Play) -> None:
        target = play.target(self.target)
        if self.rename or self.remove:
            self._change(play, target)
            return
        usual = {"soak": "maimed", "true20": "wounded"}.get(play.ruleset.family, "bloodied")
        mark = condition_named(play.ruleset, self.mark or usual)
        play.heading(f"{{}} has a wound: {self.name}", target)
        target.wounds += (records.Wound(mark, self.name),)
        set_condition(play, target, mark, getattr(target.state, mark) + 1)

    def _change(self, play: Play, target: Member) -> None:
        names = [folded(each.name) for each in target.wounds]
        if folded(self.name) not in names:
            raise unknown(f"wound of {target.name}", self.name, [each.name for each in target.wounds])
        place = names.index(folded(self.name))
        earlier, mark, later = target.wounds[:place], target.wounds[place].mark, target.wounds[place + 1 :]
        if self.rename and not self.remove:
            play.heading(f"{{}}: {self.name} is now {self.rename}", target)
            target.wounds = (*earlier, records.Wound(mark, self.rename), *later)
        else:
            play.heading(f"{{}}: {self.name} is gone", target)
            target.wounds = (*earlier, *later)
            set_condition(play, target, mark, getattr(target.state, mark) - 1)
