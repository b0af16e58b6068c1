"""Reading the environment for the settings. A wrong value raises a sentence that names it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from environ import Env

_SWITCH_WORDS = {
    **dict.fromkeys(["on", "true", "yes", "1"], True),
    **dict.fromkeys(["off", "false", "no", "0"], False),
}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    if not (value := text(name).lower()):
        return default
    if value not in _SWITCH_WORDS:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH_WORDS[value]


def count(name: str) -> int:
    value = text(name) or "0"
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if parts.scheme in schemes and parts.port != 0:  # reading the port checks it
            return parts
    # The value is left out, since it may hold a password.
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ImproperlyConfigured(f"{name} must be a valid URL that starts with {starts}.")


def public_origin() -> str | None:
    """FREECELL_URL as a browser writes it in an Origin header."""
    if not (parts := url("FREECELL_URL", "http", "https")):
        return None
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise ImproperlyConfigured(
            "FREECELL_URL must be a scheme and a host, such as https://freecell.example.org."
        )
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def data_dir() -> Path:
    chosen = text("FREECELL_DATA_DIR")
    path = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("freecell")
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR cannot be used: {error}") from None
    return path.resolve()


def secret_key(folder: Path) -> str:
    if key := text("SECRET_KEY"):
        return key
    if text("DATABASE_URL"):
        raise ImproperlyConfigured(
            "SECRET_KEY is required with DATABASE_URL, and must be the same for every process."
        )
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"FREECELL_DATA_DIR cannot be used: {error}") from None


def database(folder: Path) -> dict[str, Any]:
    if not url("DATABASE_URL", "postgres", "postgresql"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "freecell.sqlite3",
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config: dict[str, Any] = Env.db_url_config(text("DATABASE_URL"))
    pool = {"min_size": 2, "max_size": 12, "timeout": 5}
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return {**config, "OPTIONS": options, "CONN_HEALTH_CHECKS": True}


def email() -> dict[str, Any]:
    if not url("EMAIL_URL", "smtp", "smtps", "smtp+tls", "smtp+ssl"):
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    config: dict[str, Any] = Env.email_url_config(text("EMAIL_URL"))
    return config


def _write_once(path: Path, content: str) -> None:
    """Of two processes starting together, both end up reading the same whole file, mode 0600."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
