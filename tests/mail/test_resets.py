import socket

import pytest

from campaign.models import User
from tests.accounts.test_resets import NEW, path_in
from tests.accounts.visiting import log_in, who
from tests.cast import PASSWORD, Browserless
from tests.mail.postbox import drain
from tests.site.reading import text

WARNING = "A password reset mail could not be sent"


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD)


@pytest.fixture
def owner(db):
    return Browserless(User.objects.create_superuser("Olga"))


def ask(address="ann@example.org"):
    page = Browserless().post("/accounts/forgot/", {"email": address}, follow=True)
    drain()
    return page.redirect_chain, text(page)


def test_a_mail_arrives_with_a_link_that_works(ann, owner, postbox):
    ask()
    [mail] = postbox.mails
    assert mail["To"] == "ann@example.org"
    client = Browserless()
    client.post(client.get(path_in(mail.get_content())).url, NEW)
    assert who(client) == "Ann"
    assert WARNING not in owner.get("/").text


@pytest.mark.parametrize(
    ("url", "refuses", "problem"),
    [
        ("smtp://{box}", {"RCPT": "550 No such mailbox"}, "550 No such mailbox"),
        ("smtp://{box}", {"DATA": "554 Looks like spam"}, "554 Looks like spam"),
        ("smtp+tls://frayed:hush@{box}", {}, "does not offer the encryption"),
        ("smtp://{silent}", {}, "did not answer"),
    ],
)
def test_only_the_owner_learns_why_a_mail_was_not_sent(
    ann, owner, postbox, mail_to, caplog, url, refuses, problem
):
    when_all_is_well = ask("nobody@example.org")
    postbox.answers = refuses
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        mail_to(url.format(box=postbox.address, silent=f"127.0.0.1:{silent.getsockname()[1]}"))
        assert ask() == ask("nobody@example.org") == when_all_is_well

    assert WARNING in owner.get("/").text
    assert problem in owner.get("/accounts/everyone/").text
    assert problem in caplog.text
    assert "hush" not in caplog.text
    assert WARNING not in Browserless(User.objects.create_user("Bob")).get("/").text


@pytest.mark.parametrize("remedy", ["a link from the owner", "a mail that goes", "logging in"])
def test_the_warning_lasts_until_the_person_is_helped(ann, owner, postbox, remedy):
    postbox.answers = {"DATA": "554 Looks like spam"}
    ask()
    assert WARNING in owner.get("/").text
    postbox.answers = {}
    {
        "a link from the owner": lambda: owner.post(f"/accounts/everyone/{ann.id}/reset/"),
        "a mail that goes": ask,
        "logging in": lambda: log_in("Ann"),
    }[remedy]()
    assert WARNING not in owner.get("/").text


def test_a_link_that_was_asked_for_in_an_outage_arrives_after_it(ann, postbox, later):
    postbox.stop()
    ask()
    postbox.start()
    [mail] = later(seconds=5)
    assert Browserless().get(path_in(mail.get_content())).status_code == 302


def test_no_link_is_sent_to_someone_who_has_got_in_meanwhile(ann, postbox, later):
    postbox.stop()
    ask()
    log_in("Ann")
    postbox.start()
    assert later(hours=1) == []
