"""How a side fights when it is simulated."""

from typing import Annotated, Literal

from scathe.roster.values import Flag, Value, one_of

_Targeting = Literal["focus", "random", "weakest"]
_Attacks = Literal["first", "best"]
_Heal = Literal["never", "down", "hurt"]
_Abilities = Literal["all", "damage"]
_Flee = Literal["never", "half", "last"]

Targeting = Annotated[_Targeting, one_of("targeting", _Targeting)]


class Tactics(Value):
    """A side's tactics. `Encounter.tactics_of` fills in those whose default depends on the encounter."""

    targeting: Targeting | None = None
    """Whom to attack. A combatant's own `targeting` comes first."""
    attacks: Annotated[_Attacks, one_of("choice of attack", _Attacks)] | None = None
    """Strike with the first attack that can harm the target, or with the best for that target."""
    heal: Annotated[_Heal, one_of("time to heal", _Heal)] = "hurt"
    """Heal an ally who is down, or also one who is badly hurt."""
    finish_fallen: Flag = False
    """Keep striking a victim who is down until it is dead."""
    flee: Annotated[_Flee, one_of("time to flee", _Flee)] = "never"
    """Give up the field once half of the side is down, or when only its last is left."""
    abilities: Annotated[_Abilities, one_of("choice of abilities", _Abilities)] = "all"
    """Use every ability, or keep to damage and healing so as to see what the rest is worth."""
