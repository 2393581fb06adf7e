import json
from copy import deepcopy
from io import BytesIO
from random import Random

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models import F

from campaign.exchange import limits
from campaign.exchange.campaign_file import importing
from campaign.exchange.downloads.players_copy import export_players_copy
from campaign.models import Campaign
from campaign.play import undo
from campaign.store.verifying import disagreements
from campaign.visible import timeline
from campaign.visible.viewer import viewers_of
from mechanics.errors import Refused
from tests.cast import Browserless
from tests.exchange.files import exported, imported, upload


@pytest.fixture
def file(played, monkeypatch):
    """In batches so small that a late fault finds much already saved."""
    monkeypatch.setattr(importing, "_BATCH", 4)
    return json.loads(exported(played.viewer()))


def rows():
    return {each: each.objects.count() for each in apps.get_app_config("campaign").get_models()}


def refusal_of(content, user):
    before = rows()
    with pytest.raises(Refused) as refused:
        imported(content, user)
    assert rows() == before
    return refused.value.reason


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "not JSON"),
        ("name,level\nAkra,3", "not JSON"),
        (b"\x89PNG\r\n\x1a\n", "not JSON"),
        ("[1, 2]", "not a campaign"),
        ('{"events": []}', "not a campaign"),
        ('{"name": "Akra", "items": []}', "a character from Foundry"),
        ('{"frayed": "campaign", "format": 1, oops}', "not valid JSON"),
        ('{"frayed": "campaign", "format": 1}\nExported.', "more text follows its end"),
        ('{"frayed": "campaign", "format": 4, "events": [never read', "newer release"),
        ('{"frayed": "campaign", "format": 1, "events": ' + "[" * 100_000, "20 levels deep"),
        ('{"frayed": "campaign", "events": [{"text": "' + "a" * 4_000_000, "limit of 3 MB"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_no_campaign_file_is_refused_with_the_cause(cast, content, reason):
    assert reason in refusal_of(content, cast.gm)


def test_a_file_cut_anywhere_is_refused_as_cut_short(played):
    text = exported(played.viewer())
    for length in (1, 100, len(text) // 2, len(text) - 4):
        assert "cut short" in refusal_of(text[:length], played.gm)


def test_a_players_copy_is_refused(played):
    file = "".join(export_players_copy(played.viewer(played.ann)))
    assert "Ask the GM for their export" in refusal_of(file, played.ann)


def put(file, path, value):
    *steps, last = path
    for step in steps:
        file = file[step]
    file[last] = value


NOBODY = "12345678-0000-0000-0000-000000000000"


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("campaign", "ruleset"), "chess", "a game that this site does not have"),
        (("campaign", "ruleset"), "strands", "does not have"),
        (("campaign", "name"), "x" * 81, "at most 80 characters"),
        (("campaign", "pitch"), "a\0b", "NUL"),
        (("campaign", "played_on"), "soon", "played on"),
        (("characters", 0, "sheet", "level"), 2, "do not add up to what it says of Akra"),
        (("bonds", 0, "character"), NOBODY, "a character that the file does not have"),
        (("bonds", 0, "caused_by"), 999, "a bond that the file does not have"),
        (("prompts",), [], "do not add up"),
        (("scenes", 0, "action"), "dance", "an action that Bright Future does not have"),
        (("events",), [], "do not add up"),
        (("events", -1, "seq"), 999, "missing or out of order"),
        (("events", -1, "about"), 999, "does not come before it"),
        (("events", -1, "character"), NOBODY, "a character that the file does not have"),
        (("events", -1, "author_character"), NOBODY, "a character that the file does not have"),
        (("events", -1, "planned_scene"), 2, "a scene that the file does not have"),
        (("events", -1, "facts", 0, "data"), {}, "its sentence needs"),
        (("events", -1, "rolls", 0, "dice"), [[20, 21, True, False]], "a face that it does not"),
        (("events", -1, "rolls", 0), {"label": "Save"}, "rolls, number 1, dice"),
        (("events", -1, "changes", 0, "before", "sheet.trauma"), 3, "does not follow"),
        (("events", -1, "changes", 0, "after", "sheet.trauma"), "0", "not of the kind"),
        (("events", -1, "changes", 1, "after", "action"), "dance", "does not have"),
        (("events", -1, "undone"), True, "marked as undone"),
        (("events", -1, "happened_at"), "2026-01-01T12:00", "timezone"),
        (("events", -1, "text"), "x" * 10_001, "at most 10000 characters"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_damaged_file_is_refused_and_leaves_nothing(played, file, path, value, reason):
    put(file, path, value)
    assert reason in refusal_of(file, played.gm)


def paths_in(value, path=()):
    inside = value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list) else inside:
        yield (*path, key)
        yield from paths_in(item, (*path, key))


@pytest.mark.exhaustive
def test_random_damage_is_refused_or_harmless(played, file):
    random = Random(6)
    junk = (None, -1, 0, 2, 10**12, 1.5, True, "", "x", NOBODY, [], [[]], {}, {"a": 1})
    refused = 0
    for path in random.sample(list(paths_in(file)), 120):
        damaged = deepcopy(file)
        put(damaged, path, random.choice(junk))
        try:
            gm = imported(damaged, played.gm)
        except Refused:
            refused += 1
            continue
        assert all(each.game_time for each in timeline.page(gm, timeline.Filters()).events)
        undo.undo(gm, undo.standing_actions(gm.campaign).earliest("seq"))
        assert disagreements(gm.campaign) == []
    assert 60 < refused < 120


def test_a_copy_is_hidden_until_it_is_complete(played, file):
    seen = []

    def look_around(done, total):
        seen.append((Campaign.objects.count(), viewers_of(played.outsider)))

    imported(file, played.outsider, progress=look_around)
    assert seen == [(2, [])] * 3
    assert len(viewers_of(played.outsider)) == 1


def test_what_a_killed_import_left_goes_once_it_has_stood_still(played, file, monkeypatch):
    before = rows()
    with monkeypatch.context() as killed:
        killed.setattr(importing, "_remove", lambda copies: None)
        with pytest.raises(ZeroDivisionError):
            imported(file, played.gm, progress=lambda done, total: 1 / 0)
    importing.remove_abandoned()
    assert Campaign.objects.count() == 2
    Campaign.objects.update(gm_active_at=F("gm_active_at") - importing.ABANDONED_AFTER)
    importing.remove_abandoned()
    assert rows() == before


def test_an_oversized_file_is_refused_by_its_size(cast, tmp_path):
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(limits.CAMPAIGN_FILE + 1)
    with pytest.raises(CommandError, match="larger than the limit of 750 MB"):
        call_command("import_campaign", huge.name, gm="Gwen")


def test_an_oversized_upload_is_refused_unread(cast):
    body = BytesIO(b"never read")
    response = Browserless(cast.gm).post(
        "/campaigns/import/", CONTENT_LENGTH=str(2 * limits.CAMPAIGN_FILE), **{"wsgi.input": body}
    )
    assert (response.status_code, body.tell()) == (413, 0)
    assert "larger than the limit of 750 MB" in response.text


def test_uploads_need_the_csrf_token(cast):
    gm = Browserless(cast.gm)
    for url in ("/campaigns/import/", cast.url("import_characters")):
        assert gm.post(url, {"file": upload("{}")}, HTTP_X_CSRFTOKEN="").status_code == 403


def test_the_page_shows_why_a_file_is_refused(cast):
    response = Browserless(cast.gm).post("/campaigns/import/", {"file": upload('{"frayed": "ca')})
    assert response.status_code == 422
    assert "cut short" in response.text


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["export_campaign", "7"], "no campaign with the id 7"),
        (["import_campaign", "missing.json", "--gm", "Gwen"], "missing.json: No such file"),
        (["import_campaign", "missing.json", "--gm", "Zed"], "no account called “Zed”"),
    ],
)
def test_the_commands_name_what_they_cannot_find(cast, arguments, reason):
    with pytest.raises(CommandError, match=reason):
        call_command(*arguments)
