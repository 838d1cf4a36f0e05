"""What a creature's rule elements do to one of its Strikes."""

from scathe.dice.notation import DiceSum
from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.formulas import holds
from scathe.importers.formats.foundry.rule_elements import RuleElements
from scathe.importers.json_access import Table, keyword, table, whole
from scathe.importers.text.damage_lines import Part, part
from scathe.roster import words

_OWNERS = ("melee", "action", "effect")
"""The items whose rules count. What gear does is in a creature's printed numbers already."""


class DamageRules:
    def __init__(self, actor: Actor) -> None:
        self._elements = RuleElements(actor)
        # A box that the sheet has ticked stands for a circumstance, such as the first hit of a round.
        self._elements.switch_on_options(toggles=False)
        self.applied: set[Item] = set()
        """The items whose damage has been added to some Strike."""
        self.unplayed: list[str] = []
        """Notes on the rules that are not played and that no ability's text describes."""

    def changed(self, strike: Item, is_ranged: bool, parts: list[Part]) -> list[Part]:
        """The Strike's damage with the rules that hold on every hit. Its first direct roll is the one they alter."""
        options, selectors = _options(strike, is_ranged), _selectors(strike, is_ranged)
        parts = sorted(parts, key=lambda roll: roll.persistent or roll.splash)
        for key in ("DamageDice", "FlatModifier"):
            for item, rule in self._elements.active(key, options, selectors):
                if item.type not in _OWNERS or keyword(item.name).startswith("sneak attack"):
                    continue
                if parts and not rule.get("critical") and self._apply(item, rule, parts):
                    self.applied.add(item)
                elif item.type != "action":
                    self.unplayed.append(f"{item.name} (a rule that changes its damage)")
        return parts

    def traits(self, strike: Item, is_ranged: bool) -> list[str]:
        """The materials and qualities, such as ghost touch, that rules add."""
        return words.qualities_among(
            keyword(rule, "value")
            for _, rule in self._elements.active("AdjustStrike")
            if keyword(rule, "mode") == "add" and holds(rule.get("definition"), _options(strike, is_ranged))
        )

    def _apply(self, item: Item, rule: Table, parts: list[Part]) -> bool:
        """Change `parts` as the rule says, and say whether its numbers could be worked out."""
        if override := table(rule, "override"):
            parts[0] = self._overridden(parts[0], override, item)
            return True
        category, kind = keyword(rule, "category", "damageCategory"), keyword(rule, "damageType")
        count, sides = self._elements.number(rule.get("diceNumber"), item), _sides(rule)
        flat = self._elements.number(rule.get("value"), item)
        if count and (sides := sides or _main_die(parts[0])[1]):
            dice = f"{count}d{sides}"
        elif flat and flat > 0:
            dice = str(flat)
        elif flat and parts[0].dice.groups:
            parts[0] = parts[0]._replace(dice=parts[0].dice + DiceSum(flat=flat))
            return True
        else:
            return False
        kind = "precision" if category == "precision" else kind or parts[0].type
        parts.append(part(dice, kind, category))
        return True

    def _overridden(self, main: Part, override: Table, item: Item) -> Part:
        count, sides = _main_die(main)
        count, sides = self._elements.number(override.get("diceNumber"), item) or count, _sides(override) or sides
        dice = DiceSum(((count, sides), *main.dice.groups[1:]), main.dice.flat) if count and sides else main.dice
        return part(str(dice), keyword(override, "damageType") or main.type)


def _main_die(roll: Part) -> tuple[int, int]:
    return roll.dice.groups[0] if roll.dice.groups else (0, 0)


def _sides(rule: Table) -> int | None:
    return whole(keyword(rule, "dieSize").removeprefix("d"))


def _options(strike: Item, is_ranged: bool) -> set[str]:
    category = "unarmed" if "unarmed" in strike.traits else "simple"
    own = ["ranged" if is_ranged else "melee", f"slug:{strike.slug}", f"id:{strike.id}", f"category:{category}"]
    return {f"item:{option}" for option in (*own, *(f"trait:{trait}" for trait in strike.traits))}


def _selectors(strike: Item, is_ranged: bool) -> set[str]:
    """Foundry's names for this Strike's damage roll."""
    reach = "ranged" if is_ranged else "melee"
    unarmed = ["unarmed"] if "unarmed" in strike.traits else []
    owners = ("strike", reach, f"{reach}-strike", strike.id, strike.slug, *unarmed)
    return {"damage", *(f"{owner}-damage" for owner in owners)}
