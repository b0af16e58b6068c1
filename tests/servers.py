"""Real servers on loopback, started and stopped by the tests."""

import json
import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import pytest

from tests.task_gate import TaskGate

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = [
    "DATABASE_URL",
    "DEBUG",
    "EMAIL_FROM",
    "EMAIL_URL",
    "FREECELL_BACKUPS",
    "FREECELL_DATA_DIR",
    "FREECELL_LOG_LEVEL",
    "FREECELL_METRICS_TOKEN",
    "FREECELL_NAME",
    "FREECELL_OIDC_CLIENT_ID",
    "FREECELL_OIDC_CLIENT_SECRET",
    "FREECELL_OIDC_NAME",
    "FREECELL_OIDC_URL",
    "FREECELL_PROXY_COUNT",
    "FREECELL_PUSH_HOSTS",
    "FREECELL_RATE_LIMITS",
    "FREECELL_LANGUAGE",
    "FREECELL_SIGN_UP",
    "FREECELL_SOLVER_WORKERS",
    "FREECELL_URL",
    "REDIS_URL",
    "SECRET_KEY",
]
# For httpx, which would otherwise look for a proxy, and spend 0.1 s loading certificates.
LOCAL = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}

programs_are_required = False


class MissingProgram(Exception):
    pass


def find_program(*names):
    debian_postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([*debian_postgres, os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgram(f"{names[0]} is not installed")


def cannot_run(reason):
    """Skips the test, or with `--require-programs` fails it."""
    (pytest.fail if programs_are_required else pytest.skip)(reason)


def need_program(*names):
    try:
        return find_program(*names)
    except MissingProgram as error:
        cannot_run(str(error))


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} s: {condition}"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def freecell(*arguments, **environment):
    """Runs a command with only the given settings."""
    inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=inherited | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=120,
    )


class Server:
    ready_message = ""
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="freecell-server-"))
        self.port = free_port()
        self.process = None
        self.options = {"cwd": self.folder}
        self._log = self.folder / "log"
        self._log.touch()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def start(self):
        seen = len(self.output)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.options)
        wait_until(lambda: self.ready_message in self.output[seen:] or not self.is_running, 180)
        assert self.is_running, self.output[seen:]

    def stop(self):
        if self.is_running:
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.remove()


class Site(Server):
    """`freecell serve`, in the tests' environment with `changes`.

    `constants` sets values by their dotted names, to take a timer out of a test.
    """

    ready_message = "FreeCell is at"
    usual_constants = {}  # the tests have some, and the benchmarks none

    def __init__(self, constants=None, flags=(), **changes):
        super().__init__()
        self.constants = self.usual_constants | (constants or {})
        self.flags, self.root, self.tasks = flags, ROOT, TaskGate(self.folder)
        self.url = f"http://127.0.0.1:{self.port}"
        self.options["env"] = {**os.environ, **changes}
        self.web = self.play = self.worker = self  # as `Roles` names its processes

    def command(self):
        program = [self.root / "manage.py"]
        if self.constants:
            self.options["env"]["PYTHONPATH"] = os.pathsep.join(map(str, [self.root, ROOT]))
            program = [ROOT / "tests/manage_with.py", json.dumps(self.constants)]
        return [sys.executable, *program, "serve", "--port", str(self.port), *self.flags]

    def let_requests_end(self):
        """A request runs on after its client has left. This queues behind all but the slow."""
        if self.is_running:
            httpx.get(f"{self.url}/api/v1/me", timeout=60, **LOCAL)


class Redis(Server):
    ready_message = "Ready to accept connections"

    def __init__(self):
        self.program = find_program("redis-server", "valkey-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Server):
    ready_message = "ready to accept connections"
    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self, fsync=False):
        """`fsync` matters only if the machine fails, so only benchmarks wait for it."""
        self.program, initdb = find_program("postgres"), find_program("initdb")
        super().__init__()
        self.fsync = fsync
        self.url = (
            f"postgres://freecell@127.0.0.1:{self.port}/freecell"  # pytest-django makes this one
        )
        self.spare_url = f"postgres://freecell@127.0.0.1:{self.port}/postgres"
        self.options["env"] = {**os.environ, "LC_ALL": "C"}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        subprocess.run(
            [initdb, "--no-sync", "--auth=trust", "--username=freecell", "--encoding=UTF8", "data"],
            check=True,
            capture_output=True,
            **self.options,
        )

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.program, "-D", "data", *address, "-c", f"fsync={self.fsync}"]


class PgBouncer(Server):
    """In transaction mode, taking its connections in turn so that no session is kept by luck."""

    ready_message = "process up"

    def __init__(self, postgres):
        self.program = need_program("pgbouncer")
        super().__init__()
        self.url = f"postgres://freecell@127.0.0.1:{self.port}/freecell"
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\nfreecell = host=127.0.0.1 port={postgres.port} user=freecell\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"

    def command(self):
        return [self.program, "pgbouncer.ini"]
