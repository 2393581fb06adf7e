"""A link still leads to a renamed page, wherever its text is taken."""

import pytest

from campaign.models import Link
from campaign.play import (
    adventure_copies,
    adventures,
    bonds,
    campaigns,
    clues,
    pages,
    planning,
    triggers,
    visions,
)
from tests.cast import narrate
from tests.exchange.files import exported, imported

LINK = "At the [[Old Mill]]."


@pytest.fixture
def rename(cast):
    mill = pages.create(cast.viewer(), pages.NewPage("Old Mill"))
    return lambda: pages.edit(cast.viewer(), mill, {"name": "Burnt Mill"})


def leads_to(source):
    return list(Link.objects.filter(source=source.id).values_list("page__name", flat=True))


def test_in_a_copy_of_the_gms_preparation(cast, rename):
    gm = cast.viewer()
    visions.switch(gm, in_use=True)
    adventure = adventures.create(gm, "The flood", LINK)
    planning.add(gm, "The weir", (), planning.Words(LINK))
    clues.write(gm, adventure, LINK)
    narrate(cast, "It rains.", visions={str(cast.akra.id): LINK})
    cast.do("add_disorder", cast.akra, kind="absence")
    triggers.write(gm, gm.campaign.disorders.get(), trigger=LINK)
    rename()
    copy = imported(file := exported(cast.viewer()), cast.gm)
    assert exported(copy) == file
    own = copy.campaign
    for rows in (own.adventures, own.planned_scenes, own.clues, own.visions, own.disorders):
        assert leads_to(rows.get()) == ["Burnt Mill"]


def test_in_a_clue_that_is_copied_to_another_adventure(cast, rename):
    gm = cast.viewer()
    for title in ("The weir", "The race"):
        planning.add(gm, title, (), planning.Words("Water."))
    weir, race = gm.campaign.planned_scenes.all()
    clues.write(gm, weir.adventure, LINK, [weir.id, race.id])
    rename()
    planning.transfer(gm, weir, other := adventures.create(gm, "The drought"))
    assert leads_to(other.clues.get()) == ["Burnt Mill"]


@pytest.mark.parametrize("into_a_page", [True, False])
def test_in_a_page_that_is_merged(cast, rename, into_a_page):
    gm = cast.viewer()
    mara = gm.campaign.pages.get(name="Mara")
    pages.edit(gm, mara, {"text": LINK})
    rename()
    someone = pages.create(gm, pages.NewPage("Mara Voss")) if into_a_page else cast.bram
    bonds.merge(gm, mara, someone)
    assert leads_to(someone) == ["Burnt Mill"]


def test_in_a_page_that_is_copied_with_its_adventure(cast, rename):
    gm = cast.viewer()
    pages.create(gm, pages.NewPage("Miller", text=LINK))
    adventure = adventures.create(gm, "The flood", f"[[Miller]]. {LINK}")
    rename()
    adventure_copies.copy_to(gm, adventure, there := campaigns.begin(cast.gm, "Two", "agents"))
    assert leads_to(there.campaign.pages.get(name="Miller")) == ["Burnt Mill"]


@pytest.mark.parametrize(("was", "now"), [("text", "gm_text"), ("gm_text", "text")])
def test_in_a_sentence_that_moves_to_a_pages_other_part(cast, rename, was, now):
    miller = pages.create(cast.viewer(), pages.NewPage("Miller", **{was: LINK}))
    rename()
    pages.edit(cast.viewer(), miller, {was: "", now: LINK})
    assert leads_to(miller) == ["Burnt Mill"]


def test_a_link_behind_other_words_can_move_out_of_the_gms_part(cast):
    link = "[[Mara|an old friend]]"
    inn = pages.create(cast.viewer(), pages.NewPage("Inn", gm_text=link))
    pages.edit(cast.viewer(), inn, {"gm_text": "", "text": link})
    assert leads_to(inn) == ["Mara"]
