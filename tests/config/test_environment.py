from functools import partial
from pathlib import Path
from unittest.mock import patch

import pytest
from celery import Celery
from django.core.exceptions import ImproperlyConfigured
from kombu.transport import redis as redis_transport

from config import environment

database = partial(environment.database, Path("data"), 12)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("KABOOT_PUBLIC_URL", "kaboot.example.org", environment.public_url),
        ("KABOOT_PUBLIC_URL", "https://example.org/kaboot", environment.public_url),
        ("KABOOT_PUBLIC_URL", "https://example.org:port", environment.public_url),
        ("KABOOT_TRUSTED_PROXIES", "*", environment.trusted_proxies),
        ("KABOOT_SIGNUP", "closed", partial(environment.choice, "KABOOT_SIGNUP", "open", "invite")),
        ("KABOOT_EMAIL_URL", "mail.example.org", environment.mail),
        ("KABOOT_EMAIL_URL", "smtp+tls://rami:hunter2@mail:port", environment.mail),
        ("KABOOT_EMAIL_URL", "smtp://", environment.mail),
        ("REDIS_URL", "amqp://:hunter2@queue/", environment.redis_url),
        ("REDIS_URL", "redis://:hunter2@cache:port/0", environment.redis_url),
        ("REDIS_URL", "redis://:hunter2@cache/0?sockit_timeout=1", environment.redis_url),
        ("DATABASE_URL", "mysql://rami:hunter2@db/kaboot", database),
        ("DATABASE_URL", "postgres://rami:hunter2@db", database),
        ("DATABASE_URL", "sqlite://:memory:", database),
    ],
)
def test_a_wrong_setting_is_named_and_its_password_is_not(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)


def test_a_public_url_is_tidied_into_an_origin(monkeypatch):
    monkeypatch.setenv("KABOOT_PUBLIC_URL", " HTTPS://Kaboot.Example.org:8443/ ")
    assert environment.public_url() == "https://kaboot.example.org:8443"


def test_options_in_the_database_url_win(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://db/kaboot?sslmode=require&connect_timeout=9")
    options = database()["OPTIONS"]
    assert (options["sslmode"], options["connect_timeout"]) == ("require", 9)


@pytest.mark.parametrize(
    "url",
    [
        "postgres://rami@%2Fvar%2Frun%2FPostgreSQL/kaboot",
        "postgres://rami@%2fvar%2frun%2fPostgreSQL:5432/kaboot",
        "postgres://rami@/kaboot?host=/var/run/PostgreSQL",
        "postgresql://localhost/kaboot?host=%2Fvar%2Frun%2FPostgreSQL&user=rami",
    ],
)
def test_a_socket_can_be_the_database_s_host(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    given = database()
    assert (given["HOST"], given["USER"], given["NAME"]) == (
        "/var/run/PostgreSQL",
        "rami",
        "kaboot",
    )


def broker_connection(url):
    """What Celery would hand to redis-py."""
    app = Celery(set_as_current=False)
    app.config_from_object(environment.broker(url, {"socket_timeout": 5}), namespace="CELERY")
    connection = app.connection_for_write()
    with patch.object(redis_transport.Channel, "client"):
        return connection.transport.Channel(connection.transport)._connparams()


def test_celery_is_given_the_options_in_the_redis_url():
    given = broker_connection("redis://cache:6380?db=3&password=a%40b&socket_timeout=9")
    names = ("host", "port", "db", "password", "socket_timeout")
    assert [given[name] for name in names] == ["cache", 6380, 3, "a@b", 9]
    given = broker_connection("unix://:secret@/run/redis.sock?db=2")
    assert (Path(given["path"]).parts[1:], given["db"]) == (("run", "redis.sock"), 2)
    assert given["password"] == "secret"


def test_an_option_does_not_turn_off_the_check_of_redis_s_certificate():
    given = broker_connection("rediss://cache/0?ssl_ca_certs=/etc/ours.pem")
    assert (given["ssl_cert_reqs"], given["ssl_ca_certs"]) == ("required", "/etc/ours.pem")
    assert broker_connection("rediss://cache/0?ssl_cert_reqs=none")["ssl_cert_reqs"] == "none"
