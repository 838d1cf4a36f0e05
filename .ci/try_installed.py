"""Use an installed scathe as a newcomer would, from outside the checkout: simulate an example, and open the table."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.request import ProxyHandler, Request, build_opener

SCATHE = Path(sys.executable).with_name("scathe")
SECRET = "for-this-check-only"


def fetch(port: int, path: str) -> bytes:
    request = Request(f"http://127.0.0.1:{port}{path}", headers={"Authorization": f"Bearer {SECRET}"})
    for _ in range(100):
        try:
            return build_opener(ProxyHandler({})).open(request).read()
        except URLError as error:
            if not isinstance(error.reason, ConnectionRefusedError):
                raise
            time.sleep(0.2)
    raise TimeoutError("the table never answered")


with TemporaryDirectory() as folder, socket.socket() as probe:
    settings = os.environ | {"SCATHE_CACHE": os.environ.get("SCATHE_CACHE", folder), "SCATHE_GM_TOKEN": SECRET}
    found = json.loads(
        subprocess.check_output([SCATHE, "simulate", "ambush", "--fights", "1000", "--json"], env=settings)
    )
    assert 0 < found["win"]["party"] <= 1, found
    probe.bind(("127.0.0.1", 0))
    port = probe.getsockname()[1]
    probe.close()
    command = [SCATHE, "play", "ambush", "--campaign", Path(folder, "game.scathe"), "--port", str(port), "--no-browser"]
    with subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL) as server:
        try:
            assert "Brannoc" in json.loads(fetch(port, "/api/state"))["combatants"]
            assert b"River Troll" in fetch(port, "/")
        finally:
            server.terminate()
print(f"The installed scathe simulates and serves on Python {sys.version.split()[0]}.")
