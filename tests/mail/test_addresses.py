"""An address receives reset links, so it takes the password and a proof."""

import re

import pytest

from campaign.models import User
from tests.accounts.test_resets import NEW
from tests.cast import PASSWORD, Browserless
from tests.mail.postbox import drain
from tests.site.reading import text


@pytest.fixture
def ann(db, postbox):
    return Browserless(User.objects.create_user("Ann", "old@example.org", PASSWORD))


def change(client, address, password=PASSWORD):
    page = client.post("/accounts/email/", {"email": address, "password": password})
    drain()
    return page


def link_in(mail):
    return re.search(r"/accounts/email/\S+/", mail.get_content())[0]


def gets_resets(postbox):
    postbox.mails.clear()
    for address in ("old@example.org", "new@example.org"):
        Browserless().post("/accounts/forgot/", {"email": address})
        drain()
    return [mail["To"] for mail in postbox.mails]


def test_changing_an_address_takes_the_password(ann, postbox):
    assert "That is not your password" in text(change(ann, "new@example.org", "a guess"))
    ann.post("/accounts/", {"email": "new@example.org", "time_zone": "UTC", "theme": "dark"})
    assert postbox.mails == []
    assert gets_resets(postbox) == ["old@example.org"]


def test_a_new_address_gets_no_reset_link_until_it_is_confirmed(ann, postbox):
    change(ann, "new@example.org")
    [proof] = postbox.mails
    assert proof["To"] == "new@example.org"
    Browserless().get(link_in(proof))
    assert gets_resets(postbox) == ["old@example.org"]
    Browserless().post(link_in(proof))
    assert gets_resets(postbox) == ["new@example.org"]


@pytest.mark.parametrize("since", ["another address", "a new password"])
def test_a_proof_ends_with_what_it_was_sent_for(ann, postbox, since):
    change(ann, "new@example.org")
    if since == "another address":
        change(ann, "third@example.org")
    else:
        ann.post("/accounts/password/", NEW | {"old_password": PASSWORD})
    Browserless().post(link_in(postbox.mails[0]))
    assert User.objects.get().email == "old@example.org"
