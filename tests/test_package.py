"""The site as others get it: installed outside the checkout, and played by the bot in the docs."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest

from core.languages import LANGUAGES
from tests.factories import token_of
from tests.image import Container
from tests.servers import ROOT, Site, wait_until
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


def check_pages_and_win_a_game(site, data):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as http:
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', http.get("/").text)
        assert any(asset.endswith(".css") for asset in assets)
        assert {http.get(asset).status_code for asset in assets} == {200}
        assert "Solve it" in http.get("/puzzles/").text
        for language in LANGUAGES.keys() - {"en"}:
            page = http.get("/puzzles/", headers={"Accept-Language": language}).text
            assert "Solve it" not in page
            assert "translations" in http.get(re.search(r'/static/js/messages/[^"]+', page)[0]).text
        assert bot_says(site, "1", sign_up_for_a_token(http)).startswith("Deal 1: won")
        with closing(sqlite3.connect(data / "freecell.sqlite3", 30)) as database, database:
            database.execute("UPDATE accounts_user SET is_staff = 1, is_superuser = 1")
        # A template that is found in two places would extend itself.
        assert http.get("/admin/").text.count("<h2>Set-up</h2>") == 1
        assert "Traceback" not in site.output, site.output


@pytest.mark.package
@pytest.mark.wheel
@pytest.mark.timeout(900)
def test_the_dockerfiles_steps_make_a_site_that_runs_read_only_and_not_as_root():
    with Container() as site:
        assert psutil.Process(site.process.pid).uids().effective != 0
        (volume,) = site.volumes
        check_pages_and_win_a_game(site, volume)
        assert site.run(*site.health_check).returncode == 0
        assert list(volume.rglob("*.nbi")), "the next start would compile the solver again"
        (backup,) = wait_until(lambda: list(volume.glob("backups/daily-*/freecell.sqlite3")))
        site.stop()
        restored = site.run("freecell", "restore", backup.parent.name)
        assert "is kept in" in restored.stdout, restored.stderr


@pytest.mark.package
@pytest.mark.timeout(900)
def test_a_site_is_installed_from_its_git_url_without_the_pins(tmp_path):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    install = [venv / "bin/pip", "install", "--quiet", "--no-compile", f"git+{ROOT.as_uri()}"]
    subprocess.run(install, cwd=tmp_path, check=True)
    data = {"FREECELL_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
    with InstalledSite(venv, **data) as site:
        check_pages_and_win_a_game(site, tmp_path / "data")


@pytest.mark.package
@pytest.mark.timeout(900)
def test_the_set_up_needs_no_compiler_where_autobahn_has_no_wheel(tmp_path):
    for name in ("scripts", "requirements", *APPS, "static", "templates", "translations"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    bare = {"PIP_NO_BINARY": "autobahn", "PIP_NO_CACHE_DIR": "1", "CC": "false", "CXX": "false"}
    environment = {**os.environ, **bare, "PIP_COMPILE": "false"}
    subprocess.run([tmp_path / "scripts/venv", "run"], env=environment, check=True)
    with InstalledSite(tmp_path / ".venv", FREECELL_DATA_DIR=str(tmp_path / "data")) as site:
        assert Socket(site, "/ws/v1/boards/1/").receive() == {"type": "listening"}
