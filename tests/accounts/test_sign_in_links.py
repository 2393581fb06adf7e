"""One-time links, and the rule that no GM comes to hold anyone's wider account."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import ApiToken, DiscordAccount, Membership, PushSubscription, SignInLink, User
from campaign.play import campaigns, people
from campaign.play.invitations import ready_invitation
from tests.accounts.test_resets import NEW
from tests.accounts.visiting import after_posting, who
from tests.cast import Browserless
from tests.site.reading import text


def guest():
    return User.objects.get(username="Nia")


def path_in(page):
    return re.search(r"/accounts/sign-in/[\w-]+/", page.text)[0]


def own_link(client):
    return path_in(client.post("/accounts/another-device/"))


def use(path, **sent):
    return after_posting(path, sent)


@pytest.fixture
def ask_gm(cast, gm):
    return lambda: gm.post(cast.url("guest_link", cast.viewer(guest()).membership))


@pytest.fixture
def second_campaign(cast):
    other_gm = campaigns.begin(cast.outsider, "Other", "strands")
    return ready_invitation(other_gm).get_absolute_url()


@pytest.fixture
def other_access(nia):
    """Gives what is left of a second login, an unused link, a token and three subscriptions."""
    tablet = use(own_link(nia))
    unused, token = own_link(tablet), ApiToken.objects.issue(guest(), "Bot")
    guest().memberships.update(calendar_token="feed")
    DiscordAccount.objects.create(user=guest(), number="1")
    PushSubscription.objects.create(
        user=guest(), login_id=tablet.session.session_key, endpoint="https://push.example/1"
    )

    def left():
        ways = {
            "link": Browserless().get(unused).status_code == 200,
            "token": ApiToken.objects.authenticate(token),
            "calendar": Browserless().get("/calendar/feed.ics").status_code == 200,
            "mentions": DiscordAccount.objects.exists(),
            "push": PushSubscription.objects.exists(),
            "login": who(tablet),
        }
        return [name for name, works in ways.items() if works]

    assert len(left()) == 6
    return left


def test_the_gms_link_is_spent_by_a_post_and_ends_all_other_access(nia, ask_gm, other_access):
    path = path_in(ask_gm())
    assert "Sign in as Nia?" in text(Browserless().get(path))
    assert (who(nia), len(other_access())) == ("Nia", 6)
    assert who(use(path)) == "Nia"
    assert (who(nia), other_access()) == ("", [])
    assert who(use(path)) == ""
    assert Browserless().get(path).status_code == 410


def test_a_second_click_on_the_same_form_signs_in_too(nia, ask_gm):
    path = path_in(ask_gm())
    devices = [use(path, once=key) for key in ("key", "key", "another", "")]
    assert [who(each) for each in devices] == ["Nia", "Nia", "", ""]


def test_a_second_campaign_ends_all_other_access_but_this_login(nia, second_campaign, other_access):
    assert "signs out your other devices" in text(nia.get(second_campaign))
    cookie = nia.cookies["sessionid"].value
    nia.post(second_campaign)
    assert (who(nia), guest().memberships.count(), other_access()) == ("Nia", 2, [])
    assert nia.cookies["sessionid"].value == cookie, "A lost answer would lock the guest out."


@pytest.mark.parametrize(
    "change", ["password", "second campaign", "removed", "GM demoted", "GM left", "late", "newer"]
)
def test_the_gms_link_is_checked_when_it_is_used(cast, nia, ask_gm, second_campaign, change):
    people.promote(cast.viewer(), cast.viewer(cast.ann).membership)
    path, gwen = path_in(ask_gm()), cast.viewer()
    {
        "password": lambda: nia.post("/accounts/password/", NEW),
        "second campaign": lambda: nia.post(second_campaign),
        "removed": lambda: people.remove(gwen, cast.viewer(guest()).membership),
        "GM demoted": lambda: people.demote(gwen, gwen.membership),
        "GM left": lambda: people.remove(gwen, gwen.membership),
        "late": lambda: SignInLink.objects.update(
            expires_at=F("expires_at") - timedelta(minutes=30)
        ),
        "newer": ask_gm,
    }[change]()
    assert (who(use(path)), who(nia)) == ("", "Nia")


def test_no_gm_gets_a_link_to_an_account_that_has_been_anywhere_else(
    cast, gm, nia, ask_gm, second_campaign
):
    assert text(gm.get(cast.url("people"))).count("Sign-in link") == 1
    nia.post(second_campaign)
    Membership.objects.filter(user=guest()).exclude(campaign=cast.campaign_id).delete()
    assert "Sign-in link" not in text(gm.get(cast.url("people")))
    for answer in ask_gm(), gm.post(cast.url("guest_link", cast.viewer(cast.ann).membership)):
        assert "Only the site’s owner can let them back in" in text(answer)
    assert not SignInLink.objects.exists()


def test_anyone_signs_in_a_second_device_once_and_soon(ann):
    path = own_link(ann)
    assert path.split("/")[-2] not in str(SignInLink.objects.values().get())
    assert [who(each) for each in (use(path), use(path), ann)] == ["Ann", "", "Ann"]
    path = own_link(ann)
    SignInLink.objects.update(expires_at=F("expires_at") - timedelta(minutes=5))
    assert who(use(path)) == ""


def test_a_link_warns_before_it_logs_someone_else_out(ann, nia):
    assert "Nia, who will be logged out. Nia has no password" in text(nia.get(own_link(ann)))
