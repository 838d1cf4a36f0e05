import gc
import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

gc.set_threshold(100_000)  # As the `scathe` command does. The tests make many objects and little garbage.

TESTS = Path(__file__).parent
BROWSER_FIXTURES = {"chromium", "firefox"}
SLOW_FIXTURES = {"serve", "real_data"}
SLOW_PATHS = (
    "cli",
    "lab/claims",
    "lab/report",
    "lab/simulation",
    "lab/test_python_api.py",
    "lab/tuning",
    "rules/battle/test_tactics.py",
    "table/test_any_commands.py",
    "table/test_simulation_replay.py",
    "test_docs.py",
    "test_portability.py",
    "web/background",
    "web/browser",
)
"""Most tests here compile the simulator, start a process or play many fights. Others are marked `@pytest.mark.slow`."""


def in_a_slow_path(path):
    return any(path.is_relative_to(TESTS / slow) for slow in SLOW_PATHS)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow tests and those that drive a browser.")


def pytest_configure(config):
    if config.option.quick:
        config.option.markexpr = "not slow and not browser"


def pytest_ignore_collect(collection_path, config):
    """A quick run does not even import the slow modules, some of which take a second to load."""
    return True if config.option.quick and in_a_slow_path(collection_path) else None


@pytest.hookimpl(tryfirst=True)  # The marks must be in place before `-m` selects by them.
def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(item.fixturenames)
        if fixtures & BROWSER_FIXTURES:
            item.add_marker("browser")
        if fixtures & SLOW_FIXTURES or in_a_slow_path(item.path):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def shared():
    """The folder of worked cases and other people's files, which is no part of the project."""
    if not os.environ.get("SCATHE_SHARED"):
        pytest.skip("set SCATHE_SHARED to the folder that holds cases/ and data/")
    return Path(os.environ["SCATHE_SHARED"]).resolve()


@pytest.fixture(scope="session")
def real_data(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("real-data")
    for archive in (shared / "data").glob("*.zip"):
        with ZipFile(archive) as opened:
            opened.extractall(folder)
    return folder
