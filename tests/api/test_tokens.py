import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaign.models import ApiToken
from campaign.serving.signed_links import reset_path
from tests.accounts.test_resets import NEW
from tests.cast import PASSWORD, Browserless

TOKEN = re.compile(r"frayed_[\w-]{43}")


def status_with(client, token):
    return client.get("/api/v1/campaigns", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_token_is_shown_once_and_works_until_it_is_revoked(cast, client):
    ann, page = Browserless(cast.ann), reverse("tokens")
    [token] = TOKEN.findall(ann.post(page, {"name": "Dice bot"}).content.decode())
    assert status_with(client, token) == 200
    assert token not in str(ApiToken.objects.values().get())

    later = ann.get(page).content.decode()
    assert "last used" in later
    assert not TOKEN.search(later)

    revoke = reverse("revoke_token", args=[ApiToken.objects.get().id])
    Browserless(cast.bob).post(revoke)
    assert status_with(client, token) == 200
    ann.post(revoke)
    assert status_with(client, token) == 401


def test_sending_the_form_twice_makes_one_token(cast):
    ann = Browserless(cast.ann)
    statuses = [ann.post(reverse("tokens"), {"name": "Dice bot"}).status_code for _ in range(2)]
    assert (statuses, ApiToken.objects.count()) == ([200, 422], 1)


def test_the_command_prints_only_a_token(cast, client):
    call_command("create_token", "aNN", stdout=(printed := StringIO()))
    [token] = printed.getvalue().splitlines()
    assert TOKEN.fullmatch(token)
    assert ApiToken.objects.authenticate(token) == cast.ann


def test_the_command_names_an_unknown_user(db):
    with pytest.raises(CommandError, match="no user called “Nobody”"):
        call_command("create_token", "Nobody")


def test_a_token_stops_with_its_account(cast, client):
    token = ApiToken.objects.issue(cast.ann, "Dice bot")
    cast.ann.is_active = False
    cast.ann.save()
    assert status_with(client, token) == 401


@pytest.mark.parametrize("way", ["form", "reset link", "command"])
def test_a_new_password_ends_that_persons_tokens(cast, client, monkeypatch, way):
    anns, bobs = (ApiToken.objects.issue(each, "Dice bot") for each in (cast.ann, cast.bob))
    if way == "form":
        Browserless(cast.ann).post("/accounts/password/", NEW | {"old_password": PASSWORD})
    elif way == "reset link":
        client.post(client.get(reset_path(cast.ann)).url, NEW)
    else:
        monkeypatch.setattr("getpass.getpass", lambda prompt: "a fresh password")
        call_command("changepassword", "Ann", stdout=StringIO())
    assert (status_with(client, anns), status_with(client, bobs)) == (401, 200)
