"""The one settings file. What differs between sites comes from the environment."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import global_settings
from django.utils.crypto import salted_hmac

from core.languages import ENGLISH
from core.languages import LANGUAGES as _LANGUAGES
from freecell_site import environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside this package; a checkout, beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

FREECELL_DATA_DIR = environment.data_dir()
FREECELL_NAME = environment.site_name()
FREECELL_URLS = environment.public_origins()
FREECELL_URL = FREECELL_URLS[0] if FREECELL_URLS else None
FREECELL_LAN_URL: str | None = None  # `serve --lan` keeps it up to date
FREECELL_SIGN_UP = environment.choice("FREECELL_SIGN_UP", "open", "invite")
FREECELL_LANGUAGE = environment.choice("FREECELL_LANGUAGE", *_LANGUAGES)
FREECELL_PROXY_COUNT = environment.count("FREECELL_PROXY_COUNT")
FREECELL_SOLVER_WORKERS = environment.count("FREECELL_SOLVER_WORKERS")  # 0: by the cores
FREECELL_BACKUPS = environment.count("FREECELL_BACKUPS", default=7)
FREECELL_METRICS_TOKEN = environment.token("FREECELL_METRICS_TOKEN")
FREECELL_RATE_LIMITS = environment.switch("FREECELL_RATE_LIMITS", default=True)
# Those of Chrome, Chromium, Firefox, Safari and Edge. A leading dot takes in subdomains.
USUAL_PUSH_HOSTS = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
]
FREECELL_PUSH_HOSTS = environment.hosts("FREECELL_PUSH_HOSTS") or USUAL_PUSH_HOSTS

DEBUG = environment.switch("DEBUG", default=False)
SECRET_KEY = environment.secret_key(FREECELL_DATA_DIR)

INSTALLED_APPS = [
    "freecell_site",
    "about",
    "profiles",
    "staff",
    "analysis",
    "reactions",
    "reports",
    "modes.clubs",
    "modes.duels",
    "leaderboards",
    "modes.races",
    "modes.sequence",
    "modes.streaks",
    "modes.tables",
    "modes.lessons",
    "modes.puzzles",
    "games",
    "accounts",
    "core",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.usersessions",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "freecell_site.serving.health.HealthMiddleware",
    "freecell_site.serving.metrics.MetricsMiddleware",
    "freecell_site.languages.BrowserLanguageMiddleware",
    "freecell_site.serving.request_checks.KnownHostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "freecell_site.serving.request_checks.RequestChecksMiddleware",
    "accounts.signing_in.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "freecell_site.languages.PlayerLanguageMiddleware",
    "accounts.signing_in.marks.MarkMiddleware",
    "accounts.pictures.PictureMiddleware",
    "accounts.signing_in.new_names.NewNameMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "freecell_site.errors.RefusalMiddleware",
]
ROOT_URLCONF = "freecell_site.urls"
ASGI_APPLICATION = "freecell_site.asgi.application"

LANGUAGE_CODE = ENGLISH  # of commands, jobs and logs
LANGUAGES = list(_LANGUAGES.items())
LANGUAGE_COOKIE_NAME = "language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "freecell_site.formats"
TIME_ZONE = "UTC"

# Storage

DATABASES = {"default": environment.database(FREECELL_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SERIALIZATION_MODULES = {"jsonl": "freecell_site.exact_jsonl"}

REDIS_URL = environment.literal("REDIS_URL") or ""
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "core.realtime.layer.PubSubLayer"}}
if environment.url("REDIS_URL", "redis", "rediss", "unix"):
    CACHES = {"default": {"BACKEND": "freecell_site.cache.SharedCache", "LOCATION": REDIS_URL}}
    CACHES["analyses"] = CACHES["default"]
    CHANNEL_LAYERS["redis"] = {  # carries pubsub, and so the default layer, between processes
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}]},
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},  # culling would forget failed sign-ins
        },
        "analyses": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "LOCATION": "analyses",
            "OPTIONS": {"MAX_ENTRIES": 1000},
        },
    }
# For what each process works out for itself: rendered fragments, and the milestones of ranks.
CACHES["local"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "local",
    "OPTIONS": {"MAX_ENTRIES": 2000},
}
CACHES["template_fragments"] = CACHES["local"] | {"KEY_FUNCTION": "core.caching.key_in_language"}
if DEBUG:  # or an edit to a template might not show
    CACHES["template_fragments"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
CACHES["pictures"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "pictures",
    "TIMEOUT": None,  # a key is a hash of all that the picture shows
    "OPTIONS": {"MAX_ENTRIES": 200},
}

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel they are the first app's. Found twice, admin/index.html would extend itself.
        "DIRS": [] if _ASSETS == _PACKAGE else [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "core.templatetags.languages"],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = FREECELL_DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_MINIFY = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "freecell_site.serving.static_files.HashedStorage"},
}

# Security

_HOSTS = [urlsplit(url).hostname or "" for url in FREECELL_URLS]
_HTTPS = (FREECELL_URL or "").startswith("https:")
ALLOWED_HOSTS = [
    f"[{host}]" if ":" in host else host for host in _HOSTS or ["localhost", "127.0.0.1", "::1"]
]
CSRF_TRUSTED_ORIGINS = FREECELL_URLS
CSRF_FAILURE_VIEW = "freecell_site.serving.origins.csrf_failure"
# Over plain http, but for localhost, a browser ignores this header and logs an error.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None if FREECELL_URL and not _HTTPS else "same-origin"
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
# HSTS for subdomains, and preloading, would bind other sites of the same domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.signing_in.passwords.LengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.signing_in.passwords.SimilarityValidator"},
]
PASSWORD_HASHERS = [
    "accounts.signing_in.hashers.NormalisingHasher",
    *global_settings.PASSWORD_HASHERS[1:],
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.signing_in.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # from the last visit; a guest's games last as long
# A browser sends a host's cookies to all its ports, so another site there must not share the name.
SESSION_COOKIE_NAME = f"freecell_{salted_hmac('cookie', '', SECRET_KEY).hexdigest()[:8]}"

ACCOUNT_ADAPTER = "accounts.signing_in.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.signing_in.forms.SignInForm",
    "signup": "accounts.signing_in.forms.SignUpForm",
    "add_email": "accounts.signing_in.forms.NewAddressForm",
    "reauthenticate": "accounts.signing_in.forms.PasswordAgainForm",
    "reset_password": "accounts.signing_in.forms.ResetForm",
    "change_password": "accounts.signing_in.forms.NewPasswordForm",
    "set_password": "accounts.signing_in.forms.FirstPasswordForm",
    "reset_password_from_key": "accounts.signing_in.forms.PasswordFromLinkForm",
    "request_login_code": "accounts.signing_in.forms.AskForCodeForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SIGNUP_FORM_HONEYPOT_FIELD = "homepage"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 10 * 60
ACCOUNT_USERNAME_VALIDATORS = "accounts.signing_in.names.SIGN_UP_VALIDATORS"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{FREECELL_NAME}] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.signing_in.reset_keys.ResetKeys"
ACCOUNT_SESSION_REMEMBER = True
# Or an address that somebody has merely typed would be refused to its owner.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# allauth's own wait between confirmation mails is silent, so the adapter keeps it instead.
MAIL_LIMITS = {
    "confirm_email": None,
    "confirmation_mail": "1/3m/key",
    "request_login_code": "20/m/ip,3/5m/key",
}
ACCOUNT_RATE_LIMITS = FREECELL_RATE_LIMITS and MAIL_LIMITS

MFA_ADAPTER = "accounts.signing_in.adapter.SecondStepAdapter"
MFA_FORMS = {"login_webauthn": "accounts.signing_in.passkeys.SignInForm"}
MFA_SUPPORTED_TYPES = ["recovery_codes", "totp", "webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # whoever confirms an address takes it, so none can be squatted
MFA_RATE_LIMITS = FREECELL_RATE_LIMITS and {"webauthn_login": "30/m/ip"}
MFA_TOTP_ISSUER = FREECELL_NAME
MFA_TOTP_TOLERANCE = 1  # or a code that is read in its last seconds would be refused
MFA_WEBAUTHN_USER_VERIFICATION = "required"

SOCIALACCOUNT_ADAPTER = "accounts.signing_in.provider.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.signing_in.forms.ProviderSignUpForm"}
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": environment.oidc_providers()}}
SOCIALACCOUNT_AUTO_SIGNUP = False  # names are public, and the provider may have a real one

DEFAULT_FROM_EMAIL = environment.sender(_HOSTS[0] if _HOSTS else None)
EMAIL_TIMEOUT = 10
vars().update(environment.email())

_LOG_LEVEL = environment.choice("FREECELL_LOG_LEVEL", "warning", "error", "info", "debug").upper()
# Django's default sends errors only to ADMINS by mail when DEBUG is off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {
        "no_trace": {"()": "freecell_site.logs.OmitTraceback"},
        "throttle": {"()": "freecell_site.logs.ThrottleRepeats"},
        "redact": {"()": "freecell_site.logs.RedactKeys"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["redact"]}
    },
    "root": {"handlers": ["console"], "level": _LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": _LOG_LEVEL},
        "django.template": {"level": "WARNING"},  # it would quote a page's whole context
        "channels_redis.pubsub": {"filters": ["no_trace"]},  # every second while Redis is down
        "freecell_site": {"level": "INFO" if _LOG_LEVEL == "WARNING" else _LOG_LEVEL},
        "freecell_site.serving.proxies": {"filters": ["throttle"]},
        "freecell_site.serving.roles": {"filters": ["throttle"]},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # scanners, all day long
        "django.request": {"level": "ERROR"},  # a 4xx is no fault of the site
    },
}
