"""Uploads that have been read but not yet kept, so that the GM can see what they hold."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from scathe.encounters import read_encounter
from scathe.errors import ScatheError, located
from scathe.files import MAX_BYTES, toml_in
from scathe.importers import Imported, import_data
from scathe.importers.folders import is_litter
from scathe.library import identity
from scathe.roster.combatant import Combatant
from scathe.roster.values import with_plain_keys
from scathe.rulesets import Ruleset
from scathe.rulesets.loading import house_rules
from scathe.table import PreparedFight

_MAX_BATCHES, _MAX_FILES, _MAX_BYTES_IN_ALL = 3, 5_000, 8 * MAX_BYTES


@dataclass
class Upload:
    name: str
    data: bytes
    imported: Imported = field(default_factory=Imported)
    plan: PreparedFight | None = None
    ruleset: Ruleset | None = None


def read_upload(name: str, data: bytes, assume: Mapping[str, Any] | None = None) -> Upload:
    """Combatants, an encounter, or house rules. Nothing in it can cause a file to be opened."""
    upload = Upload(name, data)
    if is_litter(name):
        return upload
    table: dict[str, Any] = {}
    stem, _, suffix = name.rpartition(".")
    if suffix.lower() == "toml":
        with suppress(ScatheError):  # The importer says what is wrong with it.
            table = with_plain_keys(toml_in(data))
    try:
        with located(name):
            if table.keys() & {"extends", "family"}:
                upload.ruleset = house_rules(table, stem)
                return upload
            upload.imported = import_data(name, data, assume)
            if "rules" in table and not upload.imported.refusals:
                upload.plan = PreparedFight.of(read_encounter(table, folder=None, name=stem))
    except ScatheError as refusal:
        upload.imported.refusals.append(str(refusal))
    return upload


@dataclass
class Batch:
    uploads: list[Upload] = field(default_factory=list)

    @property
    def combatants(self) -> list[Combatant]:
        return [each for upload in self.uploads for each in upload.imported.combatants]

    @property
    def repeated(self) -> list[str]:
        """The names that several combatants have."""
        return [name.title() for name, times in Counter(map(identity, self.combatants)).items() if times > 1]

    @property
    def refusals(self) -> list[str]:
        return [each for upload in self.uploads for each in upload.imported.refusals]

    @property
    def plans(self) -> list[PreparedFight]:
        return [upload.plan for upload in self.uploads if upload.plan]

    @property
    def rulesets(self) -> list[Ruleset]:
        return [upload.ruleset for upload in self.uploads if upload.ruleset]

    def one_of_each(self, places: Iterable[int] | None = None) -> list[Combatant]:
        """Of those at these places, or of all: the last of each name or, of a hero, the one of the highest level."""
        wanted = None if places is None else set(places)
        best: dict[str, Combatant] = {}
        for place, each in enumerate(self.combatants):
            earlier = best.get(identity(each), each)
            is_outgrown = each.is_hero and (each.level or 0) < (earlier.level or 0)
            if (wanted is None or place in wanted) and not is_outgrown:
                best[identity(each)] = each
        return list(best.values())

    def add(self, upload: Upload) -> None:
        others = [each for each in self.uploads if (each.name, each.data) != (upload.name, upload.data)]
        if len(others) >= _MAX_FILES or sum(len(each.data) for each in others) > _MAX_BYTES_IN_ALL:
            limits = f"{_MAX_FILES:,} files or {_MAX_BYTES_IN_ALL // 2**20} MB"
            raise ScatheError(f"that is more than {limits} at once; bring them in smaller lots")
        self.uploads = [*others, upload]


class Batches:
    def __init__(self) -> None:
        self._batches: LRUCache[str, Batch] = LRUCache(_MAX_BATCHES)

    def begin(self) -> str:
        key = secrets.token_hex(6)
        self._batches[key] = Batch()
        return key

    def __getitem__(self, key: str) -> Batch:
        if key not in self._batches:
            raise ScatheError("those files are no longer at hand; drop or paste them again")
        return self._batches[key]
