"""Paired campaigns in which Ann, or Bob, reads the same words: in one, the other reads others."""

import pytest
from django.utils import timezone

from campaign.play import pages, planning, showing, staging, strikes, undo, visions, words
from mechanics.actions import Command
from tests.api.bot import Bot
from tests.cast import Browserless, Cast, narrate, rolled_back
from tests.mail.postbox import news_in_words
from tests.push.service import push_in_words
from tests.site.reading import crawl, source
from tests.site.test_secrets import NOW, anonymised

TRUTH = "The ferry is empty, @Bob. It came from [[The quay]].[^1]\n\n[^1]: At dusk."
VISION = "A zeppelin hangs over [[The mill|the roofs]], @Ann, and [[The hangar]].[^a]\n\n[^a]: Low."
SEARCHES = ("zeppelin", "ferry", "zeppelin+gwen", "ferry+gwen", "%22hangs+over%22", "crossing")


class Telling:
    """How a campaign's texts are told: what is there, and what Akra sees if that is different."""

    def __init__(self, cast, reader, there, akras):
        self.cast, self.gm, self.reader, self.there = cast, cast.viewer(), reader, there
        self.visions = {str(cast.akra.id): akras} if akras else {}

    def narrate(self, **more):
        return narrate(self.cast, self.there, visions=self.visions, **more)

    def vary(self, subject):
        visions.write(self.gm, subject, self.visions)
        return subject

    def handout(self):
        new = pages.NewPage("The log", "handout", text=self.there, audience="gm")
        return self.vary(pages.create(self.gm, new))

    def scene(self, handout=None):
        threat = Command("threat", str(self.cast.akra.id), {"entry": "corpse"})
        text = planning.Words(self.there, "", handout and handout.id, "The crossing")
        planning.add(self.gm, "A scene", [threat], text)
        return self.vary(self.gm.campaign.planned_scenes.last())


def narration(telling):
    cast = telling.cast
    event = telling.narrate(title="The crossing")
    yield
    yield words.comment(cast.viewer(cast.bob), event, "I look again.")
    yield words.reword(telling.gm, event, "The night crossing", telling.there)
    yield telling.narrate(audience="player", character=cast.akra)
    kept_back = telling.narrate(audience="gm")
    yield words.reveal(telling.gm, kept_back)
    yield words.reword(telling.gm, telling.narrate(), "", "")
    yield visions.decline(cast.viewer(cast.ann), declines=True)
    yield visions.switch(telling.gm, in_use=False)
    yield cast.do("end_session", title="One")


def scene_and_handout(telling):
    cast, gm = telling.cast, telling.gm
    handout = telling.handout()
    scene = telling.scene(handout)
    yield
    yield staging.fire(gm, scene, ask=True)
    yield undo.undo(gm, None)
    yield staging.fire(gm, scene, ask=True, again=True)
    [roll] = cast.do("threat", cast.akra, [20], by=cast.ann)
    yield strikes.strike(gm, roll, "A slip.", [])
    yield pages.edit(gm, handout, {"name": "The ship's log"})
    yield showing.show(gm, handout, on_screens=True)
    yield cast.do("end_session", title="One")


def edits(telling):
    """What is there changes under a vision unseen, and a vision changes as any text does."""
    event, handout = telling.narrate(), telling.handout()
    yield showing.show(telling.gm, handout)
    if telling.visions and telling.reader == "ann":
        yield words.reword(telling.gm, event, "", "The ferry has sunk.")
        yield pages.edit(telling.gm, handout, {"text": "The ferry has sunk."})
    if telling.visions:
        for subject in (event, handout):
            yield visions.write(telling.gm, subject, dict.fromkeys(telling.visions, "It lands."))
    elif telling.reader == "ann":
        yield words.reword(telling.gm, event, "", "It lands.")
        yield pages.edit(telling.gm, handout, {"text": "It lands."})


def afterthought(telling):
    """A version of something that is posted already is, to its reader, an edit."""
    event = narrate(telling.cast, TRUTH)
    yield
    if telling.visions:
        yield telling.vary(event)
    elif telling.there != TRUTH:
        yield words.reword(telling.gm, event, "", telling.there)


PLAYS = (narration, scene_and_handout, edits, afterthought)


def fetched_by(reader, play, there, akras=None):
    with rolled_back():
        cast = Cast.assemble()
        user, gm = getattr(cast, reader), cast.viewer()
        visions.switch(gm, in_use=True)
        for name, audience in (("The quay", "everyone"), ("The mill", "everyone")):
            pages.create(gm, pages.NewPage(name, "place", audience=audience))
        pages.create(gm, pages.NewPage("The hangar", "place", audience="gm"))
        telling, client, bot = Telling(cast, reader, there, akras), Browserless(user), Bot(user)
        polls = [source(client.get("/poll/")) for _ in play(telling)]
        fetched = {"polls": " ".join(dict.fromkeys(polls))}
        fetched |= {"mail": news_in_words(user), "push": push_in_words(user)}
        fetched["inbox"] = source(client.get("/inbox/"))
        fetched |= {url: html for url, (_, html) in crawl(client, skip=("/accounts/",)).items()}
        assert {cast.url("chronicle_epub"), cast.url("export"), cast.url("vault")} <= set(fetched)
        here = f"/campaigns/{cast.campaign_id}"
        in_the_api = [f"{here}/events", f"{here}/pages"]
        for page in cast.campaign.pages.order_by("name"):
            in_the_api.append(f"/pages/{page.id}")
            fetched[f"handout {page.id}"] = source(client.get(cast.url("handout", page)))
        fetched |= {f"api {path}": bot.get(path).text for path in in_the_api}
        for search in SEARCHES:
            for url in (cast.url("timeline"), cast.url("world")):
                fetched[f"{url}?q={search}"] = source(client.get(f"{url}?q={search}"))
    return anonymised(fetched)


def assert_alike(one, other):
    assert list(one) == list(other)
    for url, content in one.items():
        assert content == other[url], url


@pytest.fixture(autouse=True)
def one_moment(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.exhaustive
def test_a_player_cannot_tell_their_version_from_one_that_everyone_got(play):
    misled = fetched_by("ann", play, TRUTH, VISION)
    assert_alike(misled, fetched_by("ann", play, VISION))
    assert not any("is empty, @Bob" in content for content in misled.values())
    words_ = "It lands." if play is edits else "A zeppelin hangs"
    for place in ("/timeline/", "/chronicle/", "api /campaigns/id0/events"):
        assert any(url.endswith(place) and words_ in misled[url] for url in misled), place
    if play is narration:
        assert all("zeppelin" in misled[place] for place in ("mail", "inbox"))
        assert misled["push"]


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.exhaustive
def test_the_other_players_see_no_trace(play):
    beside_a_vision = fetched_by("bob", play, TRUTH, VISION)
    assert_alike(beside_a_vision, fetched_by("bob", play, TRUTH))
    assert "The ferry is empty" in beside_a_vision["/campaigns/id0/chronicle/"]
