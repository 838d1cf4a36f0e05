"""`scathe play` as a process. Every address here is a loopback one."""

import asyncio
import errno
import mimetypes
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import httpx2
import ifaddr
import pytest

from scathe.errors import ScatheError
from scathe.web.app import app_for
from scathe.web.background.worker import Worker
from scathe.web.security.network import USUAL_PORTS, home_address, listen


def test_it_listens_on_loopback_alone_unless_shared():
    network = listen(0, None)
    with network.sockets[0] as only:
        assert (len(network.sockets), only.getsockname()[0]) == (1, "127.0.0.1")
    assert network.shared_url is None


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_shared_table_shows_a_qr_code_and_still_needs_the_secret(serve):
    table = serve("--share", "--host", "127.0.0.2")
    assert table.players_link.startswith("http://127.0.0.2:")
    assert httpx2.get(table.players_link, trust_env=False).status_code == 200
    assert httpx2.get(f"http://127.0.0.2:{table.port}/api/state", trust_env=False).status_code == 401
    assert "QR code of" in table.http.get("/", params={"dialog": "players"}).text


def adapters(monkeypatch, **addresses):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_sharing_prefers_the_home_network_to_a_virtual_one(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", v6=("fe80::1", 0, 2), wlan0="10.0.0.7")
    assert home_address() == "10.0.0.7"


@pytest.mark.parametrize(
    ("adapter", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.2"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.10.2"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.2"),
        ("TAP-Windows Adapter V9", "10.8.0.6"),
        ("WireGuard Tunnel", "10.2.0.2"),
        ("utun3", "10.2.0.2"),
        ("Some Other Hypervisor", "192.168.64.1"),
    ],
)
def test_sharing_knows_the_virtual_adapters_of_windows_and_macos(monkeypatch, adapter, address):
    adapters(monkeypatch, **{adapter: address, "Intel(R) Wi-Fi 6 AX201 160MHz": "172.30.1.7"})
    assert home_address() == "172.30.1.7"


def test_a_usual_port_that_the_system_has_set_aside_is_passed_over(monkeypatch):
    asked, create_server = [], socket.create_server

    def refuse_the_first(address):
        asked.append(address[1])
        if len(asked) == 1:
            raise OSError(errno.EACCES, "forbidden by its access permissions")
        return create_server((address[0], 0))

    monkeypatch.setattr(socket, "create_server", refuse_the_first)
    listen(None, None).sockets[0].close()
    assert asked == list(USUAL_PORTS[:2])


@pytest.mark.parametrize(
    ("file", "media_type"),
    [("js/gm.js", "text/javascript"), ("css/base.css", "text/css"), ("favicon.svg", "image/svg+xml")],
)
def test_a_files_type_is_not_left_to_the_system(stranger, app_state, file, media_type):
    mimetypes.add_type("text/plain", file[file.index(".") :])
    app_for(app_state)
    assert stranger.get(f"/static/{file}").headers["content-type"].startswith(media_type)


def test_with_no_private_network_nothing_is_shared(monkeypatch):
    adapters(monkeypatch, lo="127.0.0.1", eth0="100.64.0.9")
    with pytest.raises(ScatheError, match="no private network"):
        home_address()


def test_a_port_in_use_gets_a_clear_message_and_no_campaign(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port, campaign = taken.getsockname()[1], tmp_path / "new.scathe"
        words = ["-m", "scathe", "play", "--port", str(port), "--campaign", str(campaign), "--no-browser"]
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=60)
    assert (done.returncode, campaign.exists()) == (2, False)
    assert f"port {port} is in use" in done.stderr


def test_a_kill_as_initiative_is_answered_leaves_the_same_order_in_both_views(serve):
    table = serve("ambush", secret="")
    order, secret = table.do("start")["order"], table.gm_link
    table.kill()
    table.start()
    assert (len(order), table.state()["order"]) == (8, order)
    assert table.gm_link != secret
    for page in (table.http.get("/").text, table.http.get(table.players_link).text):
        listed = page.partition('aria-label="Turn order"')[2]
        assert sorted(order, key=listed.index) == order


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_closes_the_table_though_a_page_is_open(serve):
    table = serve("ambush")
    with table.http.stream("GET", "/events") as stream:
        lines = stream.iter_lines()
        next(lines)
        table.process.send_signal(signal.SIGINT)
        assert list(lines)
    assert table.process.wait(timeout=20) in (0, 130)


def test_the_simulators_process_ends_with_a_server_that_is_killed(serve):
    table = serve("bridge")
    with table.http.stream("GET", "/events", timeout=None) as stream:
        lines = stream.iter_lines()
        while "the party wins" not in table.http.get("/").text:
            next(lines)
    table.process.kill()
    # The worker shares the server's output, which therefore ends only when both have.
    assert table.process.communicate(timeout=20)[0] == ""


def test_the_server_never_imports_the_simulator():
    check = "import sys, scathe.web.server; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_does_not_reach_the_simulators_process_even_as_it_starts():
    async def interrupted(worker):
        others = set(multiprocessing.active_children())
        job = asyncio.create_task(worker.run(abs, -7))
        while not job.done():
            await asyncio.sleep(0.005)
            for child in set(multiprocessing.active_children()) - others:
                os.kill(child.pid, signal.SIGINT)
        return job.result()

    with closing(Worker()) as worker, ThreadPoolExecutor() as apart_from_playwrights_loop:
        assert apart_from_playwrights_loop.submit(asyncio.run, interrupted(worker)).result() == 7
