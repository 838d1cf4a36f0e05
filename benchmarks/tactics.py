"""What each kind of ability adds to its side's win rate, against the tactic `abilities = "damage"`."""

import random
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from benchmarks.measuring import SHARED, Row, unzipped
from scathe import Combatant, Encounter, built_in, compare, import_paths, load_ruleset
from scathe.library import heroes
from scathe.roster.damage_only import damage_only
from scathe.roster.words import folded

ENCOUNTERS = 24
_FIGHTS = 1500
_PARTY = ("fighter", "rogue", "cleric", "wizard")
_HOLDS = ("grab", "improvedgrab")
_KNOCKDOWNS = ("knockdown", "improvedknockdown")


def _with_skill(skill: str) -> Callable[[Combatant], Combatant]:
    return lambda who: _bare(who).changed(skills={skill: who.skills[skill]}) if skill in who.skills else _bare(who)


def _bare(who: Combatant) -> Combatant:
    return damage_only(who).changed(skills={})


def _with_riders(is_kept: Callable[[Combatant, str], bool]) -> Callable[[Combatant], Combatant]:
    def cut(who: Combatant) -> Combatant:
        bare = _bare(who)
        attacks = [
            attack.changed(on_hit=[*attack.on_hit, *(name for name in own.on_hit if is_kept(who, name))])
            for attack, own in zip(bare.attack, who.attack, strict=True)
        ]
        if attacks == list(bare.attack):
            return bare
        # Grab and Knockdown roll Athletics, so such a creature may Trip and Grapple as well.
        skills = {name: bonus for name, bonus in who.skills.items() if name == "athletics" and not who.affliction}
        return bare.model_copy(update={"attack": tuple(attacks), "affliction": who.affliction, "skills": skills})

    return cut


def _with_powers(is_kept: Callable[..., bool]) -> Callable[[Combatant], Combatant]:
    def cut(who: Combatant) -> Combatant:
        bare, riders = _bare(who), {folded(name) for attack in who.attack for name in attack.on_hit}
        kept = [power for power in who.power if is_kept(power) and folded(power.name) not in riders]
        powers = (*(power for power in bare.power if power.name not in {own.name for own in kept}), *kept)
        return bare.model_copy(update={"power": powers, "affliction": who.affliction}) if kept else bare

    return cut


KINDS: dict[str, Callable[[Combatant], Combatant]] = {
    "Demoralize": _with_skill("intimidation"),
    "Trip and Grapple": _with_skill("athletics"),
    "Feint": _with_skill("deception"),
    "Grab": _with_riders(lambda _, name: folded(name) in _HOLDS),
    "Knockdown": _with_riders(lambda _, name: folded(name) in _KNOCKDOWNS),
    "Afflictions": _with_riders(lambda who, name: name in {affliction.name for affliction in who.affliction}),
    "Reactive Strike and Ferocity": lambda who: _bare(who).model_copy(update={"reactions": who.reactions}),
    "Other reactions": _with_powers(lambda power: power.trigger not in (None, "aura", "other")),
    "Auras": _with_powers(lambda power: power.trigger == "aura"),
    "Saves against conditions": _with_powers(lambda power: not power.trigger and power.save and any(power.phrases())),
    "Help for their own side": _with_powers(lambda power: not power.trigger and power.affects in ("allies", "self")),
    "Everything": lambda who: who,
}


def _gain(encounter: Encounter, side: str) -> float:
    variants = {"damage": encounter.with_tactics(side, abilities="damage"), "all": encounter}
    return compare(variants, _FIGHTS, seed=1, threads=1).differences["all"][f"win_{side}"].value


def _encounter(party: Sequence[Combatant], foe: Combatant) -> Encounter:
    """Four against four of the party's level, which could go either way."""
    combatants = [*party, foe.model_copy(update={"count": 4, "side": "foes"})]
    return Encounter.read({"ruleset": load_ruleset("pf2e-hp"), "combatants": combatants})


def _party(classes: Sequence[str], level: int) -> list[Combatant]:
    return [built_in(f"{name} {level}") for name in classes]


def _row(what: str, gains: Sequence[float]) -> Row:
    return Row(f"{what} ({len(gains)} encounters)", f"{fmean(gains) * 100:+.1f} points (worst {min(gains) * 100:+.1f})")


def measure() -> Iterator[Row]:
    if not SHARED:
        return
    with unzipped(SHARED / "data/monster-core.zip") as folder:
        creatures = [who for who in import_paths([folder]).combatants if who.attack and 1 <= (who.level or 0) <= 20]
    draw = random.Random(1)
    draw.shuffle(creatures)
    for kind, cut in KINDS.items():
        having = (foe for who in creatures if (foe := cut(who)).model_dump() != _bare(who).model_dump())
        drawn = [foe for foe, _ in zip(having, range(ENCOUNTERS), strict=False)]
        yield _row(f"Foes: {kind}", [_gain(_encounter(_party(_PARTY, foe.level or 1), foe), "foes") for foe in drawn])
    parties = [(_party(draw.sample(heroes.classes(), 4), foe.level or 1), foe) for foe in creatures[: 2 * ENCOUNTERS]]
    yield _row("Ready heroes: everything", [_gain(_encounter(party, foe), "party") for party, foe in parties])
