"""A player's words stay out of a published book, wherever they have been taken since."""

import pytest

from campaign.play import bonds, book_links, pages, people, retelling, showing
from mechanics.creation import Newcomer
from tests.cast import Browserless
from tests.site.reading import text

WORDS = "Born at sea."


@pytest.fixture
def link(cast):
    return book_links.publish(cast.viewer())


def is_published(link):
    return WORDS in text(Browserless().get(link.get_absolute_url()))


def test_a_characters_next_player_cannot_say_yes_for_the_last(cast, link):
    ann = cast.viewer(cast.ann)
    people.write_about(ann, cast.akra, biography=WORDS)
    people.hand_over(cast.viewer(), cast.akra, cast.bob, claimable=False)
    book_links.answer(cast.viewer(cast.bob), link.id, given=True)
    assert not is_published(link)
    book_links.answer(ann, link.id, given=True)
    assert is_published(link)


def test_the_words_of_one_who_has_left_stay_out_when_the_character_is_taken_up(cast, link):
    ann = cast.viewer(cast.ann)
    people.write_about(ann, cast.akra, biography=WORDS)
    people.remove(ann, ann.membership)
    people.hand_over(cast.viewer(), cast.akra, cast.bob, claimable=False)
    book_links.answer(cast.viewer(cast.bob), link.id, given=True)
    assert not is_published(link)


@pytest.mark.parametrize("into_an_npc", [True, False])
def test_a_merged_page_still_needs_its_writers_yes(cast, link, into_an_npc):
    gm, ann = cast.viewer(), cast.viewer(cast.ann)
    hers = pages.create(ann, pages.NewPage("Mr Grey", text=WORDS))
    if into_an_npc:
        someone = cast.add(Newcomer(name="Grey", npc=True))
    else:
        showing.show(gm, someone := pages.create(gm, pages.NewPage("Note", kind="handout")))
    bonds.merge(gm, hers, someone)
    assert not is_published(link)
    book_links.answer(ann, link.id, given=True)
    assert is_published(link)


def test_a_gm_who_rewords_a_players_line_is_told_that_it_becomes_theirs(cast, gm, ann):
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse")
    retelling.retell(cast.viewer(cast.ann), roll, cast.akra.id, text=WORDS)
    forms = (text(each.get(cast.url("retell_line", roll))) for each in (gm, ann))
    assert ["Ann wrote this" in each for each in forms] == [True, False]
