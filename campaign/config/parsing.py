"""Turning the addresses that a host gives into settings, or saying what is wrong with them."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from smtplib import SMTP_PORT, SMTP_SSL_PORT
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_USUAL_PORTS = {"http": 80, "https": 443}
_SUBMISSION_PORT = 587
_DATABASE_ADVICE = (
    "DATABASE_URL should look like postgres://user:password@host/name, with the password's "
    "special characters percent-encoded. Leave it unset to use SQLite."
)


def database(url: str, data_dir: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / "frayed.sqlite3",
            "CONN_MAX_AGE": 600,
            "OPTIONS": {
                # A deferred transaction that starts to write fails at once if another has the lock.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(_DATABASE_ADVICE)
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs a driver: pip install 'psycopg[binary]'")
    try:
        given: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(_DATABASE_ADVICE) from None
    # Left to itself, PostgreSQL waits for ever, and so would the page.
    patience = {"connect_timeout": 5, "options": "-c lock_timeout=20s"}
    options = patience | given.get("OPTIONS", {})
    return given | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def email(url: str) -> dict[str, Any]:
    """Django's mail settings. The complaint leaves out the address, which may hold a password."""
    with suppress(ImproperlyConfigured, ValueError):
        given: dict[str, Any] = environ.Env.email_url_config(url)
        scheme = urlsplit(url).scheme
        if not scheme.startswith("smtp"):
            return given
        if given["EMAIL_HOST"]:
            return given | _smtp(scheme, given)
    raise ImproperlyConfigured(
        "EMAIL_URL should look like smtp+tls://user:password@mail.example.org:587, with the "
        "password's special characters percent-encoded. Leave it unset to send no mail."
    )


def _smtp(scheme: str, given: dict[str, Any]) -> dict[str, Any]:
    """Port 465 speaks TLS from the start. On any other, `smtps` means STARTTLS."""
    asks_ssl, asks_tls = bool(given.get("EMAIL_USE_SSL")), bool(given.get("EMAIL_USE_TLS"))
    if given["EMAIL_PORT"]:
        port = given["EMAIL_PORT"]
    elif asks_ssl or scheme == "smtps":
        port = SMTP_SSL_PORT
    else:
        port = _SUBMISSION_PORT if asks_tls or given["EMAIL_HOST_USER"] else SMTP_PORT
    from_the_start = asks_ssl or port == SMTP_SSL_PORT
    return {
        "EMAIL_BACKEND": "campaign.notices.mail.backend.EmailBackend",
        "EMAIL_PORT": port,
        "EMAIL_USE_SSL": from_the_start,
        "EMAIL_USE_TLS": asks_tls and not from_the_start,
    }


def sender(login: str | None, public_url: str) -> str:
    """The default one. Most providers send only from the address that logged in."""
    if login and "@" in login:
        return login
    return f"frayed@{urlsplit(public_url).hostname or 'localhost'}"


def origin(url: str) -> str:
    """The address as a browser writes it in `Origin`. Empty stays empty."""
    if not (url := url.strip()):
        return ""
    try:
        parts = urlsplit(url.lower())
        port = parts.port
    except ValueError:
        raise _unusable(url) from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or extras:
        raise _unusable(url)
    host = (
        parts.netloc.removesuffix(f":{port}")
        if port == _USUAL_PORTS[parts.scheme]
        else parts.netloc
    )
    return f"{parts.scheme}://{host}"


def _unusable(url: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"FRAYED_PUBLIC_URL should look like https://frayed.example.org, with no path, not {url}"
    )
