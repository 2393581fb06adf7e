"""A deleted campaign vanishes at once, and its rows go in batches."""

import threading

import pytest
from django.apps import apps
from django.db import connection
from django.http import Http404

from campaign.models import Bond, Campaign, Invitation, User
from campaign.play import actions, deleting
from campaign.store import erasing
from campaign.visible.viewer import viewer_of
from mechanics.creation import Newcomer, bonds_from
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported

OF_NO_CAMPAIGN = {"User", "IndexVersion"}


def models_with_rows():
    ours = apps.get_app_config("campaign").get_models(include_auto_created=True)
    return {model.__name__ for model in ours if model._base_manager.exists()}


@pytest.fixture
def left_to_the_background(monkeypatch):
    monkeypatch.setattr(erasing, "_BATCHES_IN_A_REQUEST", 0)


def test_a_campaign_is_out_of_reach_before_any_of_it_is_erased(cast, gm, left_to_the_background):
    invitation, in_mid_request = Invitation.objects.get().get_absolute_url(), cast.viewer(cast.ann)
    deleting.delete(cast.viewer(), erase_now=True)
    assert cast.campaign.events.exists()
    assert gm.get(cast.url("campaign")).status_code == 404
    assert "The Test" not in gm.get("/").text
    assert Browserless(cast.outsider).get(invitation).status_code == 404
    with pytest.raises(Http404):
        actions.create_characters(in_mid_request, [Newcomer(name="Too late")])


def test_erasing_can_stop_after_any_batch_and_in_the_end_leaves_nothing(
    demo_gms, left_to_the_background
):
    first, second, *others = Campaign.objects.order_by("created_at")
    spared = exported(viewer_of(second.creator, second.id))
    deleting.delete(viewer_of(first.creator, first.id), erase_now=True)
    while Campaign.objects.filter(id=first.id).exists():
        erasing.erase(first.id, most_batches=1)
        connection.check_constraints()
    assert exported(viewer_of(second.creator, second.id)) == spared
    for campaign in (second, *others):
        deleting.delete(viewer_of(campaign.creator, campaign.id), erase_now=True)
        erasing.erase(campaign.id)
    assert models_with_rows() <= OF_NO_CAMPAIGN


@pytest.mark.django_db(transaction=True)
def test_a_long_history_is_erased_behind_the_request(cast, monkeypatch):
    monkeypatch.setattr(erasing, "_ROWS", 2)
    narrate(cast, "[[Akra]] is forgotten.")
    before = set(threading.enumerate())
    with erasing._one_at_a_time:
        deleting.delete(cast.viewer(), erase_now=True)
        assert cast.campaign.events.exists()
        [behind] = set(threading.enumerate()) - before
    behind.join()
    assert models_with_rows() <= OF_NO_CAMPAIGN
    assert User.objects.count() == 4


def test_an_import_can_be_repeated_while_its_copy_is_being_erased(cast, left_to_the_background):
    file = exported(cast.viewer())
    deleting.delete(imported(file, cast.outsider, key="same"), erase_now=True)
    again = imported(file, cast.outsider, key="same")
    erasing.erase(again.campaign.id)
    assert exported(again) == file


def test_a_large_partys_bonds_are_pointed_after_it_is_saved(
    cast, django_capture_on_commit_callbacks
):
    party = [
        Newcomer(name=name, bonds=bonds_from({f"Friend {n}": 1 for n in range(25)}))
        for name in ("Cora", "Dov")
    ]
    with django_capture_on_commit_callbacks(execute=True):
        actions.create_characters(cast.viewer(), party)
        assert Bond.objects.filter(to_page=None, name__startswith="Friend").count() == 20
    assert not Bond.objects.filter(to_page=None, name__startswith="Friend").exists()
    assert cast.campaign.pages.count() == 1 + 25
