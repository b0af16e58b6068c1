import stat

import pytest

from tests.servers import free_port, freecell


@pytest.mark.parametrize(
    "wrong",
    [
        {"DEBUG": "maybe"},
        {"FREECELL_RATE_LIMITS": "half"},
        {"FREECELL_PROXY_COUNT": "-1"},
        {"FREECELL_URL": "freecell.example.org"},
        {"FREECELL_URL": "https://example.org/freecell"},
        {"FREECELL_DATA_DIR": "/dev/null/data"},
        {"REDIS_URL": "http://:hunter2@127.0.0.1"},
        {"EMAIL_URL": "smtp://user:hunter2@127.0.0.1:port"},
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
