"""What a page or an action costs grows no faster than its job. Nothing is timed."""

import re
from contextlib import contextmanager
from html import unescape

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext

from campaign.demo import padding
from campaign.models import Event, Membership, User
from campaign.play import actions, words
from campaign.play import pages as world
from campaign.play.ledger import writing
from campaign.store import tones
from campaign.visible import events, inbox, known
from campaign.visible.timeline import Filters, matching
from campaign.web.chronicle import book
from campaign.web.shared.drawing import offers
from campaign.web.world import mentions
from mechanics.actions import Command
from mechanics.analysis.budget import Budget
from mechanics.analysis.odds import odds_of
from mechanics.creation import Newcomer
from mechanics.engine import performing
from mechanics.state import GM, Audience
from mechanics.view import View
from tests.cast import Cast, narrate
from tests.site.reading import IN_DIALOG, quick, source, text

HARMLESS = {"entry": "corpse", "modifier": 20}


def queries(do):
    with CaptureQueriesContext(connection) as made:
        do()
    return len(made)


def calls_to(monkeypatch, module, name):
    made, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: made.append(given) or real(*given))
    return made


@contextmanager
def events_loaded():
    loaded = []

    def note(instance, **_):
        loaded.append(instance)

    post_init.connect(note, Event)
    yield loaded
    post_init.disconnect(note, Event)


def add_players(cast, count):
    for number in range(count):
        user = User.objects.create(username=f"p{number}", folded_name=f"p{number}")
        Membership.objects.create(campaign=cast.campaign, user=user)
        cast.add(Newcomer(name=f"Hero {number}"), user)


def discuss(cast, event, user, remarks, audience=Audience.EVERYONE):
    for remark in remarks:
        words.comment(cast.viewer(user), event, remark, audience=audience)


def link(response, label):
    found = re.search(f'href="([^"]+)">{label}<', source(response))
    return found and unescape(found[1])


@pytest.mark.parametrize("page", [("recap", 1), ("chronicle",)])
def test_the_story_makes_no_more_queries_for_more_characters(cast, ann, page):
    def hurt_everyone():
        party = list(cast.campaign.characters.all())
        cast.do("threat", party, [2] * len(party), entry="seen_attack")
        return queries(lambda: ann.get(cast.url(*page)))

    few = hurt_everyone()
    add_players(cast, 3)
    assert hurt_everyone() == few
    assert re.search(
        "Akra Trauma 5 → 3 .* Hero 2 Trauma 5 → 4", text(ann.get(cast.url("recap", 1)))
    )


def test_a_players_sheet_makes_no_more_queries_for_more_disorders(cast, ann):
    def with_another(kind):
        cast.do("add_disorder", cast.akra, kind=kind.key)
        return queries(lambda: ann.get(cast.url("character", cast.akra)))

    first, second, *_ = View(cast.state, str(cast.akra.id)).gainable_disorders()
    assert with_another(first) == with_another(second)


def test_an_action_makes_no_more_queries_for_more_members(cast):
    def act():
        return queries(lambda: cast.do("threat", cast.akra, [20], **HARMLESS))

    few = act()
    add_players(cast, 3)
    assert act() == few


def test_a_secret_change_is_compared_once_for_players_who_know_the_same(db, monkeypatch):
    cast = Cast.assemble(options={"hidden": True})
    add_players(cast, 3)
    drawn = calls_to(monkeypatch, known, "figures")
    cast.do("threat", cast.akra, [2], entry="seen_attack", audience="gm")
    assert len(drawn) == 2 * len(cast.state.characters)


def test_a_private_request_that_is_cancelled_in_secret_moves_only_its_players_stamp(cast):
    def stamps():
        return dict(cast.campaign.memberships.values_list("user", "stamp"))

    cast.do("threat", cast.bram, ask=True, audience="gm", **HARMLESS)
    before, [request] = stamps(), cast.state.characters[str(cast.bram.id)].prompts
    with writing(cast.viewer()) as ledger:
        ledger.sign(cast.viewer())
        actions.run(ledger, [Command("cancel_prompt", str(cast.bram.id), {"prompt": request.id})])
        ledger.events[0].audience = Audience.GM
    assert {user for user, now in stamps().items() if now != before[user]} == {
        cast.gm.id,
        cast.bob.id,
    }


def test_pages_read_only_the_end_of_a_long_thread(cast, gm, monkeypatch):
    monkeypatch.setattr(events, "PAGE_OF_COMMENTS", events.FEW_COMMENTS)
    monkeypatch.setattr(inbox, "USUAL_ITEMS", events.FEW_COMMENTS)
    event = narrate(cast, "The bell rings.")

    def costs():
        found = []
        for url in ("/", "/inbox/", cast.url("campaign"), event.get_absolute_url()):
            with events_loaded() as loaded:
                size = len(source(gm.get(url)))
            found.append((len(loaded), size // 100))
        return found

    discuss(cast, event, cast.ann, ["Who rang?"] * (events.FEW_COMMENTS + 2))
    costs()
    few = costs()
    discuss(cast, event, cast.ann, ["Who rang?"] * 10)
    costs()
    assert costs() == few


def test_earlier_comments_are_a_tap_away_and_all_are_downloaded(cast, ann, monkeypatch):
    monkeypatch.setattr(events, "PAGE_OF_COMMENTS", 3)
    discuss(cast, narrate(cast, "The bell rings."), cast.bob, (f"Note {n}." for n in range(7)))
    url, pages = cast.url("campaign"), []
    for _ in range(4):
        pages.append("".join(re.findall(r"Note (\d)", text(response := ann.get(url)))))
        url = link(response, "Earlier comments")
    assert (pages, url) == (["23456", "456", "123", "0"], None)
    download = source(ann.get(cast.url("timeline_markdown")))
    assert re.findall(r"Note (\d)", download) == list("0123456")


def test_private_comments_neither_push_others_out_nor_hint_at_themselves(cast, ann):
    event = narrate(cast, "The bell rings.")
    discuss(cast, event, cast.bob, ["Aloud."] * events.FEW_COMMENTS)
    discuss(cast, event, cast.gm, ["Aside."] * (events.FEW_COMMENTS + 2), Audience.GM)
    page = text(ann.get(cast.url("campaign")))
    assert [page.count(each) for each in ("Aloud.", "Aside.", "Earlier")] == [5, 0, 0]


def ask(cast, count):
    asking = (HARMLESS | {"description": f"Sight {number}."} for number in range(count))
    commands = [Command("threat", str(cast.akra.id), each, ask=True) for each in asking]
    actions.perform(cast.viewer(), commands)


def test_pages_show_the_newest_requests_and_lead_to_the_rest(cast, gm, ann):
    ask(cast, 30)
    answer = quick(ann, cast.url("character_action", cast.akra, "threat"), headers=IN_DIALOG)
    pages = [ann.get(url) for url in ("/", cast.url("campaign"), cast.url("world"))]
    for page in (answer, *pages, gm.get(cast.url("screen"))):
        assert len(set(re.findall(r"prompt=([\w-]+)", source(page)))) == offers.MOST_REQUESTS
        assert link(page, "25 older requests") == cast.url("waiting", cast.akra)
    pages = (source(ann.get(cast.url("waiting", cast.akra), {"page": n})) for n in (1, 2))
    listed = (page.partition("<main")[2] for page in pages)
    assert re.findall(r"Sight (\d+)", " ".join(listed)) == [str(n) for n in range(1, 30)]


def test_requests_that_differ_only_in_their_words_are_rehearsed_once(cast, monkeypatch):
    ask(cast, 5)
    rehearsed = calls_to(monkeypatch, performing, "has_lapsed")
    cast.do("threat", cast.bram, [20], **HARMLESS)
    assert len(rehearsed) == 1


def test_odds_rehearse_only_their_own_characters_requests(cast, monkeypatch):
    ask(cast, 1)
    rehearsed = calls_to(monkeypatch, performing, "has_lapsed")
    odds_of(cast.state, GM, Command("threat", str(cast.bram.id), HARMLESS))
    assert not rehearsed
    odds_of(cast.state, GM, Command("threat", str(cast.akra.id), HARMLESS))
    assert rehearsed


def test_waiting_requests_count_against_the_budget_for_odds(cast):
    def spent():
        budget = Budget(1000)
        odds_of(cast.state, GM, Command("threat", str(cast.akra.id), HARMLESS), budget)
        return 1000 - budget.runs

    with_none = spent()
    ask(cast, 30)
    assert spent() > 1.5 * with_none


def test_long_words_fill_a_part_of_the_chronicle_sooner(cast, ann, monkeypatch):
    monkeypatch.setattr(book, "EVENTS_IN_A_PART", 10)
    for number in range(3):
        narrate(cast, f"Night {number}. " + "z" * 4 * book.LETTERS_LIKE_AN_EVENT)
    parts = (text(ann.get(cast.url("chronicle"), {"part": number})) for number in (1, 2))
    assert [re.findall(r"Night (\d)", part) for part in parts] == [["0", "1"], ["2"]]


def test_a_much_mentioned_page_lists_a_few_others_and_leads_to_all(cast, ann, monkeypatch):
    monkeypatch.setattr(mentions, "MOST_PAGES", 2)
    url = world.create(cast.viewer(), world.NewPage("Harbour")).get_absolute_url()
    for number in range(3):
        world.create(cast.viewer(), world.NewPage(f"Pier {number}", text="In the [[Harbour]]."))
    few = ann.get(url)
    every = ann.get(url + link(few, "Every page that mentions it"))
    assert [text(each).count("Pier") for each in (few, every)] == [2, 3]


@pytest.mark.sqlite
def test_a_search_reads_the_text_from_its_index(cast):
    assert "text_in_order" in matching(cast.viewer(cast.ann), Filters(search="zeppelin")).explain()
    with connection.cursor() as cursor:
        indexes = connection.introspection.get_constraints(cursor, "campaign_searchtext")
    assert {"text", "veiled_text"} < set(indexes["text_in_order"]["columns"])


@pytest.mark.sqlite
def test_the_database_does_no_more_for_a_page_of_a_longer_history(cast, gm, ann):
    cast.do("end_session")
    cast.do("start_session")
    party = [cast.akra, cast.bram] * 30
    filler = cast.do("threat", party, [20] * len(party), **HARMLESS)
    oldest = f"{cast.url('timeline')}?before={filler[0].id}"
    shared = ["/", oldest, cast.url("character", cast.akra), cast.url("recap", 1)]
    shared += map(cast.url, ("campaign", "timeline"))
    shared += [f"{cast.url('timeline')}?q={word}" for word in ("zeppelin", "akra")]

    def steps(do):
        hundreds = []
        connection.connection.set_progress_handler(lambda: hundreds.append(1), 100)
        do()
        connection.connection.set_progress_handler(None, 0)
        return len(hundreds)

    def costs():
        found = {"action": steps(lambda: cast.do("threat", cast.akra, [20], **HARMLESS))}
        for client, urls in ((ann, shared), (gm, [*shared, cast.url("screen")])):
            found |= {(client, url): steps(lambda: client.get(url)) for url in urls}  # noqa: B023
        return found

    # An action reads back over so many events to choose its words, and no further.
    padding.repeat(cast.campaign, len(filler), tones.REMEMBERED // len(filler))
    short = costs()
    padding.repeat(cast.campaign, len(filler) + 1, 50)
    grown = {name: (short[name], now) for name, now in costs().items() if now > short[name] + 50}
    assert not grown
