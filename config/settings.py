"""All settings, read from the environment. docs/settings.md lists the variables."""

from pathlib import Path

import django_stubs_ext
import environ

from config import environment
from config.storage.folder import data_folder, stored_secret_key
from scoring.rules.games import FOLDERS as GAME_FOLDERS

# Lets annotations such as ModelAdmin[Match] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

_HERE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ in this package; a checkout has them beside it.
ASSETS_DIR = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
DATA_DIR = data_folder(env.str("KABOOT_DATA_DIR", ""))
SECRET_KEY = env.str("KABOOT_SECRET_KEY", "") or stored_secret_key(DATA_DIR)
PUBLIC_URL = environment.public_url()
HTTPS = PUBLIC_URL.startswith("https://")
SIGNUP = environment.choice("KABOOT_SIGNUP", "open", "invite")
RATE_LIMITS = environment.choice("KABOOT_RATE_LIMITS", "on", "off") == "on"
LOG_LEVEL = environment.choice("KABOOT_LOG_LEVEL", "warning", "info").upper()
DEBUG = False

# How the apps are wired together: each lower app names a protocol, and a higher one fills it.

MATCH_POLICIES = [
    "tournaments.plugins.matches.TournamentPolicy",
    "rankings.plugins.matches.RankingsPolicy",
]
ROSTER_POLICIES = [
    "scoring.plugins.roster.MatchRoster",
    "tournaments.plugins.roster.TournamentRoster",
    "rankings.plugins.roster.RankingsRoster",
]
SEED_SOURCE = "rankings.plugins.seeds.strengths"
SNAPSHOT_MODEL = "scoring.Snapshot"
COMPUTED_TABLES = [
    "tournaments.computed.TABLES",
    "rankings.plugins.computed.TABLES",
    "clubs.services.discarding.TABLES",
]
CACHED_PAGES = ["tournaments.plugins.cached_pages.PAGES"]
SWEEP_JOBS = ["tournaments.tasks.queue_due"]

# Requests

ROOT_URLCONF = "config.urls"
LIVE_URLCONF = "config.serving.live_urls"
# With no public URL, config.serving.security.hosts allows LOCAL_HOSTS and private addresses.
ALLOWED_HOSTS = environment.public_hosts(PUBLIC_URL) if PUBLIC_URL else ["*"]
LOCAL_HOSTS = environment.local_hosts()
TRUSTED_PROXIES = environment.trusted_proxies()
READ_THREADS = 4
WRITE_THREADS = 4
# More would only take turns: SQLite has one writer, and Python runs one thread at a time.
SCORING_THREADS = 2 if env.str("DATABASE_URL", "").strip().startswith("postgres") else 1
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20 + 2**16  # the largest file, and the form around it
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

INSTALLED_APPS = [
    "config",
    "rankings",
    "tournaments",
    "scoring",
    *GAME_FOLDERS.values(),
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
    "core.web.page_cache.PageCacheMiddleware",
    "config.serving.health.ProbeMiddleware",
    "config.serving.security.hosts.HostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.serving.security.cors.ReadingCorsMiddleware",
    "config.serving.security.headers.HeadersMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "config.serving.slashes.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.serving.security.bodies.BodySizeMiddleware",
    "config.serving.security.rate_limits.RateLimitMiddleware",
    "config.serving.errors.OutageMiddleware",
    "core.web.refusals.RefusalMiddleware",
]

# Accounts and cookies. Phones reach a laptop over plain HTTP, where a secure cookie would be lost.

AUTH_USER_MODEL = "clubs.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "config.serving.sessions"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # a browser's keyring lives here
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_REFERRER_POLICY = "same-origin"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "config.serving.errors.csrf_failure"
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None

# Mail, for resetting passwords. Without it, `kaboot password` does that.

globals().update(_mail := environment.mail())
EMAIL_CONFIGURED = bool(_mail)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("KABOOT_EMAIL_FROM", "kaboot@localhost")

# The database. A connection for each thread: the pools', the hub's three, the sweep, the worker's
# four.

_CONNECTIONS = READ_THREADS + WRITE_THREADS + SCORING_THREADS + 8
DATABASES = {"default": environment.database(DATA_DIR, _CONNECTIONS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Redis, on a server. Nothing in it is the only copy, so it may be flushed or lost at any time.

REDIS_URL = environment.redis_url()
REDIS_PREFIX = f"kaboot:{DATABASES['default']['NAME']}:"

_MEMORY = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 10_000},
}
_REDIS = {"BACKEND": "core.redis.Cache", "LOCATION": REDIS_URL, "KEY_PREFIX": REDIS_PREFIX}
CACHES = {"default": _REDIS if REDIS_URL else _MEMORY, "process": _MEMORY}

# Celery

_BROKER_OPTIONS = {
    "global_keyprefix": REDIS_PREFIX,
    "max_retries": 0,
    "socket_connect_timeout": 2,
    "socket_timeout": 5,
    "socket_keepalive": True,
}
if REDIS_URL:
    globals().update(environment.broker(REDIS_URL, _BROKER_OPTIONS))
else:
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "core.jobs.broker:Transport"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
if "pool" not in DATABASES["default"]["OPTIONS"]:
    CELERY_DB_REUSE_MAX = 10_000  # or each task would open SQLite, and read its whole schema
CELERY_IMPORTS = ["core.jobs.tasks"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep does the retrying
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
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
                "core.web.filters",
                "core.sharing.tags",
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
FORM_RENDERER = "core.web.renderer.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# Served from where they lie, so there is no collecting step; browsers revalidate by ETag.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 60
WHITENOISE_ALLOW_ALL_ORIGINS = False

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ar", "العربية")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["clubs.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.AllowAny"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parsers.JsonParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.negotiation.Negotiation",
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "core.api.errors.answer_error",
    "URL_FORMAT_OVERRIDE": None,
}
CORS_ALLOW_ALL_ORIGINS = True  # and so no browser sends or shows anything with cookies
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization", "cache-control", "if-none-match", "last-event-id"]
CORS_EXPOSE_HEADERS = ["etag", "retry-after"]
SPECTACULAR_SETTINGS = {
    "TITLE": "Kaboot",
    "DESCRIPTION": "Scorekeeping, tournaments and rankings for card games played at a real table.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "filter": True, "validatorUrl": None},
    # Choices are listed where they are used. Shared names would clash between the apps.
    "POSTPROCESSING_HOOKS": [],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.serving.security.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is an answer, not a fault.
        "django.request": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
