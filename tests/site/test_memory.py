"""Whatever changes, a worker that remembers draws what one that remembers nothing does."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from campaign.models import Campaign
from campaign.play import campaigns, dates, people, strikes, undo, words
from campaign.store import memory
from mechanics.calendars.starters import LANTERN_YEAR
from mechanics.creation import Newcomer
from tests.cast import narrate
from tests.pictures import portrait
from tests.site.reading import source

TODAYS_GAME = datetime.now(UTC).replace(hour=12, microsecond=0) + timedelta(days=2)


class Evening:
    def __init__(self, cast, monkeypatch):
        self.cast, self.monkeypatch = cast, monkeypatch
        dates.arrange(self.gm, next_session_at=TODAYS_GAME, weeks=1)
        self.let_it_be(TODAYS_GAME + timedelta(hours=5))
        self.secret = narrate(cast, "The butler did it.", audience="gm")
        [self.entry] = words.write(self.ann, words.Writing("Dear diary.", character=cast.akra))
        [self.roll] = cast.do("threat", cast.akra, [5], entry="corpse")
        [self.remark] = words.comment(self.ann, self.roll, "Ouch.")
        words.give_account(self.ann, self.roll, "I looked away.")

    @property
    def gm(self):
        return self.cast.viewer()

    @property
    def ann(self):
        return self.cast.viewer(self.cast.ann)

    def let_it_be(self, moment):
        self.monkeypatch.setattr(timezone, "now", lambda: moment)


CHANGES = {
    "words are changed": lambda e: words.reword(e.ann, e.entry, "", "Dear journal."),
    "words are withdrawn": lambda e: words.reword(e.ann, e.entry, "", ""),
    "words are made private": lambda e: words.make_private(e.ann, e.entry),
    "a secret is revealed": lambda e: words.reveal(e.gm, e.secret),
    "a comment is added": lambda e: words.comment(e.gm, e.roll, "Sorry."),
    "a private one is added": lambda e: words.comment(e.ann, e.roll, "Psst.", audience="player"),
    "a comment is changed": lambda e: words.reword(e.ann, e.remark, "", "Ow."),
    "a roll is flagged": lambda e: words.flag(e.ann, e.roll, "Wrong die."),
    "a roll is struck": lambda e: strikes.strike(e.gm, e.roll, "Wrong die.", {}),
    "a roll is undone": lambda e: undo.undo(e.gm, None),
    "a namesake comes": lambda e: e.cast.add(Newcomer(name="Akra"), e.cast.bob),
    "pronouns are given": lambda e: people.write_about(e.gm, e.cast.akra, pronouns="she/her"),
    "a portrait is given": lambda e: portrait(e.gm, e.cast.akra),
    "a character changes hands": lambda e: people.hand_over(
        e.gm, e.cast.akra, e.cast.bob, claimable=False
    ),
    "a player becomes a GM": lambda e: people.promote(e.gm, e.ann.membership),
    "scores are hidden": lambda e: e.cast.do("set_options", hidden=True),
    "a start date is given": lambda e: campaigns.describe(e.gm, start_date=date(1925, 1, 15)),
    "a calendar is given": lambda e: campaigns.describe(e.gm, calendar=LANTERN_YEAR),
    "the campaign is renamed": lambda e: campaigns.describe(e.gm, name="The Trial"),
    "another takes its name": lambda e: campaigns.begin(e.cast.ann, "The Test", "willpower"),
    "a player is coming": lambda e: dates.answer(e.ann, TODAYS_GAME, "yes"),
    "the GM is gone for hours": lambda e: Campaign.objects.update(
        gm_active_at=TODAYS_GAME - timedelta(hours=2)
    ),
    "the date passes": lambda e: e.let_it_be(TODAYS_GAME + timedelta(hours=7)),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.exhaustive
def test_a_page_is_never_stale(cast, gm, ann, bob, monkeypatch, change):
    evening = Evening(cast, monkeypatch)
    visits = [(client, url) for client in (gm, ann, bob) for url in ("/", cast.url("timeline"))]

    def drawn(client, url):
        cast.campaign.memberships.update(unread=[evening.entry.id.hex, evening.roll.id.hex])
        varying = r'name="(once|csrfmiddlewaretoken)" value="\w+"|<div id="poll".*'
        return re.sub(varying, "", source(client.get(url)))

    before = [drawn(*visit) for visit in visits]
    CHANGES[change](evening)
    warm = [drawn(*visit) for visit in visits]
    assert warm != before
    for visit, page in zip(visits, warm, strict=True):
        memory.forget()
        assert drawn(*visit) == page, visit


def test_a_memory_is_bounded_by_bytes_and_drops_the_oldest():
    drawn_afresh = []

    @memory.remembered(megabytes=1)
    def draw(letter):
        drawn_afresh.append(letter)
        return letter * 400_000

    for letter in "ababcbca":
        draw(letter)
    assert drawn_afresh == list("abca")


def test_an_answer_that_fills_the_memory_stays_until_the_next():
    kept = memory.Memory(megabytes=1)
    kept.keep("large", "its state", 2 * 10**6)
    assert kept.recall("large") == "its state"
    kept.keep("small", "another", 10)
    assert (kept.recall("large"), kept.recall("small")) == (None, "another")
