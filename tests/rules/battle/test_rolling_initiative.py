from hypothesis import given
from hypothesis import strategies as st

from scathe.dice.ledger import Ledger
from scathe.lab.simulation.setup import deploy
from scathe.rules.battle.rolling_initiative import roll_turn_order
from scathe.rules.dice import NONE
from scathe.rules.order import order_key
from tests.making import encounter, foe, hero


@given(foes=st.sampled_from([1, 7, 15, 16, 70]), random=st.randoms(use_true_random=True))
def test_a_fight_of_any_size_lines_up_by_initiative(foes, random):
    battle = deploy([encounter("soak", hero(), foe(count=foes))]).battles[0]
    roll_turn_order(Ledger(random.randrange), battle)
    fighters, order = battle.fight.fighters, [battle.fight.first]
    while (who := fighters[order[-1]].after) != NONE:
        order.append(who)
    assert order == [each.who for each in sorted(fighters, key=order_key)]
