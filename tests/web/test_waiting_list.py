"""The one list from which pages and notices say what waits."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.notices.discord.outstanding import outstanding
from campaign.play import downtime
from campaign.visible.viewer import viewers_for_pages
from campaign.visible.waiting import Kind, waiting_for
from tests.cast import Browserless, Cast, narrate


def listed(user):
    return waiting_for(viewers_for_pages(user))


def keep_ann_busy(cast, audience="everyone"):
    cast.do("end_session")
    cast.do("threat", cast.akra, ask=True, entry="corpse", description="A moth.", audience=audience)
    narrate(cast, "A moth, @Ann.", character=cast.akra, audience=audience)


def test_the_most_pressing_comes_first_and_every_item_leads_to_its_page(cast):
    keep_ann_busy(cast)
    items = listed(cast.ann)
    assert [each.kind for each in items] == [Kind.ROLL, Kind.ACTIVITIES, Kind.WORDS]
    assert [each.quote for each in items] == ["A moth.", "", "A moth, @Ann."]
    cast.do("threat", cast.bram, ask=True, entry="corpse")
    assert [each.key for each in listed(cast.ann)] == [each.key for each in items]
    assert {Browserless(cast.ann).get(each.path).status_code for each in items} == {200}


def test_private_words_are_in_no_headline_or_quote(cast):
    keep_ann_busy(cast, "player")
    downtime.do(cast.viewer(cast.ann), cast.akra, "A moth.", audience="player")
    items = listed(cast.ann) + listed(cast.gm)
    assert len(items) == 4
    assert not any("moth" in each.headline + each.quote for each in items)


def test_discord_names_what_the_players_own_list_has(cast):
    keep_ann_busy(cast)
    for_ann = [each.key for each in outstanding(cast.campaign) if each.player_id == cast.ann.id]
    assert for_ann == [each.key for each in listed(cast.ann) if each.kind is not Kind.WORDS]


def test_more_campaigns_and_more_items_cost_no_more_queries(cast):
    def cost(user):
        listed(user)
        with CaptureQueriesContext(connection) as queries:
            assert listed(user)
        return len(queries)

    keep_ann_busy(cast)
    downtime.do(cast.viewer(cast.ann), cast.akra, "She digs.")
    before = cost(cast.ann), cost(cast.gm)
    for other in (Cast.assemble(), Cast.assemble()):
        keep_ann_busy(other)
        downtime.do(other.viewer(other.ann), other.akra, "She digs.")
    assert (cost(cast.ann), cost(cast.gm)) == before
