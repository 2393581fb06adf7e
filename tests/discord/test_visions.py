"""A channel is read by all, and a direct message by one."""

import pytest

from campaign.play import planning, staging, visions, words
from mechanics.actions import Command
from tests.cast import narrate, rolled_back
from tests.discord.channel import connect
from tests.site.test_secrets import anonymised


def test_a_scene_stays_out_of_the_channel_until_it_is_revealed(cast, discord):
    gm = cast.viewer()
    visions.switch(gm, in_use=True)
    connect(cast, "everything")
    threat = Command("threat", str(cast.akra.id), {"entry": "corpse"})
    planning.add(gm, "The ferry", [threat], planning.Words("The ferry is empty."))
    scene = gm.campaign.planned_scenes.get()
    visions.write(gm, scene, {str(cast.akra.id): "Mara is aboard."})
    opening, _ = staging.fire(gm, scene, ask=True)
    cast.do("threat", cast.akra, [20], by=cast.ann)
    words.comment(cast.viewer(cast.ann), opening, "Why is Mara here?")
    assert discord.shown() == []
    for _ in range(2):
        visions.reveal(gm, [opening])
    told, roll = discord.shown()
    assert "> The ferry is empty.\nWhat Akra saw:\n> Mara is aboard." in told
    assert "rolled 20" in roll


def test_a_post_is_taken_down_when_it_gets_a_version_and_returns_when_that_goes(cast, discord):
    gm = cast.viewer()
    visions.switch(gm, in_use=True)
    connect(cast, "everything")
    event = narrate(cast, "The ferry is empty.")
    assert len(discord.shown()) == 1
    visions.write(gm, event, {str(cast.akra.id): "Mara is aboard."})
    assert discord.shown() == []
    visions.write(gm, event, {str(cast.akra.id): ""})
    [post] = discord.shown()
    assert "The ferry is empty." in post
    assert "Mara" not in post


def test_a_direct_message_is_the_same_as_if_the_version_were_the_text(cast, table, discord):
    visions.switch(cast.viewer(), in_use=True)
    ann = table[1].command("notify", direct_messages=True)

    def sent(there, own):
        with rolled_back():
            narrate(cast, there, audience="player", character=cast.akra, visions=own)
            [(_, message)] = discord.direct_messages()
            opened = ann.press("Answer in The Test", message).text
        return anonymised({"message": str(message), "opened": opened})

    misled = sent("The ferry is empty.", {str(cast.akra.id): "Mara is aboard."})
    assert misled == sent("Mara is aboard.", {})
    assert "Mara is aboard." in misled["message"]


@pytest.mark.parametrize(("has_a_vision", "posts", "messages"), [(False, 1, 0), (True, 0, 2)])
def test_a_request_that_the_channel_leaves_out_comes_as_a_direct_message(
    cast, table, discord, has_a_vision, posts, messages
):
    gm = cast.viewer()
    visions.switch(gm, in_use=True)
    for player in table[1:]:
        player.command("notify", direct_messages=True)
    threat = [Command("threat", id, {"entry": "corpse"}) for id in cast.state.characters]
    planning.add(gm, "The cellar", threat, planning.Words("It is empty."))
    scene = gm.campaign.planned_scenes.get()
    if has_a_vision:
        visions.write(gm, scene, {str(cast.akra.id): "Mara is there."})
    staging.fire(gm, scene, ask=True)
    assert (len(discord.shown()), len(discord.direct_messages())) == (posts, messages)
