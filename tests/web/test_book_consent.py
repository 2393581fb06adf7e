"""A player's words stay out of a published book, wherever they have been taken since."""

import pytest

from campaign.play import bonds, book_links, earlier_players, pages, people, retelling, showing
from campaign.visible.earlier_players import identity_questions
from mechanics.creation import Newcomer
from tests.cast import Browserless
from tests.exchange.files import exported, imported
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


def test_a_line_that_a_gm_has_reworded_still_needs_its_players_yes(cast, link):
    ann = cast.viewer(cast.ann)
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", description="A body.")
    retelling.retell(ann, roll, cast.akra.id, text=WORDS)
    retelling.retell(cast.viewer(), roll, cast.akra.id, text=f"{WORDS} Long ago.")
    assert not is_published(link)
    book_links.answer(ann, link.id, given=True)
    assert is_published(link)


@pytest.mark.parametrize("is_the_same_person", [True, False])
def test_in_a_copy_only_the_earlier_player_can_say_yes(cast, is_the_same_person):
    people.write_about(cast.viewer(cast.ann), cast.akra, biography=WORDS)
    cast.do("add_bond", cast.akra, by=cast.ann, name="Joe")
    gm = imported(exported(cast.viewer()), cast.gm)
    akra, player = gm.campaign.characters.get(name="Akra"), people.add_member(cast.bob, gm.campaign)
    people.claim(player, akra)
    book_links.answer(player, (link := book_links.publish(gm)).id, given=True)
    assert [each.character for each in identity_questions([gm])] == ["Akra"]
    earlier_players.identify(gm, akra, cast.bob.id, is_the_same=is_the_same_person)
    assert is_published(link) == is_the_same_person
