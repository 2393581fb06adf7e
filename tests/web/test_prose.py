"""Scenes and the book are told in prose that follows what happened."""

import re
from collections import Counter
from html import unescape

import pytest

from campaign.models import Event
from campaign.play import page_pictures, pages, planning, showing, staging, strikes, undo, words
from campaign.store import indexes
from campaign.visible.scenes import scenes_of
from campaign.visible.viewer import viewer_of
from mechanics.creation import Newcomer
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.evenings import Evenings
from tests.exchange.files import exported, imported
from tests.pictures import encoded
from tests.site.reading import source, submit, text
from tests.web.test_chronicle import FORMS, read


@pytest.fixture
def agents(db):
    return Cast.assemble("agents")


def told(viewer):
    """Each scene of play, in the words of its passages."""
    events = list(viewer.events().filter(kind="play", undone=False))
    return [
        " ".join(passage.text for passage in (*scene.lines, *scene.aftermath))
        for scene in scenes_of(viewer, events)
    ]


def lose(cast, points, **more):
    return cast.do("lose", cast.bram, source="unnatural", points=points, **more)[0]


def sentences_in_the_chapters(html):
    chapters = "".join(re.findall(r'<section id="chapter-.*?</section>', html, re.DOTALL))
    paragraphs = re.findall(r'<p dir="auto".*?</p>', chapters, re.DOTALL)
    prose = (unescape(re.sub("<.*?>", "", each)) for each in paragraphs)
    return [sentence for each in prose for sentence in re.split(r"(?<=\.) ", each)]


@pytest.mark.parametrize("game", ["agents", "bright-future"])
@pytest.mark.exhaustive
def test_the_book_of_three_game_sessions_says_nothing_twice(db, game):
    cast = Evenings(game, seed=1).play()
    page = source(Browserless(cast.ann).get(cast.url("chronicle")))
    sentences = Counter(sentences_in_the_chapters(page))
    assert len(sentences) > 40
    assert [sentence for sentence, count in sentences.items() if count > 1] == []
    assert not any(re.search(r"\d", sentence) for sentence in sentences)


def test_a_loss_reads_by_its_size_and_by_what_came_before(agents):
    for points in (1, 3, 3, 1):
        lose(agents, points)
    assert [each.partition(" (")[0] for each in told(agents.viewer())] == [
        "Bram is unsettled",
        "Bram is shaken again",
        "It lands where Bram is already sore",
        "Bram flinches",
    ]


def test_an_answer_takes_the_place_of_the_suspense_and_knows_that_the_roll_passed(agents):
    agents.do("sanity", agents.akra, [12], source="unnatural", loss="1/3")
    assert told(agents.viewer()) == [
        "Akra holds, but it will cost them something (1 SAN at stake)."
    ]
    agents.do("take_loss", agents.akra)
    [scene] = told(agents.viewer())
    assert scene.startswith("Akra carries it alone. They hold, but it costs them something (SAN")


def test_a_break_is_the_first_until_one_stands_before_it(agents):
    lose(agents, 5)
    undo.undo(agents.viewer(), None)
    lose(agents, 5)
    agents.do("insanity", agents.bram, response="flee")
    agents.do("calm", agents.bram)
    lose(agents, 5)
    first, _, second = told(agents.viewer())
    assert "For the first time" in first
    assert "Once again" in second


def test_like_outcomes_are_told_together(cast):
    cast.do("threat", [cast.akra, cast.bram], [20, 20], entry="corpse")
    assert told(cast.viewer()) == ["Akra and Bram hold steady."]


def test_wordings_that_were_merged_away_are_used_before_others_are_read_twice(agents):
    everyone = [agents.akra, agents.bram, *(agents.add(Newcomer(name=each)) for each in "CD")]
    for turn in range(8):
        party = [*everyone[turn % 4 :], *everyone[: turn % 4]]
        agents.do("sanity", party, [2] * 4, source="unnatural", loss="0/1")
    wordings = [re.sub(r"\b(Akra|Bram|C|D|and)\b|\W", "", each) for each in told(agents.viewer())]
    assert len(set(wordings)) == 8


def test_a_private_scene_leaves_no_trace_in_later_wordings_even_once_revealed(agents):
    secret = lose(agents, 3, audience="gm")
    lose(agents, 3)
    [public] = told(agents.viewer(agents.ann))
    assert public.startswith("Bram is shaken (")
    words.reveal(agents.viewer(), secret)
    indexes.rebuild(agents.campaign)
    assert told(agents.viewer(agents.ann))[-1] == public


def test_a_wording_outlasts_a_strike_and_an_import(agents):
    first = lose(agents, 3)
    lose(agents, 3)
    before = told(agents.viewer())[-1]
    strikes.strike(agents.viewer(), first, "A slip.", [])
    copy = imported(exported(agents.viewer()), agents.gm)
    viewers = (agents.viewer(), viewer_of(agents.gm, copy.campaign.id))
    assert [told(each)[-1] for each in viewers] == [before, before]


def test_events_from_before_tones_get_them_with_the_indexes(agents):
    lose(agents, 3)
    lose(agents, 3)
    before = told(agents.viewer())
    Event.objects.update(tones=[])
    indexes.rebuild(agents.campaign)
    assert told(agents.viewer()) == before


def test_a_scene_is_found_by_the_words_that_tell_it(agents):
    lose(agents, 1)
    found = Browserless(agents.ann).get(agents.url("timeline") + "?q=unsettled")
    assert "Bram is unsettled" in text(found)


@pytest.mark.parametrize("form", FORMS)
def test_the_book_leaves_the_arithmetic_out_unless_asked(agents, form):
    lose(agents, 1, description="A page of the diary.")
    ann = Browserless(agents.ann)
    bare, full = (read(ann, agents.url(form) + query) for query in ("", "?numbers=1"))
    assert "Bram is unsettled." in bare
    for arithmetic in ("SAN down 1", "A loss with no test", "SAN: 50 to 49"):
        assert [arithmetic in bare, arithmetic in full] == [False, True]


def paragraphs_in_the_book(cast):
    return source(Browserless(cast.ann).get(cast.url("chronicle_markdown"))).split("\n\n")


def test_the_book_tells_a_late_answer_with_its_roll_in_that_characters_own_paragraph(agents):
    both = [agents.bram, agents.akra]
    agents.do("sanity", both, [12, 99], source="unnatural", loss="0/1", description="A hum.")
    agents.do("take_loss", agents.akra)
    paragraphs = paragraphs_in_the_book(agents)
    assert paragraphs[paragraphs.index("A hum.") + 1 :][:2] == [
        "Bram holds steady.",
        "Akra carries it alone. They are unsettled.",
    ]


def test_nothing_slight_is_told_after_a_lost_bond(agents):
    agents.do("sanity", agents.akra, [99], source="unnatural", loss="0/2")
    agents.do("take_loss", agents.akra, [4], bond="Mara")
    paragraphs = paragraphs_in_the_book(agents)
    leaning, loss = paragraphs[: paragraphs.index("## Endings")][-2:]
    assert leaning.endswith("That is enough to keep them whole.")
    assert loss.startswith("What Akra had with Mara is over.")


def test_the_second_of_two_disorders_at_once_is_told_as_another(cast):
    cast.do("threat", cast.akra, [1], entry="tortured")
    cast.do("snap_response", cast.akra, response="bury")
    cast.do("rest", cast.akra)
    cast.do("long_term", cast.akra, issues=["absence", "addiction"], habit="Dice")
    assert "Akra has enough to carry already." in " ".join(told(cast.viewer()))


def test_a_death_has_a_paragraph_of_its_own_with_its_epitaph(cast, ann):
    cast.do("leave_play", cast.bram, fate="dead", epitaph="He was right.")
    [grave] = re.findall('class="book-grave">(.*?)</p>', source(ann.get(cast.url("chronicle"))))
    assert re.fullmatch(r"Bram dies\. \w.*\. “He was right.”", grave)


@pytest.fixture
def letter(cast):
    new = pages.NewPage("The letter", "handout", text="Come to the mill.", audience="gm")
    page = pages.create(cast.viewer(), new)
    page.gm_text = "It is forged."
    page.save()
    return page


@pytest.mark.parametrize("form", FORMS)
def test_a_handout_is_in_the_book_of_those_who_were_shown_it(cast, letter, gm, ann, bob, form):
    def has_it(client, query=""):
        book = read(client, cast.url(form) + query)
        assert "forged" not in book
        return "Come to the mill" in book

    showing.show(cast.viewer(), letter, [cast.ann.id])
    assert [has_it(each, "?copy=mine") for each in (gm, ann, bob)] == [True, True, False]
    assert not has_it(ann)
    showing.show(cast.viewer(), letter)
    assert has_it(bob)
    pages.delete(cast.viewer(), letter)
    assert not has_it(bob)


def test_a_planned_scenes_handout_is_printed_with_its_picture(cast, letter, ann):
    gm = cast.viewer()
    page_pictures.add(gm, letter, [encoded()])
    planning.add(gm, "Post", words=planning.Words("It comes at dawn.", "", letter.id))
    staging.fire(gm, gm.campaign.planned_scenes.get(), ask=False)
    assert "It comes at dawn. The letter Come to the mill." in read(ann, cast.url("chronicle"))
    assert 'src="handout-0.jpg"' in source(ann.get(cast.url("chronicle_epub")))


def test_a_planned_scene_is_headed_by_its_public_title_and_never_by_its_name(cast, gm, ann):
    planning.add(cast.viewer(), "The zeppelin", words=planning.Words("A hum."))
    scene = cast.campaign.planned_scenes.get()
    submit(
        gm,
        f"{cast.url('plan_scene', 'threat')}?scene={scene.id}",
        public_title="Overhead",
        entry="corpse",
    )
    staging.fire(cast.viewer(), scene, ask=True)
    for page in (read(ann, cast.url(name)) for name in ("timeline", "chronicle")):
        assert ["Overhead" in page, "zeppelin" in page] == [True, False]


def test_the_brackets_do_not_repeat_what_a_wording_has_said():
    rules = RULESETS["investigators"]
    bout = rules.sayings.sentence(rules.tellings["bout"], veiled=False)
    assert bout.with_arithmetic("It comes: {entry}.") == "It comes: {entry} (for {span})."
