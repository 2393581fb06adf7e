"""The pages of the site's owner."""

import sqlite3
from contextlib import closing

import pytest
from aiosmtpd.smtp import AuthResult
from django.db import connection
from django.urls import reverse

from campaign import __version__
from campaign.models import User
from campaign.play import sign_in_links
from campaign.serving import daily_backups, site_settings
from campaign.serving.backup import _LOGINS, check_sound
from campaign.serving.public_url import absolute_url
from tests.cast import Browserless, narrate
from tests.mail.postbox import Postbox, drain
from tests.push.service import Phone
from tests.site.reading import text

SITE, PUBLIC = "/site/", "https://frayed.example.org"
PASSWORD = {"password": "a long secret"}


@pytest.fixture
def owner(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Browserless(User.objects.create_superuser("Olga", **PASSWORD))


@pytest.fixture
def postbox():
    def log_in(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"hush hush", handled=False)

    box = Postbox()
    box.start(authenticator=log_in, auth_require_tls=False)
    yield box
    box.stop()


def set_up_mail(owner, postbox, **changes):
    given = {"mail_host": "127.0.0.1", "mail_port": postbox.port, "mail_user": "olga@example.org"}
    sent = given | {"mail_password": "hush hush"} | PASSWORD | changes
    return text(owner.post(reverse("site_mail"), sent, follow=True))


def try_mail(owner):
    return text(owner.post(reverse("site_test_mail"), {"to": "me@example.org"}, follow=True))


def test_the_checklist_says_what_players_cannot_do_until_they_can(owner):
    page = text(owner.get(SITE))
    assert (page.count("Not yet"), f"Frayed {__version__}" in page) == (4, True)
    site_settings.change(public_url=PUBLIC, mail_host="smtp.example.org")
    assert "Not yet" not in text(owner.get(SITE))


def test_the_address_that_the_owner_came_by_is_offered(owner):
    tunnel = {"Host": "frayed.example.org", "X-Forwarded-Proto": "https"}
    assert f"You came by {PUBLIC}" in text(owner.get(SITE, headers=tunnel))
    assert f'value="{PUBLIC}"' in owner.get(reverse("site_address"), headers=tunnel).text


def test_the_address_builds_links_and_a_typo_in_it_locks_nobody_out(owner, cast, gm):
    owner.post(reverse("site_address"), {"public_url": "Typo.example/"} | PASSWORD)
    assert "https://typo.example/invitations/" in gm.get(cast.url("people")).text
    owner.post(reverse("site_address"), {"public_url": ""} | PASSWORD)
    assert absolute_url(None, "/") == "http://127.0.0.1:8000/"


@pytest.mark.parametrize("typed", ["ftp://example.org", f"{PUBLIC}/play", "my laptop"])
def test_what_is_no_address_is_refused(owner, typed):
    refused = owner.post(reverse("site_address"), {"public_url": typed} | PASSWORD)
    assert "Give an address such as" in text(refused)
    assert site_settings.public_url() == ""


def test_a_change_takes_the_password_and_guesses_at_it_are_paused(owner):
    def change(password):
        return owner.post(reverse("site_address"), {"public_url": PUBLIC, "password": password})

    assert "That is not your password" in text(change("wrong"))
    for _ in range(4):
        change("wrong")
    assert (change(**PASSWORD).status_code, site_settings.public_url()) == (429, "")


def test_the_environment_wins(owner, settings):
    site_settings.change(public_url="https://old.example", mail_sender="old@example.org")
    settings.PUBLIC_URL, settings.SENDS_MAIL = PUBLIC, True
    page = text(owner.get(SITE))
    assert ("FRAYED_PUBLIC_URL" in page, "EMAIL_URL" in page, "old" in page) == (True, True, False)
    for name in ("site_address", "site_mail"):
        assert owner.post(reverse(name), PASSWORD).status_code == 403


def test_mail_that_is_set_up_in_the_browser_is_used_at_once(owner, postbox, cast):
    assert "Mail is sent from olga@example.org" in set_up_mail(owner, postbox)
    assert "The mail server took the message" in try_mail(owner)
    User.objects.filter(id=cast.ann.id).update(email="ann@example.org", password="md5$a$b")
    Browserless().post(reverse("forgot_password"), {"email": "ann@example.org"})
    drain()
    assert [(mail["From"], mail["To"]) for mail in postbox.mails] == [
        ("olga@example.org", "me@example.org"),
        ("olga@example.org", "ann@example.org"),
    ]


def test_a_failed_test_message_gives_the_servers_own_answer(owner, postbox):
    set_up_mail(owner, postbox, mail_password="wrong")
    assert "It said “535 5.7.8 Authentication credentials invalid”" in try_mail(owner)
    set_up_mail(owner, postbox)
    postbox.answers = {"DATA": "554 Not from this sender"}
    assert "saying “554 Not from this sender”. Check the site's mail settings" in try_mail(owner)


def test_the_mail_password_is_never_shown_and_is_kept_only_for_its_own_server(owner, postbox):
    set_up_mail(owner, postbox)
    assert "hush" not in owner.get(reverse("site_mail")).text
    set_up_mail(owner, postbox, mail_password="", mail_sender="site@example.org")
    assert site_settings.stored().mail_password == "hush hush"
    set_up_mail(owner, postbox, mail_password="", mail_host="localhost")
    assert site_settings.stored().mail_password == ""


@pytest.mark.sqlite
def test_a_downloaded_backup_has_everything_but_the_logins(transactional_db, cast, owner, tmp_path):
    narrate(cast, "The cellar floods.")
    site_settings.change(mail_password="hush hush")
    sign_in_links.for_own_device(cast.ann)
    Phone().subscribe(owner)
    assert "0 minutes old" in text(owner.post(reverse("back_up_now"), follow=True))
    url = reverse("download_backup", args=[daily_backups.kept()[0].file.stem])
    assert "That is not your password" in text(owner.post(url, {"password": "wrong"}))
    content = b"".join(owner.post(url, PASSWORD).streaming_content)
    assert b"The cellar floods." in content
    assert owner.cookies["sessionid"].value.encode() not in content
    assert b"hush hush" not in content
    (file := tmp_path / "downloaded").write_bytes(content)
    check_sound(file)
    with closing(sqlite3.connect(file)) as copy:
        assert not copy.execute("SELECT 1 FROM campaign_signinlink").fetchall()
    assert len(list(daily_backups.folder().iterdir())) == 1


def test_every_table_that_a_download_clears_exists(db):
    assert _LOGINS.keys() <= set(connection.introspection.table_names())


@pytest.mark.sqlite
def test_a_failed_backup_is_on_the_owners_home_page_alone(owner, gm, monkeypatch):
    monkeypatch.setattr(daily_backups, "_SPARE_BYTES", 10**18)
    assert "The disk is nearly full" in text(owner.post(reverse("back_up_now"), follow=True))
    assert "could not be backed up" in text(owner.get("/"))
    assert "could not be backed up" not in text(gm.get("/"))
