"""An actor's rule elements, as they stand when a fight begins."""

import re
from collections.abc import Iterator, Set
from typing import Any

from scathe.importers.formats.foundry.actor import Actor, Item
from scathe.importers.formats.foundry.formulas import evaluate, holds
from scathe.importers.json_access import Table, keyword, table, tables, text, texts, whole
from scathe.roster.words import folded

_INJECTED = re.compile(r"\{(item|actor)\|([^{}]*)\}")
"""A reference inside a rule, such as `{item|id}`."""


class RuleElements:
    def __init__(self, actor: Actor, ignoring: tuple[str, ...] = ()) -> None:
        """`ignoring` names the types of item whose rules do not count."""
        self.options = {
            f"self:level:{actor.level}",
            "hp-percent:100",
            *(f"self:trait:{trait}" for trait in actor.traits),
        }
        self.known = {"actor.level": actor.level or 0}
        """The numbers that formulas may draw on."""
        self._by_key: dict[str, list[tuple[Item, Table]]] = {}
        for item in actor.items:
            if item.type not in ignoring and item.rules and _is_in_use(item):
                for rule in item.rules:
                    self._by_key.setdefault(keyword(rule, "key"), []).append((item, rule))

    def switch_on_options(self, toggles: bool = True) -> None:
        """Set the roll options that are always on, and with `toggles` those that the sheet has ticked."""
        for _, rule in self.active("RollOption"):
            is_toggle = bool(rule.get("toggleable")) and not rule.get("alwaysActive")
            if rule.get("value", not is_toggle) is True and (toggles or not is_toggle):
                option = keyword(rule, "option")
                self.options |= {option, f"{option}:{keyword(_suboption(rule))}"}

    def active(
        self, key: str, more_options: Set[str] = frozenset(), selectors: Set[str] | None = None
    ) -> Iterator[tuple[Item, Table]]:
        """The rules of one kind that apply (to any of `selectors`), with references such as `{item|id}` filled in."""
        for item, written in self._by_key.get(key.lower(), ()):
            if selectors is None or self._selects(written, item, selectors):
                rule = self._filled(written, item)
                if holds(rule.get("predicate"), self.options | more_options):
                    yield item, rule

    def number(self, formula: Any, item: Item) -> int | None:
        own = {"item.level": whole(item.system, "level"), "item.badge.value": whole(item.system, "badge")}
        return evaluate(formula, self.known | {name: value for name, value in own.items() if value is not None})

    def _selects(self, rule: Table, item: Item, selectors: Set[str]) -> bool:
        named = self._filled(texts(rule, "selector"), item)
        return not selectors.isdisjoint([*named, *map(keyword, named)])  # An id among them keeps its capitals.

    def _filled(self, value: Any, item: Item) -> Any:
        if isinstance(value, dict):
            return {key: self._filled(inner, item) for key, inner in value.items() if key != "choices"}
        if isinstance(value, list):
            return [self._filled(inner, item) for inner in value]
        if isinstance(value, str):
            present = value.replace("flags.system.", "flags.pf2e.")
            return _INJECTED.sub(lambda reference: self._referent(reference[1], reference[2], item), present)
        return value

    def _referent(self, owner: str, path: str, item: Item) -> str:
        if owner == "actor":
            return str(self.known.get(f"actor.{path}", ""))
        if path in ("id", "_id"):
            return item.id
        flag, _, rest = path.partition("rulesSelections.")[2].partition(".")
        choices = [rule for rule in item.rules if keyword(rule, "key") == "choiceset"]
        chosen = next((rule for rule in choices if rule.get("flag", flag) == flag), {})
        # A roll option with suboptions is a choice too, filed under its own name.
        options = (_suboption(rule) for rule in item.rules if folded(text(rule, "option")) == folded(flag))
        return (
            text(chosen, f"selection.{rest}".strip("."))
            or text(item.flags, path.removeprefix("flags.pf2e."))
            or next(options, "")
        )


def _suboption(rule: Table) -> str:
    return text(rule, "selection") or next(map(text, tables(rule, "suboptions")), "")


def _is_in_use(item: Item) -> bool:
    """Whether the item's rules apply. Those of gear that is stowed or not invested do not."""
    carried = table(item.system, "equipped")
    if "carryType" not in carried or item.type == "weapon":
        return True
    if carried.get("invested") is False:
        return False
    wanted = "held" if keyword(item.system, "usage").startswith("held") or item.type == "shield" else "worn"
    return keyword(carried, "carryType") == wanted and carried.get("inSlot") is not False
