"""Paired campaigns that differ only in the world's secrets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.play import campaigns, pages, people, showing, words
from campaign.play.pages import NewPage
from mechanics.creation import Newcomer
from tests.api.bot import Bot, answer
from tests.cast import Browserless, Cast, narrate, rolled_back
from tests.discord.overheard import Overheard
from tests.pictures import illustrate
from tests.site.reading import crawl, source, submit
from tests.site.submitting import answers_to_submissions
from tests.site.test_secrets import NOW, anonymised


def play(cast, secrets):
    """Yields whether each step is one that both campaigns take."""
    gm, ann, bob = (cast.viewer(user) for user in (cast.gm, cast.ann, cast.bob))
    stranger = "[[Zeppelin pilot|a stranger]]" if secrets else "a stranger"
    if secrets:
        pages.create(gm, NewPage("Zeppelin pilot", text="At the [[Mill]].", audience="gm"))
        pages.create(gm, NewPage("Vault", "place", "Zeppelin hangar", audience="gm"))
        pages.create(bob, NewPage("Zeppelin log", text="[[Mill]]", audience="gm"))
        pages.delete(gm, pages.create(gm, NewPage("Zeppelin shed", audience="gm")))
        letter = pages.create(gm, NewPage("Zeppelin letter", text="[[Mill]]", audience="gm"))
        showing.show(gm, letter, [cast.bob.id], on_screens=True)
        cast.add(Newcomer(name="Zeppelin", hidden=True, biography="From the [[Mill]]."))
        narrate(cast, "A zeppelin over the [[Mill]].", audience="gm")
        yield False
    yield words.write(ann, words.Writing("Is there a [[Vault]], a [[Zeppelin]] or a [[Traitor]]?"))
    name = "Traitor" if secrets else "Mill"
    mill = pages.create(gm, NewPage(name, "place", text="Zeppelin" * secrets, audience="gm"))
    pages.edit(gm, mill, {"name": "Mill", "text": f"Home of [[Akra]] and {stranger}."})
    yield showing.show(gm, mill, on_screens=True)
    yield narrate(cast, f"At the [[Mill]] waits {stranger}.")
    yield cast.do("threat", cast.akra, [3], entry="corpse", description=f"It is {stranger}.")
    yield cast.do("threat", cast.akra, ask=True, entry="corpse", description=f"Or {stranger}?")
    yield campaigns.describe(gm, pitch=f"They meet {stranger}.")
    yield people.write_about(gm, cast.bram, biography=f"Raised by {stranger}.")
    yield submit(Browserless(cast.ann), cast.url("new_page"), name="Vault", text="By the [[Mill]].")
    hers = cast.campaign.pages.get(keeper=cast.ann, name="Vault")
    yield pages.edit(gm, hers, {"text": f"By the [[Mill]], says {stranger}."})
    if secrets:
        for page in (mill, hers):
            illustrate(gm, page, "black", gm_only=True, caption="A zeppelin")
        yield False
    yield illustrate(gm, mill, caption="The wheel")
    yield illustrate(ann, hers, "black")
    if secrets:
        pages.edit(gm, cast.campaign.pages.get(name="Mara"), {"gm_text": "She flies a zeppelin."})
        for page in (mill, hers):
            pages.edit(gm, page, {"gm_text": "A zeppelin, in the [[Vault]] of the [[Mill]]."})
        people.write_about(gm, cast.akra, gm_notes="Burned the [[Mill]].")
        yield False
    yield cast.do("end_session", title="One", recap=f"They met {stranger} at the [[Mill]].")


def fetch(cast, user):
    client, bot = Browserless(user), Bot(user)
    crawled = crawl(client, skip=("/accounts/",))
    assert {status for status, _ in crawled.values()} == {200}
    fetched = {url: content for url, (_, content) in crawled.items()}
    for route in ("world", "timeline", "suggest_names"):
        for search in ("", "z", "zeppelin", "vault", "traitor", "mill"):
            url = f"{cast.url(route)}?q={search}"
            fetched[url] = source(client.get(url))
    listed = f"/campaigns/{cast.campaign_id}/pages"
    each = [f"/pages/{page['id']}" for page in answer(bot.get(listed))]
    for path in (listed, *each, f"/campaigns/{cast.campaign_id}/events"):
        fetched[path] = source(bot.get(path))
    return fetched


def fetched_by_ann_and_the_gm(secrets, monkeypatch):
    with rolled_back():
        monkeypatch.setattr(timezone, "now", lambda: NOW)
        cast = Cast.assemble()
        ann, discord = Browserless(cast.ann), Overheard(cast)
        polls = [source(ann.get("/poll/"))]
        for is_shared in play(cast, secrets):
            polls.append(source(ann.get("/poll/")))
            discord.listen()
            if is_shared is False:
                assert polls.pop() == polls[-1]
        monkeypatch.setattr(timezone, "now", lambda: NOW + timedelta(minutes=1))
        fetched = [fetch(cast, user) for user in (cast.ann, cast.gm)]
        fetched[0]["Discord"] = discord.in_words()
        fetched[0] |= answers_to_submissions(cast, ("Zeppelin pilot", "Zeppelin", "Traitor"))
        fetched[0]["polls"] = " ".join(polls)
    return [anonymised(each) for each in fetched]


@pytest.mark.exhaustive
def test_a_player_cannot_tell_two_worlds_apart_by_their_secrets(db, monkeypatch):
    (ann, gm), (other_ann, other_gm) = (
        fetched_by_ann_and_the_gm(secrets, monkeypatch) for secrets in (True, False)
    )
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert "waits a stranger" in ann["Discord"]
    assert any("/versions/id" in url for url in ann)
    assert "Zeppelin pilot" in str(gm)
    assert "Zeppelin pilot" not in str(other_gm)
