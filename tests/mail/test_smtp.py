"""Encryption, ports, the sender, and what a refusal means."""

import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from campaign.config.parsing import email, sender
from campaign.models import User
from campaign.notices.mail import backend
from tests.cast import Browserless, narrate
from tests.mail.postbox import subscribe
from tests.site.reading import text


@pytest.fixture(autouse=True)
def news(cast, settings):
    settings.DEFAULT_FROM_EMAIL = "Frayed <site@frayed.example>"
    subscribe(cast.ann)
    narrate(cast, "@Ann, the door is open.")


@pytest.fixture
def serve(postbox, mail_to, monkeypatch, tmp_path):
    """Restarts the server with a login. Gives whether each password came encrypted."""

    def restart(scheme, tls, *, trusted=True, remote=True):
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        if trusted:
            authority.cert_pem.write_to_path(tmp_path / "ca.pem")
            monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        if remote:
            monkeypatch.setattr(backend, "is_remote", lambda server: True)
        logins = []

        def log_in(server, session, envelope, mechanism, given):
            logins.append(bool(server.transport.get_extra_info("ssl_object")))
            return AuthResult(success=given.password == b"hush")

        postbox.stop()
        postbox.start(authenticator=log_in, auth_require_tls=False, **{tls: context} if tls else {})
        mail_to(f"{scheme}://frayed:hush@{postbox.address}")
        return logins

    return restart


def owners_page():
    return text(Browserless(User.objects.create_superuser("Olga")).get("/accounts/everyone/"))


@pytest.mark.parametrize(
    ("scheme", "tls"),
    [("smtp", "tls_context"), ("smtp+tls", "tls_context"), ("smtp+ssl", "ssl_context")],
)
def test_a_password_travels_encrypted(serve, later, scheme, tls):
    logins = serve(scheme, tls)
    assert (len(later()), logins) == (1, [True])


@pytest.mark.parametrize(
    ("tls", "problem"), [(None, "offers no encryption"), ("tls_context", "is not trusted")]
)
def test_another_machine_gets_no_password_without_trusted_encryption(serve, later, tls, problem):
    logins = serve("smtp", tls, trusted=False)
    assert (later(), logins) == ([], [])
    assert problem in owners_page()


@pytest.mark.parametrize("tls", [None, "tls_context"])
def test_a_relay_on_this_machine_needs_no_trusted_certificate(serve, later, tls):
    logins = serve("smtp", tls, trusted=False, remote=False)
    assert (len(later()), logins) == (1, [bool(tls)])


@pytest.mark.parametrize(
    ("url", "port", "from_the_start", "starttls"),
    [
        ("smtps://a:b@host", 465, True, False),
        ("smtps://a:b@host:465", 465, True, False),
        ("smtp://a:b@host:465", 465, True, False),
        ("smtp+ssl://a:b@host", 465, True, False),
        ("smtps://a:b@host:587", 587, False, True),
        ("smtp+tls://host", 587, False, True),
        ("smtp://a:b@host", 587, False, False),
        ("smtp://host", 25, False, False),
    ],
)
def test_the_port_and_the_encryption_suit_each_other(url, port, from_the_start, starttls):
    found = [email(url)[f"EMAIL_{name}"] for name in ("PORT", "USE_SSL", "USE_TLS")]
    assert found == [port, from_the_start, starttls]


def test_the_default_sender_is_the_login_if_that_is_an_address():
    login = email("smtp://gwen%40example.org:hush@host")["EMAIL_HOST_USER"]
    assert sender(login, "https://frayed.example") == "gwen@example.org"
    assert sender("apikey", "https://frayed.example") == "frayed@frayed.example"


def test_a_message_id_has_the_senders_domain(later):
    [mail] = later()
    assert mail["Message-ID"].endswith("@frayed.example>")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user frayed"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("DATA", "554 Message rejected: Email address is not verified: site@frayed.example"),
    ],
)
def test_a_late_refusal_of_the_sender_is_quoted_and_the_letter_kept(
    ann, postbox, later, command, reply
):
    postbox.answers = {command: reply}
    assert later() == []
    for page in (owners_page(), text(ann.get("/accounts/"))):
        assert f"“{reply}”. Check EMAIL_FROM" in page
    postbox.answers = {}
    assert len(later(seconds=5)) == 1
