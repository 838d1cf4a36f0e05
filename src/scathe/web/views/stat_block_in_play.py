"""A combatant's stat block during a fight: its numbers as they stand, and the command behind each button."""

import re
from collections.abc import Hashable, Iterator
from typing import Literal, NamedTuple

from scathe.dice.ledger import blank_dice
from scathe.importers.abilities.stated_rolls import StatedCheck, StatedDice
from scathe.roster import powers as written
from scathe.rules.dice import NONE
from scathe.rules.effects.modifiers import modifier
from scathe.rules.powers.limits import is_ready, target_qualifies, user_qualifies
from scathe.rules.powers.power_record import Affects, Check, Power
from scathe.rules.powers.protecting import has_whole_shield
from scathe.rules.powers.resolving import skill_bonus
from scathe.rules.tags import DAMAGE_TYPES
from scathe.rulesets.skills import Skill
from scathe.table.engine.power_lookup import Usable, held_by
from scathe.table.model.board import Board
from scathe.table.views.cards import Card
from scathe.table.views.current_numbers import attack_bonus_now
from scathe.web.services.usable_powers import usable_actions
from scathe.web.views.ability_wording import power_in_words
from scathe.web.views.chosen_attack import Aim
from scathe.web.views.power_form import modifiers_that_apply
from scathe.web.views.stat_block_layout import Entry, layout_on
from scathe.web.views.uses import Uses
from scathe.web.views.wording import signed

_Press = Literal["rolls a d20", "sends", "opens a form"]
_NAMES_AN_AREA = re.compile(r"\b(burst|cone|emanation|line|radius|each creature|all creatures|creatures (with)?in)\b")


class Button(NamedTuple):
    command: dict[str, object]
    press: _Press
    """Only a command whose first roll is a d20 can use the boxes for real dice."""
    is_ready: bool = True
    """One that is not ready can still be pressed, because the GM has the last word."""
    helps_an_ally: bool = False
    """The target is let go afterwards, so that the next Strike does not fall on a friend."""


class InPlay:
    """The stat block of `card`, whose buttons act on the target of `aim`."""

    def __init__(self, board: Board, card: Card, aim: Aim) -> None:
        assert aim.target
        self.card, self.layout = card, layout_on(board, card.member)
        self._board, self._aim, self._member, self._target = board, aim, card.member, aim.target.member
        self._fighter = board.fighter_of(card.member)

    @property
    def numbers(self) -> dict[str, object]:
        return {self.card.defense.label: self.card.defense.value} | self.numbers_besides_defense

    @property
    def numbers_besides_defense(self) -> dict[str, object]:
        """Its hit points, or the modifier of its Soak or Toughness check if it rolls one."""
        card = self.card
        if card.guard is None:
            return {"HP": f"{card.hp} of {card.max_hp}"}
        return {} if self._board.rules.thresholds else {card.guard.label: signed(card.guard.value)}

    @property
    def text_buttons_key(self) -> Hashable:
        """All that the buttons of the abilities that are only text depend on."""
        return self.layout, self._member.name, self._target.name, self._aim.is_chosen

    @property
    def can_raise_a_shield(self) -> bool:
        is_whole = self._fighter.stats.shield_bonus and has_whole_shield(self._fighter)
        return bool(is_whole) and not self._member.state.shield_raised

    def bonus(self, skill: Skill) -> int:
        return skill.bonus + self._modifier(skill.number)

    def _modifier(self, number: int) -> int:
        return modifier(blank_dice(), self._board.rules, self._fighter, number)

    def summary(self, entry: Entry) -> str:
        """A power's summary has its DC or attack bonus as conditions now leave it."""
        if not isinstance(entry.written, written.Power):
            return entry.summary
        power, changes = self._power(entry), {}
        if power.check == Check.SAVE:
            changes = {"dc": power.dc + self._modifier(power.number)}
        elif power.check == Check.ATTACK:
            changes = {"bonus": attack_bonus_now(self._board, self._member, power.attack).value}
        if all(getattr(entry.written, key) == value for key, value in changes.items()):
            return entry.summary
        return power_in_words(self._board.ruleset, entry.written.model_copy(update=changes))

    def _power(self, entry: Entry) -> Power:
        return self._fighter.stats.powers[entry.number - 1]

    def uses_of_slot(self, slot: str) -> Uses:
        return self._uses(list(self.layout.who.slots).index(slot))

    def uses(self, entry: Entry) -> Uses | None:
        pool = self._power(entry).pool if entry.kind == "power" else NONE
        return None if pool == NONE else self._uses(pool)

    def _uses(self, index: int) -> Uses:
        pool = self._fighter.stats.pools[index]
        return Uses(pool.name, pool.size, min(self._member.state.spent[index], pool.size))

    def is_recharging(self, entry: Entry) -> bool:
        return entry.kind == "power" and bool(
            self._power(entry).recharges and self._member.state.waits[entry.number - 1]
        )

    def check(self, skill: Skill) -> Button:
        return Button({"do": "check", "target": self._member.name, "check": skill.name}, "rolls a d20")

    def use(self, entry: Entry) -> Button:
        user, target = self._member.name, self._target.name
        if isinstance(entry.written, written.Power):
            command = {"do": "power", "user": user, "power": entry.number}
            return self._button(command, Usable(entry.written, self._power(entry)))
        if entry.kind == "attack":
            attack = {"do": "attack", "attacker": user, "target": target, "attack": entry.number}
            return Button(attack | self._aim.options, "rolls a d20")
        if entry.kind == "affliction":
            return Button({"do": "affliction", "target": target, "name": entry.name, "source": user}, "rolls a d20")
        return Button({"do": "ability", "user": user, "ability": entry.name}, "sends")

    def form(self, entry: Entry) -> Button:
        """The form for a power, where its targets, dice and outcomes can be chosen."""
        command = {"do": "power", "user": self._member.name, "power": entry.number}
        return self._form(command | self._aim.options)

    def _form(self, command: dict[str, object]) -> Button:
        """Only a target that the GM chose is ticked, since a guess would take a press to undo."""
        return Button(command | {"targets": [self._target.name] if self._aim.is_chosen else []}, "opens a form")

    def common_actions(self) -> Iterator[tuple[Usable, int | None, Button]]:
        """Each action that its conditions allow, with the bonus of its skill check if it has one."""
        board, fighter = self._board, self._fighter
        has_a_companion = any(board.master_of(other) == self._member.id for other in board.present())
        for usable in usable_actions(board, self._member):
            power = usable.power
            if user_qualifies(board.rules, fighter, power.requires) and (
                has_a_companion or power.affects != Affects.COMPANION
            ):
                command: dict[str, object] = {"do": "action", "user": self._member.name, "action": power.name}
                yield usable, self._skill_bonus(power), self._button(command, usable)

    def _skill_bonus(self, power: Power) -> int | None:
        if power.check != Check.SKILL:
            return None
        return skill_bonus(blank_dice(), self._board.rules, self._fighter, power, self._target.id)

    def _button(self, command: dict[str, object], usable: Usable) -> Button:
        """A power is used at once if it is clear whom it falls on. Otherwise its form opens."""
        power, aim, rules = usable.power, self._aim, self._board.rules
        ready = is_ready(self._fighter, power) and user_qualifies(rules, self._fighter, power.requires)
        saves_first = power.check == Check.SAVE and not (power.attack.harms or power.heals)
        rolls_a_d20 = saves_first or power.check in (Check.ATTACK, Check.STRIKES, Check.SKILL)
        press: _Press = "rolls a d20" if rolls_a_d20 else "sends"
        if self._needs_no_target(power):
            return Button(command, press, ready)
        if not self._suits_the_target(power):
            return self._form(command | aim.options)._replace(is_ready=ready)
        modifiers = [modifier.as_table() for modifier in modifiers_that_apply(usable.written, aim.one_offs)]
        command |= aim.options if power.check in (Check.ATTACK, Check.STRIKES) else {}
        command |= {"targets": [self._target.name], "modifiers": modifiers}
        ready = ready and target_qualifies(rules, self._fighter, power, self._board.fighter_of(self._target))
        return Button(command, press, ready, helps_an_ally=self._target.side == self._member.side)

    def _needs_no_target(self, power: Power) -> bool:
        """It falls on its user, on a companion, on all allies, or on those whom the user holds."""
        if power.affects == Affects.ALLIES:
            return power.targets > 1 and not power.attack.harms
        if power.affects == Affects.ENEMIES:
            return power.requires.holding and 0 < len(held_by(self._board, self._member)) <= power.targets
        return True

    def _suits_the_target(self, power: Power) -> bool:
        """It is for one creature of the target's side. One that both heals and harms suits whoever was chosen."""
        is_for_one = not power.area and (power.targets == 1 or bool(power.strikes or power.split))
        is_for_that_side = (self._target.side == self._member.side) == (power.affects == Affects.ALLIES)
        return is_for_one and (is_for_that_side or (self._aim.is_chosen and power.heals and power.attack.harms))

    def stated_check(self, entry: Entry, stated: StatedCheck) -> Button:
        """The target rolls against a DC in the text of an ability that is not played."""
        in_the_text = [] if entry.has_borrowed_dc else [check for check in entry.rolls.checks if check.check]
        command: dict[str, object] = {"do": "check", "check": stated.check, "dc": stated.dc}
        if stated in in_the_text:
            command = self.use(entry).command | {"check": in_the_text.index(stated) + 1}
        if stated.check is None or _NAMES_AN_AREA.search(entry.text):
            return self._form(command)
        return Button(command | {"targets": [self._target.name]}, "rolls a d20")

    def stated_dice(self, entry: Entry, stated: StatedDice) -> Button:
        """Dice in the text of an ability that is not played. Only the GM knows who takes its damage."""
        if stated.damage_type not in DAMAGE_TYPES:
            return Button({"do": "roll", "amount": stated.dice, "name": entry.name}, "sends")
        if stated.is_persistent:
            return self._form(
                {"do": "condition", "name": "persistent", "type": stated.damage_type, "value": stated.dice}
            )
        damage: dict[str, object] = {
            "do": "damage",
            "amount": stated.dice,
            "type": stated.damage_type,
            "name": entry.name,
        }
        basic = next((check for check in entry.rolls.checks if check.is_basic and check.check), None)
        return self._form(damage | ({"save": basic.check, "dc": basic.dc} if basic else {}))
