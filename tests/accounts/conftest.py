import pytest

from campaign.models import Invitation
from campaign.play import people
from mechanics.creation import Newcomer
from tests.accounts.visiting import after_posting


@pytest.fixture
def link(cast):
    return Invitation.objects.get().get_absolute_url()


@pytest.fixture
def cleo(cast):
    """A ready-made character."""
    row = cast.add(Newcomer(name="Cleo", biography="A *pilot*, who owes [[The traitor|a friend]]."))
    people.hand_over(cast.viewer(), row, None, claimable=True)
    return row


@pytest.fixture
def nia(link):
    """A guest's phone."""
    return after_posting(link, {"name": "Nia"})
