"""The files that commands write for the user. No command replaces a file that holds somebody's work.

A file may be replaced only if the same command wrote it and nobody has changed it since. To know that for every kind
of file, a hash of each output is kept in the cache folder.
"""

import os
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Annotated

import typer

from scathe.cli.output.terminal import say
from scathe.errors import ScatheError

ForceFlag = Annotated[bool, typer.Option("--force", help="Replace the output file, whatever it holds.")]


@dataclass(frozen=True)
class OutputFile:
    path: Path
    command: str
    """The command that writes it, such as `tune`."""
    force: bool = False

    def check(self) -> None:
        """Refuse a path that `write` would refuse, so that the user finds out before a long wait."""
        self._check_folder()
        self._check_replaceable(self._present_hash())

    def write(self, content: str | bytes) -> None:
        from scathe.files import write_whole

        data = content.encode() if isinstance(content, str) else content
        self._check_folder()
        old_hash, new_hash = self._present_hash(), sha256(data).hexdigest()
        if old_hash != new_hash:
            self._check_replaceable(old_hash)
        write_whole(self.path, data)
        if old_hash not in (None, new_hash):
            say(f"scathe: replaced the earlier {self.path}", stderr=True)
        with suppress(OSError, RuntimeError):  # Without a cache folder, writing the file again needs --force.
            self._hash_file.parent.mkdir(parents=True, exist_ok=True)
            self._hash_file.write_text(new_hash, encoding="ascii")

    def _check_folder(self) -> None:
        if not self.path.parent.is_dir() or (self.path.exists() and not self.path.is_file()):
            raise ScatheError(f"{self.path}: cannot be written; name a file in a folder that exists")

    def _check_replaceable(self, present_hash: str | None) -> None:
        if present_hash and not self.force and present_hash != self._recorded_hash():
            raise ScatheError(
                f"{self.path}: already exists, and is not an unchanged file from `scathe {self.command}`; "
                "choose another name, or add --force to replace it"
            )

    def _present_hash(self) -> str | None:
        """`None` if there is nothing at the path to lose."""
        if not (self.path.exists() and self.path.stat().st_size):
            return None
        with self.path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()

    def _recorded_hash(self) -> str | None:
        with suppress(OSError, RuntimeError):
            return self._hash_file.read_text(encoding="ascii")
        return None

    @property
    def _hash_file(self) -> Path:
        from platformdirs import user_cache_path

        name = sha256(os.fsencode(f"{self.command} {self.path.resolve()}")).hexdigest()
        return user_cache_path("scathe", appauthor=False) / "outputs" / name
