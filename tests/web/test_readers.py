"""Who reads an entry or a comment is said beside its button, and is never more than was said."""

from campaign.models import Event
from campaign.play import words
from mechanics.creation import Newcomer
from tests.cast import narrate
from tests.site.reading import form_in, source, submit, text


def journal(cast, audience):
    return words.write(cast.viewer(cast.ann), words.Writing("I took it.", audience=audience))[0]


def test_the_comment_form_names_its_readers(cast, gm, ann):
    for event, client, readers in (
        (journal(cast, "everyone"), ann, "Everyone"),
        (journal(cast, "gm"), ann, "The GM and me"),
        (journal(cast, "gm"), gm, "The GM and Ann"),
        (narrate(cast, "Psst.", audience="player", character=cast.bram), gm, "The GM and Bob"),
        (narrate(cast, "Hm.", audience="gm"), gm, "The GM alone"),
    ):
        assert f"Who can read it: {readers} Comment" in text(client.get(cast.url("event", event)))


def test_a_private_conversation_goes_on_in_private_after_a_reveal(cast, gm, ann, bob):
    secret = narrate(cast, "You hear it.", audience="player", character=cast.akra)
    page = cast.url("event", secret)
    submit(ann, page, text="First whisper.")
    words.reveal(cast.viewer(), secret)
    submit(ann, page, text="Second whisper.")
    submit(ann, page, text="Aloud.", audience="everyone")
    assert "Second whisper." in text(gm.get(page))
    for_bob = text(bob.get(page))
    assert ("whisper" in for_bob, "Aloud." in for_bob) == (False, True)
    assert "Who can read it: Everyone Comment" in for_bob


def test_a_reveal_while_a_comment_is_being_typed_does_not_publish_it(cast, ann, bob):
    secret = narrate(cast, "You hear it.", audience="player", character=cast.akra)
    page = cast.url("event", secret)
    opened = form_in(ann.get(page))
    words.reveal(cast.viewer(), secret)
    ann.post(page, opened | {"text": "A whisper."})
    assert ["A whisper." in text(each.get(page)) for each in (ann, bob)] == [True, False]


def test_a_comment_is_never_more_public_than_its_event(cast, ann, bob):
    submit(ann, cast.url("event", journal(cast, "gm")), text="Truly.", audience="everyone")
    search = cast.url("timeline") + "?q=truly"
    assert ["Truly." in text(each.get(search)) for each in (ann, bob)] == [True, False]


def test_nobody_can_slip_into_someone_elses_private_conversation(cast, bob):
    refused = submit(bob, cast.url("event", journal(cast, "everyone")), text="Hi.", audience="gm")
    assert refused.status_code == 422
    assert not Event.objects.filter(action="comment").exists()


def test_an_author_makes_a_public_entry_private_with_its_comments(cast, gm, ann, bob):
    unread = cast.viewer(cast.bob).membership.unread
    entry = journal(cast, "everyone")
    page, private = cast.url("event", entry), cast.url("make_private", entry)
    submit(gm, page, text="You took it?")
    assert [each.post(private).status_code for each in (gm, bob)] == [403, 403]
    assert "Make it private" in text(ann.get(page))
    poll = source(bob.get("/poll/"))
    assert [ann.post(private).status_code for _ in range(2)] == [302, 302]

    assert source(bob.get("/poll/")) != poll
    assert cast.viewer(cast.bob).membership.unread == unread
    assert bob.get(page).status_code == 404
    assert "Nothing matches" in text(bob.get(cast.url("timeline") + "?q=took"))
    for client in (ann, gm):
        assert "You took it?" in text(client.get(page))


def test_narration_about_a_hidden_character_says_that_it_stayed_secret(cast, gm):
    spy = cast.add(Newcomer(name="Vesna", npc=True, hidden=True))
    answer = submit(gm, cast.url("write"), text="She waits.", about=spy.id)
    assert "Who can read it: The GM alone." in text(gm.get(answer.url))
