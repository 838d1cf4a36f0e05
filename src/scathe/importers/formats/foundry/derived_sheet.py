"""The attributes and proficiency ranks that Foundry works out each time it opens a character's sheet."""

import operator
from collections.abc import Callable, Iterable, Iterator, Set

from scathe.importers.builder.class_features import Features
from scathe.importers.formats.foundry.actor import SAVES, Actor, Item, slug
from scathe.importers.formats.foundry.rule_elements import RuleElements
from scathe.importers.json_access import Table, at, keyword, keywords, table, tables, text, whole
from scathe.library.arithmetic import SKILL_ATTRIBUTES, modifier_of, proficiency
from scathe.library.features import is_known_feature

_ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
_SKILLS_BY_OLDER_KEY = {skill[:3]: skill for skill in SKILL_ATTRIBUTES}
_SKILLS_BY_OLDER_KEY |= {"itm": "intimidation", "prf": "performance"}
_ARMOR_CATEGORIES = ("unarmored", "light", "medium", "heavy")
_WEAPON_CATEGORIES = ("unarmed", "simple", "martial", "advanced")
_CHANGES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
"""The ways in which a rule can change a number, in the order that Foundry applies them."""


class Sheet:
    def __init__(self, actor: Actor) -> None:
        self.actor, self.level = actor, actor.level or 0
        self.class_ = next(iter(actor.of_type("class")), None)
        self.armor = next((item for item in actor.of_type("armor") if _is_worn(item)), None)
        class_name = self.class_.name if self.class_ else text(actor.system, "details.class")
        self.features = Features.of((item.name for item in actor.of_type("feat", "action")), class_name, self.level)
        # Effects and conditions are what happened to be on the character when it was exported.
        self.elements = RuleElements(actor, ignoring=("effect", "condition"))
        self.elements.options |= set(self._options())
        self.elements.switch_on_options(toggles=False)
        self._set_attributes()
        self._set_ranks()
        self._apply_changes()

    def number(self, path: str) -> int:
        return self.elements.known.get(f"actor.{path}", 0)

    def attribute(self, name: str) -> int:
        return self.number(f"abilities.{name}.mod")

    @property
    def attributes(self) -> dict[str, int]:
        return {name: self.attribute(name) for name in _ATTRIBUTES}

    def proficiency(self, path: str) -> int:
        return proficiency(self.number(f"{path}.rank"), self.level)

    @property
    def armor_category(self) -> str:
        return self.armor.armor_category if self.armor else "unarmored"

    def modifiers(self, selectors: Iterable[str], options: Set[str] = frozenset()) -> Iterator[tuple[Table, int]]:
        """The flat modifiers to any of `selectors` that always apply, each with its value."""
        wanted = set(selectors)
        for item, rule in self.elements.active("FlatModifier", options, wanted):
            if is_known_feature(item.name):  # The built-in ability adds its own modifiers.
                continue
            if keyword(rule, "type") == "ability":
                yield rule, self.attribute(keyword(rule, "ability"))
            elif value := self.elements.number(rule.get("value"), item):
                yield rule, value

    def bonus(self, selectors: Iterable[str], item_bonus: int = 0, options: Set[str] = frozenset()) -> int:
        found = [(keyword(rule, "type"), value) for rule, value in self.modifiers(selectors, options)]
        return stacked(
            [("item", item_bonus), *(modifier for modifier in found if modifier[0] not in ("ability", "proficiency"))]
        )

    def _options(self) -> Iterator[str]:
        yield f"armor:category:{self.armor_category}"
        if self.features.has("rage"):
            yield "self:effect:rage"
        for item in self.actor.of_type("class", "ancestry", "heritage", "background", "feat"):
            is_feature = keyword(item.system, "category", "featType").endswith("feature")
            yield f"{'feature' if is_feature else item.type}:{item.slug}"
            yield from (
                f"{rule['rollOption']}:{text(rule, 'selection')}" for rule in item.rules if "rollOption" in rule
            )

    def _set_attributes(self) -> None:
        stored = table(self.actor.system, "abilities")
        is_boosted = at(self.actor.system, "build.abilities.manual") is False
        if stored and not is_boosted:
            values = {name: float(_stored_modifier(table(stored, name))) for name in _ATTRIBUTES}
        else:
            values = dict.fromkeys(_ATTRIBUTES, 0.0)
            for name, step in self._boosts():
                if name in values:
                    # From +4 on, a boost counts half.
                    values[name] += step / 2 if step > 0 and values[name] >= 4 else step
            if (apex := self._apex()) in values:
                values[apex] = max(values[apex] + 1, 4)
        self.elements.known |= {f"actor.abilities.{name}.mod": int(value) for name, value in values.items()}

    def _boosts(self) -> Iterator[tuple[str, int]]:
        for item in self.actor.of_type("ancestry") + self.actor.of_type("background"):
            alternate = keywords(item.system, "alternateAncestryBoosts")
            boosts = alternate or [_chosen(boost) for boost in tables(item.system, "boosts")]
            flaws = [] if alternate else [_chosen(flaw) for flaw in tables(item.system, "flaws")]
            yield from ((name, -1) for name in flaws + keywords(item.system, "voluntary.flaws"))
            yield from ((name, 1) for name in boosts + keywords(item.system, "voluntary.boost"))
        yield self.key_attribute, 1
        by_level = table(self.actor.system, "build.attributes.boosts", "build.abilities.boosts")
        for level in by_level:
            if (whole(level) or 0) <= self.level:
                yield from ((name, 1) for name in keywords(by_level, level))

    @property
    def key_attribute(self) -> str:
        chosen = _chosen(table(self.class_.system, "keyAbility")) if self.class_ else ""
        return chosen or keyword(self.actor.system, "details.keyability")

    def _apex(self) -> str:
        worn = (item for item in self.actor.items if at(item.system, "apex.selected"))
        from_item = next((keyword(item.system, "apex.attribute") for item in worn), "")
        return from_item or keyword(self.actor.system, "build.attributes.apex")

    def _set_ranks(self) -> None:
        system, class_ = self.actor.system, self.class_.system if self.class_ else {}
        ancestry = next((ancestry.system for ancestry in self.actor.of_type("ancestry")), {})
        self.elements.known["actor.attributes.ancestryhp"] = whole(ancestry, "hp") or 0
        self.elements.known["actor.attributes.classhp"] = whole(class_, "hp") or 0
        self._raise("perception", whole(class_, "perception"))
        self._raise("spellcasting", whole(class_, "spellcasting"))
        self._raise(self.features.class_, 1)
        for group in ("savingThrows", "attacks", "defenses"):
            for name, rank in table(class_, group).items():
                self._raise(name, whole(rank))
        for group in ("martial", "proficiencies.attacks", "proficiencies.defenses", "saves"):
            for name, entry in table(system, group).items():
                self._raise(name, whole(entry, "rank"))
        for item in self.actor.items:
            for name, entry in table(item.system, "subfeatures.proficiencies").items():
                self._raise(name, whole(entry, "rank"))
            for skill in keywords(item.system, "trainedSkills"):
                self._raise(skill, 1)
        for name, entry in table(system, "skills").items():
            self._raise(_SKILLS_BY_OLDER_KEY.get(name, name), whole(entry, "rank"))

    def _raise(self, name: str, rank: int | None) -> None:
        path = f"{_rank_path(slug(name))}.rank"
        self.elements.known[f"actor.{path}"] = max(self.number(path), rank or 0)

    def _apply_changes(self) -> None:
        """Apply the rules that change a number on the sheet, such as a proficiency rank."""
        rules = list(self.elements.active("ActiveEffectLike"))
        for mode, change in _CHANGES.items():
            for item, rule in rules:
                value = self.elements.number(rule.get("value"), item) if keyword(rule, "mode") == mode else None
                if value is not None:
                    path = _present_path(text(rule, "path"))
                    self.elements.known[f"actor.{path}"] = change(self.number(path), value)


def stacked(modifiers: Iterable[tuple[str, int]]) -> int:
    """Add them up. Only the best bonus and the worst penalty of each type count, but all untyped ones do."""
    by_type: dict[str, list[int]] = {}
    for kind, value in modifiers:
        by_type.setdefault(kind.replace("untyped", ""), [0]).append(value)
    return sum(max(values) + min(values) if kind else sum(values) for kind, values in by_type.items())


def _rank_path(name: str) -> str:
    if name in SAVES:
        return f"saves.{name}"
    if name in SKILL_ATTRIBUTES:
        return f"skills.{name}"
    if name in _ARMOR_CATEGORIES:
        return f"proficiencies.defenses.{name}"
    if name in _WEAPON_CATEGORIES or name.startswith("weapon-"):
        return f"proficiencies.attacks.{name}"
    others = {"perception": "perception", "spellcasting": "proficiencies.spellcasting"}
    return others.get(name, f"proficiencies.classDCs.{name}")


def _present_path(written: str) -> str:
    """A rule's path as the present layout has it."""
    path = written.removeprefix("system.").removeprefix("data.")
    if path.startswith("martial."):
        return f"{_rank_path(path.split('.')[1])}.rank"
    if path.startswith("skills.") and (skill := _SKILLS_BY_OLDER_KEY.get(path.split(".")[1])):
        return f"skills.{skill}.rank"
    return path.replace("attributes.perception", "perception")


def _chosen(boost: Table) -> str:
    choices = keywords(boost, "value")
    return keyword(boost, "selected") or (choices[0] if len(choices) == 1 else "")


def _stored_modifier(attribute: Table) -> int:
    modifier = whole(attribute, "mod")
    return modifier_of(whole(attribute, "value") or 10) if modifier is None else modifier


def _is_worn(armor: Item) -> bool:
    return armor.armor_category != "shield" and at(armor.system, "equipped.inSlot", "equipped.value") is True
