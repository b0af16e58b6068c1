import logging
import stat

import pytest
from django.db import connection

from freecell_site import environment
from freecell_site.logs import RedactKeys
from freecell_site.serving import health
from tests.servers import free_port, freecell


@pytest.mark.parametrize(
    "wrong",
    [
        {"DEBUG": "maybe"},
        {"FREECELL_RATE_LIMITS": "half"},
        {"FREECELL_PROXY_COUNT": "-1"},
        {"FREECELL_URL": "freecell.example.org"},
        {"FREECELL_URL": "https://example.org/freecell"},
        {"FREECELL_NAME": "Cards\nBcc: all@example.org"},
        {"FREECELL_SIGN_UP": "closed"},
        {"FREECELL_BACKUPS": "daily"},
        {"FREECELL_LOG_LEVEL": "loud"},
        {"FREECELL_METRICS_TOKEN": "hunter2 and more"},
        {"FREECELL_DATA_DIR": "/dev/null/data"},
        {"REDIS_URL": "http://:hunter2@127.0.0.1"},
        {"EMAIL_URL": "smtp://user:hunter2@127.0.0.1:port"},
        {"EMAIL_URL": "smtp://"},
        {"EMAIL_FROM": "FreeCell"},
        {"DATABASE_URL": "mysql://user:hunter2@127.0.0.1/site", "SECRET_KEY": "key"},
        {"SECRET_KEY": "", "DATABASE_URL": "postgres://user:hunter2@127.0.0.1/site"},
    ],
    ids=lambda wrong: next(iter(wrong)),
)
def test_a_wrong_setting_stops_the_start_with_a_sentence_that_names_it(tmp_path, wrong):
    done = freecell("serve", **{"FREECELL_DATA_DIR": tmp_path, **wrong})
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, next(iter(wrong)) in sentence, "hunter2" in sentence) == (
        1,
        True,
        False,
    )


def test_a_database_that_does_not_answer_is_named_without_its_password(tmp_path):
    url = f"postgres://user:hunter2@127.0.0.1:{free_port()}/site"
    done = freecell(
        "serve",
        "--port",
        free_port(),
        FREECELL_DATA_DIR=tmp_path,
        DATABASE_URL=url,
        SECRET_KEY="key",
    )
    assert (done.returncode, "DATABASE_URL" in done.stderr) == (1, True)
    assert "hunter2" not in done.stderr
    assert "Traceback" not in done.stderr


def test_the_deployment_checks_pass_with_an_https_address_and_a_generated_secret(tmp_path):
    address = "https://freecell.example.org"
    done = freecell(
        "check",
        "--deploy",
        "--fail-level=WARNING",
        FREECELL_DATA_DIR=tmp_path,
        FREECELL_URL=address,
    )
    assert done.returncode == 0, done.stderr
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_health_is_told_to_a_probe_that_asks_by_address(db, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    reply = client.get("/healthz", headers={"Host": "10.0.0.7:8001"})
    assert (reply.status_code, reply.json()["database"]) == (200, "ok")


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail", (25, False, False)),
        ("smtp+tls://mail", (587, True, False)),
        ("smtp+ssl://mail", (465, False, True)),
        ("smtps://mail", (465, False, True)),
        ("smtps://mail:465", (465, False, True)),
        ("smtps://mail:2465", (2465, False, True)),
    ],
)
def test_a_mail_server_has_its_usual_port_and_kind_of_tls(monkeypatch, url, expected):
    monkeypatch.setitem(environment.env.ENVIRON, "EMAIL_URL", url)
    found = environment.email()
    assert (
        tuple(found.get(f"EMAIL_{name}", False) for name in ("PORT", "USE_TLS", "USE_SSL"))
        == expected
    )


def test_the_sender_is_a_valid_address_or_the_chosen_one(monkeypatch):
    assert environment.sender("example.org") == "FreeCell <noreply@example.org>"
    assert environment.sender("2001:db8::1") == "FreeCell <noreply@localhost>"
    monkeypatch.setitem(environment.env.ENVIRON, "EMAIL_FROM", "Zoë's cards <zoe@example.org>")
    assert environment.sender("example.org") == "Zoë's cards <zoe@example.org>"


def test_the_log_never_holds_a_key_of_a_request_that_failed():
    record = logging.makeLogRecord({"msg": "%s", "args": ("/accounts/confirm-email/a:secret/",)})
    RedactKeys().filter(record)
    assert record.getMessage() == "/accounts/confirm-email/…/"


def test_a_nearly_full_disk_is_not_healthy(db, client, monkeypatch):
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**70)
    is_here = connection.vendor == "sqlite"
    assert client.get("/healthz").json()["database"] == ("full" if is_here else "ok")


def test_https_without_a_count_of_proxies_stops_the_start(tmp_path):
    done = freecell("serve", FREECELL_DATA_DIR=tmp_path, FREECELL_URL="https://cards.test")
    assert (done.returncode, "set FREECELL_PROXY_COUNT" in done.stderr) == (1, True)


@pytest.mark.parametrize("is_there_already", [False, True])
def test_only_its_owner_can_read_the_database(tmp_path, is_there_already):
    tmp_path.chmod(0o755)
    if is_there_already:
        (tmp_path / "freecell.sqlite3").touch(0o644)
    script = (
        "from django.db import connection; from pathlib import Path\n"
        "connection.cursor().execute('CREATE TABLE keys (key)')\n"
        f"print([oct(file.stat().st_mode) for file in Path({str(tmp_path)!r}).glob('*.sqlite3*')])"
    )
    done = freecell("shell", "--no-imports", "-c", script, FREECELL_DATA_DIR=tmp_path)
    assert done.stdout.strip() == str(["0o100600"] * 3), done.stderr


@pytest.mark.parametrize(
    ("command", "blocked"),
    [
        ("serve --port 0", "start.lock"),
        ("migrate", "freecell.sqlite3"),
        ("demo", "freecell.sqlite3"),
    ],
)
def test_a_data_folder_that_cannot_be_written_is_named_in_a_sentence(tmp_path, command, blocked):
    (tmp_path / blocked).mkdir()  # unlike a mode, this stops root too
    done = freecell(*command.split(), FREECELL_DATA_DIR=tmp_path)
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, "FREECELL_DATA_DIR" in sentence) == (1, True)
