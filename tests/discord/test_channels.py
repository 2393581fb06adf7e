"""Where the bot posts, and what a GM and a player are shown on the way."""

import re

import pytest

from campaign.models import DiscordPost, Event
from tests.cast import Cast, rolled_back
from tests.discord.people import CHANNEL, Person, bind, linked, options_of, set_up_application

THREAD = "700000000000000008"


def test_after_a_move_to_a_thread_the_old_channel_gets_no_answers(cast, table, discord, dice):
    cast.do("threat", [cast.akra, cast.bram], ask=True, entry="corpse")
    discord.drain()
    bind(cast, THREAD)
    dice += [20]
    Person("ann", THREAD).command("waiting").press("Akra").press("Roll")
    old, new = discord.shown()
    assert ("rolled 20" in old, "rolled 20" in new) == (False, True)
    assert options_of(discord.messages["1"]) == {}
    assert [path.split("/")[-2] for path, _ in discord.requests] == [CHANNEL, THREAD]


def test_the_bot_waits_as_long_as_discord_asks(cast, table, discord):
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    discord.will_answer(429, {"Retry-After": "30"}, '{"retry_after": 30}')
    assert len(discord.drain()) == 1
    assert (discord.drain(), DiscordPost.objects.get().attempts) == ([], 0)


def test_a_gm_is_told_who_will_read_an_action_and_is_asked_all_that_it_needs(cast, table):
    gwen = table[0].command("sheet", character="Akra").press("Threat")
    assert "Everyone will read this" in gwen.text
    assert "Roll" not in gwen.options
    gwen.press("Something else").fill_in(aspect="Trauma", level="DC")
    assert Event.objects.get(action="threat").character == cast.akra


@pytest.mark.parametrize("face", [1, 20])
def test_the_private_reply_to_a_roll_holds_no_secret(db, dice, face):
    def replies(description, trauma):
        with rolled_back():
            cast = Cast.assemble(options={"hidden": True})
            set_up_application()
            bind(cast)
            cast.do("edit_sheet", cast.akra, trauma=trauma)
            threat = {"aspect": "trauma", "level": "1", "description": description}
            cast.do("threat", cast.akra, ask=True, audience="gm", **threat)
            ann = linked(cast.ann).command("waiting").press("Akra")
            asked = ann.text
            dice.append(face)
            return re.sub(r"[0-9a-f-]{36}", "id", f"{asked} {ann.press('Roll').text} {ann.options}")

    heard = replies("The butler is behind her.", 4)
    assert f"rolled {face}" in heard
    assert heard == replies("It is only the cat.", 3)
