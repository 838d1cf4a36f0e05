"""Where the reading of one sentence has got to."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scathe.importers.abilities.parsing.reading import Reading, Scope
from scathe.importers.abilities.parsing.stated_outcomes import Outcome
from scathe.importers.abilities.scanning.sentences import Owner


class OpenBracket(NamedTuple):
    scope_outside: Scope
    clause_start_outside: int
    start: int


@dataclass
class SentenceState:
    """Each `start` is an index into the reading's outcomes."""

    reading: Reading
    owner: Owner
    is_passive: bool
    scope: Scope
    carried: Scope = "always"
    """The last result that was named before its outcomes. The next sentence may go on about it."""
    position: int = 0
    """The index of the token that is being read."""
    is_last: bool = False
    words: str = ""
    """The words just before that token."""
    previous: str = ""
    """The kind of the last token before those words."""
    subject: str = ""
    first_subject: str = ""
    sentence_start: int = 0
    clause_start: int = 0
    brackets: list[OpenBracket] = field(default_factory=list)
    duration: str = ""
    """A duration that came before the outcomes that it applies to."""
    only_if: str = ""
    """What the target must already be for the rest of the sentence to apply."""
    adds: bool = False
    """The clause has said `also` or `plus`."""
    offers_choice: bool = False
    """The last outcome followed `or`, so it must turn out to belong to another result."""
    needing_a_result: list[int] = field(default_factory=list)
    """Outcomes that make no sense unless they turn out to depend on the result of a check."""

    def start_clause(self) -> None:
        self.clause_start = len(self.reading.outcomes)

    @property
    def clause_has_outcomes(self) -> bool:
        return len(self.reading.outcomes) > self.clause_start

    def can_depend(self, outcome: Outcome) -> bool:
        """Whether the rules can make the outcome depend on a condition or a trait of the target's."""
        reading = self.reading
        if not outcome.is_harm:
            return outcome.kind in ("condition", "modifier", "healing", "temp_hp", "drain")
        adds = outcome.is_extra or self.adds or outcome.kind == "persistent"
        if reading.strikes and not reading.save:
            return adds and self.scope in ("always", "hit") and not reading.needs_both
        # Damage that falls on only some targets is not halved or doubled by a save.
        return adds and self.scope not in ("hit", "critical_hit") and not (reading.save and self.scope == "always")

    def rescope(self, scope: Scope, start: int) -> None:
        outcomes = self.reading.outcomes
        outcomes[start:] = [replace(outcome, scope=scope) for outcome in outcomes[start:]]

    def rescope_the_targets(self, scope: Scope, start: int) -> None:
        """Like `rescope`, but what the user gains stays as it is."""
        outcomes = self.reading.outcomes
        outcomes[start:] = [
            outcome if outcome.on_user else replace(outcome, scope=scope) for outcome in outcomes[start:]
        ]
