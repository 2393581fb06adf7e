from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.push.service import Service, phone_of


@pytest.fixture
def service():
    with Service() as running:
        yield running


@pytest.fixture
def phone(cast):
    return phone_of(cast.ann)


@pytest.fixture
def later(monkeypatch, service):
    """Lets time pass, and gives the pushes that then come."""
    ahead = timedelta()
    monkeypatch.setattr(timezone, "now", lambda: datetime.now(UTC) + ahead)

    def wait(**span):
        nonlocal ahead
        ahead += timedelta(**span)
        return service.drain()

    return wait
