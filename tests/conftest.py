import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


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
