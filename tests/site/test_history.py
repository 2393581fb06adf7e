"""The timeline, writing, recaps, charts, the home page and the digest."""

import re

import pytest

from campaign.models import ChartPoint, Event, SearchText
from campaign.play import indexes, undo, words
from campaign.verification import disagreements
from campaign.visible import charts
from tests.cast import Browserless, Cast
from tests.site.reading import Page, source, submit, text


def narrate(cast, words_, **more):
    return words.write(cast.viewer(), words.Entry(words_, **more))[0]


def test_the_timeline_is_newest_first_under_game_sessions_and_downtimes(cast, ann):
    cast.do("end_session", title="The crypt")
    cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    cast.do("start_session")
    order = (
        "Game session 2 .*Downtime after game session 1 .*Mara.*Game session 1: The crypt .*joins"
    )
    assert re.search(order, text(ann.get(cast.url("timeline"))))


def test_the_cursor_walks_the_whole_history_once_while_it_grows(cast, ann):
    for number in range(120):
        narrate(cast, f"Line {number}.", audience="gm" if number % 6 == 5 else "everyone")
    seen, link = [], ""
    while link is not None:
        response = ann.get(cast.url("timeline") + link)
        seen += map(int, re.findall(r"Line (\d+)\.", text(response)))
        link = next((each for each in Page(source(response)).links if "before=" in each), None)
        narrate(cast, "Meanwhile.")
    assert seen == [number for number in range(119, -1, -1) if number % 6 != 5]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("q=STRASSE", {"Straße"}),
        ("q=100%25", {"100%"}),
        ("q=akra+snaps", {"snaps"}),
        ("q=_", set()),
        ("key=on", {"snaps"}),
        ("kind=writing", {"Straße", "100%"}),
        ("session=2", {"100%"}),
        ("character={bram}", {"hold steady"}),
        ("session=x&character=7", set()),
    ],
)
def test_filters_and_search_live_in_the_url(cast, ann, query, found):
    narrate(cast, "Down the Straße.")
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("threat", cast.bram, [20], entry="corpse")
    cast.do("end_session")
    cast.do("start_session")
    narrate(cast, "It is 100% true.")
    page = text(ann.get(f"{cast.url('timeline')}?{query.format(bram=cast.bram.id)}"))
    assert {each for each in ("Straße", "100%", "snaps", "hold steady") if each in page} == found


def test_a_poll_answers_204_until_there_is_something_new(cast, ann):
    [address] = re.findall(r'hx-get="(/poll/.*?)"', source(ann.get(cast.url("campaign"))))
    assert ann.get(address).status_code == 204
    cast.do("wait", minutes=1)
    assert "frayed:changed" in ann.get(address)["HX-Trigger"]


def test_a_journal_for_the_gm_is_read_by_its_author_and_the_gm_and_so_are_its_comments(
    cast, gm, ann, bob
):
    submit(ann, cast.url("write"), text="I took it.", audience="gm", about=cast.akra.bonds.get().id)
    entry = Event.objects.get(action="journal")
    submit(gm, cast.url("event", entry), text="I know.")
    bond = cast.url("bond", cast.akra, cast.akra.bonds.get())
    for client, reads in ((ann, True), (gm, True), (bob, False)):
        assert [s in text(client.get(bond)) for s in ("I took it.", "I know.")] == [reads] * 2
    assert gm.post(cast.url("reveal", entry)).status_code == 403


def test_a_secret_can_be_revealed_later(cast, gm, ann):
    secret = narrate(cast, "The butler did it.", audience="gm")
    poll = source(ann.get("/poll/"))
    gm.post(cast.url("reveal", secret))
    assert source(ann.get("/poll/")) != poll
    assert "The butler did it." in text(ann.get(cast.url("timeline") + "?q=butler"))


def test_an_author_edits_or_withdraws_their_words_and_the_timeline_says_so(cast, gm, ann):
    [entry] = words.write(cast.viewer(cast.ann), words.Entry("Frist draft."))
    assert gm.post(cast.url("reword", entry), {"text": "Mine now."}).status_code == 403
    submit(ann, cast.url("reword", entry), text="First draft.")
    assert re.search("First draft.*edited", text(gm.get(cast.url("timeline"))))
    submit(ann, cast.url("reword", entry), withdraw="")
    assert "withdrawn" in text(gm.get(cast.url("timeline")))
    assert "draft" not in str([*Event.objects.values(), *SearchText.objects.values()])


def test_a_withdrawn_description_of_a_requested_roll_is_erased_too(cast, gm):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="Too graphic.")
    [roll] = cast.do("threat", cast.akra, [5], by=cast.ann)
    submit(gm, cast.url("reword", roll), withdraw="")
    assert "graphic" not in str([*Event.objects.values(), *SearchText.objects.values()])
    undo.undo(cast.viewer(), None)
    assert disagreements(cast.campaign) == []


def test_withdrawing_a_party_wide_description_withdraws_it_for_everyone(cast, gm):
    first, _ = cast.do(
        "threat", [cast.akra, cast.bram], [5, 5], entry="corpse", description="Gore."
    )
    submit(gm, cast.url("reword", first), withdraw="")
    assert "Gore." not in text(gm.get(cast.url("timeline")))


def test_a_recap_has_the_gms_words_and_what_changed_for_each_character(cast, ann):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [1], bond="Mara")
    cast.do("end_session", title="The cell", recap="It went badly.")
    cast.do("recuperate", cast.akra, trauma=3)
    words.write(cast.viewer(cast.ann), words.Entry("Never again.", session=1))
    order = "The cell.*It went badly.*Akra Trauma 5 → 0 .*snaps.*blames Mara.*Never again"
    assert re.search(order, text(ann.get(cast.url("recap", 1))))
    assert re.search("snaps.*It went badly.*Never again", text(ann.get(cast.url("chronicle"))))


def test_a_long_chart_is_thinned_without_losing_a_marked_point(cast, monkeypatch):
    monkeypatch.setattr(charts, "MOST_PLAIN_POINTS", 5)
    snaps = []
    for round_ in range(20):
        events = cast.do(
            "threat", cast.akra, [1], entry="tortured" if round_ % 7 == 3 else "corpse"
        )
        snaps += [cast.url("event", event) for event in events if event.mark]
        cast.do("recover", cast.akra, aspect="trauma", points=9)
    chart = charts.chart(cast.viewer(), cast.akra)
    assert [row.url for row in chart.marked] == snaps
    assert (len(snaps), len(chart.rows) + chart.left_out) == (3, 41)
    assert len(chart.rows) <= 9
    assert chart.rows[-1].values == ["5", "5", "5"]


def test_chart_points_and_search_text_can_be_rebuilt_from_the_events(cast):
    cast.do("threat", [cast.akra, cast.bram], [1, 1], entry="tortured")
    undo.undo(cast.viewer(), cast.bram.events.latest("seq"), undo.Reach.CHARACTER)

    def indexed():
        points = ChartPoint.objects.values_list("seq", "bond", "mark", "scores")
        return sorted(map(str, [*points, *SearchText.objects.values_list("seq", "text")]))

    before = indexed()
    indexes.refresh(cast.campaign, list(Event.objects.all()))
    assert indexed() == before


def test_the_home_page_counts_what_others_did_since_the_last_look(cast, ann):
    ann.get(cast.url("timeline"))
    narrate(cast, "Rain.")
    narrate(cast, "A spy.", audience="gm")
    words.write(cast.viewer(cast.ann), words.Entry("My own."))
    cast.do("wait", minutes=5)
    home = text(ann.get("/"))
    assert all(s in home for s in ("2 new", "Rain.", "Time passes"))
    ann.post("/read/")
    assert " new" not in text(ann.get("/"))


def test_the_home_page_says_what_each_activity_does_and_why_one_is_unavailable(cast, bob):
    cast.do("end_session", activities=2)
    home = text(bob.get("/"))
    assert all(
        s in home for s in ("2 activities left", "Regain Stability", "Bram has no bonds yet.")
    )


def test_a_game_with_no_activities_shows_no_counter(db):
    cast = Cast.assemble("highwayman")
    cast.do("end_session")
    pages = [Browserless(cast.ann).get(url) for url in ("/", cast.url("campaign"))]
    assert not any("activit" in text(page) for page in pages)


def test_a_player_who_was_away_comes_back_to_the_recaps_and_their_activities(cast, ann):
    cast.do("end_session", recap="Ann was here.")
    cast.do("mark_away", cast.akra, keep_activities=True)
    cast.do("start_session")
    cast.do("end_session", recap="The bridge fell.")
    cast.do("mark_back", cast.akra)
    ann.post("/read/")
    home = text(ann.get("/"))
    assert ["The bridge fell." in home, "Ann was here." in home] == [True, False]
    assert "2 activities left" in home


def test_the_digest_shows_who_acted_and_who_has_not(cast, gm):
    cast.do("check", cast.akra, [9], by=cast.ann, ability="str", dc=5)
    cast.do("end_session")
    cast.do("tend_bond", cast.akra, by=cast.ann, bond="Mara")
    digest = text(gm.get(cast.url("digest")))
    assert re.search("Yet to act Bram ?: 1 activity unspent.*Akra makes time for Mara", digest)
    assert "Strength" not in digest


def test_the_digest_shows_a_comment_once(cast, gm):
    [ending] = cast.do("end_session")
    [rested] = cast.do("recuperate", cast.akra, by=cast.ann, trauma=1)
    words.comment(cast.viewer(cast.bob), rested, "Sleep well.")
    words.comment(cast.viewer(cast.bob), ending, "What a night.")
    digest = text(gm.get(cast.url("digest")))
    assert [digest.count("Sleep well."), digest.count("What a night.")] == [1, 1]


def test_a_revealed_secret_is_news_to_those_who_could_not_read_it(cast, ann, bob):
    secret = narrate(cast, "The butler did it.", audience="player", character=cast.bram)
    for player in (ann, bob):
        player.get(cast.url("timeline"))
    words.reveal(cast.viewer(), secret)
    assert ["butler" in text(player.get("/")) for player in (ann, bob)] == [True, False]


def test_revealing_a_struck_event_reveals_its_correction_in_the_chart_too(cast, gm, ann):
    [secret] = cast.do("threat", cast.akra, [1], entry="corpse", audience="gm")
    submit(gm, cast.url("strike", secret), reason="A slip.")
    words.reveal(cast.viewer(), secret)
    chart = charts.chart(cast.viewer(cast.ann), cast.akra)
    assert [row.values[1] for row in chart.rows] == ["5", "3", "5"]


def test_a_withdrawn_description_does_not_come_back_with_a_cancelled_request(cast):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="Too gruesome.")
    [answer] = cast.do("threat", cast.akra, [20], by=cast.ann)
    undo.undo(cast.viewer(), None)
    cast.do("cancel_prompt", cast.akra, prompt=str(cast.akra.prompts.get().id))
    words.reword(cast.viewer(), answer, "", "")
    undo.undo(cast.viewer(), None)
    assert (cast.akra.prompts.get().note, disagreements(cast.campaign)) == ("", [])


@pytest.mark.parametrize(("steps", "shown"), [(-2, "9 −3 = 6"), (1, "9 3 = 12")])
def test_a_die_that_is_taken_off_shows_its_minus(db, steps, shown):
    cast = Cast.assemble("willpower", sheet={"will": 16, "training": "broad"})
    cast.do("check", cast.akra, [9, 3], steps=steps)
    assert shown in text(Browserless(cast.ann).get(cast.url("timeline")))
