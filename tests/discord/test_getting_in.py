"""Signatures, setting up, binding a channel, and who is who."""

import re
import threading
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.utils import timezone

from campaign.discord import endpoint, registration
from campaign.discord.commands import COMMANDS, declarations
from campaign.models import DiscordChannel, DiscordLink, Event, Membership, User
from campaign.notices.discord import bot, outbox
from campaign.play import actions, campaigns, deleting, discord_access, people
from campaign.serving import site_settings
from tests.cast import PASSWORD, Browserless, Cast
from tests.discord.channel import SNAP, connect, opt_in
from tests.discord.people import (
    APPLICATION_ID,
    BOT_TOKEN,
    CHANNEL,
    PUBLIC_KEY,
    Person,
    bind,
    linked,
    post,
    set_up_application,
    signed,
)
from tests.site.reading import text

PING = {"id": "1", "type": 1, "token": "t"}
APPLICATION = {
    "discord_application_id": APPLICATION_ID,
    "discord_public_key": PUBLIC_KEY,
    "discord_bot_token": BOT_TOKEN,
    "password": PASSWORD,
}


def path_in(person):
    return re.search(r"\(https://frayed.example(/\S*)\)", person.message["content"])[1]


@pytest.fixture
def owner(cast):
    User.objects.filter(id=cast.gm.id).update(is_superuser=True)
    return Browserless(cast.gm)


def test_only_a_fresh_signature_of_the_very_body_is_let_in(db):
    assert post(*signed(PING)).status_code == 401
    set_up_application()
    body, headers = signed(PING)
    assert post(body, headers).json() == {"type": 1}
    refused = [
        (body + b" ", headers),
        (body, {}),
        (body, headers | {"X-Signature-Ed25519": "not hex"}),
        signed(PING, key=Ed25519PrivateKey.generate()),
        signed(PING, age=360),
        signed(PING, age=-360),
    ]
    assert {post(*each).status_code for each in refused} == {401}
    assert post(*signed({"type": "what"})).status_code == 400


def test_the_owner_saves_the_application_which_registers_its_commands_once(owner, discord):
    owner.post("/site/discord/", APPLICATION)
    registration.register_if_due()
    assert discord.requests == [
        (f"/api/v10/applications/{APPLICATION_ID}/commands", declarations())
    ]
    page = owner.get("/site/discord/")
    assert "Discord has the site’s commands" in text(page)
    assert "https://frayed.example/discord/interactions" in text(page)
    assert "permissions=274877910016" in page.text
    assert BOT_TOKEN not in page.text
    owner.post("/site/discord/", APPLICATION | {"discord_bot_token": ""})
    assert site_settings.discord_application().bot_token == BOT_TOKEN


def test_a_refused_token_is_explained_and_not_tried_again_but_an_outage_is(owner, discord):
    discord.will_answer(503)
    discord.will_answer(401)
    owner.post("/site/discord/", APPLICATION)
    for _ in range(3):
        registration.register_if_due()
    assert len(discord.requests) == 2
    assert "refused the bot's token" in text(owner.get("/site/discord/"))


def test_the_environment_wins(owner, settings):
    set_up_application()
    settings.DISCORD_APPLICATION_ID, settings.DISCORD_PUBLIC_KEY = "123", PUBLIC_KEY
    assert site_settings.discord_application() == ("123", PUBLIC_KEY, "")
    assert owner.post("/site/discord/", APPLICATION).status_code == 403


def test_the_commands_keep_to_discords_limits():
    for command in declarations():
        for each in (command, *command["options"]):
            assert re.fullmatch("[a-z-]{1,32}", each["name"])
            assert 1 <= len(each["description"]) <= 100
        required = [each.get("required", False) for each in command["options"]]
        assert required == sorted(required, reverse=True)


def test_a_code_binds_one_channel_once(cast, gm, discord):
    set_up_application()
    [code] = re.findall(r"code:(\w+)", text(gm.post(cast.url("discord_code"))))
    gwen = Person("gwen")
    assert "No campaign is played in this channel" in gwen.command("waiting").text
    assert "wrong, used or too old" in gwen.command("bind", code="guess").text
    assert "The Test** is now played here" in gwen.command("bind", code=code).text
    assert "/join" in discord.newest()["content"]
    assert discord.requests[0][0] == f"/api/v10/channels/{CHANNEL}/messages"
    assert "wrong, used or too old" in Person("eve", "5").command("bind", code=code).text
    assert "does not know you" in gwen.command("waiting").text
    gm.post(cast.url("discord_unbind"))
    assert "No campaign is played" in gwen.command("waiting").text


def test_a_code_runs_out_and_takes_no_channel_from_another_campaign(cast, table, monkeypatch):
    code = discord_access.issue_code(campaigns.begin(cast.outsider, "Other", "agents"))
    assert "Another campaign is played here" in Person("otto").command("bind", code=code).text
    later = timezone.now() + timedelta(minutes=16)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "too old" in Person("otto", "5").command("bind", code=code).text
    assert DiscordChannel.objects.get().campaign == cast.campaign


def test_a_member_links_once_with_both_names_shown_and_a_typed_id_is_nobody(cast, ann, bob):
    set_up_application()
    bind(cast)
    annie = Person("annie")
    opt_in(cast.ann, annie.number)
    assert "does not know you" in annie.command("sheet").text
    path = path_in(annie.command("link"))
    assert "annie on Discord will be able to read and act as Ann" in text(ann.get(path))
    assert not DiscordLink.objects.exists()
    ann.post(path)
    assert "used or too old" in text(bob.post(path))
    assert "Akra" in annie.command("sheet").text
    ann.post("/accounts/discord/unlink/")
    assert "does not know you" in annie.command("sheet").text


def test_a_new_password_ends_the_link(cast, table):
    cast.ann.set_password("another long password")
    cast.ann.save()
    assert "does not know you" in table[1].command("sheet").text


def test_only_the_gm_lets_someone_join_who_then_is_a_guest_with_a_way_to_the_site(table, discord):
    gwen, ann, _ = table
    nia = Person("nia").command("join").command("join")
    [asking] = discord.drain()
    assert "**Nia** (nia on Discord) asks to join" in asking["content"]
    assert "does not know you" in nia.press("Let Nia in", asking).text
    assert "Only the GM" in ann.press("Let Nia in", asking).text
    assert "**Nia** has joined" in gwen.press("Let Nia in", asking).text
    assert (gwen.reply["type"], gwen.options) == (7, [])
    assert "answered already" in gwen.press("Decline", asking).text
    assert User.objects.get(username="Nia").is_guest
    phone = Browserless()
    phone.post(path_in(nia.command("site")))
    assert "Nia" in text(phone.get("/"))
    assert path_in(ann.command("site")) == "/"


def test_joining_under_a_members_name_is_refused_and_a_declined_person_gets_nothing(table):
    assert "called Ann already" in Person("eve").command("join", name="Ann").text
    eve = Person("eve").command("join")
    table[0].command("waiting").press("Decline")
    assert "does not know you" in eve.command("waiting").text


def test_a_guest_keeps_their_link_when_they_join_a_second_campaign(cast, table):
    other = Cast.assemble("agents")
    bind(other, "5")
    for channel in (CHANNEL, "5"):
        nia = Person("nia", channel).command("join")
        Person("gwen", channel).command("waiting").press("Let Nia in")
    assert "no character" in nia.command("waiting").text
    assert Membership.objects.filter(user__username="Nia").count() == 2


def test_a_member_who_has_left_and_a_deleted_campaign_answer_nothing(cast, table):
    _, ann, bob = table
    sheet = ann.command("sheet").message
    people.remove(cast.viewer(), cast.viewer(cast.ann).membership)
    assert "not in this campaign" in ann.press("What waits", sheet).text
    deleting.delete(cast.viewer())
    assert "No campaign is played" in bob.command("sheet").text
    deleting.recover(cast.gm, cast.campaign_id)
    assert "Bram" in bob.command("sheet").text


def test_a_stranger_learns_nothing_from_any_command(table):
    for name in COMMANDS.keys() - {"join", "bind", "link", "site"}:
        assert "does not know you" in Person("eve").command(name).text


def test_without_the_token_it_answers_and_only_the_webhook_posts(cast, discord):
    set_up_application(token="")
    bind(cast)
    ann = linked(cast.ann)
    assert "Ann rolls d6" in ann.command("roll", what="d6").text
    assert "no bot" in ann.command("notify", direct_messages=True).text
    cast.do("threat", cast.akra, **SNAP)
    assert discord.drain() == []
    connect(cast, "roll_requests")
    cast.do("threat", cast.bram, ask=True, entry="corpse")
    [posted] = discord.drain()
    assert "components" not in posted
    outbox.disconnect(cast.viewer())
    assert "Akra" in ann.command("sheet").text


def test_a_repeated_interaction_acts_once(table):
    ann = table[1].command("roll", what="d6")
    assert "dealt with already" in ann.send(ann.last).text
    assert Event.objects.filter(action=Event.FREE_ROLL).count() == 1


def test_a_slow_answer_is_deferred_and_then_filled_in(table, discord, monkeypatch):
    deferred, respond, perform = threading.Event(), bot.respond, actions.perform
    monkeypatch.setattr(endpoint, "SECONDS_BEFORE_DEFERRING", 0)
    monkeypatch.setattr(bot, "respond", lambda *args: (respond(*args), deferred.set())[0])
    monkeypatch.setattr(actions, "perform", lambda *a, **k: deferred.wait(30) and perform(*a, **k))
    payload = table[1].payload(
        2, {"name": "roll", "options": [{"name": "what", "value": "Stealth"}]}
    )
    response = post(*signed(payload))
    assert (response.status_code, response.content) == (202, b"")
    callback = f"/api/v10/interactions/{payload['id']}/t/callback"
    assert discord.requests == [(callback, {"type": 5, "data": {"flags": 64}})]
    [(path, body)] = discord.revisions
    assert path == f"/api/v10/webhooks/{APPLICATION_ID}/t/messages/@original"
    assert "Stealth" in body["content"]
