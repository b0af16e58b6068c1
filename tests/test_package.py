"""The site as others get it: installed outside the checkout, and played by the bot in the docs."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.factories import token_of
from tests.servers import ROOT, Site
from tests.sockets import Socket
from tests.source import APPS


def bot_says(site, deal, token):
    done = subprocess.run(
        [sys.executable, ROOT / "docs/bot.py", site.url, deal],
        env=os.environ | {"FREECELL_TOKEN": token},
        capture_output=True,
        text=True,
    )
    return done.stdout + done.stderr


def test_the_bot_in_the_docs_wins(server, ada):
    token = token_of(ada)
    assert bot_says(server, "617", token).startswith("Deal 617: won")
    assert bot_says(server, "11982", token).startswith("Deal 11982: resigned")
    assert list(ada.results.values_list("unranked_reason", flat=True)) == ["bot"] * 2


def sign_up_for_a_token(http):
    for path, fields in [
        ("signup", {"username": "ada", "password1": "four free cells"}),
        ("tokens/new", {"name": "My bot"}),
    ]:
        csrf = {"X-CSRFToken": http.get("/api/v1/me").cookies["csrftoken"]}
        page = http.post(f"/accounts/{path}/", data=fields, headers=csrf, follow_redirects=True)
    return re.search(r"fct_\w+", page.text)[0]


class InstalledSite(Site):
    def __init__(self, venv, **changes):
        super().__init__(**changes)
        self.venv = venv

    def command(self):
        return [self.venv / "bin/freecell", "serve", "--port", str(self.port)]


@pytest.mark.package
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", [pytest.param("wheel", marks=pytest.mark.wheel), "git"])
def test_an_installed_site_serves_styled_pages_and_a_game_is_won(tmp_path, source):
    venv, requirement = tmp_path / "venv", f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
            cwd=ROOT,
            check=True,
        )
        (requirement,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run(
        [venv / "bin/pip", "install", "--quiet", "--no-compile", requirement],
        cwd=tmp_path,
        check=True,
    )

    data = {"FREECELL_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
    with (
        InstalledSite(venv, **data) as site,
        httpx.Client(base_url=site.url, trust_env=False) as http,
    ):
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', http.get("/").text)
        assert any(asset.endswith(".css") for asset in assets)
        assert {http.get(asset).status_code for asset in assets} == {200}
        assert "Solve it" in http.get("/puzzles/").text
        assert bot_says(site, "1", sign_up_for_a_token(http)).startswith("Deal 1: won")
        assert "Traceback" not in site.output, site.output


@pytest.mark.package
@pytest.mark.timeout(900)
def test_the_set_up_needs_no_compiler_where_autobahn_has_no_wheel(tmp_path):
    for name in ("scripts", "requirements", *APPS, "static", "templates"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    bare = {"PIP_NO_BINARY": "autobahn", "PIP_NO_CACHE_DIR": "1", "CC": "false", "CXX": "false"}
    environment = {**os.environ, **bare, "PIP_COMPILE": "false"}
    subprocess.run([tmp_path / "scripts/venv", "run"], env=environment, check=True)
    with InstalledSite(tmp_path / ".venv", FREECELL_DATA_DIR=str(tmp_path / "data")) as site:
        assert Socket(site, "/ws/v1/boards/1/").receive() == {"type": "listening"}
