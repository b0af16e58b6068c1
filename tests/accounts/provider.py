"""A stand-in for an OpenID Connect provider."""

import logging
import warnings
from contextlib import contextmanager


@contextmanager
def running_provider():
    """Gives its address."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with warnings.catch_warnings(record=True):  # of its own dependencies
        from oidc_provider_mock import run_server_in_thread

    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"


def provider_settings(url):
    return {
        "FREECELL_OIDC_URL": url,
        "FREECELL_OIDC_CLIENT_ID": "freecell",
        "FREECELL_OIDC_CLIENT_SECRET": "a secret",
        "FREECELL_OIDC_NAME": "The Library",
    }
