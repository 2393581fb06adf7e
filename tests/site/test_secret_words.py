"""Paired campaigns again, for the inbox, scenes played in words, and the book in each form."""

import pytest
from django.utils import timezone

from campaign.play import downtime, words
from mechanics.state import Audience
from tests.cast import narrate
from tests.site.test_secrets import NOW, everything_fetched


def said_in_private(cast, harsh):
    gm, ann, bob = (cast.viewer(user) for user in (cast.gm, cast.ann, cast.bob))
    yield cast.do("mark_away", cast.akra)
    if harsh:
        yield narrate(cast, "@Ann misses a zeppelin.", audience="gm")
    yield cast.do("end_session", title="One", recap="It began.")
    yield cast.do("mark_back", cast.akra)
    [question] = downtime.ask(gm, "Who did you call?")
    [activity] = downtime.do(ann, cast.akra, "She climbs the mill.")
    yield downtime.answer(gm, activity, "Someone is up there.")
    if harsh:
        yield downtime.answer(bob, question, "The zeppelin's pilot, about @Akra.", in_private=True)
        yield downtime.ask(gm, "Whose zeppelin?", cast.bram, audience=Audience.PLAYER)
        yield downtime.do(bob, cast.bram, "He hides a zeppelin.", audience=Audience.PLAYER)
        yield words.comment(gm, activity, "@Ann: a zeppelin.", audience=Audience.GM)


def book(fetched, form):
    [content] = [c for url, c in fetched.items() if url.split("/", 3)[3:] == [form]]
    return content


@pytest.mark.exhaustive
def test_a_player_learns_nothing_from_their_inbox_a_scene_or_the_book(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other_ann, _) = (everything_fetched(said_in_private, {}, h) for h in (True, False))
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert "Who did you call?" in ann["/inbox/"]
    assert "zeppelin" in gm["/inbox/"]
    assert any("/missed/?" in url for url in ann)
    for form in ("chronicle/", "chronicle.epub", "chronicle.md"):
        assert "Someone is up there." in book(ann, f"{form}?copy=mine")
        assert "zeppelin" not in book(gm, form)
        assert "zeppelin" in book(gm, f"{form}?copy=mine")
