"""One account cannot fill the disk, and no allowance stops play or the host."""

import pytest
from django.urls import reverse

from campaign.models import Allowance, Campaign, User
from campaign.play import campaigns, deleting, pages
from campaign.store import allowances
from mechanics.errors import Refused
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported, upload
from tests.pictures import picture_file
from tests.site.reading import text


def upload_campaign(cast, client):
    sent = {"file": upload(exported(cast.viewer()))}
    return text(client.post(reverse("import_campaign"), sent, follow=True))


def test_campaigns_past_the_allowance_are_refused_until_the_owner_raises_it(cast, gm):
    Allowance.objects.create(user=cast.gm, campaigns=1)
    with pytest.raises(Refused, match="allowance of campaigns is 1"):
        campaigns.begin(cast.gm, "Another", "strands")
    assert "allowance of campaigns is 1" in upload_campaign(cast, gm)
    assert Campaign.objects.count() == 1
    owner = Browserless(User.objects.create_superuser("Olga", password="a long secret"))
    raised = {"campaigns": 2, "megabytes": 10, "password": "a long secret"}
    page = text(owner.post(reverse("allowance", args=[cast.gm.id]), raised, follow=True))
    assert "in 1 campaign · Allowed 2 campaigns and 10 MB" in page
    assert "Imported." in upload_campaign(cast, gm)


def test_a_deleted_campaign_counts_until_it_is_erased_and_can_always_be_recovered(cast):
    Allowance.objects.create(user=cast.gm, campaigns=1)
    deleting.delete(cast.viewer())
    with pytest.raises(Refused, match="allowance"):
        campaigns.begin(cast.gm, "Another", "strands")
    deleting.delete(deleting.recover(cast.gm, cast.campaign_id), erase_now=True)
    assert campaigns.begin(cast.gm, "Another", "strands").is_gm


def test_a_full_allowance_stops_the_gms_uploads_but_no_play_or_player_or_command(cast, gm, ann):
    Allowance.objects.create(user=cast.gm, campaigns=5, megabytes=0)
    portrait, notes = cast.url("portrait", cast.akra), {"file": upload("Hush.", "Mill.md")}
    assert "allowance of 0 MB" in upload_campaign(cast, gm)
    assert "allowance of 0 MB" in text(gm.post(cast.url("import_notes"), notes))
    assert "allowance of 0 MB" in text(gm.post(portrait, {"picture": picture_file()}))
    assert "is saved" in text(ann.post(portrait, {"picture": picture_file()}, follow=True))
    assert cast.do("wait", minutes=1)
    assert imported(exported(cast.viewer()), cast.gm).is_gm


def test_the_sites_owner_has_no_limit(cast, gm):
    Allowance.objects.create(user=cast.gm, campaigns=0, megabytes=0)
    User.objects.filter(id=cast.gm.id).update(is_superuser=True)
    assert "Imported." in upload_campaign(cast, gm)


def test_words_count_against_the_campaigns_owner_whoever_wrote_them(cast):
    def used():
        return allowances.bytes_by_owner(Campaign.objects.all())

    before = used()[cast.gm.id]
    pages.create(cast.viewer(cast.ann), pages.NewPage("The mill", text="x" * 50_000))
    narrate(cast, "y" * 10_000)
    assert list(used()) == [cast.gm.id]
    assert used()[cast.gm.id] - before == pytest.approx(3 * 50_000 + 2 * 10_000, rel=0.05)
