import re
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from campaign.models import DiscordPost, Prompt
from campaign.notices.discord import outbox
from campaign.notices.discord.message import LONGEST, link, plain
from campaign.play import dates, people, strikes, undo, words
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from mechanics.state import Audience
from tests.cast import Cast
from tests.discord.channel import ANN_ID, BOB_ID, SNAP, connect, opt_in

FRAIL = {"level": 1, "wis": 8}
ASK = {"ask": True, "aspect": "trauma", "level": "1"}


@pytest.fixture
def cast(db):
    return Cast.assemble(sheet=FRAIL)


@pytest.mark.parametrize(
    ("topic", "expected"),
    [
        ("key_moments", ["nerve goes"]),
        ("roll_requests", ["asks Bram to roll"]),
        ("downtime", ["Downtime opens"]),
        ("everything", ["Time passes", "nerve goes", "asks Bram to roll", "Downtime opens"]),
    ],
)
def test_the_gm_chooses_what_is_posted(cast, discord, topic, expected):
    connect(cast, topic)
    cast.do("wait", minutes=5)
    cast.do("threat", cast.akra, **SNAP)
    cast.do("threat", cast.bram, **ASK)
    cast.do("end_session")
    assert discord.requests == []
    for words_expected, content in zip(expected, discord.contents(), strict=True):
        assert words_expected in content


def test_a_cliffhanger_opens_no_downtime(cast, discord):
    connect(cast, "downtime")
    cast.do("end_session", cliffhanger=True)
    assert discord.drain() == []


def test_a_request_links_to_its_prompt_and_mentions_only_a_player_who_opted_in(cast, discord):
    connect(cast, "roll_requests")
    opt_in(cast.ann, ANN_ID)
    asked, _ = cast.do("threat", [cast.akra, cast.bram], **ASK)
    [post] = discord.drain()

    assert post["allowed_mentions"] == {"parse": [], "users": [ANN_ID]}
    assert f"<@{ANN_ID}>" in post["content"]
    assert f"?prompt={Prompt.objects.get(character=cast.akra).id})" in post["content"]
    assert (
        f"https://frayed.example/campaigns/{cast.campaign_id}/events/{asked.id}/" in post["content"]
    )
    assert f"?prompt={Prompt.objects.get(character=cast.bram).id})" in post["content"]
    assert post["content"].count("<@") == 1


def test_a_scene_is_one_post_with_its_words_once_and_a_line_for_each_character(cast, discord):
    connect(cast, "key_moments")
    cast.do(
        "threat", [cast.akra, cast.bram], [1, 1], entry="tortured", description="The lid lifts."
    )
    [post] = discord.contents()
    assert post.count("The lid lifts.") == 1
    assert all(f"{name}, Stability save" in post for name in ("Akra", "Bram"))


def test_secrets_change_nothing_that_is_posted(db, discord):
    def posted(secrets):
        cast = Cast.assemble(options={"hidden": True}, sheet={"level": 10})
        connect(cast, "everything")
        cast.do("threat", cast.akra, [10], aspect="trauma", level="4" if secrets else "1")
        if secrets:
            cast.do("add_clock", name="The plot", segments=2, unit="hours", secret=True)
            cast.do("add_reminder", text="The ship docks", minutes=30)
            cast.do("edit_sheet", cast.akra, trauma=1)
            cast.do("check", cast.akra, [3], audience="gm", ability="wis", dc=10)
            cast.do("threat", cast.bram, audience="player", **ASK)
            cast.do("threat", cast.add(Newcomer(name="The Stranger", hidden=True)), **SNAP)
            words.write(cast.viewer(cast.ann), words.Writing("I lied.", audience=Audience.PLAYER))
        cast.do("wait", minutes=120)
        cast.do("end_session")
        outbox.nudge(cast.viewer())
        return [re.sub(r"[0-9a-f-]{36}", "", content) for content in discord.contents()]

    without = posted(secrets=False)
    assert len(without) == 4
    assert posted(secrets=True) == without


def test_what_is_undone_withdrawn_or_answered_in_time_is_not_sent(cast, discord):
    connect(cast, "everything")
    cast.do("threat", cast.akra, **SNAP)
    undo.undo(cast.viewer(), None)
    [entry] = words.write(cast.viewer(cast.ann), words.Writing("Something that I regret."))
    words.reword(cast.viewer(cast.ann), entry, "", "")
    cast.do("threat", cast.bram, **ASK)
    cast.do("threat", cast.bram, [20], by=cast.bob)

    [content] = discord.contents()
    assert "Bram holds steady" in content
    assert not DiscordPost.objects.exists()


def test_the_channel_is_told_when_what_it_heard_is_undone(cast, discord):
    connect(cast, "key_moments")
    cast.do("threat", cast.akra, **SNAP)
    cast.do("wait", minutes=5)
    assert len(discord.drain()) == 1
    for _ in range(2):
        undo.undo(cast.viewer(), None)
    [correction] = discord.contents()
    assert correction.startswith("Undone: Akra faces")


def test_a_strike_says_whose_event_it_strikes(cast, discord):
    connect(cast, "key_moments")
    [snap] = cast.do("threat", cast.akra, **SNAP)
    discord.drain()
    strikes.strike(cast.viewer(), snap, "Wrong die.", {})
    [correction] = discord.contents()
    assert "\n~~Akra faces" in correction
    assert "Wrong die." in correction


def test_one_die_is_told_once_and_a_sum_has_its_total(db, discord):
    cast = Cast.assemble("highwayman", sheet={"will_save": 2})
    connect(cast, "everything")
    cast.do("revival", cast.akra, [3, 15])
    [content] = discord.contents()
    gain, save = re.findall(r"^-# .*?: (.*)", content, re.MULTILINE)
    assert save.startswith("rolled 15, total 17, ")
    assert gain == "rolled 3"


def test_a_game_session_entered_afterwards_posts_one_summary_when_it_ends(cast, discord):
    connect(cast, "everything")
    cast.do("enter_later", day="2026-03-14")
    cast.do("threat", cast.akra, **SNAP)
    cast.do("wait", minutes=30)
    assert discord.drain() == []

    cast.do("end_session", title="The Well", recap="It went badly.")
    [summary] = discord.contents()
    for part in ["14 March 2026", "The Well", "It went badly.", "nerve goes", "1 activity"]:
        assert part in summary


def test_a_nudge_is_for_players_who_are_here_and_have_not_acted(cast, discord):
    cast.add(Newcomer(name="Unclaimed"))
    porter = cast.add(Newcomer(name="Porter", npc=True))
    people.hand_over(cast.viewer(), porter, cast.bob, claimable=False)
    undo.undo(cast.viewer(), porter.events.get(action="no_longer_an_npc"))
    cast.do("mark_away", cast.add(Newcomer(name="Away"), cast.bob), keep_activities=True)
    cast.do("end_session")
    cast.do("edit_profile", cast.bram, activities=0)
    opt_in(cast.ann, ANN_ID)
    opt_in(cast.bob, BOB_ID)
    connect(cast)

    assert outbox.nudge(cast.viewer()) == ["Akra"]
    with pytest.raises(Refused, match="last 10 minutes"):
        outbox.nudge(cast.viewer())
    [body] = discord.drain()
    assert body["allowed_mentions"]["users"] == [ANN_ID]
    assert re.findall(r"^- (\w+)", body["content"], re.MULTILINE) == ["Akra"]


def test_a_nudge_names_the_next_date_that_is_not_skipped(cast, discord):
    first = datetime(2100, 1, 8, 20, tzinfo=UTC)
    dates.arrange(cast.viewer(), next_session_at=first, weeks=2)
    dates.skip(cast.viewer(), "2100-01-08")
    cast.do("end_session")
    connect(cast)
    outbox.nudge(cast.viewer())
    [body] = discord.drain()
    assert f"<t:{first.replace(day=22).timestamp():.0f}:F>" in body["content"]


def test_nobody_is_nudged_when_nothing_waits(cast):
    connect(cast)
    with pytest.raises(Refused, match="No player has anything waiting"):
        outbox.nudge(cast.viewer())


@pytest.mark.parametrize(
    "text",
    [
        "[click](https://example.com)",
        "**b** _i_ ~~s~~ `c` \\*",
        "# heading",
        "- item",
        "1. item",
        "> quote",
        "<https://example.com>",
    ],
)
def test_escaped_words_read_as_they_were_typed(text):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(plain(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_peoples_words_neither_mention_nor_link_nor_hide(cast, discord):
    connect(cast, "everything")
    text = f"@everyone <@{BOB_ID}> ||spoiler||\n# [here](https://example.com)"
    words.write(cast.viewer(cast.ann), words.Writing(text, title=text))
    cast.add(Newcomer(name=text[:80].replace("\n", " ")))
    bodies = discord.drain()
    assert len(bodies) == 2
    for body in bodies:
        assert not re.search(
            r"@everyone|<@\d|\|\||\n#|https://example|(?<!\\)\[here", body["content"]
        )
        assert body["allowed_mentions"] == {"parse": [], "users": []}


@pytest.mark.parametrize("character", ["*", "🎲"])
def test_a_long_post_fits_and_keeps_its_link(cast, discord, character):
    for number in range(12):
        cast.add(Newcomer(name=f"{character * 70}{number}"), cast.ann)
    connect(cast, "downtime")
    ending, *_ = cast.do("end_session", title=character * 80, recap=character * 2000)
    [content] = discord.contents()
    assert LONGEST / 2 < len(content.encode("utf-16-le")) / 2 <= LONGEST
    assert "\n…\n" in content
    assert content.endswith(f"/events/{ending.id}/)")


def test_a_campaign_with_no_webhook_pays_one_query(cast, django_assert_num_queries):
    events, campaign = cast.do("threat", cast.akra, **SNAP), cast.campaign
    with django_assert_num_queries(1):
        outbox.queue_events(campaign, events)


def test_a_reply_is_posted_with_what_it_answers(cast, discord):
    [entry] = words.write(cast.viewer(), words.Writing("Who did you call that night?"))
    connect(cast, "everything")
    words.comment(cast.viewer(cast.ann), entry, "Nobody.")
    [post] = discord.contents()
    assert re.match(
        r"-# In answer to: Who did you call that night\?\nAnn comments:\n> Nobody", post
    )


def test_no_backslash_stands_inside_a_link():
    assert link("Face it", "/a") == "[Face it](https://frayed.example/a)"
    assert link("Roll 2*d6", "/a") == r"Roll 2\*d6 ([open](https://frayed.example/a))"
