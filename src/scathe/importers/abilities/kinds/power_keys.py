"""Writes what was understood of an ability, its `Reading`, as the keys of a power."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scathe.dice.notation import DiceSum, parse_dice
from scathe.importers.abilities.parsing.reading import Reading, Scope, UnreadableError
from scathe.importers.abilities.parsing.stated_outcomes import Outcome, phrases
from scathe.importers.abilities.parsing.target_clauses import reach
from scathe.importers.json_access import Table
from scathe.importers.text.damage_lines import harm_keys, part
from scathe.roster import words

_DEGREES: tuple[Scope, ...] = ("critical_success", "success", "failure", "critical_failure")
_PLAYED_TRAITS = (
    *("mental", "poison", "incapacitation", "attack", "flourish", "move", "manipulate", "concentrate", "nonlethal"),
    *("melee", "precision", "worse-on-critical"),
    *("arcane", "divine", "occult", "primal"),
)


def power_keys(reading: Reading, traits: Iterable[str]) -> Table:
    """The keys of the power, except its name, its cost, and any Strikes."""
    keys: Table = reach(reading) | reading.limit
    stated = [*traits, *reading.traits]
    kept = [*keys["traits"], *words.qualities_among(stated), *(trait for trait in stated if _is_played(trait))]
    kept = [trait for trait in kept if trait != "poison" or not _poisons_only_in_part(reading)]
    keys |= {"traits": list(dict.fromkeys(kept)), "requires": list(reading.requires), "largest": reading.largest}
    keys |= {"trigger": reading.trigger, "damaged_by": list(reading.damaged_by), "reduces": reading.reduces}
    if reading.is_self_inflicted:
        keys |= {"affects": "self", "targets": None}
    elif reading.helps_allies:
        keys["affects"] = "allies"
    elif not (reading.has_check or reading.requires or reading.in_the_aura) and all(
        own.on_user for own in reading.outcomes
    ):
        keys |= {"affects": "self", "targets": None}
    return {key: value for key, value in keys.items() if value or key == "recharge"}


def _poisons_only_in_part(reading: Reading) -> bool:
    """Immunity to poison must then not stop the whole power. It still stops poison damage and a venom."""
    kinds = {outcome.kind for outcome in reading.outcomes}
    types = {outcome.name for outcome in reading.outcomes if outcome.is_harm}
    return bool(types - {"poison", ""}) and not kinds & {"condition", "modifier"}


def _is_played(trait: str) -> bool:
    return trait in _PLAYED_TRAITS or trait.startswith("worse-for-")


def check_keys(reading: Reading) -> Table:
    """The save, the damage and the phrases of each degree."""
    always = reading.following("always")
    by_degree = {degree: reading.following(degree) for degree in _DEGREES}
    has_shares = any(outcome.kind == "share" and outcome.amount != "no" for outcome in reading.outcomes)
    harm = [outcome for outcome in always if outcome.is_harm and not (outcome.note or outcome.only_if)]
    is_halved = any(outcome.kind == "share" and outcome.amount == "half" for outcome in reading.outcomes)
    if (reading.is_basic or is_halved) and not harm:
        harm = _take_damage_of_a_failure(reading, by_degree)
    elif reading.skill:
        harm = []
    elif harm and reading.save and not (reading.is_basic or has_shares):
        harm = _harm_without_a_basic_save(reading, harm, by_degree)
    elif has_shares and not harm:
        by_degree["critical_failure"] = _doubled(by_degree["critical_failure"])
    follows_something = reading.rides_on or {"hit", "two hits", "holding"} & {*reading.requires}
    if (
        not reading.save
        and any(outcome.is_extra for outcome in harm[:1])
        and not (reading.requires and follows_something)
    ):
        raise UnreadableError
    if reading.save and not (harm or any(by_degree.values())):
        raise UnreadableError  # Nothing depends on the save, so something has been misread.
    keys = _harm_keys(harm) | {
        "effects": phrases(outcome for outcome in always if outcome not in harm and outcome.kind != "share")
    }
    if reading.save or reading.skill:
        keys |= {"save": reading.save, "dc": reading.dc, "skill": reading.skill, "against": reading.against}
        keys["dc_higher_for"] = dict(reading.dc_higher_for)
        for degree, outcomes in by_degree.items():
            if harm and has_shares and not reading.is_basic and not any(stated.kind == "share" for stated in outcomes):
                outcomes = [Outcome("share", amount="no" if "success" in degree else "full"), *outcomes]
            keys[degree] = phrases(outcome for outcome in outcomes if harm or outcome.kind != "share")
    keys["counts_as"] = reading.counts_as if reading.skill else None
    return {key: value for key, value in keys.items() if value}


def _harm_without_a_basic_save(
    reading: Reading, harm: list[Outcome], by_degree: dict[Scope, list[Outcome]]
) -> list[Outcome]:
    """The text gives damage and a save, and does not say how the one depends on the other."""
    if reading.rides_on or reading.has_own_result or any(outcome.is_harm for outcome in by_degree["failure"]):
        return []
    reading.leave_out("how the save changes the damage, which is played as for a basic save")
    return harm


def _take_damage_of_a_failure(reading: Reading, by_degree: dict[Scope, list[Outcome]]) -> list[Outcome]:
    """In `a basic save or take 8d6 damage`, that damage is the power's own, to be halved and doubled."""
    if not any(outcome.is_harm for outcome in reading.outcomes):
        reading.leave_out("the damage of its basic save")
    harm = [
        outcome for outcome in by_degree["failure"] if outcome.is_harm and not (outcome.is_extra or outcome.only_if)
    ]
    taken = {outcome.key: outcome.amount for outcome in harm}
    if not reading.is_basic and any(
        taken.get(own.key, own.amount) != own.amount for own in by_degree["critical_failure"]
    ):
        raise UnreadableError  # A critical failure has dice of its own, which are no share of these.
    for degree in ("failure", "critical_failure"):
        by_degree[degree] = [outcome for outcome in by_degree[degree] if outcome.key not in taken]
    return harm


def _doubled(outcomes: list[Outcome]) -> list[Outcome]:
    """Spell out `double damage`, where the damage is that of a failure and not the power's own."""
    if not any(outcome.kind == "share" and outcome.amount == "double" for outcome in outcomes):
        raise UnreadableError
    return [
        Outcome("damage", outcome.name, _twice(outcome.amount)) if outcome.kind == "damage" else outcome
        for outcome in outcomes
    ]


def on_a_critical_hit(damage: Outcome) -> Outcome:
    """The second rider that doubles this damage. Persistent damage does not add up, so it needs a larger amount."""
    return replace(damage, amount=_twice(damage.amount)) if damage.kind == "persistent" else damage


def _twice(dice: str) -> str:
    parsed = parse_dice(dice)
    return str(DiceSum(tuple((2 * count, sides) for count, sides in parsed.groups), 2 * parsed.flat))


def _harm_keys(harm: list[Outcome]) -> Table:
    return harm_keys(part(outcome.amount, outcome.name, outcome.kind) for outcome in harm)


def strike_keys(reading: Reading, attacks: list[Table]) -> Table:
    """The Strikes of an activity, with what each adds on a hit."""
    strike = first_strike(reading.strikes, attacks)
    on_hit, on_critical = (
        [as_extra(_as_total(outcome, strike), strike) for outcome in reading.following(scope)]
        for scope in ("hit", "critical_hit")
    )
    # The Strike's own damage doubles on a critical hit, and so does extra damage that has no other amount for one.
    harm = [
        outcome
        for outcome in on_hit
        if outcome.kind == "damage"
        or (outcome.is_harm and outcome.is_extra and outcome.phrase() in phrases(on_critical))
    ]
    if any(outcome.kind == "share" or (outcome.kind == "damage" and not outcome.is_extra) for outcome in on_hit):
        raise UnreadableError
    keys = _harm_keys(harm) | {
        "strikes": _with_known_dice(reading, strike),
        "strike_bonus": reading.strike_bonus,
        "combined": reading.combined,
        "success": phrases(outcome for outcome in on_hit if outcome not in harm),
        "failure": phrases(as_extra(outcome, strike) for outcome in reading.following("miss")),
        "critical_failure": phrases(outcome for outcome in reading.following("miss") if outcome.name == "release"),
        "critical_success": phrases(
            outcome for outcome in on_critical if outcome.key not in [extra.key for extra in harm]
        ),
        "effects": phrases(outcome for outcome in reading.following("always") if outcome.on_user),
    }
    counted = {} if reading.counts_as is None else {"counts_as": reading.counts_as}
    return {key: value for key, value in keys.items() if value} | counted


def _with_known_dice(reading: Reading, strike: Table) -> list[str]:
    """An extra die is of the weapon's size, so such an activity keeps to one weapon."""
    if not any(outcome.kind == "dice" for outcome in reading.outcomes):
        return list(reading.strikes)
    if len(set(reading.strikes)) > 1:
        raise UnreadableError
    return [strike["name"]] * len(reading.strikes)


def _as_total(outcome: Outcome, strike: Table) -> Outcome:
    """In `if it hits, it deals 4d12+16 piercing damage`, those dice take the place of the Strike's own."""
    is_total = outcome.kind == "damage" and not outcome.is_extra and outcome.name == strike.get("type")
    return replace(outcome, kind="total") if is_total and "+" in outcome.amount else outcome


def both_hit_keys(reading: Reading, attacks: list[Table]) -> Table:
    """The check and the phrases of what follows when both Strikes hit."""
    strike = first_strike(reading.strikes, attacks)
    outcomes = [
        replace(as_extra(outcome, strike), scope="always" if outcome.scope == "hit" else outcome.scope)
        for outcome in reading.outcomes
        if outcome.scope != "critical_hit" and not (outcome.on_user and outcome.scope == "always")
    ]
    return check_keys(replace(reading, outcomes=outcomes, requires=("two hits",), rides_on=reading.strikes))


def strikes_among(attacks: list[Table], names: Sequence[str]) -> list[Table]:
    """The Strikes with these names. `any`, `melee` and `ranged` stand for all of that kind."""
    return [
        attack
        for attack in attacks
        if {attack["name"], "any", "ranged" if "ranged" in attack["traits"] else "melee"} & {*names}
    ]


def first_strike(names: tuple[str, ...], attacks: list[Table]) -> Table:
    return next(iter(strikes_among(attacks, names)), attacks[0])


def as_extra(outcome: Outcome, strike: Table) -> Outcome:
    """Extra damage of no stated type is of the Strike's type, and a new total is the Strike's damage plus the rest."""
    amount = outcome.amount
    if outcome.kind == "total":
        total, usual = parse_dice(amount), parse_dice(strike.get("damage", 0))
        if len(total.groups) != 1 or len(usual.groups) != 1:
            raise UnreadableError
        (count, sides), (usual_count, usual_sides) = total.groups[0], usual.groups[0]
        if sides != usual_sides or count <= usual_count:
            raise UnreadableError
        amount = str(DiceSum(((count - usual_count, sides),), total.flat - usual.flat))
    elif outcome.kind == "dice":
        if not (groups := parse_dice(strike.get("damage", 0)).groups):
            raise UnreadableError
        amount = f"{amount}d{groups[0][1]}"
    elif outcome.kind != "damage" or outcome.name:
        return outcome
    return Outcome("damage", strike.get("type", ""), amount, is_extra=True)
