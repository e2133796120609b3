"""Reading the environment, and saying plainly what is wrong with it."""

import os
import socket
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
# Endings that cannot be registered on the internet. Routers hand these out.
_PRIVATE_DOMAINS = ["local", "localhost", "localdomain", "lan", "home", "home.arpa", "internal"]
_STARTTLS_PORTS = (25, 587, 2525)
_BROKER_OPTIONS = (
    "client_name",
    "health_check_interval",
    "max_connections",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_timeout",
)


def choice(name: str, default: str, *others: str) -> str:
    value = _text(name).lower() or default
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} is {' or '.join((default, *others))}, not “{value}”.")
    return value


def public_url() -> str:
    if not (value := _text("KABOOT_PUBLIC_URL").rstrip("/").lower()):
        return ""
    with suppress(ValueError):
        url = urlsplit(value)
        bare = value == f"{url.scheme}://{url.netloc}" and url.hostname and url.port != 0
        if bare and url.scheme in ("http", "https"):
            return value
    raise ImproperlyConfigured(
        "KABOOT_PUBLIC_URL is an address with no path, such as https://kaboot.example.org, "
        f"not “{value}”."
    )


def public_hosts(url: str) -> list[str]:
    host = urlsplit(url).hostname or ""
    return [f"[{host}]" if ":" in host else host, *_LOOPBACK, *_items("KABOOT_ALLOWED_HOSTS")]


def local_hosts() -> list[str]:
    machine = socket.gethostname().lower()
    domains = [f".{domain}" for domain in _PRIVATE_DOMAINS]
    return [*domains, machine, machine.partition(".")[0], *_items("KABOOT_ALLOWED_HOSTS")]


def trusted_proxies() -> list[str]:
    proxies = _items("KABOOT_TRUSTED_PROXIES")
    for proxy in proxies:
        try:
            ip_network(proxy)
        except ValueError:
            raise ImproperlyConfigured(
                "KABOOT_TRUSTED_PROXIES lists addresses or networks, such as "
                f"127.0.0.1,10.0.0.0/24. “{proxy}” is neither."
            ) from None
    return proxies


def redis_url() -> str:
    if not (value := _text("REDIS_URL")):
        return ""
    from redis import ConnectionPool, RedisError  # a laptop need not load the client

    with suppress(ValueError, TypeError, RedisError):
        url = urlsplit(value)
        number = url.path.strip("/") or "0"
        if url.scheme == "unix" or (url.port != 0 and number.isdecimal()):
            ConnectionPool.from_url(value).make_connection()  # checks each option; sends nothing
            return value
    raise ImproperlyConfigured(
        "REDIS_URL must look like redis://HOST:6379/0 (rediss:// for TLS) or unix:///PATH, and "
        "any options in its query must be redis-py's."
    )


def broker(url: str, transport_options: dict[str, Any]) -> dict[str, Any]:
    """Celery's settings for the same Redis. Given the URL itself, it would drop the options."""
    from redis.connection import parse_url

    given: dict[str, Any] = dict(parse_url(url))  # type: ignore[no-untyped-call]
    user, password = (quote(given.get(part) or "", safe="") for part in ("username", "password"))
    credentials, number = f"{user}:{password}@" if user or password else "", given.get("db", 0)
    if "path" in given:
        address = f"redis+socket://{credentials}{given['path']}?virtual_host={number}"
    else:
        address = f"redis://{credentials}{urlsplit(url).netloc.rpartition('@')[2]}/{number}"
    tls = {name: value for name, value in given.items() if name.startswith("ssl_")}
    return {
        "CELERY_BROKER_URL": address,
        # Unless told to, Celery would not check the server's certificate.
        "CELERY_BROKER_USE_SSL": url.startswith("rediss:") and {"ssl_cert_reqs": "required", **tls},
        "CELERY_BROKER_TRANSPORT_OPTIONS": transport_options
        | {name: given[name] for name in _BROKER_OPTIONS if name in given},
    }


def mail() -> dict[str, Any]:
    if not (value := _text("KABOOT_EMAIL_URL")):
        return {}
    with suppress(ValueError, ImproperlyConfigured):
        # smtps is TLS from the first byte. django-environ takes it for STARTTLS, which is right
        # only on the ports that speak nothing else.
        if value.startswith("smtps:") and urlsplit(value).port not in _STARTTLS_PORTS:
            value = value.replace("smtps:", "smtp+ssl:", 1)
        given: dict[str, Any] = environ.Env.email_url_config(value)
        if given["EMAIL_HOST"] or not value.startswith("smtp"):
            return given
    raise ImproperlyConfigured("KABOOT_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587.")


def database(data_dir: Path, connections: int) -> dict[str, Any]:
    url = _text("DATABASE_URL")
    if not url:
        return _sqlite(data_dir / "kaboot.sqlite3")
    with suppress(ValueError):
        if url.startswith("sqlite://"):
            if (file := environ.Env.db_url_config(url)["NAME"]) != ":memory:":
                return _sqlite(Path(file))
        elif url.startswith(("postgres://", "postgresql://")):
            return _postgresql(url, connections)
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH."
    )


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(url: str, connections: int) -> dict[str, Any]:
    given = environ.Env.db_url_config(url)
    # As in libpq, a host may be a socket's folder, %-encoded, and the query overrules the rest.
    if (host := urlsplit(url).netloc.rpartition("@")[2])[:3].upper() == "%2F":
        given["HOST"] = unquote(host.partition(":")[0])
    for name in ("host", "port", "user", "password", "dbname"):
        if name in given.get("OPTIONS", {}):
            given[name.removeprefix("db").upper()] = str(given["OPTIONS"].pop(name))
    if not given["NAME"]:
        raise ValueError("no database is named")
    options = {
        "pool": {"min_size": 1, "max_size": connections, "timeout": 5, "reconnect_timeout": 1},
        "prepare_threshold": 0,  # the ORM's own cursors never prepare; see `prepared_cursor`
        # Notice a server that has vanished from the network in seconds, not in TCP's minutes.
        "connect_timeout": 3,
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "tcp_user_timeout": 10_000,
        **given.get("OPTIONS", {}),
    }
    return {**given, "ENGINE": "core.db.postgresql", "OPTIONS": options}


def _text(name: str) -> str:
    return os.environ.get(name, "").strip()


def _items(name: str) -> list[str]:
    return _text(name).lower().replace(",", " ").split()
