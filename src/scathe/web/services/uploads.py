"""Uploads that have been read but not yet kept, so that the GM can see what they hold."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from scathe.encounters import read_encounter
from scathe.errors import ScatheError, located
from scathe.files import MAX_BYTES, toml_in
from scathe.importers import Imported, import_data, with_companions_joined
from scathe.importers.folders import is_litter
from scathe.roster.combatant import Combatant
from scathe.roster.values import with_plain_keys
from scathe.rulesets import Ruleset, preset_names
from scathe.rulesets.loading import house_rules
from scathe.table import PreparedFight
from scathe.table.storage.library import without_lower_levels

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
                upload.ruleset = _with_a_name_of_its_own(house_rules(table, stem))
                return upload
            upload.imported = import_data(name, data, assume)
            if "rules" in table and not upload.imported.refusals:
                upload.plan = PreparedFight.of(read_encounter(table, folder=None, name=stem))
    except ScatheError as refusal:
        upload.imported.refusals.append(str(refusal))
    return upload


def _with_a_name_of_its_own(ruleset: Ruleset) -> Ruleset:
    """A preset that was changed and downloaded still has the preset's name, which house rules may not take."""
    return ruleset.changed(name=f"My {ruleset.name}") if ruleset.name.casefold() in preset_names() else ruleset


@dataclass
class Batch:
    uploads: list[Upload] = field(default_factory=list)

    @property
    def combatants(self) -> list[Combatant]:
        read = [combatant for upload in self.uploads for combatant in upload.imported.combatants]
        return with_companions_joined(read)

    @property
    def outgrown(self) -> list[str]:
        """The names of the heroes who are also in the batch at a higher level."""
        newest = self.newest()
        return [combatant.name for index, combatant in enumerate(self.combatants) if index not in newest]

    @property
    def refusals(self) -> list[str]:
        return [refusal for upload in self.uploads for refusal in upload.imported.refusals]

    @property
    def plans(self) -> list[PreparedFight]:
        return [upload.plan for upload in self.uploads if upload.plan]

    @property
    def rulesets(self) -> list[Ruleset]:
        return [upload.ruleset for upload in self.uploads if upload.ruleset]

    def newest(self, indexes: Iterable[int] | None = None) -> dict[int, Combatant]:
        """Those at these indexes, or all, by index. A hero who is there at several levels is given at its highest."""
        combatants = dict(enumerate(self.combatants))
        if indexes is not None:
            combatants = {index: combatants[index] for index in indexes if index in combatants}
        newest = {id(combatant) for combatant in without_lower_levels(list(combatants.values()))}
        return {index: combatant for index, combatant in combatants.items() if id(combatant) in newest}

    def add(self, upload: Upload) -> None:
        others = [other for other in self.uploads if (other.name, other.data) != (upload.name, upload.data)]
        if len(others) >= _MAX_FILES or sum(len(other.data) for other in others) > _MAX_BYTES_IN_ALL:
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
