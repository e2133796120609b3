"""All settings, read from the environment. docs/settings.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from config.datadir import data_folder, stored_secret_key

# Lets annotations such as ModelAdmin[Match] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

_HERE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ in this package; a checkout has them beside it.
ASSETS_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
DATA_DIR = data_folder(env.str("KABOOT_DATA_DIR", ""))
SECRET_KEY = env.str("KABOOT_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
PUBLIC_URL = env.str("KABOOT_PUBLIC_URL", "").rstrip("/")
SIGNUP = env.str("KABOOT_SIGNUP", "") or "open"
if SIGNUP not in ("open", "invite"):
    raise ImproperlyConfigured(f"KABOOT_SIGNUP is open or invite, not “{SIGNUP}”.")
DEBUG = False

# How the apps are wired together: each lower app names a protocol, and a higher one fills it.

MATCH_POLICIES = [
    "tournaments.policy.TournamentPolicy",
    "rankings.policy.RankingsPolicy",
]
ROSTER_POLICIES = [
    "scoring.roster.MatchRoster",
    "tournaments.roster.TournamentRoster",
    "rankings.roster.RankingsRoster",
]
SEED_SOURCE = "rankings.seeds.strengths"
COMPUTED_TABLES = ["tournaments.tables.TABLES", "rankings.tables.TABLES"]

# Requests

ROOT_URLCONF = "config.urls"
LIVE_URLCONF = "config.live_urls"
ALLOWED_HOSTS = ["*"]
READ_THREADS = 4
WRITE_THREADS = 4
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

INSTALLED_APPS = [
    "config",
    "rankings",
    "tournaments",
    "scoring",
    "clubs",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "clubs.refusals.RefusalMiddleware",
]

# Accounts and cookies. Phones reach a laptop over plain HTTP, where a secure cookie would be lost.

AUTH_USER_MODEL = "clubs.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # a browser's keyring lives here
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "config.views.csrf_failure"
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

# Mail, for resetting passwords. Without it, `kaboot password` does that.

EMAIL_CONFIGURED = bool(env.str("KABOOT_EMAIL_URL", ""))
if EMAIL_CONFIGURED:
    globals().update(env.email_url("KABOOT_EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("KABOOT_EMAIL_FROM", "kaboot@localhost")

# The database

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "kaboot.sqlite3"}
}
_database = DATABASES["default"]
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    # A connection for each thread: the two pools, the hub's two, the sweep and the worker.
    _pool = {"min_size": 1, "max_size": READ_THREADS + WRITE_THREADS + 4, "timeout": 5}
    _database["OPTIONS"] = {"pool": _pool, **_database.get("OPTIONS", {})}
    _database["CONN_HEALTH_CHECKS"] = True
else:
    raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Celery

CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.1}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# With a limit, the in-memory broker rests for two seconds each time that it is reached.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "clubs.templatetags.text",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Served from where they lie, so there is no collecting step; browsers revalidate by ETag.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 60

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ar", "العربية")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["clubs.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"],
    "DEFAULT_PARSER_CLASSES": ["clubs.api.parsers.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "clubs.api.errors.answer_error",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Kaboot",
    "DESCRIPTION": "Scorekeeping, tournaments and rankings for Tarneeb and Arba'a Turub.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    # Choices are listed where they are used. Shared names would clash between the apps.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is an answer, not a fault.
        "django.request": {"level": "ERROR"},
    },
}
