"""The name behind a link's words can be a secret, wherever a player gets the text as written."""

import pytest

from campaign.models import Event
from campaign.play import downtime, pages, people, words
from campaign.play.pages import NewPage
from campaign.visible.links import text_as_read
from mechanics.creation import Newcomer
from tests.cast import narrate
from tests.mail.postbox import news_in_words
from tests.site.reading import crawl, form_in, source, submit, text
from tests.web.test_keeping import threaten

WRITTEN = "Raised by [[Traitor|a friend]] near [[Mill|the river]] and [[Barn]]."


@pytest.fixture
def traitor(cast):
    pages.create(cast.viewer(), NewPage("Mill"))
    return cast.add(Newcomer(name="Traitor", npc=True, hidden=True))


def test_a_player_gets_only_the_words_of_a_hidden_link_in_their_biography(cast, gm, ann, traitor):
    people.write_about(cast.viewer(), cast.akra, biography=WRITTEN)
    url = cast.url("character_words", cast.akra)
    shown = "Raised by a friend near [[Mill|the river]] and [[Barn]]."
    assert form_in(ann.get(url))["biography"] == [shown]
    assert "Traitor" not in source(ann.get(cast.url("character", cast.akra)))

    assert submit(ann, url, pronouns="she").status_code == 302
    assert form_in(gm.get(url))["biography"] == [WRITTEN]
    stale = form_in(ann.get(url))
    submit(gm, url, biography=f"{WRITTEN} Lost.")
    refused = ann.post(url, stale | {"biography": "Mine."})
    assert f"is saved now {shown} Lost." in text(refused)
    assert ann.post(url, form_in(refused)).status_code == 302


def test_a_players_own_page_hides_the_name_as_a_handout_too(cast, ann, traitor):
    page = pages.create(cast.viewer(cast.ann), NewPage("Diary"))
    pages.edit(cast.viewer(), page, {"text": WRITTEN})
    html = source(ann.get(cast.url("handout", page)))
    assert ["a friend" in html, "Traitor" in html] == [True, False]


def test_a_player_who_renames_their_page_leaves_the_gms_hidden_links_in_it(cast, ann, traitor):
    page = pages.create(cast.viewer(cast.ann), NewPage("Diary"))
    pages.edit(cast.viewer(), page, {"text": WRITTEN})
    assert submit(ann, cast.url("edit_page", page), name="Notebook").status_code == 302
    page.refresh_from_db()
    assert (page.name, page.text) == ("Notebook", WRITTEN)
    hers = page.versions.filter(author=cast.ann).latest("saved_at")
    assert hers.text == "Raised by a friend near [[Mill|the river]] and Barn."


def test_no_page_that_a_player_can_reach_has_the_name_behind_a_link(cast, ann, traitor):
    gm = cast.viewer()
    [threat] = cast.do("threat", cast.akra, [20], entry="corpse", description=WRITTEN)
    words.comment(gm, threat, WRITTEN)
    cast.do("threat", cast.akra, ask=True, entry="corpse", description=WRITTEN)
    cast.do("end_session", recap=WRITTEN)
    downtime.ask(gm, WRITTEN)
    [deed] = downtime.do(cast.viewer(cast.ann), cast.akra, "She asks around.")
    downtime.answer(gm, deed, WRITTEN)
    narrate(cast, f"@Ann {WRITTEN}")
    found = crawl(ann, skip=("/accounts/",))
    assert "a friend" in found["/"][1]
    assert [url for url, (_, content) in found.items() if "Traitor" in content] == []
    assert "Traitor" not in news_in_words(cast.ann)


def test_a_hidden_npcs_old_name_stays_secret_once_they_are_shown(cast, ann, traitor):
    words.write(cast.viewer(cast.ann), words.Writing("Is there a [[Traitor|guess]]?"))
    narrate(cast, "You meet [[Traitor|a stranger]].")
    page = pages.create(cast.viewer(), NewPage("Inn", text="Kept by [[Traitor|a friend]]."))
    cast.do("edit_profile", traitor, name="Joss", hidden=False)
    html, to_joss = source(ann.get(cast.url("timeline"))), f'{traitor.get_absolute_url()}">'
    assert [f"{to_joss}a stranger" in html, f"{to_joss}guess" in html] == [True, False]
    assert text_as_read(cast.viewer(cast.ann), page) == "Kept by [[Joss|a friend]]."


def test_a_guess_in_a_biography_does_not_follow_a_hidden_pages_rename(cast, ann):
    page = pages.create(cast.viewer(), NewPage("Lair", audience="gm"))
    people.write_about(cast.viewer(cast.ann), cast.akra, biography="I seek the [[Lair]].")
    pages.edit(cast.viewer(), page, {"name": "Bakery", "audience": "everyone"})
    assert page.get_absolute_url() not in source(ann.get(cast.url("character", cast.akra)))


def test_a_kept_threat_is_named_by_its_links_words(cast, gm, ann, traitor):
    threaten(gm, cast, **{"input-description": "[[Traitor|A friend]] turns"})
    rules = text(ann.get(cast.url("rules")))
    assert ["A friend turns" in rules, "Traitor" in rules] == [True, False]


def test_the_answer_to_what_an_npc_did_while_hidden_stays_the_gms(cast, ann, traitor):
    cast.do("end_session")
    [deed] = downtime.do(cast.viewer(), traitor, "Sells the map.")
    cast.do("edit_profile", traitor, hidden=False)
    people.hand_over(cast.viewer(), traitor, cast.ann, claimable=False)
    downtime.answer(cast.viewer(), Event.objects.get(id=deed.id), "The cult pays well.")
    assert "cult pays" not in text(ann.get(cast.url("timeline")))


def test_a_nul_in_a_name_to_suggest_is_passed_over(cast, gm):
    found = gm.get(cast.url("suggest_names"), {"q": "\0"}).json()["names"]
    assert [each["name"] for each in found] == ["Akra", "Bram", "Mara"]
