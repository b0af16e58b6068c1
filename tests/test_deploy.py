"""What the files in `deploy/`, and the recipe for hosting, must say for a site to be safe."""

import re
import shlex
import subprocess

import pytest
import yaml

from tests.image import is_left_out
from tests.servers import ROOT


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("Dockerfile", "VOLUME /data"),
        ("compose.yaml", "name: freecell"),
        ("small/compose.yaml", "name: freecell-small"),
        ("small/compose.yaml", '    volumes: ["data:/data"]'),
        ("freecell@.service", "StateDirectoryMode=0700"),
    ],
)
def test_a_sites_data_is_kept_and_private(file, line):
    assert line in (ROOT / "deploy" / file).read_text().splitlines()


def services_in(file):
    return yaml.safe_load((ROOT / "deploy" / file).read_text())["services"]


def test_only_caddy_can_be_reached_in_the_small_site():
    services = services_in("small/compose.yaml")
    assert [name for name, keys in services.items() if {"ports", "network_mode"} & set(keys)] == [
        "caddy"
    ]


@pytest.mark.parametrize(
    ("file", "service", "needless"),
    [
        ("compose.yaml", "worker", {"FREECELL_BACKUPS"}),
        ("small/compose.yaml", "site", {"DATABASE_URL", "REDIS_URL", "SECRET_KEY"}),
    ],
)
def test_a_compose_file_passes_on_each_setting_of_the_manual(file, service, needless):
    table = (ROOT / "docs/hosting.md").read_text().partition("| Variable |")[2].split("\n\n")[0]
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", table, re.M))
    settings = set(re.findall(r"`(\w+)`", first_cells))
    passed = services_in(file)[service]["environment"].keys()
    assert settings ^ passed == {"DEBUG", "FREECELL_DATA_DIR", "FREECELL_RATE_LIMITS", *needless}


def test_no_secret_in_a_checkout_gets_into_the_image():
    secrets = ["deploy/small/.env", ".env", "data/secret_key", "a/b/freecell.sqlite3-wal", ".git/a"]
    assert list(filter(is_left_out, [*secrets, "core/backups.py", ".gitignore"])) == secrets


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
