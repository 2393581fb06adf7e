import json
import re
from typing import get_args

import pytest
from django.urls import reverse

from campaign import games
from campaign.models import Campaign, Event, GameDraft
from campaign.play import game_drafts, rules
from campaign.web.game_editor import drafts, effects
from campaign.web.game_editor.kinds import key_for
from mechanics.custom import schema
from mechanics.custom.files import read_game
from mechanics.custom.starters import STARTERS
from mechanics.formats.rules_file import Rules
from tests.cast import Browserless, Cast
from tests.drafts import Editor, a_draft, part_urls, shown_in
from tests.site.reading import form_in, source, submit, text


@pytest.fixture
def editor(gm):
    editor = Editor(gm)
    editor.stress = editor.add("scores", "Stress")
    editor.check = editor.add("actions", "Fear check")
    return editor


def message_at(response, name):
    found = re.search(rf'id="id_{name}_error"[^>]*>([^<]*)', source(response))
    return found and found[1]


def opened_from(cast):
    gm = Browserless(cast.gm)
    assert cast.url("edit_game") in source(gm.get(cast.url("rules")))
    gm.post(cast.url("edit_game"))
    return gm, GameDraft.objects.get()


def resend(client, url, **typed):
    return client.post(url, shown_in(client.get(url)) | typed)


@pytest.mark.parametrize("key", STARTERS)
def test_a_starter_opens_in_the_editor_and_saves_unchanged(db, key):
    cast = Cast.assemble(key)
    gm, draft = opened_from(cast)
    for url in (*part_urls(draft), reverse("game_details", args=[draft.id])):
        page = gm.get(url)
        assert "aria-invalid" not in source(page)
        assert "details" in url or ("In plain words" in text(page) and "Robin" in text(page))
        assert gm.post(url, shown_in(page)).status_code == 302
        assert "details" in url or gm.post(f"{url}try/", shown_in(page)).status_code == 200
    assert read_game(gm.get(reverse("download_game", args=[draft.id])).content) == STARTERS[key]
    assert "already plays by these rules" in text(gm.post(cast.url("save_game"), follow=True))


def test_every_verb_of_the_schema_can_be_chosen():
    game = drafts.content_of(STARTERS["stress-and-panic"])
    offered = effects.happenings(game, {"inputs": [{"key": "who", "kind": "bond"}]})
    assert {effects.as_stored({"do": each.value})["do"] for each in offered} == set(
        get_args(schema.Verb)
    )


def test_a_new_check_has_its_words_and_odds_at_once(editor, gm):
    page = text(gm.get(editor.check))
    assert "Failure, otherwise. Stress goes up by 1." in page
    assert "58% Success" in page.replace("58.3%", "58%")


def test_words_and_odds_follow_what_is_typed_and_save_nothing(editor):
    before = editor.draft.content
    typed = {"roll": "d4 + stress", "outcomes-0-when": "total > 5", "sample-stress": "2"}
    page = text(editor.send(editor.check, typed, "odds/"))
    assert "Roll 1d4 + Stress." in page
    assert "25% Success" in page
    assert editor.draft.content == before


def test_trying_a_rule_wears_the_sample_down_and_touches_no_campaign(editor):
    editor.add("thresholds", "Snap")
    events = Event.objects.count()
    typed = {"outcomes-0-when": "total > 12", "outcomes-1-effects-0-amount": "3"}
    assert form_in(editor.send(editor.check, typed, "try/"))["sample-stress"] == ["3"]
    assert "Snap" in text(editor.send(editor.check, typed | {"sample-stress": "8"}, "try/"))
    assert Event.objects.count() == events


def test_odds_that_would_take_too_long_say_so(editor):
    editor.send(editor.stress, {"high": "999"})
    for _ in range(3):
        editor.send(editor.check, {"add": "effects"})
    typed = {f"effects-{number}-amount": "d100" for number in range(3)}
    assert "too many outcomes" in text(editor.send(editor.check, typed, "odds/"))


def test_a_mistake_is_kept_and_named_at_its_field(editor, gm):
    page = editor.send(editor.check, {"roll": "2d6 + nerve"})
    assert "There is no score called “nerve”" in message_at(page, "roll")
    assert shown_in(gm.get(editor.check))["roll"] == ["2d6 + nerve"]
    assert f"{editor.check}#id_roll" in source(gm.get(editor.url))
    assert "not finished" in text(gm.get(f"{editor.url}play/", follow=True))
    assert "Stress runs from 0 to 10" in text(gm.get(editor.stress))


def test_a_gap_and_an_overlap_are_named_at_their_entries(editor):
    page = editor.send(editor.add("tables", "Panic"), {"rows-0-high": "2", "rows-3-low": "6"})
    assert "overlaps" in message_at(page, "rows-1-low")
    assert "no entry has 4 to 5" in message_at(page, "rows-3-low")


def test_thresholds_that_set_each_other_off_are_named_at_their_effects(editor):
    editor.add("scores", "Dread")
    one, other = editor.add("thresholds", "One"), editor.add("thresholds", "Other")
    for url, score, target in ((one, "stress", "dread"), (other, "dread", "stress")):
        editor.send(url, {"add": "effects"})
        page = editor.send(url, {"score": score, "effects-0-do": f"add+{target}"})
    assert "could set each other off for ever" in message_at(page, "effects")


def test_a_rule_whose_score_is_removed_says_so_and_can_still_be_saved(editor, gm):
    editor.add("scores", "Dread")
    gm.post(f"{editor.stress}remove/")
    page = editor.send(editor.check, {"label": "Renamed"})
    assert "no score called “stress”" in message_at(page, "outcomes-1-effects-0-do")
    assert editor.draft.content["actions"][0]["label"] == "Renamed"


def test_rows_are_added_moved_and_removed_with_what_was_typed(editor):
    def outcomes():
        return [each.get("label") for each in editor.draft.content["actions"][0]["outcomes"]]

    page = editor.send(editor.check, {"add": "outcomes", "outcomes-0-label": "Calm"})
    assert outcomes() == ["Calm", None, "Failure"]
    assert "aria-invalid" not in source(page)
    editor.send(editor.check, {"raise": "outcomes-1", "outcomes-1-label": "Triumph"})
    assert outcomes() == ["Triumph", "Calm", "Failure"]
    editor.send(editor.check, {"remove": "outcomes-1", "outcomes-1-when": "x" * 300})
    assert outcomes() == ["Triumph", "Failure"]


def test_an_amount_does_not_follow_an_effect_to_another_meaning(editor):
    editor.add("tables", "Panic")
    page = editor.send(editor.check, {"outcomes-1-effects-0-do": "table+panic"})
    assert "Roll on the table “Panic”" in text(page)
    page = editor.send(editor.check, {"outcomes-1-effects-0-table": "nerve"})
    assert "no score called “nerve”" in message_at(page, "outcomes-1-effects-0-table")


def test_a_question_gets_a_short_name_that_formulas_can_use(editor):
    editor.send(editor.check, {"add": "inputs"})
    typed = {"inputs-0-label": "Difficulty", "outcomes-0-when": "total >= difficulty"}
    assert "if the total is at least Difficulty" in text(editor.send(editor.check, typed))


@pytest.mark.parametrize(
    ("label", "key"),
    [
        ("Fear check", "fear_check"),
        ("Énergie", "energie"),
        ("Stress", "stress_2"),
        ("Total", "total_2"),
        ("d6", "d6_2"),
        ("恐怖", "my"),
        ("Model citizen", "my_model_citizen"),
    ],
)
def test_a_short_name_is_made_from_any_name(label, key):
    assert key_for(label, {"stress"}) == key


@pytest.mark.parametrize(
    ("pasted", "rows"),
    [
        ("Run\n\n2 steps back", [(1, None, "Run"), (2, None, "2 steps back")]),
        ("01–50 Run\r\n51-00. Hide", [(1, 50, "Run"), (51, 100, "Hide")]),
    ],
)
def test_a_table_can_be_pasted(editor, pasted, rows):
    editor.send(editor.add("tables", "Panic"), {"pasted": pasted})
    [table] = drafts.game_in(editor.draft.content).tables
    assert [(row.low, row.high, row.text) for row in table.rows] == rows


def test_the_longest_table_can_be_saved(editor):
    url, draft = editor.add("tables", "Panic"), editor.draft
    stress = [{"do": "add", "target": "stress", "amount": "1"}] * 2
    draft.content["tables"][0]["rows"] = [{"low": n, "effects": stress} for n in range(1, 101)]
    draft.save()
    assert resend(editor.client, url, label="Long").status_code == 302
    assert editor.draft.content["tables"][0]["label"] == "Long"


def test_another_tabs_save_is_not_replaced_without_a_word(editor, gm):
    stale = shown_in(gm.get(editor.check)) | {"roll": "d20"}
    editor.send(editor.check, {"roll": "3d6"})
    refused = gm.post(editor.check, stale)
    assert "changed while you had it open" in text(refused)
    assert editor.draft.content["actions"][0]["roll"] == "3d6"
    gm.post(editor.check, shown_in(refused))
    assert editor.draft.content["actions"][0]["roll"] == "d20"


def test_a_form_sent_twice_acts_once(editor, gm):
    row = shown_in(gm.get(editor.check)) | {"add": "outcomes"}
    for _ in range(2):
        assert gm.post(editor.check, row).status_code == 302
        gm.post(f"{editor.url}scores/new/", {"label": "Grit", "once": "same"})
        gm.post(reverse("own_games"), {"name": "Twice", "start": "nothing", "once": "same"})
    content = editor.draft.content
    assert (len(content["actions"][0]["outcomes"]), len(content["scores"])) == (3, 2)
    assert GameDraft.objects.count() == 2


def test_what_is_past_a_limit_is_refused(editor, gm, monkeypatch):
    monkeypatch.setattr(game_drafts, "MOST_DRAFTS", 1)
    assert "Delete one first" in text(submit(gm, reverse("own_games"), name="Another"))
    for number in range(20):
        added = gm.post(f"{editor.url}scores/new/", {"label": f"Score {number}"})
    assert "20 scores at most" in text(added)
    assert editor.send(editor.check, {"outcomes": "1000000"}).status_code == 422
    table = editor.add("tables", "Panic")
    assert "100 entries at most" in text(editor.send(table, {"pasted": "Run\n" * 101}))
    monkeypatch.setattr(game_drafts, "MOST_BYTES", len(json.dumps(editor.draft.content)) + 100)
    refused = editor.send(editor.check, {"summary": "x" * 500})
    assert "KB at most" in text(refused)
    assert shown_in(refused)["summary"] == ["x" * 500]
    assert "summary" not in editor.draft.content["actions"][0]


def test_names_stay_text(editor, gm):
    markup = "<script>{0}</script>"
    editor.send(editor.stress, {"label": markup})
    pages = [gm.get(url) for url in (editor.url, editor.stress, editor.check)]
    for page in (*pages, editor.send(editor.check, to="try/")):
        assert markup in text(page)
        assert markup not in source(page)


def test_a_draft_is_not_even_another_gms_to_see(cast, ann):
    cast.campaign.memberships.update(is_gm=True)
    draft = a_draft(cast.gm, cast.campaign)
    assert ann.get(reverse("game_draft", args=[draft.id])).status_code == 404
    assert ann.post(cast.url("save_game")).status_code == 404
    assert str(draft) not in text(ann.get(reverse("own_games"))).partition("Start from")[0]


def test_a_draft_begins_a_campaign_and_goes_on_as_its_draft(editor, gm):
    submit(gm, f"{editor.url}play/", name="The Cellar")
    campaign = Campaign.objects.get(name="The Cellar")
    assert games.rules_of(campaign).actions["fear_check"].label == "Fear check"
    assert gm.post(reverse("edit_game", args=[campaign.id])).url == editor.url


def test_a_change_reaches_the_campaign_only_through_its_preview(db):
    cast = Cast.assemble("stress-and-trauma", sheet={"stress": 7})
    gm, draft = opened_from(cast)
    stress, overview = part_urls(draft)[0], reverse("game_draft", args=[draft.id])
    resend(gm, stress, high="5")
    assert "so it is never 9" in text(gm.get(overview))
    [threshold] = [url for url in part_urls(draft) if "/thresholds/" in url]
    resend(gm, threshold, value="6")
    preview = gm.post(cast.url("save_game"))
    assert "Akra" in text(preview)
    assert cast.readings()["stress"] == 7
    gm.post(cast.url("change_rules"), form_in(preview))
    assert cast.readings()["stress"] == 5
    resend(gm, stress, high="6")
    assert "outside this draft" not in text(gm.get(overview))


def test_a_draft_says_when_it_would_replace_someone_elses_change(db):
    cast = Cast.assemble("madness")
    gm, draft = opened_from(cast)
    theirs = STARTERS["madness"].model_copy(update={"name": "Theirs"})
    rules.change(cast.viewer(), Rules(game=theirs))
    for page in (gm.post(cast.url("save_game")), gm.get(reverse("game_draft", args=[draft.id]))):
        assert "outside this draft" in text(page)
    gm.post(cast.url("retake_game"))
    assert drafts.game_in(GameDraft.objects.get().content) == theirs


def test_a_game_written_in_python_does_not_open_in_the_editor(cast, gm):
    assert cast.url("edit_game") not in source(gm.get(cast.url("rules")))
    assert "can have house rules" in text(gm.post(cast.url("edit_game")))
