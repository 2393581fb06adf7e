from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from campaign.models import Attempt, Campaign, Invitation, User
from campaign.serving.signed_links import owner_path
from tests.accounts.visiting import newcomer, who
from tests.cast import Browserless

SIGN_UP = "/accounts/sign-up/"
pytestmark = pytest.mark.django_db


def members(cast):
    return {str(each) for each in cast.campaign.memberships.all()}


def test_the_owners_link_works_once():
    first, second = Browserless(), Browserless()
    assert first.post(owner_path(), newcomer()).url == "/campaigns/new/"
    assert who(first) == "Nia"
    assert second.post(owner_path(), newcomer("Second")).status_code == 410
    assert User.objects.get().is_superuser


def test_a_guessed_owners_link_makes_no_account():
    assert Browserless().post(f"/accounts/owner/{'0' * 32}/", newcomer()).status_code == 404
    assert not User.objects.exists()


def test_sign_up_is_closed_until_the_host_opens_it(settings):
    assert Browserless().post(SIGN_UP, newcomer()).status_code == 403
    assert not User.objects.exists()
    settings.OPEN_SIGN_UP = True
    assert Browserless().post(SIGN_UP, newcomer(is_superuser="on")).status_code == 302
    assert not User.objects.get().is_superuser


def test_sign_up_is_limited_for_one_address_for_an_hour(settings):
    settings.OPEN_SIGN_UP = True
    for _ in range(29):
        Attempt.objects.create(kind=Attempt.Kind.SIGN_UP, address="127.0.0.1")
    assert Browserless().post(SIGN_UP, newcomer("Nia")).status_code == 302
    for name in ("Nia", "Noor"):
        refused = Browserless().post(SIGN_UP, newcomer(name))
        assert "too many attempts" in refused.text
        assert "is taken" not in refused.text
    assert Browserless().post(SIGN_UP, newcomer("Ned"), REMOTE_ADDR="127.0.0.2").status_code == 302
    Attempt.objects.update(at=F("at") - timedelta(minutes=61))
    assert Browserless().post(SIGN_UP, newcomer("Noor")).status_code == 302


@pytest.mark.parametrize(
    ("sent", "kept"), [("Europe/Oslo", "Europe/Oslo"), ("", "UTC"), ("../etc", "UTC")]
)
def test_an_invitation_takes_a_newcomer_straight_to_making_a_character(cast, link, sent, kept):
    client = Browserless()
    assert 'name="time_zone" data-browser-zone' in client.get(link).text
    assert client.post(link, newcomer(time_zone=sent)).url == cast.url("new_character")
    assert who(client) == "Nia"
    assert "Nia" in members(cast)
    assert User.objects.get(username="Nia").time_zone == kept


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"username": "aNN"}, "That name is taken"),
        ({"username": "n" * 41}, "at most 40 characters"),
        ({"username": "two words"}, "Enter a valid username"),
        ({"password2": "another password"}, "didn’t match"),
        ({"password1": "short", "password2": "short"}, "at least 8 characters"),
        ({"password1": "p" * 201, "password2": "p" * 201}, "at most 200 characters"),
    ],
)
def test_a_bad_sign_up_names_the_cause_and_keeps_the_name(link, changes, message):
    answers = newcomer(**changes)
    response = Browserless().post(link, answers)
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{answers["username"]}"' in response.text
    assert User.objects.count() == 4


def test_someone_with_an_account_joins_only_by_posting_and_only_once(cast, link):
    assert f"/accounts/login/?next={link}" in Browserless().get(link).text
    client = Browserless(cast.outsider)
    assert "Join as Otto" in client.get(link).text
    assert "Otto" not in members(cast)
    events = cast.campaign.last_seq
    assert [client.post(link).url for _ in range(2)] == [cast.url("new_character")] * 2
    assert "Otto" in members(cast)
    assert cast.campaign.last_seq == events + 1
    assert client.get(link).url == cast.url("campaign")


@pytest.mark.parametrize(
    ("model", "change", "message"),
    [
        (Invitation, {"revoked": True}, "was revoked"),
        (Invitation, {"expires_at": timezone.now()}, "has expired"),
        (Campaign, {"archived": True}, "is archived"),
        (Invitation, {"token": "another"}, "no such invitation"),
    ],
)
def test_a_dead_invitation_says_why_and_lets_nobody_in(cast, link, model, change, message):
    model.objects.update(**change)
    for client in (Browserless(), Browserless(cast.outsider)):
        response = client.post(link, newcomer())
        assert message in response.text
        assert "The Test" not in response.text
    assert members(cast) == {"Gwen", "Ann", "Bob"}
    assert User.objects.count() == 4
