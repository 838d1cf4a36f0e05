"""Opens the sockets: always on loopback, and also on one local network address when the table is shared."""

import errno
import re
import socket
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from scathe.errors import ScatheError, quoted

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(7420, 7430)
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|vir|vbox|vnic|u?tun|wg|zt)|virtual|vmnet|vpn|tunnel|tap-|zerotier", re.IGNORECASE
)
"""Matches the short names that Linux and macOS give virtual adapters, and the descriptions that Windows gives."""


@dataclass(frozen=True)
class Network:
    sockets: list[socket.socket]
    port: int
    shared_at: str | None

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    @property
    def shared_url(self) -> str | None:
        return f"http://{self.shared_at}:{self.port}" if self.shared_at else None

    @property
    def host_names(self) -> frozenset[str]:
        return frozenset({LOOPBACK, "localhost", self.shared_at or LOOPBACK})


def home_address() -> str:
    """This machine's address on the network that phones in the room are most likely on."""
    found = [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and _is_on_a_private_network(IPv4Address(address.ip))
    ]
    if not found:
        raise ScatheError(
            "--share: this machine is on no private network; join the players' Wi-Fi, or name an address with --host"
        )
    return min(found, key=lambda candidate: _unlikelihood(*candidate))[1]


def _unlikelihood(adapter: str, address: str) -> tuple[bool, ...]:
    """A sort key that puts the likeliest home network first."""
    is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter))
    is_the_router = address.endswith(".1")  # Then this machine made the network itself, as for a virtual machine.
    return is_virtual, is_the_router, not address.startswith("192.168.")


def _is_on_a_private_network(address: IPv4Address) -> bool:
    return address.is_private and not (address.is_loopback or address.is_link_local or address.is_unspecified)


def listen(port: int | None, shared_at: str | None) -> Network:
    """Open the sockets. Without a `port`, take the first of the usual ones that is free."""
    if shared_at is not None:
        _check_address(shared_at)
    *first_choices, last_choice = USUAL_PORTS if port is None else [port]
    for choice in first_choices:
        with suppress(ScatheError):  # The port is in use, or Windows has reserved it.
            return _listen_on(choice, shared_at)
    return _listen_on(last_choice, shared_at)


def _check_address(typed: str) -> None:
    try:
        usable = not IPv4Address(typed).is_unspecified
    except ValueError:
        usable = False
    if not usable:
        raise ScatheError(f"--host {quoted(typed)}: name one address of this machine, such as 192.168.1.20")


def _listen_on(port: int, shared_at: str | None) -> Network:
    sockets = []
    with ExitStack() as opened:
        for address in dict.fromkeys([LOOPBACK, shared_at or LOOPBACK]):
            sockets.append(opened.enter_context(_bound(address, port)))
            port = sockets[0].getsockname()[1]
        opened.pop_all()
    return Network(sockets, port, shared_at)


def _bound(address: str, port: int) -> socket.socket:
    try:
        bound = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"port {port} is in use, perhaps by another `scathe play`; stop that, or choose another --port"
        else:
            message = f"cannot listen: {error.strerror}; choose another --host or --port"
        raise ScatheError(message) from None
    # asyncio sets this only on sockets that it made, and without it a small answer can wait 40 ms.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return bound
