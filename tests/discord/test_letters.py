"""A bond's letter, for a player who reads and answers it in Discord."""

import pytest

from campaign.models import Event
from campaign.play import letters
from tests.discord.people import Person

TITLE = "A voicemail from Mara"


def send(cast, text):
    return letters.send(cast.viewer(), letters.Letter(cast.akra.bonds.get(), TITLE, text))[0]


@pytest.fixture
def ann(table):
    """She has opted in, and so has Bob. She presses in her direct messages."""
    for player in table[1:]:
        player.command("notify", direct_messages=True)
    return Person("ann", channel=None)


def test_a_letter_arrives_whole_as_a_direct_message_and_is_answered_there(cast, ann, discord):
    letter = send(cast, f"{'Call me. ' * 80}\n\nLove, [[Zeppelin pilot|Mara]]")
    [(recipient, message)] = discord.direct_messages()
    assert recipient == ann.number
    assert all(each in message["content"] for each in (TITLE, "> Love, Mara"))
    ann.press(TITLE, message).press("Answer")
    assert "Zeppelin" not in f"{message} {ann.message} {ann.form}"
    ann.fill_in(text="On Sunday.")
    reply = Event.objects.get(follows=letter)
    assert (reply.text, reply.audience) == ("On Sunday.", "player")
    assert (discord.drain(), discord.direct_messages()) == ([], [])


def test_a_long_letter_is_read_to_its_end(cast, ann, discord):
    lines = [f"Line {number} {'*' * 400}" for number in range(20)]
    send(cast, "\n".join(lines))
    [(_, message)] = discord.direct_messages()
    pages = [ann.press(TITLE, message).text]
    while "Read on" in ann.options:
        pages.append(ann.press("Read on").text)
    assert [each[2:] for page in pages for each in page.splitlines() if each[0] == ">"] == lines


def test_in_downtime_a_reply_can_be_what_the_character_does(cast, table, discord):
    cast.do("end_session", activities=2)
    ann, done = table[1], []
    for way in ("bond", "Spend time on Mara"):
        letter = send(cast, "Come home.")
        ann.command("waiting").press(TITLE).press("Answer").fill_in(text="I will.", way=way)
        done.append(Event.objects.filter(follows=letter).latest("seq"))
    assert [(each.kind, each.audience) for each in done[:1]] == [("play", "player")]
    assert (done[1].action, done[1].audience) == (Event.SOMETHING_ELSE, "player")
    assert "I will." not in str(discord.drain())
