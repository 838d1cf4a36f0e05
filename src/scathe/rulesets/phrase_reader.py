"""Turns an ability's phrases, such as `frightened 2`, into the outcomes that the rules apply."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from scathe.dice.notation import DiceSum
from scathe.errors import ScatheError, located, quoted
from scathe.roster import durations, phrases
from scathe.roster.attacks import Harm
from scathe.roster.phrases import Phrase, parse_phrase
from scathe.roster.powers import Affliction as WrittenAffliction
from scathe.roster.words import folded
from scathe.rules.damage_sources import Attack, Part
from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import (
    IMMUNITY,
    NO_CONDITION,
    UNTIL_ENDED,
    Affliction,
    Change,
    ChangeKind,
    Condition,
    Decay,
    Duration,
    Edge,
    Mark,
    Outcome,
    Proviso,
    Stage,
    UsedUp,
    key_of,
)
from scathe.rules.stats import Save
from scathe.rulesets.attack_builder import attack_of, part_of
from scathe.rulesets.conditions import bits_of, condition_named, modifying, parse_modifier
from scathe.rulesets.ruleset import EFFECTS, Ruleset
from scathe.rulesets.traits import highest_level_for, stopping_tags, trait_tags

_ONE = Part("", (), 1)
_ONE_ROUND = Duration(Edge.END, _ONE)
_USED_UP = {
    "attacks": UsedUp.BY_ATTACKING,
    "is attacked": UsedUp.BY_BEING_ATTACKED,
    "takes damage": UsedUp.BY_DAMAGE,
    "is healed": UsedUp.BY_HEALING,
    "parts": UsedUp.BY_PARTING,
}
_KEYWORDS = {
    "pushed": ChangeKind.PUSH,
    "pulled": ChangeKind.PULL,
    "escape": ChangeKind.ESCAPE,
    "release": ChangeKind.RELEASE,
    "sustain": ChangeKind.SUSTAIN,
}
_BY_DAMAGE = {
    "heal the damage dealt": ChangeKind.HEAL_BY_DAMAGE,
    "temp hp equal to the damage dealt": ChangeKind.TEMPORARY_HIT_POINTS_BY_DAMAGE,
}
_WOUND_MARKS = (Mark.HITS, Mark.INJURIES, Mark.BRUISED, Mark.BLOODIED)


@dataclass(frozen=True)
class PhraseReader:
    """Reads the phrases of one ability."""

    ruleset: Ruleset
    name: str
    traits: tuple[str, ...] = ()
    save: int = NONE
    dc: int = 0
    rupture: int = 0
    afflictions: Mapping[str, Change] = field(default_factory=dict)
    """Exposure to each of the combatant's afflictions, by its folded name."""
    has_no_user: bool = False
    """Whether durations count the owner's whole turns, as for an affliction's stage or a starting condition."""
    knows_damage: bool = False
    """Whether the rules record the damage that this ability deals, so that a phrase can depend on it."""

    def outcome(self, written: Iterable[str], halves: int = 0) -> Outcome:
        """Read the phrases of one degree. `halves` is the share of the ability's damage, unless a phrase sets it."""
        read, texts, changes = [], [], []
        for text in written:
            if folded(text) in self.afflictions:
                changes.append(self.afflictions[folded(text)])
                continue
            read.append(phrase := parse_phrase(text))
            texts.append(text)
            with located(f"the phrase {quoted(text)}"):
                changes += self._changes(phrase, text)
            if isinstance(phrase.meaning, phrases.DamageShare):
                halves = phrase.meaning.halves
        for_all = [phrase.meaning for phrase in read if not (phrase.only_if or phrase.on_user)]
        at_once = [part for part in for_all if isinstance(part, phrases.Damage) and not part.each_turn]
        # A change that depends on a condition which the target already has goes first. A change that lasts only while a
        # condition does goes last, since another phrase may give that condition.
        in_order = sorted(
            (*changes, *self._modifiers(texts)),
            key=lambda change: (not any(proviso.conditions for proviso in change.only_if), bool(change.duration.needs)),
        )
        return Outcome(halves, (self._blow(at_once),) if at_once else (), tuple(in_order))

    def _blow(self, damage: list[phrases.Damage]) -> Attack:
        direct: dict[str, DiceSum] = defaultdict(DiceSum)
        for part in damage:
            if not part.persistent:
                direct[part.type] += part.dice
        persistent = {part.type: str(part.dice) for part in damage if part.persistent}
        plus = {kind: str(dice) for kind, dice in direct.items()}
        harm = Harm.read({"name": self.name, "plus": plus, "persistent": persistent, "traits": self.traits})
        return replace(attack_of(self.ruleset, harm), damage_number=0)

    def _modifiers(self, texts: list[str]) -> Iterator[Change]:
        """Group the modifiers that begin and end together, so that each group takes one effect."""
        groups: dict[Phrase, list[str]] = defaultdict(list)
        for text in texts:
            if isinstance((phrase := parse_phrase(text)).meaning, phrases.Bonus | phrases.ExtraDamage):
                groups[replace(phrase, meaning=phrases.Keyword(""))].append(text)
        for phrase, group in groups.items():
            yield self._change(ChangeKind.GAIN, phrase, self.modifying(group))

    def modifying(self, texts: list[str]) -> Condition:
        """A condition that holds only the modifiers in these phrases. The list may be empty."""
        return replace(modifying(self.name, map(parse_modifier, texts)), written=self._as_json(texts))

    def _as_json(self, texts: list[str]) -> str:
        return json.dumps({"phrases": texts} | ({"traits": self.traits} if self.traits else {}))

    def _check(self, phrase: Phrase) -> None:
        match phrase.meaning:
            case phrases.DamageShare() if phrase.only_if:
                raise ScatheError("a share cannot depend on 'if'; give it a power of its own, with 'requires'")
            case phrases.Keyword(word) if word in _BY_DAMAGE and not self.knows_damage:
                raise ScatheError("only a power that makes no attack roll knows its damage; move the phrase to one")

    def _changes(self, phrase: Phrase, text: str) -> Iterator[Change]:
        self._check(phrase)
        match phrase.meaning:
            case phrases.Named() as named:
                yield from self._gain(phrase, named)
            case phrases.Removal(name, by):
                yield self._change(
                    ChangeKind.REMOVE, phrase, condition_named(self.ruleset, name), Part("", (), by or 0)
                )
            case phrases.Recharge(power):
                yield self._change(ChangeKind.RECHARGE, phrase, Condition(power, key_of(power)))
            case phrases.Healing(dice, temporary):
                kind = ChangeKind.TEMPORARY_HIT_POINTS if temporary else ChangeKind.HEAL
                yield self._change(
                    kind, phrase, NO_CONDITION, part_of("temporary Hit Points" if temporary else "healing", dice)
                )
            case phrases.Keyword(word) if word in _BY_DAMAGE:
                yield self._change(_BY_DAMAGE[word], phrase, NO_CONDITION)
            case phrases.Damage(each_turn=True) as damage:
                each_turn = Condition(
                    self.name, key_of(f"{self.name} {damage}"), damage_each_turn=(self._blow([damage]),)
                )
                yield self._change(ChangeKind.GAIN, phrase, replace(each_turn, written=self._as_json([text])))
            case phrases.Damage() as damage if phrase.only_if or phrase.on_user:
                yield replace(self._change(ChangeKind.DAMAGE, phrase, NO_CONDITION), damage=(self._blow([damage]),))
            case phrases.Keyword("immune"):
                yield self._change(ChangeKind.GAIN, phrase, IMMUNITY)
            case phrases.Keyword(word) if word in _KEYWORDS:
                yield self._change(_KEYWORDS[word], phrase, NO_CONDITION)

    def _gain(self, phrase: Phrase, named: phrases.Named) -> Iterator[Change]:
        # A creature that an ability makes unconscious still has Hit Points, so damage wakes it as it would a sleeper.
        condition = condition_named(self.ruleset, "asleep" if named.name == "unconscious" else named.name)
        if condition.rupture != self.rupture and condition.held:
            condition = replace(condition, rupture=self.rupture)
        value = _ONE
        if condition.valued and named.value:
            value = part_of(condition.name, named.value)
        elif condition.decay == Decay.WITH_ACTIONS and phrase.duration != durations.Duration():
            value = Part("", (), 0)
        if self._is_played(condition):
            yield replace(self._change(ChangeKind.GAIN, phrase, condition, value), up_to=named.up_to or 0)

    def _is_played(self, condition: Condition) -> bool:
        """Whether this family plays the condition. A stat block may name another family's wounds, which are ignored."""
        if condition.mark in _WOUND_MARKS:
            return condition.name in EFFECTS.get(self.ruleset.family, ())
        return self.ruleset.is_pathfinder or condition.mark not in (Mark.DOOMED, Mark.WOUNDED)

    def _change(self, kind: ChangeKind, phrase: Phrase, condition: Condition, amount: Part = _ONE) -> Change:
        return Change(
            kind,
            self.name,
            key_of(self.name),
            condition,
            amount,
            duration=self.duration(phrase.duration),
            dc=phrase.dc or self.dc,
            on_user=phrase.on_user,
            between_them=phrase.between_them,
            only_if=(self.proviso(phrase.only_if),) if phrase.only_if else (),
        )

    def proviso(self, written: phrases.Proviso) -> Proviso:
        needed = bits_of(self.ruleset, [written.name])
        if not needed and (written.by_this or written.at_least or written.name.upper() in Mark.__members__):
            raise ScatheError(f"nothing can depend on {written.name!r}; name a condition such as slowed")
        return Proviso(0 if needed else key_of(written.name), needed, written.at_least, written.by_this, written.absent)

    def lasting(self, written: str) -> Change:
        """An effect that does nothing but show that the ability lasts. `written` is a duration."""
        duration = self.duration(durations.parse_duration(written))
        return Change(
            ChangeKind.GAIN, self.name, key_of(self.name), self.modifying([]), _ONE, duration=duration, on_user=True
        )

    def duration(self, written: durations.Duration) -> Duration:
        if written == durations.Duration():
            return UNTIL_ENDED
        repeats_save = (written.until or "").startswith("saves")
        if repeats_save and self.save == NONE:
            raise ScatheError("there is no save to repeat; give the power 'save' and 'dc'")
        edge = Edge.END if self.has_no_user else Edge[written.edge.upper()]
        needed = [condition_named(self.ruleset, written.while_condition).name] if written.while_condition else []
        if needed and not bits_of(self.ruleset, needed):
            raise ScatheError(f"nothing can last while {needed[0]!r}; name a condition such as sickened or grabbed")
        return Duration(
            edge=edge if written.span else Edge.NEVER,
            count=part_of("duration", written.span.count) if written.span else _ONE,
            rounds_each=written.span.rounds_each if written.span else 0,
            on_targets_turn=written.on_targets_turn or self.has_no_user,
            sustained=written.sustained,
            used_up=_USED_UP.get(written.until or "", UsedUp.NEVER),
            repeats_save=self.save if repeats_save else NONE,
            dc_falls=written.until == "saves at a falling dc",
            needs=bits_of(self.ruleset, needed),
        )


def exposure_to(ruleset: Ruleset, written: WrittenAffliction, level: int) -> Change:
    """The change that exposes a target to an affliction. `level` is the level of the creature that inflicts it."""
    save, name = Save[written.save.upper()], written.name
    reader = PhraseReader(ruleset, name, written.traits, save, written.dc, has_no_user=True)
    with located(f"affliction {name!r}"):
        stages = tuple(Stage(reader.outcome(stage), _length_of(reader, stage)) for stage in written.stages)
    onset = durations.Duration(durations.parse_span(written.onset)) if written.onset else durations.Duration()
    affliction = Affliction(
        save=save,
        dc=written.dc,
        stages=stages,
        onset=reader.duration(onset),
        traits=trait_tags(written.traits),
        stopped_by=stopping_tags(written.traits),
        only_if=tuple(
            Proviso(key_of(trait), absent=trait in written.spares) for trait in (*written.only_for, *written.spares)
        ),
        is_poison="poison" in written.traits,
        virulent=written.is_virulent,
        highest_level=highest_level_for(written.traits, level),
    )
    longest = Duration(Edge.START, Part("", (), written.rounds)) if written.rounds else UNTIL_ENDED
    as_json = json.dumps({"affliction": written.as_table(), "level": level})
    condition = Condition(name, key_of(f"affliction {name}"), valued=True, affliction=(affliction,), written=as_json)
    return Change(ChangeKind.EXPOSE, name, key_of(name), condition, _ONE, duration=longest, dc=written.dc)


def condition_from(ruleset: Ruleset, name: str, as_json: str) -> Condition:
    """Rebuild a condition from the JSON in `Condition.written`."""
    written = json.loads(as_json)
    if "affliction" in written:
        return exposure_to(ruleset, WrittenAffliction.read(written["affliction"]), written["level"]).condition
    # Any save will do, since it belongs to a phrase's duration and not to its condition.
    reader = PhraseReader(ruleset, name, tuple(written.get("traits", ())), Save.FORTITUDE)
    changes = reader.outcome(written["phrases"]).changes
    return changes[0].condition if changes else reader.modifying([])


def _length_of(reader: PhraseReader, stage: Iterable[str]) -> Duration:
    lengths = (phrase.duration for phrase in map(parse_phrase, stage) if phrase.meaning == phrases.Keyword(""))
    return next(map(reader.duration, lengths), _ONE_ROUND)
