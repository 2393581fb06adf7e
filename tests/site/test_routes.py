"""Every route has a declared answer for every kind of visitor, and a refusal writes nothing."""

import re
from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from campaign.models import ApiToken, Invitation, Mailbox
from campaign.play import book_links, downtime, letters, pages, safety, sign_in_links, words
from tests.cast import Browserless
from tests.drafts import a_draft
from tests.pictures import illustrate, portrait
from tests.site.reading import IN_DIALOG, quick

OK, LOG_IN = "let in", "sent to log in"
VISITORS = ("anonymous", "outsider", "other player", "owning player", "GM")

ANYONE = (OK, OK, OK, OK, OK)
NOBODY = (404, 404, 404, 404, 404)
USER = (LOG_IN, OK, OK, OK, OK)
SITE_OWNER = (LOG_IN, 403, 403, 403, 403)
MEMBER = (LOG_IN, 404, OK, OK, OK)
ITS_PLAYER_OR_GM = (LOG_IN, 404, 403, OK, OK)
ITS_PLAYER = (LOG_IN, 404, 403, OK, 403)
GM = (LOG_IN, 404, 403, 403, OK)
ITS_AUTHOR = (LOG_IN, 404, 404, 404, OK)

BOTH, GET, POST = ("get", "post"), ("get",), ("post",)


def routes(methods, results, names):
    return dict.fromkeys(names.split(), (methods, results))


DECLARED = {
    **routes(GET, ANYONE, "healthz api:openapi-view api:openapi-json"),
    **routes(BOTH, ANYONE, "login invitation forgot_password reset_password"),
    **routes(POST, ANYONE, "logout"),
    **routes(BOTH, ANYONE, "sign_in"),
    **routes(POST, USER, "another_device"),
    **routes(POST, GM, "invite_now"),
    **routes(GET, GM, "invitation_code"),
    **routes(BOTH, GM, "guest_link"),
    **routes(BOTH, ANYONE, "unsubscribe confirm_email"),
    **routes(BOTH, (403, OK, OK, OK, OK), "sign_up"),
    **routes(BOTH, NOBODY, "become_owner no_api_route api:api-root"),
    **routes(GET, USER, "home poll stream"),
    **routes(BOTH, USER, "account change_email change_password tokens discord_mentions"),
    **routes(BOTH, USER, "new_campaign import_campaign"),
    **routes(POST, USER, "mark_all_read revoke_token"),
    **routes(GET, SITE_OWNER, "all_accounts"),
    **routes(POST, SITE_OWNER, "issue_reset_link back_up_now"),
    **routes(GET, SITE_OWNER, "site disk_use"),
    **routes(BOTH, SITE_OWNER, "site_discord"),
    **routes(POST, SITE_OWNER, "site_discord_register"),
    **routes(POST, (401,) * len(VISITORS), "discord_interactions"),
    **routes(BOTH, USER, "discord_link"),
    **routes(POST, USER, "discord_unlink"),
    **routes(POST, GM, "discord_code discord_unbind"),
    **routes(BOTH, SITE_OWNER, "site_address site_mail site_test_mail download_backup allowance"),
    **routes(GET, USER, "deleted_campaigns"),
    **routes(POST, USER, "recover_campaign"),
    **routes(BOTH, (LOG_IN, 404, 404, 404, 404), "erase_campaign"),
    **routes(GET, GM, "rule_table rule_row paste_rows reset_rows rule_note"),
    **routes(GET, GM, "download_rules upload_rules"),
    **routes(POST, GM, "change_rules"),
    **routes(GET, MEMBER, "campaign scene_details timeline result recap chronicle rules people"),
    **routes(GET, MEMBER, "character character_timeline chart bond character_template"),
    **routes(GET, MEMBER, "picture thumbnail"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "portrait page_pictures edit_picture"),
    **routes(POST, ITS_PLAYER_OR_GM, "put_picture_first remove_picture"),
    **routes(BOTH, GM, "cover"),
    **routes(GET, MEMBER, "export timeline_markdown timeline_csv"),
    **routes(GET, MEMBER, "vault"),
    **routes(GET, USER, "progress"),
    **routes(BOTH, GM, "import_notes"),
    **routes(POST, GM, "confirm_notes"),
    **routes(BOTH, MEMBER, "new_character sketch import_characters event write safety rule_out"),
    **routes(BOTH, MEMBER, "roll_dice"),
    **routes(POST, MEMBER, "claim raise_x_card"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "character_action character_words give_account remove_member"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "character_gear character_skills character_counters"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "character_action_type"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "character_action_ask character_action_odds"),
    **routes(POST, ITS_PLAYER_OR_GM, "character_action_quick"),
    **routes(BOTH, GM, "character_action_choose"),
    **routes(BOTH, GM, "action_ask action_type action_choose action_odds plan_scene scene_odds"),
    **routes(POST, GM, "action_quick play_scene ask_for_scene move_scene"),
    **routes(POST, GM, "step"),
    **routes(BOTH, GM, "calendar calendar_preview remove_calendar"),
    **routes(POST, GM, "move_scene_down copy_scene leave_scene bring_back_scene keep_scenes_words"),
    **routes(BOTH, GM, "plan_words remove_scene scratch_pad"),
    **routes(GET, GM, "played_scene read_scene adventure clues forecast_of"),
    **routes(BOTH, GM, "new_adventure edit_adventure copy_adventure remove_adventure"),
    **routes(BOTH, GM, "paste_scenario accept_scenario transfer_scene"),
    **routes(BOTH, GM, "new_clue edit_clue remove_clue"),
    **routes(POST, GM, "run_adventure hand_out_clue"),
    **routes(GET, MEMBER, "what_we_know"),
    **routes(GET, MEMBER, "bond_map"),
    **routes(POST, GM, "link_all_bonds"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "link_bond"),
    **routes(POST, GM, "link_bond_by_name"),
    **routes(BOTH, GM, "mark_fate"),
    **routes(BOTH, ITS_PLAYER, "flag answer"),
    **routes(BOTH, GM, "write_letter change_letter"),
    **routes(POST, GM, "throw_letter_away publish_chronicle publish_arc revoke_book"),
    **routes(BOTH, (LOG_IN, 404, 404, OK, 403), "reply_to_letter"),
    **routes(GET, MEMBER, "book_links previously cost_card"),
    **routes(POST, MEMBER, "allow_words withhold_words"),
    **routes(GET, ANYONE, "published_book book_picture book_thumbnail"),
    **routes(GET, ANYONE, "feed"),
    **routes(GET, MEMBER, "dates next_date_file"),
    **routes(POST, MEMBER, "answer_date renew_feed revoke_feed"),
    **routes(BOTH, GM, "move_date"),
    **routes(POST, GM, "skip_date put_date_back settle_answer"),
    **routes(GET, USER, "inbox"),
    **routes(GET, ANYONE, "manifest service_worker"),
    **routes(GET, USER, "push_key roll_requests"),
    **routes(POST, USER, "push_on push_off note_tab"),
    **routes(BOTH, MEMBER, "reply"),
    **routes(POST, MEMBER, "dismiss"),
    **routes(GET, ITS_PLAYER_OR_GM, "missed waiting"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "something_else"),
    **routes(BOTH, GM, "question attach identify"),
    **routes(GET, MEMBER, "arc chronicle_epub chronicle_markdown arc_epub arc_markdown"),
    **routes(POST, GM, "star leave_out place_as_usual"),
    **routes(GET, GM, "rule_sentences visions"),
    **routes(BOTH, GM, "edit_visions reveal_visions reveal_all_visions"),
    **routes(POST, GM, "use_visions stop_visions"),
    **routes(POST, MEMBER, "decline_visions accept_visions"),
    **routes(BOTH, GM, "retell_scene rule_sentence rule_book"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "retell_line"),
    **routes(GET, GM, "screen digest plan forecast undo_latest character_undo"),
    **routes(
        BOTH, GM, "action hand_over reword withdraw undo take_back strike promote demote make_owner"
    ),
    **routes(BOTH, GM, "settings next_session change_game delete discord"),
    **routes(POST, GM, "dismiss_flag allow_again remove_note clear_x_card invite revoke"),
    **routes(POST, GM, "view_as stop_viewing_as archive discord_disconnect nudge"),
    **routes(BOTH, (LOG_IN, 404, 404, 404, OK), "reveal make_private"),
    **routes(GET, MEMBER, "world page deleted_pages suggest_names handout"),
    **routes(BOTH, MEMBER, "new_page"),
    **routes(POST, MEMBER, "put_away_handout"),
    **routes(BOTH, ITS_PLAYER_OR_GM, "edit_page delete_page page_version"),
    **routes(GET, ITS_PLAYER_OR_GM, "page_versions"),
    **routes(POST, ITS_PLAYER_OR_GM, "bring_back_page"),
    **routes(BOTH, GM, "show_page share_page erase_page"),
    **routes(BOTH, USER, "own_games"),
    **routes(GET, ITS_AUTHOR, "game_draft download_game"),
    **routes(BOTH, ITS_AUTHOR, "game_details delete_game play_game"),
    **routes(BOTH, ITS_AUTHOR, "new_game_part game_part remove_game_part"),
    **routes(POST, ITS_AUTHOR, "preview_game_part game_part_odds try_game_part raise_game_part"),
    **routes(POST, GM, "edit_game save_game"),
    **routes(BOTH, GM, "retake_game"),
    **routes(BOTH, (401, 404, OK, OK, OK), "api:pages"),
    **routes(GET, (401, 404, OK, OK, OK), "api:page"),
    **routes(BOTH, (401, OK, OK, OK, OK), "api:campaigns"),
    **routes(BOTH, (401, 404, OK, OK, OK), "api:characters"),
    **routes(GET, (401, 404, OK, OK, OK), "api:character api:clocks api:events"),
    **routes(POST, (401, 404, 403, OK, OK), "api:character_action"),
    **routes(POST, (401, 404, 403, 403, OK), "api:campaign_action"),
    **routes(POST, (401, 404, OK, OK, OK), "api:line"),
    **routes(GET, GM, "preview_line compare_skills"),
    **routes(POST, GM, "send_line pin_page unpin_page came_up"),
    **routes(BOTH, GM, "trigger"),
}

BODIES = {"api:campaigns": {"name": "X", "ruleset": "strands"}, "api:characters": {"name": "X"}}
BODIES["api:line"] = {"line": "2d6"}
BODIES["api:pages"] = {"name": "X"}


def walk(resolver=None, namespace="", pattern=""):
    """Each route's name, and the names of its arguments."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from walk(entry, inner, pattern + str(entry.pattern))
        else:
            yield f"{namespace}{entry.name}", re.findall(r"(\w+)>", pattern + str(entry.pattern))


ROUTES = dict(walk())


def test_every_route_is_declared():
    assert len(ROUTES) > 70
    assert set(ROUTES) == set(DECLARED)


def url_of(name, cast):
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", description="A sight.")
    [secret] = words.write(cast.viewer(), words.Writing("Hush.", audience="gm"))
    if name == "answer":
        [roll] = downtime.ask(cast.viewer(), "Who did you call?", cast.akra)
    safety.add_note(cast.viewer(), "line", "Spiders")
    campaign, invitation = cast.campaign, Invitation.objects.create(campaign=cast.campaign)
    adventure = campaign.adventures.create(order=1, title="The mill")
    scene = adventure.scenes.create(campaign=campaign, order=1, action="rest", audience="everyone")
    clue = scene.clues.create(campaign=campaign, adventure=adventure, order=1, text="A wet boot.")
    values = {
        "campaign_id": campaign.id,
        "character_id": cast.akra.id,
        "id": cast.akra.id if name in ("api:character", "api:character_action") else campaign.id,
        "key": "check" if "character" in name or "scene" in name else "wait",
        "event_id": (secret if name in ("reveal", "make_private") else roll).id,
        "submission_id": roll.submission_id,
        "bond_id": cast.akra.bonds.get().id,
        "member_id": campaign.memberships.get(user=cast.ann).id,
        "note_id": campaign.safety_notes.get().id,
        "adventure_id": adventure.id,
        "scene_id": scene.id,
        "clue_id": clue.id,
        "subject_id": secret.id,
        "invitation_id": invitation.id,
        "token": invitation.token,
        "token_id": uuid4(),
        "user_id": cast.ann.id,
        "mailbox_id": Mailbox.objects.create(user=cast.ann).id,
        "uidb64": "MQ",
        "name": "frayed-21000101-000000",
        "number": 1,
        "day": "2100-01-08",
        "picture_id": portrait(cast.viewer(), cast.akra),
    }
    if name in ("rule_table", "rule_row", "paste_rows", "reset_rows", "rule_note"):
        values["key"] = "threats"
    if name == "rule_sentence":
        return cast.url(name) + "?name=held"
    if "letter" in name:
        letter = letters.Letter(cast.akra.bonds.get(), "A note", "Call me.")
        letters.send_later(cast.viewer(), letter, datetime(2100, 1, 1, tzinfo=UTC))
        values["letter_id"] = campaign.timed_letters.get().id
        values["event_id"] = letters.send(cast.viewer(), letter)[0].id
    if "book" in name or "link_id" in ROUTES[name]:
        link = book_links.publish(cast.viewer())
        values |= {"link_id": link.id, "token": link.token}
    if "disorder_id" in ROUTES[name]:
        cast.do("add_disorder", cast.akra, kind="addiction")
        values["disorder_id"] = cast.akra.disorders.get().id
    if name == "cost_card":
        cast.do("threat", cast.akra, [3], entry="corpse")
    if name == "sign_in":
        return sign_in_links.for_own_device(cast.ann)
    if name == "feed":
        campaign.memberships.filter(user=cast.ann).update(calendar_token=values["token"])
    if "page_id" in ROUTES[name] or name == "api:page":
        page = pages.create(cast.viewer(cast.ann), pages.NewPage("The mill"))
        values |= {"id": page.id, "page_id": page.id, "version_id": page.versions.get().id}
        if "picture_id" in ROUTES[name]:
            values["picture_id"] = illustrate(cast.viewer(cast.ann), page)
        if name == "erase_page":
            pages.delete(cast.viewer(), page)
    if "draft_id" in ROUTES[name] or name in ("save_game", "retake_game"):
        draft = a_draft(cast.gm, campaign)
        part_id = draft.content["actions"][0]["id"]
        values |= {"draft_id": draft.id, "kind": "actions", "part_id": part_id}
    return reverse(name, kwargs={argument: values[argument] for argument in ROUTES[name]})


def verdict(response, htmx):
    to_login = response.get("Location", "").startswith("/accounts/login/?next=")
    if to_login or (htmx and response.status_code == 401 and not response.content):
        return LOG_IN
    return OK if response.status_code in (200, 204, 302, 400, 422) else response.status_code


@pytest.mark.parametrize("name", DECLARED)
def test_a_route_answers_each_visitor_as_declared(cast, settings, name):
    settings.SENDS_MAIL = True
    url, (methods, expected) = url_of(name, cast), DECLARED[name]
    users = (None, cast.outsider, cast.bob, cast.ann, cast.gm)
    for visitor, user, result in zip(VISITORS, users, expected, strict=True):
        token = ApiToken.objects.issue(user, "A bot") if user and "api:" in name else None
        for method, htmx in ((m, h) for m in methods for h in (False, True)):
            client = Browserless(user)
            headers = (IN_DIALOG if htmx else {}) | (
                {"Authorization": f"Bearer {token}"} if token else {}
            )
            body = {"data": BODIES.get(name, {})}
            if "api:" in name and method == "post":
                body["content_type"] = "application/json"
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                response = getattr(client, method)(url, headers=headers, **body)
                transaction.set_rollback(True)
            assert verdict(response, htmx) == result, (visitor, method, htmx)
            writes = [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]
            assert result == OK or [sql for sql in writes if "apitoken" not in sql] == []


def test_a_player_cannot_start_the_gms_actions_even_for_their_own_character(cast, ann):
    url = cast.url("character_action", cast.akra, "recover")
    assert ann.get(url).status_code == 403
    assert quick(ann, url, '{"aspect": "trauma", "points": 1}').status_code == 403


def test_a_post_without_its_csrf_token_is_refused(cast, gm):
    response = gm.post(
        cast.url("action_quick", "wait"), {"inputs": '{"minutes": 5}'}, HTTP_X_CSRFTOKEN=""
    )
    assert (response.status_code, cast.campaign.clock) == (403, 0)
