import re

import pytest

from campaign.models import Event
from campaign.play import campaigns, downtime, undo
from campaign.store import indexes
from campaign.visible import timeline
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported
from tests.site.reading import Page, source, submit, text


def left(cast):
    return cast.state.characters[str(cast.akra.id)].activities


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_offers_something_else_and_charges_only_if_it_has_activities(db, ruleset):
    cast = Cast.assemble(ruleset)
    ann, url = Browserless(cast.ann), cast.url("something_else", cast.akra)
    campaigns.describe(cast.viewer(), something_else_costs=True)
    cast.do("end_session", dice=None)
    before = left(cast)
    for page in ("/", cast.url("campaign"), cast.url("character", cast.akra)):
        assert url in Page(source(ann.get(page))).links
    submit(ann, url, text="She walks the canal.", bond=cast.akra.bonds.get(name="Mara").id)
    assert left(cast) == before - RULESETS[ruleset].has_activities
    assert re.search("walks the canal.*Mara", text(Browserless(cast.gm).get("/inbox/")))


def test_it_is_free_until_the_gm_says_otherwise_and_undo_gives_the_activity_back(cast, gm, ann):
    url = cast.url("something_else", cast.akra)
    assert "That is for downtime" in text(submit(ann, url, text="Too soon."))
    cast.do("end_session")
    submit(ann, url, text="She sleeps.")
    assert left(cast) == 1
    submit(gm, cast.url("settings"), something_else_costs="on")
    submit(ann, url, text="She reads.")
    refused = text(submit(ann, url, text="She paints."))
    assert ["no activities left" in refused, "She paints." in refused] == [True, True]
    undo.undo(cast.viewer(), None)
    assert (left(cast), "She reads." in text(gm.get("/inbox/"))) == (1, False)


def test_a_question_to_all_gathers_its_answers_and_keeps_a_private_one_private(cast, gm, ann):
    bob = Browserless(cast.bob)
    submit(gm, cast.url("question"), text="Who did you call?")
    question = Event.objects.get(action=Event.QUESTION)
    ann.get(cast.url("event", question))
    assert "Gwen has a question Who did you call?" in text(ann.get("/inbox/"))
    submit(ann, cast.url("answer", question), text="My sister.")
    submit(bob, cast.url("answer", question), text="The police.", private="on")
    assert "inbox is empty" in text(ann.get("/inbox/"))
    assert re.search("Bob answers.*Who did you call.*The police", text(gm.get("/inbox/")))
    for user, answers in ((cast.gm, ["Akra", "Bram"]), (cast.ann, ["Akra"])):
        scene = timeline.lately(cast.viewer(user), 1)[0]
        assert scene.texts == ["Who did you call?"]
        assert [each.signature for each in scene.answers] == answers
    for name in ("chronicle", "chronicle_markdown"):
        book = text(gm.get(cast.url(name)))
        assert re.findall("you call|My sister|police", book) == ["you call", "My sister"]


def test_a_question_to_one_player_is_theirs_alone_to_answer(cast, gm, ann):
    bob, url = Browserless(cast.bob), cast.url("question")
    assert "for one player" in text(submit(gm, url, text="Why?", private="on"))
    [question] = downtime.ask(cast.viewer(), "Why?", cast.akra)
    assert ["Why?" in text(each.get("/inbox/")) for each in (ann, bob)] == [True, False]
    assert bob.post(cast.url("answer", question), {"text": "Because."}).status_code == 403


def test_the_words_the_answer_and_what_is_attached_are_one_scene_in_every_copy(cast, gm, ann):
    cast.do("end_session")
    submit(ann, cast.url("something_else", cast.akra), text="She climbs the mill.")
    activity = Event.objects.get(action=Event.SOMETHING_ELSE)
    sent = submit(gm, cast.url("answer", activity), text="Someone is up there.", attach="")
    links = Page(source(gm.get(sent.url))).links
    check, edit = (next(u for u in links if f"/{key}/" in u) for key in ("check", "edit_sheet"))
    submit(gm, check, how="ask", ability="wis", dc=10)
    cast.do("wait", minutes=60)
    prompt = cast.akra.prompts.get().id
    submit(ann, cast.url("character_action", cast.akra, "check") + f"?prompt={prompt}")
    submit(gm, edit, wis=13)
    assert "inbox is empty" in text(gm.get("/inbox/"))
    assert re.search("climbs the mill.*up there", text(ann.get("/inbox/")))
    assert re.search("climbs the mill.*up there.*Wisdom", text(ann.get(cast.url("chronicle"))))

    Event.objects.update(led_from=None)
    indexes.rebuild(cast.campaign)
    for viewer in (cast.viewer(), imported(exported(cast.viewer()), cast.gm)):
        [scene] = [s for s in timeline.lately(viewer, 5) if s.texts == ["She climbs the mill."]]
        assert [each.kind for each in scene.events] == ["play", "writing", "play", "play", "edit"]
