"""A deleted campaign can be recovered by its owner, for a while."""

from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse

from campaign.models import Campaign, Deletion, IndexVersion, Invitation, SearchText
from campaign.play import deleting
from campaign.store import erasing, index_version
from campaign.visible.viewer import viewer_of
from mechanics.errors import Refused
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import text

DELETED = "/deleted/"


def delete(cast, gm, **more):
    return text(gm.post(cast.url("delete"), {"name": "The Test", **more}, follow=True))


def test_nobody_reaches_it_until_its_owner_recovers_it(cast, gm, ann):
    party, invitation = cast.url("campaign"), Invitation.objects.get().get_absolute_url()
    recover = reverse("recover_campaign", args=[cast.campaign_id])
    assert "Deleted campaigns" in delete(cast, gm)
    assert "The Test" in text(gm.get(DELETED))
    assert "The Test" not in text(ann.get(DELETED)) + text(ann.post(recover))
    assert {each.get(party).status_code for each in (gm, ann)} == {404}
    assert Browserless(cast.outsider).get(invitation).status_code == 404
    for _ in range(2):
        assert "“The Test” is back" in text(gm.post(recover, follow=True))
    assert "Akra" in text(ann.get(party))
    assert "Deleted campaigns" not in text(gm.get("/"))


def test_every_row_comes_back(db):
    def rows():
        models = apps.get_app_config("campaign").get_models(include_auto_created=True)
        return {model: set(model._base_manager.values_list("pk", flat=True)) for model in models}

    call_command("demo", stdout=StringIO())
    before = rows()
    for campaign in Campaign.objects.all():
        gm = viewer_of(campaign.creator, campaign.id)
        file = exported(gm)
        deleting.delete(gm)
        erasing.erase(campaign.id)
        assert exported(deleting.recover(campaign.creator, campaign.id)) == file
    assert rows() == before


def test_it_can_be_erased_while_deleting_it(cast, gm):
    assert "Deleted campaigns" not in delete(cast, gm, erase_now="on")
    assert not Campaign.objects.exists()


def test_it_can_be_erased_afterwards(cast, gm):
    delete(cast, gm)
    gm.post(reverse("erase_campaign", args=[cast.campaign_id]))
    assert not Campaign.objects.exists()
    assert "has been erased" in text(gm.post(reverse("recover_campaign", args=[cast.campaign_id])))


@pytest.mark.parametrize(("days", "erased"), [(29, False), (30, True)])
def test_it_is_erased_after_thirty_days(cast, monkeypatch, days, erased):
    monkeypatch.setattr(erasing, "resume", lambda: erasing.erase(cast.campaign_id))
    deleting.delete(cast.viewer())
    Deletion.objects.update(erase_at=F("erase_at") - timedelta(days=days))
    deleting.erase_overdue()
    assert Campaign.objects.exists() != erased


def test_an_upgrade_rebuilds_its_search_text_meanwhile(cast):
    narrate(cast, "The cellar floods.")
    deleting.delete(cast.viewer())
    SearchText.objects.all().delete()
    IndexVersion.objects.all().delete()
    index_version.catch_up()
    assert SearchText.objects.filter(event__text="The cellar floods.").exists()


def test_sending_its_import_again_does_not_erase_it(cast):
    file = exported(cast.viewer())
    deleting.delete(copy := imported(file, cast.outsider, key="same"))
    with pytest.raises(Refused, match="You can recover it"):
        imported(file, cast.outsider, key="same")
    assert exported(deleting.recover(cast.outsider, copy.campaign.id)) == file
