import re
from random import Random

import pytest

from campaign.models import Link
from campaign.play import fates
from campaign.store import indexes
from campaign.visible.links import events_mentioning
from campaign.web.bonds.layout import arrange
from mechanics.creation import Newcomer, bonds_from
from tests.exchange.files import exported, imported
from tests.site.reading import source, text


def listed(client, cast, query=""):
    return text(client.get(cast.url("bond_map") + query)).rpartition("is lost.")[2].strip()


def places(client, cast, query=""):
    html = source(client.get(cast.url("bond_map") + query))
    return set(re.findall(r'transform="([^"]*)" tabindex[^>]*>\s*<title>([^<]*)', html))


@pytest.fixture
def frayed(cast):
    """In the second game session a bond breaks, someone joins, and two people die."""
    cast.do("add_bond", cast.bram, name="Akra", strength=2)
    cast.do("end_session")
    cast.do("start_session")
    cast.do("edit_bond", cast.akra, bond=str(cast.akra.bonds.get().id), strength=0)
    cast.add(Newcomer(name="Cy", bonds=bonds_from({"Joss": 3})))
    fates.mark(cast.viewer(), cast.campaign.pages.get(name="Mara"), "dead")
    cast.do("leave_play", cast.bram, fate="dead")
    return cast


def test_the_list_steps_through_the_game_sessions(frayed, ann):
    assert listed(ann, frayed, "?session=1").startswith("Akra Mara 4 · Healthy Bram Akra 2 · Weak")
    assert "Cy" not in listed(ann, frayed, "?session=1")
    assert listed(ann, frayed).startswith(
        "Akra Mara Dead Down from 4 0 · Lost Bram Dead Akra 2 · Weak Cy Joss New 3 · Healthy"
    )


def test_nobody_moves_from_one_game_session_to_the_next(frayed, ann):
    assert set() < places(ann, frayed, "?session=1") < places(ann, frayed)


def test_a_thread_has_a_fibre_for_each_point_until_it_breaks(frayed, ann):
    def threads(query):
        html = source(ann.get(frayed.url("bond_map") + query))
        return re.findall(r'class="thread (\w+)[^"]*"\s+d="([^"]*)"', html)

    assert [path.count("M") for _, path in threads("?session=1")[:2]] == [4, 2]
    assert threads("")[0][0] == "broken"


@pytest.mark.parametrize("session", ["0", "3", "x", "9" * 5000])
def test_a_game_session_that_never_was_is_not_found(frayed, ann, session):
    assert ann.get(f"{frayed.url('bond_map')}?session={session}").status_code == 404


def test_too_many_people_to_draw_are_still_listed(cast, ann, monkeypatch):
    monkeypatch.setattr("campaign.web.bonds.drawing.MOST_DRAWN", 2)
    assert re.search("The list has them all.* Mara 4", text(ann.get(cast.url("bond_map"))))


def test_the_map_costs_no_more_queries_with_more_people(frayed, ann, django_assert_max_num_queries):
    frayed.add(Newcomer(name="Di", bonds=bonds_from({f"Friend {n}": 2 for n in range(12)})))
    ann.get(frayed.url("campaign"))
    with django_assert_max_num_queries(10):
        assert "Friend 11" in text(ann.get(frayed.url("bond_map") + "?session=2"))


@pytest.mark.parametrize("nodes", [2, 9, 30])
def test_every_node_has_a_cell_of_its_own_and_always_the_same(nodes):
    random = Random(nodes)
    threads = frozenset(tuple(random.sample(range(nodes), 2)) for _ in range(nodes))
    graph = (tuple(n < 4 for n in range(nodes)), threads, 4)
    assert len(set(arrange(*graph))) == nodes
    assert arrange.__wrapped__(*graph) == arrange(*graph)


def test_a_death_that_is_reversed_stays_on_earlier_maps_and_on_the_persons_page(frayed, ann):
    mara = frayed.campaign.pages.get(name="Mara")
    frayed.do("end_session")
    frayed.do("start_session")
    fates.mark(frayed.viewer(), mara, "")
    frayed.do("return_to_play", frayed.bram)
    maps = [listed(ann, frayed, f"?session={number}") for number in (1, 2, 3)]
    for dead in ("Mara Dead", "Bram Dead"):
        assert [dead in each for each in maps] == [False, True, False]
    page = text(ann.get(mara.get_absolute_url()))
    assert (page.count("Mara is dead."), page.count("Mara is not gone after all.")) == (1, 1)


@pytest.mark.parametrize("how", ["reindex", "import"])
def test_a_death_that_was_stored_without_a_link_reaches_its_page(frayed, how):
    Link.objects.all().delete()
    gm = frayed.viewer()
    if how == "import":
        gm = imported(exported(gm), frayed.gm)
    else:
        indexes.rebuild(gm.campaign)
    mentions = events_mentioning(gm, gm.campaign.pages.get(name="Mara"))
    assert [event.action for event in mentions] == ["mark_fate"]
