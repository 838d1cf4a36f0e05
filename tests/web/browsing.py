"""Starts a real `scathe play` and a real Chromium. The benchmarks use these too."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import httpx2
from playwright.sync_api import Browser, Page, sync_playwright

SECRET = "a-secret-for-trials"
FIRST_COMPILE_MS = 240_000
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET) as browser:
        yield browser


class Table:
    """`scathe play` in a process of its own, on a free port of the loopback address."""

    def __init__(self, campaign: Path, *words: object, secret: str = SECRET, **environment: str) -> None:
        self.campaign, self.port = campaign, 0
        self._words, self._environment = words, os.environ | {"SCATHE_GM_TOKEN": secret} | environment
        self.start()

    def start(self) -> None:
        words = [*self._words, "--campaign", self.campaign, "--port", self.port, "--no-browser"]
        command = [sys.executable, "-m", "scathe", "play", *map(str, words)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=self._environment)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        self.gm_link, *_, self.players_link = re.findall(r"http://\S+", self.printed)
        self.url, _, secret = self.gm_link.partition("/?secret=")
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx2.Client(base_url=self.url, headers={"authorization": f"Bearer {secret}"}, trust_env=False)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()  # After a kill, Python would warn of the worker pool's leftover semaphores.
        self.process.wait()
        self.kill()

    def do(self, do: str, **keys: object) -> Any:
        answer = self.http.post("/api/commands", json={"do": do, **keys})
        if answer.is_error:
            raise RuntimeError(answer.text)
        return answer.json()

    def state(self) -> Any:
        return self.http.get("/api/state").json()


def opened(browser: Browser, link: str, width: int = 1440, height: int = 900, **options: Any) -> Page:
    """A page with cookies of its own, once its stream of events is open."""
    page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
    page.goto(link)
    page.wait_for_selector("html[data-connection=live]")
    return page
