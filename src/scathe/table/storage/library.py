"""The stat blocks that a campaign keeps. An import may update an earlier one, but never loses the GM's work."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from scathe.errors import ScatheError
from scathe.importers.abilities.older_imports import is_older_import_of, with_abilities_from_its_text
from scathe.library import search
from scathe.roster.combatant import PARTY, Combatant
from scathe.roster.corrections import carried_over, corrections_in_words
from scathe.table.log_wording import first_few
from scathe.table.model.names import normalized_name, numbered_names, without_level
from scathe.table.storage.collections import Collection
from scathe.table.storage.database import Store


class Listing(NamedTuple):
    """A line of the library's catalogue, as it is stored. `Library.get(name)` gives the stat block."""

    name: str
    level: int | None
    traits: list[str]
    class_: str | None
    side: str
    is_unedited_import: bool = False
    as_imported: dict[str, Any] | None = None
    """For an import that the GM has corrected, its stat block before the corrections."""

    def is_updated_by(self, imported: Combatant) -> bool:
        """Whether an import of the same name is a newer version of this entry, and may take its place."""
        if self.as_imported:
            return _listing_of(Combatant.read(self.as_imported), is_unedited_import=True).is_updated_by(imported)
        if not self.is_unedited_import or (self.side == PARTY) != imported.is_hero:
            return False
        return not imported.is_hero or (self.class_ == imported.class_ and (self.level or 0) <= (imported.level or 0))


def _listing_of(combatant: Combatant, is_unedited_import: bool, as_imported: dict[str, Any] | None = None) -> Listing:
    return Listing(
        combatant.name,
        combatant.level,
        list(combatant.traits),
        combatant.class_,
        combatant.side,
        is_unedited_import,
        as_imported,
    )


class EarlierImport(NamedTuple):
    imported: Combatant
    kept: Combatant
    """The same with the GM's corrections, if there are any."""

    def corrected(self, newer: Combatant) -> Combatant | None:
        """A newer import with those corrections, or `None` if they do not fit it."""
        with suppress(ScatheError):
            return carried_over(self.imported, self.kept, newer)
        return None


@dataclass
class ImportResult:
    """The names of the imports, by what became of them."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    corrected: list[str] = field(default_factory=list)
    """Those that updated an earlier import, and took on its corrections."""
    unchanged: list[str] = field(default_factory=list)
    renamed: list[str] = field(default_factory=list)
    """Those that were added under these new names, because their own were taken."""
    lower_levels: int = 0
    """How many were left out, because the same hero came at a higher level too."""

    def summary(self) -> str:
        parts = [f"{len(self.added):,} new"]
        if self.updated:
            parts.append(f"{len(self.updated):,} in place of an earlier import ({first_few(self.updated)})")
        if self.corrected:
            parts.append(f"{len(self.corrected):,} updated with your corrections kept ({first_few(self.corrected)})")
        if self.unchanged:
            parts.append(f"{len(self.unchanged):,} already there")
        if self.renamed:
            parts.append(f"{len(self.renamed):,} kept beside another of the same name, as {first_few(self.renamed)}")
        if self.lower_levels:
            parts.append(f"{self.lower_levels:,} left out for a higher level of the same hero")
        return ", ".join(parts)


def _identity(entry: Listing | Combatant) -> str:
    """What stays the same when it is imported again. That is its name, without the level if it is a hero."""
    if isinstance(entry, Listing) and entry.as_imported:
        return _identity(Combatant.read(entry.as_imported))
    return without_level(entry.name) if entry.side == PARTY else normalized_name(entry.name)


def without_lower_levels(imports: list[Combatant]) -> list[Combatant]:
    """The imports, with only the highest level of any hero who is among them at several."""
    heroes = sorted((combatant for combatant in imports if combatant.is_hero), key=lambda hero: hero.level or 0)
    highest = {(_identity(hero), hero.class_): hero.level for hero in heroes}
    return [who for who in imports if not who.is_hero or who.level == highest[_identity(who), who.class_]]


class Library(Collection[Combatant]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, Combatant, "library entry")
        self._cached_catalogue: list[Listing] | None = None

    @property
    def _catalogue(self) -> list[Listing]:
        if self._cached_catalogue is None:
            self._cached_catalogue = [Listing(*listing) for listing in self._listings()]
        return self._cached_catalogue

    def search(self, name: str = "", level: int | str | None = None, trait: str = "") -> list[Listing]:
        """Search as `scathe.library.search` does, but without reading any stat block."""
        return cast(list[Listing], search(cast(list[Combatant], self._catalogue), name, level, trait))

    def _read(self, stored: str) -> Combatant:
        return with_abilities_from_its_text(super()._read(stored))

    def _find(self, name: str) -> Combatant | None:
        """`Ilse` finds "Ilse (Level 5)", or the highest if she is there at several levels."""
        if found := self._named_exactly(name):
            return found
        wanted = normalized_name(name)
        heroes = [entry for entry in self._catalogue if entry.side == PARTY and without_level(entry.name) == wanted]
        return self._named_exactly(max(heroes, key=lambda entry: entry.level or 0).name) if heroes else None

    def as_imported(self, name: str) -> Combatant | None:
        """The stat block of an entry before any corrections, or `None` if the GM made it."""
        kept = self.get(name)
        earlier = self._earlier_import(next(entry for entry in self._catalogue if entry.name == kept.name))
        return earlier.imported if earlier else None

    def _earlier_import(self, entry: Listing) -> EarlierImport | None:
        if not (entry.as_imported or entry.is_unedited_import):
            return None
        kept = self.get(entry.name)
        return EarlierImport(Combatant.read(entry.as_imported) if entry.as_imported else kept, kept)

    def earlier_imports(self, imports: Sequence[Combatant]) -> list[EarlierImport | None]:
        """For each of these, the entry that keeping it would update."""
        earlier = self._by_identity()
        outdated = ([entry for entry in earlier[_identity(who)] if entry.is_updated_by(who)] for who in imports)
        return [self._earlier_import(entries[-1]) if entries else None for entries in outdated]

    def with_corrections(self, imports: Sequence[Combatant]) -> list[Combatant]:
        """Each of these with the corrections that were made to its earlier import."""
        if not any(entry.as_imported for entry in self._catalogue):
            return list(imports)
        pairs = zip(imports, self.earlier_imports(imports), strict=True)
        return [(earlier.corrected(who) if earlier else None) or who for who, earlier in pairs]

    def _by_identity(self) -> defaultdict[str, list[Listing]]:
        entries: defaultdict[str, list[Listing]] = defaultdict(list)
        for entry in self._catalogue:
            entries[_identity(entry)].append(entry)
        return entries

    def save_edit(self, combatant: Combatant, replacing: str | None = None) -> None:
        """Keep a stat block that the GM has made or changed. `replacing` names the entry that it was made from.

        If that was imported, what differs from the import is a correction, and later imports take it on.
        """
        with self._store.transaction():
            imported = self.as_imported(replacing) if replacing else None
            if replacing:
                self.remove(replacing)
            if self._named_exactly(combatant.name):
                raise ScatheError(f"name: the library has a {combatant.name} already; choose another, or edit that one")
            self._put(combatant, imported)
            self._check_size()

    def keep(self, *imports: Combatant) -> ImportResult:
        """Keep all of these imports or none. One whose name belongs to something else gets a number after it."""
        distinct = list({json.dumps(combatant.as_table()): combatant for combatant in imports}.values())
        newest = without_lower_levels(distinct)
        result = ImportResult(lower_levels=len(distinct) - len(newest))
        with self._store.transaction():
            # Only what was here before can be updated, so that two imports of one name are both kept.
            earlier = self._by_identity()
            names: dict[str, Iterator[str]] = {}
            for combatant in newest:
                # The numbers go on from where they were, so that many imports of one name cost no more each.
                candidates = names.setdefault(normalized_name(combatant.name), numbered_names(combatant.name, " ({})"))
                for name in candidates:
                    if self._keep_as(name, combatant, earlier, result):
                        break
            self._check_size()
        return result

    def _keep_as(self, name: str, original: Combatant, earlier: dict[str, list[Listing]], result: ImportResult) -> bool:
        """Keep the import under this name. Returns false, and does nothing, if the name is not free for it."""
        combatant = original if name == original.name else original.changed(name=name)
        present, versions = self._named_exactly(name), earlier[_identity(combatant)]
        corrected = next((entry for entry in versions if entry.as_imported and entry.is_updated_by(combatant)), None)
        if corrected and self._update_corrected(corrected, combatant, result):
            versions.remove(corrected)
            return True
        if present == combatant:
            versions[:] = [entry for entry in versions if entry.name != name]
            result.unchanged.append(name)
            return True
        outdated = [
            entry
            for entry in versions
            if entry.is_unedited_import
            and entry.is_updated_by(combatant)
            and (present is None or entry.name == present.name)
        ]
        if not outdated and present and is_older_import_of(present, combatant):
            outdated = [entry for entry in versions if entry.name == present.name and not entry.as_imported]
        if outdated:
            versions.remove(outdated[-1])
            self._delete(outdated[-1].name)
            result.updated.append(name)
        elif present:
            return False
        else:
            (result.added if combatant is original else result.renamed).append(name)
        self._put(combatant, imported=combatant)
        return True

    def _update_corrected(self, entry: Listing, newer: Combatant, result: ImportResult) -> bool:
        """Update an entry and keep its corrections. Returns false, and does nothing, if they do not fit `newer`."""
        earlier = self._earlier_import(entry)
        merged = earlier.corrected(newer) if earlier else None
        if merged is None or (
            normalized_name(merged.name) != normalized_name(entry.name) and self._named_exactly(merged.name)
        ):
            return False
        self._delete(entry.name)
        self._put(merged, imported=newer)
        result.corrected.append(merged.name)
        return True

    def stored_rows(self) -> dict[str, list[str]]:
        """Each entry's listing and stat block as they are stored, by its key."""
        rows = self._store.rows("SELECT key, listing, value FROM shelves WHERE shelf = ?", self._label)
        return {key: texts for key, *texts in rows}

    def swap_row(self, key: str, expected: list[str] | None, wanted: list[str] | None) -> None:
        """Put back one of `stored_rows`, or remove it. An entry that is not as `expected` is newer, and stays."""
        rows = self._store.rows("SELECT listing, value FROM shelves WHERE shelf = ? AND key = ?", self._label, key)
        if next(map(list, rows), None) == expected:
            with self._store.transaction():
                self._delete(key)
                if wanted:
                    self._store.write("INSERT INTO shelves VALUES (?, ?, ?, ?)", [(self._label, key, *wanted)])

    def _put(self, combatant: Combatant, imported: Combatant | None) -> None:
        self._cached_catalogue = None
        is_unedited = imported is not None and (imported is combatant or not corrections_in_words(imported, combatant))
        as_imported = imported.as_table() if imported and not is_unedited else None
        self._write(combatant, *_listing_of(combatant, is_unedited, as_imported)[1:])

    def _delete(self, name: str) -> None:
        self._cached_catalogue = None
        super()._delete(name)
