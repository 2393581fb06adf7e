"""Who runs a campaign, who owns it, and who plays whom."""

from importlib import import_module

from django.apps import apps

from campaign.models import Campaign
from campaign.play import campaigns, people, undo, words
from mechanics.creation import Newcomer
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, submit, text


def member(cast, user):
    return cast.campaign.memberships.get(user=user)


def test_an_npc_handed_to_a_player_joins_the_party(cast, gm, ann):
    guide = cast.add(Newcomer(name="The Guide", npc=True))
    gm.post(cast.url("hand_over", guide), {"keeper": member(cast, cast.ann).id})
    sheet = text(ann.get(cast.url("character", guide)))
    assert "The Guide Yours" in sheet
    assert "The Guide is no longer an NPC." in sheet
    assert str(guide.id) in form_in(gm.get(cast.url("action", "threat")))["characters"]
    undo.undo(cast.viewer(), guide.events.get(action="create"))
    assert imported(exported(cast.viewer()), cast.gm).characters().count() == 2


def test_an_npc_handed_to_a_gm_stays_an_npc(cast, gm):
    guide = cast.add(Newcomer(name="The Guide", npc=True))
    gm.post(cast.url("hand_over", guide), {"keeper": member(cast, cast.gm).id})
    assert "The Guide NPC" in text(gm.get(cast.url("character", guide)))


def test_the_owner_hands_the_campaign_to_another_gm(cast, gm, ann, bob):
    to_ann, to_bob = (cast.url("make_owner", member(cast, user)) for user in (cast.ann, cast.bob))
    assert "Make Ann a GM first." in text(gm.post(to_ann))
    for user in (cast.ann, cast.bob):
        gm.post(cast.url("promote", member(cast, user)))
    assert bob.post(to_bob).status_code == 403
    assert [gm.post(to_ann).status_code for _ in range(2)] == [302, 302]
    assert text(bob.get(cast.url("timeline"))).count("Ann now owns the campaign.") == 1
    assert "Ann GM Owner" in text(bob.get(cast.url("people")))
    assert [each.get(cast.url("delete")).status_code for each in (gm, ann)] == [403, 200]


def test_an_owner_who_leaves_and_rejoins_cannot_delete_the_campaign(cast, gm, ann):
    gm.post(cast.url("promote", member(cast, cast.ann)))
    leave = cast.url("remove_member", member(cast, cast.gm))
    assert "Ann will own the campaign." in text(gm.get(leave))
    gm.post(leave)
    people.add_member(cast.gm, cast.campaign)
    assert gm.post(cast.url("delete"), {"name": "The Test"}).status_code == 403
    assert ann.get(cast.url("delete")).status_code == 200


def test_upgrading_gives_a_gm_the_campaign_whose_creator_is_no_longer_one(cast, gm, ann):
    Campaign.objects.update(creator=cast.ann)
    import_module("campaign.migrations.0007_owners").give_each_campaign_an_owner(apps, None)
    assert [each.get(cast.url("delete")).status_code for each in (gm, ann)] == [200, 403]


def test_a_co_gm_is_made_a_player_again_and_keeps_no_trace_of_secrets(cast, gm, ann):
    gm.post(cast.url("promote", member(cast, cast.ann)))
    words.write(cast.viewer(), words.Writing("The butler did it.", audience="gm"))
    assert "owner cannot be made a player" in text(
        ann.post(cast.url("demote", member(cast, cast.gm)))
    )
    gm.post(cast.url("demote", member(cast, cast.ann)))
    assert "The Test 1 new" in text(ann.get("/"))
    timeline = text(ann.get(cast.url("timeline")))
    assert "Ann is now a player." in timeline
    assert "butler" not in timeline
    assert ann.get(cast.url("screen")).status_code == 403
    assert "The last GM cannot" in text(gm.post(cast.url("demote", member(cast, cast.gm))))


def test_the_history_tells_a_removal_from_leaving(cast, gm, bob):
    gm.post(cast.url("remove_member", member(cast, cast.ann)))
    bob.post(cast.url("remove_member", member(cast, cast.bob)))
    timeline = text(gm.get(cast.url("timeline")))
    assert "The GM removes Ann from the campaign." in timeline
    assert "Bob leaves the campaign." in timeline
    assert "Ann leaves" not in timeline


def test_deleting_takes_the_name_as_the_page_shows_it(cast, gm):
    campaign = campaigns.begin(cast.gm, "Two  spaces", "strands").campaign
    delete = f"{campaign.get_absolute_url()}settings/delete/"
    assert "“Two spaces”" in text(gm.get(delete))
    assert "not the campaign's name" in text(submit(gm, delete, name="Twospaces"))
    submit(gm, delete, name="Two spaces")
    assert Campaign.objects.get(id=campaign.id).deleted
