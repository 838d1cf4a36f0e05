"""Each condition, effect and affliction of a combatant, with what it means, where it came from and when it ends."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from scathe.rules.dice import NONE
from scathe.rules.effects.definitions import IMMUNITY_KEY, SUSTAINING_KEY
from scathe.rules.powers.protecting import has_whole_shield
from scathe.rules.state import Effect, effects_of
from scathe.rules.state_in_words import persistent_of
from scathe.rules.stats import Save
from scathe.table.engine.game_time import duration_in_words, span
from scathe.table.engine.setting_conditions import conditions_on
from scathe.table.model.board import Board
from scathe.table.model.member import Member
from scathe.table.model.member_effects import is_named_effect, note_on
from scathe.table.model.scene import SECONDS_IN_A_ROUND
from scathe.table.views.condition_help import explanation
from scathe.table.views.status_text import shown_value
from scathe.wording import counted


class Badge(NamedTuple):
    """A condition, a type of persistent damage, an effect, or an affliction."""

    name: str
    value: int | None
    explanation: str
    lasts: str = ""
    """Where it came from and when it ends. This can name anyone, so players are not shown it."""
    kind: str = "condition"
    secret: bool = False

    @property
    def text(self) -> str:
        if self.kind == "immunity":
            return f"immune to {self.name}"
        if self.kind == "affliction":
            return f"{self.name} stage {self.value}" if self.value else f"{self.name} (onset)"
        return self.name if self.value is None else f"{self.name} {self.value}"


def badges_of(board: Board, member: Member) -> Iterator[Badge]:
    ruleset, state = board.ruleset, member.state
    for name, value in conditions_on(board, member).items():
        sources = [effect for effect in effects_of(state) if effect.condition.name == name]
        lasts = "; ".join(
            filter(None, (_source_in_words(board, member, effect, len(sources) > 1) for effect in sources))
        )
        yield Badge(name, shown_value(board, member, name, value), explanation(ruleset, name), lasts)
    if state.dead:
        return
    for (kind, severity), burn in zip(persistent_of(state).items(), state.persistent, strict=False):
        lasts = f"for at most {counted(burn.rounds_left, 'more round')}"
        yield Badge(f"persistent {kind}", severity, explanation(ruleset, "persistent"), lasts, "persistent")
    if board.stats(member).shield_bonus and not has_whole_shield(board.fighter_of(member)):
        yield Badge("shield broken", None, "It adds nothing and blocks nothing.", "until it is repaired", "gear")
    elif state.shield_raised:
        text = f"+{board.stats(member).shield_bonus} circumstance to AC."
        yield Badge("shield raised", None, text, "until the start of its next turn", "shield")
    if member.delay == "waiting":
        yield Badge("delaying", None, "Can act after any other turn.", "until its place comes round", "delay")
    if state.temp_hp:
        yield Badge("temporary HP", state.temp_hp, "Damage comes off these first.", kind="temp_hp")
    for effect in effects_of(state):
        if is_named_effect(effect) and not effect.rank:  # A wound is listed with the other wounds.
            yield _effect_badge(board, member, effect)


def _source_in_words(board: Board, member: Member, effect: Effect, is_one_of_several: bool = False) -> str:
    """Such as `2 from Nhak's Fear, until the end of Bran's next turn`."""
    ability = "" if is_named_effect(effect) else effect.name
    user = "" if effect.source in (NONE, member.id) else board.members[effect.source].name
    origin = f"{user}'s {ability}" if user and ability else user or ability
    value = str(effect.value) if is_one_of_several and effect.condition.valued and effect.value else ""
    against = "" if effect.versus == NONE else f"against {board.members[effect.versus].name}"
    origin = origin if not origin or origin.startswith("from ") else f"from {origin}"
    source = " ".join(filter(None, [value, origin, against]))
    return ", ".join(filter(None, [source, "until it is treated" if effect.rank else duration_in_words(board, effect)]))


def _effect_badge(board: Board, member: Member, effect: Effect) -> Badge:
    condition, note, lasts = effect.condition, note_on(member, effect), _source_in_words(board, member, effect)
    written = json.loads(condition.written or "{}")
    if condition.affliction:
        stage = 0 if effect.dormant else effect.value
        return Badge(effect.name, stage, _stage_in_words(effect, written["affliction"]["stages"]), lasts, "affliction")
    if condition.key == IMMUNITY_KEY:
        return Badge(effect.name, None, "It is immune to this user's next attempt.", lasts, "immunity")
    if condition.key == SUSTAINING_KEY:
        return Badge(effect.name, None, "It can use this again for one action.", lasts, "effect")
    text = " ".join([note.text if note else "", *(f"{phrase}." for phrase in written.get("phrases", ()))]).strip()
    return Badge(effect.name or condition.name, None, text, lasts, "effect", bool(note and note.secret))


def _stage_in_words(effect: Effect, stages: list[list[str]]) -> str:
    when = f"in {span(effect.next_save * SECONDS_IN_A_ROUND)}" if effect.next_save > 1 else "as its turn ends"
    if effect.dormant:
        return f"It does nothing yet, and takes effect {when}."
    save = Save(effect.condition.affliction[0].save).name.title()
    return f"Stage {effect.value} of {len(stages)}: {', '.join(stages[effect.value - 1])}. A {save} save is due {when}."
