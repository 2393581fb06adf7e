import logging
import re
import time

import pytest
from django.db import OperationalError
from django.utils import timezone

from campaign import __version__
from campaign.models import DiscordFailure, DiscordPost, DiscordWebhook
from campaign.notices import sending
from campaign.notices.discord import client, outbox
from campaign.notices.discord.courier import FAILURES_KEPT, DiscordCourier
from campaign.play import deleting
from tests.cast import Cast
from tests.discord.channel import TOKEN, connect


@pytest.fixture
def webhook(cast):
    """With two posts waiting, about 1 and 2 minutes."""
    connected = connect(cast, "everything")
    wait(cast, 1, 2)
    return connected


def wait(cast, *spans):
    for minutes in spans:
        cast.do("wait", minutes=minutes)


def minutes_in(bodies):
    return [int(re.search(r"(\d+) minute", body["content"])[1]) for body in bodies]


def skip_pause():
    """Gives the seconds that were left of it."""
    left = DiscordWebhook.objects.latest("not_before").not_before - timezone.now()
    DiscordWebhook.objects.update(not_before=timezone.now())
    return left.total_seconds()


def reasons():
    return [failure.reason for failure in DiscordFailure.objects.all()]


def test_posts_go_in_order_and_once(webhook, discord):
    assert minutes_in(discord.drain()) == [1, 2]
    assert discord.drain() == []
    assert discord.requests[0][0] == f"/api/v10/webhooks/4242/{TOKEN}?wait=true"


def test_the_user_agent_has_the_form_that_discord_requires():
    with client.connect() as http:
        assert http.headers["User-Agent"] == f"DiscordBot (https://frayed.example/, {__version__})"


@pytest.mark.parametrize(
    ("headers", "content"),
    [({"Retry-After": "1"}, '{"retry_after": 600.5}'), ({"Retry-After": "600"}, "<html>")],
)
def test_a_rate_limit_is_waited_out_and_is_no_failure(webhook, discord, headers, content):
    discord.will_answer(429, headers, content)
    assert minutes_in(discord.drain()) == [1]
    assert skip_pause() == pytest.approx(600, abs=60)
    assert minutes_in(discord.drain()) == [1, 2]
    assert reasons() == []


def test_a_spent_allowance_is_waited_out_before_discord_has_to_refuse(webhook, discord):
    discord.will_answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "600.5"})
    assert minutes_in(discord.drain()) == [1]
    assert skip_pause() == pytest.approx(600, abs=60)
    assert minutes_in(discord.drain()) == [2]


@pytest.mark.parametrize("status", [404, 401])
def test_a_deleted_webhook_is_never_tried_again(cast, webhook, discord, status):
    discord.will_answer(status)
    assert minutes_in(discord.drain()) == [1]
    wait(cast, 3)
    assert (discord.drain(), DiscordPost.objects.count()) == ([], 0)
    assert "deleted" in reasons()[0]


@pytest.mark.parametrize("status", [400, 302, 307])
def test_a_refused_or_redirected_post_is_given_up_and_the_next_goes(webhook, discord, status):
    discord.will_answer(status, {"Location": f"{discord.url}/elsewhere"})
    assert minutes_in(discord.drain()) == [1, 2]
    assert not any("elsewhere" in path for path, _ in discord.requests)
    assert "given up" in reasons()[0]


@pytest.mark.parametrize("status", [502, None])
def test_trouble_is_retried_in_order_and_in_the_end_given_up(webhook, discord, status, caplog):
    caplog.set_level(logging.DEBUG)
    for _ in DiscordCourier.retry_seconds:
        discord.will_answer(status)
        assert minutes_in(discord.drain()) == [1]
        skip_pause()
    discord.will_answer(status)
    assert minutes_in(discord.drain()) == [1, 2]

    last, first = reasons()
    assert first.endswith("to be tried again.")
    assert last.endswith("given up.")
    assert TOKEN not in caplog.text + first + last


def test_only_the_latest_failures_are_kept(cast, webhook, discord):
    wait(cast, *[3] * FAILURES_KEPT)
    for status in [400] * (FAILURES_KEPT + 1) + [403]:
        discord.will_answer(status)
    discord.drain()
    assert len(reasons()) == FAILURES_KEPT
    assert "403" in reasons()[0]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [((500,), [1, 7]), ((429, {"X-RateLimit-Global": "true"}, '{"retry_after": 600}'), [1])],
)
def test_only_a_global_limit_holds_up_another_campaign(webhook, discord, answer, sent):
    other = Cast.assemble()
    connect(other, "everything", number="77")
    wait(other, 7)
    discord.will_answer(*answer)
    assert minutes_in(discord.drain()) == sent


def test_a_post_that_cannot_be_worded_does_not_block_the_rest(webhook, discord):
    event = webhook.outbox.first().event
    event.facts[0]["data"] = {}
    event.save()
    assert minutes_in(discord.drain()) == [2]
    assert "could not be put into words" in reasons()[0]


def test_an_answer_about_an_old_address_leaves_the_new_one_alone(
    cast, webhook, discord, monkeypatch
):
    send = client.send

    def replace_meanwhile(*args):
        outbox.configure(cast.viewer(), {"number": "77", "token": TOKEN}, {})
        return send(*args)

    monkeypatch.setattr(client, "send", replace_meanwhile)
    discord.will_answer(404)
    assert "will be posted here" in discord.contents()[-1]
    assert not DiscordWebhook.objects.get().gone


def test_a_campaign_takes_its_outbox_with_it(cast, webhook):
    deleting.delete(cast.viewer())
    assert not DiscordPost.objects.exists()


def senders(count):
    return sending.in_background([DiscordCourier() for _ in range(count)])


def until_the_outbox_is_empty():
    deadline = time.monotonic() + 60
    while DiscordPost.objects.exists() and time.monotonic() < deadline:
        time.sleep(0.02)


@pytest.mark.django_db(transaction=True)
def test_senders_that_share_a_database_send_each_post_once(cast, webhook, discord, monkeypatch):
    monkeypatch.setattr(sending, "IDLE_SECONDS", 0.002)
    wait(cast, *range(3, 16))
    with senders(3):
        until_the_outbox_is_empty()
    assert minutes_in(body for _, body in discord.requests) == list(range(1, 16))


@pytest.mark.django_db(transaction=True)
def test_the_sender_outlives_a_database_error(webhook, discord, monkeypatch):
    make_round = sending.make_round

    def fail_once(courier):
        monkeypatch.setattr(sending, "make_round", make_round)
        raise OperationalError("database is locked")

    monkeypatch.setattr(sending, "IDLE_SECONDS", 0.002)
    monkeypatch.setattr(sending, "make_round", fail_once)
    with senders(1):
        until_the_outbox_is_empty()
    assert minutes_in(body for _, body in discord.requests) == [1, 2]
