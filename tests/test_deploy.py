"""What the files in `deploy/`, and the recipe for hosting, must say for a site to be safe."""

import re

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
