"""Two fighters and dice that show given faces."""

from scathe.dice.ledger import Ledger
from scathe.rules.blows import strike
from scathe.rules.conditions import conditions_of
from scathe.rules.state import Blow, Fighter, copy_state, fresh_state
from scathe.rulesets import Ruleset, rules_of
from tests.making import encounter, foe, hero


class Arena:
    def __init__(self, rules, attack=None, target=None, attacker=None, **options):
        striker = hero(attack=[{"bonus": 10, "damage": "1d8", "type": "slashing"} | (attack or {})], **attacker or {})
        if isinstance(rules, Ruleset):
            made = encounter("pf2e-hp", striker, foe(**target or {})).under(rules.with_options(options))
        else:
            made = encounter(rules, striker, foe(**target or {}), options=options)
        self.rules = rules_of(made.ruleset)
        self.attacker, self.target = (
            Fighter(who, stats, copy_state(fresh_state(stats), 3)) for who, stats in enumerate(made.stats)
        )
        self.blow = Blow()

    def play(self, rule, *args, faces=()):
        """Run a rule, which must ask for exactly these faces."""
        waiting = list(faces)
        self.dice = Ledger(lambda sides: waiting.pop(0) - 1)
        rule(self.dice, self.rules, *args)
        assert not waiting
        return conditions_of(self.rules, self.target)

    def strike(self, *faces, earlier=0):
        self.attacker.state.attacks_made = earlier
        return self.play(strike, self.attacker, self.attacker.stats.attacks[0], self.target, self.blow, faces=faces)

    def damage(self, *faces):
        self.strike(*faces)
        return self.blow.damage
