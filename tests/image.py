"""`deploy/Dockerfile`, carried out in a folder with no Docker engine.

A new venv stands for the base image, and each absolute path is moved into the folder. No user is
added: under root the image's user is `nobody`, and otherwise it is whoever runs the tests.
"""

import json
import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.servers import ROOT, SETTINGS, Site


def steps():
    """Each instruction, and the rest of its line."""
    text = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
    return [line.split(maxsplit=1) for line in text.splitlines() if line[:1].isalpha()]


def is_left_out(path):
    """Whether `.dockerignore` names this path of the checkout. It may use `*` and `**/`."""
    for line in (ROOT / ".dockerignore").read_text().splitlines():
        assert not re.search(r"^[!/]|[?\[]", line), f"this test cannot read {line}"
        pattern = re.escape(line).replace(r"\*\*/", "(.+/)?").replace(r"\*", "[^/]*")
        if not line.startswith("#") and re.fullmatch(f"{pattern}(/.*)?", str(path)):
            return True
    return False


def _memory():
    """A folder in memory, if one will do. On a disk, deleting a venv can take half a minute."""
    folder = Path("/dev/shm")
    can_run = folder.is_dir() and not os.statvfs(folder).f_flag & os.ST_NOEXEC
    return folder if can_run and shutil.disk_usage(folder).free > 2**31 else None


class Container(Site):
    """The image, built and then run with everything read-only but its volumes and /tmp."""

    def __init__(self, **settings):
        super().__init__()
        self.files = Path(tempfile.mkdtemp(prefix="freecell-image-", dir=_memory()))
        self.files.chmod(0o755)
        self.user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        self.user_name, self.workdir, self.volumes = None, self.files, []
        self.variables = {"PATH": f"{self.files}/usr/bin:{os.environ['PATH']}"}
        try:
            for instruction, rest in steps():
                getattr(self, f"_{instruction.lower()}")(self._moved(rest))
        except BaseException:
            self.remove()
            raise
        assert self.user_name not in (None, "root", "0")
        self._seal()
        places = {"HOME": f"{self.files}/home/{self.user_name}", "TMPDIR": f"{self.files}/tmp"}
        # To save time, pip has compiled nothing, and only what is imported is.
        places["PYTHONPYCACHEPREFIX"] = places["TMPDIR"]
        self.options = {"cwd": self.workdir, "env": places | self.variables | settings}
        if os.geteuid() == 0:
            self.options |= {"user": self.user.pw_uid, "group": self.user.pw_gid}
            self.options["extra_groups"] = []

    def command(self):
        loopback = [word.replace("0.0.0.0", "127.0.0.1") for word in self.default_command]
        return [*loopback, "--port", str(self.port)]

    def run(self, *command):
        """As `docker exec` does."""
        return subprocess.run(command, capture_output=True, text=True, **self.options)

    def remove(self):
        super().remove()
        subprocess.run(["chmod", "-R", "u+w", self.files], check=True)
        shutil.rmtree(self.files)

    def _moved(self, text):
        text = text.replace("127.0.0.1:8000", f"127.0.0.1:{self.port}")
        return re.sub(r"(?<![^\s=])/(?=\w)", f"{self.files}/", text)

    def _seal(self):
        subprocess.run(["chmod", "-R", "a-w", self.files], check=True)
        for volume in self.volumes:
            volume.chmod(volume.stat().st_mode | 0o200)
        (self.files / "tmp").chmod(0o1777)

    def _from(self, image):
        assert image.startswith("python:")
        subprocess.run([sys.executable, "-m", "venv", self.files / "usr"], check=True)
        (self.files / "tmp").mkdir()
        (self.files / "usr/bin/useradd").symlink_to(shutil.which("true"))

    def _workdir(self, path):
        self.workdir = self.workdir / path
        self.workdir.mkdir(exist_ok=True)

    def _copy(self, paths):
        source, target = paths.split()
        assert not is_left_out(source)

        def left_out(folder, names):
            return [name for name in names if is_left_out(Path(folder, name).relative_to(ROOT))]

        if (ROOT / source).is_dir():
            target = self.workdir / target
            shutil.copytree(ROOT / source, target, ignore=left_out, dirs_exist_ok=True)
        else:
            shutil.copy(ROOT / source, self.workdir / target)

    def _run(self, script):
        # The tests' own environment says where pip finds packages.
        inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        environment = inherited | self.variables | {"PIP_COMPILE": "false", "PIP_QUIET": "1"}
        script = script.replace("-o freecell", f"-o {self.user.pw_uid}")
        subprocess.run(["sh", "-c", script], cwd=self.workdir, env=environment, check=True)

    def _env(self, pairs):
        self.variables |= dict(pair.split("=", 1) for pair in shlex.split(pairs))

    def _user(self, name):
        self.user_name = name

    def _volume(self, path):
        self.volumes.append(Path(path))

    def _expose(self, port):
        assert port == "8000"

    def _healthcheck(self, rest):
        self.health_check = json.loads(rest.partition("CMD")[2])

    def _cmd(self, words):
        self.default_command = json.loads(words)
