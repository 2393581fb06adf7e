"""The mail server's side: one message's conversation, and what its end means."""

import logging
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
from ssl import SSLError

from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend

from campaign.notices.courier import Answer, Verdict

REFUSALS = (SMTPResponseException, SMTPRecipientsRefused)
"""After any other failure in the middle of a message, the server may have taken it."""
FAILURES = (OSError, ValueError)

logger = logging.getLogger(__name__)


@contextmanager
def connected() -> Iterator[BaseEmailBackend]:
    connection = mail.get_connection()
    try:
        connection.open()
        yield connection
    finally:
        # A message that was accepted has gone, however the server says goodbye.
        with suppress(OSError):
            connection.close()


def understand(error: Exception) -> Answer:
    problem = _in_words(error)
    logger.error("Mail cannot be sent. %s (%r)", problem, error)
    return Answer(Verdict.REJECTED if _is_final(error) else Verdict.UNAVAILABLE, problem)


def _is_final(error: Exception) -> bool:
    """Codes from 500 are for good. But a letter can wait while the host mends a login or sender."""
    match error:
        case SMTPRecipientsRefused():
            return all(code >= 500 for code, _ in error.recipients.values())
        case SMTPDataError():
            return error.smtp_code >= 500
    return not isinstance(error, OSError)


def _in_words(error: Exception) -> str:
    match error:
        case SMTPAuthenticationError():
            return "The mail server refused the user or password in EMAIL_URL."
        case SMTPSenderRefused():
            return "The mail server refused the sender. Check EMAIL_FROM and EMAIL_URL."
        case SMTPRecipientsRefused():
            return "The mail server refused to send to their address."
        case SMTPNotSupportedError() | SSLError():
            return "The mail server does not offer the encryption or login that EMAIL_URL asks for."
        case SMTPResponseException():
            return f"The mail server refused the mail, with error {error.smtp_code}."
        case ValueError():
            return "EMAIL_FROM or EMAIL_URL holds something that mail cannot carry."
    return "The mail server did not answer. Check the host and port in EMAIL_URL."
