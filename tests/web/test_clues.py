import pytest

from campaign.models import Clue, Event, PlannedScene
from campaign.play import planning, staging, undo
from campaign.visible.scenes import scenes_of
from tests.cast import Browserless
from tests.exchange.files import exported, imported
from tests.site.reading import form_in, source, submit, text

BOOT = "The boot is the miller's."


@pytest.fixture
def clue(cast, gm):
    for title in ("The mill", "The weir"):
        planning.add(cast.viewer(), title, words=planning.Words(f"Water roars, {title[4:]}wards."))
    mill, weir = PlannedScene.objects.all()
    submit(gm, cast.url("new_clue", mill.adventure), text=BOOT, scenes=[mill.id, weir.id])
    staging.fire(cast.viewer(), mill, ask=False)
    return Clue.objects.get()


def tell(cast, gm, clue, character=None):
    to = {"character": character.id} if character else {}
    gm.post(cast.url("hand_out_clue", clue), {"scene": clue.scenes.first().id, **to})


def knows(cast, player):
    return BOOT in text(player.get(cast.url("what_we_know")))


def test_the_gm_sees_which_are_unfound_and_where_else_they_lie(cast, gm, clue):
    assert f"{BOOT} Unfound Also in The weir" in text(gm.get(cast.url("screen")))
    tell(cast, gm, clue, cast.akra)
    assert f"{BOOT} Only Akra In The mill (played), The weir" in text(gm.get(cast.url("plan")))
    undo.undo(cast.viewer(), None)
    assert "1 of 1 unfound" in text(gm.get(cast.url("screen")))


def test_a_player_alone_knows_their_clue_until_they_share_it(cast, gm, ann, bob, clue):
    for _ in range(2):
        tell(cast, gm, clue, cast.akra)
    share = cast.url("reveal", Event.objects.get(clue=clue))
    page = ann.get(cast.url("what_we_know"))
    assert "Found by Akra · From “Water roars, millwards.”" in text(page)
    assert share in source(page)
    assert "The mill" not in source(page)
    assert BOOT in text(ann.get("/inbox/"))
    assert "What we know" in text(ann.get(cast.url("campaign")))
    assert "What we know" not in text(bob.get(cast.url("campaign")))
    assert (knows(cast, bob), bob.post(share).status_code) == (False, 404)

    ann.post(share)
    assert knows(cast, bob)
    assert "Everyone knows" in text(gm.get(cast.url("plan")))
    undo.undo(cast.viewer(), None)
    assert [knows(cast, ann), knows(cast, bob)] == [False, False]


def test_a_clue_told_to_one_and_then_to_all_is_listed_once(cast, gm, ann, clue):
    for character in (cast.akra, None, cast.bram, None):
        tell(cast, gm, clue, character)
    assert clue.events.count() == 2
    page = text(ann.get(cast.url("what_we_know")))
    assert page.count(BOOT) == 1
    assert "Not shared" not in page


def test_two_gms_can_change_its_words_and_its_scenes_at_once(cast, gm, clue):
    opened = form_in(gm.get(address := cast.url("edit_clue", clue)))
    both = list(clue.scenes.values_list("id", flat=True))
    gm.post(address, opened | {"scenes": both[0]})
    gm.post(address, opened | {"scenes": both, "text": "A wet boot."})
    assert list(Clue.objects.values_list("text", "scenes")) == [("A wet boot.", both[0])]


def test_clues_and_who_knows_them_make_the_trip_in_a_campaign_file(cast, gm, clue):
    tell(cast, gm, clue, cast.akra)
    copy = imported(first := exported(cast.viewer()), cast.gm)
    assert exported(copy) == first
    plan = Browserless(cast.gm).get(f"{copy.campaign.get_absolute_url()}plan/")
    assert f"{BOOT} Only Akra In The mill (played), The weir" in text(plan)


def test_the_demo_has_a_mystery_with_clues_shared_held_and_unfound(demo_gms):
    [gm] = [each for each in demo_gms if each.campaign.adventures.filter(title="The Lodger")]
    plan = text(Browserless(gm.membership.user).get(f"/campaigns/{gm.campaign.id}/plan/"))
    assert "Clues 2 unfound" in plan
    assert "every Friday. Everyone knows" in plan
    assert "always wet. Only " in plan


def test_a_private_clue_says_so_and_does_not_rename_its_scene(cast, gm, clue):
    tell(cast, gm, clue, cast.akra)
    ann = cast.viewer(cast.ann)
    *_, mill, learnt = scenes_of(ann, list(ann.events()))
    assert (mill.title, mill.audience_label) == ("", "")
    assert (learnt.title, bool(learnt.audience_label)) == ("A clue", True)


def test_two_private_clues_from_one_scene_wait_apart_in_the_inbox(cast, gm, ann, clue):
    mill = clue.scenes.first()
    submit(gm, cast.url("new_clue", mill.adventure), text="The key is wet.", scenes=[mill.id])
    for each in Clue.objects.all():
        tell(cast, gm, each, cast.akra)
    inbox = text(ann.get("/inbox/"))
    assert (inbox.count(BOOT), inbox.count("The key is wet.")) == (1, 1)
    ann.get(Event.objects.latest("seq").get_absolute_url())
    assert BOOT in text(ann.get("/inbox/"))


def test_a_clue_that_was_undone_cannot_be_shared(cast, gm, ann, clue):
    tell(cast, gm, clue, cast.akra)
    undo.undo(cast.viewer(), telling := Event.objects.latest("seq"))
    assert ann.post(cast.url("reveal", telling)).status_code == 403
