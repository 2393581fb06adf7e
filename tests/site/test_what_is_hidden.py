"""Single cases of hidden scores, hidden NPCs, private requests and viewing as a player."""

import re

from campaign.models import Character
from campaign.play import (
    actions,
    people,
    safety,
    undo,
)
from mechanics.creation import Newcomer
from tests.cast import Browserless, Cast
from tests.site.reading import (
    IN_DIALOG,
    ODDS,
    button,
    inputs,
    odds,
    quick,
    source,
    submit,
    text,
)
from tests.site.test_secrets import TOKEN, gm_only, hidden_stability


def test_turning_hidden_stability_off_reveals_the_history_and_its_charts(db):
    cast = Cast.assemble(options={"hidden": True})
    ann = Browserless(cast.ann)
    [event] = cast.do("threat", cast.akra, [9], entry="seen_torture", description="A scream.")

    def timeline_with_dice(query=""):
        urls = (cast.url("timeline") + query, cast.url("scene_details", event))
        return " ".join(text(ann.get(url)) for url in urls)

    assert "A scream." in timeline_with_dice()
    assert not re.search("torture|DC 16|Failure|Trauma down", timeline_with_dice())
    assert (
        "<path"
        not in source(ann.get(cast.url("chart", cast.akra)))
        .partition("<main")[2]
        .partition("</main")[0]
    )

    cast.do("set_options", hidden=False)
    timeline = timeline_with_dice("?q=torture")
    assert all(
        told in timeline for told in ("A scream.", "DC 16", "Failure", "Trauma down 3, to 2")
    )
    assert "The numbers as a table" in text(ann.get(cast.url("chart", cast.akra)))


def test_a_feeling_is_the_one_word_more_and_moves_the_poll_only_when_it_changes(db):
    cast = Cast.assemble(options={"hidden": True, "feeling": True})
    ann, answers = Browserless(cast.ann), []
    for trauma in (4, 3, 2):
        cast.do("edit_sheet", cast.akra, trauma=trauma)
        sheet = text(ann.get(cast.url("character", cast.akra)))
        answers.append((re.search("Steady|Shaken", sheet)[0], source(ann.get("/poll/"))))
    assert [feeling for feeling, _ in answers] == ["Steady", "Steady", "Shaken"]
    assert answers[0][1] == answers[1][1] != answers[2][1]


def test_a_player_who_saves_their_sheet_leaves_hidden_scores_alone(db):
    cast = Cast.assemble(options={"hidden": True}, sheet={"trauma": 2})
    submit(Browserless(cast.ann), cast.url("character_action", cast.akra, "edit_sheet"), str=14)
    assert (cast.state.characters[str(cast.akra.id)].sheet.str, cast.readings()["trauma"]) == (
        14,
        2,
    )


def test_a_hidden_npc_is_not_found_until_it_is_shown(cast, ann):
    [event] = actions.create_characters(cast.viewer(), [Newcomer(name="Shade", hidden=True)])
    npc = Character.objects.get(id=event.character_id)
    assert ann.get(cast.url("character", npc)).status_code == 404
    assert ann.get(cast.url("event", event)).status_code == 404
    cast.do("edit_profile", npc, hidden=False)
    assert "Shade" in text(ann.get(cast.url("character", npc)))


def test_the_database_and_python_agree_on_who_may_read_an_event(db):
    for play, options in ((hidden_stability, {"hidden": True}), (gm_only, {})):
        cast = Cast.assemble(options=options)
        list(play(cast, harsh=True))
        events = list(cast.campaign.events.select_related("character"))
        for viewer in (cast.viewer(cast.ann), cast.viewer(cast.bob)):
            readable = {
                e for e in events if viewer.may_read(e, e.character and e.character.player_id)
            }
            assert set(viewer.events()) == readable < set(events)


def test_viewing_as_a_player_shows_their_pages_and_changes_nothing(cast, gm, ann):
    list(gm_only(cast, harsh=True))
    gm.post(cast.url("view_as", cast.campaign.memberships.get(user=cast.ann)))
    unread = cast.viewer(cast.ann).membership.unread

    def main(client, url):
        """Without the offer of notifications, which is about the reader's own device."""
        html = source(client.get(url)).partition("<main")[2].partition("</main")[0]
        html = re.sub(r'(?s)<section class="panel push-offer.*?</section>', "", html)
        return TOKEN.sub(r"\1", html).split()

    urls = [cast.url("campaign"), cast.url("timeline"), cast.url("character", cast.akra)]
    through_her_eyes = [main(gm, url) for url in urls]
    assert cast.viewer(cast.ann).membership.unread == unread != []
    assert through_her_eyes == [main(ann, url) for url in urls]
    assert gm.get(cast.url("screen")).status_code == 403
    url = cast.url("character_action", cast.akra, "recuperate")
    assert quick(gm, url, '{"trauma": 1}').status_code == 403

    gm.post(cast.url("stop_viewing_as"))
    assert "zeppelin" in text(gm.get(cast.url("timeline")))


def test_ruling_a_threat_out_does_not_tell_a_player_that_it_was_the_one_asked_for(db):
    cast = Cast.assemble(options={"hidden": True})
    ann, url = Browserless(cast.ann), cast.url("character_action", cast.akra, "threat")
    cast.do("threat", cast.akra, ask=True, entry="seen_torture")
    url += f"?prompt={cast.akra.prompts.get().id}"
    safety.rule_out(cast.viewer(cast.bob), ["seen_torture"])
    for response in (quick(ann, url), odds(ann, url)):
        assert re.search("can no longer be rolled|answered or cancelled", text(response))
        assert "torture" not in text(response)


def test_a_private_request_that_lapses_is_not_in_another_players_notice(cast, ann):
    cast.do("threat", cast.bram, ask=True, entry="corpse", audience="player")
    safety.rule_out(cast.viewer(), ["corpse"])
    url = cast.url("character_action", cast.akra, "add_bond")
    notice = quick(ann, url, '{"name": "Home"}', IN_DIALOG)["HX-Trigger"]
    assert not cast.bram.prompts.exists()
    assert ["Home" in notice, "Bram" in notice] == [True, False]


def test_an_npc_who_is_hidden_again_leaves_their_former_players_banner(cast, ann):
    npc = cast.add(Newcomer(name="Shade", npc=True))
    people.hand_over(cast.viewer(), npc, cast.ann, claimable=False)
    undo.undo(cast.viewer(), npc.events.get(action="no_longer_an_npc"))
    cast.do("edit_profile", npc, hidden=True, name="The traitor")
    cast.do("threat", npc, [1], entry="comprehension")
    assert "traitor" not in text(ann.get(cast.url("rules")))


def test_a_comment_on_an_npc_who_has_since_been_hidden_stays_and_tells_nothing(cast, ann):
    npc = cast.add(Newcomer(name="Shade", npc=True))
    arrival = npc.events.get()
    cast.do("edit_profile", npc, hidden=True, name="The traitor")
    submit(ann, cast.url("event", arrival), text="Where did he go?")
    download = source(ann.get(cast.url("timeline_csv")))
    assert ["Where did he go?" in download, "traitor" in download] == [True, False]


def test_with_hidden_scores_a_player_still_gets_the_odds_of_an_open_roll(db):
    cast = Cast.assemble(options={"hidden": True})
    ann = Browserless(cast.ann)
    cast.do("threat", cast.akra, ask=True, entry="corpse")
    check, threat = (cast.url("character_action", cast.akra, key) for key in ("check", "threat"))
    assert "Success: 55%" in text(odds(ann, check, inputs(ability="str", dc=10)))
    assert "%" not in text(odds(ann, threat))


def test_viewing_as_a_player_shows_their_odds_and_a_preview_cannot_write(cast, gm):
    gm.post(cast.url("view_as", cast.campaign.memberships.get(user=cast.ann)))
    url, before = cast.url("character_action", cast.akra, "check"), cast.campaign.revision
    assert "55% Success" in text(odds(gm, url, inputs(ability="str", dc=10)))
    for address, form in (
        (button(url, "quick"), {"inputs": '{"ability": "str", "dc": 10}'}),
        (cast.url("safety"), {"kind": "line", "text": "Spiders"}),
        (cast.url("write"), {"text": "Not hers.", "audience": "everyone"}),
        (cast.url("remove_member", cast.viewer(cast.ann).membership), {}),
    ):
        assert gm.post(address, form, headers=ODDS).status_code == 403
    assert cast.campaign.revision == before
