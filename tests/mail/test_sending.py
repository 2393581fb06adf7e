import time
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign, DiscordPost, Letter, Mailbox, User
from campaign.notices import sending
from campaign.notices.courier import Answer, Verdict
from campaign.notices.discord.courier import DiscordCourier
from campaign.notices.mail import courier
from campaign.notices.mail.courier import MailCourier
from tests.cast import Browserless, narrate
from tests.discord.channel import connect
from tests.mail.postbox import drain, subscribe

WARNING = "An e-mail to you could not be sent"


@pytest.fixture(autouse=True)
def news(cast):
    subscribe(cast.ann)
    narrate(cast, "@Ann, the door is open.")


def ask_for_a_reset():
    return Browserless().post("/accounts/forgot/", {"email": "ann@example.org"})


def test_after_an_outage_one_message_tells_what_waits_by_then(cast, ann, postbox, later):
    postbox.stop()
    assert later() == []
    narrate(cast, "@Ann, it is shut again.")
    for _ in range(12):
        later(hours=1)
    owner = Browserless(User.objects.create_superuser("Olga"))
    assert "did not answer" in owner.get("/accounts/everyone/").text
    assert WARNING in ann.get("/accounts/").text

    postbox.start()
    [mail] = later(hours=1)
    assert mail["Subject"].endswith("and 1 more")
    assert WARNING not in ann.get("/accounts/").text


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_refusal_for_now_is_tried_again_after_ever_longer_pauses(postbox, later, command):
    postbox.answers = {command: "451 Try later"}
    later()
    later(seconds=5)
    assert Letter.objects.get().attempts == 2
    postbox.answers = {}
    assert later(seconds=5) == []
    assert len(later(seconds=25)) == 1


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
def test_a_refusal_for_good_is_given_up_until_the_address_changes(cast, postbox, later, command):
    postbox.answers = {command: "550 No"}
    later()
    postbox.answers = {}
    assert later(hours=1) == []
    User.objects.filter(id=cast.ann.id).update(email="anne@example.org")
    assert [mail["To"] for mail in later()] == ["anne@example.org"]


def test_a_server_that_stays_down_is_given_up_on(postbox, later):
    Campaign.objects.update(gm_active_at=timezone.now() - timedelta(days=1))
    postbox.stop()
    for _ in MailCourier.retry_seconds:
        later(hours=1)
    assert Letter.objects.exists()
    later(hours=1)
    assert not Letter.objects.exists()


def test_a_message_whose_answer_was_lost_is_not_sent_again_within_the_hour(postbox, later):
    postbox.hangs_up = True
    assert len(later()) == 1
    postbox.hangs_up = False
    assert later(minutes=59) == []
    assert len(later(minutes=1)) == 1


def test_a_message_that_was_accepted_has_gone_however_the_server_says_goodbye(postbox, later):
    postbox.answers = {"QUIT": "421 Going down"}
    assert len(later()) == 1
    assert later(hours=1) == []


def test_a_sender_that_died_holds_its_claim_only_for_a_while(later, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(MailCourier, "send", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            later()
    assert later(seconds=sending.CLAIM_SECONDS / 2) == []
    assert len(later(seconds=sending.CLAIM_SECONDS / 2)) == 1


def test_a_sender_that_outlasts_its_claim_sends_no_second_message(later, postbox, monkeypatch):
    send = MailCourier.send

    def slowly(*args):
        monkeypatch.setattr(MailCourier, "send", send)
        later(seconds=sending.CLAIM_SECONDS)
        return send(*args)

    monkeypatch.setattr(MailCourier, "send", slowly)
    assert len(later()) == 1


def test_a_reset_waits_neither_for_the_hour_nor_for_news_that_failed(cast, postbox, later):
    later()
    ask_for_a_reset()
    drain()
    postbox.stop()
    narrate(cast, "@Ann, it is shut again.")
    later(hours=1)
    postbox.start()
    ask_for_a_reset()
    drain()
    assert ["reset/" in each.get_content() for each in postbox.mails] == [False, True, True, False]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def no_waiting(monkeypatch):
    monkeypatch.setattr(sending, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(courier, "QUIET", timedelta())


@pytest.mark.django_db(transaction=True)
def test_servers_that_share_a_database_send_each_person_one_message(cast, postbox, no_waiting):
    subscribe(cast.bob)
    narrate(cast, "@Bob, you too.")
    with sending.in_background([MailCourier() for _ in range(3)]):
        until(lambda: Mailbox.objects.exclude(told=[]).count() == 2)
    assert sorted(mail["To"] for mail in postbox.mails) == ["ann@example.org", "bob@example.org"]


@pytest.mark.django_db(transaction=True)
def test_a_server_that_hangs_holds_up_no_page_and_no_discord_post(
    cast, postbox, no_waiting, monkeypatch
):
    monkeypatch.setattr(DiscordCourier, "send", lambda *args: Answer(Verdict.DELIVERED))
    webhook, postbox.hangs = connect(cast, "everything"), True
    with sending.in_background([MailCourier(), DiscordCourier()]):
        until(postbox.hanging.is_set)
        cast.do("wait", minutes=5)
        assert ask_for_a_reset().status_code == 302
        until(lambda: not DiscordPost.objects.exists())
        webhook.refresh_from_db()
        assert (bool(webhook.delivered_at), postbox.mails) == (True, [])
        postbox.hangs = False
        until(lambda: len(postbox.mails) == 2)
