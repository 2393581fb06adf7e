from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campaign.config.parsing import email
from campaign.notices.mail.courier import QUIET
from tests.mail.postbox import Postbox, drain


@pytest.fixture
def mail_to(settings):
    def configure(url):
        for name, value in (email(url) | {"SENDS_MAIL": True, "EMAIL_TIMEOUT": 60}).items():
            setattr(settings, name, value)

    return configure


@pytest.fixture
def postbox(mail_to, settings):
    settings.PUBLIC_URL = "https://frayed.example"
    box = Postbox()
    box.start()
    mail_to(f"smtp://{box.address}")
    yield box
    box.stop()


@pytest.fixture
def later(monkeypatch, postbox):
    """Lets time pass, by default just the lull that news waits for. Gives the mail that came."""
    ahead = timedelta()
    monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC) + ahead)

    def wait(**span):
        nonlocal ahead
        before = len(postbox.mails)
        drain()
        ahead += timedelta(**span) or QUIET
        drain()
        return postbox.mails[before:]

    return wait
