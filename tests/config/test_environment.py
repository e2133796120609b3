from functools import partial
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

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
