"""Commands that set things by hand: conditions, effects and named wounds."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from scathe.dice.notation import parse_dice
from scathe.errors import ScatheError, quoted, unknown
from scathe.roster.attacks import Harm
from scathe.roster.values import DamageType, DiceText, Flag, Name, Text, one_of
from scathe.rules.damage import roll_part
from scathe.rules.persistent import catch, end_persistent, place_of
from scathe.rules.stats import NONE
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.attacks import part_of
from scathe.table import records
from scathe.table.board import folded
from scathe.table.commands.base import RollingCommand, SceneCommand, Targeted, Timed, listing
from scathe.table.conditions import condition_named, has_value, set_condition
from scathe.table.durations import duration_in_words, expire
from scathe.table.joining import settle
from scathe.table.play import Play
from scathe.table.records import SECONDS_IN_A_ROUND, Member
from scathe.table.rolling import OneOffs, described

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
            target.effects = tuple(each for each in target.effects if not (each.is_condition and each.name == name))
            set_condition(play, target, name, self.value, timed=duration is not None)
            if duration:
                target.effects += (records.Effect(name, duration=duration, is_condition=True),)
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
            state = fighter.state
            if self.value and self.type:
                self._catch(play, fighter.who, self.type)
                continue
            for place in reversed(range(state.persistent_count)):
                if self.type in (None, DAMAGE_TYPES[state.persistent[place].type]):
                    end_persistent(play.dice, fighter, place)

    def _catch(self, play: Play, who: int, damage_type: str) -> None:
        fighter, kind = play.fight.fighters[who], DAMAGE_TYPES.index(damage_type)
        written = parse_dice(Harm.read({"name": "-", "persistent": {damage_type: self.value}}).persistent[damage_type])
        count, sides, flat = sum(count for count, _ in written.groups), dict(written.groups), written.flat
        if count and not play.rules.hit_points:
            label = f"persistent {damage_type}"
            count, flat = 0, max(play.dice.total(label, roll_part(play.dice, NONE, part_of(label, written))), 1)
        state = fighter.state
        if (place := place_of(state, kind)) != NONE:
            state.persistent[place].count, state.persistent[place].flat = 0, 0  # So that a lower value replaces it.
        catch(play.dice, fighter, kind, count, max(sides.values()) if count else 0, flat, 1)
        if rounds := self.rounds or (self.minutes or 0) * 60 // SECONDS_IN_A_ROUND:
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
        play.heading(f"{listing(targets)}: {'the end of ' * self.end}{self.name}", *targets)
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
        wounds = list(target.wounds)
        if self.rename or self.remove:
            place = next((at for at, each in enumerate(wounds) if folded(each.name) == folded(self.name)), None)
            if place is None:
                raise unknown(f"wound of {target.name}", self.name, [each.name for each in wounds])
            mark, change = wounds[place].mark, -self.remove
            wounds[place : place + 1] = [] if self.remove else [records.Wound(mark, self.rename or self.name)]
            play.heading(f"{{}}: {self.name} is {'gone' if self.remove else f'now {self.rename}'}", target)
        else:
            usual = {"soak": "maimed", "true20": "wounded"}.get(play.ruleset.family, "bloodied")
            mark, change = condition_named(play.ruleset, self.mark or usual), 1
            wounds.append(records.Wound(mark, self.name))
            play.heading(f"{{}} has a wound: {self.name}", target)
        target.wounds = tuple(wounds)
        set_condition(play, target, mark, getattr(target.state, mark) + change)
