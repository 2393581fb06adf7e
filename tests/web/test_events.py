import re

from campaign.models import Event, SearchBlock, SearchText
from campaign.play import undo, words
from campaign.store.verifying import disagreements
from campaign.web.shared.drawing import charts
from tests.cast import narrate
from tests.site.reading import source, submit, text


def stored_words():
    return str([list(model.objects.values()) for model in (Event, SearchText, SearchBlock)])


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
    [entry] = words.write(cast.viewer(cast.ann), words.Writing("Frist draft."))
    assert gm.post(cast.url("reword", entry), {"text": "Mine now."}).status_code == 403
    submit(ann, cast.url("reword", entry), text="First draft.")
    assert re.search("First draft.*edited", text(gm.get(cast.url("timeline"))))
    submit(ann, cast.url("withdraw", entry))
    assert "withdrawn" in text(gm.get(cast.url("timeline")))
    assert "draft" not in stored_words()


def test_a_withdrawn_description_of_a_requested_roll_is_erased_too(cast, gm):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="Too graphic.")
    [roll] = cast.do("threat", cast.akra, [5], by=cast.ann)
    submit(gm, cast.url("withdraw", roll))
    assert "graphic" not in stored_words()
    undo.undo(cast.viewer(), None)
    assert disagreements(cast.campaign) == []


def test_withdrawing_a_party_wide_description_withdraws_it_for_everyone(cast, gm):
    first, _ = cast.do(
        "threat", [cast.akra, cast.bram], [5, 5], entry="corpse", description="Gore."
    )
    submit(gm, cast.url("withdraw", first))
    assert "Gore." not in text(gm.get(cast.url("timeline")))


def test_a_revealed_secret_is_news_to_those_who_could_not_read_it(cast, ann, bob):
    secret = narrate(cast, "The butler did it.", audience="player", character=cast.bram)
    for player in (ann, bob):
        player.get(cast.url("timeline"))
    bob.get(cast.url("event", secret))
    words.reveal(cast.viewer(), secret)
    assert ["butler" in text(player.get("/")) for player in (ann, bob)] == [True, False]


def test_revealing_a_struck_event_reveals_its_correction_in_the_chart_too(cast, gm, ann):
    [secret] = cast.do("threat", cast.akra, [1], entry="corpse", audience="gm")
    cast.do("edit_sheet", cast.akra, trauma=2)
    submit(gm, cast.url("strike", secret), reason="A slip.")
    words.reveal(cast.viewer(), secret)
    chart = charts.chart(cast.viewer(cast.ann), cast.akra)
    assert [row.values[1] for row in chart.rows] == ["5", "3", "2", "4"]


def test_a_withdrawn_description_does_not_come_back_with_a_cancelled_request(cast):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="Too gruesome.")
    [answer] = cast.do("threat", cast.akra, [20], by=cast.ann)
    undo.undo(cast.viewer(), None)
    cast.do("cancel_prompt", cast.akra, prompt=str(cast.akra.prompts.get().id))
    words.reword(cast.viewer(), answer, "", "")
    undo.undo(cast.viewer(), None)
    assert (cast.akra.prompts.get().note, disagreements(cast.campaign)) == ("", [])
