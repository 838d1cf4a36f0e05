"""The attributes, proficiencies and features in a Pathbuilder export."""

from scathe.errors import ScatheError
from scathe.importers.builder.class_features import Features
from scathe.importers.json_access import Table, listed, table, text, texts, whole
from scathe.library.arithmetic import modifier_of, proficiency
from scathe.roster.words import folded


class Sheet:
    def __init__(self, build: Table) -> None:
        self.build, self.level = build, whole(build, "level") or 0
        self.feats = [feat for feat in listed(build, "feats") if isinstance(feat, list) and feat]
        names = [text(feat[0]) for feat in self.feats] + texts(build, "specials")
        self.features = Features.of(names, folded(text(build, "class")), self.level)

    def attribute(self, name: str) -> int:
        score = whole(self.build, f"abilities.{name}")
        if score is None:
            raise ScatheError(f"abilities: the score {name!r} is missing; export the character again")
        return modifier_of(score)

    def rank(self, name: str) -> int:
        """The proficiency rank, from 0 to 4. The export holds twice that."""
        return (whole(self.build, f"proficiencies.{name}") or 0) // 2

    def proficiency(self, name: str) -> int:
        return proficiency(self.rank(name), self.level)

    def total(self, name: str, attribute: str, item_bonus: int = 0) -> int | None:
        if whole(self.build, f"proficiencies.{name}") is None:
            return None
        bonuses = {kind: whole(value) or 0 for kind, value in table(self.build, f"mods.{name.title()}").items()}
        return self.proficiency(name) + self.attribute(attribute) + sum(({"ItemBonus": item_bonus} | bonuses).values())
