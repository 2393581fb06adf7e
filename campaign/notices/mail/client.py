"""The mail server's side: one message's conversation, and what its end means."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from smtplib import (
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPNotSupportedError,
    SMTPRecipientsRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)
from ssl import SSLCertVerificationError, SSLError

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils.encoding import force_str
from django.utils.text import Truncator

from campaign.notices.courier import Answer, Verdict
from campaign.notices.mail.backend import NoEncryption, sender_address, sites_backend

REFUSALS = (SMTPResponseException, SMTPRecipientsRefused)
"""Errors that mean "not sent". After any other, the server may have taken the message."""
FAILURES = (OSError, ValueError)
_ABOUT_THE_SITE = re.compile(r"\b(sender|relay|authenticat)", re.IGNORECASE)
_LONGEST_REPLY = 400

logger = logging.getLogger(__name__)


@contextmanager
def connected() -> Iterator[BaseEmailBackend]:
    connection = sites_backend()
    try:
        connection.open()
        yield connection
    finally:
        # A message that was accepted has gone, however the server says goodbye.
        with suppress(OSError):
            connection.close()


def try_out(message: EmailMessage) -> str:
    """Send it at once. Gives what went wrong, in words for the site's owner alone."""
    try:
        with connected() as connection:
            connection.send_messages([message])
    except SMTPAuthenticationError as error:
        return f"{_in_words(error)} It said “{_quoted(error)}”."
    except FAILURES as error:
        return _in_words(error)
    return ""


def understand(error: Exception) -> Answer:
    problem = _in_words(error)
    logger.error("Mail cannot be sent. %s (%r)", problem, error)
    return Answer(Verdict.REJECTED if _is_final(error) else Verdict.UNAVAILABLE, problem)


def _is_final(error: Exception) -> bool:
    """Codes from 500 are for good. But a letter can wait while the host mends a login or sender."""
    if isinstance(error, SMTPRecipientsRefused | SMTPDataError):
        code, words = _reply_in(error)
        return code >= 500 and not _is_about_the_site(words)
    return not isinstance(error, OSError)


def _is_about_the_site(words: str) -> bool:
    """Postfix refuses a sender only at RCPT, and SES after DATA, so only their words tell."""
    return bool(_ABOUT_THE_SITE.search(words)) or sender_address().lower() in words.lower()


def _reply_in(error: SMTPResponseException | SMTPRecipientsRefused) -> tuple[int, str]:
    if isinstance(error, SMTPRecipientsRefused):
        [(code, words)] = error.recipients.values()
        return code, force_str(words, errors="replace")
    return error.smtp_code, force_str(error.smtp_error, errors="replace")


def _quoted(error: SMTPResponseException | SMTPRecipientsRefused) -> str:
    code, words = _reply_in(error)
    return Truncator(" ".join([str(code), *words.split()])).chars(_LONGEST_REPLY)


def _in_words(error: Exception) -> str:
    server = "EMAIL_URL" if settings.SENDS_MAIL else "the site's mail settings"
    both = "EMAIL_FROM and EMAIL_URL" if settings.SENDS_MAIL else server
    match error:
        case SMTPAuthenticationError():
            # Its words may repeat the login, so they go only to the log.
            return f"The mail server refused the user or password in {server}."
        case SMTPResponseException() | SMTPRecipientsRefused():
            reply = _quoted(error)
            ours = isinstance(error, SMTPSenderRefused) or _is_about_the_site(reply)
            advice = f" Check {both}." if ours else ""
            return f"The mail server refused the mail, saying “{reply}”.{advice}"
        case NoEncryption():
            return "The mail server offers no encryption, so the password was not sent to it."
        case SSLCertVerificationError():
            return f"The mail server's certificate is not trusted: {error.verify_message}."
        case SMTPNotSupportedError() | SSLError():
            return f"The mail server does not offer the encryption or login asked for in {server}."
        case ValueError():
            return f"Something in {both} is text that mail cannot carry."
    return f"The mail server did not answer. Check the host and port in {server}."
