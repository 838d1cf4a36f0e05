"""What every benchmark shares: a row of results, a stopwatch, and the real files."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

SHARED = Path(os.environ["SCATHE_SHARED"]).resolve() if os.environ.get("SCATHE_SHARED") else None
"""The folder with the C baseline and other people's files. Rows that need it are left out without it."""


class Row(NamedTuple):
    what: str
    measured: str
    goal: str = ""


def best_of(repeats: int, job: Callable[[], object]) -> float:
    """The shortest time that `job` takes, in seconds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def scathe(*words: object, **environment: str) -> str:
    """Run the command line in a process of its own, and return what it prints."""
    command = [sys.executable, "-m", "scathe", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=os.environ | environment).stdout


@contextmanager
def unzipped(archive: Path) -> Iterator[Path]:
    with TemporaryDirectory() as folder, ZipFile(archive) as opened:
        opened.extractall(folder)
        yield Path(folder)
