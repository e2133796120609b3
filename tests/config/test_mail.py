"""A password's reset link, through a real SMTP server with a certificate of its own."""

import ssl
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from clubs.models import Account
from clubs.services.passwords import mail_reset_links
from config import environment
from tests.servers import free_port


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return context


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "tls"),
    [("smtps", "ssl_context"), ("smtp+ssl", "ssl_context"), ("smtp+tls", "tls_context")],
)
def test_a_reset_link_is_delivered(db, settings, monkeypatch, certificate, scheme, tls):
    delivered = []

    async def take(server, session, envelope):
        assert session.authenticated
        delivered.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"kaboot", b"p@ss"))

    smtp = Controller(
        SimpleNamespace(handle_DATA=take),
        hostname="127.0.0.1",
        port=free_port(),
        ready_timeout=60,
        authenticator=check,
        auth_require_tls=tls == "tls_context",
        **{tls: certificate},
    )
    monkeypatch.setenv("KABOOT_EMAIL_URL", f"{scheme}://kaboot:p%40ss@127.0.0.1:{smtp.port}")
    for name, value in environment.mail().items():
        setattr(settings, name, value)
    settings.EMAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://kaboot.example.org"
    Account.objects.create_user("rami", "rami@example.org")
    smtp.start()
    try:
        mail_reset_links(email="rami@example.org")
    finally:
        smtp.stop()
    (message,) = delivered
    assert message["To"] == "rami@example.org"
    assert "https://kaboot.example.org/" in message.get_content()


def test_smtps_on_the_submission_port_still_means_starttls(monkeypatch):
    monkeypatch.setenv("KABOOT_EMAIL_URL", "smtps://mail.example.org:587")
    assert environment.mail()["EMAIL_USE_TLS"]
