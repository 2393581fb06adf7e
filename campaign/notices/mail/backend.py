"""Django's SMTP backend, with encryption wherever the server offers it."""

import ssl
from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from ipaddress import ip_address
from smtplib import SMTP, SMTP_SSL_PORT, SMTPException
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends import smtp
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.encoding import punycode

from campaign.config import parsing
from campaign.serving import site_settings


class NoEncryption(SMTPException):
    """The password would have crossed the network in the clear."""


class EmailBackend(smtp.EmailBackend):
    def __init__(self, login: tuple[str, str] | None = None, **kwargs: Any) -> None:
        self.login = login or (settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD)
        # Given the login, Django would send it before there was a chance to encrypt.
        super().__init__(**kwargs | {"username": "", "password": ""})

    def open(self) -> bool | None:
        opened = super().open()
        if opened and self.connection:
            user, password = self.login
            logs_in = bool(user and password)
            if not (self.use_tls or self.use_ssl):
                _encrypt(self.connection, required=logs_in and is_remote(self.connection))
            if logs_in:
                self.connection.login(user, password)
        return opened

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        # Django would name this machine, often as "localhost", which spam filters hold against it.
        domain = punycode(sender_address().rpartition("@")[2])
        for message in email_messages:
            message.from_email = _sender()
            message.extra_headers["Message-ID"] = make_msgid(domain=domain)
        return super().send_messages(email_messages)


def sites_backend() -> BaseEmailBackend:
    """The mail backend that the environment sets up, or else the site's owner."""
    if settings.SENDS_MAIL:
        configured: BaseEmailBackend = get_connection()
        return configured
    given = site_settings.stored()
    return EmailBackend(
        login=(given.mail_user, given.mail_password),
        host=given.mail_host,
        port=given.mail_port,
        use_ssl=given.mail_port == SMTP_SSL_PORT,
    )


def sender_address() -> str:
    return parseaddr(_sender())[1]


def _sender() -> str:
    if settings.SENDS_MAIL:
        return settings.DEFAULT_FROM_EMAIL
    given = site_settings.stored()
    return given.mail_sender or parsing.sender(given.mail_user, site_settings.public_url())


def is_remote(server: SMTP) -> bool:
    assert server.sock
    return not ip_address(server.sock.getpeername()[0]).is_loopback


def _encrypt(server: SMTP, *, required: bool) -> None:
    """Where plain text would have done, so will the certificate that a relay made for itself."""
    server.ehlo_or_helo_if_needed()
    if server.has_extn("starttls"):
        context = ssl.create_default_context()
        if not required:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        server.starttls(context=context)
    elif required:
        raise NoEncryption
