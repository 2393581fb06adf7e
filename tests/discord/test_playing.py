"""Players who never open the site."""

from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from campaign.models import Attendance, Campaign, DiscordInteraction, DiscordLink, Event, User
from campaign.play import dates, downtime, safety, undo, words
from mechanics.creation import Newcomer, bonds_from
from tests.cast import Cast, narrate
from tests.discord.people import PATH, Person, bind, linked, options_of, set_up_application


@pytest.fixture
def over_loopback(live_server):
    url = live_server.url + PATH
    return lambda body, headers: httpx.post(url, content=body, headers=headers, timeout=60)


def test_a_newcomer_plays_an_agents_evening_and_its_downtime(over_loopback, discord, dice):
    cast = Cast.assemble("agents")
    bonds = bonds_from({"Her sister": 10})
    ruth = cast.add(Newcomer(name="Ruth", bonds=bonds, skills={"Alertness": 50}))
    set_up_application()
    bind(cast)
    gwen, nia = linked(cast.gm, post=over_loopback), Person("nia", post=over_loopback)
    nia.command("join")
    gwen.press("Let Nia in", discord.newest())
    nia.command("waiting").press("Play Ruth")

    assert nia.suggestions("roll", "what", "aler") == {"Alertness 50%": "Alertness"}
    dice += [65]
    assert "65" in nia.command("roll", what="alertness +20").text
    assert "Alertness" in discord.newest()["content"]

    gwen.command("check", line="1/1d6 unnatural")
    request = discord.newest()
    assert all(f"- {name}:" in request["content"] for name in ("Akra", "Bram", "Ruth"))
    dice += [98, 6]
    nia.press("Roll", request)
    dice += [1]
    nia.press("Her sister")
    nia.press(nia.options[0])
    after = cast.state.characters[str(ruth.id)]
    assert [bond.strength for bond in after.bonds] == [9]
    assert any("her sister" in each and "98" in each for each in discord.shown())
    assert "Her sister 9" in nia.command("sheet").text

    cast.do("calm", ruth)
    cast.do("end_session", title="One", activities=1)
    nia.press("What waits for me", discord.newest())
    assert "Ruth has 1 activity to spend" in nia.text
    nia.press("Be there").press("Her sister").fill_in(scene="Sunday lunch.")
    assert "Sunday lunch." in discord.newest()["content"]
    assert cast.state.characters[str(ruth.id)].activities == 0
    nia.command("journal").fill_in(text="I did not sleep.")
    assert "I did not sleep." in discord.newest()["content"]
    assert User.objects.get(username="Nia").last_login is None


def test_a_bright_future_snap_is_answered_in_private(over_loopback, cast, table, discord, dice):
    table[1].post = over_loopback
    cast.do("threat", cast.akra, ask=True, aspect="trauma", level="5")
    ann = table[1].press("Roll", discord.newest())
    assert ann.reply["type"] == 4
    ann.press("Blame")
    assert ann.reply["type"] == 7
    ann.press("Mara")
    taken = Event.objects.filter(author=cast.ann, kind="play").order_by("seq")
    assert [each.action for each in taken][:3] == ["threat", "snap_response", "blame"]
    assert "Mara" in discord.shown()[0]


def test_a_request_is_one_message_that_follows_the_answers_and_their_undoing(
    cast, table, discord, dice
):
    gwen, ann, bob = table
    cast.do("threat", [cast.akra, cast.bram], ask=True, entry="corpse")
    request = discord.newest()
    assert "not waiting for you" in gwen.press("Roll", request).text
    dice += [20, 19]
    ann.press("Roll", request)
    assert "not waiting for you" in ann.press("Roll", request).text
    [shown] = discord.shown()
    assert ("rolled 20" in shown, "- Bram:" in shown, "- Akra:" in shown) == (True, True, False)
    bob.press("Roll", request)
    assert "rolled 19" in discord.newest()["content"]
    assert (len(discord.channel), options_of(discord.newest())) == (1, {})
    undo.undo(cast.viewer(), None)
    assert "rolled 19" not in discord.shown()[0]
    assert "Roll" in options_of(discord.messages["1"])


def test_only_the_gm_calls_a_check_and_a_private_or_unreadable_one_posts_nothing(
    cast, table, discord
):
    gwen, ann, _ = table
    assert "Only the GM" in ann.command("check", line="Stealth").text
    assert "“wibble” is not" in gwen.command("check", line="wibble").text
    gwen.command("check", line="Akra Stealth", private=True)
    assert (cast.akra.prompts.get().audience, discord.drain()) == ("player", [])


def test_a_roll_is_for_one_character(cast, table):
    second = cast.add(Newcomer(name="Cato"), cast.ann)
    ann = table[1]
    assert "Say whom you mean" in ann.command("roll", what="Stealth").text
    [id] = ann.suggestions("roll", "character", "cat").values()
    ann.command("roll", what="Stealth", character=id)
    assert Event.objects.get(action="skill_roll").character == second


def test_the_gm_rolls_for_a_character_who_is_not_a_players(cast, table):
    ghoul = cast.add(Newcomer(name="Ghoul", npc=True))
    table[0].command("roll", what="Stealth", character=str(ghoul.id))
    assert Event.objects.get(action="skill_roll").character == ghoul


def test_a_suggested_skill_can_be_given_a_modifier(cast, table):
    [shown] = table[1].suggestions("roll", "what", "stealth")
    table[1].command("roll", what=f"{shown} +2")
    assert Event.objects.get(action="skill_roll").character == cast.akra


def test_only_the_gm_has_a_line_completed(table):
    gwen, ann, _ = table
    assert list(gwen.suggestions("check", "line", "Akra steal")) == ["Akra Stealth"]
    assert list(gwen.suggestions("check", "line", "Akra Stealth")) == ["Akra Stealth"]
    assert gwen.suggestions("check", "line", "") == {}
    assert gwen.suggestions("check", "line", "Akra " * 30 + "steal") == {}
    assert ann.suggestions("check", "line", "Akra steal") == {}


def test_no_private_roll_is_posted(cast, table, discord):
    gwen, ann, _ = table
    assert "Only the GM chooses" in ann.command("roll", what="Stealth", private=True).text
    assert "Akra rolls" in gwen.command("roll", what="Akra Stealth", private=True).text
    assert "The GM rolls" in gwen.command("check", line="d6", private=True).text
    assert discord.drain() == []
    assert not cast.viewer(cast.bob).events().filter(action__endswith="roll").exists()


def test_a_roll_left_from_the_evening_is_reached_from_the_post_that_ends_it(cast, table, discord):
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    cast.do("end_session")
    ending = discord.newest()
    assert list(options_of(ending)) == ["What waits for me"]
    table[1].press("What waits for me", ending).press("Threat").press("Roll")
    assert Event.objects.filter(action="threat", author=cast.ann).exists()


def test_a_cancelled_request_leaves_the_channel(cast, table, discord):
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    request = discord.newest()
    cast.do("cancel_prompt", cast.akra, prompt=str(cast.akra.prompts.get().id))
    assert discord.shown() == []
    assert "it is over" in table[1].press("Roll", request).text


def test_a_button_serves_only_its_player_and_says_when_it_is_stale(cast, table):
    _, ann, bob = table
    cast.do("threat", cast.akra, [1], aspect="trauma", level="5")
    question = ann.command("waiting").press("Akra").message
    assert "out of date" in bob.press("Blame", question).text
    cast.do("snap_response", cast.akra, by=cast.ann, response="blame")
    assert "out of date" in ann.press("Blame", question).text
    assert Event.objects.filter(action="snap_response").count() == 1


def test_two_presses_of_one_button_spend_one_activity(cast, table):
    cast.do("end_session", activities=2)
    offer = table[1].command("waiting").press("bond").message
    for _ in range(2):
        table[1].press("Mara", offer)
    assert cast.readings()["activities"] == 1


def test_a_refused_form_gives_back_what_was_typed(cast, table):
    ann = table[1].command("journal")
    Campaign.objects.update(archived=True)
    assert "archived" in ann.fill_in(text="A long night.").text
    assert "> A long night." in ann.text


def test_what_is_private_is_never_posted_and_words_ping_nobody(cast, table, discord):
    ann = table[1]
    ann.command("journal").fill_in(text="A secret.", readers="The GM and me")
    ann.command("roll", what="d6 for a secret", private=True)
    cast.do("threat", cast.akra, ask=True, entry="corpse", audience="player")
    ann.command("waiting").press("Akra").press("Roll")
    assert discord.drain() == []
    ann.command("journal").fill_in(text="@everyone <@1> **loud**")
    [entry] = discord.drain()
    assert entry["allowed_mentions"] == {"parse": [], "users": []}
    assert "@everyone" not in entry["content"]
    words.make_private(cast.viewer(cast.ann), Event.objects.latest("seq"))
    assert discord.shown() == []


def test_the_gms_question_is_answered_by_whom_it_asks(cast, table, discord):
    _, ann, bob = table
    [question] = downtime.ask(cast.viewer(), "Who did you call?", cast.akra)
    assert "not waiting for an answer from you" in bob.press("Answer", discord.newest()).text
    assert "Who did you call?" in ann.command("waiting").press("has a question").text
    ann.press("Answer").fill_in(text="Mara.", readers="The player and the GM")
    answer = Event.objects.get(follows=question)
    assert (answer.text, answer.audience) == ("Mara.", "player")
    assert "Nothing waits" in ann.command("waiting").text


def test_something_else_reaches_the_gm_whose_reply_can_be_marked_as_read(cast, table):
    gwen, ann, _ = table
    cast.do("end_session", activities=1)
    ann.command("waiting").press("Something else").fill_in(text="She walks the wall.")
    gwen.command("waiting").press("does something else").press("Answer").fill_in(text="It rains.")
    assert "It rains." in ann.command("waiting").press("Gwen answers").text
    assert "Gwen answers" not in ann.press("Mark as read").text


def test_a_player_says_whether_they_can_come(cast, table):
    start = (timezone.now() + timedelta(days=3)).replace(microsecond=0)
    dates.arrange(cast.viewer(), next_session_at=start)
    asked = table[1].command("waiting").message
    assert "You said: No" in table[1].press("I cannot come").text
    dates.arrange(cast.viewer(), next_session_at=start + timedelta(days=1))
    table[1].press("I can come", asked)
    assert list(Attendance.objects.values_list("answer", flat=True)) == ["no"]


def test_the_x_card_is_the_same_whoever_raises_it_and_only_the_gm_lowers_it(cast, table, discord):
    gwen, ann, bob = table
    events = Event.objects.count()
    ann.command("x-card")
    [first] = discord.drain()
    safety.raise_x_card(cast.viewer(cast.bob))
    [second] = discord.drain()
    assert second["content"] == first["content"]
    assert Event.objects.count() == events
    assert set(DiscordInteraction.objects.values().get()) == {"id", "number", "received_at"}
    assert "Only the GM" in bob.press("Lower it", second).text
    assert "raised again since" in gwen.press("Lower it", first).text
    assert cast.campaign.x_card
    gwen.press("Lower it", second)
    assert not cast.campaign.x_card
    assert "has been lowered" in gwen.press("Lower it", second).text


def test_private_things_come_as_direct_messages_only_to_whoever_opts_in(cast, table, discord, dice):
    ann = table[1].command("notify", direct_messages=True)
    cast.do("threat", [cast.akra, cast.bram], ask=True, entry="corpse")
    assert discord.direct_messages() == []
    cast.do("threat", [cast.akra, cast.bram], ask=True, entry="corpse", audience="player")
    narrate(cast, "You alone hear it.", audience="player", character=cast.akra)
    [(recipient, message)] = discord.direct_messages()
    assert (recipient, "You alone hear it." in message["content"]) == (ann.number, True)
    assert discord.direct_messages() == []
    in_private = Person("ann", channel=None).press("Answer in The Test", message)
    in_private.press("Akra").press("Roll")
    assert Event.objects.filter(action="threat", author=cast.ann).exists()
    assert discord.direct_messages() == []


def test_direct_messages_stop_when_discord_will_not_deliver_them(cast, table, discord):
    ann = table[1].command("notify", direct_messages=True)
    narrate(cast, "You alone hear it.", audience="player", character=cast.akra)
    discord.will_answer(403, content='{"code": 50007}')
    discord.direct_messages()
    assert not DiscordLink.objects.get(user=cast.ann).direct_messages
    assert "Privacy Settings" in ann.command("notify").text


def test_a_bot_that_may_not_post_is_explained_to_the_gm(cast, table, discord):
    discord.will_answer(403, content='{"code": 50013}')
    table[1].command("roll", what="d6")
    discord.drain()
    assert "may not post there" in cast.campaign.webhook.failures.get().reason


def test_long_names_and_many_choices_keep_to_the_limits(cast, table, discord):
    many = bonds_from({f"{n} {'🕯' * 70}": 3 for n in range(30)})
    big = cast.add(Newcomer(name="🕯" * 80, bonds=many), cast.bob)
    cast.do("threat", big, [1], aspect="trauma", level="5", description="*" * 2000)
    bob = table[2].press("What waits", discord.newest()).press("🕯").press("Blame")
    assert len(bob.options) > 30
    assert "🕯" in bob.command("sheet", character=str(big.id)).text
    assert "Say whom you mean" in bob.command("sheet").text
    assert "Say whom you mean" in bob.command("sheet", character="Akra").text
