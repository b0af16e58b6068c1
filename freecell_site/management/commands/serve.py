import logging
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils.text import get_text_list

from accounts.signing_in import owner
from core import scheduler
from freecell_site import environment, restoring, upgrades
from freecell_site.serving.lan import CHECK_SECONDS, Address, Lan, as_host
from freecell_site.serving.roles import Role, application_for
from freecell_site.serving.static_files import collect_if_changed
from games.coach.asking import without_hurry
from games.dealing import dailies
from games.solver import pool
from staff.reporting import Reporter

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_NO_NAME = (
    "Other devices will be refused: --host {host} listens on every interface, but the site "
    "answers only to localhost. Add --lan for a home network, or set FREECELL_URL to its address."
)
_OPEN_FILES = 65_536


class Command(BaseCommand):
    help = "Migrates, readies the solver and today's daily, and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="default: 127.0.0.1, or 0.0.0.0 with --lan")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument(
            "--lan",
            action="store_true",
            help="serve the local network too, and print an address and a QR code for phones",
        )
        parser.add_argument(
            "--role",
            choices=[role.value for role in Role],
            help="do only one job, beside other processes on the same PostgreSQL and Redis: pages, "
            "sockets, or background work (default: all three)",
        )

    def handle(self, *args: Any, host: str | None, port: int, lan: bool, **options: Any) -> None:
        role = Role(options["role"]) if options["role"] else None
        if role:
            _require_shared_services(role, lan=lan)
        if host is None:
            host = "0.0.0.0" if lan else "127.0.0.1"
        lan_address = _lan_address(host) if lan else None
        _require_proxy_count()
        port = _free_port(host, port)
        network = Lan(lan_address, port, self.say) if lan_address else None
        _raise_open_file_limit()
        try:
            with restoring.held_off():
                self.prepare()
                self.serve(host, port, network, role)
        except KeyboardInterrupt:
            self.say("Stopped.")
        finally:
            pool.shutdown()
        _exit_without_waiting()

    def prepare(self) -> None:
        try:
            with upgrades.one_process_at_a_time():
                upgrades.migrate_if_safe()
                collect_if_changed()
        except OSError as error:
            raise CommandError(environment.unusable(settings.FREECELL_DATA_DIR, error)) from None
        self.say("Readying the solver. The first start compiles it, which takes a little while.")
        pool.warm_up()
        with without_hurry():
            dailies.find(dailies.today())
        self.wants_an_owner = owner.is_wanted()
        connection.close()

    def serve(self, host: str, port: int, network: Lan | None, role: Role | None) -> None:
        # Importing Daphne installs Twisted's reactor, which `freecell help serve` has no use for.
        from daphne.endpoints import build_endpoint_description_strings

        from freecell_site.serving.server import SiteServer

        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        greeting = [f"FreeCell is at {_address(host, port)}/ (Ctrl-C stops it)"]
        if self.wants_an_owner:
            link = _address(host, port) + owner.path()
            greeting.append(f"To make the owner's account, open this link. It works once:\n{link}")
        if role:
            greeting.append(f"This is its {role} process, on {as_host(host)}:{port}.")
        if network:
            greeting.append(network.directions())
            scheduler.every(CHECK_SECONDS, network.follow_changes, "Follow the network's address")
        elif host in _ANY_ADDRESS and not settings.FREECELL_URL:
            greeting.append(_NO_NAME.format(host=host))
        server = SiteServer(
            application_for(role),
            endpoints=[f"{endpoint}:backlog={socket.SOMAXCONN}"],
            ready_callable=lambda: self.say("\n".join(greeting)),
        )
        if role in (None, Role.WORKER):
            server.start_with(scheduler.Scheduler().run_for_ever)
        with Reporter(f"{socket.gethostname()} {as_host(host)}:{port}", role):
            server.run()
        if server.abort_start:
            raise CommandError(f"Cannot listen on {host} port {port}.")

    def say(self, message: str) -> None:
        encoding = sys.stdout.encoding  # which may have no blocks for a QR code
        self.stdout.write(message.encode(encoding, "replace").decode(encoding))
        self.stdout.flush()


def _lan_address(host: str) -> Address:
    """Returns the address for --lan, or refuses one that would leave a phone unable to play."""
    if (settings.FREECELL_URL or "").startswith("https:"):
        raise CommandError(
            "--lan serves plain http, where the secure cookies of an https FREECELL_URL do not "
            "work. Leave out one of the two."
        )
    with suppress(ValueError):
        if not (address := ip_address(host)).is_loopback:
            return address
    raise CommandError(
        f"With --lan, --host must be an IP address that other devices can reach, not {host!r}. "
        "Leave it out to listen on every interface."
    )


def _require_shared_services(role: Role, *, lan: bool) -> None:
    missing = [name for name in ("DATABASE_URL", "REDIS_URL") if not environment.literal(name)]
    if missing:
        raise CommandError(
            f"--role {role} needs {get_text_list(missing, 'and')}, since processes with roles work "
            "together through PostgreSQL and Redis. Leave --role out to run one process."
        )
    if lan:
        raise CommandError("--lan serves a whole site from one process, so leave --role out.")


def _require_proxy_count() -> None:
    is_https = (settings.FREECELL_URL or "").startswith("https:")
    if is_https and not environment.literal("FREECELL_PROXY_COUNT"):
        raise CommandError(
            "An https FREECELL_URL means that a proxy stands in front, so set FREECELL_PROXY_COUNT "
            "to how many do: 1 for nginx or Caddy. Without it, all visitors would share one "
            "address's limits."
        )


def _free_port(host: str, port: int) -> int:
    """Tries the port before the slow steps, so that a busy one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from None


def _raise_open_file_limit() -> None:
    """Raises the limit on open files, since each socket is one and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):  # macOS has a lower bound of its own
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _exit_without_waiting() -> None:
    """Exits at once. Python would wait for every thread, even one stuck on a frozen database."""
    logging.shutdown()
    sys.stdout.flush()
    os._exit(0)


def _address(host: str, port: int) -> str:
    if settings.FREECELL_URL:
        return settings.FREECELL_URL
    if settings.FREECELL_LAN_URL:
        return settings.FREECELL_LAN_URL
    name = as_host(_ANY_ADDRESS.get(host, host))
    settings.ALLOWED_HOSTS.append(name)  # the address that is printed has to work
    return f"http://{name}:{port}"
