"""The table's dice: typed, called out, asked for or rolled, and adjusted by the GM."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from scathe.dice.ledger import Ledger, Note, Roll, Term
from scathe.errors import located
from scathe.rules.dice import NONE
from scathe.rules.fight import Fight
from scathe.rules.numbers import ATTACKS, CHECKS_AGAINST_HARM, DAMAGE, DCS, NUMBERS_BY_WORD, Modifier, Number
from scathe.rules.powers.power_record import Affects, Power, Trigger
from scathe.rules.stats import Save
from scathe.table.model.board import Board
from scathe.table.rolls.answers import AMOUNTS, Answer, Ask, NeedsAnswerError, TypedDice
from scathe.table.rolls.declared_damage import whole_amount
from scathe.table.rolls.declared_totals import faces_behind
from scathe.table.rolls.overrides import forced_result
from scathe.table.rolls.roll_context import RollContext
from scathe.table.rolls.roll_options import OneOff, Rolling
from scathe.table.rolls.secret_modifiers import secret_names, unknown_to_roller
from scathe.table.rolls.secret_rolls import is_secret_amount, is_secret_reaction

_OF_A_BLOW = ATTACKS | Number.DEFENSE | DAMAGE | CHECKS_AGAINST_HARM
_CLOSED_BY_LABEL = {"DC": DCS, "damage": DAMAGE}
"""The `Number` that a total with this label is. Any other total is the number whose modifiers were last asked for."""
_SHARES = ("doubled", "halved")
DECISIONS = {"Shield Block": "shield_block", "Hero Points": "hero_points"}
"""The decisions to which a key of the command can say yes."""


class TableDice(Ledger):
    """Supplies each roll and decision that the rules ask for during one command.

    It takes the first of these that there is: an answer `kept` from an earlier try at the same command, a face or total
    that was `entered` with the command, a question to whoever the command says to ask, or a random roll.

    A total that is called out stands for the dice and for the modifiers that its caller knows of. So this class also
    follows each sum as the rules build it, to tell which terms the total already includes.
    """

    def __init__(
        self,
        board: Board,
        fight: Fight,
        random_below: Callable[[int], int],
        entered: Rolling,
        kept: Iterable[Answer] = (),
    ) -> None:
        super().__init__(random_below)
        self.board, self.entered, self.roll_context = board, entered, RollContext()
        self._fight, self._reaction_began = fight, False
        self.listener: Callable[[Note], None] | None = None
        """Called with each note before the note is recorded."""
        self.answers: list[Answer] = []
        self.passed_up: list[Ask] = []
        """Decisions that defaulted to no without being asked, and so can still be offered."""
        self.used: set[str | OneOff | tuple[str | None, str]] = set()
        """The numbers, decisions, modifiers and outcomes that came up. An outcome is its target's name and its key."""
        self.typed = TypedDice(entered.dice)
        self.choices_left = deque(entered.choices)
        self._kept: dict[Ask, deque[Answer]] = defaultdict(deque)
        for answer in kept:
            self._kept[answer.ask].append(answer)
        self._asks_everyone = any(name.casefold() == "all" for name in entered.ask)
        with located("ask"):
            asked = board.find_all(entered.ask) if entered.ask and not self._asks_everyone else []
        self._asked = {member.id for member in asked}
        self._one_offs = [
            (board.find(modifier.who).id if modifier.who else None, modifier) for modifier in entered.modifiers
        ]
        self._outcomes = {board.find(name).id: name for name in entered.outcomes}
        self._begin_sum()

    def _begin_sum(self) -> None:
        self._number = 0
        """The `Number` that is being summed."""
        self._modifiers_from = NONE
        """The index in `pending` at which its modifiers start."""
        self._unknown = 0
        """How much of those modifiers the roller does not know of."""
        self._added_on_top = {"extra"}
        """The labels of the terms that the roller does not know of, which are added to a called total."""
        self._offset = 0
        """By how much a called check is more than its faces and modifiers."""
        self._last_terms = 0
        """How many parts the latest term added to `pending`."""
        self._last_label = ""
        self._covered: set[str] = set()
        """The labels of the rolls and terms that a called amount already includes."""
        self._called: int | None = None
        """The latest called amount, which must not be doubled again."""

    def _is_reaction(self) -> bool:
        return self._reaction_began and self._fight.reacting

    def _is_commands_own(self, number: int) -> bool:
        """Whether this number belongs to the command's own blow, and not to a reaction or a rider that it set off."""
        is_side_effect = self.roll_context.is_side_effect and number & DAMAGE
        return not (is_side_effect or (self._is_reaction() and number & _OF_A_BLOW))

    def _entered_for(self, number: int, who: int) -> tuple[Modifier, ...]:
        """The command's modifiers that apply to this number of `who`.

        On damage or a DC, a modifier's `who` is the one who faces it. On any other number, it is the number's owner.
        """
        named = self.roll_context.target if number & (DAMAGE | DCS) else who
        found = [
            one_off
            for whose, one_off in self._one_offs
            if NUMBERS_BY_WORD[one_off.to] & number and whose in (None, named) and self._is_commands_own(number)
        ]
        self.used.update(found)
        return tuple(one_off.as_modifier() for one_off in found)

    def one_offs(self, number: int, who: int) -> tuple[Modifier, ...]:
        entered = self._entered_for(number, who)
        self._number, self._modifiers_from = number, len(self.pending)
        self._added_on_top |= {modifier.label for modifier in entered}
        if who == NONE:
            self._unknown = sum(modifier.amount for modifier in entered)
        else:
            member = self.board.members[who]
            self._unknown = unknown_to_roller(self.board, member, number, self.roll_context.target, entered)
            self._added_on_top |= secret_names(member)
        return entered

    def note(self, label: str, who: int, value: int) -> None:
        self.note_about(label, who, value, "")

    def note_about(self, label: str, who: int, value: int, name: str) -> None:
        if self.listener:
            self.listener(Note(label, who, int(value), name))
        super().note_about(label, who, value, name)
        self._reaction_began |= label == "reacts"

    def roll(self, label: str, who: int, count: int, sides: int) -> int:
        if label in self._covered:
            return 0
        roll = self._roll_check if Ask(label, who, count, sides).is_check else self._roll_amount
        return roll(label, who, count, sides)

    def _roll_check(self, label: str, who: int, count: int, sides: int) -> int:
        terms = sum(part.value for part in self.pending if isinstance(part, Term))
        modifier = 0 if label == "explosion" else terms - self._unknown
        save = label.lower() if label.upper() in Save.__members__ else ""
        ask = Ask("save" if save else label, who, count, sides, modifier, save)
        answer = self._answer(ask)
        faces = answer.faces
        if answer.total is not None:
            faces = faces_behind(ask, answer.total, faces)
            self._offset += answer.total - modifier - sum(faces)
        return self._record(Roll(label, who, sides, faces))

    def _roll_amount(self, label: str, who: int, count: int, sides: int) -> int:
        damage_context, (start, on_top) = self.roll_context.damage_context, self._flat_part(label)
        critical, doubled = (
            (damage_context.is_critical_hit, damage_context.doubles(label)) if damage_context else (False, False)
        )
        flat = sum(part.value for part in self.pending[start:]) - sum(part.value for part in on_top)
        is_secret = is_secret_amount(label, who, self.roll_context)
        ask = Ask(label, who, count, sides, flat, critical=critical, doubled=doubled, gm_only=is_secret)
        answer, self._modifiers_from = self._answer(ask), NONE
        if answer.total is None:
            return self._record(Roll(label, who, sides, answer.faces))
        if answer.one_roll:
            amount = answer.total
        else:
            amount = whole_amount(ask, answer.total, damage_context)
            if damage_context and damage_context.is_one_roll(label):
                # If the attack is rerolled into a critical hit, this total is then doubled as its faces would be.
                self.answers[-1] = replace(answer, one_roll=True)
            self._covered |= damage_context.labels_included(label) if damage_context else {label}
            self._called = (self._called or 0) + amount
        self.pending[start:] = [*on_top, Term(label, amount)]
        self._last_terms = 0
        return amount - ask.modifier

    def _flat_part(self, label: str) -> tuple[int, list[Roll | Term]]:
        """Where the terms that go with these dice start, and those of them that a called total leaves out."""
        has_own_term = self._last_label in (label, "severity", "higher DC")
        own_from = len(self.pending) - (self._last_terms if has_own_term else 0)
        on_top = [part for part in self.pending[own_from:] if part.label == "extra"]
        damage_context = self.roll_context.damage_context
        if self._modifiers_from == NONE or (damage_context and not damage_context.is_first_type(label)):
            return own_from, on_top
        unknown = [part for part in self.pending[self._modifiers_from : own_from] if part.label in self._added_on_top]
        if displaced := self._unknown - sum(part.value for part in unknown):
            unknown.append(Term("not stacking", displaced))
        return self._modifiers_from, [*unknown, *on_top]

    def _record(self, roll: Roll) -> int:
        self.pending.append(roll)
        self._last_terms = 0
        return roll.value

    def _answer(self, ask: Ask) -> Answer:
        kept = self._kept[replace(ask, modifier=0)]
        answer = kept.popleft() if kept else None
        if answer is None or answer.is_blank:
            is_asked = self._asks_everyone or (ask.who in self._asked and not ask.gm_only)
            if is_asked and not self.typed.covers(ask):
                raise self._stop_for(ask)
            answer = self.typed.answer(ask, self.pick)
        self.answers.append(answer)
        return answer

    def _stop_for(self, ask: Ask) -> NeedsAnswerError:
        """The error that stops the command. It carries the answers so far, and the kept ones that are still unused."""
        return NeedsAnswerError(ask, self.answers, [answer for kept in self._kept.values() for answer in kept])

    def term(self, label: str, value: int) -> int:
        if label in self._covered:
            value, self._called = 0, 0
        elif self._called is not None and label == "at least 1":
            value = 0
        elif self._called is not None and label in _SHARES:
            if label == "doubled":
                value -= self._called
            self._called = None
        before = len(self.pending)
        value = super().term(label, value)
        self._last_terms, self._last_label = len(self.pending) - before, label
        return value

    def total(self, label: str, value: int) -> int:
        number = _CLOSED_BY_LABEL.get(label, self._number & ~DAMAGE)
        if number == DCS and not self._number & DCS:
            value += sum(self.term(added.label, added.amount) for added in self._entered_for(DCS, NONE))
        value += super().term("as called", self._offset)
        for word, forced in self.entered.override.items():
            if NUMBERS_BY_WORD[word] & number and self._is_commands_own(number):
                value += super().term("by the GM", forced - value)
                self.used.add(word)
        self._begin_sum()
        return super().total(label, max(value, 0) if label in AMOUNTS else value)

    def result(self, label: str, value: int) -> int:
        name = self._outcomes.get(self.roll_context.target)
        outcome = self.entered.outcomes[name] if name else self.entered.outcome
        is_side_effect = self.roll_context.is_side_effect and label == "row"
        if outcome is None or is_side_effect or (self._is_reaction() and label != "degree"):
            return value
        forced = forced_result(self.board, self.roll_context.target, outcome, label, value)
        if forced is None:
            return value
        self.used.add((name, label))
        if forced != value and label != "threat":
            self.note("overruled", self.roll_context.target, 0)
        return forced

    def choose(self, label: str, who: int, usual: bool) -> bool:
        ask, key = self._decision(label, who, usual), DECISIONS.get(label, "")
        kept = self._kept[ask]
        self.used.add(key)
        if self.choices_left:
            chosen = self.choices_left.popleft()
        elif kept:
            chosen = kept.popleft().chosen
        elif key and getattr(self.entered, key):
            chosen = True
        elif self.entered.usual_choices:
            chosen = usual
        elif self.entered.ask_choices:
            raise self._stop_for(ask)
        else:
            chosen = False
        if not (chosen or self.entered.ask_choices or self.entered.usual_choices):
            self.passed_up.append(ask)
        self.answers.append(Answer(label, who, chosen=chosen))
        return super().choose(label, who, chosen)

    def _decision(self, label: str, who: int, usual: bool) -> Ask:
        stats = self.board.stats(self.board.members[who])
        power = next((stats.powers[index] for index in stats.triggered if stats.powers[index].name == label), None)
        if power is None:
            # The GM may block with no reaction left, or against an area. A player may not.
            return Ask(label, who, gm_only=label == "Shield Block" and not usual)
        against = self._would_fall_on(power, who)
        is_secret = is_secret_reaction(self.board, power, who, against, self.roll_context)
        return Ask(label, who, against=against, gm_only=is_secret)

    def _would_fall_on(self, power: Power, who: int) -> int:
        if power.affects == Affects.SELF or power.trigger & (Trigger.FIGHT_STARTS | Trigger.DIES):
            return NONE
        if power.trigger == Trigger.AURA:
            return self._fight.turn
        return NONE if self.roll_context.actor == who else self.roll_context.actor

    def picked_degree(self, target: int) -> str | None:
        """The result of a save that the GM picked for this target, where no save is rolled."""
        name = self._outcomes.get(target)
        outcome = self.entered.outcomes[name] if name else self.entered.outcome
        self.used.add((name, "degree"))
        return outcome.degree if outcome else None
