"""After a double click, the browser never sees the first answer or its cookies."""

import pytest

from campaign.models import Invitation, User
from campaign.serving.signed_links import owner_path
from tests.accounts.visiting import newcomer, who
from tests.cast import Browserless

SIGN_UP = "/accounts/sign-up/"


@pytest.fixture(autouse=True)
def open_sign_up(db, settings):
    settings.OPEN_SIGN_UP = True


def test_a_second_click_gets_the_first_ones_answer_at_every_way_in(cast):
    invitation = Invitation.objects.get().get_absolute_url()
    for name, path in {"Nia": SIGN_UP, "Noor": invitation, "Ned": owner_path()}.items():
        form, second = newcomer(name, once=f"key of {name}"), Browserless()
        assert Browserless().post(path, form).url == second.post(path, form).url
        assert who(second) == name
    assert User.objects.count() == 4 + 3
    assert cast.campaign.memberships.filter(user__username="Noor").count() == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"once": "key"}, {"once": "another form's"}),
        ({"once": "key"}, {"once": "key", "password1": "other words", "password2": "other words"}),
        ({}, {}),
    ],
)
def test_only_the_same_form_with_the_same_password_is_a_second_click(first, second):
    Browserless().post(SIGN_UP, newcomer(**first))
    client = Browserless()
    assert "That name is taken" in client.post(SIGN_UP, newcomer(**second)).text
    assert who(client) == ""
