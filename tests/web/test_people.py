from datetime import timedelta

from django.utils import timezone

from campaign.models import Invitation
from campaign.play import words
from campaign.serving.public_url import reach_warning
from tests.site.reading import source, text


def member(cast, user):
    return cast.campaign.memberships.get(user=user)


def test_an_invitation_is_made_once_warns_when_local_and_can_be_revoked(cast, gm, ann):
    Invitation.objects.all().delete()
    for _ in range(2):
        gm.post(cast.url("invite"), {"days": 1, "once": "one click"})
    invitation = Invitation.objects.get()
    assert timezone.now() < invitation.expires_at <= timezone.now() + timedelta(days=1)
    page = gm.get(cast.url("people"), HTTP_HOST="localhost:8000")
    assert f"http://localhost:8000/invitations/{invitation.token}/" in source(page)
    assert reach_warning("http://localhost") in text(page)
    assert invitation.token not in source(ann.get(cast.url("people")))
    gm.post(cast.url("revoke", invitation))
    assert invitation.token not in source(gm.get(cast.url("people")))


def test_the_last_gm_cannot_leave_until_there_is_another(cast, gm, ann):
    leave = cast.url("remove_member", member(cast, cast.gm))
    assert "The last GM cannot leave" in text(gm.post(leave))
    gm.post(cast.url("promote", member(cast, cast.ann)))
    assert "cannot be removed" in text(ann.post(leave))
    gm.post(leave)
    assert (gm.get(cast.url("screen")).status_code, ann.get(cast.url("screen")).status_code) == (
        404,
        200,
    )


def test_a_removed_member_loses_the_campaign_and_the_history_keeps_their_name(cast, gm, ann):
    words.write(cast.viewer(cast.ann), words.Writing("I was here."))
    gm.post(cast.url("remove_member", member(cast, cast.ann)))
    assert ann.get(cast.url("timeline")).status_code == 404
    assert "· Ann" in text(gm.get(cast.url("timeline")))
    assert "No player" in text(gm.get(cast.url("character", cast.akra)))
