from typing import Any

from django.core.exceptions import ImproperlyConfigured

from freecell_site.environment import literal, url


def providers() -> list[dict[str, Any]]:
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
