"""Most of a padded history is copied, and reads as if it had been played."""

from io import StringIO

from django.core.management import call_command

from campaign import demo, games
from campaign.models import Campaign, ChartPoint, SearchBlock, SearchText


def test_copies_of_filler_are_whole_events_with_their_indexes(db, monkeypatch):
    first = games.on_offer()[:1]
    monkeypatch.setattr(games, "on_offer", lambda: first)
    monkeypatch.setattr("campaign.demo.campaigns.begin_a_mystery", lambda gms: None)
    monkeypatch.setattr("campaign.demo.campaigns._BATCH", 20)
    demo.create("a demo password", 203)
    campaign = Campaign.objects.earliest("created_at")
    assert [*campaign.events.order_by("seq").values_list("seq", flat=True)] == [*range(1, 204)]

    def indexes():
        points = ChartPoint.objects.values_list("event", "seq", "scores")
        texts = SearchText.objects.values_list("event", "block", "seq", "text")
        blocks = SearchBlock.objects.values_list("number", "words")
        return sorted(map(str, [*points, *texts, *blocks]))

    copied = indexes()
    call_command("reindex", stdout=StringIO())
    assert indexes() == copied
