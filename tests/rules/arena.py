"""Small fights for tests of the rules, played with dice that show given faces."""

from scathe.dice.ledger import Ledger, Note
from scathe.rules.actions import make_attack, use_power
from scathe.rules.blows import strike
from scathe.rules.dice import NONE
from scathe.rules.fight import Blow, Fight, Fighter, connect
from scathe.rules.order import link
from scathe.rules.reinforcements import begin_with_conditions
from scathe.rules.state import MAX_EFFECTS, copy_state, fresh_state
from scathe.rules.state_in_words import conditions_of
from scathe.rules.turns import end_turn, give_turn, start_turn
from scathe.rulesets import Ruleset, rules_of
from scathe.rulesets.repertoire import action_of
from tests.making import encounter, foe, hero


class Scene:
    """The combatants act in listed order, and it is the first one's turn."""

    def __init__(self, made, faces=()):
        self.encounter, self.rules, self.blow = made, rules_of(made.ruleset), Blow()
        self.fighters = [
            Fighter(who, stats, copy_state(fresh_state(stats), 3, MAX_EFFECTS), made.sides.index(combatant.side))
            for who, (combatant, stats) in enumerate(zip(made.combatants, made.stats, strict=True))
        ]
        self.fight = Fight(self.rules, self.fighters, round=1, turn=0)
        connect(self.fight)
        for fighter in self.fighters:
            link(self.fight, fighter, NONE)
        self._roll(lambda dice: [begin_with_conditions(dice, self.fight, fighter) for fighter in self.fighters], faces)

    def _roll(self, rule, faces):
        """Runs a rule, which must ask for exactly these faces."""
        waiting = list(faces)
        self.dice = Ledger(lambda sides: waiting.pop(0) - 1)
        rule(self.dice)
        assert not waiting

    def run(self, rule, *args, faces=()):
        """Runs a rule that takes the whole fight."""
        self._roll(lambda dice: rule(dice, self.fight, *args), faces)

    def conditions(self, fighter):
        return conditions_of(self.rules, fighter)

    def notes(self):
        """The labels of what the last rule noted."""
        return [entry.label for entry in self.dice.entries if isinstance(entry, Note)]

    def attack(self, attacker, target, *faces):
        """A Strike with all that it sets off. Returns the target's conditions."""
        self.run(make_attack, attacker, attacker.stats.attacks[0], target, self.blow, faces=faces)
        return self.conditions(target)

    def use(self, user, name, targets, *faces):
        """One of the user's powers, or else a common action. Returns the first target's conditions."""
        own = [power for power in user.stats.powers if power.name == name]
        power = own[0] if own else action_of(self.encounter.ruleset, self.encounter.combatants[user.who], name)
        targets = targets if isinstance(targets, list) else [targets]
        self.run(use_power, user, power, [target.who for target in targets], len(targets), self.blow, faces=faces)
        return self.conditions(targets[0])

    def next_turn(self, *faces, times=1):
        def rule(dice):
            for _ in range(times):
                fighter = self.fighters[self.fight.turn]
                end_turn(dice, self.fight, fighter)
                start_turn(dice, self.fight, self.fighters[give_turn(dice, self.fight, fighter.after)])

        self._roll(rule, faces)


def scene(*combatants, rules="pf2e-hp", faces=()):
    """A `Scene`, followed by each of its fighters."""
    made = Scene(encounter(rules, *combatants), faces)
    return made, *made.fighters


class Arena(Scene):
    """One attacker and one target. Each method returns the target's conditions."""

    def __init__(self, rules, attack=None, target=None, attacker=None, **options):
        striker = hero(attack=[{"bonus": 10, "damage": "1d8", "type": "slashing"} | (attack or {})], **attacker or {})
        if isinstance(rules, Ruleset):
            made = encounter("pf2e-hp", striker, foe(**target or {})).under(rules.with_options(options))
        else:
            made = encounter(rules, striker, foe(**target or {}), options=options)
        super().__init__(made)
        self.attacker, self.target = self.fighters

    def play(self, rule, *args, faces=()):
        """Runs a rule that takes only the rules in force."""
        self._roll(lambda dice: rule(dice, self.rules, *args), faces)
        return self.conditions(self.target)

    def run(self, rule, *args, faces=()):
        super().run(rule, *args, faces=faces)
        return self.conditions(self.target)

    def strike(self, *faces, earlier=0):
        self.attacker.state.attacks_made = earlier
        return self.run(strike, self.attacker, self.attacker.stats.attacks[0], self.target, self.blow, faces=faces)

    def damage(self, *faces):
        self.strike(*faces)
        return self.blow.damage
