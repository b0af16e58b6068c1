"""What the files in `deploy/`, and the recipe for hosting, must say for a site to be safe."""

import re
import shlex
import subprocess

import pytest

from tests.servers import ROOT


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("Dockerfile", "VOLUME /data"),
        ("compose.yaml", "name: freecell"),
        ("freecell@.service", "StateDirectoryMode=0700"),
    ],
)
def test_a_sites_data_is_kept_and_private(file, line):
    assert line in (ROOT / "deploy" / file).read_text().splitlines()


@pytest.mark.parametrize("file", ["docs/hosting.md", "deploy/Dockerfile"])
def test_pip_fetches_nothing_without_a_hash(file):
    commands = re.findall("pip install.*", (ROOT / file).read_text())
    assert len(commands) == 2
    for command in commands:
        assert "--require-hashes" in command or "--no-deps --no-build-isolation" in command


@pytest.mark.parametrize(
    ("instance", "arguments"),
    [("8001", "serve --port 8001"), ("play-8003", "serve --role=play --port 8003")],
)
def test_the_units_instance_gives_the_role_and_the_port(instance, arguments):
    unit = (ROOT / "deploy/freecell@.service").read_text()
    command = re.search("^ExecStart=(.*)", unit, re.M)[1].replace("$$", "$").replace("%%", "%")
    command = shlex.split(command.replace("/opt/freecell/bin/freecell", "/bin/echo"))
    assert (
        subprocess.check_output(command, env={"INSTANCE": instance}, text=True) == f"{arguments}\n"
    )
