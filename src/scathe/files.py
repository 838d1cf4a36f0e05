"""Reading users' files within limits, and writing them whole or not at all."""

import json
import os
import re
import tomllib
from contextlib import suppress
from io import StringIO
from pathlib import Path
from secrets import token_hex
from typing import Any, BinaryIO

from scathe.errors import ScatheError

MAX_BYTES = 32 * 2**20
_FENCED_DATA = re.compile(r"```(?:json|toml|csv)?\n(.*)```", re.DOTALL)
_TOO_DEEP = "is nested too deeply to be read; check that it is the right one"


def is_file(path: Path) -> bool:
    """Whether the path is a file. This is false, and not an error, for a name that no file could have."""
    return os.path.isfile(path)  # noqa: PTH113  # `Path.is_file` raises for one that is too long.


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112  # As `is_file`.


def path_in(folder: Path, written: str) -> Path:
    """A path written in a file. Either kind of slash works, so that the file can be used on any system."""
    if any(letter < " " for letter in written):
        raise ScatheError("holds a control character, as a backslash in double quotes makes; write the path with /")
    return folder / written.strip().replace("\\", "/")


def read_bytes(path: Path) -> bytes:
    """The file's content. The caller names the file in a refusal, with `located`."""
    try:
        if path.is_dir():
            raise ScatheError("is a folder; name a file in it")
        with path.open("rb") as file:
            return read_all(file)
    except FileNotFoundError:
        raise ScatheError("no such file; check the name and the folder") from None
    except OSError as error:
        raise ScatheError(f"cannot be read ({error.strerror}); check the path and its permissions") from None


def read_all(file: BinaryIO) -> bytes:
    check_size(data := file.read(MAX_BYTES + 1))
    return data


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise ScatheError(f"is larger than the limit of {MAX_BYTES // 2**20} MB; check the file, or split it")


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 with its BOM, or Windows' Western code page, with any line ends."""
    text: str | None
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4.dammit import UnicodeDammit  # It is slow to import, and few files need it.

        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup
    if text is None or "\0" in text:
        raise ScatheError("is not text; check that it is the right file, and save it as UTF-8")
    return StringIO(text, newline=None).read()


def unfenced(text: str) -> str:
    """The text without the Markdown fence that comes along when data is copied from a chat or a page."""
    fenced = _FENCED_DATA.fullmatch(text.strip())
    return fenced[1] if fenced else text


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.replace("\N{NO-BREAK SPACE}", " "))  # Web pages indent with those.
    except ValueError as error:
        advice = (
            "correct that line (text and dice need straight quotes, true and false are lower case, a path has / for \\)"
        )
        raise ScatheError(f"is not valid TOML: {error}; {advice}") from None
    except RecursionError:
        raise ScatheError(_TOO_DEEP) from None


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise ScatheError(f"is not valid JSON: {error}; correct it there, or export it again as UTF-8") from None
    except RecursionError:
        raise ScatheError(_TOO_DEEP) from None


def toml_in(data: bytes) -> dict[str, Any]:
    return parse_toml(unfenced(decode(data)))


def read_toml(path: Path) -> dict[str, Any]:
    return toml_in(read_bytes(path))


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a failure leaves what was there.

    This does not ask what the file holds. A command's output goes through `cli.output.files`, which does.
    """
    target = path.resolve()  # A symbolic link stays a link.
    # On Windows `tempfile` can retry for hours in a forbidden folder, and its files are private to their owner.
    draft = target.parent / f".scathe-{token_hex(4)}"
    try:
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        advice = "close it if another program has it open, or choose another place"
        raise ScatheError(f"{path}: cannot be written ({error.strerror}); {advice}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
