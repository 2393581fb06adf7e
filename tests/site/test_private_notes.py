"""A note on a bond or a disorder is for the readers of the event that wrote it."""

import pytest
from django.utils import timezone

from campaign.play import undo, words
from tests.api.bot import Bot
from tests.site.reading import crawl, form_in, source, submit, text
from tests.site.test_secrets import NOW, everything_fetched

HABIT = "Zeppelin fumes"


def mara(cast):
    return cast.state.characters[str(cast.akra.id)].bonds[0].id


def sheet(cast, client):
    return text(client.get(cast.url("character", cast.akra)))


def edit_url(cast):
    return f"{cast.url('character_action', cast.akra, 'edit_bond')}?subject={mara(cast)}"


def take_a_habit(cast):
    cast.do("edit_sheet", cast.akra, trauma=1)
    cast.do("threat", cast.akra, [1], aspect="trauma", level="1", audience="player")
    cast.do("snap_response", cast.akra, None, response="flight")
    cast.do("rest", cast.akra)
    return cast.do("long_term", cast.akra, by=cast.ann, issues=["addiction"], habit=HABIT)[0]


def test_a_private_habit_is_read_by_its_player_and_the_gm_until_it_is_revealed(cast, gm, ann, bob):
    taken = take_a_habit(cast)
    assert f"{HABIT} Its player and the GM" in sheet(cast, ann)
    assert HABIT in sheet(cast, gm)
    assert "Addiction" in sheet(cast, bob)
    assert [url for url, (_, page) in crawl(bob).items() if HABIT in page] == []
    assert HABIT not in source(Bot(cast.bob).get(f"/characters/{cast.akra.id}"))
    for client in (gm, ann):
        assert HABIT not in source(client.get(cast.url("chronicle").rstrip("/") + ".md"))
    words.reveal(cast.viewer(), taken)
    assert HABIT in sheet(cast, bob)


def noted_in_private(cast, harsh):
    note = "She flies the zeppelin." if harsh else "She keeps bees."
    yield cast.do("add_bond", cast.bram, name="Io", note=note, audience="player")
    yield cast.do("add_disorder", cast.akra, kind="addiction", note=note, audience="gm")
    if harsh:
        yield cast.do("edit_bond", cast.akra, bond=mara(cast), note=note, audience="gm")
    yield cast.do("edit_bond", cast.akra, bond=mara(cast), strength=3)
    yield cast.do("edit_bond", cast.akra, bond=mara(cast), note="Her sister.")


@pytest.mark.exhaustive
def test_a_player_learns_nothing_of_private_notes(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other, _) = (everything_fetched(noted_in_private, {}, h) for h in (True, False))
    assert list(ann) == list(other)
    for url, content in ann.items():
        assert content == other[url], url
    assert any("She flies the zeppelin." in content for content in gm.values())


def test_an_edit_of_a_private_note_starts_private(cast, gm, ann, bob):
    cast.do("edit_bond", cast.akra, bond=mara(cast), note="An informer.", audience="player")
    assert form_in(gm.get(edit_url(cast)))["audience"] == ["player"]
    assert "The GM and me" in text(ann.get(edit_url(cast)))
    submit(ann, edit_url(cast), note="A paid informer.")
    assert "A paid informer." in sheet(cast, ann)
    assert "informer" not in sheet(cast, bob) + text(bob.get(cast.url("timeline")))


def test_a_note_is_private_again_when_a_public_edit_is_undone(cast, bob):
    cast.do("edit_bond", cast.akra, bond=mara(cast), note="An informer.", audience="gm")
    cast.do("edit_bond", cast.akra, bond=mara(cast), note="A friend.")
    assert "A friend." in sheet(cast, bob)
    undo.undo(cast.viewer(), None)
    assert "informer" not in sheet(cast, bob) + text(bob.get(cast.url("timeline")))
