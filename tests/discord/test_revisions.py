"""What the channel still shows after something is reworded, hidden, undone or struck."""

import pytest
from django.utils import timezone

from campaign.models import DiscordPost, DiscordWebhook, Event
from campaign.notices.discord import client
from campaign.notices.discord.courier import DiscordCourier
from campaign.play import strikes, undo, words
from tests.discord.channel import SNAP, TOKEN, connect

SECRET = "I poisoned the well."


@pytest.fixture
def entry(cast, discord):
    connect(cast, "everything")
    [event] = words.write(cast.viewer(cast.ann), words.Writing(SECRET))
    [post] = discord.shown()
    assert SECRET in post
    return Event.objects.get(id=event.id)


def test_an_entry_made_private_leaves_the_channel_with_its_comments(cast, discord, entry):
    words.comment(cast.viewer(cast.bob), entry, "The well?")
    cast.do("wait", minutes=5)
    assert len(discord.shown()) == 3
    words.make_private(cast.viewer(cast.ann), entry)
    [left] = discord.shown()
    assert "Time passes" in left


def test_a_withdrawn_entry_is_deleted_and_no_longer_quoted(cast, discord, entry):
    words.comment(cast.viewer(cast.bob), entry, "Really?")
    assert all(SECRET in post for post in discord.shown())
    words.reword(cast.viewer(cast.ann), entry, "", "")
    [left] = discord.shown()
    assert "Really?" in left
    assert SECRET not in left


def test_an_edit_is_made_in_place_in_its_thread_and_mentions_nobody(cast, discord, entry):
    DiscordWebhook.objects.update(thread="77")
    for _ in range(2):
        words.reword(cast.viewer(cast.ann), entry, "", "I drew water.")
        [post] = discord.shown()
    assert "I drew water." in post
    [(path, body)] = discord.revisions
    assert path == f"/api/v10/webhooks/4242/{TOKEN}/messages/1?thread_id=77"
    assert body["allowed_mentions"] == {"parse": [], "users": []}


@pytest.mark.parametrize("how", ["undo", "strike"])
def test_a_scene_that_is_taken_back_gives_way_to_its_correction(cast, discord, how):
    connect(cast, "everything")
    [threat] = cast.do("threat", cast.akra, **SNAP)
    [post] = discord.shown()
    if how == "undo":
        undo.undo(cast.viewer(), None)
    else:
        strikes.strike(cast.viewer(), threat, "Wrong die.", {})
    [correction] = discord.shown()
    assert correction != post
    assert ("Undone" if how == "undo" else "Wrong die.") in correction


def test_a_summary_follows_its_recap(cast, discord):
    connect(cast, "everything")
    cast.do("enter_later", day="2026-03-14")
    ending, *_ = cast.do("end_session", recap=SECRET)
    discord.drain()
    words.reword(cast.viewer(), Event.objects.get(id=ending.id), "", "It rained.")
    [summary] = discord.shown()
    assert "14 March 2026" in summary
    assert ("It rained." in summary, SECRET in summary) == (True, False)


def test_an_entry_made_private_while_its_post_is_on_the_way_is_deleted(cast, discord, monkeypatch):
    connect(cast, "everything")
    [event] = words.write(cast.viewer(cast.ann), words.Writing(SECRET))
    send = client.send

    def overtaken(*args):
        words.make_private(cast.viewer(cast.ann), event)
        return send(*args)

    monkeypatch.setattr(client, "send", overtaken)
    assert (discord.shown(), len(discord.requests)) == ([], 1)


def test_a_post_that_someone_deleted_in_discord_is_no_failure(cast, discord, entry):
    discord.channel.clear()
    words.make_private(cast.viewer(cast.ann), entry)
    discord.drain()
    webhook = DiscordWebhook.objects.get()
    assert (webhook.gone, webhook.failures.count(), DiscordPost.objects.count()) == (False, 0, 0)


def test_a_deletion_outlasts_any_outage(cast, discord, entry):
    words.make_private(cast.viewer(cast.ann), entry)
    for _ in range(2 * len(DiscordCourier.retry_seconds)):
        discord.will_answer(503)
    while discord.answers and DiscordPost.objects.exists():
        discord.drain()
        DiscordWebhook.objects.update(not_before=timezone.now())
    assert discord.shown() == []


def test_the_gm_is_told_of_a_deletion_that_discord_refuses(cast, gm, discord, entry):
    words.make_private(cast.viewer(cast.ann), entry)
    discord.will_answer(403)
    discord.drain()
    assert "An outdated post could not be changed" in gm.get(cast.url("discord")).text
