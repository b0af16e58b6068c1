"""Reading the environment for the settings. A wrong value raises a sentence that names it."""

import os
import re
import secrets
import tempfile
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from email.headerregistry import Address
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import ParseResult, urlparse

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address
from django.http.request import split_domain_port
from environ import Env

_HOST = re.compile(r"\.?[a-z0-9][a-z0-9.-]{0,252}(:[0-9]{1,5})?")
_LONGEST_NAME = 100
_OFF = ("off", "false", "no", "0")
# A database that has dropped off the network is given up after 20 s, not the system's 15 minutes.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 20_000,
}
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}

env = Env()
env.ENVIRON = {name: value.strip() for name, value in os.environ.items() if value.strip()}
# For secrets and paths: `env` would read a value that starts with "$" as another variable's name.
literal: Callable[[str], str | None] = env.ENVIRON.get


def switch(name: str, *, default: bool) -> bool:
    """Reads an on or off. `env.bool` alone would take a misspelt "on" for off."""
    word = literal(name)
    if word and not env.bool(name) and word.lower() not in _OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {word!r}.")
    return bool(env.bool(name, default))


def count(name: str, default: int = 0) -> int:
    """Reads a whole number."""
    with suppress(ValueError):
        value = int(env.int(name, default))
        if value >= 0:
            return value
    raise ImproperlyConfigured(f"{name} must be a whole number, not {literal(name)!r}.")


def url(name: str, *schemes: str) -> ParseResult | None:
    """Reads a URL with one of those schemes, or gives None if the variable is not set."""
    with suppress(ValueError):
        parts: ParseResult | None = env.url(name) if literal(name) else None
        if not parts or (parts.scheme in schemes and parts.port != 0):  # reading the port checks it
            return parts
    # The value is left out, since it may hold a password.
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    raise ImproperlyConfigured(f"{name} must be a valid URL that starts with {starts}.")


def choice(name: str, default: str, *others: str) -> str:
    """Reads one of a few words, in any case."""
    word = (literal(name) or default).lower()
    if word not in (default, *others):
        words = " or ".join([default, *others])
        raise ImproperlyConfigured(f"{name} must be {words}, not {literal(name)!r}.")
    return word


def token(name: str) -> str:
    """Reads a secret that is sent in a header. It is empty if the variable is not set."""
    value = literal(name) or ""
    if not re.fullmatch("[!-~]*", value):
        raise ImproperlyConfigured(f"{name} must be ASCII letters, digits or signs, with no space.")
    return value


def hosts(name: str) -> list[str]:
    """Reads host names with commas between them. Each may have a leading dot, and a port."""
    listed = [host.strip().lower() for host in text.split(",")] if (text := literal(name)) else []
    if not all(_HOST.fullmatch(host) for host in listed):
        raise ImproperlyConfigured(
            f"{name} must be host names with commas between them, such as "
            f"push.example.org,.example.net:8443, not {text!r}."
        )
    return [host.removesuffix(":443") for host in listed]


def public_origins() -> list[str]:
    """Returns the addresses in FREECELL_URL, as a browser writes them in an Origin header."""
    if not literal("FREECELL_URL"):
        return []
    origins = [_origin(address.strip()) for address in env.list("FREECELL_URL") or [""]]
    if len({urlparse(origin).scheme for origin in origins}) > 1:
        raise ImproperlyConfigured(
            "FREECELL_URL cannot mix http:// and https://. With https the cookies are secure, "
            "so nobody could sign in over http."
        )
    return origins


def _origin(address: str) -> str:
    """Returns one address as a scheme and a host, without a default port."""
    with suppress(ValueError):
        parts = urlparse(address)
        is_bare = not (parts.path.strip("/") or parts.query)
        host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
        # Reading the port checks it. A host that Django cannot read would never be answered.
        is_readable = parts.port != 0 and split_domain_port(host)[0]
        if parts.scheme in ("http", "https") and is_bare and is_readable:
            return f"{parts.scheme}://{host}"
    named = "an address with a user name" if "@" in address else repr(address)  # or a password
    raise ImproperlyConfigured(
        "FREECELL_URL must be a scheme and a host, such as https://freecell.example.org, "
        f"or several with commas between them, not {named}."
    )


def site_name() -> str:
    name = literal("FREECELL_NAME") or "FreeCell"
    has_controls = any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name)
    if has_controls or "=?" in name or len(name) > _LONGEST_NAME:  # "=?" starts an encoded word
        raise ImproperlyConfigured(
            f"FREECELL_NAME goes in the headers of mail, so it must be one line of at most "
            f'{_LONGEST_NAME} characters, with no control character and no "=?", not {name!r}.'
        )
    return name


def oidc_providers() -> list[dict[str, Any]]:
    """Returns the OpenID Connect provider, if one is set, as allauth's list of apps."""
    names = [f"FREECELL_OIDC_{part}" for part in ("URL", "CLIENT_ID", "CLIENT_SECRET")]
    missing = [name for name in names if not literal(name)]
    if missing == names:
        return []
    issuer = url("FREECELL_OIDC_URL", "https", "http")
    if missing or not issuer:
        raise ImproperlyConfigured(f"Signing in through a provider needs {missing[0]} too.")
    # TLS is what vouches for the provider's answers.
    is_safe = issuer.scheme == "https" or issuer.hostname in ("localhost", "127.0.0.1", "::1")
    if not (issuer.hostname and is_safe):
        raise ImproperlyConfigured(
            "FREECELL_OIDC_URL must be an https:// address, unless it is on this machine."
        )
    app = {
        "provider_id": "provider",
        "name": literal("FREECELL_OIDC_NAME") or issuer.hostname,
        "client_id": literal("FREECELL_OIDC_CLIENT_ID"),
        "secret": literal("FREECELL_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": issuer.geturl().rstrip("/"), "oauth_pkce_enabled": True},
    }
    return [app]


def data_dir() -> Path:
    """Returns the data folder, which is made if it is missing."""
    chosen = literal("FREECELL_DATA_DIR")
    path = Path(chosen).expanduser() if chosen else platformdirs.user_data_path("freecell")
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(unusable(path, error)) from None
    return path.resolve()


def unusable(folder: Path, error: OSError) -> str:
    """Says why the data folder cannot be used, and what to do."""
    return (
        f"The data folder {folder} cannot be used: {error.strerror}. "
        "Let this user write to it, or name another in FREECELL_DATA_DIR."
    )


def secret_key(folder: Path) -> str:
    """Returns SECRET_KEY, or else the key in the data folder, which the first start makes."""
    if key := literal("SECRET_KEY"):
        return key
    if literal("DATABASE_URL"):
        raise ImproperlyConfigured(
            "SECRET_KEY is required with DATABASE_URL, and must be the same for every process."
        )
    path = folder / "secret_key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(unusable(folder, error)) from None


def database(folder: Path) -> dict[str, Any]:
    """Returns the database's settings: PostgreSQL with DATABASE_URL, or else SQLite in `folder`."""
    if not url("DATABASE_URL", "postgres", "postgresql"):
        path = folder / "freecell.sqlite3"
        _keep_private(path)
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": path,
            # Opening costs more than most queries, but only then are new statistics read.
            "CONN_MAX_AGE": 60,
            "OPTIONS": {
                # A deferred transaction that later writes fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config: dict[str, Any] = env.db_url("DATABASE_URL", engine="freecell_site.postgresql")
    # The pool doubles its wait between tries until `reconnect_timeout`, and then starts afresh.
    pool = {"min_size": 2, "max_size": 8, "timeout": 3, "reconnect_timeout": 3}
    return {
        **config,
        "OPTIONS": {**_POSTGRES_TIMEOUTS, **config.get("OPTIONS", {}), "pool": pool},
        "CONN_HEALTH_CHECKS": True,
        "DISABLE_SERVER_SIDE_CURSORS": True,  # they do not work behind PgBouncer
    }


def email() -> dict[str, Any]:
    """Returns the EMAIL_ settings for EMAIL_URL. Without one, no mail is sent."""
    # Any of these ends the host, which would then be read from the user's name.
    if re.search("[/?#].*@", (literal("EMAIL_URL") or "").partition("://")[2]):
        raise ImproperlyConfigured(
            "In EMAIL_URL, a user or password must be percent-encoded: %2F for /, %3F for ? "
            "and %23 for #."
        )
    parts = url("EMAIL_URL", *_SMTP_PORTS)
    if not parts:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if not parts.hostname:
        raise ImproperlyConfigured("EMAIL_URL must name a host, as in smtp+tls://mail.example.org.")
    config: dict[str, Any] = env.email_url(
        "EMAIL_URL", backend="accounts.mail.outbox.OutboxBackend"
    )
    if not f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii():
        # smtplib cannot send anything else.
        raise ImproperlyConfigured("The user and password in EMAIL_URL must be ASCII.")
    if parts.scheme == "smtps":  # TLS from the start, though django-environ reads it as STARTTLS
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return {**config, "EMAIL_PORT": parts.port or _SMTP_PORTS[parts.scheme]}


def sender(host: str | None) -> str:
    """Returns the From address of mail: EMAIL_FROM, or else noreply at the site's host."""
    chosen = literal("EMAIL_FROM")
    if not chosen:
        domain = host if host and ":" not in host else "localhost"
        return str(Address(site_name(), "noreply", domain))
    with suppress(ValueError):
        if all(parseaddr(chosen)[1].partition("@")) and sanitize_address(chosen, "utf-8"):
            return chosen
    raise ImproperlyConfigured(
        f"EMAIL_FROM must be one address, such as FreeCell <noreply@example.org>, not {chosen!r}."
    )


def _keep_private(database: Path) -> None:
    """Lets only its owner read the database, which holds session keys.

    SQLite gives new journals the database's mode. A folder that cannot be written is reported by
    the commands that need it.
    """
    with suppress(OSError):
        database.touch(mode=0o600, exist_ok=False)
    for file in database.parent.glob(f"{database.name}*"):
        with suppress(OSError):
            file.chmod(file.stat().st_mode & 0o700)


def _write_once(path: Path, content: str) -> None:
    """Writes a private file unless it exists. Processes that race all read the same whole one."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)
