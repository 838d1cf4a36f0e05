"""Keeps what has been compiled on disk, in a folder for this version of the rules and of LLVM."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import llvmlite
from llvmlite import binding as llvm
from platformdirs import user_cache_path

from scathe.errors import ScatheError
from scathe.files import write_whole

_SOURCES = ("rules/**/*.py", "dice/stream.py", "lab/compiler/*.py")


def _fingerprint() -> str:
    package = Path(__file__).parents[2]
    sources = (path.read_bytes() for pattern in _SOURCES for path in sorted(package.glob(pattern)))
    tools = f"{llvmlite.__version__} {llvm.get_process_triple()}".encode()
    return hashlib.sha256(b"".join((tools, *sources))).hexdigest()[:16]


# Read on import, so that it describes the code that is running even if the files change afterwards.
_FINGERPRINT = _fingerprint()


def _path_of(name: str) -> Path:
    """Raises `RuntimeError` if the user has no home folder."""
    return Path(os.environ.get("SCATHE_CACHE") or user_cache_path("scathe"), _FINGERPRINT, f"{name}.gz")


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """A file that is damaged fails gzip's checksum, and is made again. With nowhere to write, each run makes it."""
    with suppress(OSError, EOFError, RuntimeError, zlib.error):
        if content := gzip.decompress(_path_of(name).read_bytes()):
            return content
    content = make()
    with suppress(OSError, RuntimeError, ScatheError):
        _path_of(name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_path_of(name), gzip.compress(content, compresslevel=1))
    return content
