"""The book at its public link: what is in it, whose words, and who is told."""

import re

import pytest

from campaign.models import BookLink
from campaign.play import (
    actions,
    book_links,
    deleting,
    downtime,
    free_rolls,
    page_pictures,
    pages,
    people,
    retelling,
    showing,
    words,
)
from campaign.play import chronicle as choices
from campaign.store import images
from campaign.visible.waiting import Kind, waiting_for
from mechanics.actions import Command
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast, narrate
from tests.mail.postbox import news_in_words
from tests.pictures import picture_file, portrait
from tests.site.reading import source, text

ANNS_WORDS = ("My journal", "I was born", "My sister", "I hold on", "My own line", "My answer")


@pytest.fixture
def link(cast):
    return book_links.publish(cast.viewer())


def read(link):
    return Browserless().get(link.get_absolute_url())


def asked(cast, user):
    return [each.headline for each in waiting_for([cast.viewer(user)]) if each.kind is Kind.BOOK]


def ann_writes_everywhere(cast):
    ann = cast.viewer(cast.ann)
    words.write(ann, words.Writing("My journal.", title="My journal", character=cast.akra))
    people.write_about(ann, cast.akra, biography="I was born at sea.")
    cast.do("add_bond", cast.akra, name="Tam", note="My sister.", strength=2)
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", description="A body.")
    words.give_account(ann, roll, "I hold on.")
    retelling.retell(ann, roll, cast.akra.id, text="My own line.")
    downtime.answer(ann, downtime.ask(cast.viewer(), "Who did you call?")[0], "My answer.")


def test_the_gm_publishes_once_and_anyone_reads_without_being_indexed(cast, gm):
    narrate(cast, "Fog on the pier.")
    narrate(cast, "A zeppelin waits.", audience="gm")
    for _ in range(2):
        gm.post(cast.url("publish_chronicle"))
    link = BookLink.objects.get()
    page = read(link)
    assert len(link.token) >= 32
    assert link.get_absolute_url() in source(gm.get(cast.url("book_links")))
    assert "Fog on the pier." in text(page)
    assert "zeppelin" not in source(page)
    assert "noindex" in page["X-Robots-Tag"]
    assert not page.cookies
    assert str(cast.campaign_id) not in source(page)
    assert source(gm.get(link.get_absolute_url() + "?copy=mine")).count("zeppelin") == 0


def test_a_revoked_link_leads_nowhere_and_a_new_one_asks_afresh(cast, gm, ann, link):
    ann.post(cast.url("allow_words", link))
    gm.post(cast.url("revoke_book", link))
    assert read(link).status_code == 404
    assert "has been revoked" in text(ann.post(cast.url("allow_words", link)))
    assert book_links.publish(cast.viewer()).token != link.token
    assert asked(cast, cast.ann)


def test_members_are_told_until_they_answer(cast, ann, link):
    told = "The chronicle now has a public link. May your words be in it?"
    assert (asked(cast, cast.ann), asked(cast, cast.gm)) == ([told], [])
    assert told in text(ann.get("/"))
    assert told in news_in_words(cast.ann)
    ann.post(cast.url("withhold_words", link))
    assert (asked(cast, cast.ann), asked(cast, cast.bob)) == ([], [told])


def test_a_players_words_are_in_it_only_while_they_say_yes(cast, ann, bob, link):
    def quoted():
        return [each for each in ANNS_WORDS if each in source(read(link))]

    ann_writes_everywhere(cast)
    bob.post(cast.url("allow_words", link))
    assert quoted() == []
    assert "A body." in text(read(link))
    ann.post(cast.url("allow_words", link))
    assert quoted() == list(ANNS_WORDS)
    ann.post(cast.url("withhold_words", link))
    assert quoted() == []
    ann.post(cast.url("allow_words", link))
    people.remove(cast.viewer(cast.ann), cast.viewer(cast.ann).membership)
    assert quoted() == []


def test_a_key_moment_is_told_without_its_players_description(cast, link):
    cast.do("threat", cast.akra, [1], entry="comprehension")
    url = cast.url("character_action", cast.akra, "snap_response")
    Browserless(cast.ann).post(url, {"input-response": "blame", "what_happened": "I scream."})
    assert cast.campaign.events.filter(text="I scream.").exists()
    assert "book-break" in source(read(link))
    assert "I scream." not in source(read(link))


def test_a_handout_that_a_player_wrote_needs_their_yes(cast, link):
    ann = cast.viewer(cast.ann)
    page = pages.create(ann, pages.NewPage("The poem", kind="handout", text="Roses are grey."))
    showing.show(cast.viewer(), page)
    assert "Roses are grey." not in text(read(link))
    book_links.answer(ann, link.id, given=True)
    assert "Roses are grey." in text(read(link))


def test_it_has_no_usernames(cast, link):
    ann = cast.viewer(cast.ann)
    book_links.answer(ann, link.id, given=True)
    words.write(ann, words.Writing("Ask @bob about it."))
    free_rolls.roll(ann, free_rolls.FreeRoll("d6", "luck"))
    people.hand_over(cast.viewer(), cast.bram, cast.ann, claimable=False)
    for event in cast.campaign.events.all():
        choices.place(cast.viewer(), event, "starred")
    assert "Ask @… about it. — A player" in text(read(link))
    assert re.findall(r"\b(?:ann|bob|gwen)\b", source(read(link)), re.IGNORECASE) == []


def test_an_arc_has_one_character_and_only_its_own_pictures(cast):
    hers, his = (portrait(cast.viewer(), each) for each in (cast.akra, cast.bram))
    narrate(cast, "Akra dreams.", character=cast.akra)
    narrate(cast, "Bram snores.", character=cast.bram)
    link = book_links.publish(cast.viewer(), cast.akra)
    page = source(read(link))
    assert "Akra dreams." in page
    assert "Bram" not in page
    cover, face = re.findall(r'<img [^>]*src="([^"]+)"', page)
    for url in (cover, face):
        assert Browserless().get(url)["Content-Type"] == "image/webp"
        assert Browserless().get(url.replace(str(hers), str(his))).status_code == 404
    book_links.revoke(cast.viewer(), link.id)
    assert Browserless().get(cover).status_code == 404


def test_a_hidden_npcs_arc_cannot_be_published(cast, gm):
    spy = cast.add(Newcomer(name="The spy", npc=True, hidden=True))
    assert "The spy" not in text(gm.get(cast.url("book_links")))
    assert "is hidden" in text(gm.post(cast.url("publish_arc", spy)))
    assert not BookLink.objects.exists()


def test_a_deleted_campaigns_link_leads_nowhere_until_it_is_recovered(cast, link):
    deleting.delete(cast.viewer())
    assert read(link).status_code == 404
    deleting.recover(cast.gm, cast.campaign_id)
    assert read(link).status_code == 200


def test_terms_that_a_player_typed_into_the_rules_need_their_yes_too(db):
    cast = Cast.assemble("strands")
    link = book_links.publish(cast.viewer())
    cast.do("hit", cast.akra, track="composure", stress=2, description="A shriek.")
    concession = {"minor_phrase": "Rattled", "concede": True, "terms": "I drop the knife."}
    cast.do("absorb", cast.akra, by=cast.ann, consequences=["minor"], **concession)
    cast.do("agree_concession", cast.akra, agree=True)
    assert "Rattled" in text(read(link))
    assert "I drop the knife." not in text(read(link))
    book_links.answer(cast.viewer(cast.ann), link.id, given=True)
    assert "I drop the knife." in text(read(link))


def test_the_gms_description_stays_when_a_player_who_has_not_said_yes_rolls(cast, link):
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="The choir turns.")
    prompt = str(cast.akra.prompts.get().id)
    answer = Command("threat", str(cast.akra.id), prompt=prompt, text="I scream.")
    actions.perform(cast.viewer(cast.ann), [answer])
    assert ("The choir turns." in text(read(link)), "scream" in text(read(link))) == (True, False)


def test_a_handout_is_printed_once_and_one_that_is_kept_out_leaves_no_name(cast, link):
    gm = cast.viewer()
    note, chart = (
        pages.create(gm, pages.NewPage(name, "handout", text=f"{name} says hello."))
        for name in ("Note", "Chart")
    )
    page_pictures.add(gm, note, [images.encode(picture_file(each)) for each in ("red", "blue")])
    for each in (note, chart, note):
        showing.show(gm, each)
    pages.edit(gm, chart, {"audience": "gm"})
    book = read(link)
    assert text(book).count("Note says hello.") == 1
    assert len(re.findall(r'<img src="/book/', source(book))) == 2
    assert not re.search("Chart|shows a handout", text(book))
