"""`serve --lan`: answering to this machine's own names and addresses, which DHCP may change."""

import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import psutil
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.termcolors import colorize

from core.links import LOOPBACK_HOSTS, qr_code_lines

Address = IPv4Address | IPv6Address

CHECK_SECONDS = 2
# Home routers hand these out, the first most often. Containers and VPNs mostly use others.
_HOME_NETWORKS = [ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8")]


class Lan:
    def __init__(self, listening_on: Address, port: int, say: Callable[[str], None]) -> None:
        self._listening_on, self._port, self._say = listening_on, port, say
        self._configured_hosts = list(settings.ALLOWED_HOSTS)
        self._urls: list[str] = []
        # Browsers would ignore it on these addresses, and log an error.
        settings.SECURE_CROSS_ORIGIN_OPENER_POLICY = None
        self._look()

    def follow_changes(self) -> None:
        """Looks at the addresses again, and prints new directions if they have changed."""
        before = settings.FREECELL_LAN_URL
        self._look()
        if before != settings.FREECELL_LAN_URL:
            self._say(f"This machine's address has changed.\n{self.directions()}")

    def directions(self) -> str:
        first, *others = dict.fromkeys([*settings.FREECELL_URLS, *self._urls])
        code = qr_code_lines(f"{first}/")
        if supports_color():  # or a light terminal would show its negative
            code = [colorize(line, fg="white", bg="black") for line in code]
        lines = [*code, f"On a phone on the same network, scan the code or open {first}/"]
        if others:
            lines.append("If that does not open, try " + " or ".join(f"{url}/" for url in others))
        if not self._reachable(own_addresses()):
            lines.append("This machine is on no network yet. Its address will be shown when it is.")
        return "\n".join(lines)

    def _look(self) -> None:
        addresses, name = own_addresses(), socket.gethostname().lower()
        short_name = name.partition(".")[0]
        local_name = f"{short_name}.local"
        reachable = [*map(as_host, self._reachable(addresses)), local_name]
        own = [*LOOPBACK_HOSTS, name, short_name, *reachable, *map(as_host, addresses)]
        settings.ALLOWED_HOSTS = [*self._configured_hosts, *own]
        self._urls = [f"http://{host}:{self._port}" for host in reachable]
        settings.FREECELL_LAN_URL = self._urls[0]

    def _reachable(self, addresses: list[Address]) -> list[Address]:
        """Returns the addresses that another device could use, the likeliest first."""
        if not self._listening_on.is_unspecified:
            return [self._listening_on]
        usable = [
            address
            for address in addresses
            if address.version == self._listening_on.version
            and not (address.is_loopback or address.is_link_local)
        ]
        return sorted(usable, key=lambda address: [address not in home for home in _HOME_NETWORKS])


def own_addresses() -> list[Address]:
    """Returns the addresses of the interfaces that are up."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return [
        ip_address(entry.address.partition("%")[0])  # less an IPv6 address's zone
        for name, addresses in psutil.net_if_addrs().items()
        for entry in addresses
        if name in up and entry.family in (socket.AF_INET, socket.AF_INET6)
    ]


def as_host(address: Address | str) -> str:
    return f"[{address}]" if ":" in str(address) else str(address)
