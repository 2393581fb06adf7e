import re

import pytest

from campaign.models import User
from tests.accounts.visiting import log_in, who
from tests.cast import PASSWORD, Browserless
from tests.mail.postbox import drain

NEW = {"new_password1": "a fresh password", "new_password2": "a fresh password"}


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD)


def path_in(text):
    return re.search(r"/accounts/reset/[\w/-]+", text)[0]


def test_the_owners_link_resets_a_password_once_and_lifts_a_lockout(ann):
    owner = Browserless(User.objects.create_superuser("Olga"))
    assert "Ann" in owner.get("/accounts/everyone/").text
    link = path_in(owner.post(f"/accounts/everyone/{ann.id}/reset/").text)
    for _ in range(5):
        log_in("ANN", "forgotten")
    client = Browserless()
    assert client.post(client.get(link).url, NEW).url == "/"
    assert who(client) == "Ann"
    assert log_in("Ann", "a fresh password").status_code == 302
    assert "no longer works" in Browserless().get(link, follow=True).text


def test_only_the_owner_lists_accounts_and_issues_links(ann):
    client = Browserless(ann)
    assert client.get("/accounts/everyone/").status_code == 403
    refused = client.post(f"/accounts/everyone/{ann.id}/reset/")
    assert refused.status_code == 403
    assert "Only the site&#39;s owner" in refused.text


def test_without_mail_the_page_sends_people_to_the_owner(ann, mailoutbox):
    assert "owner" in Browserless().post("/accounts/forgot/", {"email": ann.email}).text
    drain()
    assert not mailoutbox


def test_a_mailed_link_ignores_the_host_that_was_asked(ann, settings, mailoutbox):
    settings.SENDS_MAIL = True
    client = Browserless()
    for address in ("nobody@example.org", "ANN@example.org"):
        asked = client.post("/accounts/forgot/", {"email": address}, HTTP_HOST="other.example")
        assert asked.url == "/accounts/login/"
    drain()
    [mail] = mailoutbox
    assert f"http://127.0.0.1:8000{path_in(mail.body)}" in mail.body
    client.post(client.get(path_in(mail.body)).url, NEW)
    assert who(client) == "Ann"


def test_one_address_can_ask_for_five_mails_an_hour(ann, settings, mailoutbox):
    settings.SENDS_MAIL = True
    for _ in range(6):
        answer = Browserless().post("/accounts/forgot/", {"email": ann.email})
        drain()
    assert "too many attempts" in answer.text
    assert len(mailoutbox) == 5
