"""Reading the environment, and saying plainly what is wrong with it."""

import os
import socket
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
# Endings that cannot be registered on the internet. Routers hand these out.
_PRIVATE_DOMAINS = ["local", "localhost", "localdomain", "lan", "home", "home.arpa", "internal"]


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
    with suppress(ValueError):
        url = urlsplit(value)
        number = url.path.strip("/") or "0"
        if url.scheme in ("redis", "rediss") and url.port != 0 and number.isdecimal():
            # Without this, Celery would not check the server's certificate.
            unchecked = url.scheme == "rediss" and not url.query
            return f"{value}?ssl_cert_reqs=required" if unchecked else value
    raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379/0 (rediss:// for TLS).")


def mail() -> dict[str, Any]:
    if not (value := _text("KABOOT_EMAIL_URL")):
        return {}
    with suppress(ValueError, ImproperlyConfigured):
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
            return _postgresql(environ.Env.db_url_config(url), connections)
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME or sqlite:////PATH."
    )


def _sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "core.db.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _postgresql(given: dict[str, Any], connections: int) -> dict[str, Any]:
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
