import json
import re
from io import StringIO
from random import Random

import pytest
from django.apps import apps
from django.core.management import call_command

from campaign.exchange.campaign_file import exporting, pictures, schema, visions, world_schema
from campaign.exchange.campaign_file.ids import ID_PATTERN
from campaign.models import (
    Campaign,
    ChartPoint,
    Invitation,
    PagePicture,
    Picture,
    SearchBlock,
    SearchText,
    Vision,
)
from campaign.play import actions, campaigns, earlier_players, people, staging, undo
from campaign.play.ledger import writing
from campaign.store.loading import load
from campaign.store.verifying import disagreements
from campaign.visible.viewer import viewer_of
from mechanics.actions import Command
from mechanics.custom.starters import STARTERS
from mechanics.engine.dice import RolledDice
from mechanics.formats.readings import readings
from mechanics.registry import RULESETS
from mechanics.view import View
from tests.cast import Browserless
from tests.exchange.files import downloaded, exported, imported, manage, upload
from tests.mechanics.random_play import random_command, random_newcomer

MODELS_LEFT_OUT = {
    "accounts, and what lets people in": {"User", "Membership", "Invitation", "ApiToken"},
    "public links, which lead to the original": {"BookLink", "BookConsent"},
    "one-time ways into an account": {"SignInLink"},
    "the link to Discord": {
        "DiscordWebhook",
        "DiscordPost",
        "DiscordMessage",
        "DiscordFailure",
        "DiscordAccount",
        "DiscordChannel",
        "DiscordCode",
        "DiscordDirectMessage",
        "DiscordInteraction",
        "DiscordJoinRequest",
        "DiscordLink",
    },
    "each person's e-mail": {"Mailbox", "Letter"},
    "each person's devices": {"PushSubscription", "Push", "OpenTab"},
    "the site's own housekeeping": {"Attempt", "IndexVersion", "Progress", "SharedKey"},
    "what the site's owner decides": {"Allowance", "SiteSettings"},
    "only a deleted campaign has one": {"Deletion"},
    "one-time keys; events keep their grouping": {"Submission"},
    "what each member has yet to read": {"InboxItem"},
    "who is coming, which goes with the accounts": {"Attendance"},
    "one person's unfinished work": {"GameDraft"},
    "rebuilt from the events": {"ChartPoint", "SearchBlock", "SearchText"},
    "notes on their way in, and as they last came": {
        "WaitingNote",
        "WaitingPicture",
        "ImportedNote",
    },
    "rebuilt from the pages": {"PageName", "PageSearchText"},
}
FIELDS_LEFT_OUT = {
    "Campaign": {"id", "creator", "created_at", "gm_active_at", "last_seq", "revision", "deleted"},
    "Character": {"campaign", "player", "identified", "other_writers"},
    "Bond": {"campaign"},
    "Disorder": {"campaign"},
    "Prompt": {"campaign"},
    "RulesVersion": {"id", "campaign"},
    "SafetyNote": {"id", "campaign"},
    "Adventure": {"campaign"},
    "TimedLetter": {"id", "campaign", "author"},
    "Clue": {"campaign"},
    "PlannedScene": {"id", "campaign"},
    "Event": {"id", "campaign", "author", "confidant", "led_from", "sealed"},
    "Page": {
        "campaign",
        "keeper",
        "readers",
        "readers_before_a_scene",
        "reviewed",
        "other_writers",
    },
    "PagePicture": {"page", "order"},
    "PageVersion": {"id", "author", "size"},
    "Link": {"id", "campaign"},
    "Vision": {"id", "campaign", "reader", "order"},
    "Picture": {"id", "campaign", "size", "thumbnail"},
}
CARRIED_FOR_ITS_SUBMISSION = {"planned_scene"}
CARRIED_OTHERWISE = {"lent", "placement", "in_scene", "in_vision"}
LINK_TO_A_PICTURE = {"picture", "owner"}
"""A row points to its picture, and in the file a picture points to its owner."""


def test_every_model_and_field_is_exported_or_listed_as_left_out():
    ours = {model.__name__ for model in apps.get_app_config("campaign").get_models()}
    shapes = (
        schema.EXPORTED
        | world_schema.EXPORTED
        | {Picture: pictures.Picture, PagePicture: pictures.Placement, Vision: visions.Vision}
    )
    assert ours - {model.__name__ for model in shapes} == set().union(*MODELS_LEFT_OUT.values())
    for model, shape in shapes.items():
        fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
        carried = shape.model_fields.keys() - CARRIED_FOR_ITS_SUBMISSION - LINK_TO_A_PICTURE
        assert (
            fields - FIELDS_LEFT_OUT[model.__name__] - LINK_TO_A_PICTURE
            == carried - CARRIED_OTHERWISE
        )


def indexes_of(campaign):
    points = ChartPoint.objects.filter(campaign=campaign).order_by("seq", "bond__name")
    texts = SearchText.objects.filter(campaign=campaign).order_by("seq")
    return (
        list(points.values_list("seq", "character__name", "bond__name", "scores", "audience")),
        list(texts.values_list("block", "seq", "text", "veiled_text")),
        sorted(SearchBlock.objects.filter(campaign=campaign).values_list("number", "words")),
    )


def test_export_import_and_export_again_agree_for_every_demo_campaign(demo_gms):
    originals = demo_gms
    assert {gm.campaign.ruleset for gm in originals} == RULESETS.keys() - STARTERS.keys()
    for gm in originals:
        first = exported(gm)
        copy = imported(first, gm.membership.user)
        assert exported(copy) == first
        assert disagreements(copy.campaign) == []
        assert indexes_of(copy.campaign) == indexes_of(gm.campaign)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.exhaustive
def test_whatever_random_play_and_undo_leave_makes_the_trip(cast, ruleset):
    random = Random(6)
    gm = campaigns.begin(cast.gm, "Chance", "strands")
    campaigns.change_game(gm, ruleset)
    party = [random_newcomer(load(gm.campaign).state, random, name) for name in "ABC"]
    actions.create_characters(gm, party)
    for _ in range(8):
        with writing(gm) as ledger:
            for _ in range(20):
                actor, command = random_command(ledger.state, random)
                # Only the history can say that a game session is too far on to take a date.
                redates = command.action == "enter_later" and ledger.state.table.phase == "session"
                if actor.gm and not redates:
                    ledger.sign(gm)
                    actions.run(ledger, [command], RolledDice(random))
        recent = undo.standing_actions(gm.campaign).exclude(action="create").order_by("-seq")
        reversals = undo.undo(gm, random.choice(recent[:4]), undo.Reach.CHARACTER)
        if random.random() < 0.5:
            undo.take_back(gm, reversals[0])
    first = exported(gm)
    copy = imported(first, cast.gm)
    assert exported(copy) == first
    assert disagreements(copy.campaign) == []


def ids_in(campaign):
    tables = [model.objects.filter(campaign=campaign) for model in list(schema.EXPORTED)[1:]]
    return set(re.findall(ID_PATTERN, str([list(rows.values()) for rows in tables])))


def test_a_copy_shares_no_id_with_its_original_its_file_or_another_copy(played):
    file = exported(played.viewer())
    campaigns = [played.campaign, *(imported(file, played.gm).campaign for _ in range(2))]
    each = [*map(ids_in, campaigns), set(re.findall(ID_PATTERN, file))]
    assert all(len(ids) > 5 for ids in each)
    assert len(set().union(*each)) == sum(map(len, each))


def test_a_copy_keeps_secrets_and_authors_names_but_no_link_to_an_account(played):
    copy = imported(exported(played.viewer()), played.outsider).campaign
    assert [(m.user, m.is_gm) for m in copy.memberships.all()] == [(played.outsider, True)]
    assert list(
        copy.characters.order_by("order").values_list("name", "player", "claimable", "gm_notes")
    ) == [
        ("Akra", None, True, "Is the heir."),
        ("Bram", None, True, ""),
        ("The Stranger", None, False, ""),
    ]
    assert set(copy.events.values_list("author", "confidant")) == {(None, None)}
    assert copy.events.get(text="Zoë’s secret").author_name == "Ann"


def test_a_file_holds_no_password_or_invitation(played):
    file = exported(played.viewer())
    assert played.gm.password not in file
    assert Invitation.objects.get().token not in file


def test_a_player_reclaims_their_character_with_its_prompt_and_private_words(played):
    copy = imported(exported(played.viewer()), played.gm).campaign
    ann = people.add_member(played.ann, copy)
    assert not ann.events().filter(text="Zoë’s secret").exists()
    akra = copy.characters.get(name="Akra")
    people.claim(ann, akra)
    earlier_players.identify(viewer_of(played.gm, copy.id), akra, ann.user_id, is_the_same=True)
    assert ann.events().filter(text="Zoë’s secret").exists()
    actions.perform(ann, [Command("snap_response", str(akra.id), {"response": "blame"})])
    assert readings(View(load(ann.campaign).state, str(akra.id)))["owed"] == ["blame"]
    assert played.readings()["owed"] == ["snap_response"]


def test_undo_and_the_plan_work_in_a_copy(played):
    gm = imported(exported(played.viewer()), played.gm)
    undo.undo(gm, None)
    akra = str(gm.campaign.characters.get(name="Akra").id)
    now = readings(View(load(gm.campaign).state, akra))
    assert (now["trauma"], now["owed"]) == (2, [])
    [event] = staging.fire(gm, gm.campaign.planned_scenes.get(), ask=True)
    assert event.character == gm.campaign.characters.get(name="Bram")
    assert disagreements(gm.campaign) == []


def test_an_export_is_of_one_moment_though_play_goes_on_while_it_streams(played):
    before = exported(played.viewer())
    streaming = exporting.export_campaign(played.viewer())
    undo.undo(played.viewer(), None)
    assert "".join(streaming) == before


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: json.dumps(json.loads(text), indent=4, ensure_ascii=False).encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True, separators=",:").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["indented", "sorted on one line", "notepad", "powershell"],
)
def test_a_file_saved_again_imports_the_same(played, saved):
    file = exported(played.viewer())
    assert exported(imported(saved(file), played.gm)) == file


def test_the_gm_downloads_and_anyone_uploads_and_a_double_click_imports_once(played):
    file = downloaded(Browserless(played.gm), played.url("export"))
    otto = Browserless(played.outsider)
    places = {
        otto.post("/campaigns/import/", {"file": upload(file), "once": "key"}).url for _ in range(2)
    }
    copy = Campaign.objects.get(creator=played.outsider)
    assert places == {copy.get_absolute_url()}
    assert exported(viewer_of(played.outsider, copy.id)) == file


def test_the_commands_keep_the_result_apart_from_the_progress(played, tmp_path):
    out, progress, file = StringIO(), StringIO(), tmp_path / "campaign.json"
    with file.open("w") as saved:
        call_command("export_campaign", str(played.campaign_id), stdout=saved, stderr=progress)
    call_command("import_campaign", file, gm="otto", stdout=out, stderr=progress)
    assert exported(viewer_of(played.outsider, out.getvalue().strip())) == file.read_text()
    total = played.campaign.last_seq
    assert progress.getvalue().splitlines() == [
        f"{verb} {total} of {total} events." for verb in ("Exported", "Imported")
    ]


@pytest.mark.postgres
def test_a_campaign_moves_from_postgresql_to_sqlite_and_back(played, tmp_path):
    file = tmp_path / "campaign.json"
    file.write_text(exported(played.viewer()))
    manage(tmp_path, "migrate")
    manage(tmp_path, "shell", "-c", "User.objects.create_user('gwen')")
    id = manage(tmp_path, "import_campaign", file, "--gm", "gwen").strip()
    from_sqlite = manage(tmp_path, "export_campaign", id)
    assert from_sqlite == file.read_text()
    assert exported(imported(from_sqlite, played.gm)) == from_sqlite
