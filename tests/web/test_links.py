"""`[[Links]]`, from any text to a page or a character."""

import re

import pytest
from django.core.management import call_command

from campaign.models import Link
from campaign.play import campaigns, pages, people, words
from campaign.play.pages import NewPage
from campaign.text.markdown import render
from campaign.text.wiki_links import as_labels, keys_in
from campaign.world import limits
from mechanics.creation import Newcomer
from mechanics.errors import Refused
from tests.cast import Browserless, narrate
from tests.exchange.files import exported, imported
from tests.site.reading import source, submit, text


def make(cast, name, by=None, **more):
    return pages.create(cast.viewer(by), NewPage(name, **more))


def link(label, row):
    return f'<a href="{row.get_absolute_url()}">{label}</a>'


def test_every_kind_of_text_links_and_the_page_lists_it(cast, ann):
    mill, gm = make(cast, "Mill"), cast.viewer()
    [roll] = cast.do("threat", cast.akra, [20], entry="corpse", description="[[Mill|scene]]")
    words.comment(gm, roll, "[[mill|comment]]")
    words.write(cast.viewer(cast.ann), words.Writing("[[Mill|journal]]"))
    cast.do("end_session", recap="[[Mill|recap]]")
    people.write_about(gm, cast.akra, biography="[[Mill|biography]]")
    newcomer = cast.add(Newcomer(name="Cy", biography="[[Mill|past]]"))
    campaigns.describe(gm, pitch="[[Mill|pitch]]")
    barn = make(cast, "Barn", text="| a |\n|---|\n| [[Mill\\|page]] |")
    for url, labels in {
        cast.url("timeline"): "scene comment journal recap",
        cast.url("page", mill): "scene comment journal recap",
        cast.url("recap", 1): "recap",
        cast.url("character", cast.akra): "biography",
        cast.url("character", newcomer): "past",
        cast.url("campaign"): "pitch",
        cast.url("page", barn): "page",
    }.items():
        html = source(ann.get(url))
        assert [each for each in labels.split() if link(each, mill) not in html] == [], url
    assert re.search("Mentioned in.*Akra.*Cy.*Barn", text(ann.get(cast.url("page", mill))))
    for route in ("chronicle_epub", "chronicle_markdown", "timeline_markdown", "export"):
        download = source(ann.get(cast.url(route)))
        assert ["journal" in download, "Mill|" in download] == [True, False], route


def test_a_link_outlives_a_rename_and_a_new_page_of_the_old_name(cast, ann):
    old = make(cast, "Mill")
    entry = narrate(cast, "The [[Mill|first]], and [[Akra]].")
    pages.edit(cast.viewer(), old, {"name": "Ruin"})
    cast.do("edit_profile", cast.akra, name="Akra the Bold")
    new = make(cast, "Mill")
    narrate(cast, "The [[Mill|second]].")
    words.reword(cast.viewer(), entry, "", "Again the [[Mill|first]], and [[Akra]].")
    call_command("reindex")
    html = source(ann.get(cast.url("timeline")))
    assert all(
        link(*each) in html for each in (("first", old), ("second", new), ("Akra", cast.akra))
    )
    assert "Again" not in text(ann.get(cast.url("page", new)))


def test_a_link_works_once_its_page_is_made_and_only_its_author_is_offered_that(cast, gm, ann):
    words.write(cast.viewer(cast.ann), words.Writing("[[Old Joss|He]] knew [[Cy]]."))
    timeline, offer = cast.url("timeline"), f"{cast.url('new_page')}?name=Old+Joss"
    readers = (ann, gm, Browserless(cast.bob))
    assert [offer in source(each.get(timeline)) for each in readers] == [True, True, False]
    submit(ann, offer)
    cy = cast.add(Newcomer(name="Cy"))
    html = source(readers[2].get(timeline))
    assert link("He", cast.campaign.pages.get(name="Old Joss")) in html
    assert link("Cy", cy) in html


def test_one_drawn_text_leads_each_reader_to_what_they_may_see(cast, gm, ann):
    hidden = make(cast, "Vault", audience="gm")
    narrate(cast, "The [[Vault]].")
    assert link("Vault", hidden) in source(gm.get(cast.url("timeline")))
    assert ">The Vault.</p>" in source(ann.get(cast.url("timeline")))
    hers = make(cast, "Vault", by=cast.ann)
    assert link("Vault", hers) in source(ann.get(cast.url("timeline")))


def test_withdrawn_words_mention_nothing(cast, ann):
    mill = make(cast, "Mill")
    words.reword(cast.viewer(), narrate(cast, "The [[Mill]]."), "", "")
    assert "Nothing mentions this yet" in text(ann.get(cast.url("page", mill)))


def test_reindexing_finds_links_in_words_from_before_there_were_pages(cast, ann):
    narrate(cast, "Ask [[Bram]].")
    Link.objects.all().delete()
    call_command("reindex")
    assert link("Bram", cast.bram) in source(ann.get(cast.url("timeline")))


def test_suggestions_put_names_that_begin_so_first_and_know_other_names(cast, ann):
    make(cast, "A bramble", kind="thing")
    make(cast, "The [old] inn", other_names="Brass Lamp")
    found = ann.get(cast.url("suggest_names"), {"q": "BRA"}).json()["names"]
    assert [each["link"] for each in found] == ["[[Bram]]", "[[The old inn]]", "[[A bramble]]"]


def test_markup_in_a_link_or_a_name_stays_text(cast, gm):
    nasty = "\"'><x-evil onevil=1>"
    forged = f'<span data-link-in="{cast.campaign_id}" data-link="a">b</span>'
    page = make(cast, nasty, other_names=nasty, text=f"[[{nasty}]] [[x{nasty}|{nasty}]] {forged}")
    for route in ("page", "edit_page", "handout", "show_page", "delete_page", "page_versions"):
        assert "<x-evil" not in source(gm.get(cast.url(route, page)))
    assert forged in text(gm.get(cast.url("page", page)))


@pytest.mark.parametrize(
    ("written", "keys", "labels"),
    [
        ("[[Zoë]] and [[ZOE|her]]", ["zoe"], "Zoë and her"),
        ("`[[code]]` \\[[escaped]] [[ ]] [[|x]]", [], "`[[code]]` \\[[escaped]] [[ ]] [[|x]]"),
        ("[[[Mill|]]]", ["mill"], "[Mill]"),
    ],
)
def test_what_counts_as_a_link(written, keys, labels):
    assert (keys_in(written), as_labels(written)) == (keys, labels)
    assert render(written) == render(labels)


def test_pages_that_share_names_do_not_multiply_a_texts_rows(cast, ann):
    names = [f"n{number}" for number in range(limits.MOST_OTHER_NAMES)]
    written = " ".join(f"[[{name}]]" for name in names)
    narrate(cast, written)
    hidden = [make(cast, f"P{n}", other_names="\n".join(names), audience="gm") for n in range(8)]
    narrate(cast, written)
    assert Link.objects.count() == 2 * 2 * len(names)

    pages.edit(cast.viewer(), hidden[-1], {"audience": "everyone"})
    assert source(ann.get(cast.url("timeline"))).count(link("n0", hidden[-1])) == 2
    with pytest.raises(Refused, match="50 other names, and this has 51"):
        make(cast, "More", other_names="\n".join([*names, "one more"]))


def test_a_link_leads_to_the_next_namesake_when_the_first_ones_are_deleted(cast, ann):
    *first, last = (make(cast, "Mill") for _ in range(4))
    narrate(cast, "[[Mill]]")
    for page in first:
        pages.delete(cast.viewer(), page)
    assert link("Mill", last) in source(ann.get(cast.url("timeline")))


@pytest.mark.parametrize("guessed_first", [True, False])
def test_a_players_page_under_a_secret_name_does_not_light_up_the_gms_link(
    cast, ann, guessed_first
):
    def guess():
        return pages.create(cast.viewer(cast.ann), NewPage("The traitor", audience="everyone"))

    hers = guessed_first and guess()
    pages.create(cast.viewer(), NewPage("The traitor", audience="gm"))
    narrate(cast, "They meet [[The traitor|a friend]].")
    hers = hers or guess()
    assert "a friend" in text(ann.get(cast.url("timeline")))
    assert hers.get_absolute_url() not in ann.get(cast.url("timeline")).text
    assert "a friend" not in text(ann.get(hers.get_absolute_url()))
    copy = imported(exported(cast.viewer()), cast.gm).campaign
    assert not Link.objects.filter(
        campaign=copy, in_event__isnull=False, page__name="The traitor"
    ).exclude(page__audience="gm")
