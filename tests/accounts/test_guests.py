"""Joining with only a name."""

from datetime import timedelta

import pytest
import segno
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from campaign.accounts import throttle
from campaign.models import ApiToken, Attempt, Campaign, Invitation, User
from campaign.play import campaigns
from campaign.play.invitations import ready_invitation, revoke_invitation
from campaign.serving.signed_links import reset_path
from mechanics.creation import Newcomer
from tests.accounts.test_resets import NEW
from tests.accounts.visiting import log_in, who
from tests.cast import Browserless
from tests.site.reading import text

AS_DRAWN = {"omitsize": True, "light": "#fff"}


def test_one_form_makes_a_guest_and_gives_them_a_character(cast, link, cleo):
    phone = Browserless()
    assert "Play Cleo A pilot, who owes a friend." in text(phone.get(link))
    answers = {"name": "Nia", "character": cleo.id, "time_zone": "Europe/Oslo"}
    assert phone.post(link, answers).url == cast.url("character", cleo)
    cleo.refresh_from_db()
    assert (who(phone), cleo.player.username) == ("Nia", "Nia")
    assert (cleo.player.time_zone, cleo.player.has_usable_password()) == ("Europe/Oslo", False)


def test_an_invitation_shows_and_gives_only_characters_who_wait_for_a_player(cast, link, cleo):
    spy = cast.add(Newcomer(name="The spy", hidden=True))
    page = Browserless().get(link).text
    assert [name for name in ("Cleo", "spy", "traitor", "Akra") if name in page] == ["Cleo"]
    for name, wanted in {"Nia": spy.id, "Noor": cast.akra.id, "Ned": "nonsense"}.items():
        answer = Browserless().post(link, {"name": name, "character": wanted}, follow=True)
        assert answer.redirect_chain == [(cast.url("new_character"), 302)]
        assert "spy" not in answer.text
    assert not cast.campaign.characters.filter(player__is_guest=True)


def test_the_slower_of_two_guests_joins_and_chooses_again(link, cleo):
    Browserless().post(link, {"name": "Nia", "character": cleo.id})
    page = Browserless().post(link, {"name": "Noor", "character": cleo.id}, follow=True)
    assert "You have joined, but Cleo is no longer free." in text(page)


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Mary  Ann ", "Mary_Ann"), ("O’Neil 🎲", "ONeil"), ("李明", "李明"), ("otto", "otto2")],
)
def test_a_name_is_taken_as_people_write_it(link, typed, name):
    phone = Browserless()
    phone.post(link, {"name": typed})
    assert who(phone) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [("aNN", "is called aNN already"), ("🎲", "needs a letter"), ("n" * 41, "at most 40")],
)
def test_a_bad_name_is_explained_and_kept(link, typed, message):
    answer = Browserless().post(link, {"name": typed})
    assert message in text(answer)
    assert f'value="{typed}"' in answer.text
    assert User.objects.count() == 4


def test_only_the_same_form_soon_afterwards_is_a_second_click(cast, link, cleo):
    def send(key):
        phone = Browserless()
        phone.post(link, {"name": "Nia", "character": cleo.id, "once": key})
        return who(phone)

    assert [send(key) for key in ("key", "key", "another", "")] == ["Nia", "Nia", "", ""]
    User.objects.update(date_joined=timezone.now() - timedelta(minutes=11))
    assert send("key") == ""
    assert User.objects.count() == 5


def test_a_guests_device_stays_signed_in_for_as_long_as_it_is_used(nia, monkeypatch):
    start = timezone.now()
    for days in (300, 600, 900):
        monkeypatch.setattr(timezone, "now", lambda days=days: start + timedelta(days=days))
        assert nia.get("/").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
        assert "sessionid" not in nia.get("/").cookies
    assert Session.objects.get().expire_date == start + timedelta(days=900 + 365)


def test_a_guest_who_adds_a_password_keeps_everything(cast, nia, cleo):
    nia.post(cast.url("claim", cleo))
    assert "You are a guest" in text(nia.get("/accounts/"))
    nia.post("/accounts/password/", NEW)
    assert "You are a guest" not in text(nia.get("/accounts/"))
    laptop = Browserless()
    log_in("nia", NEW["new_password1"], laptop)
    assert (who(nia), who(laptop)) == ("Nia", "Nia")
    assert cast.campaign.characters.get(player__username="Nia") == cleo
    assert laptop.get("/campaigns/new/").status_code == 200


def test_the_owners_reset_link_gives_a_guest_a_password(nia):
    laptop = Browserless()
    laptop.post(laptop.get(reset_path(User.objects.get(is_guest=True))).url, NEW)
    assert (who(laptop), who(nia)) == ("Nia", "")
    assert not User.objects.filter(is_guest=True)


def test_a_guest_starts_no_campaign_and_becomes_no_gm(cast, gm, nia):
    guest = User.objects.get(username="Nia")
    assert "New campaign" not in text(nia.get("/"))
    for path in map(reverse, ("new_campaign", "import_campaign", "own_games")):
        answer = nia.post(path, {"name": "Mine", "ruleset": "strands"})
        assert (answer.status_code, "Add a password" in text(answer)) == (403, True)
    answer = Browserless().post(
        "/api/v1/campaigns",
        {"name": "Mine", "ruleset": "strands"},
        content_type="application/json",
        headers={"Authorization": f"Bearer {ApiToken.objects.issue(guest, 'Bot')}"},
    )
    assert (answer.status_code, Campaign.objects.count()) == (403, 1)
    assert "A GM needs a password" in text(gm.post(cast.url("promote", guest.memberships.get())))
    assert not guest.memberships.get().is_gm


def test_guests_count_towards_the_limit_for_one_address(link):
    for _ in range(throttle.HOURLY_LIMITS[Attempt.Kind.SIGN_UP]):
        Attempt.objects.create(kind=Attempt.Kind.SIGN_UP, address="127.0.0.1")
    assert "too many attempts" in text(Browserless().post(link, {"name": "Nia"}))
    assert User.objects.count() == 4


def test_one_campaign_takes_only_so_many_an_hour_from_anywhere(cast, link, monkeypatch):
    def join(number, path=link):
        sent = {"name": f"Guest {number}"}
        return Browserless().post(path, sent, REMOTE_ADDR=f"192.0.2.{number}").status_code

    monkeypatch.setattr(throttle, "JOINS_AN_HOUR", 2)
    assert [join(number) for number in (1, 2, 3)] == [302, 302, 429]
    elsewhere = ready_invitation(campaigns.begin(cast.gm, "Other", "strands"))
    assert join(3, elsewhere.get_absolute_url()) == 302
    Attempt.objects.update(at=timezone.now() - timedelta(minutes=61))
    assert join(4) == 302


def test_inviting_shows_a_working_invitations_code_and_makes_one_only_if_needed(cast, gm, link):
    def shown():
        return gm.post(cast.url("invite_now"), follow=True).text

    assert segno.make_qr(f"http://testserver{link}", error="m").svg_inline(**AS_DRAWN) in shown()
    old = Invitation.objects.get()
    revoke_invitation(cast.viewer(), old)
    assert "no longer works" in text(gm.get(cast.url("invitation_code", old), follow=True))
    pages = shown(), shown()
    assert all(Invitation.objects.get(revoked=False).token in page for page in pages)
