"""The name behind the GM's link stays hidden from players, and outlives their edits."""

import pytest

from campaign.play import adventures, clues, pages, people, planning, staging
from campaign.play.pages import NewPage
from campaign.text.hidden_links import disguised
from campaign.text.wiki_links import as_labels
from tests.api.bot import Bot
from tests.cast import narrate
from tests.site.reading import source, submit

LINK = "[[The traitor|a friend]]"


@pytest.fixture
def diary(cast):
    pages.create(cast.viewer(), NewPage("The traitor", audience="gm"))
    return pages.create(cast.viewer(cast.ann), NewPage("Diary", text="Dear me."))


@pytest.mark.parametrize(
    "written",
    [
        f"    {LINK}",
        f"`{LINK}`",
        f"```\n{LINK}\n```",
        f"~~~ {LINK}\n~~~",
        f"| who | why |\n|---|---|\n| {LINK} | money |",
        f"\\\\{LINK}",
        f'[map](https://example.org "{LINK}")',
        f"[map](<https://example.org/{LINK}>)",
        f"[{LINK}](https://example.org)",
        f"See[^1]\n\n[^1]: {LINK}",
        ">" * 25 + LINK,
    ],
)
def test_no_markdown_around_a_link_shows_its_name(cast, ann, written):
    page = pages.create(cast.viewer(), NewPage("Mill", text=written))
    narrate(cast, written)
    urls = (cast.url("page", page), cast.url("timeline"), cast.url("timeline_markdown"))
    for answer in (*map(ann.get, urls), Bot(cast.ann).get(f"/pages/{page.id}")):
        assert ["a friend" in source(answer), "traitor" in source(answer)] == [True, False]


@pytest.mark.parametrize("guess", ["[[The traitor]]", LINK])
def test_typing_a_name_does_not_uncover_the_gms_link_to_it(cast, ann, diary, guess):
    submit(ann, cast.url("edit_page", diary), text=f"I met a friend. Who is {guess}?")
    pages.edit(cast.viewer(), diary, {"text": f"I met {LINK}. Who is {guess}?"})
    assert f"I met a friend. Who is {guess}?" in source(ann.get(cast.url("edit_page", diary)))
    assert "I met a friend." in source(ann.get(cast.url("page", diary)))


def test_a_players_edit_of_a_page_keeps_the_gms_hidden_link(cast, ann, diary):
    pages.edit(cast.viewer(), diary, {"text": f"I met {LINK}."})
    submit(ann, cast.url("edit_page", diary), text="Today I met a friend, by the [[Mill]].")
    diary.refresh_from_db()
    assert diary.text == f"Today I met {LINK}, by the [[Mill]]."
    newest = diary.versions.latest("saved_at")
    for url in (cast.url("edit_page", diary), cast.url("page_version", diary, newest)):
        assert "Today I met a friend, by the [[Mill]]." in source(ann.get(url))
        assert "traitor" not in source(ann.get(url))


@pytest.mark.parametrize(
    ("written", "edited", "saved"),
    [
        ("a friend, [[X|a friend]]", "So: a friend, a friend!", "So: a friend, [[X|a friend]]!"),
        ("[[X|Joss]] ran.\n\nWe all hid here.", "We all hid here.\n\nJoss ran.", None),
        ("I met [[X|a friend]].", "I met a foe.", "I met a foe."),
        ("I met [[X|a friend]].", "I met [[a friend]].", "I met [[a friend]]."),
        ("I met [[Joss]].", "I met `Joss`.", "I met `[[Joss|Joss]]`."),
        ("我见到[[X|朋友]]了", "今天我见到朋友了", "今天我见到[[X|朋友]]了"),
    ],
)
def test_a_hidden_link_follows_its_words(written, edited, saved):
    whole = disguised(written, lambda link: None).with_links(edited, 1000)
    assert whole == (saved or edited.replace("Joss", "[[X|Joss]]"))
    assert as_labels(whole) == as_labels(edited)


def test_a_players_edit_of_a_biography_keeps_the_gms_hidden_link(cast, ann):
    people.write_about(cast.viewer(), cast.akra, biography=f"Raised by {LINK}.")
    people.write_about(cast.viewer(cast.ann), cast.akra, biography="Born late. Raised by a friend.")
    cast.akra.refresh_from_db()
    assert cast.akra.biography == f"Born late. Raised by {LINK}."
    assert "traitor" not in source(ann.get(cast.url("character", cast.akra)))


@pytest.mark.parametrize("is_a_clue", [True, False])
@pytest.mark.parametrize(("has_a_page", "guesses_first"), [(1, 1), (1, 0), (0, 0)])
def test_a_guess_lights_up_no_link_that_the_gm_prepared(cast, is_a_clue, has_a_page, guesses_first):
    gm, words = cast.viewer(), "You meet [[The traitor|a friend]]."
    traitor = pages.NewPage("The traitor", audience="gm")
    if has_a_page:
        pages.create(gm, traitor)
    guess = guesses_first and pages.create(cast.viewer(cast.ann), traitor)
    clue = clues.write(gm, adventures.create(gm, "The mill"), words)
    planning.add(gm, "The weir", (), planning.Words(words))
    guess = guess or pages.create(cast.viewer(cast.ann), traitor)
    scene = gm.campaign.planned_scenes.get()
    assert clues.hand_out(gm, clue) if is_a_clue else staging.fire(gm, scene, ask=False)
    assert Bot(cast.ann).get(f"/pages/{guess.id}").json()["backlinks"] == []
