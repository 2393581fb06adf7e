import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Disorder
from campaign.play import pages, planning, staging, triggers, undo
from campaign.text.phrases import pattern_of
from campaign.text.searching import fold
from campaign.visible.known import known_to
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import source, submit, text

CUE = "Akra's Addiction"
DORMANT = "Not come up for three game sessions"


def afflict(cast, trigger, kind="addiction", **inputs):
    [event] = cast.do("add_disorder", cast.akra, kind=kind, **inputs)
    disorder = Disorder.objects.get(caused_by=event)
    triggers.write(cast.viewer(), disorder, trigger)
    return disorder


def plan(cast, words, notes=""):
    planning.add(cast.viewer(), "The inn", words=planning.Words(words, notes))
    return cast.campaign.planned_scenes.last()


def cues(response):
    """The words of each cue, and the address of its button."""
    lists = "".join(re.findall(r'(?s)<ul class="cues".*?</ul>', response.text))
    return [
        (
            " ".join(unescape(re.sub("<[^>]*>", "", each)).split()),
            unescape("".join(re.findall(r' href="(.*?)"', each))),
        )
        for each in re.findall(r"(?s)<li>.*?</li>", lists)
    ]


def on_screen(cast):
    return cues(Browserless(cast.gm).get(cast.url("screen")))


def sessions_pass(cast, count):
    for _ in range(count):
        cast.do("end_session")
        cast.do("start_session")


@pytest.mark.parametrize(
    ("phrase", "words", "found"),
    [
        ("eels", "An EEL slips by.", True),
        ("the body", "Bodies everywhere.", True),
        ("knife", "Two knives.", True),
        ("café", "At the cafe.", True),
        ("deep water", "The deep\nwater waits.", True),
        ("蜘蛛", "大きな蜘蛛がいる", True),
        ("rat", "A grate, and a rattle.", False),
        ("a.c", "abc", False),
        ("!!", "Stop!!", False),
    ],
)
def test_a_phrase_is_found_as_whole_words_in_either_number(phrase, words, found):
    assert bool(pattern_of([phrase]).search(fold(words))) == found


def test_the_gm_sees_whose_trigger_a_scene_mentions_with_the_games_action(cast, gm):
    disorder = afflict(cast, "")
    plan(cast, "A quiet room.", "Two bottles are under the bed.")
    assert on_screen(cast) == []
    submit(gm, cast.url("trigger", disorder), trigger="gin, a bottle")
    [(words, url)] = on_screen(cast)
    assert words == f"{CUE} (a bottle) Craving: Akra"
    assert url.startswith(cast.url("character_action", cast.akra, "craving"))
    assert cues(gm.get(cast.url("plan"))) == [(f"{CUE} (a bottle)", "")]


def test_a_linked_trigger_follows_its_page_through_renaming_and_into_a_copy(cast, gm):
    inn = pages.create(cast.viewer(), pages.NewPage("The Swan", other_names="The Mucky Duck"))
    afflict(cast, "[[The Swan]]")
    plan(cast, "You reach [[The Mucky Duck|a low house]].")
    assert on_screen(cast)[0][0].startswith(f"{CUE} (The Swan)")
    copy = imported(exported(cast.viewer()), cast.gm)
    [(words, _)] = cues(gm.get(f"/campaigns/{copy.campaign.id}/screen/"))
    assert words.startswith(f"{CUE} (The Swan)")
    pages.edit(cast.viewer(), inn, {"name": "The Heron", "other_names": ""})
    assert on_screen(cast)[0][0].startswith(f"{CUE} (The Heron)")
    assert len(cues(gm.get(cast.url("screen"), {"page": inn.id}))) == 2


def test_improvised_narration_sets_a_trigger_off_until_it_is_followed(cast):
    afflict(cast, "gin")
    narrate(cast, "She pours the gin.")
    assert len(on_screen(cast)) == 1
    narrate(cast, "Morning comes.")
    assert on_screen(cast) == []


def test_a_disorder_that_is_undone_or_cured_sets_nothing_off(cast):
    plan(cast, "Gin.")
    afflict(cast, "gin")
    undo.undo(cast.viewer(), None)
    assert on_screen(cast) == []
    afflict(cast, "gin")
    cast.do("cure", cast.akra, disorder="addiction")
    assert on_screen(cast) == []
    undo.undo(cast.viewer(), None)
    assert len(on_screen(cast)) == 1


@pytest.mark.parametrize("game", RULESETS)
def test_every_game_has_an_action_for_a_trigger(db, game):
    cast = Cast.assemble(game)
    kinds = cast.state.ruleset.disorder_kinds(known_to(cast.viewer()).view.of(str(cast.akra.id)))
    afflict(cast, "gin", kinds[0].key, name="Dread")
    plan(cast, "Gin.")
    [(_, url)] = on_screen(cast)
    assert "Who can read it" in text(Browserless(cast.gm).get(url))


def test_an_episode_opens_on_the_very_disorder_that_was_triggered(db):
    cast = Cast.assemble("agents")
    gm = Browserless(cast.gm)
    afflict(cast, "", "custom", name="Counting")
    afflict(cast, "gin", "custom", name="Thirst")
    plan(cast, "Gin.")
    [(_, url)] = on_screen(cast)
    submit(gm, url)
    [episode] = cast.campaign.events.filter(action="episode")
    assert "(Thirst)" in text(gm.get(cast.url("event", episode)))


def test_a_trigger_is_mentioned_after_three_whole_game_sessions_without_it(cast, gm):
    disorder = afflict(cast, "gin")
    sessions_pass(cast, 3)
    assert DORMANT not in text(gm.get(cast.url("screen")))
    sessions_pass(cast, 1)
    assert DORMANT in text(gm.get(cast.url("screen")))
    gm.post(cast.url("came_up", disorder))
    assert DORMANT not in text(gm.get(cast.url("screen")))


@pytest.mark.parametrize(
    "come_up",
    [
        lambda cast: narrate(cast, "She pours the gin."),
        lambda cast: staging.fire(cast.viewer(), plan(cast, "A room.", "Gin."), ask=False),
        lambda cast: cast.do("craving", cast.akra, [20], can_feed=True),
    ],
)
def test_the_history_shows_that_a_trigger_came_up(cast, gm, come_up):
    afflict(cast, "gin")
    sessions_pass(cast, 4)
    come_up(cast)
    assert DORMANT not in text(gm.get(cast.url("screen")))
    sessions_pass(cast, 4)
    assert DORMANT in text(gm.get(cast.url("screen")))


def test_a_trigger_past_its_limit_is_refused_and_a_player_reads_none(cast, gm, ann):
    disorder = afflict(cast, "gin")
    assert "300" in text(submit(gm, cast.url("trigger", disorder), trigger="x" * 301))
    assert "Trigger gin" in text(gm.get(cast.url("character", cast.akra)))
    assert "trigger" not in source(ann.get(cast.url("character", cast.akra))).replace(
        "-trigger", ""
    )


def test_more_triggers_and_scenes_cost_no_more_queries(cast, gm):
    def queries_with_another(name):
        pages.create(cast.viewer(), pages.NewPage(name))
        afflict(cast, f"gin, [[{name}]]", "custom_minor", name=name)
        plan(cast, f"At [[{name}]].")
        sessions_pass(cast, 4)
        gm.get(cast.url("screen"))
        with CaptureQueriesContext(connection) as queries:
            assert DORMANT in text(gm.get(cast.url("screen")))
        return len(queries)

    counts = [queries_with_another(name) for name in ("The Swan", "The Heron", "The Crane")]
    assert counts[1] == counts[2]
